"""References that are not imports: names, folders and patterns, in strings and in text."""

import re
from collections.abc import Iterator
from functools import cache

from onscope.tools.unused.facts import HOLE, Facts
from onscope.tools.unused.folders import SPHINX_CONFIG, Folders, is_borrowed
from onscope.tools.unused.imports import PYTHON, Imports
from onscope.tools.unused.kinds import ANY, ASSETS, BYSTANDER, CODE, Kind, is_test, kind_of
from onscope.tools.unused.patterns import COMPUTED, Patterns
from onscope.tools.unused.project import Link, Lookup, Project, beside, folder_of, within
from onscope.tools.unused.texts import (
    NO_FOLDER,
    SAMPLE_DATA,
    SETTINGS,
    bare_names,
    split_off_prose,
    values,
)
from onscope.tools.unused.tokens import endings, tokens, trimmed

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
STATIC_BY_VARIABLE = re.compile(r"""\{% static \w|static["'], ?(filename|path) ?= ?\w""")
# Posts and pages that are kept in a database can show any picture that the site serves.
STORED_MARKUP = re.compile(
    r"flatpage\.content"
    r"|\.(body|content|html|text|description)[^{}\n]{0,80}\| ?(safe|markdown|richtext)"
)
SHARED_FOLDER = re.compile(r"(^|/)(js|css|(java)?scripts|libs?|vendor|static|assets|public|)$")
BUILT_FROM = {
    "css": ["scss", "sass", "less", "styl", "pcss"],
    "html": ["pug", "jade", "njk", "ejs", "hbs"],
    "js": ["ts", "tsx", "jsx"],
}
MEDIA = frozenset({Kind.MEDIA})


