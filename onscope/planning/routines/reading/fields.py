"""The fields of some records, and which of them a request speaks of."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from onscope.planning.on_request.namings import name_pattern
from onscope.planning.routines.phrases import BARE_SLOT
from onscope.tools.records.query import date_in, quantity
from onscope.tools.records.sheet import Sheet
from onscope.words import GLOSSARY, WORD, contains, terms

Kind = Literal["number", "date", "flag", "text"]
YES, NO = ("yes", "true", "y", "はい", "可", "あり"), ("no", "false", "n", "いいえ", "不可", "なし")
SYNONYMS = {
    "from": "sender 差出人",
    "to": "recipient",
    "tel": "phone",
    "fn": "name",
    "qty": "quantity",
    "amount": "spend cost",
}
TRANSLATIONS = {word: [j for j in GLOSSARY if GLOSSARY[j] == word] for word in GLOSSARY.values()}
GENERIC = {"date", "number", "name", "id", "file"}  # "due date" does not speak of `start_date`
AN_ID = re.compile("(?i)(?:^|_)id$")
DATE_EXAMPLE = re.compile(r"(?:YYYY|20\d\d)(-(?:MM|\d\d))?(-(?:DD|\d\d))?")
SAMPLED = 300  # records, to tell a field's kind
SHARED_LETTERS = 5  # "expiry" speaks of `expires`


@dataclass(frozen=True)
class Fields:
    sheet: Sheet

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """Of files and lines, only fields that a good share of them has."""
        records, found = self.sheet.records, dict[str, list[str]]()
        for record in records:
            for name in record.fields:
                if not name.startswith("@"):
                    found.setdefault(name, []).append(record.get(name))
        return {
            name: list(dict.fromkeys(filter(None, values)))
            for name, values in found.items()
            if 3 * len(values) >= len(records) or self.sheet.kind == "objects"
        }

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {name: _kind(values[:SAMPLED]) for name, values in self.values.items()}

    def of_kind(self, *kinds: Kind) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind in kinds]

    def is_unique(self, name: str) -> bool:
        """Whether each record has a value of its own."""
        return len(self.values[name]) == len(self.sheet.records)

    def with_values_like(self, value: str) -> list[str]:
        return [n for n, held in self.values.items() if held and _look(held[0]) == _look(value)]

    def named_in(self, text: str, among: Iterable[str] | None = None) -> dict[str, re.Match[str]]:
        """By name, or failing that by a word of it, in the order of the text."""
        lowered, found = text.lower(), {}
        for name in sorted(self.values, key=len, reverse=True):
            if match := name_pattern(name).search(lowered):
                found[name] = match
                lowered = blanked(lowered, match)
        for match in WORD.finditer(lowered):
            alike = [name for name in self.values if _is_alike(match[0], name)]
            if len(alike) == 1:
                found.setdefault(alike[0], match)
        wanted = set(self.values if among is None else among)
        in_order = sorted(found.items(), key=lambda pair: pair[1].start())
        return {name: match for name, match in in_order if name in wanted}

    def held_in(self, text: str, name: str) -> list[str]:
        """The values of a field that the text spells."""
        lowered = text.lower()
        return [
            v for v in self.values[name] if v.lower() in lowered and contains(lowered, v.lower())
        ]

    def as_shape(self, example: str) -> str:
        """`out/Ann.txt` gives `out/<name>.txt` if Ann is a name, as `YYYY-MM` gives `<YYYY-MM>`."""
        example = BARE_SLOT.sub(lambda slot: f"<{slot[0].lower()}>", example)
        if "<" in example or "{" in example:
            return example
        folder, slash, name = example.rstrip("/").rpartition("/")
        if day := DATE_EXAMPLE.search(name):
            form = "-".join(["YYYY", "MM", "DD"][: 1 + (day.lastindex or 0)])
            return folder + slash + name.replace(day[0], f"<{form}>")
        for field in self.values:
            for value in self.held_in(name, field):
                name = f"<{field}>".join(re.split(f"(?i){re.escape(value)}", name, maxsplit=1))
        return folder + slash + name

    def meant(self, kind: Kind, *texts: str) -> str:
        """The one field of a kind that the first telling text names, or the only one there is."""
        candidates = self.of_kind(kind)
        for text in texts:
            if named := list(self.named_in(text, candidates)):
                specific = [name for name in named if name.lower() != "date"] or named
                return specific[0] if len(specific) == 1 else ""
        candidates = [name for name in candidates if not AN_ID.search(name)]
        if len(candidates) == 1:
            return candidates[0]
        if kind != "date" or candidates or self.sheet.kind != "files":
            return ""
        return "@name" if any(date_in(record.get("@name")) for record in self.sheet.records) else ""


def blanked(text: str, match: re.Match[str]) -> str:
    return text[: match.start()] + " " * len(match[0]) + text[match.end() :]


def _kind(values: list[str]) -> Kind:
    if values and all(value.lower() in YES + NO for value in values):
        return "flag"
    if values and all(map(date_in, values)) and max(map(len, values)) < 30:
        return "date"
    return "number" if values and all(quantity(v) is not None for v in values) else "text"


def _look(value: str) -> str:
    return "@" if "@" in value else re.sub(r"[A-Za-z]+", "a", re.sub(r"\d+", "9", value))


def _is_alike(word: str, name: str) -> bool:
    own = {*terms(name), *terms(SYNONYMS.get(name.lower(), ""))} - GENERIC or set(terms(name))
    stems = {term[:SHARED_LETTERS] for term in own}
    return any(term[:SHARED_LETTERS] in stems for term in terms(word))
