"""Numbers and dates in text, as something to compare."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

from onscope.errors import ToolError
from onscope.tools.data.cells import Mark, decimal_mark, read_column
from onscope.tools.records.record import Sheet

DATE = re.compile(r"(?<!\d)(\d{4})[-/.年_](\d\d?)[-/.月_](\d\d?)(?!\d)日?(?:[ T](\d\d):(\d\d))?")
AMOUNT = re.compile(r"[$€£¥￥]?\s?(-?\d[\d,.]*)\s?(?:%|[^\W\d]{1,8})?")
SAMPLE = 500  # records from which the decimal mark is told


def date_in(text: str) -> datetime | None:
    if match := DATE.search(text):
        year, month, day, hour, minute = (int(part or 0) for part in match.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute)
    if period := re.search(r"(?<!\d)(20\d\d)[-_](0[1-9]|1[0-2])(?![\d-])", text):
        return datetime(int(period[1]), int(period[2]), 1)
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


def quantities(sheet: Sheet, field: str) -> dict[str, Decimal]:
    """For each text in the field that has one. Only the whole column tells what `1.200` is."""
    cells = dict.fromkeys(record.get(field) for record in sheet.records)
    found = {cell: size for cell in cells if (size := quantity(cell)) is not None}
    if field.startswith("@"):
        return found
    column, meanings = read_column(field, cells, _mark(sheet), lambda _: f"in {field}")
    if column.problem:
        raise ToolError(column.problem)
    for cell, meaning in meanings.items():
        size = quantity(meaning) if isinstance(meaning, str) else Decimal(str(meaning))
        if size is not None and size != found.get(cell):
            found[cell] = size
    return found


def _mark(sheet: Sheet) -> Mark:
    cells = (record.get(name) for record in sheet.records[:SAMPLE] for name in record.fields)
    return decimal_mark(cells) or ("." if sheet.delimiter == "," else "")
