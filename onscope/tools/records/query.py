"""Which records are meant, and in what order."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from onscope.tools.records.sheet import Record, Sheet, Unit, load, natural_order
from onscope.tools.workspace import Workspace
from onscope.words import contains

Operator = Literal["is", "has", "starts", "ends", "<", "<=", ">", ">=", "is in", "same as in"]
Figure = Literal["count", "total", "average"]
ORDERINGS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
DATE = re.compile(r"(?<!\d)(\d{4})[-/.年_](\d\d?)[-/.月_](\d\d?)(?!\d)日?(?:[ T](\d\d):(\d\d))?")
AMOUNT = re.compile(r"[$€£¥￥]?\s?(-?\d[\d,.]*)\s?(?:%|[^\W\d]{1,8})?")


class Test(BaseModel):
    field: str = "@text"
    op: Operator = "has"
    values: list[str]  # any one of them; for "is in" and "same as in", a path
    negated: bool = False

    def __str__(self) -> str:
        values = " or ".join(f'"{value}"' for value in self.values)
        return f"{'not: ' * self.negated}{self.field.lstrip('@')} {self.op} {values}"


class Query(BaseModel):
    """Applied in the order of its fields."""

    paths: list[str]
    unit: Unit = "items"
    where: list[Test] = []
    unique: str = ""  # of records that agree in this field, only the first
    order_by: str = ""
    descending: bool = False
    first: int = 0  # so many from the start, or if negative from the end
    others: bool = False  # all but those picked so far
    must_match: bool = False  # picking none is a failure
    fields: list[str] = []
    labels: list[str] = []  # for the header, if not the names of the fields
    template: str = ""  # a line for each record, with {field} filled in
    figure: Figure | None = None  # over the first of `fields`
    per: str = ""

    def __str__(self) -> str:
        """In words, so that the user can see how their request was read."""
        way = "descending" if self.descending else "ascending"
        parts = [
            *map(str, self.where),
            f"the first of each {self.unique.lstrip('@')}" * bool(self.unique),
            f"by {self.order_by.lstrip('@')}, {way}" * bool(self.order_by),
            f"the {'first' if self.first > 0 else 'last'} {abs(self.first)}" * bool(self.first),
        ]
        picked = "; ".join(filter(None, parts))
        return f"all but: {picked or 'all'}" if self.others else picked or "all"


def picked(query: Query, sheet: Sheet, workspace: Workspace) -> list[Record]:
    records = sheet.records
    for test in query.where:
        passes = _predicate(test, workspace)
        records = [record for record in records if passes(record) != test.negated]
    if query.unique:
        # Of two copies of a file, the original has the shorter name.
        ranked = sorted(records, key=lambda record: len(record.path) * (sheet.kind == "files"))
        firsts = {record.get(query.unique): record for record in reversed(ranked)}
        records = [record for record in records if firsts[record.get(query.unique)] is record]
    if query.per:  # then it is the groups that are ordered
        return records
    if query.order_by:
        records = _ordered(records, query.order_by, query.descending)
    if query.first:
        records = records[: query.first] if query.first > 0 else records[query.first :]
    if query.others:
        taken = set(map(id, records))
        records = [record for record in sheet.records if id(record) not in taken]
    return records


def date_in(text: str) -> datetime | None:
    if match := DATE.search(text):
        year, month, day, hour, minute = (int(part or 0) for part in match.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute)
    if month := re.search(r"(?<!\d)(20\d\d)[-_](0[1-9]|1[0-2])(?![\d-])", text):
        return datetime(int(month[1]), int(month[2]), 1)
    for form in ("%B %d %Y", "%d %B %Y", "%b %d %Y", "%d %b %Y") if len(text) < 24 else ():
        with suppress(ValueError):
            return datetime.strptime(re.sub(r",|(?<=\d)(?:st|nd|rd|th)", "", text).strip(), form)
    return None


def quantity(text: str) -> Decimal | None:
    """A number or a date as something to compare. `$1,200` is 1200, and `12,5 kg` is 12.5."""
    if not (match := AMOUNT.fullmatch(text.strip())) or DATE.search(text):
        day = date_in(text)
        return Decimal(f"{day:%Y%m%d.%H%M}") if day else None
    digits = match[1]
    if re.search(r",\d\d?$", digits):
        digits = digits.replace(".", "").replace(",", ".")
    digits = digits.replace(",", "")
    return Decimal(digits) if re.fullmatch(r"-?\d+(?:\.\d+)?", digits) else None


def _ordered(records: list[Record], field: str, descending: bool) -> list[Record]:
    """Those that lack the field come last, whichever the direction."""
    filled = [record for record in records if record.get(field)]
    by_size = all(quantity(record.get(field)) is not None for record in filled)
    filled.sort(
        key=lambda r: (by_size and quantity(r.get(field)) or 0, natural_order(r.get(field))),
        reverse=descending,
    )
    return filled + [record for record in records if not record.get(field)]


def _predicate(test: Test, workspace: Workspace) -> Callable[[Record], bool]:
    if test.op == "same as in":
        twins = {(r.get("@name"), r.text) for r in load(workspace, test.values, "files").records}
        return lambda record: (record.get("@name"), record.text) in twins
    if test.op == "is in":
        known = _known_to(test.values[0], workspace)
        return lambda record: known(record.get(test.field).casefold().lstrip("-* "))
    return lambda record: any(_holds(record.get(test.field), test.op, v) for v in test.values)


def _known_to(path: str, workspace: Workspace) -> Callable[[str], bool]:
    """Whether a folder has a file of that name, or a file has it as a line or a cell."""
    sheet = load(workspace, [path], "files" if path.endswith("/") else "items")
    names = [*(["@name", "@stem"] if sheet.kind == "files" else ["@text"]), *sheet.columns]
    known = {record.get(name).casefold() for record in sheet.records for name in names}
    return (known | {each.lstrip("-* ") for each in known}).__contains__


def _holds(text: str, op: str, value: str) -> bool:
    if op in ORDERINGS:
        left, right = quantity(text), quantity(value)
        if left is None or right is None:
            return False
        return ORDERINGS[op](left // 1 if date_in(value) and ":" not in value else left, right)
    if op == "has":  # a word in capitals is a tag, such as ERROR, and not the word "error"
        return contains(text, value) if value.isupper() else value.casefold() in text.casefold()
    text, value = text.casefold(), value.casefold()
    return {"starts": text.startswith(value), "ends": text.endswith(value)}.get(op, text == value)
