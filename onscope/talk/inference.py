"""The scope of a talk, worked out from the user's own words. When unsure, nothing is excluded.

It is a pure function of the messages, so nothing that compaction or a reset drops can change it.
"""

import re
from collections.abc import Sequence

from onscope.llm import Message
from onscope.state import Scope
from onscope.talk import cues
from onscope.talk.following import follow
from onscope.talk.grammar import noun_phrases
from onscope.talk.opening import is_agenda
from onscope.talk.pastes import is_code_or_trace, narrow, own_words, pasted
from onscope.talk.relations import Group
from onscope.talk.sentences import PATH, Around, read_turn
from onscope.talk.spelling import Lexicon, same_topic
from onscope.talk.topics import Topics
from onscope.words import clip, is_japanese

MOST_KEYS = 40
OPENING = 2  # turns; the first may be a greeting
DATA_KEY = re.compile(
    r"([^\W\d][\w-]{0,30}(?: [a-z]+)?)\"?(?= ?[=:] ?\D?\d| \d|[,\t]| *\|| {2}|$)", re.M
)
LOOKS_LIKE_CODE = re.compile(
    r"\w\(\)|\w\.\w+\(|\) ?(?:=>|\{)|\w(?:Error|Exception)\b|\berror(?:\[| TS)"
)
REASONS = {
    "en": ("the talk has narrowed to {}", "you said: {}"),
    "ja": ("話題が {} に絞られているため", "ユーザーの指定: {}"),
}


def infer(messages: Sequence[Message]) -> Scope:
    turns = user_turns(messages)
    data = [text[:4000] for turn in turns for text in pasted(turn) if not is_code_or_trace(text)]
    found = (key for text in data[-10:] for key in DATA_KEY.findall(narrow(text)))
    keys = dict.fromkeys(n for key in found for n in noun_phrases(key.replace("_", " "))[:1])
    measured = Lexicon({key: [] for key in list(keys)[:MOST_KEYS]})
    topics = Topics("\n".join(data[-10:]))
    is_about_code = any(
        LOOKS_LIKE_CODE.search(turn[:4000]) or is_code_or_trace(turn[:4000]) for turn in turns
    )
    # To work on one part of a program rules out no other.
    has_agenda = not is_about_code and any(is_agenda(own_words(turn)[:4000]) for turn in turns[:1])
    for number, message in enumerate(messages):
        turn = message["content"]
        if message["role"] != "user":
            continue
        if command := cues.COMMAND.fullmatch(narrow(turn).strip()):
            _obey(topics, command[1].lower(), command[2])
        else:
            before = [each["content"] for each in messages[max(0, number - 20) : number]]
            opens = turn in turns[:OPENING] and not topics.by_name
            around = Around(before, pasted(turn), measured, opens, is_about_code, has_agenda)
            follow(topics, read_turn(turn), around)
    return _scope(topics, language_of(turns))


def user_turns(messages: Sequence[Message]) -> list[str]:
    return [message["content"] for message in messages if message["role"] == "user"]


def language_of(turns: Sequence[str]) -> str:
    """That of the last turn with words to tell by. A command or a bare log has none."""
    for turn in reversed(turns):
        words = own_words(turn)
        if is_japanese(words):
            return "ja"
        if not words.startswith("/") and len(re.findall(r"[A-Za-z]{2,}", words)) > 2:
            return "en"
    return "en"


def _obey(topics: Topics, verb: str, rest: str) -> None:
    if verb == "reset":
        topics.rule(list(topics.by_name), "")
        topics.widen()
        return
    names = []
    for item in filter(None, map(str.strip, re.split(r"[,、→]|->| and ", PATH.sub("", rest)))):
        known = [name for name in topics.find(item) if same_topic(name, item)] or topics.find(item)
        names += known or topics.add(Group((item,))) or topics.find(item)
    topics.rule(names, "out" if verb == "out" else "in", f"/scope {verb} {rest}")
    if verb == "only":
        others = [name for name in topics.shown() if name not in names]
        topics.rule(others, "out", f"/scope only {rest}")


def _scope(topics: Topics, language: str) -> Scope:
    names = topics.shown()
    out = [name for name in names if topics.by_name[name].is_out]
    inside = [name for name in names if name not in out]
    relations = [edge for edge in topics.edges if set(edge) <= set(inside)]
    stated = [name for name in out if topics.by_name[name].ruling == "out"]
    narrowed, said = REASONS[language]
    reasons = [said.format(clip(topics.by_name[name].words, 120)) for name in stated]
    if stated != out:
        reasons.append(narrowed.format(in_view(inside, relations)))
    return Scope(
        in_scope=inside,
        relations=relations,
        out_of_scope=out,
        reason="; ".join(dict.fromkeys(reasons)),
        stated=stated,
        spellings={n: topics.by_name[n].spellings for n in names if topics.by_name[n].spellings},
    )


def in_view(names: Sequence[str], relations: Sequence[tuple[str, str]]) -> str:
    chains: list[list[str]] = []
    for cause, effect in relations:
        if chains and chains[-1][-1] == cause:
            chains[-1].append(effect)
        else:
            chains.append([cause, effect])
    alone = [name for name in names if not any(name in chain for chain in chains)]
    return ", ".join([*("→".join(chain) for chain in chains), *alone])
