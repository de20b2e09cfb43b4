"""Pasted figures with a name each: which is lower or higher, by how much, and their total."""

import re
from collections.abc import Sequence

from onscope.llm import Message
from onscope.talk.cues import any_case
from onscope.talk.inference import user_turns
from onscope.talk.pastes import FIGURE, own_words
from onscope.talk.tables import Item, items_in
from onscope.words import contains

ASKS_WHICH = any_case(r"\b(?:which|who)\b|どちら|どっち|どれ|どこ")
ASKS_THE_TOTAL = any_case(r"\b(?:total|in all|altogether|add up to)\b|合計|総額")
LOW = any_case(
    r"\b(?:cheap\w+|(?:costs?|takes?|uses?|weighs?) (?:the )?le(?:ss|ast)|lower|lowest|smaller"
    r"|smallest|shorter|shortest|lighter|lightest|on (?:price|cost))\b|安|低い|少な|短い"
)
HIGH = any_case(
    r"\b(?:(?:more|most) expensive|costs? (?:the )?mo(?:re|st)|higher|highest|bigger|biggest"
    r"|larger|largest|longer|longest|heavier|heaviest)\b|高い|多い|長い"
)
OF_ALL = any_case(
    r"\b(?:all (?:of|three|four|\d)|overall|most|least"
    r"|(?:cheap|low|small|short|light|high|bigg|larg|long|heavi)est)\b|一番|最も|全部"
)
PHRASES = {
    "en": ("{best} is {way}, at {own}, against {other} for {next}: a difference of {gap}.",
           "lower", "higher"),
    "ja": ("{best} が{way}、{own} です。{next} ({other}) との差は {gap} です。",
           "低く", "高く"),
}  # fmt: skip


def worked_out(data: str, messages: Sequence[Message], language: str) -> str:
    """Empty unless the turn asks for it, and the paste is one like figure for each name."""
    question, items = own_words(messages[-1]["content"]), items_in(data)
    if len(items) < 2 or len({item.form for item in items}) > 1:
        return ""
    wants_low, wants_high = bool(LOW.search(question)), bool(HIGH.search(question))
    if ASKS_WHICH.search(question) and wants_low != wants_high:
        meant = items if OF_ALL.search(question) else _last_named(items, messages)
        return _ranking(meant, wants_high, language)
    is_all_read = len(re.findall(FIGURE, f"{data}\n{question}")) == len(items)
    return _total(items, language) if ASKS_THE_TOTAL.search(question) and is_all_read else ""


def _ranking(items: list[Item], wants_high: bool, language: str) -> str:
    best, second, *_ = sorted(items, key=lambda item: item.value, reverse=wants_high)
    if best.value == second.value or len({item.name for item in items}) < len(items):
        return ""
    text, *ways = PHRASES[language]
    values = best.value, second.value, abs(best.value - second.value)
    own, other, gap = (best.form.format(f"{value:,f}") for value in values)
    return text.format(
        best=best.name, next=second.name, own=own, other=other, gap=gap, way=ways[wants_high]
    )


def _total(items: list[Item], language: str) -> str:
    """The sum is spelled out, so that the user sees what is in it."""
    amount = items[0].form.format(f"{sum(item.value for item in items):,f}")
    parts = " + ".join(f"{item.name} {item.figure}" for item in items)
    return f"{'合計' if language == 'ja' else 'Total'}: {amount} ({parts})"


def _last_named(items: list[Item], messages: Sequence[Message]) -> list[Item]:
    """ "Which of the two" means those that the user last spoke of."""
    found: list[Item] = []
    for turn in reversed(user_turns(messages)):
        said = own_words(turn).lower()
        found += [item for item in items if item not in found and contains(said, item.name.lower())]
        if len(found) > 1:
            return found
    return items
