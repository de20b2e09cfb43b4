"""The scope of a talk, worked out from the user's own words. When unsure, nothing is excluded.

It is a pure function of the messages, so nothing that compaction or a reset drops can change it.
"""

import re
from collections.abc import Sequence

from onscope.llm import Message
from onscope.state import Scope
from onscope.talk.following import Talk
from onscope.talk.pastes import own_words
from onscope.talk.signs import AWAY
from onscope.talk.weighing import weigh
from onscope.words import clip, is_japanese

MOST_IN_FOCUS = 3
NOTED = {"laid out", "measured", "kept"}
REASONS = {
    "en": ("the talk has narrowed to {}", "you said: {}", "{} is taken to measure {}"),
    "ja": ("話題が {} に絞られているため", "ユーザーの指定: {}", "{} は {} の値とみなします"),
}


def infer(messages: Sequence[Message]) -> Scope:
    talk = Talk(messages)
    topics = weigh(talk)
    out = [name for name, each in topics.items() if each.is_out]
    inside = [
        name
        for name, each in topics.items()
        if not each.is_out and (each.signs & NOTED or (out and each.is_topic))
    ]
    relations = [edge for edge in talk.topics.edges if set(edge) <= set(inside)]
    stated = [name for name in out if topics[name].signs & AWAY]
    narrowed, said, taken = REASONS[language_of(user_turns(messages))]
    reasons = [said.format(clip(talk.trails[name].stance.words, 120)) for name in stated]
    if stated != out:
        reasons.append(narrowed.format(in_view(inside, relations)))
    spellings = talk.topics.spellings
    # People write a side effect down last, and often under another name: `rma` for the returns.
    unmeasured = [name for name in out if not topics[name].signs & {"measured", "before a key"}]
    if unmeasured and (label := talk.unclaimed_label()):
        spellings[unmeasured[-1]].append(label)
        reasons.append(taken.format(label, unmeasured[-1]))
    return Scope(
        in_scope=inside,
        relations=relations,
        out_of_scope=out,
        reason="; ".join(dict.fromkeys(reasons)),
        stated=stated,
        spellings={name: spellings[name] for name in (*inside, *out) if spellings[name]},
    )


def focus_and_doubts(messages: Sequence[Message]) -> tuple[list[str], list[str]]:
    """What the user is surely on, and what may have been left, though too unsurely to exclude."""
    topics = weigh(Talk(messages))
    doubts = [name for name, each in topics.items() if each.is_in_doubt]
    noted = (name for name, each in topics.items() if each.signs & {"named", *NOTED})
    focus = [name for name in noted if name not in doubts]
    # Beside a topic that is out, one in doubt is more often the focus itself.
    if not focus or not doubts or any(each.is_out for each in topics.values()):
        return [], []
    return focus[-MOST_IN_FOCUS:], doubts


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


def in_view(names: Sequence[str], relations: Sequence[tuple[str, str]]) -> str:
    chains: list[list[str]] = []
    for cause, effect in relations:
        if chains and chains[-1][-1] == cause:
            chains[-1].append(effect)
        elif chains and chains[-1][0] == effect:  # it was told backwards
            chains[-1].insert(0, cause)
        else:
            chains.append([cause, effect])
    alone = [name for name in names if not any(name in chain for chain in chains)]
    return ", ".join([*("→".join(chain) for chain in chains), *alone])
