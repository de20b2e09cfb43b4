"""Spelling. The model rewrites the text, and code keeps only the words that it respelled."""

import re
from difflib import SequenceMatcher

from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question
from onscope.scope.vocabulary import any_of
from onscope.state import Call

RULES = "You correct spelling mistakes. Reply with the corrected text, and no more."
EXAMPLES = [("Teh parcel arived on Monday.", "The parcel arrived on Monday.")]
SPELLING = any_of(r"typos|spell\w*|misspel\w+|proofread", "スペル|綴り")
LONGEST_TEXT = 3000  # characters; a line takes the model about a second for every 40
LEAST_ALIKE = 0.7
WORD = re.compile(r"([A-Za-z]+)")


def proofread(scene: Scene, asker: Asker) -> list[Call] | None:
    want, editor = scene.want, scene.context.toolbox.general_editor
    is_asked = want.action == "edit" and SPELLING.search(want.wording) and not want.old
    if not editor or not is_asked or want.values or scene.retrying:
        return None
    if len(text := scene.text.rstrip("\n")) > LONGEST_TEXT:
        return None
    corrected = "\n".join(_respelled(line, asker) for line in text.split("\n"))
    args = {"path": next(iter(scene.files_in_hand), ""), "old": text, "new": corrected}
    return [Call(tool=editor.name, args=args)] if corrected != text else []


def _respelled(line: str, asker: Asker) -> str:
    if not re.search(r"\b[a-z]{3}", line):
        return line
    question = Question(RULES, line, line, examples=EXAMPLES, stands_alone=True)
    ours, theirs = WORD.split(line), WORD.split(asker.say(question) or line)
    for way, start, end, other, other_end in SequenceMatcher(None, ours, theirs).get_opcodes():
        if way == "replace" and end - start == other_end - other:
            pairs = zip(ours[start:end], theirs[other:other_end], strict=True)
            ours[start:end] = [new if _is_respelling(old, new) else old for old, new in pairs]
    return "".join(ours)


def _is_respelling(old: str, new: str) -> bool:
    """Not another form of the word, such as "sends" for "send", and not a name."""
    is_a_form = new.startswith(old) or old.startswith(new) or old.lower() == new.lower()
    return (
        old.islower() and not is_a_form and SequenceMatcher(None, old, new).ratio() >= LEAST_ALIKE
    )
