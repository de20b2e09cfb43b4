"""References that are not imports: names, folders and patterns, in strings and in text."""

import re
from collections.abc import Iterator

from onscope.tools.unused.facts import HOLE, Facts
from onscope.tools.unused.folders import Folders
from onscope.tools.unused.imports import PYTHON, Imports
from onscope.tools.unused.kinds import ANY, ASSETS, BYSTANDER, CODE, Kind, kind_of
from onscope.tools.unused.project import Link, Lookup, Project, beside, fold, folder_of
from onscope.tools.unused.tokens import endings, quoted_words, tokens, trimmed

NAMED = "{} has its name, which may be chance"
IN_PROSE = "only the text of {} mentions it"
# The ways that text outside a Python file, or inside a string, runs or imports a module.
MODULE_IN_TEXT = re.compile(
    r"(?:\s-[mAp]\W{1,4}|\bimport |--app[ =]|module:: |::: |_APP ?[=:] ?|corn )([\w.]+)"
    r"|\b([\w.]+):[a-zA-Z_]"
)
FROM_IMPORT = re.compile(r"\bfrom ([\w.]+) import \(?([\w, ]+)")
WORD = re.compile(r"[\w@./:-]+")


class Mentions:
    def __init__(self, project: Project, imports: Imports, folders: Folders) -> None:
        self.project = project
        self.imports = imports
        self.folders = folders

    def links(self, path: str, facts: Facts) -> Iterator[Link]:
        kind = kind_of(path)
        text = "\n".join([facts.text, *facts.strings, *facts.computed_imports])
        found = tokens(text)
        lists_only = BYSTANDER.search(path) is not None
        for token in found:
            if HOLE not in token:
                yield from self._named(path, token, "")
            elif not lists_only:
                yield from self.folders.by_pattern(path, facts, token)
        for token in tokens(facts.prose):
            if HOLE not in token:
                yield from self._named(path, token, "" if kind_of(token) in ASSETS else IN_PROSE)
            elif "/" in token and kind is Kind.DOC:
                yield from self.folders.by_pattern(path, facts, token)
        yield from self._modules_in_text(path, f"{text}\n{facts.prose}")
        # A word counts only where it is a value of its own, and so never in a sentence.
        words = {fold(string) for string in facts.strings if WORD.fullmatch(string)}
        words |= quoted_words(facts.text)
        words |= {
            word for string in facts.strings if "<" in string for word in quoted_words(string)
        }
        is_unparsed = not facts.understood or kind is Kind.FOREIGN
        if is_unparsed or kind in {Kind.OTHER, Kind.STYLE} or _has_bare_includes(path):
            words |= found
        for word in words:
            yield from self._word(path, facts, word, is_unparsed)
        if not lists_only:
            yield from self.folders.by_name(path, facts, words | {t for t in found if "/" in t})
            yield from self.folders.by_loading(path, facts)

    def _named(self, path: str, token: str, doubt: str) -> Iterator[Link]:
        """A file's name, a path with no extension, or a dotted name."""
        names, stems = self.project.names, self.project.stems
        if "." not in token and "/" not in token:
            return
        key = trimmed(token).rstrip("/")
        name = key.rpartition("/")[2]
        if name in names:
            # The longest ending that exists is meant. The rest may be a URL or a build folder.
            yield Link(Lookup("name", next(end for end in endings(key) if end in names)), doubt)
        if kind_of(name) in CODE | ASSETS:
            # It may be built from a source of another type, or have variants: a.ts, a@2x.png.
            stem = re.sub(r"(\.min)?\.\w+$", "", key)
            if built := next((end for end in endings(stem) if end in stems), None):
                yield Link(Lookup("stem", built, frozenset({kind_of(name)})), doubt or NAMED)
        elif "/" in token and name in stems:
            if token.startswith(".") and beside(path, token) in stems:
                yield Link(Lookup("stem", beside(path, token)), doubt)
            elif not token.startswith("//"):  # a URL's path is not a file's
                end = next(end for end in endings(key) if end in stems)
                is_path = (
                    "/" in end or token.startswith((".", "@", "~")) or kind_of(path) not in CODE
                )
                yield Link(Lookup("stem", end, ANY if is_path else ASSETS), doubt or NAMED)
        if "/" not in token and name not in names:
            if key in stems:
                yield Link(Lookup("stem", key), doubt or NAMED)
            if kind_of(name) not in CODE | ASSETS:
                yield from self._dotted(path, token, doubt)

    def _dotted(self, path: str, token: str, doubt: str) -> Iterator[Link]:
        for link in self.imports.python(path, token):
            is_specific = "/" in link.lookup.key.strip("/")
            yield link._replace(doubt=doubt or ("" if is_specific else NAMED))
        if (view := token.replace(".", "/")) in self.project.stems:
            yield Link(Lookup("stem", view, ASSETS), NAMED)

    def _modules_in_text(self, path: str, text: str) -> Iterator[Link]:
        names = {first or second for first, second in MODULE_IN_TEXT.findall(text)}
        for module, members in FROM_IMPORT.findall(text):
            names.update(
                f"{module.removesuffix('.')}.{name}" for name in re.findall(r"\w+", members)
            )
        for name in names:
            yield from (link._replace(doubt=NAMED) for link in self.imports.python(path, name))

    def _word(self, path: str, facts: Facts, word: str, is_unparsed: bool) -> Iterator[Link]:
        if word in self.project.names:
            yield Link(Lookup("name", word))
        if word not in self.project.stems:
            return
        kind = kind_of(path)
        kinds = ANY - CODE
        if is_unparsed or kind is Kind.OTHER or facts.starts_processes:
            kinds = ANY
        elif kind is Kind.TEMPLATE or "define" in facts.strings:  # {% load tags %}, data-main
            kinds |= {Kind.JAVASCRIPT}
        yield Link(Lookup("stem", word, kinds | self.folders.loaded_blindly), NAMED)
        if kind is Kind.PYTHON:  # __all__, a lazy import, a module named in the settings
            for folder in {folder_of(path), ""}:
                if path.endswith("__init__.py") or not self.project.is_package(folder):
                    key = fold(f"/{folder}/{word}").replace("//", "/")
                    yield Link(Lookup("stem", key, PYTHON), NAMED)


def _has_bare_includes(path: str) -> bool:
    """Pug, Handlebars and their like name a partial without quotes."""
    return kind_of(path) is Kind.TEMPLATE and not path.endswith((".html", ".htm"))
