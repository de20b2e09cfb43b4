"""Numbers and dates as people type them. A column is read one way throughout, or not at all."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import Literal

from onscope.tools.data.table import KEPT_VALUES, Cell, Column

Mark = Literal[".", ",", ""]  # the decimal mark; empty when nothing tells

MISSING = re.compile(r"|[-–—]+|#?n/a|na|nan|null|\\n|#[a-z/0]+[!?]", re.IGNORECASE)
UNIT = r"[$€£¥₹\\円%]|USD|EUR|GBP|JPY|CHF"
AMOUNT = re.compile(
    rf"(?P<sign>[-+▲△(]?) ?(?P<before>{UNIT})? ?(?P<inner>-?)(?P<digits>[.,]?\d[\d.,' ]*?)"
    rf"(?P<power>[eE][-+]?\d\d?)? ?(?P<after>{UNIT})?(?P<close>[-)]?)"
)
DIGITS = {
    mark: re.compile(
        rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d\d\d?)*[{group}' ]\d{{3}})?(?:[{mark}]\d+)?"
    )
    for mark, group in ((".", ","), (",", "."))
}
ADDRESS = re.compile(r"(?=.*\.\d\d\.)[\d.]+")  # lakhs have groups of two, but between commas
EXACT_DIGITS = 18  # a longer run of digits is a code
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NAMES_A_DATE = re.compile(r"(?<![a-z])date$|日付|年月日", re.IGNORECASE)
SERIAL = re.compile(r"[2-5]\d{4}")  # days since 1899
TIME = r"(?:[T ](?P<time>\d\d?:\d\d.*))?"
DATES = [
    re.compile(form + TIME, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        r"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
        r"(?P<day>\d\d?)[-. ]+(?P<name>[a-z]{3,9})[-., ]+(?P<year>\d{4}|\d\d)",
        r"(?P<name>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    )
]


def read_column(
    name: str, cells: Iterable[str], mark: Mark, place: Callable[[str], str]
) -> tuple[Column, dict[str, Cell]]:
    """The column, and what each of its cells stands for. `place` says where a cell is."""
    different = list(dict.fromkeys(cells))
    filled = [cell for cell in different if not MISSING.fullmatch(cell)]
    if filled and NAMES_A_DATE.search(name) and all(map(SERIAL.fullmatch, filled)):
        days: dict[str, Cell] = {c: str(date(1899, 12, 30) + timedelta(int(c))) for c in filled}
        note = f"Note: the numbers of {name} were read as a spreadsheet's dates."
        return Column(name, "date", tuple(days.values())[:KEPT_VALUES], note=note), days
    for kind, read, ways, fix in (
        ("number", number, [mark] if mark else [".", ","], "without thousands separators"),
        ("date", iso_date, ["day first", "month first"], "as year-month-day"),
    ):
        readings = _best_readings(filled, read, ways)
        if not readings and kind == "number":  # one column may differ from the rest of its file
            readings = _best_readings(filled, read, [".", ","])
        if not readings:
            continue
        first, last = readings[0], readings[-1]
        problem = note = ""
        if cell := next((cell for cell in filled if first.get(cell) != last.get(cell)), ""):
            problem = (
                f"{cell!r} {place(cell)} can be read in two ways. "
                f"The file has to give the {kind}s of {name} {fix}."
            )
        elif cell := next((cell for cell in filled if cell not in first), ""):
            note = f"Note: {name} has text among its {kind}s, such as {cell[:40]!r} {place(cell)}."
        elif kind == "number" and len(units := set(re.findall(UNIT, " ".join(filled)))) > 1:
            note = f"Note: {name} mixes the units {', '.join(sorted(units))}."
        meaning = {cell: first.get(cell, cell) for cell in filled}
        kept = tuple(meaning.values())[:KEPT_VALUES]
        return Column(name, "date" if kind == "date" else "number", kept, problem, note), meaning
    texts = list(filter(None, different))  # among words, NA is a word
    values = tuple(texts[:KEPT_VALUES])
    return Column(name, "text", values, note=_near_twins(name, values)), {c: c for c in texts}


def _near_twins(name: str, values: Iterable[str]) -> str:
    """A filter ignores case, but would count "open" and miss "open."."""
    seen: dict[str, str] = {}
    for value in values:
        first = seen.setdefault(_plain(value).lower().rstrip(".。"), value)
        if first.lower() != value.lower():
            return f"Note: {name} has both {first[:40]!r} and {value[:40]!r}."
    return ""


def decimal_mark(cells: Iterable[str]) -> Mark:
    """The one mark that the cells prove: 1,5 does and 1,500 does not."""
    proved: set[Mark] = set()
    for cell in cells:
        point, comma = number(cell, "."), number(cell, ",")
        if (point is None) != (comma is None):
            proved.add("," if point is None else ".")
    return proved.pop() if len(proved) == 1 else ""


def number(cell: str, mark: str) -> Cell:
    match = AMOUNT.fullmatch(_plain(cell)) if len(cell) < 40 else None
    if not match or not DIGITS[mark].fullmatch(match["digits"]):  # 007 is a code
        return None
    if ADDRESS.fullmatch(match["digits"]):
        return None
    if (match["sign"] == "(") != (match["close"] == ")"):
        return None
    digits = re.sub(rf"[^\d{mark}]", "", match["digits"]).replace(",", ".")
    sign = -1 if match["sign"] not in ("", "+") or match["inner"] or match["close"] else 1
    if "." in digits or match["power"]:
        return sign * float(digits + (match["power"] or ""))
    return sign * int(digits) if len(digits) <= EXACT_DIGITS else None


def iso_date(cell: str, order: str) -> Cell:
    match = next(filter(None, (form.fullmatch(_plain(cell)) for form in DATES)), None)
    if not match:
        return None
    part = match.groupdict()
    if "a" in part:
        day_first = order == "day first" or part["mark"] == "."
        part["day"], part["month"] = (part["a"], part["b"])[:: 1 if day_first else -1]
    year = int(part["year"])
    year += 0 if year > 99 else 2000 if year < 69 else 1900
    try:
        month = MONTHS.index(part["name"][:3].lower()) + 1 if "name" in part else part["month"]
        day = date(year, int(month), int(part["day"])).isoformat()
    except ValueError:
        return None
    return f"{day} {_clock(part['time'])}" if part["time"] else day


def is_value(cell: str) -> bool:
    """Whether it is a number or a date, and so unlikely to be the name of a column."""
    ways = [number(cell, "."), number(cell, ","), iso_date(cell, "day first")]
    return any(way is not None for way in [*ways, iso_date(cell, "month first")])


def _best_readings(
    cells: list[str], read: Callable[[str, str], Cell], ways: Iterable[str]
) -> list[dict[str, Cell]]:
    """The ways of reading that make sense of the most cells, if that is over half of them."""
    readings: list[dict[str, Cell]] = []
    for way in ways:
        if any(read(cell, way) is not None for cell in cells[:50]):
            readings.append({c: value for c in cells if (value := read(c, way)) is not None})
    most = max(map(len, readings), default=0)
    return [reading for reading in readings if len(reading) == most > len(cells) / 2]


def _clock(time: str) -> str:
    hour, _, rest = time.partition(":")
    if half := re.search(r" ?([ap])m$", rest, re.IGNORECASE):
        return f"{int(hour) % 12 + 12 * (half[1] in 'pP'):02}:{rest[: half.start()]}"
    return f"{int(hour):02}:{rest}"


def _plain(cell: str) -> str:
    if cell.isascii():
        return cell
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("’", "'")
