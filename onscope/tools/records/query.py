"""Which records are meant, and in what order."""

import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from onscope.tools.records.quantities import date_in, quantities, quantity
from onscope.tools.records.record import FROM_THE_TEXT, Record, Sheet, natural_order
from onscope.tools.records.sheet import Unit, load
from onscope.tools.workspace import Workspace
from onscope.words import contains

__all__ = ["Figure", "Operator", "Query", "Test", "date_in", "picked", "quantity"]

Operator = Literal["is", "has", "starts", "ends", "<", "<=", ">", ">=", "is in", "same as in"]
Figure = Literal["count", "total", "average"]
ORDERINGS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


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
    known = sheet.records
    if any(test.field in FROM_THE_TEXT and test.op != "same as in" for test in query.where):
        known = [record for record in known if not record.unread]  # neither a yes nor a no
    records = known
    for test in query.where:
        passes = _predicate(test, sheet, workspace)
        records = [record for record in records if passes(record) != test.negated]
    if query.unique:
        records = _without_repeats(records, query.unique, sheet)
    if query.per:  # then it is the groups that are ordered
        return records
    if query.order_by:
        records = _ordered(records, query.order_by, query.descending, sheet)
    if query.first:
        records = records[: query.first] if query.first > 0 else records[query.first :]
    if query.others:
        taken = set(map(id, records))
        records = [record for record in known if id(record) not in taken]
    return records


def _without_repeats(records: list[Record], field: str, sheet: Sheet) -> list[Record]:
    are_files = sheet.kind == "files"
    firsts: dict[object, int] = {}
    # Of two copies of a file, the original has the shorter name.
    for record in sorted(records, key=lambda each: len(each.path)) if are_files else records:
        key = record.content() if are_files and field == "@text" else record.get(field)
        # Two people with no email address are not the same person.
        firsts.setdefault(key or id(record), id(record))
    kept = set(firsts.values())
    return [record for record in records if id(record) in kept]


def _ordered(records: list[Record], field: str, descending: bool, sheet: Sheet) -> list[Record]:
    """Those that lack the field, or have `n/a` among numbers, come last in either direction."""
    sizes = quantities(sheet, field)
    filled = [record for record in records if record.get(field)]
    sized = [record for record in filled if record.get(field) in sizes]
    if len(sized) == len(filled) or (len(sized) > len(filled) / 2 and not field.startswith("@")):
        ranked = sorted(sized, key=lambda r: _by_size(r.get(field), sizes), reverse=descending)
    else:
        ranked = sorted(filled, key=lambda r: natural_order(r.get(field)), reverse=descending)
    placed = set(map(id, ranked))
    return ranked + [record for record in records if id(record) not in placed]


def _by_size(text: str, sizes: dict[str, Decimal]) -> tuple[Decimal, str]:
    return sizes[text], text  # the text tells apart the seconds of one minute


def _predicate(test: Test, sheet: Sheet, workspace: Workspace) -> Callable[[Record], bool]:
    if test.op == "same as in":
        others = load(workspace, test.values, "files").records
        twins = {(other.get("@name"), other.content()) for other in others}
        return lambda record: (record.get("@name"), record.content()) in twins
    if test.op == "is in":
        known = _known_to(test.values[0], workspace)
        return lambda record: record.get(test.field).casefold().lstrip("-* ") in known
    if test.op in ORDERINGS:
        fitting = {
            text
            for value in test.values
            for text in _beyond(value, test.op, quantities(sheet, test.field))
        }
        return lambda record: record.get(test.field) in fitting
    return lambda record: any(_holds(record.get(test.field), test.op, v) for v in test.values)


def _known_to(path: str, workspace: Workspace) -> set[str]:
    """The names of a folder's files, or the lines and cells of a file."""
    sheet = load(workspace, [path], "files" if path.endswith("/") else "items")
    names = [*(["@name", "@stem"] if sheet.kind == "files" else ["@text"]), *sheet.columns]
    known = {record.get(name).casefold() for record in sheet.records for name in names}
    return known | {each.lstrip("-* ") for each in known}


def _beyond(value: str, op: str, sizes: dict[str, Decimal]) -> list[str]:
    if (bound := quantity(value)) is None:
        return []
    by_day = date_in(value) and ":" not in value
    return [
        text for text, size in sizes.items() if ORDERINGS[op](size // 1 if by_day else size, bound)
    ]


def _holds(text: str, op: str, value: str) -> bool:
    if op == "has":  # a word in capitals is a tag, such as ERROR, and not the word "error"
        return contains(text, value) if value.isupper() else value.casefold() in text.casefold()
    text, value = text.casefold(), value.casefold()
    return {"starts": text.startswith(value), "ends": text.endswith(value)}.get(op, text == value)