class Mentions:
    def __init__(self, project: Project, imports: Imports, folders: Folders) -> None:
        self.project = project
        self.imports = imports
        self.folders = folders
        self.patterns = Patterns(folders)
        self._quoted_in = cache(lambda path: values(folders.facts[path], folders.facts[path].text))
        self.has_python = Kind.PYTHON in map(kind_of, project.paths)

    def links(self, path: str, facts: Facts) -> Iterator[Link]:
        text, prose = split_off_prose(path, facts)
        found = tokens(text)
        bare = bare_names(path, facts, text)
        options = tokens(facts.passive_options) if facts.passive_options else set()
        for word in options & self.project.stems.keys():  # perhaps one piece of a path
            yield Link(Lookup("stem", word), NAMED)
        borrowed = is_borrowed(path, facts)
        for token in found | options:
            if borrowed and "/" not in token and kind_of(token) is Kind.OTHER:
                continue  # `utils.throttle` is an attribute
            if HOLE not in token:
                yield from self._named(path, token, "")
            elif HOLE not in (tail := trimmed(token)):  # a path below an unknown folder
                start = "~/" if facts.knows_own_folder else "/"
                yield from self._named(path, start + tail, "")
        yield from self._in_prose(path, prose)
        yield from self.patterns.by_loading(path, facts)
        guesses = self._guesses(path, facts, text, found | bare, values(facts, text) | bare)
        if not borrowed:
            yield from self._modules_in_text(path, f"{text}\n{prose}")
            yield from guesses
            return
        # Someone else's code knows only its own files, though it may be told where pictures are.
        for link in guesses:
            is_open = link.lookup.by == "pattern" and (
                "/" in link.lookup.key or kind_of(link.lookup.key) is Kind.MEDIA
            )
            if is_open:
                yield link
            elif not SHARED_FOLDER.search(folder_of(path)):
                yield link.confined_to(folder_of(path))

    def _guesses(
        self, path: str, facts: Facts, text: str, found: set[str], words: set[str]
    ) -> Iterator[Link]:
        for token in found:
            if HOLE in trimmed(token):
                yield from self.patterns.by_pattern(path, facts, token)
        yield from self._words(path, facts, words)
        if STATIC_BY_VARIABLE.search(facts.text):
            yield Link(Lookup("pattern", "static/*", MEDIA), COMPUTED)
        if STORED_MARKUP.search(facts.text):
            yield Link(
                Lookup("pattern", "static/*", MEDIA), "stored text that {} shows may link it"
            )
        if not BYSTANDER.search(path):
            names = words | {token for token in found if "/" in token}
            if facts.text and (rest := NO_FOLDER.sub(" ", text)) != text:
                names -= found - tokens(rest)
            yield from self.folders.by_name(path, facts, names)

    def _in_prose(self, path: str, prose: str) -> Iterator[Link]:
        for token in tokens(prose) if prose else []:
            yield from self._named(path, token, "" if kind_of(token) in ASSETS else IN_PROSE)
            if kind_of(token) is Kind.MEDIA and (folder := folder_of(trimmed(token))) in PICTURES:
                yield Link(Lookup("folder", folder, MEDIA), BESIDE_PICTURES)

    def _named(self, path: str, token: str, doubt: str) -> Iterator[Link]:
        """A file's name, a path with no extension, or a dotted name."""
        names, stems = self.project.names, self.project.stems
        if ("." not in token and "/" not in token) or not self.project.has_word_of(token):
            return
        key = trimmed(token).rstrip("/")
        name = key.rpartition("/")[2]
        if name in names:
            yield Link(Lookup("name", next(end for end in endings(key) if end in names)), doubt)
            if (
                key not in names
            ):  # its start is a URL or a build folder, so any namesake may be meant
                yield Link(Lookup("name", name), doubt or NAMED)
        if kind_of(name) in CODE | ASSETS:
            # It may be built from a source of another type, or have variants: a.ts, a@2x.png.
            stem = re.sub(r"(\.min)?\.\w+$", "", key)
            if built := next((end for end in endings(stem) if end in stems), None):
                yield Link(Lookup("stem", built, frozenset({kind_of(name)})), doubt or NAMED)
            yield from self._sources(path, name)
        elif "/" in token and name in stems:
            if token.startswith(".") and beside(path, token) in stems:
                yield Link(Lookup("stem", beside(path, token)), doubt)
            elif not token.startswith("//"):  # a URL's path is not a file's
                end = next(end for end in endings(key) if end in stems)
                is_path = "/" in end or token.startswith((".", "@", "~"))
                if doubt == IN_PROSE and not is_path:  # "and/or"
                    return
                is_path |= kind_of(path) not in CODE
                yield Link(Lookup("stem", end, ANY if is_path else ASSETS), doubt or NAMED)
        elif "/" in token and (module := key.rpartition(".")[0]) in stems:  # src/api.handler
            yield Link(Lookup("stem", module, CODE), doubt or NAMED)
        if "/" not in token and name not in names:
            if key in stems:
                yield Link(Lookup("stem", key), doubt or NAMED)
            if kind_of(name) not in CODE | ASSETS:
                yield from self._dotted(path, token, doubt)

    def _sources(self, path: str, name: str) -> Iterator[Link]:
        """A built file may be committed too, and its source is then in some other folder."""
        stem, _, extension = name.rpartition(".")
        if extension != "js" or kind_of(path) is Kind.TEMPLATE:
            sources = BUILT_FROM.get(extension, []) + [extension] * stem.endswith(".min")
            for source in (f"{stem.removesuffix('.min')}.{other}" for other in sources):
                if source in self.project.names:
                    yield Link(Lookup("name", source), "{} names a file that may be built from it")

    def _dotted(self, path: str, token: str, doubt: str) -> Iterator[Link]:
        for link in self.imports.python(path, token):
            is_specific = "/" in link.lookup.key.strip("/")
            if not is_specific and self._is_attribute(path, token):
                continue
            yield link._replace(doubt=doubt or ("" if is_specific else NAMED))
        if (view := token.replace(".", "/")) in self.project.stems:
            yield Link(Lookup("stem", view, ASSETS), NAMED)

    def _is_attribute(self, path: str, token: str) -> bool:
        """In a page, `cart.total` with no quotes of its own is a value's attribute."""
        return path.endswith(".html") and token not in self._quoted_in(path)

    def _modules_in_text(self, path: str, text: str) -> Iterator[Link]:
        if not self.has_python or not text.strip():
            return
        names = {*MODULE_IN_TEXT.findall(text), *MODULE_AND_OBJECT.findall(text)}
        for module, members in FROM_IMPORT.findall(text):
            names.update(
                f"{module.removesuffix('.')}.{name}" for name in re.findall(r"\w+", members)
            )
        for name in names:
            yield from (link._replace(doubt=NAMED) for link in self.imports.python(path, name))

    def _words(self, path: str, facts: Facts, words: set[str]) -> Iterator[Link]:
        """Bare words: a file's whole name, or its name with no folder and no extension."""
        kinds = _kinds_named_by_word(path, facts)
        if kind_of(path) not in ASSETS and not is_test(path):
            kinds |= self.folders.loaded_blindly
        if SPHINX_CONFIG.search(path):
            kinds |= PYTHON  # an extension, in a folder that it puts on sys.path
        # __all__, a lazy import, or a top-level module that the settings name.
        homes = {folder_of(path), ""} if kind_of(path) is Kind.PYTHON else set()
        if not path.endswith("__init__.py"):
            homes = {folder for folder in homes if not self.project.is_package(folder)}
        for word in words:
            if word in self.project.names:
                yield Link(Lookup("name", word))
            if word in self.project.stems:
                yield Link(Lookup("stem", word, kinds), NAMED)
                for home in homes:
                    yield Link(Lookup("stem", within(home, word), PYTHON), NAMED)


def _kinds_named_by_word(path: str, facts: Facts) -> frozenset[Kind]:
    kind = kind_of(path)
    is_unparsed_code = kind is Kind.FOREIGN or (kind in CODE and not facts.understood)
    runs_by_name = facts.starts_processes and (kind is Kind.JAVASCRIPT or "-m" in facts.strings)
    uses_requirejs = "data-main" in facts.text or "require([" in facts.text
    is_sample = path.endswith(".json") and (is_test(path) or SAMPLE_DATA.search(path))
    is_setting = SETTINGS.search(path) and not is_sample
    if is_unparsed_code or runs_by_name or uses_requirejs or is_setting:
        return ANY
    return MEDIA | {Kind.STYLE} if kind is Kind.STYLE else ANY - CODE
