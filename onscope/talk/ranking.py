"""Pasted figures with a name each: which is lower or higher, by how much, and their total."""

import re
from collections.abc import Sequence
from decimal import Decimal

from onscope.llm import Message
from onscope.talk.cues import any_case
from onscope.talk.inference import user_turns
from onscope.talk.pastes import own_words
from onscope.words import contains

OPTION = re.compile(
    r"(?m)^[-*\s]*(?P<name>[^\W\d][\w &'.-]{0,30}?) ?[:：=] ?(?P<sign>[$€£¥]?)"
    r"(?P<figure>\d[\d,]*(?:\.\d+)?)(?P<unit> ?(?:%|[^\W\d]{1,8}))?\s*$"
)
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


def ranking(data: str, messages: Sequence[Message], language: str) -> str:
    """Empty unless the turn asks for it, and the paste is one like figure for each option."""
    question = own_words(messages[-1]["content"])
    options = {match["name"]: match for match in OPTION.finditer(data)}
    wants_low, wants_high = bool(LOW.search(question)), bool(HIGH.search(question))
    units = {(match["sign"], match["unit"] or "") for match in options.values()}
    if not ASKS_WHICH.search(question) or wants_low == wants_high or len(units) != 1:
        return ""
    meant = list(options) if OF_ALL.search(question) else _last_named(list(options), messages)
    figures = {name: Decimal(options[name]["figure"].replace(",", "")) for name in meant}
    ranked = sorted(figures, key=figures.__getitem__, reverse=wants_high)
    if len(ranked) < 2 or figures[ranked[0]] == figures[ranked[1]]:
        return ""
    (sign, unit), (text, *ways) = units.pop(), PHRASES[language]
    first, second = figures[ranked[0]], figures[ranked[1]]
    own, other, gap = (f"{sign}{each:,f}{unit}" for each in (first, second, abs(first - second)))
    return text.format(
        best=ranked[0], next=ranked[1], own=own, other=other, gap=gap, way=ways[wants_high]
    )


def total(data: str, messages: Sequence[Message], language: str) -> str:
    """The sum is spelled out, so that the user sees what is in it."""
    question, items = own_words(messages[-1]["content"]), list(OPTION.finditer(data))
    units = {(item["sign"], item["unit"] or "") for item in items}
    has_more = re.search(r"\d", question) or re.search(r"\d", OPTION.sub("", data))
    if not ASKS_THE_TOTAL.search(question) or len(items) < 2 or len(units) != 1 or has_more:
        return ""
    (sign, unit), amount = units.pop(), sum(Decimal(i["figure"].replace(",", "")) for i in items)
    parts = " + ".join(f"{item['name']} {item['figure']}" for item in items)
    return f"{'合計' if language == 'ja' else 'Total'}: {sign}{amount:,f}{unit} ({parts})"


def _last_named(names: list[str], messages: Sequence[Message]) -> list[str]:
    """ "Which of the two" means those that the user last spoke of."""
    found: list[str] = []
    for turn in reversed(user_turns(messages)):
        said = own_words(turn).lower()
        found += [name for name in names if name not in found and contains(said, name.lower())]
        if len(found) > 1:
            return found
    return names
