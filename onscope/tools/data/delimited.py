"""CSV and TSV files as spreadsheets export them: any separator, a title above, a total below."""

import csv
import io
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from onscope.errors import ToolError
from onscope.tools.data.cells import UNIT, Mark, decimal_mark, is_value, read_column
from onscope.tools.data.table import Cell, Table
from onscope.tools.text import read_text

MAX_TABLE_BYTES = 64 * 1024 * 1024
MAX_COLUMNS = 1000
SEPARATORS = "\t;,|"
SAMPLE = 200  # rows from which the layout is told
TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|合計|総計|小計|総合計|計):?", re.I
)
UNIT_CELL = re.compile(rf"|[(\[（]\D+[)\]）]|{UNIT}|kg|km|pcs|-")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))

Row = tuple[int, list[str]]  # its line in the file, and its cells


def table_name(path: str) -> str:
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFC", Path(path).stem)).strip("_")
    return name if re.match(r"(?!sqlite_)\D", name) else f"t_{name}"


def read_delimited(file: Path) -> tuple[Table, list[tuple[Cell, ...]]]:
    text = read_text(file, MAX_TABLE_BYTES).text.translate(INVISIBLE)
    text = unicodedata.normalize("NFC", text).replace("\u00a0", " ")
    separator = separator_of(text)
    try:
        rows = split_rows(text, separator)
    except csv.Error as error:
        raise ToolError(f"{file.name} is not valid CSV: {error}.") from error
    if not rows:
        raise ToolError(f"{file.name} is empty.")
    header, body = header_and_body(rows)
    if len(header) > MAX_COLUMNS:
        raise ToolError(f"{file.name} has {len(header)} columns; the limit is {MAX_COLUMNS}.")
    body, notes = data_rows(header, body, file.name)
    mark: Mark = decimal_mark(cell for _, cells in body[: SAMPLE * 10] for cell in cells)
    mark = mark or ("." if separator == "," else "")
    columns, data = [], []
    for at, name in enumerate(column_names(header)):
        cells = [row[at] if at < len(row) else "" for _, row in body]
        if header[at] or any(cells):
            column, meaning = read_column(name, cells, mark, partial(_place, body, at))
            columns.append(column)
            data.append(map(meaning.get, cells))
    table = Table(table_name(file.name), tuple(columns), len(body), tuple(notes))
    return table, list(zip(*data, strict=True))


def split_rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    """Without the empty ones."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    start = 1
    for record in islice(reader, most):
        if reader.line_num > start and _is_left_open(record, text):
            raise csv.Error(f"a quote on line {start} is never closed")
        if any(cells := [_unwrapped(cell.strip()) for cell in record]):
            rows.append((start, cells))
        start = reader.line_num + 1
    return rows


def _is_left_open(record: list[str], text: str) -> bool:
    """The reader lets an open quote swallow the rest of the file."""
    return len(record[-1]) > 1 and text.endswith('"' + record[-1])


def _unwrapped(cell: str) -> str:
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def separator_of(text: str) -> str:
    if declared := re.match(r"sep=(.)\r?\n", text):
        return declared[1]

    if re.fullmatch(r"[^\n,;\t]+(?:\n-?[\d.]+(?:,\d+)?)+[\s,-]*", text[:2000]):
        return "\t"  # one column, with decimal commas

    def fit(separator: str) -> int:
        """How many rows it cuts into the usual number of cells."""
        with suppress(csv.Error):
            rows = split_rows(text[:200_000] + "\0", separator, SAMPLE)
            widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
            most = max(widths.values(), default=0)
            return most if most > 1 or len(rows) <= 2 else 0
        return 0

    return max(SEPARATORS, key=fit) if any(map(fit, SEPARATORS)) else ","


def header_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header is the first row about as wide as the data. What is above it is a title."""
    widths = [sum(map(bool, cells)) for _, cells in rows[:SAMPLE]]
    usual = max(Counter(widths).items(), key=lambda pair: (pair[1], pair[0]))[0]
    at = next((at for at in range(len(widths)) if not _is_title(rows, at, widths, usual)), 0)
    first = rows[at][1]
    values = [cell for cell in first if is_value(cell)]
    if values and not _are_headings(values, first):
        return [f"column{number + 1}" for number in range(len(first))], rows[at:]
    return first, rows[at + 1 :]


