"""Files as records with named fields. Each keeps its own text, so the untouched stay as they were."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any, Literal

from onscope.errors import ToolError
from onscope.tools.entries import SECTION, entries
from onscope.tools.text import read_text
from onscope.tools.workspace import Workspace, is_pattern, matches

# "items" are what a file is made of: its rows, its objects or else its lines.
Unit = Literal["items", "sections", "files", "emails", "urls"]
FOUND_IN_TEXT = {
    "emails": re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII),
    "urls": re.compile(r"https?://[^\s<>\"')\]]*[^\s<>\"')\].,;]", re.ASCII),
}
MOST_FILES = 5000
MOST_CHARS = 16_000_000
HEADING = re.compile(r"(#+) +(.*)")
VERSION = re.compile(r"(?i)[ _-]v(?:ersion)? ?\d+(?=\.\w+$)")
PAIR = re.compile(r'([A-Za-z_][\w.]*)=("[^"]*"|[^\s,;]+)')


@dataclass(frozen=True)
class Record:
    path: str
    text: str
    fields: dict[str, Any] = field(default_factory=dict)

    def get(self, name: str) -> str:
        """One of its own fields, or else one that every record has."""
        if name in self.fields:
            value = self.fields[name]
            return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        file = PurePosixPath(self.path)
        lines = (line.lstrip("# ").strip() for line in self.text.splitlines() if line.strip())
        match name:
            case "@text":
                return self.text.strip()
            case "@title":
                heading = re.search(r"(?m)^#+ +(.+)", self.text) if file.suffix == ".md" else None
                return heading[1].strip() if heading else next(lines, "")
            case "@lines":
                return str(len(self.text.splitlines()))
            case "@words":
                return str(len(self.text.split()))
        return {"@path": self.path, "@name": file.name, "@stem": file.stem}.get(name, "")


@dataclass(frozen=True)
class Sheet:
    kind: Literal["lines", "rows", "objects", "sections", "files"]
    records: list[Record]
    head: str = ""  # the text before the records, between them and after them
    between: str = ""
    tail: str = ""
    header: tuple[str, ...] = ()
    delimiter: str = ","

    @property
    def columns(self) -> list[str]:
        names = [*self.header, *(name for record in self.records for name in record.fields)]
        return [name for name in dict.fromkeys(names) if not name.startswith("@")]

    def text_with(self, records: list[Record]) -> str:
        return self.head + self.between.join(record.text for record in records) + self.tail


def files_at(workspace: Workspace, paths: list[str]) -> list[str]:
    """In the order given, and within a pattern with 2 before 10."""
    every = workspace.files() if any(map(is_pattern, paths)) else []
    found: list[str] = []
    for path in paths:
        matching = [file for file in every if matches(file, path)] if is_pattern(path) else [path]
        found += sorted(matching, key=natural_order)
    if len(found) > MOST_FILES:
        raise ToolError(f"That is {len(found):,} files; the limit is {MOST_FILES:,}.")
    return list(dict.fromkeys(found))


def natural_order(text: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())


def load(workspace: Workspace, paths: list[str], unit: Unit = "items") -> Sheet:
    texts = _texts(workspace, paths)
    if unit == "files":
        return Sheet(
            "files", _with_series([_whole_file(workspace, path, text) for path, text in texts])
        )
    if pattern := FOUND_IN_TEXT.get(unit):
        found = ((path, each) for path, text in texts for each in pattern.findall(text))
        return Sheet("lines", [Record(path, each + "\n") for path, each in found])
    sheets = [_sections(*each) if unit == "sections" else _items(*each) for each in texts]
    if len({(sheet.kind, sheet.header) for sheet in sheets}) > 1:
        raise ToolError(f"{', '.join(paths)} do not have the same format and columns.")
    records = [record for sheet in sheets for record in sheet.records]
    return replace(sheets[0], records=records) if sheets else Sheet("lines", [])


def _texts(workspace: Workspace, paths: list[str]) -> Iterator[tuple[str, str]]:
    room = MOST_CHARS
    for path in files_at(workspace, paths):
        file, text = workspace.file(path), ""
        try:
            text = read_text(file).text
        except ToolError:
            if path in paths:  # in a folder, a binary file still has a name and a size
                raise
        if (room := room - len(text)) < 0:
            raise ToolError(f"That is over {MOST_CHARS // 10**6} MB of text. Name fewer files.")
        yield path, text


def _whole_file(workspace: Workspace, path: str, text: str) -> Record:
    fields = {entry.name: entry.value for entry in reversed(entries(text[:20_000]))}
    fields = dict(reversed(fields.items()))
    if len(text) < 2000 and (table := _rows(path, text)) and len(table.records) == 1:
        fields = table.records[0].fields
    status = workspace.file(path).stat()
    modified = f"{datetime.fromtimestamp(status.st_mtime):%Y-%m-%d %H:%M:%S}"
    return Record(path, text, {**fields, "@size": status.st_size, "@modified": modified})


def _with_series(files: list[Record]) -> list[Record]:
    """Marks which of `a_v1.md`, `a_v2.md` is the latest. They come in natural order."""
    latest = {VERSION.sub("", file.path): file for file in files}
    for file in files:
        is_latest = latest[VERSION.sub("", file.path)] is file or not VERSION.search(file.path)
        file.fields["@is_latest"] = "yes" if is_latest else "no"
    return files


def _items(path: str, text: str) -> Sheet:
    return _objects(path, text) or _rows(path, text) or _yaml_list(path, text) or _lines(path, text)


def _whole_lines(text: str) -> list[str]:
    return [line + "\n" for line in text.removesuffix("\n").split("\n")] if text else []


def _lines(path: str, text: str) -> Sheet:
    return Sheet("lines", [Record(path, line, _pairs(line)) for line in _whole_lines(text)])


def _pairs(line: str) -> dict[str, Any]:
    """The fields of a line of JSON, or of a log line such as `user=ann ms=12`."""
    if line.startswith("{"):
        with suppress(ValueError, RecursionError):
            return dict(json.loads(line))
    pairs = PAIR.findall(line[:2000])
    return {name: value.strip('"') for name, value in pairs} if len(pairs) > 1 else {}


def _rows(path: str, text: str) -> Sheet | None:
    if not path.lower().endswith((".csv", ".tsv")) or not text.strip():
        return None
    lines = _whole_lines(text)
    delimiter = max(",;\t", key=lambda mark: sum(mark in line for line in lines[:50]))
    reader, start, rows = csv.reader(lines, delimiter=delimiter), 0, []
    try:
        for cells in reader:
            rows.append(("".join(lines[start : reader.line_num]), [c.strip() for c in cells]))
            start = reader.line_num
    except csv.Error as error:
        raise ToolError(f"{path} cannot be read as a table: {error}.") from error
    widths = Counter(len(cells) for _, cells in rows if any(cells))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    filled = (at for at, (_, c) in enumerate(rows) if len(c) == width and all(c[:2]))
    if (at := next(filled, None)) is None:  # a title may stand above the header
        return None
    header, body = rows[at][1], [row for row in rows[at + 1 :] if any(row[1])]
    if len(set(header)) < width or any(len(cells) > width for _, cells in body):
        raise ToolError(f"{path} has a column twice, or a row that is wider than its header.")
    records = [Record(path, raw, dict(zip(header, cells, strict=False))) for raw, cells in body]
    head = "".join(raw for raw, _ in rows[: at + 1])
    return Sheet("rows", records, head, header=tuple(header), delimiter=delimiter)


def _objects(path: str, text: str) -> Sheet | None:
    """A JSON list of objects, alone or as the only such list in an object."""
    openings = list(re.finditer(r"\[\s*(?=\{)", text)) if path.endswith(".json") else []
    with suppress(ValueError, RecursionError, IndexError):
        json.loads(text)
        at, records, gaps = openings[0].end(), [], []
        while True:
            fields, end = json.JSONDecoder().raw_decode(text, at)
            records.append(Record(path, text[at:end], dict(fields)))
            if not (gap := re.compile(r"\s*,\s*(?=\{)").match(text, end)):
                break
            at = gap.end()
            gaps.append(gap[0])
        if openings[-1].start() < end:
            head = text[: openings[0].end()]
            return Sheet("objects", records, head, next(iter(gaps), ", "), text[end:])
    return None


def _yaml_list(path: str, text: str) -> Sheet | None:
    starts = (
        list(re.finditer(r"(?m)^( *)- \w+: ", text)) if path.endswith((".yaml", ".yml")) else []
    )
    if not starts or len({start[1] for start in starts}) > 1:
        return None
    if re.search(r"(?m)^[^\s#-]", text[starts[0].start() :]):  # something else follows the list
        return None
    places = [*(start.start() for start in starts), len(text)]
    blocks = [text[start:end].removesuffix("\n") + "\n" for start, end in pairwise(places)]
    records = [Record(path, block, {e.name: e.value for e in entries(block)}) for block in blocks]
    return Sheet("objects", records, text[: places[0]])


def _sections(path: str, text: str) -> Sheet:
    """Cut at the highest level of heading that occurs more than once."""
    lines, in_code, headings = _whole_lines(text), False, {}
    for at, line in enumerate(lines):
        in_code ^= line.startswith("```")
        if path.endswith((".ini", ".cfg", ".conf", ".toml")):
            headings |= {at: (1, section[1])} if (section := SECTION.match(line)) else {}
        elif not in_code and (heading := HEADING.match(line)):
            headings[at] = (len(heading[1]), heading[2].strip())
    levels = Counter(level for level, _ in headings.values())
    top = min((level for level, count in levels.items() if count > 1), default=6)
    starts = [at for at, (level, _) in headings.items() if level <= top]
    records = [
        Record(path, "".join(lines[start:end]), {"heading": headings[start][1]})
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)
    ]
    return Sheet("sections", records, "".join(lines[: starts[0]]) if starts else text)
