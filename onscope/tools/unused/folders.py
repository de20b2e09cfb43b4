"""What it means when a file names a folder."""

import re
from collections.abc import Iterator
from functools import cache

from onscope.tools.unused.facts import Facts
from onscope.tools.unused.imports import ImportGraph
from onscope.tools.unused.kinds import (
    ANY,
    ASSETS,
    CODE,
    KIND_OF,
    TOOL_CONFIG,
    Kind,
    is_test,
    kind_of,
)
from onscope.tools.unused.packages import Packages
from onscope.tools.unused.project import Link, Lookup, Project, ancestors, fold, folder_of, within
from onscope.tools.unused.tokens import endings, quoted_words, trimmed

IN_FOLDER = "{} names its folder"
# Every project names these to its tools. That alone says nothing about one file in them.
SOURCE_ROOTS = {"", "src", "lib", "app", "source", "packages", "apps", "client", "frontend"}
ROOT_MARKS = ("package.json", "pyproject.toml", "main.py", "models.py", "urls.py", "views.py")
ASSET_ROOTS = {"static", "templates", "views", "assets", "public"}
ROUTE_FILE = re.compile(r"/\+(page|server)\.[\w.]+$|(^|/)app/.*/(page|route)\.[jt]sx?$")
STATIC_DIRS = re.compile(r"STATICFILES_DIRS = [\[(][^=]{0,500}?[\])]\s*\n(?=\S)")
SPHINX_CONFIG = re.compile(r"(^|/)docs?/(source/)?conf\.py$")
BORROWED = re.compile(r"(^|/)vendor/.*\.(js|css|json)$|\.min\.(js|css)$")
SIDELINES = re.compile(
    r"(^|/)(docs?|examples?|scripts|benchmarks?|vendor|migrations|alembic)/|\.min\.js$"
)


