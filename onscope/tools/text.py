"""Text files as people save them: any common encoding, any line end."""

import codecs
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import charset_normalizer

from onscope.errors import ToolError

MAX_TEXT_BYTES = 16 * 1024 * 1024
BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass(frozen=True)
class TextFile:
    """Decoded text, with what it takes to write it back the way it was saved."""

    text: str  # line ends are \n, unless the file mixes them
    encoding: str = "utf-8"
    bom: bytes = b""
    line_end: str = "\n"

    def encode(self, text: str) -> bytes:
        if self.line_end != "\n":
            text = text.replace("\r\n", "\n").replace("\n", self.line_end)
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            lost = error.object[error.start : error.end]
            raise ToolError(f"The file is {self.encoding}, which cannot hold {lost!r}.") from error


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> TextFile:
    size = path.stat().st_size
    if size > limit:
        raise ToolError(f"{path.name} is {size >> 20} MB; the limit is {limit >> 20} MB.")
    file = decode(path.read_bytes())
    if file is None:
        raise ToolError(f"{path.name} is a binary file, not text.")
    return file


def decode(data: bytes) -> TextFile | None:
    """None for binary data."""
    file = _decode(data)
    if file and file.text.count("\r\n") == file.text.count("\n") > 0:
        return replace(file, text=file.text.replace("\r\n", "\n"), line_end="\r\n")
    if file and "\r" in file.text and "\n" not in file.text:
        return replace(file, text=file.text.replace("\r", "\n"), line_end="\r")
    return file


def _decode(data: bytes) -> TextFile | None:
    for bom, encoding in BOMS.items():
        if data.startswith(bom):
            return _try(data[len(bom) :], encoding, bom)
    if b"\0" in data:
        guess = charset_normalizer.from_bytes(data[:65536], cp_isolation=["utf_16_le", "utf_16_be"])
        best = guess.best()
        return _try(data, best.encoding) if best else None
    if file := _try(data, "utf-8"):
        return file
    for encoding in ("euc_jp", "cp932"):
        file = _try(data, encoding)
        if file and _reads_as_japanese(file.text):
            return file
    return _try(data, "cp1252") or _try(data, "latin-1")


def _try(data: bytes, encoding: str, bom: bytes = b"") -> TextFile | None:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else TextFile(text, encoding, bom)


def _reads_as_japanese(text: str) -> bool:
    """A Latin accent misread as Japanese gives one lone kanji; real words come in runs."""
    return any(a > "\u2fff" and b > "\u2fff" for a, b in pairwise(text))
