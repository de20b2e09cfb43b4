"""The text that a file gets: a new file, the source itself, or another with records added."""

import json
from dataclasses import replace
from pathlib import PurePosixPath

from onscope.errors import ToolError
from onscope.tools.records import formats
from onscope.tools.records.query import Query, Test
from onscope.tools.records.record import Record, Sheet
from onscope.tools.records.rendering import rendered
from onscope.tools.records.table import only_columns, written

NOT_BLANK = Test(op="is", values=[""], negated=True)


def as_new(query: Query, sheet: Sheet, records: list[Record], to: str) -> str:
    suffix = PurePosixPath(to).suffix.lower() or ".txt"
    if sheet.kind == "sections":  # without the title of the document that they come from
        return rendered(query, replace(sheet, head=""), records, suffix).rstrip("\n") + "\n"
    return rendered(query, sheet, records, suffix)


def in_place(query: Query, sheet: Sheet, records: list[Record], old: str) -> str:
    """All that the query does not speak of stays as it is."""
    if query.figure or query.template:
        raise ToolError(f"That would overwrite the data of {query.paths[0]}. Name a new file.")
    if NOT_BLANK in query.where:
        blanks = "\r\n " + sheet.delimiter
        asides = {at: text for at, text in sheet.asides.items() if text.strip(blanks)}
        sheet = replace(sheet, asides=asides)
    if not query.fields:
        text = sheet.edited_to(records)
    elif unknown := [name for name in query.fields if name not in sheet.columns]:
        raise ToolError(f"{query.paths[0]} has no column {unknown[0]}.")
    elif sheet.kind == "rows":
        text = only_columns(sheet.edited_to(records), sheet, query.fields)
    elif sheet.tail:  # a JSON list
        text = sheet.text_with([_only_keys(record, query.fields) for record in records])
    else:
        raise ToolError("Fields can be taken out of CSV, TSV and JSON files only.")
    return text if old.endswith("\n") else text.removesuffix("\n").removesuffix("\r")


def appended(query: Query, sheet: Sheet, records: list[Record], to: str, old: str) -> str:
    own = formats.items(to, old)
    if own.kind == "lines":
        return old.removesuffix("\n") + "\n" + as_new(query, sheet, records, to)
    names = query.labels or query.fields or sheet.columns
    is_alike = (own.kind, own.delimiter, not own.tail) == (
        sheet.kind,
        sheet.delimiter,
        not sheet.tail,
    )
    if is_alike and not query.fields and own.header == sheet.header:
        return own.edited_to(own.records + records)
    if own.kind != "rows" or sheet.kind != "rows" or query.figure or set(names) != set(own.header):
        raise ToolError(f"{to} does not have the same format and columns as what is to be added.")
    source = dict(zip(names, query.fields or names, strict=True))
    rows = ([record.get(source[name]) for name in own.header] for record in records)
    return own.edited_to([*own.records, Record(to, written(rows, own.delimiter))])


def _only_keys(record: Record, keys: list[str]) -> Record:
    """Indented as it was."""
    kept = {key: value for key, value in record.fields.items() if key in keys}
    lines = record.text.split("\n")
    if len(lines) < 3:
        return replace(record, text=json.dumps(kept, ensure_ascii=False))
    inner, outer = (line.removesuffix(line.lstrip()) for line in (lines[1], lines[-1]))
    text = json.dumps(kept, ensure_ascii=False, indent=inner.removeprefix(outer))
    return replace(record, text=text.replace("\n", "\n" + outer))
