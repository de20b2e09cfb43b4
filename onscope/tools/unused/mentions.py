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
BESIDE_PICTURES = "lies with the pictures of {}: may be linked from outside"
PICTURES = {"img", "imgs", "images", "assets", "resources", "icons"}
# The ways that text outside a Python file, or inside a string, runs or imports a module.
MODULE_IN_TEXT = re.compile(
    r"(?:\s-[mAp]\W{1,4}|\bimport |--app[ =]|module:: |::: |_APP ?[=:] ?|corn )([\w.]+)"
)
MODULE_AND_OBJECT = re.compile(r"(?<![\w.])([\w.]++):[a-zA-Z_]")
FROM_IMPORT = re.compile(r"\bfrom ([\w.]+) import \(?([\w, ]+)")
SETTINGS = re.compile(
    r"(^|/)\.?[^/.]*$|\.(ya?ml|toml|ini|cfg|conf|json.?|xml|env|\w*sh|bat|cmd|ps1|tf|mk|spec|service)$"
)
WORD = re.compile(r"[\w@./:-]+")


class Mentions:
    def __init__(self, project: Project, imports: Imports, folders: Folders) -> None:
        self.project = project
        self.imports = imports
        self.folders = folders
        self.has_python = Kind.PYTHON in map(kind_of, project.paths)

    def links(self, path: str, facts: Facts) -> Iterator[Link]:
        kind = kind_of(path)
        text = "\n".join([facts.text, *facts.strings, *facts.computed_imports])
        found = tokens(text)
        lists_only = BYSTANDER.search(path) is not None
        for token in found:
            if HOLE not in token:
                yield from self._named(path, token, "")
            elif HOLE not in (tail := trimmed(token)):  # a path below an unknown folder
                yield from self._named(
                    path, f"~/{tail}" if facts.knows_own_folder else f"/{tail}", ""
                )
            elif not lists_only:
                yield from self.folders.by_pattern(path, facts, token)
        for token in tokens(facts.prose):
            if HOLE not in token:
                yield from self._named(path, token, "" if kind_of(token) in ASSETS else IN_PROSE)
            if kind_of(token) is Kind.MEDIA and (folder := folder_of(trimmed(token))) in PICTURES:
                yield Link(Lookup("folder", folder, frozenset({Kind.MEDIA})), BESIDE_PICTURES)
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
        if ("." not in token and "/" not in token) or not self.project.has_word_of(token):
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
        if not self.has_python:
            return
        names = {*MODULE_IN_TEXT.findall(text), *MODULE_AND_OBJECT.findall(text)}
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
        kinds = frozenset({Kind.STYLE, Kind.MEDIA}) if kind is Kind.STYLE else ANY - CODE
        runs_by_name = facts.starts_processes and (kind is Kind.JAVASCRIPT or "-m" in facts.strings)
        if (is_unparsed and kind is not Kind.OTHER) or runs_by_name or SETTINGS.search(path):
            kinds = ANY
        elif "data-main" in facts.text or "require([" in facts.text:  # RequireJS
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
