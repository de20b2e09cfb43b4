"""Tables and series of figures, in the shapes that people paste."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from onscope.talk.pastes import FIGURE, narrow
from onscope.words import FILLER, NUMBER

# Each finds the border between two cells, and is given with what joins them again.
BORDERS = {
    "|": re.compile(r"[|｜]"),
    "\t": re.compile(r"\t"),
    ",": re.compile(r'[,，、](?=(?:[^"]*"[^"]*")*[^"]*$)'),
    ";": re.compile(r";"),
    "  ": re.compile(r"(?<=\S)\s{2,}"),
    " ": re.compile(r"(?<=\S)\s+(?=\S)"),
}
LONGEST_ROW = 4000
AMOUNT = r"-?\d+(?:,\d{3})*(?:\.\d+)?"
PAIR = re.compile(
    r"((?<![A-Za-z\d_])[A-Za-z][\w-]*(?: [a-z]+)?|[一-龥ァ-ヶ][^\W\d]{0,20})"
    r"\"?(?: ?[=:] ?| |(?<=[^\x00-\x7f]))"
    rf"[$¥€£]?({AMOUNT})"
    rf"(?:\S{{0,4}}? ?(?:->|→) ?[$¥€£]?({AMOUNT}))?(?![\d:/万千-]|[.,]\d)"
)
LABEL = r"(?<![A-Za-z_/°])[A-Za-z][A-Za-z\d_]+|(?<![\d一-龥ァ-ヶー])[一-龥ァ-ヶー]{2,}"
LAST_FIELD = re.compile(rf"({LABEL})\"?[ =:]*{FIGURE}(?:/\d+| [A-Za-z]{{1,3}})?\W*$|({LABEL})\W*$")


@dataclass(frozen=True)
class Table:
    start: int  # the line of its heading
    joint: str
    rows: list[list[str]]  # the heading first


def tables_in(lines: list[str]) -> Iterator[Table]:
    at = 0
    while at < len(lines) - 1:
        table = _table_at(lines, at)
        if table:
            yield table
        at += len(table.rows) if table else 1


def without_columns(lines: list[str], is_hidden: Callable[[str], bool]) -> list[str]:
    lines = list(lines)
    for table in list(tables_in(lines)):
        hidden = {at for at, cell in enumerate(table.rows[0]) if is_hidden(f"{cell.strip()}=")}
        for at, row in enumerate(table.rows, table.start) if hidden else ():
            # Rows may have a label that the heading has no cell for.
            shift = len(row) - len(table.rows[0]) if table.joint.strip(" ") == "" else 0
            lines[at] = table.joint.join(c for i, c in enumerate(row) if i - shift not in hidden)
    return lines


def series_in(text: str) -> dict[str, list[str]]:
    """The figures given for each name, in their order."""
    lines = narrow(text).split("\n")
    series: dict[str, list[str]] = {}
    for table in list(tables_in(lines)):
        heading, *rows = [[cell.strip() for cell in row] for row in table.rows]
        if any(re.fullmatch(r"(?i)before|old|前|変更前", cell) for cell in heading):
            rows = [[cell for cell in row if cell] for row in rows]
            series |= {row[0]: NUMBER.findall(" ".join(row[1:]))[:2] for row in rows if row}
        else:
            for at, name in enumerate(reversed(heading), 1):
                cells = [row[-at] for row in rows if re.fullmatch(FIGURE, row[-at])]
                series = {name: NUMBER.findall(" ".join(cells)), **series}
        lines[table.start : table.start + len(table.rows)] = [""] * len(table.rows)
    for name, *figures in PAIR.findall("\n".join(lines)):
        series.setdefault(re.sub(r"^(?:then|and|INFO) ", "", name), []).extend(
            filter(None, figures)
        )
    return {name: figures for name, figures in series.items() if name and figures}


def last_label(text: str) -> str:
    """What names the last of three or more fields, in every record: a heading, key or unit."""
    text = narrow(text).strip()
    for table in tables_in(text.split("\n")):
        heading = [cell.strip() for cell in table.rows[0] if cell.strip()]
        if not re.search(r"\d", heading[-1]):
            return heading[-1] if len(heading) > 2 else ""
    words, field = re.findall(LABEL, text), LAST_FIELD.search(text[-80:])
    shared = {word for word in words if words.count(word) > 1 and word.lower() not in FILLER}
    label, figures = field[1] or field[2] if field else "", len(NUMBER.findall(text))
    # A unit that other fields have too names none of them.
    is_alone = 2 * len(re.findall(f"(?<![a-z]){label}", text)) <= figures
    return label if label in shared and is_alone and (figures > 5 or len(shared) > 1) else ""


def _table_at(lines: list[str], start: int) -> Table | None:
    heading = lines[start]
    if len(heading) > LONGEST_ROW or re.search(r"[=＝]|[.。:]$|(?<![\w(])\d+(?![\w)])", heading):
        return None
    for joint, border in BORDERS.items():
        rows = [border.split(heading)]
        widths = (len(rows[0]), len(rows[0]) + (not joint.strip(" ")))
        for at in range(start + 1, len(lines)) if len(rows[0]) > 1 else ():
            cells = border.split(lines[at][:LONGEST_ROW])
            if len(cells) not in widths or re.search(r"\w[=＝]", lines[at]):
                break
            rows.append(cells)
        figures = sum(bool(re.search(r"\d", cell)) for cell in rows[-1])
        if len(rows) > 1 and (joint != " " or 2 * figures >= len(rows[0])):
            return Table(start, joint, rows)
    return None