class Folders:
    def __init__(
        self, project: Project, facts: dict[str, Facts], graph: ImportGraph, packages: Packages
    ) -> None:
        self.packages = packages
        self.project = project
        self.facts = facts
        self.graph = graph
        own = {path: fact for path, fact in facts.items() if is_own_code(path)}
        # A loader in one file may be handed its names, or its folder, by any other.
        self.loaded_blindly = frozenset(kind_of(p) for p, f in own.items() if f.loads_blindly)
        self.listed_variables = " ".join(fact.listed_variables for fact in own.values())
        settings = (STATIC_DIRS.findall(fact.python_source) for fact in own.values())
        self.static_roots = {"static"}.union(
            *(quoted_words(s) for found in settings for s in found)
        )
        self._uses_django = any(n.startswith("django.") for f in own.values() for n in f.imports)
        self.is_source_root = cache(self._is_source_root)
        self.mostly_imported = cache(self._is_mostly_imported)
        self._is_route = cache(self._has_route_file)
        self._opened = cache(self._open)

    def by_name(self, path: str, facts: Facts, words: set[str]) -> Iterator[Link]:
        if (path.startswith(".") and "/" in path) or (is_test(path) and not facts.listings):
            return  # CI, editors and tests name every folder
        is_component = path.endswith((".jsx", ".tsx")) and not facts.knows_own_folder
        is_plain_program = is_program(path) and not facts.listings
        takes_no_styles = kind_of(path) is Kind.STYLE and "require_" not in facts.text
        for word in words if facts.listings else words - KIND_OF.keys():  # "css" is a file type
            key = trimmed(word).strip("/")
            if key not in self.project.folders:
                key = self.known_ending(key) if word.endswith("/") else key.replace(".", "/")
            if key in self.project.folders:
                # A component is bundled, so its `${base}/board` is a route and no folder on disk.
                is_path = word.startswith(("./", "../") if is_component else ("./", "../", "*/"))
                is_path &= bool(facts.listings) or not self._is_namesake(path, word, key)
                may_be_url = not facts.listings and not word.startswith(".")
                links = self._opened(key, is_path and is_program(path), bool(facts.listings))
                if "INSTALLED_APPS" in facts.python_source and not facts.listings:
                    links = [part for link in links for part in self._without_served(link)]
                if SPHINX_CONFIG.search(path) and self._documents_only_public(key):
                    links = [link._replace(skips_private=True) for link in links]
                for link in links:
                    if takes_no_styles or ("/" not in word and is_plain_program):
                        link = link.without(Kind.STYLE)  # loading one takes its extension
                    if not (may_be_url and self._is_route(link.lookup.key)):
                        is_local = "/" not in word and path.startswith("docs/")
                        yield link.confined_to("docs") if is_local else link

    def _documents_only_public(self, key: str) -> bool:
        may_load_private = Kind.PYTHON in self.loaded_blindly and self.packages.builds_private_names
        return self.is_top_package(key) and not may_load_private

    def is_top_package(self, key: str) -> bool:
        folders, is_package = self.project.folders.get(key, []), self.project.is_package
        are_tops = all(is_package(f) and "/" not in f.removeprefix("src/") for f in folders)
        is_marked = key.rpartition("/")[2].startswith("_")  # `_ext/` holds Sphinx's extensions
        return bool(folders) and are_tops and not is_marked

    def _without_served(self, link: Link) -> list[Link]:
        """Django's settings name a folder on the way to the `templates/` and `static/` in it."""
        top = link.lookup.key
        if link.lookup.by != "tree" or not self.project.under(f"{top}/templates"):
            return [link]
        inner = {folder_of(p[len(top) + 1 :]).partition("/")[0] for p in self.project.under(top)}
        rest = sorted(inner - {"", "templates"} - self.static_roots)
        lookups = [link.lookup._replace(key=f"{top}/{name}") for name in rest]
        return [link._replace(lookup=one) for one in [link.lookup._replace(by="folder"), *lookups]]

    def _is_namesake(self, path: str, word: str, key: str) -> bool:
        """`./files` starts at the file or at a package, so it is not the modules in `src/files`."""
        if not word.startswith("./") or key != word.removeprefix("./").rstrip("/"):
            return False
        homes = [f for f in ancestors(path) if within(f, "package.json") in self.project.names]
        meant = {within(start, word) for start in ["", folder_of(path), *homes]}
        return all(
            fold(f"/{folder}") not in meant and self.mostly_imported(folder)
            for folder in self.project.folders[key]
        )

    def _has_route_file(self, folder: str) -> bool:
        """A file-based router's folder is named in every link to its page."""
        return any(map(ROUTE_FILE.search, self.project.children.get(folder, [])))

    def _open(self, key: str, is_path: bool, is_listed: bool) -> list[Link]:
        """A path that a program builds says more than a word, which may be a folder by chance."""
        lookups = []
        folders = self.project.folders[key]
        for folder in filter(lambda folder: not self.is_source_root(folder), folders):
            name = folder.rpartition("/")[2]
            is_source = self.mostly_imported(folder)
            if name in self.static_roots and not is_listed:
                pass  # it is served, and its scripts are asked for by name like its pictures
            elif self._is_django_settings(folder) and not (is_path or is_listed):
                pass  # the convention keeps each module of settings in it
            elif is_path or ("/" in key and not is_source):
                lookups.append(Lookup("tree", folder, CODE))
            elif folder not in self.graph.entered:
                if folder not in self.graph.entered_trees or self.loaded_blindly:
                    lookups.append(Lookup("folder", folder, CODE))
                lookups.append(Lookup("pattern", fold(f"/{folder}/*/index"), CODE))
            elif self.loaded_blindly:
                lookups.append(Lookup("folder", folder, self.loaded_blindly))
            if is_listed or name.removesuffix("s") in self.listed_variables:
                lookups.append(Lookup("tree", folder, ANY - CODE))
            elif name not in ASSET_ROOTS | self.static_roots and not any(
                map(self.project.is_package, folders)
            ):
                if is_source and not is_path and "/" not in key:
                    continue  # like a package, it is no folder of pictures
                is_view = not is_path and re.search(r"(^|/)(templates|views)/", folder)
                lookups += [] if is_view else [Lookup("tree", folder, ANY - CODE)]
        return [Link(lookup, IN_FOLDER) for lookup in lookups]

    def _is_django_settings(self, folder: str) -> bool:
        sources = (self.facts[path].python_source for path in self.project.children.get(folder, []))
        is_plain = folder.endswith("/settings") and not self.loaded_blindly
        return is_plain and self._uses_django and any("INSTALLED_APPS" in s for s in sources)

    def known_ending(self, folder: str) -> str:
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
        if folder.startswith("src/") and folder.removeprefix("src/") in self.packages.own_names:
            return True
        inner = {folder_of(path) for path in self.project.under(folder)} - {folder}
        return not inner.isdisjoint(self.graph.entered) or self.mostly_imported(folder)

    def _is_mostly_imported(self, folder: str) -> bool:
        """If so, it is not a folder of plug-ins."""
        code = self.project.find(Lookup("tree", folder, CODE))
        own = [path for path in code if not is_test(path) and not path.endswith("__init__.py")]
        return 2 * sum(path in self.graph.importer for path in own) > len(own)


def is_program(path: str) -> bool:
    return kind_of(path) in CODE and not TOOL_CONFIG.search(path)


def is_borrowed(path: str, facts: Facts) -> bool:
    return facts.is_bundle or BORROWED.search(path) is not None


def is_url(path: str, token: str) -> bool:
    """`/users/*` is a link, even if views/ has a folder of that name. Only a view's path is not."""
    is_view = re.search(r"templates|views|partials|pages|html", token)
    return token.startswith("/") and not is_view and kind_of(path) in CODE | ASSETS


def is_own_code(path: str) -> bool:
    """Part of the product, rather than of its tests, docs or tooling."""
    return is_program(path) and not is_test(path) and not SIDELINES.search(path)
