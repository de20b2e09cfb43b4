"""The rows of a CSV or TSV file, each with the very text that it was read from."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from onscope.errors import ToolError
from onscope.tools.data import delimited
from onscope.tools.data.table import DELIMITED
from onscope.tools.records.record import Record, Sheet

LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")  # as the CSV reader counts them


@lru_cache(maxsize=4)  # one request reads the same table many times
def read_table(path: str, text: str) -> Sheet | None:
    """Separator, header and totals are told by the SQL tools' rules: both see the same rows."""
    if not path.lower().endswith(DELIMITED):
        return None
    plain = unicodedata.normalize("NFC", text.translate(delimited.INVISIBLE)).replace("\xa0", " ")
    delimiter = delimited.separator_of(plain)
    try:
        rows = delimited.split_rows(plain, delimiter)
    except csv.Error as error:
        raise ToolError(f"{path} is not valid CSV: {error}.") from error
    if not rows:
        return None
    header, body = delimited.header_and_body(rows)
    if len(header) > delimited.MAX_COLUMNS:
        raise ToolError(f"{path} has {len(header)} columns; the limit is {delimited.MAX_COLUMNS}.")
    data, notes = delimited.data_rows(header, body, path)
    cells_at, texts = dict(data), _row_texts(text, delimiter)
    above = rows[: len(rows) - len(body)]  # a title and the header, if there are any
    names = delimited.column_names(header)
    head, records, asides = "", list[Record](), defaultdict[int, str](str)
    for line, raw in texts.items():
        if line in cells_at:
            records.append(Record(path, raw, dict(zip(names, cells_at[line], strict=False))))
        elif above and line <= above[-1][0]:
            head += raw
        else:
            asides[len(records)] += raw
    told = tuple(f"{path}: {note}" for note in notes)
    return Sheet("rows", records, head, "", "", tuple(names), delimiter, dict(asides), told)


def _row_texts(text: str, delimiter: str) -> dict[int, str]:
    """By the line that each starts on. A quoted cell may span several."""
    lines = LINE.findall(text if text.endswith("\n") else text + "\n")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    texts, start = {}, 0
    for _ in reader:
        texts[start + 1] = "".join(lines[start : reader.line_num])
        start = reader.line_num
    return texts


def written(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def with_delimiter(sheet: Sheet, delimiter: str) -> list[Record]:
    """Its records, fit to stand among those of another table."""
    if sheet.kind != "rows" or sheet.delimiter == delimiter:
        return sheet.records
    return [replace(r, text=written([[*r.fields.values()]], delimiter)) for r in sheet.records]


def only_columns(text: str, sheet: Sheet, names: list[str]) -> str:
    """Cuts the other cells out of the table's text. What stays is not spelled anew."""
    mark = re.escape(sheet.delimiter)
    cell = re.compile(rf'{mark}((?: *"(?:[^"]|"")*")?[^{mark}]*)')
    places = [sheet.header.index(name) for name in names]
    own = {record.text for record in sheet.records}
    rows = []
    for raw in _row_texts(text, sheet.delimiter).values():
        row = raw.rstrip("\r\n")
        cells = cell.findall(sheet.delimiter + row)
        is_a_remark = raw not in own and len(cells) < len(sheet.header)
        kept = sheet.delimiter.join(cells[at] if at < len(cells) else "" for at in places)
        rows.append(raw if is_a_remark else (kept or '""') + raw[len(row) :])
    return "".join(rows)
