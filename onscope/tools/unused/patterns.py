"""References with holes in them: globs, names built at run time and computed imports."""

import re
from collections.abc import Iterator
from functools import cache

from onscope.tools.unused.facts import HOLE, Facts, is_blank
from onscope.tools.unused.folders import Folders, is_own_code, is_program, is_url
from onscope.tools.unused.imports import PYTHON
from onscope.tools.unused.kinds import ANY, ASSETS, BYSTANDER, CODE, Kind, kind_of
from onscope.tools.unused.project import WORD, Link, Lookup, beside, fold, folder_of
from onscope.tools.unused.tokens import trimmed

MATCHED = "fits a pattern in {}"
COMPUTED = "{} may load it by a computed name"
SERVED = ANY - {Kind.PYTHON, Kind.TEMPLATE}
DOTTED = re.compile(r"[\w.]+\.\w*\*[\w.*]*|\*(\.\w+)+")  # plugins.*, *.tasks
AFFIX = re.compile(r"\w{2,}[-_.]?\*|\*[-_.]\w{2,}")  # icon-*, *_plugin
EVERY_MODULE = re.compile(r"""["']\*\.py["']""")  # a glob as written, not a name with a hole
GLOB_SYNTAX = re.compile(r"\.[cm]?js$|[{\[(?].*")  # loosened to a hole; ".js" may mean ".ts"


class Patterns:
    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.project = folders.project
        self._is_plain_package = cache(self._holds_only_source_roots)
        self._classic_scripts = cache(self._find_classic_scripts)

    def by_pattern(self, path: str, facts: Facts, token: str) -> Iterator[Link]:
        key = _squeezed(trimmed(token))
        name = key.rpartition("/")[2]
        is_typed = kind_of(name) in CODE | ASSETS
        has_affix = is_typed and WORD.search(name.rpartition(".")[0]) is not None
        if not WORD.search(key) or (BYSTANDER.search(path) and not has_affix):
            return
        if not is_typed and "/" not in key:
            yield from self._by_fragment(path, key)
            return
        folder = _fixed_folder(key)
        known = self.folders.known_ending(folder)
        if not is_typed and (token.startswith("//") or (folder and not known)):
            return  # a URL
        key = (known + key.removeprefix(folder)).lstrip("/")
        # `src/**/*.js` is how compilers and linters are told about all the code. It loads nothing.
        is_narrow = not all(map(self.folders.is_source_root, self.project.folders.get(known, [])))
        is_narrow |= bool(WORD.search(re.sub(r"\.\w*\*?$", "", key.removeprefix(known))))
        is_route = is_program(path) and token.startswith(("/", HOLE)) and not is_typed
        runs_them = is_program(path) and facts.starts_processes and is_typed
        kinds = SERVED if not is_typed and is_url(path, token) else ANY
        loads = facts.computed_imports or facts.starts_processes or self.folders.loaded_blindly
        if (
            not (is_typed or loads)
            and is_program(path)
            and facts.understood
            and self._is_plain_package(known)
        ):
            kinds -= PYTHON  # `f"reports/{name}"` is then a URL or an upload
        if runs_them or (is_narrow and not is_route and not path.startswith(".git")):
            is_sweep = key == "*.py" and EVERY_MODULE.search(facts.python_source) is not None
            yield Link(Lookup("pattern", key, kinds), MATCHED, skips_private=is_sweep)
        elif is_narrow or is_typed:
            yield Link(Lookup("pattern", key, kinds - CODE), MATCHED)
        if kind_of(name) is Kind.JAVASCRIPT:
            yield from self._classic_scripts(key)

    def _holds_only_source_roots(self, key: str) -> bool:
        folders = self.project.folders.get(key, [])
        with_modules = [f for f in folders if self.project.find(Lookup("tree", f, PYTHON))]
        return bool(with_modules) and all(map(self.folders.is_source_root, with_modules))

    def _by_fragment(self, path: str, key: str) -> Iterator[Link]:
        if kind_of(path) is Kind.PYTHON and DOTTED.fullmatch(key):
            pattern = key.strip(".").replace(".", "/")
            packages = self.project.folders.get(_fixed_folder(pattern), [])
            if not any(map(self.folders.is_source_root, packages)):
                # `*.shop` is a file type, or imports no more than the face of the package `shop`.
                is_whole = self.folders.is_top_package(pattern.removeprefix("*/"))
                is_whole = is_whole and not self.folders.packages.builds_private_names
                yield Link(Lookup("pattern", pattern, PYTHON), MATCHED, skips_private=is_whole)
        if kind_of(path) in CODE and AFFIX.fullmatch(key):
            is_joined = "-" in key or "_" in key
            kinds = ASSETS | self.folders.loaded_blindly if is_joined else frozenset({Kind.MEDIA})
            yield Link(Lookup("pattern", key, kinds), MATCHED)

    def _find_classic_scripts(self, pattern: str) -> list[Link]:
        """A script that exports nothing is used by being concatenated, so any glob counts."""
        found = self.project.find(Lookup("pattern", pattern, frozenset({Kind.JAVASCRIPT})))
        classic = [path for path in found if not self.folders.facts[path].exports]
        return [Link(Lookup("name", fold(f"/{path}")), MATCHED) for path in classic]

    def by_loading(self, path: str, facts: Facts) -> Iterator[Link]:
        """What the file's own listings and computed imports can reach."""
        language = frozenset({kind_of(path)}) if kind_of(path) is Kind.PYTHON else ANY
        loads = bool(facts.computed_imports) or facts.starts_processes
        for shape in facts.computed_imports:
            if HOLE in shape and not is_blank(shape):
                yield Link(Lookup("pattern", self._import_pattern(path, shape), language), COMPUTED)
        for shape in facts.listings:
            if not is_blank(shape):
                kinds = ANY if loads else ANY - CODE | self.folders.loaded_blindly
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
            siblings = Lookup("folder", folder, frozenset({kind_of(path)}))
            if not self._loads_from_elsewhere(path, facts):
                is_open = not (facts.listings or self.folders.packages.builds_private_names)
                yield Link(siblings, COMPUTED, skips_private=is_open)

    def _loads_from_elsewhere(self, path: str, facts: Facts) -> bool:
        """A script that lists what it loads, and that lies among ordinary, imported modules."""
        lists = kind_of(path) is Kind.JAVASCRIPT and facts.listings and not facts.knows_own_folder
        return bool(lists) and self.folders.mostly_imported(folder_of(path))

    def _import_pattern(self, path: str, shape: str) -> str:
        if kind_of(path) is Kind.PYTHON:
            key = trimmed(re.sub(r"\.py\b|:.*", "", fold(shape)).replace(".", "/"))
        elif shape.startswith("."):
            return _squeezed(beside(path, GLOB_SYNTAX.sub(HOLE, shape)))
        else:
            key = trimmed(GLOB_SYNTAX.sub(HOLE, fold(shape))).lstrip("@~#$")
        folder = _fixed_folder(key)
        known = self.folders.known_ending(folder)
        if known or shape.startswith(("@", "~", "#", "$")):  # an alias could lead anywhere
            key = (known + key.removeprefix(folder)).lstrip("/")
        return _squeezed(key)


def _fixed_folder(pattern: str) -> str:
    return folder_of(pattern.partition(HOLE)[0])


def _squeezed(pattern: str) -> str:
    return re.sub(r"\*[*/]*", HOLE, pattern)
