"""Edits to a table that the request gives in words: a cell, a new row, a computed column."""

import json
import re

from onscope.planning.routines.fields import Fields, blanked
from onscope.planning.routines.request import REMOVES, Edits, Request, wording
from onscope.tools.entries import entries
from onscope.tools.records.query import quantity
from onscope.tools.records.sheet import Record, Sheet
from onscope.words import NUMBER, contains, whole

EXACT = re.compile(r"[\w.+-]+@[\w.-]*\w|\+?\d[\d/:-]{3,}\d|\b[A-Z]+-?\d+\b", re.ASCII)
PROPER_NAME = re.compile(
    r"(?<![.!?] )(?<!^)\b[A-Z][a-z]+(?: [A-Z][\w']*)*", re.ASCII | re.MULTILINE
)
OPERATORS = {"*": r"[*×x]|times|multiplied by|かける", "+": r"\+|plus", "-": "-|minus"}


def cell(request: Request, sheet: Sheet) -> Edits:
    """One field of one row, or of one object in a list."""
    is_a_table = sheet.kind in ("rows", "objects")
    if (
        not is_a_table
        or not request.has_only_verbs("set", "should", "fix", "replace")
        or re.search(r"(?i)\badd\b", request.text)
    ):
        return []
    text, fields = wording(request.orders + request.remarks), Fields(sheet)
    keys = [
        name
        for name, values in fields.values.items()
        if len(values) == len(sheet.records)
        and (fields.kinds[name] == "text" or name == sheet.columns[0])
    ]
    lowered = text.lower()
    rows = {
        record.text: (record, key)
        for key in reversed(keys)
        for record in sheet.records
        if record.get(key).lower() in lowered and contains(lowered, record.get(key).lower())
    }
    if len(rows) != 1 or request.asks(REMOVES):
        return []
    ((row, key),) = rows.values()
    rest = re.sub(re.escape(row.get(key)), " ", text, flags=re.IGNORECASE)
    others = [name for name in fields.values if name != key]
    named = list(fields.named_in(rest, others)) or [n for n in others if fields.held_in(rest, n)]
    if not named and (
        names := PROPER_NAME.findall(" " + rest.replace("\n", " "))
    ):  # "Ann moved to Oslo"
        named = [
            n for n in others if fields.values[n] and _look(fields.values[n][0]) == _look(names[0])
        ]
    if len(named) != 1 or not (value := _new_value(rest, row, named[0], fields, request)):
        return []
    return [(row.text.rstrip("\n"), new) for new in _with_value(row, named[0], value, sheet)]


def _new_value(text: str, row: Record, name: str, fields: Fields, request: Request) -> str:
    if fields.kinds[name] == "number":
        found = NUMBER.findall(text)
        old, by = quantity(row.get(name)), quantity(found[0]) if len(found) == 1 else None
        if re.search(r"(?i)\b(?:by|more|less)\b|%|増|減|倍", request.text):
            falls = re.search(r"(?i)\b(?:reduce|decrease|lower|less)\b|減", request.text)
            is_a_step = old is not None and by and not re.search("%|倍", text)
            return f"{old - by if falls else old + by:f}" if is_a_step and old and by else ""
    else:
        after = r"(?:\b(?:to|be|as|now)|を) ?((?:[A-Z][\w-]* ?)+|[a-z][\w-]*(?= in \W|\W*$| ?に))"
        found = (
            [quote for quote in request.quotes if quote in text]
            or EXACT.findall(text)
            or fields.held_in(text, name)
            or [each.strip() for each in re.findall(after, text, re.ASCII)]
            or re.findall(r"(?:(?<=in )|(?<=が ))[A-Z][a-z]+", text)
        )
    fresh = set(found) - {row.get(name)}
    return fresh.pop() if len(fresh) == 1 else ""


def _with_value(row: Record, name: str, value: str, sheet: Sheet) -> list[str]:
    text = row.text.rstrip("\n")
    if sheet.kind == "objects":
        is_text = isinstance(row.fields.get(name), str)
        spelled = json.dumps(value, ensure_ascii=False) if is_text else value
        spans = (entry.span for entry in entries(text) if entry.key == name)
        return [text[:start] + spelled + text[end:] for start, end in spans]
    cells = re.findall(rf'(?:^|{sheet.delimiter})("(?:[^"]|"")*"|[^{sheet.delimiter}]*)', text)
    if len(cells) != len(sheet.header):
        return []
    cells[sheet.header.index(name)] = _as_cell(value, sheet)
    return [sheet.delimiter.join(cells)]


