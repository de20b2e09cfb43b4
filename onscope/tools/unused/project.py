"""The project's file names, indexed so that no look-up has to scan them all."""

import posixpath
import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from onscope.tools.unused.kinds import ANY, Kind, kind_of

WORD = re.compile(r"[^\W_]+")
NOT_IN_A_NAME = re.compile(r"[^\w@.+~/-]")


class Lookup(NamedTuple):
    """Files as a reference names them. The key is the end of a path, or `/` and all of it."""

    by: Literal["name", "stem", "pattern", "folder", "tree"]
    key: str
    kinds: frozenset[Kind] = ANY
    under: str = ""  # the start of the path


class Link(NamedTuple):
    lookup: Lookup
    doubt: str = ""  # why this may not be a real use; `{}` stands for the file that refers
    skips_private: bool = False  # the name is open, and so not that of a library's private module

    def without(self, kind: Kind) -> "Link":
        return self._replace(lookup=self.lookup._replace(kinds=self.lookup.kinds - {kind}))

    def confined_to(self, folder: str) -> "Link":
        return self._replace(lookup=self.lookup._replace(under=folder and f"{folder}/"))


def fold(text: str) -> str:
    """macOS and Windows ignore case, and macOS may store an accent apart from its letter."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text).lower()


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, innermost first. The last is the root, ``""``."""
    while path:
        path = folder_of(path)
        yield path


def beside(path: str, relative: str) -> str:
    """The key for a path that is relative to a file."""
    return fold(posixpath.normpath(posixpath.join("/", folder_of(path), relative.lstrip("/"))))


def within(folder: str, relative: str) -> str:
    """The key for a path that is relative to a folder."""
    return beside(f"{folder}/", relative)


class Project:
    def __init__(self, paths: list[str]) -> None:
        self.paths = sorted(paths)
        self.present = set(paths)
        self.names: dict[str, list[str]] = defaultdict(list)
        self.stems: dict[str, list[str]] = defaultdict(list)
        self.folders: dict[str, list[str]] = defaultdict(list)
        self.children: dict[str, list[str]] = defaultdict(list)
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for path in self.paths:
            self._add(path)
        for folder in sorted({folder for path in self.paths for folder in ancestors(path)}):
            for tail in _tails(fold(folder)):
                self.folders[tail].append(folder)

    def _add(self, path: str) -> None:
        key = fold(path)
        self.children[folder_of(path)].append(path)
        # Text is cut at spaces and brackets, so "my logo.png" must be found as "logo.png" too.
        for tail in {*_tails(key), NOT_IN_A_NAME.split(key)[-1] or key}:
            self.names[tail].append(path)
        for tail in {tail for stem in _stems(key) for tail in _tails(stem)}:
            self.stems[tail].append(path)
        for word in set(WORD.findall(key)):
            self._by_word[word].append(path)

    def has_word_of(self, token: str) -> bool:
        """A quick test that most tokens in most files fail."""
        return not self._by_word.keys().isdisjoint(WORD.findall(token))

    def is_package(self, folder: str) -> bool:
        return posixpath.join(folder, "__init__.py") in self.present

    def under(self, folder: str) -> list[str]:
        if not folder:
            return self.paths
        start, end = (bisect_left(self.paths, folder + mark) for mark in "/0")  # "0" follows "/"
        return self.paths[start:end]

    def find(self, lookup: Lookup) -> list[str]:
        match lookup.by:
            case "name":
                found = self.names.get(lookup.key, [])
            case "stem":
                found = self.stems.get(lookup.key, [])
            case "folder":
                found = self.children.get(lookup.key, [])
            case "tree":
                found = self.under(lookup.key)
            case "pattern":
                found = self._matching(lookup.key)
        return [
            path
            for path in found
            if kind_of(path) in lookup.kinds and path.startswith(lookup.under)
        ]

    def _matching(self, pattern: str) -> list[str]:
        """A star crosses folders, and the extension may be left out: loaders differ on both."""
        whole_words = re.findall(r"(?<![^\W_])(?<!\*)[^\W_]+(?![^\W_]|\*)", pattern)
        candidates = min(
            (self._by_word.get(w, []) for w in whole_words), key=len, default=self.paths
        )
        first, *rest = pattern.split("*")
        pieces = [first if first.startswith("/") or not first else f"/{first}", *rest]
        return [path for path in candidates if _fits(f"/{fold(path)}", pieces)]


def _fits(path: str, pieces: list[str]) -> bool:
    position = 0
    for piece in pieces[:-1]:
        position = path.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    rest, last = path[position:], pieces[-1]
    return rest.endswith(last) or f"{last}." in rest or f"{last}/" in rest


def _tails(key: str) -> list[str]:
    parts = key.split("/")
    return [f"/{key}", *("/".join(parts[start:]) for start in range(len(parts)) if parts[-1])]


def _stems(key: str) -> Iterator[str]:
    """The ways to name a file without its extension: `a/b.ios.js` is `a/b.ios` and `a/b`."""
    folder, slash, name = key.rpartition("/")
    while name := name.rpartition(".")[0]:
        yield folder + slash + name
        if name in {"index", "__init__", "__main__", "_index"}:
            yield folder
        if name.startswith("_") and kind_of(key) is Kind.STYLE:  # a Sass partial
            yield folder + slash + name[1:]
        if "@" in name[1:]:  # logo@2x.png
            yield folder + slash + name.rpartition("@")[0]
