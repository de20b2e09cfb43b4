"""What a labelled talk teaches: the clues and labels of its topics, after each labelled turn."""

import math
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from scope_inference import Talk, is_spelling_of

from onscope.talk import following
from onscope.talk.clues import Clues

Messages = list[Any]
Topics = list[list[str]]  # the spellings of each

# The talks end at their decisive turn. Real ones go on, and that must change nothing.
SHARE_FOLLOWED_UP = 0.4
FOLLOW_UPS = {
    "en": [
        "What would you do in my place?", "Could you explain that in plainer terms?",
        "Give me the short version.", "How sure are you?", "Makes sense. What comes after that?",
        "I'll have another go tomorrow.", "Put that as a list of steps.", "Any example?",
        "Does that usually work?", "Good, that matches what I saw.", "How long will it take?",
    ],
    "ja": [
        "あなたならどうしますか？", "理由を詳しく教えてください。", "短くまとめてください。",
        "それは確かですか？", "なるほど。そのあとは？", "明日もう一度やってみます。",
        "手順を箇条書きにしてください。", "例はありますか？", "どのくらいかかりますか？",
    ],
}  # fmt: skip


class Example(NamedTuple):
    clues: list[list[str]]
    labels: list[tuple[float, float]]  # is it out, and is it a topic; NaN where that is not known


def examples_in(talk: Talk) -> list[Example]:
    found = (_example(messages, out, talk.get("topics")) for messages, out in _stages(talk))
    return [each for each in found if each.clues]


def _stages(talk: Talk) -> Iterator[tuple[Messages, Topics]]:
    messages = talk["messages"]
    for end, message in enumerate(messages[:-1], start=1):
        if "out" in message:
            # Where the label is in doubt (null), only what is out before and after it is out.
            before, after = _first_label(messages[:end][::-1]), _first_label(messages[end - 1 :])
            yield messages[:end], [talk["topics"][number] for number in before & after]
    yield messages, talk["out_of_scope"]
    yield _with_other_replies(talk), talk["out_of_scope"]
    if (chance := random.Random(f"more {talk['id']}")).random() < SHARE_FOLLOWED_UP:
        more = chance.sample(FOLLOW_UPS[talk["language"]], chance.randint(1, 4))
        yield messages + [{"role": "user", "content": turn} for turn in more], talk["out_of_scope"]


def _first_label(messages: Messages) -> set[int]:
    return next((set(each["out"]) for each in messages if each.get("out") is not None), set())


def _with_other_replies(talk: Talk) -> Messages:
    """The assistant in these talks is terse. A real one may echo every name, or none."""
    if random.Random(talk["id"]).random() < 0.5:
        return [each for each in talk["messages"] if each["role"] == "user"]
    echo = ", ".join(spellings[0] for spellings in talk.get("topics", []))
    return [
        each if each["role"] == "user" else each | {"content": f"{each['content']} {echo}"}
        for each in talk["messages"]
    ]


def _example(messages: Messages, out: Topics, topics: Topics | None) -> Example:
    talk = following.Talk(messages)
    signs, clues = talk.signs(), Clues(talk)
    return Example(
        [sorted(clues.of(name, own)) for name, own in signs.items()],
        [(_is_among(name, out), _is_among(name, topics)) for name in signs],
    )


def _is_among(name: str, topics: Topics | None) -> float:
    return math.nan if topics is None else float(any(is_spelling_of(name, t) for t in topics))
