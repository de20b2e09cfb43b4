"""The paths that a conversation has said to leave alone. They stay so until the user says not."""

import re
from collections.abc import Sequence

from onscope.llm import Message
from onscope.scope.mentions import Names, find_mentions
from onscope.scope.request import read_request
from onscope.state import Scope
from onscope.talk import cues
from onscope.talk.grammar import is_question, sentences
from onscope.talk.inference import infer, user_turns
from onscope.talk.pastes import narrow, own_words
from onscope.talk.rulings import said_in

# "Delete the logs except a.log" limits that one request.
FOR_ONE_REQUEST = re.compile(
    r"\b(?:except|excluding|other than|apart from|but not)\b|以外|除いて", re.I
)
RELEASES = re.compile(
    r"\b(?:you (?:can|may)|feel free to|(?:ok|okay|fine|safe|allowed) to) (?:now |also )?"
    r"(?:touch|edit|change|modify|work|go|delete|update)|\b(?:back in scope|fair game)\b"
    r"|[てで]も?(?:いい|良い|よい|OK|大丈夫|構いません)(?!ですか)",
    re.IGNORECASE,
)


def scope_of(messages: Sequence[Message], names: Names) -> Scope:
    spared: list[str] = []
    for turn in user_turns(messages):
        for sentence in sentences(own_words(turn))[:200]:
            spared = _after(sentence[:1000], spared, names)
    return infer(messages).but(excluded_paths=list(dict.fromkeys(spared)))


def _after(sentence: str, spared: list[str], names: Names) -> list[str]:
    command = cues.COMMAND.fullmatch(narrow(sentence))
    verb = command[1].lower() if command else ""
    if verb == "reset":
        return []
    if not (paths := _paths(command[2] if command else sentence, names)):
        return spared
    said = said_in(narrow(sentence))
    limits = [] if command else read_request(sentence, names)[1]
    if verb == "in" or (RELEASES.search(sentence) and not limits and not is_question(sentence)):
        return [path for path in spared if path not in paths]
    if verb == "out" or (said.plainly_out and len(paths) == 1 and _comes_first(sentence, names)):
        return spared + paths
    return spared if FOR_ONE_REQUEST.search(sentence) else spared + limits


def _comes_first(sentence: str, names: Names) -> bool:
    """As in "vendor/ is out of scope"."""
    return find_mentions(sentence, names)[0].start == 0 and not re.search("[,、]", sentence)


def _paths(text: str, names: Names) -> list[str]:
    return [path for mention in find_mentions(text, names) for path in mention.paths]
