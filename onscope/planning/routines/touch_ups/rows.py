"""Additions to a table that the request gives in words: a new row, or a computed column."""

import operator
import re

from onscope.planning.routines.clauses import wording
from onscope.planning.routines.phrases import captured, either
from onscope.planning.routines.reading.fields import Fields, blanked
from onscope.planning.routines.request import Request
from onscope.planning.routines.touch_ups.cells import EXACT, PROPER_NAME, as_cell, with_value
from onscope.planning.routines.touch_ups.lines import Edits
from onscope.tools.records.query import quantity
from onscope.tools.records.sheet import Record, Sheet
from onscope.words import NUMBER, whole, words

VALUE_AFTER = re.compile(r" ?(?:is |of |=|:|は)? ?(\d+(?:\.\d+)?|[A-Z]\w*(?: [A-Z]\w*)*)", re.ASCII)
OF_A_PLACE = either("city|town|country|location|place|office|region")
A_PLACE = re.compile(r"\b(?:from|in|at) ([A-Z][a-z]+(?: [A-Z][a-z]+)*)")
OPENING_NAME = re.compile(r"(?m)^([A-Z][a-z]+(?: [A-Z][a-z]+)*) (?:from|is|has|just|wants)\b")
SIGNS = {
    **dict.fromkeys(["*", "×", "x", "times", "multiplied by", "かける"], operator.mul),
    **dict.fromkeys(["+", "plus"], operator.add),
    **dict.fromkeys(["-", "minus"], operator.sub),
}
CALLED = re.compile(r"(?:called|named) [\"'`]?(\w+)|[\"'`](\w+)[\"'`]")
A_COLUMN = re.compile(
    r"column [\"'`]?(\w+)|[\"'`]?(\w+)[\"'`」]? ?(?:という列|列を|column)", re.ASCII
)


def add_row(request: Request, sheet: Sheet) -> Edits:
    """Each column has to get one value, and each number in the request has to find a column."""
    adds = request.has_verb("add", "write") and request.has_only_verbs("add")
    if not adds or sheet.kind not in ("rows", "objects") or not sheet.records or not sheet.columns:
        return []
    fields = Fields(sheet)
    values = _values_for(fields, wording(request.orders), request.quotes)
    if set(values) != set(sheet.columns) and len(request.orders) == 1:
        values = _values_for(fields, wording(request.orders + request.remarks), request.quotes)
    if set(values) != set(sheet.columns):
        return []
    last = sheet.records[-1]
    text = last.text.rstrip("\n")
    if sheet.kind == "rows":
        row = sheet.delimiter.join(as_cell(values[name], sheet) for name in sheet.columns)
        return [(text, f"{text}\n{row}")]
    for name, value in values.items():
        last = Record(last.path, "".join(with_value(last, name, value, sheet)), last.fields)
    return [(text, text + sheet.between + last.text)] if last.text else []


def _values_for(fields: Fields, text: str, quotes: list[str]) -> dict[str, str]:
    """By the look of a value, by the column named next to it, and last by what is left."""
    found, numeric = dict[str, str](), set(fields.of_kind("number"))

    def take(names: list[str], values: list[str]) -> None:
        """Only where neither leaves a choice."""
        nonlocal text
        is_settled = len(names) == len(values) == 1 and names[0] not in found
        if is_settled and (match := either(whole(values[0]).pattern).search(text)):
            found[names[0]], text = values[0], blanked(text, match)

    for value in EXACT.findall(text):
        take(fields.with_values_like(value), [value])
    for name, match in fields.named_in(text).items():
        after = VALUE_AFTER.match(text, match.end())
        if after and after[1][0].isdigit() == (name in numeric):
            take([name], [after[1]])
    for name in fields.of_kind("text", "flag"):
        take([name], fields.held_in(text, name))
    take([n for n in fields.values if OF_A_PLACE.search(n)], A_PLACE.findall(text))
    texts = [quote for quote in quotes if quote in text] or PROPER_NAME.findall(text)
    texts = texts or [name for name in OPENING_NAME.findall(text) if words(name)]
    take(list(numeric - set(found)), NUMBER.findall(text))
    take(list(set(fields.values) - numeric - set(found)), texts)
    return {} if NUMBER.search(text) else found


def add_column(request: Request, sheet: Sheet) -> Edits:
    """As in "a column called total: qty times price"."""
    if sheet.kind != "rows" or not request.has_only_verbs("add", "tell", "copy"):
        return []
    names, signs = ("|".join(map(re.escape, x)) for x in (Fields(sheet).of_kind("number"), SIGNS))
    formula = re.search(rf"({names}) ?({signs}) ?({names})(?! ?[*×+/-])", request.text)
    label = CALLED.search(request.text) or A_COLUMN.search(request.text)
    if not (names and formula and label) or NUMBER.search(wording(request.orders)):
        return []
    lines = [sheet.head.rstrip("\n") + sheet.delimiter + captured(label)]
    for record in sheet.records:
        left, right = quantity(record.get(formula[1])), quantity(record.get(formula[3]))
        has_a_comma = "," in record.get(formula[1]) + record.get(formula[3])  # which mark is it?
        if left is None or right is None or has_a_comma:
            return []
        lines.append(f"{record.text.rstrip()}{sheet.delimiter}{SIGNS[formula[2]](left, right):f}")
    return [(sheet.text_with(sheet.records).rstrip("\n"), "\n".join(lines))]