def _is_title(rows: list[Row], at: int, widths: list[int], usual: int) -> bool:
    line, cells = rows[at]
    if cells[0].startswith("sep=") or widths[at] < min(usual, max(2, usual / 2)):
        return True
    below = range(at + 1, min(at + 6, len(widths) - 1))
    header = next((i for i in below if widths[i] >= usual and not _has_value(rows[i])), None)
    if header is None:
        return False
    if widths[at] < usual:  # but an index column has no name, and that leaves a header a header
        return bool(cells[0]) or widths[at] < usual - 1
    is_set_apart = header == at + 1 and rows[header][0] > line + 1
    is_a_dated_remark = usual == 2 and _has_value(rows[at])
    return _has_value(rows[header + 1]) and (is_set_apart or is_a_dated_remark)


def _has_value(row: Row) -> bool:
    return any(map(is_value, row[1]))


def _are_headings(values: list[str], row: list[str]) -> bool:
    """Years, days or 1, 2, 3 may stand above the figures."""
    if all(re.fullmatch(r"(?:19|20)\d\d", cell) for cell in values) and row[0] not in values:
        return True
    counts_up = values == [str(number + 1) for number in range(len(values))]
    are_days = all(re.search(r"\d[-/年]\d+[-/月]\d", cell) for cell in values)
    return len(values) > 2 and (counts_up or are_days)


def data_rows(header: list[str], body: list[Row], file: str) -> tuple[list[Row], list[str]]:
    """The rows that are data, and a note on those that are not."""
    named = sum(map(bool, header))
    end = len(body)
    while end > 1 and named > 1 and _is_remark(body[end - 1][1], body[end - 2], body[end - 1][0]):
        end -= 1
    kept, left_out = [], [line for line, _ in body[end:]]
    for line, cells in body[:end]:
        if any(cells[len(header) :]):
            raise ToolError(
                f"Line {line} of {file} has more cells than the {len(header)} of its header. "
                "A value that holds the separator needs quotes around it."
            )
        is_units = line == body[0][0] and all(UNIT_CELL.fullmatch(cell) for cell in cells)
        if is_units or cells == header or _is_total(cells, is_last=line == body[end - 1][0]):
            left_out.append(line)
        else:
            kept.append((line, cells))
    lines = ", ".join(map(str, sorted(left_out)[:10]))
    return kept, [f"Left out as a total, a remark or a header: line {lines}."] * bool(left_out)


def _is_remark(cells: list[str], above: Row, line: int) -> bool:
    """A lone cell below the table: set apart from it, or plainly not a record."""
    if any(cells[1:]) or is_value(cells[0]):
        return False
    return line > above[0] + 1 or len(cells) == 1 or not any(above[1][1:]) or ": " in cells[0]


def _is_total(cells: list[str], is_last: bool) -> bool:
    label, *rest = filter(None, cells)
    only_figures = TOTAL.fullmatch(label) and rest and all(map(is_value, rest))
    return bool(only_figures and (is_last or not all(cells) or re.match("sub|小計", label, re.I)))


def column_names(header: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for at, cell in enumerate(header):
        name = " ".join(cell.split()) or f"column{at + 1}"
        while name.lower() in names:
            name += f"_{at + 1}"
        names[name.lower()] = name
    return list(names.values())


def _place(body: list[Row], at: int, cell: str) -> str:
    return f"on line {next(line for line, row in body if row[at : at + 1] == [cell])}"
