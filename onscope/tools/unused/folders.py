"""References to many files at once: patterns, listed folders and computed imports."""

import re
from collections.abc import Iterator
from functools import cache

from onscope.tools.unused.facts import HOLE, Facts, is_blank
from onscope.tools.unused.imports import ImportGraph
from onscope.tools.unused.kinds import ANY, ASSETS, CODE, TOOL_CONFIG, Kind, is_test, kind_of
from onscope.tools.unused.project import Link, Lookup, Project, beside, fold, folder_of
from onscope.tools.unused.tokens import endings, trimmed

MATCHED = "fits a pattern in {}"
IN_FOLDER = "{} names its folder"
COMPUTED = "{} may load it by a computed name"
# Every project names these to its tools. That alone says nothing about one file in them.
SOURCE_ROOTS = {"", "src", "lib", "app", "source", "packages", "apps"}
ROOT_MARKS = ("package.json", "pyproject.toml", "main.py", "models.py", "urls.py", "views.py")
ASSET_ROOTS = {"static", "templates", "views", "assets", "public"}
SIDELINES = re.compile(r"(^|/)(docs?|examples?|scripts|benchmarks?|vendor)/|\.min\.js$")


class Folders:
    def __init__(self, project: Project, facts: dict[str, Facts], graph: ImportGraph) -> None:
        self.project = project
        self.facts = facts
        self.graph = graph
        own = {path: fact for path, fact in facts.items() if is_own_code(path)}
        # A loader in one file may be handed its names, or its folder, by any other.
        self.loaded_blindly = frozenset(kind_of(p) for p, f in own.items() if f.loads_blindly)
        self.listed_variables = " ".join(fact.listed_variables for fact in own.values())
        self.is_source_root = cache(self._is_source_root)
        self._mostly_imported = cache(self._is_mostly_imported)
        self._opened = cache(self._open)
        self._classic_scripts = cache(self._find_classic_scripts)

    def by_pattern(self, path: str, facts: Facts, token: str) -> Iterator[Link]:
        key = re.sub(r"\*[*/]*", HOLE, trimmed(token))
        if not re.search(r"[^\W_]", key):
            return
        folder, _, name = key.partition(HOLE)[0].rpartition("/")
        last = key.rpartition("/")[2]
        is_typed = kind_of(last) in CODE | ASSETS
        if token.startswith("//") and not is_typed:  # a URL
            return
        if "/" not in key and not is_typed:
            yield from self._by_affix(path, key)
            return
        if folder and not (known := self._known_ending(folder)):
            if not is_typed:
                return
            key = key.removeprefix(f"{folder}/")  # a URL or a build folder
        elif folder:
            key = known + key.removeprefix(folder)
        folders = self.project.folders.get(key.partition(HOLE)[0].rpartition("/")[0], [])
        is_narrow = not all(map(self.is_source_root, folders)) or bool(
            re.search(r"[^\W_]", name + re.sub(r"\.\w*\*?$", "", key.partition(HOLE)[2]))
        )
        is_program = kind_of(path) in CODE and not TOOL_CONFIG.search(path)
        is_route = is_program and token.startswith(("/", HOLE)) and not is_typed
        runs_them = is_program and facts.starts_processes and is_typed
        if (is_narrow and not is_route and not path.startswith(".")) or runs_them:
            yield Link(Lookup("pattern", key), MATCHED)
        elif is_narrow or is_typed:
            yield Link(Lookup("pattern", key, ANY - CODE), MATCHED)
        if kind_of(last) is Kind.JAVASCRIPT:
            yield from self._classic_scripts(key)

    def _by_affix(self, path: str, key: str) -> Iterator[Link]:
        """`plugins.*`, `*.tasks` or `icon-*`."""
        if (
            re.fullmatch(r"[\w.]+\.\w*\*[\w.*]*|\*\.\w+(\.\w+)*", key)
            and kind_of(path) not in ASSETS
        ):
            package = key.partition(HOLE)[0].rpartition(".")[0].replace(".", "/")
            folders = self.project.folders.get(package, []) if package else []
            if kind_of(path) is Kind.PYTHON and not any(map(self.is_source_root, folders)):
                pattern = key.strip(".").replace(".", "/")
                yield Link(Lookup("pattern", pattern, frozenset({Kind.PYTHON})), MATCHED)
        if re.fullmatch(r"\w{2,}[-_.]?\*|\*[-_.]\w{2,}", key) and kind_of(path) in CODE:
            kinds = ASSETS | self.loaded_blindly if re.search(r"[-_]", key) else ASSETS
            yield Link(Lookup("pattern", key, kinds), MATCHED)

    def _find_classic_scripts(self, pattern: str) -> list[Link]:
        """A script that exports nothing is used by being concatenated, so any glob counts."""
        found = self.project.find(Lookup("pattern", pattern, frozenset({Kind.JAVASCRIPT})))
        classic = [path for path in found if not self.facts[path].exports]
        return [Link(Lookup("name", fold(f"/{path}")), MATCHED) for path in classic]

    def by_name(self, path: str, facts: Facts, words: set[str]) -> Iterator[Link]:
        if (path.startswith(".") and "/" in path) or (is_test(path) and not facts.listings):
            return  # CI, editors and tests name every folder
        is_program = kind_of(path) in CODE and not TOOL_CONFIG.search(path)
        for word in words:
            key = trimmed(word).strip("/")
            if key not in self.project.folders:
                key = self._known_ending(key) if word.endswith("/") else key.replace(".", "/")
            if key in self.project.folders:
                is_path = word.startswith(("./", "../", "*/"))
                yield from self._opened(key, is_path and is_program, bool(facts.listings))

    def _open(self, key: str, is_path: bool, is_listed: bool) -> list[Link]:
        """A path that a program builds says more than a word, which may be a folder by chance."""
        lookups = []
        folders = self.project.folders[key]
        for folder in filter(lambda folder: not self.is_source_root(folder), folders):
            if is_path or ("/" in key and not self._mostly_imported(folder)):
                lookups.append(Lookup("tree", folder, CODE))
            elif folder not in self.graph.entered:
                lookups.append(Lookup("folder", folder, CODE))
                lookups.append(Lookup("pattern", fold(f"/{folder}/*/index"), CODE))
            elif self.loaded_blindly:
                lookups.append(Lookup("folder", folder, self.loaded_blindly))
            name = folder.rpartition("/")[2]
            if is_listed or name.removesuffix("s") in self.listed_variables:
                lookups.append(Lookup("tree", folder, ANY - CODE))
            elif name not in ASSET_ROOTS and not any(map(self.project.is_package, folders)):
                is_view = not is_path and re.search(r"(^|/)(templates|views)/", folder)
                lookups += [] if is_view else [Lookup("tree", folder, ANY - CODE)]
        return [Link(lookup, IN_FOLDER) for lookup in lookups]

    def by_loading(self, path: str, facts: Facts) -> Iterator[Link]:
        """What the file's own listings and computed imports can reach."""
        language = frozenset({kind_of(path)}) if kind_of(path) is Kind.PYTHON else ANY
        loads = bool(facts.computed_imports) or facts.starts_processes
        for shape in facts.computed_imports:
            if HOLE in shape and not is_blank(shape):
                yield Link(Lookup("pattern", self._import_pattern(path, shape), language), COMPUTED)
        for shape in facts.listings:
            if not is_blank(shape):
                kinds = ANY if loads else ANY - CODE | self.loaded_blindly
                yield Link(Lookup("pattern", _squeezed(trimmed(fold(shape))), kinds), MATCHED)
        folder = folder_of(path)
        if facts.knows_own_folder and any(map(is_blank, facts.listings)):
            yield Link(Lookup("folder", folder, ANY if loads else ANY - CODE), COMPUTED)
        blank = [shape for shape in facts.computed_imports if is_blank(shape)]
        if any(shape.startswith(".") for shape in blank):
            upwards = max(shape.count("../") for shape in blank)
            top = "/".join(folder.split("/")[: -upwards or None])
            yield Link(Lookup("tree", top, language), COMPUTED)
        elif facts.loads_from_input and is_own_code(path):
            yield Link(Lookup("tree", "", frozenset({kind_of(path)})), COMPUTED)
        elif blank and (path.endswith("__init__.py") or not self.project.is_package(folder)):
            yield Link(Lookup("folder", folder, frozenset({kind_of(path)})), COMPUTED)

    def _import_pattern(self, path: str, shape: str) -> str:
        if kind_of(path) is Kind.PYTHON:
            key = trimmed(re.sub(r"\.py\b|:.*", "", fold(shape)).replace(".", "/"))
        elif shape.startswith("."):
            return _squeezed(beside(path, re.sub(r"\.[cm]?js$|[{\[(?].*", HOLE, shape)))
        else:
            key = trimmed(re.sub(r"\.[cm]?js$|[{\[(?].*", HOLE, fold(shape))).lstrip("@~#$")
        folder = key.partition(HOLE)[0].rpartition("/")[0]
        if folder and (known := self._known_ending(folder)):
            key = known + key.removeprefix(folder)
        elif folder and key.startswith(("@", "~")) != shape.startswith(("@", "~")):
            key = key.removeprefix(f"{folder}/")  # an alias that could lead anywhere
        return _squeezed(key)

    def _known_ending(self, folder: str) -> str:
        return next((end for end in endings(folder) if end in self.project.folders), "")

    def _is_source_root(self, folder: str) -> bool:
        if folder.rpartition("/")[2] in SOURCE_ROOTS:
            return True
        if any(f"{folder}/{name}" in self.project.present for name in ROOT_MARKS):
            return True
        is_top_package = self.project.is_package(folder) and not (
            self.project.is_package(folder_of(folder))
        )
        if not is_top_package:
            return False
        inner = {folder_of(path) for path in self.project.under(folder)} - {folder}
        return not inner.isdisjoint(self.graph.entered) or self._mostly_imported(folder)

    def _is_mostly_imported(self, folder: str) -> bool:
        """If so, it is not a folder of plug-ins."""
        code = self.project.find(Lookup("tree", folder, CODE))
        own = [path for path in code if not is_test(path) and not path.endswith("__init__.py")]
        return 2 * sum(path in self.graph.importer for path in own) > len(own)


def is_own_code(path: str) -> bool:
    """Part of the product, rather than of its tests, docs or tooling."""
    is_aside = is_test(path) or SIDELINES.search(path) or TOOL_CONFIG.search(path)
    return kind_of(path) in CODE and not is_aside


def _squeezed(pattern: str) -> str:
    return re.sub(r"/?\*[*/]*$", lambda end: end[0][: end[0].index(HOLE) + 1], pattern).replace(
        "**/", HOLE
    )
