"""Records with named fields. Each keeps its own text, so the untouched stay as they were."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, Literal

FROM_THE_TEXT = ("@text", "@title", "@lines", "@words")


@dataclass(frozen=True)
class Record:
    path: str
    text: str
    fields: dict[str, Any] = field(default_factory=dict)
    unread: Path | None = None  # a file that is binary or too large: it has no text, yet is full

    def get(self, name: str) -> str:
        """One of its own fields, or else one that every record has."""
        if name in self.fields:
            value = self.fields[name]
            return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        match name:
            case "@text":
                return self.text.strip()
            case "@title":
                return self._title()
            case "@lines":
                return str(len(self.text.splitlines()))
            case "@words":
                return str(len(self.text.split()))
            case "@path":
                return self.path
            case "@name":
                return PurePosixPath(self.path).name
            case "@stem":
                return PurePosixPath(self.path).stem
        return ""

    def content(self) -> str | bytes:
        """Equal for two files only if they hold the same."""
        if not self.unread:
            return self.text
        with self.unread.open("rb") as data:
            return hashlib.file_digest(data, "sha256").digest()

    def _title(self) -> str:
        if self.path.endswith(".md") and (heading := re.search(r"(?m)^#+ +(.+)", self.text)):
            return heading[1].strip()
        return self.text.strip().partition("\n")[0].lstrip("# ").strip()


@dataclass(frozen=True)
class Sheet:
    kind: Literal["lines", "rows", "objects", "sections", "files"]
    records: list[Record]
    head: str = ""  # the text before the records, between them and after them
    between: str = ""
    tail: str = ""
    header: tuple[str, ...] = ()
    delimiter: str = ","
    # A table's blank rows, totals and remarks, by the number of records above them.
    asides: dict[int, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # on what was not read as a record

    @cached_property
    def columns(self) -> list[str]:
        names = [*self.header, *(name for record in self.records for name in record.fields)]
        return [name for name in dict.fromkeys(names) if not name.startswith("@")]

    def text_with(self, records: list[Record]) -> str:
        """For a new file, where the old one's totals would be wrong."""
        return self.head + self.between.join(record.text for record in records) + self.tail

    def edited_to(self, records: list[Record]) -> str:
        """For the file itself: the records take the places of those that stay, among the asides."""
        if not self.asides:
            return self.text_with(records)
        staying, texts = set(map(id, records)), (record.text for record in records)
        parts = [self.head]
        for at, record in enumerate(self.records):
            parts += [self.asides.get(at, ""), next(texts) if id(record) in staying else ""]
        return "".join([*parts, *texts, self.asides.get(len(self.records), "")])


def whole_lines(text: str) -> list[str]:
    """Each with its line end. `splitlines` would also cut at a form feed and the like."""
    if not text or text.endswith("\n"):
        return re.findall(r"[^\n]*\n", text)
    return whole_lines(text + "\n")


def natural_order(text: str) -> str:
    """A sort key that puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())
