"""Picked records as text: in their own format, in another, or summed up."""

import csv
import io
import json
import re
from collections import defaultdict
from decimal import Decimal
from typing import Any

from onscope.errors import ToolError
from onscope.tools.records.query import Query, quantity
from onscope.tools.records.sheet import Record, Sheet

SLOT = re.compile(r"\{([^{}]+)\}")
SUFFIXES = {"rows": (".csv", ".tsv"), "objects": (".json",)}


def rendered(query: Query, sheet: Sheet, records: list[Record], suffix: str = "") -> str:
    """`suffix` is that of the file to be written. Without one it is text for a person."""
    if query.figure:
        header, rows = _figures(query, records)
        is_table = query.per and suffix in (".csv", ".tsv", ".json")
        return _table(header, rows, suffix, sheet) if is_table else _lines(rows, ": ")
    if query.template:
        return "".join(filled(query.template, record) + "\n" for record in records)
    keeps_its_format = query.paths[0].endswith(suffix) or sheet.kind not in SUFFIXES
    if not query.fields and keeps_its_format and suffix:
        return _joined(sheet, records)
    if not query.fields and sheet.kind not in SUFFIXES:
        return "".join(record.text for record in records)
    names = query.fields or sheet.columns
    rows = [[r.fields.get(name, r.get(name)) for name in names] for r in records]
    if not suffix and len(names) > 1:
        return _lines([[f"{n.lstrip('@')}: {r.get(n)}" for n in names] for r in records], ", ")
    return _table(query.labels or [name.lstrip("@") for name in names], rows, suffix, sheet)


def filled(template: str, record: Record) -> str:
    return SLOT.sub(lambda slot: record.get(slot[1]), template)


def _joined(sheet: Sheet, records: list[Record]) -> str:
    if sheet.kind == "files":
        return "".join(r.text.removesuffix("\n") + "\n" for r in records if r.text)
    return sheet.text_with(records)


def _figures(query: Query, records: list[Record]) -> tuple[list[str], list[list[Any]]]:
    groups: dict[str, list[Record]] = defaultdict(list, {} if query.per else {"": []})
    for record in records:
        groups[record.get(query.per)].append(record)
    rows = [[key] * bool(query.per) + [_figure(query, group)] for key, group in groups.items()]
    rows.sort(key=lambda row: Decimal(row[-1]) if query.order_by else row, reverse=query.descending)
    return [query.per.lstrip("@"), str(query.figure)], rows[: query.first or None]


def _figure(query: Query, records: list[Record]) -> str:
    if query.figure == "count":
        return str(len(records))
    field, numbers = query.fields[0], []
    for record in (record for record in records if record.get(field)):
        if (number := quantity(record.get(field))) is None:
            raise ToolError(f"In {record.path}, {field} is {record.get(field)!r}: not a number.")
        numbers.append(number)
    total = sum(numbers, Decimal())
    if query.figure == "average" and numbers:
        return f"{round(total / len(numbers), 4).normalize():f}"
    return f"{total:f}"


def _table(header: list[str], rows: list[list[Any]], suffix: str, sheet: Sheet) -> str:
    if suffix in (".json", ".jsonl"):
        objects = [dict(zip(header, row, strict=True)) for row in _typed(rows, sheet)]
        if suffix == ".jsonl":
            return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in objects)
        listed = json.dumps(objects, indent=2, ensure_ascii=False)
        if sheet.kind == "objects":  # the list may be a part of something
            return sheet.head.rpartition("[")[0] + listed + sheet.tail.partition("]")[2]
        return listed + "\n"
    cells = [[c if isinstance(c, str) else json.dumps(c) for c in row] for row in rows]
    if suffix == ".md" and len(header) > 1:
        escaped = [[c.replace("|", "\\|") for c in row] for row in [header, *cells]]
        escaped.insert(1, ["---"] * len(header))
        return "".join(f"| {' | '.join(row)} |\n" for row in escaped)
    if suffix not in (".csv", ".tsv"):
        return _lines(cells, ", ")
    text = io.StringIO()
    delimiter = "\t" if suffix == ".tsv" else sheet.delimiter.replace("\t", ",")
    inert = cells if sheet.kind == "rows" else [[_inert(c) for c in row] for row in cells]
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([header, *inert])
    return text.getvalue()


def _inert(cell: str) -> str:
    """Text from elsewhere must not become a formula when a spreadsheet opens the file."""
    return "'" + cell if re.match(r"[=@]|[-+](?![\d .()-]+$)", cell) else cell


def _typed(rows: list[list[Any]], sheet: Sheet) -> list[list[Any]]:
    """A column becomes numbers if all of it is, and none has a leading zero as a postcode may."""
    if sheet.kind == "objects":
        return rows
    is_numeric = [
        all(re.fullmatch(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?", str(cell)) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    return [
        [json.loads(str(cell)) if is_numeric[at] else cell for at, cell in enumerate(row)]
        for row in rows
    ]


def _lines(rows: list[list[Any]], between: str) -> str:
    return "".join(between.join(row) + "\n" for row in rows)
