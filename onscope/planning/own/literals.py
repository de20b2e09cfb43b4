"""The values that a text spells out: ids, names, times, amounts. Each comes with its neighbours."""

import re
from calendar import month_abbr
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from math import prod

from onscope.planning.own.thesaurus import SYNONYMS
from onscope.scope.english import VERB
from onscope.words import terms

SPELLED = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
)
NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
SCALES = {"hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6}
TIMES = r"(?:(?: (?:hundred|thousand|million))+\b(?! and))?"
AMOUNT = rf"(?:\d+,\d\d(?![\d,])|{NUMBER}(?:k\b|{TIMES}))"  # 12,50 has a decimal comma
CURRENCY = "dollars?|yen|euros?|pounds?|bucks|USD|JPY|EUR"
CAPITAL = r"[A-ZÀ-Þ](?:[^\W\d_]|-(?=[A-Z])|'(?=[A-Z]))+(?![\w@]|[-.]\w)"
MONTHS = [name.lower() for name in month_abbr[1:]]
MONTH = rf"(?:{'|'.join(MONTHS)})(?:r?uary|ch|il|e|y|ust|t?ember|ober|t)?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
KINDS = {
    "day": rf"(?i:\b(?:{MONTH} {DAY}|{DAY} (?:of )?{MONTH})\b(?!:)(?:,? 20\d\d\b)?)",
    "quote": r"\"[^\"\n]+\"|“[^”\n]+”|`[^`\n]+`|(?<!\w)'[^'\n]+'(?!\w)",
    "email": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "date": r"\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?|\b\d\d-\d\d\b(?!-)",
    "time": r"\b\d{1,2}(?::\d\d)? ?(?i:[ap]\.?m\b|o'clock)|\b\d{1,2}:\d\d\b|\bnoon\b",
    "money": rf"(?:(?<!\S)-)?[$€£¥]{AMOUNT}|\b{AMOUNT}(?= ?(?:{CURRENCY})\b)",
    "phone": r"\+\d[\d -]{6,16}\d|\b\d{2,4}(?:-\d{3,4}){1,2}\b(?!-)",
    "file": r"\b[\w/-]+\.[a-z][a-z\d]{1,4}\b",
    "code": r"\b(?=[\w-]*\d)(?:[A-Za-z]\w*(?:-\w+)*|\d+[A-Z]\w*|\d+(?:-\w*\d\w*)+)\b",
    "number": rf"(?:(?<!\S)-|\bminus )?\b{NUMBER}{TIMES}|\b(?i:{'|'.join(SPELLED)})\b{TIMES}",
    "name": rf"\b{CAPITAL}(?: (?:(?:of|the|de|van) )*{CAPITAL})*",
}
LITERAL = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KINDS.items()))
DEGREES = re.compile(r"\d+[CF]")  # 26C is read as a code, but may be a temperature
NAMING = ("quote", "name", "file", "email")
AFTER_A_SUBJECT = re.compile(
    r"'s| ;| (?:is|has|was|needs|wants|says|would|will|can|just|lost|forgot|left|\w+ed)\b"
)
NO_NAME = re.compile(
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august"
    r"|(?:septem|octo|novem|decem)ber|hi|hello|hey|thanks?|sorry|oops|ok(?:ay)?|id|mrs?|ms|dr|[kmgt]b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Literal:
    kind: str
    value: str
    before: str  # the text up to it
    after: str

    @cached_property
    def label(self) -> set[str]:
        """What it is called: "order" in "order no. 5", and "nights" in "2 more nights"."""
        before = re.sub(
            r"(?i)(?:[\W_]|\b(?:id|no|number|is|of|to|by)\b|(?<=_)id)*$", "", self.before
        )
        if self.kind == "code" and self.before.endswith(" of "):
            before = ""  # "the keeper of H-11" is not called H-11
        unit = self.after.replace("%", " percent").replace("°", " degrees ")
        after = re.match(r"[ -]*(?:(?:more|extra|additional) )?([a-z]+)", unit)
        return {
            *terms("".join(re.findall(r"[^\W_]+", before)[-1:])),
            *terms(after[1] if after else ""),
        }

    @property
    def direction(self) -> str:
        """ "from" or "to", if it is one end of a move or of a span."""
        said = re.search(r"\b(from|to|into|until) (?:[a-z]+ ){0,2}[#\"]?$", self.before)
        return "" if not said else "from" if said[1] == "from" else "to"

    @property
    def opens_a_sentence(self) -> bool:
        return not self.before.strip() or self.before.rstrip()[-1] in ".!?"


def literals(text: str, known: frozenset[str] = frozenset()) -> list[Literal]:
    """`known` has the stems of ordinary words, which a capital does not make into names."""
    found = []
    for match in LITERAL.finditer(text):
        kind, start = str(match.lastgroup), match.start()
        literal = Literal(
            kind, _plain(kind, match[0]), text[:start][-80:], text[match.end() :][:80]
        )
        if kind == "day":
            literal = replace(literal, kind="date")
        if kind == "name":
            literal = _without_its_opening(literal, known)
        is_a_pronoun = match[0].lower() == "one" and (
            re.search(r"(?:the(?: \w+)?|that|this|which|est) $", literal.before)
            or literal.after.startswith(" of ")
        )
        found += [literal] if literal.value and not is_a_pronoun else []
    return found


def _plain(kind: str, text: str) -> str:
    if kind == "quote":
        return text[1:-1]
    if kind == "day":
        day, *year = re.findall(r"\d+", text)
        month = next(at for at, name in enumerate(MONTHS, 1) if name in text.lower())
        return "-".join([*year, f"{month:02}", f"{day:0>2}"])
    if kind == "time":
        hour, minute, *_ = [*map(int, re.findall(r"\d+", text) or ["12"]), 0]
        half = re.search(r"([ap])\.?m", text.lower())
        return f"{hour % 12 + 12 * (half[1] == 'p') if half else hour:02}:{minute:02}"
    return _figure(text.lower()) if kind in ("money", "number") else text


def _figure(text: str) -> str:
    text = re.sub(r",(?=\d\d$)", ".", re.sub("[$€£¥]", "", text.replace("minus ", "-")))
    digits, *scales = re.sub(r"(?<=\d)k", " k", text.replace(",", "")).split()
    digits = str(SPELLED.index(digits)) if digits in SPELLED else digits
    scaled = Decimal(digits) * prod(SCALES[scale] for scale in scales)
    return f"{scaled.normalize():f}" if scales else digits


def _without_its_opening(name: Literal, known: frozenset[str]) -> Literal:
    first, _, rest = name.value.partition(" ")
    stems = terms(first)
    is_ordinary = not stems or stems[0] in known or stems[0] in SYNONYMS or VERB.fullmatch(first)
    is_doubtful = is_ordinary or not (rest or AFTER_A_SUBJECT.match(name.after))
    is_a_title = first == "The" and " " in rest
    if NO_NAME.fullmatch(first) or (name.opens_a_sentence and is_doubtful and not is_a_title):
        rest = re.sub(r"^(?:[a-z]+ )+", "", rest)
        return Literal("name", "" if NO_NAME.fullmatch(rest) else rest, f"{first} ", name.after)
    return name