def _as_cell(value: str, sheet: Sheet) -> str:
    needs_quotes = sheet.delimiter in value or '"' in value
    return '"{}"'.format(value.replace('"', '""')) if needs_quotes else value


def new_row(request: Request, sheet: Sheet) -> Edits:
    """Each column has to get one value, and each number in the request has to find a column."""
    adds = any(clause.kind in ("add", "write") for clause in request.orders)
    if sheet.kind not in ("rows", "objects") or not adds or not request.has_only_verbs("add"):
        return []
    fields = Fields(sheet)
    values = values_for(fields, wording(request.orders), request.quotes)
    if set(values) != set(sheet.columns) and len(request.orders) == 1:
        values = values_for(fields, wording(request.orders + request.remarks), request.quotes)
    if not sheet.records or set(values) != set(sheet.columns):
        return []
    last = sheet.records[-1]
    text = last.text.rstrip("\n")
    if sheet.kind == "rows":
        row = sheet.delimiter.join(_as_cell(values[name], sheet) for name in sheet.columns)
        return [(text, f"{text}\n{row}")]
    for name, value in values.items():
        last = Record(last.path, "".join(_with_value(last, name, value, sheet)), last.fields)
    return [(text, text + sheet.between + last.text)] if last.text else []


def values_for(fields: Fields, text: str, quotes: list[str]) -> dict[str, str]:
    """By the look of a value, by the column named next to it, and last by what is left."""
    found: dict[str, str] = {}

    def take(name: str, value: str) -> None:
        nonlocal text
        if match := re.search(whole(value).pattern, text, re.IGNORECASE):
            found[name], text = value, blanked(text, match)

    for value in EXACT.findall(text):
        alike = [n for n, held in fields.values.items() if held and _look(held[0]) == _look(value)]
        if len(alike) == 1 and alike[0] not in found:
            take(alike[0], value)
    for name, match in fields.named_in(text).items():
        after = re.match(
            r" ?(?:is |of |=|:|は)? ?(\d+(?:\.\d+)?|[A-Za-z]\w*(?: [A-Z]\w*)*)",
            text[match.end() :],
            re.ASCII,
        )
        is_number = fields.kinds[name] == "number"
        if (
            name not in found
            and after
            and (after[1][0].isdigit() if is_number else after[1][0].isupper())
        ):
            take(name, after[1])
    for name in fields.of_kind("text", "flag"):
        if name not in found and len(held := fields.held_in(text, name)) == 1:
            take(name, held[0])
    for kind, rest in (
        ("number", NUMBER.findall(text)),
        ("text", [q for q in quotes if q in text] or PROPER_NAME.findall(text)),
    ):
        open_columns = [
            n
            for n in fields.values
            if n not in found and (fields.kinds[n] == "number") == (kind == "number")
        ]
        if len(open_columns) == len(rest) == 1:
            take(open_columns[0], rest[0])
    return {} if NUMBER.search(text) else found


def _look(value: str) -> str:
    return "@" if "@" in value else re.sub(r"[A-Za-z]+", "a", re.sub(r"\d+", "9", value))


def computed_column(request: Request, sheet: Sheet) -> Edits:
    """ "A column called total: qty times price"."""
    if sheet.kind != "rows" or not request.has_only_verbs("add", "tell", "copy"):
        return []
    fields, text = Fields(sheet), request.text
    names = "|".join(map(re.escape, fields.of_kind("number")))
    signs = "|".join(f"(?P<{n}>{OPERATORS[s]})" for n, s in zip("abc", OPERATORS, strict=True))
    formula = re.search(rf"(?P<left>{names}) ?(?:{signs}) ?(?P<right>{names})(?! ?[*×+/-])", text)
    label = re.search(
        r"column (?:(?:called|named) )?[\"'`]?(\w+)|[\"'`]?(\w+)[\"'`」]? ?(?:という列|列を|column)",
        text,
        re.ASCII,
    )
    spelled = re.search(r"(?:called|named) [\"'`]?(\w+)|[\"'`](\w+)[\"'`]", text) or label
    if not names or not formula or not spelled or NUMBER.search(wording(request.orders)):
        return []
    lines = [sheet.head.rstrip("\n") + sheet.delimiter + spelled[spelled.lastindex or 0]]
    for record in sheet.records:
        left, right = (quantity(record.get(formula[side])) for side in ("left", "right"))
        if left is None or right is None:
            return []
        value = left * right if formula["a"] else left + right if formula["b"] else left - right
        lines.append(f"{record.text.rstrip()}{sheet.delimiter}{value:f}")
    return [(sheet.text_with(sheet.records).rstrip("\n"), "\n".join(lines))]
