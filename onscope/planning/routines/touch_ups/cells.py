"""A new value for one field of one row, or of one object in a list."""

import json
import re

from onscope.planning.routines.clauses import wording
from onscope.planning.routines.phrases import REMOVES, either
from onscope.planning.routines.reading.fields import Fields
from onscope.planning.routines.request import Request
from onscope.planning.routines.touch_ups.lines import Edits
from onscope.scope.vocabulary import any_of
from onscope.tools.entries import entries
from onscope.tools.records.query import quantity
from onscope.tools.records.sheet import Record, Sheet
from onscope.words import NUMBER

# An email address, a date or a phone number, or a code such as AB-12.
EXACT = re.compile(r"[\w.+-]+@[\w.-]*\w|\+?\d[\d/:-]{3,}\d|\b[A-Z]+-?\d+\b", re.ASCII)
PROPER_NAME = re.compile(r"(?m)(?<![.!?] )(?<!^)\b[A-Z][a-z]+(?: [A-Z][\w']*)*", re.ASCII)
BECOMES = re.compile(
    r"(?:\b(?:to|be|as|now)|を) ?((?:[A-Z][\w-]*+ ?)+|[a-z][\w-]*(?= in \W|\W*$| ?に))", re.ASCII
)
IS_IN = re.compile("(?:(?<=in )|(?<=が ))[A-Z][a-z]+")
ADDS = any_of("add")
RELATIVE = any_of("by|more|less", "%|増|減|倍")
FALLS = any_of("reduce|decrease|lower|less", "減")
SCALES = re.compile("%|倍")


def set_cell(request: Request, sheet: Sheet) -> Edits:
    if sheet.kind not in ("rows", "objects") or request.has(ADDS) or request.asks(REMOVES):
        return []
    if not request.has_only_verbs("set", "should", "fix", "replace"):
        return []
    text, fields = wording(request.orders + request.remarks), Fields(sheet)
    if len(rows := _rows_named(text, fields)) != 1:
        return []
    row, key = rows[0]
    text = either(re.escape(row.get(key))).sub(" ", text)
    named = _columns_meant(text, fields, [name for name in fields.values if name != key])
    if len(named) != 1 or not (value := _new_value(request, text, fields, row, named[0])):
        return []
    return [(row.text.rstrip("\n"), new) for new in with_value(row, named[0], value, sheet)]


def _rows_named(text: str, fields: Fields) -> list[tuple[Record, str]]:
    """Each with the field by which the text names it."""
    sheet, rows = fields.sheet, dict[str, tuple[Record, str]]()
    for key in filter(fields.is_unique, reversed(fields.values)):
        if fields.kinds[key] == "text" or key == sheet.columns[0]:
            held = fields.held_in(text, key)
            rows |= {row.text: (row, key) for row in sheet.records if row.get(key) in held}
    return list(rows.values())


def _columns_meant(text: str, fields: Fields, among: list[str]) -> list[str]:
    """By name, by a value that it holds, or by the look of the new one: "Ann moved to Oslo"."""
    named = list(fields.named_in(text, among)) or [n for n in among if fields.held_in(text, n)]
    if not named and (value := PROPER_NAME.search(" " + text.replace("\n", " "))):
        return [name for name in fields.with_values_like(value[0]) if name in among]
    return named


def _new_value(request: Request, text: str, fields: Fields, row: Record, name: str) -> str:
    if fields.kinds[name] != "number":
        found = (
            [quote for quote in request.quotes if quote in text]
            or EXACT.findall(text)
            or fields.held_in(text, name)
            or [each.strip() for each in BECOMES.findall(text)]
            or IS_IN.findall(text)
        )
    elif request.has(RELATIVE):
        return _stepped(row.get(name), text, falls=request.has(FALLS))
    else:
        found = NUMBER.findall(text)
    fresh = set(found) - {row.get(name)}
    return fresh.pop() if len(fresh) == 1 else ""


def _stepped(value: str, text: str, falls: bool) -> str:
    """As in "raise it by 5"."""
    numbers = NUMBER.findall(text)
    old, step = quantity(value), quantity(numbers[0]) if len(numbers) == 1 else None
    if old is None or not step or SCALES.search(text):
        return ""
    return f"{old - step if falls else old + step:f}"


def with_value(row: Record, name: str, value: str, sheet: Sheet) -> list[str]:
    """The row's text with that one field changed. Nothing if the field cannot be found in it."""
    text = row.text.rstrip("\n")
    if sheet.kind == "objects":
        is_text = isinstance(row.fields.get(name), str)
        spelled = json.dumps(value, ensure_ascii=False) if is_text else value
        spans = (entry.span for entry in entries(text) if entry.key == name)
        return [text[:start] + spelled + text[end:] for start, end in spans]
    cells = re.findall(rf'(?:^|{sheet.delimiter})("(?:[^"]|"")*"|[^{sheet.delimiter}]*)', text)
    if len(cells) != len(sheet.header):
        return []
    cells[sheet.header.index(name)] = as_cell(value, sheet)
    return [sheet.delimiter.join(cells)]


def as_cell(value: str, sheet: Sheet) -> str:
    needs_quotes = sheet.delimiter in value or '"' in value
    return '"{}"'.format(value.replace('"', '""')) if needs_quotes else value
