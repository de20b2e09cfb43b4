"""Loads files, folders and globs as one sheet of records."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from onscope.errors import ToolError
from onscope.tools.entries import entries
from onscope.tools.records import formats
from onscope.tools.records.record import Record, Sheet, natural_order
from onscope.tools.records.table import read_table, with_delimiter
from onscope.tools.text import read_text
from onscope.tools.workspace import Workspace, is_pattern, matches

__all__ = ["MOST_FILES", "Record", "Sheet", "Unit", "files_at", "limit_passed", "load"]

# "items" are what a file is made of: its rows, its objects or else its lines.
Unit = Literal["items", "sections", "files", "emails", "urls"]
FOUND_IN_TEXT = {
    "emails": re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII),
    "urls": re.compile(r"https?://[^\s<>\"')\]]*[^\s<>\"')\].,;]", re.ASCII),
}
MOST_FILES = 5000
MOST_CHARS = 16_000_000
VERSION = re.compile(r"(?i)[ _-]v(?:ersion)? ?\d+(?=\.\w+$)")


class TooMuchError(ToolError):
    pass


def limit_passed(workspace: Workspace, paths: list[str]) -> str:
    """Why these are too much to load, if they are."""
    try:
        for _ in _read(workspace, paths):
            pass
    except (ToolError, OSError) as error:
        return str(error) if isinstance(error, TooMuchError) else ""
    return ""


def files_at(workspace: Workspace, paths: list[str]) -> list[str]:
    """In the order given, and within a pattern with 2 before 10."""
    every = workspace.files() if any(map(is_pattern, paths)) else []
    found: dict[str, None] = {}
    for path in paths:
        matching = [file for file in every if matches(file, path)] if is_pattern(path) else [path]
        found |= dict.fromkeys(sorted(matching, key=natural_order))
    if len(found) > MOST_FILES:
        raise TooMuchError(
            f"That is {len(found):,} files; the limit is {MOST_FILES:,}. Name fewer."
        )
    return list(found)


def load(workspace: Workspace, paths: list[str], unit: Unit = "items") -> Sheet:
    files = list(_read(workspace, paths))
    if unit == "files":
        sheet = Sheet("files", _with_series([_described(*each) for each in files]))
    elif pattern := FOUND_IN_TEXT.get(unit):
        found = ((file.path, each) for file, _ in files for each in pattern.findall(file.text))
        sheet = Sheet("lines", [Record(path, each + "\n") for path, each in found])
    else:
        cut = formats.sections if unit == "sections" else formats.items
        filled = [file for file, _ in files if file.text.strip()] or [file for file, _ in files]
        sheet = _stacked({file.path: cut(file.path, file.text) for file in filled})
    if unread := [file.path for file, _ in files if file.unread]:
        names = ", ".join(unread[:5]) + ", …" * (len(unread) > 5)
        return replace(
            sheet, notes=(*sheet.notes, f"Not read as text (binary or too large): {names}.")
        )
    return sheet


def _read(workspace: Workspace, paths: list[str]) -> Iterator[tuple[Record, Path]]:
    room, named = MOST_CHARS, set(paths)
    for path in files_at(workspace, paths):
        # What a pattern stands for comes from the workspace's own list, so it is inside the fence.
        place = workspace.file(path) if path in named else workspace.root / path
        try:
            file = Record(path, read_text(place).text)
        except ToolError:
            if path in named:
                raise
            file = Record(path, "", unread=place)  # it still has a name and a size
        if (room := room - len(file.text)) < 0:
            raise TooMuchError(f"That is over {MOST_CHARS // 10**6} MB of text. Name fewer files.")
        yield file, place


def _stacked(sheets: dict[str, Sheet]) -> Sheet:
    """In the layout of the first."""
    if len(sheets) < 2:
        return next(iter(sheets.values()), Sheet("lines", []))
    (first_path, first), *rest = sheets.items()
    for path, sheet in rest:
        if (sheet.kind, sheet.header, not sheet.tail) != (first.kind, first.header, not first.tail):
            raise ToolError(f"{first_path} and {path} do not have the same format and columns.")
    records = [each for sheet in sheets.values() for each in with_delimiter(sheet, first.delimiter)]
    notes = tuple(note for sheet in sheets.values() for note in sheet.notes)
    return replace(first, records=records, asides={}, notes=notes)


def _described(file: Record, place: Path) -> Record:
    """A file's fields are its settings, or the cells of its only row."""
    fields: dict[str, Any] = {}
    for entry in entries(file.text[:20_000]):
        fields.setdefault(entry.name, entry.value)
    with suppress(ToolError):  # a broken table can be moved like any other file
        table = read_table(file.path, file.text) if len(file.text) < 2000 else None
        fields = table.records[0].fields if table and len(table.records) == 1 else fields
    status = place.stat()
    modified = f"{datetime.fromtimestamp(status.st_mtime):%Y-%m-%d %H:%M:%S}"
    return replace(file, fields={**fields, "@size": status.st_size, "@modified": modified})


def _with_series(files: list[Record]) -> list[Record]:
    """Marks which of `a_v1.md`, `a_v2.md` is the latest. They come in natural order."""
    latest = {VERSION.sub("", file.path): file for file in files}
    for file in files:
        is_latest = latest[VERSION.sub("", file.path)] is file or not VERSION.search(file.path)
        file.fields["@is_latest"] = "yes" if is_latest else "no"
    return files
