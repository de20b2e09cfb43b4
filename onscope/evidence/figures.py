"""Figures across many results. The model may point at one; code adds and compares."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from onscope.state import LedgerEntry, Reading, Want
from onscope.words import IDENTIFIER, NUMBER, clip, overlap, terms, words

STATISTICS = {
    "total": r"total|sums?|summed|combined|altogether|together|overall|合計.*|総.+|集計|.*足",
    "largest": r"largest|biggest|highest|greatest|max|maximum|most|peak|longest|slowest|\w+iest"
    r"|最[大高多長].*|(?:一番)?[大高多長]",
    "smallest": r"smallest|lowest|least|min|minimum|fewest|lightest|cheapest|shortest|fastest"
    r"|最[小低少安短].*|(?:一番)?[小低少安短]",
    "average": r"average|mean|平均.*",
}
ADDS_UP = re.compile(r"\b(?:adds? up|in all|come to|all told)\b", re.IGNORECASE)
JAPANESE_NAMES = {"total": "合計", "largest": "最大", "smallest": "最小", "average": "平均"}
COMMENT = re.compile(r"\s*(?:#|;|//)\s*[\w.-]+\s*[=:]")  # a setting that is commented out
DATE_OR_TIME = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?:\d\d(?::\d\d)?|\d+(?:\.\d+){2,}")


def statistics_asked(want: Want) -> list[str]:
    for text in (want.clause, want.remarks):
        prose = IDENTIFIER.sub(" ", text)  # `max_connections` asks for no maximum
        said = [*words(prose), *["total"] * bool(ADDS_UP.search(prose))]
        said += [word for word in want.topic if word == "total" and word not in text.lower()]
        found = [name for name, p in STATISTICS.items() if any(re.fullmatch(p, w) for w in said)]
        if found or want.action != "look":
            break
    return found


def measured(want: Want) -> list[str]:
    """The words for what is to be added up, without those for the adding."""
    return [w for w in want.topic if not any(re.fullmatch(p, w) for p in STATISTICS.values())]


def readings(text: str) -> list[Reading]:
    """Every number in a text, each quoted with the words around it."""
    lines = text.splitlines()
    header = re.split(r"[,\t]", lines[0]) if len(lines) == 2 and not NUMBER.search(lines[0]) else []
    if len(header) > 1 and len(row := re.split(r"[,\t]", lines[1])) == len(header):
        lines = [f"{name}: {cell}" for name, cell in zip(header, row, strict=True)]
    found = []
    for line in (line for line in lines if not COMMENT.match(line)):
        for field in re.split(r"[,;.]\s|[、。|\t]|,(?=\")", DATE_OR_TIME.sub(" ", line)):
            numbers = list(NUMBER.finditer(field))
            for index, number in enumerate(numbers):
                start = numbers[index - 1].end() if index else 0
                unit = re.match(r"(?: ?[^\W\d]+\b(?!\s*[:=]))?", field[number.end() :])
                quote = field[start : number.end()][-70:] + (unit[0] if unit else "")
                found.append(Reading(quote=clip(quote, 90), number=number[0].replace(",", "")))
    return found


def likely_readings(text: str, want: Want, earlier: Sequence[Reading]) -> list[Reading]:
    """One if code can tell which is meant, none if it is missing, else those to choose among."""
    found = readings(text)
    shapes = {_shape(reading) for reading in earlier}
    if alike := [reading for reading in found if _shape(reading) in shapes]:
        return alike
    for wanted in (IDENTIFIER.findall(want.wording), measured(want), want.background, want.topic):
        wanted_terms = set(terms(" ".join(wanted)))
        scores = [_fit(reading, wanted_terms) for reading in found]
        if max(scores, default=0) > 0:
            return [r for r, score in zip(found, scores, strict=True) if score == max(scores)]
        if any(overlap(reading.quote, wanted_terms) for reading in earlier):
            return []  # the other files name it and this one does not
    return found


def _fit(reading: Reading, wanted: set[str]) -> float:
    """`amount` fits "the amount" better than `tax amount` does."""
    label = set(terms(re.sub(r"\d", " ", reading.quote)))
    shared = len(label & wanted)
    return shared and shared + shared / len(label)


def _shape(reading: Reading) -> str:
    return NUMBER.sub("#", reading.quote)


@dataclass(frozen=True)
class Tally:
    values: dict[str, Decimal]  # by the item that each came from
    without: list[str]  # items in which the figure was not found
    example: str

    def figure(self, statistic: str) -> str:
        numbers = self.values.values()
        if statistic == "average":
            return f"{round(sum(numbers, Decimal()) / len(numbers), 4).normalize():f}"
        if statistic == "total":
            return f"{sum(numbers, Decimal()):f}"
        return f"{max(numbers) if statistic == 'largest' else min(numbers):f}"

    def holders(self, statistic: str) -> list[str]:
        if statistic not in ("largest", "smallest"):
            return []
        return [item for item, n in self.values.items() if n == Decimal(self.figure(statistic))]

    def describe(self, statistics: list[str], japanese: bool = False) -> str:
        lines = []
        for name in statistics:
            where = f" ({', '.join(holders[:10])})" if (holders := self.holders(name)) else ""
            label = JAPANESE_NAMES[name] if japanese else name.title()
            lines.append(f"{label}: {self.figure(name)}{where}")
        count, missing = len(self.values), clip(", ".join(self.without), 300)
        if japanese:
            lines.append(f"「{self.example}」の形の値 {count} 件から計算しました。")
            return "\n".join(lines + [f"値なし: {missing}"] * bool(missing))
        lines.append(f'Computed from {count} values of the form "{self.example}".')
        return "\n".join(lines + [f"No such value in: {missing}"] * bool(missing))


def tally(entries: Sequence[LedgerEntry]) -> Tally | None:
    """Over the latest run through a list that took readings."""
    last = next((entry for entry in reversed(entries) if entry.reading), None)
    if last is None or last.reading is None:
        return None
    run = {e.item: e.reading for e in entries if e.item and e.want == last.want}
    values = {item: Decimal(reading.number) for item, reading in run.items() if reading}
    return Tally(values, [item for item in run if item not in values], _shape(last.reading))
