"""Picked records as text: in their own format, in another, or summed up."""

import json
import re
from collections import defaultdict
from decimal import Decimal
from typing import Any

from onscope.errors import ToolError
from onscope.tools.data.cells import MISSING
from onscope.tools.records.quantities import quantities
from onscope.tools.records.query import Query
from onscope.tools.records.record import Record, Sheet
from onscope.tools.records.table import written

SLOT = re.compile(r"\{([^{}]+)\}")
NUMBER = re.compile(r"(?!.{17})-?(?:0|[1-9]\d{0,14})(?:\.\d+)?", re.ASCII)  # a float holds it
TABULAR = ("rows", "objects")


def rendered(query: Query, sheet: Sheet, records: list[Record], suffix: str = "") -> str:
    """`suffix` is that of the file to be written. Without one it is text for a person."""
    if query.figure:
        header, rows = _figures(query, sheet, records)
        is_table = query.per and suffix in (".csv", ".tsv", ".json")
        return _table(header, rows, suffix, sheet) if is_table else _lines(rows, ": ")
    if query.template:
        return "".join(_filled(query.template, record) + "\n" for record in records)
    keeps_its_format = query.paths[0].lower().endswith(suffix) or sheet.kind not in TABULAR
    if not query.fields and keeps_its_format and suffix:
        return _joined(sheet, records)
    if not query.fields and sheet.kind not in TABULAR:
        return "".join(record.text for record in records)
    names = query.fields or sheet.columns
    rows = [[r.fields.get(name, r.get(name)) for name in names] for r in records]
    if not suffix and len(names) > 1:
        return _lines([[f"{n.lstrip('@')}: {r.get(n)}" for n in names] for r in records], ", ")
    return _table(query.labels or [name.lstrip("@") for name in names], rows, suffix, sheet)


def each_as_json(sheet: Sheet) -> list[str]:
    """An object for each record, with the fields that it has."""
    rows = _typed(
        [[r.fields.get(name, "0") for name in sheet.columns] for r in sheet.records], sheet
    )
    objects = (
        {name: cell for name, cell in zip(sheet.columns, row, strict=True) if name in record.fields}
        for record, row in zip(sheet.records, rows, strict=True)
    )
    return [json.dumps(each, indent=2, ensure_ascii=False) + "\n" for each in objects]


def _filled(template: str, record: Record) -> str:
    return SLOT.sub(lambda slot: record.get(slot[1]), template)


def _joined(sheet: Sheet, records: list[Record]) -> str:
    if unread := next((record.path for record in records if record.unread), ""):
        raise ToolError(f"{unread} is binary or too large, so it cannot be joined. Leave it out.")
    if sheet.kind == "files":
        return "".join(r.text.removesuffix("\n") + "\n" for r in records if r.text)
    return sheet.text_with(records)


def _figures(
    query: Query, sheet: Sheet, records: list[Record]
) -> tuple[list[str], list[list[Any]]]:
    groups: dict[str, list[Record]] = defaultdict(list, {} if query.per else {"": []})
    if query.per == "@name":  # a file in which nothing fits has a row too
        groups |= {record.get("@name"): [] for record in sheet.records if query.figure != "average"}
    for record in records:
        groups[record.get(query.per)].append(record)
    sizes = {} if query.figure == "count" else quantities(sheet, query.fields[0])
    figures = [(key, _figure(query, group, sizes)) for key, group in groups.items()]
    figures.sort(key=lambda pair: pair[bool(query.order_by)], reverse=query.descending)
    rows = [[key] * bool(query.per) + [f"{figure:f}"] for key, figure in figures]
    return query.labels or [query.per.lstrip("@"), str(query.figure)], rows[: query.first or None]


def _figure(query: Query, records: list[Record], sizes: dict[str, Decimal]) -> Decimal:
    if query.figure == "count":
        return Decimal(len(records))
    field, numbers = query.fields[0], []
    for record in records:
        if (cell := record.get(field)) in sizes:
            numbers.append(sizes[cell])
        elif not MISSING.fullmatch(cell):
            raise ToolError(f"In {record.path}, {field} is {cell!r}: not a number.")
    if query.figure == "total":
        return sum(numbers, Decimal())
    if not numbers:
        raise ToolError(f"There is no {field} to take the average of.")
    return round(sum(numbers, Decimal()) / len(numbers), 4).normalize()


def _table(header: list[str], rows: list[list[Any]], suffix: str, sheet: Sheet) -> str:
    if suffix in (".json", ".jsonl"):
        objects = [dict(zip(header, row, strict=True)) for row in _typed(rows, sheet)]
        if suffix == ".jsonl":
            return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in objects)
        listed = json.dumps(objects, indent=2, ensure_ascii=False)
        if sheet.tail:  # a JSON list, which may be a part of something
            return sheet.head.rpartition("[")[0] + listed + sheet.tail.partition("]")[2]
        return listed + "\n"
    cells = [
        [c if isinstance(c, str) else json.dumps(c, ensure_ascii=False) for c in row]
        for row in rows
    ]
    if suffix == ".md" and len(header) > 1:
        escaped = [[*map(_in_markdown, row)] for row in [header, *cells]]
        escaped.insert(1, ["---"] * len(header))
        return "".join(f"| {' | '.join(row)} |\n" for row in escaped)
    if suffix not in (".csv", ".tsv"):
        return _lines(cells, ", ")
    delimiter = "\t" if suffix == ".tsv" else sheet.delimiter.replace("\t", ",")
    inert = cells if sheet.kind == "rows" else [[_inert(c) for c in row] for row in cells]
    return written([header, *inert], delimiter)


def _in_markdown(cell: str) -> str:
    return cell.replace("|", "\\|").replace("\n", "<br>")


def _inert(cell: str) -> str:
    """Text from elsewhere must not become a formula when a spreadsheet opens the file."""
    return "'" + cell if re.match(r"[=@]|[-+](?![\d .()-]+$)", cell) else cell


def _typed(rows: list[list[Any]], sheet: Sheet) -> list[list[Any]]:
    """A column becomes numbers if all of it is, and none has a leading zero as a postcode may."""
    if sheet.kind == "objects":
        return rows
    is_numeric = [
        all(
            NUMBER.fullmatch(str(cell)) or (sheet.kind == "files" and cell in ("true", "false"))
            for cell in column
        )
        for column in zip(*rows, strict=True)
    ]
    return [
        [json.loads(str(cell)) if is_numeric[at] else cell for at, cell in enumerate(row)]
        for row in rows
    ]


def _lines(rows: list[list[Any]], between: str) -> str:
    return "".join(between.join(row) + "\n" for row in rows)
