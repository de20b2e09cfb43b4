"""From the text of an import to the files that it can mean."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from onscope.tools.unused.kinds import ANY, Kind, is_test, kind_of
from onscope.tools.unused.project import (
    Link,
    Lookup,
    Project,
    ancestors,
    beside,
    fold,
    folder_of,
    within,
)

PYTHON = frozenset({Kind.PYTHON})
INDEX = re.compile(r"(^|/)(__init__|index)\.\w+$")
IMPORTABLE = ANY - {Kind.PYTHON, Kind.DOC}


class ImportGraph:
    """Who imports what, outside the tests, and whether or not the importer is in use."""

    def __init__(self, project: Project, links: dict[str, list[Link]]) -> None:
        self.importer: dict[str, str] = {}  # for each imported file, one file that imports it
        self.entered: set[str] = set()  # folders that outside code, or their index, imports from
        self.entered_trees: set[str] = set()  # the same, counting subfolders as inside
        self.heads: set[str] = set()  # files that import from their own folder
        sources: dict[Link, dict[str, str]] = defaultdict(dict)
        for path in (path for path in links if not is_test(path)):
            place = path if INDEX.search(path) else folder_of(path)
            for link in links[path]:
                if len(sources[link]) < 2:  # one of two places is surely outside
                    sources[link].setdefault(place, path)
        for link, places in sources.items():
            for target in project.find(link.lookup):
                for place, path in places.items():
                    if path != target:
                        self.importer.setdefault(target, path)
                        if target.startswith(f"{folder_of(path)}/"):
                            self.heads.add(path)
                        self.entered_trees.update(set(ancestors(target)) - set(ancestors(path)))
                        if place != folder_of(target) and not INDEX.search(target):
                            self.entered.add(folder_of(target))


class Imports:
    def __init__(self, project: Project, own_names: set[str], dependencies: set[str]) -> None:
        self.project = project
        self.own_names = own_names  # what the project's code may be installed as
        self.dependencies = dependencies
        self._absolute = cache(self._python_absolute)

    def links(self, path: str, name: str) -> list[Link]:
        if kind_of(path) is Kind.PYTHON:
            return self.python(path, name)
        return list(self._javascript(path, name))

    def python(self, path: str, name: str) -> list[Link]:
        dotted = name.lstrip(".")
        parts = fold(dotted).split(".")
        level = len(name) - len(dotted)
        # An absolute name is tried beside the file too, as it is when the file is run directly.
        base = beside(path, "../" * max(level - 1, 0)).rstrip("/")
        keys = [f"{base}/{prefix}" for prefix in _prefixes(parts)]
        links = [Link(Lookup("stem", key, PYTHON)) for key in keys if key in self.project.stems]
        return links if level else links + self._absolute(tuple(parts))

    def _python_absolute(self, parts: tuple[str, ...]) -> list[Link]:
        """Any folder may be on sys.path, so a name is matched against the end of each path."""
        stems = self.project.stems
        keys = _prefixes(list(parts))
        if parts[0] in sys.stdlib_module_names and not self._is_top_level(parts[0]):
            return []
        if parts[0] in self.own_names and not any(key in stems for key in keys[1:]):
            keys += _prefixes(list(parts[1:]))  # the package is a folder of another name
        return [Link(Lookup("stem", key, PYTHON)) for key in keys if key in stems]

    def _is_top_level(self, name: str) -> bool:
        found = self.project.find(Lookup("stem", name, PYTHON))
        places = [folder_of(path.removesuffix("/__init__.py")) for path in found]
        return name in self.project.folders or not all(map(self.project.is_package, places))

    def _javascript(self, path: str, specifier: str) -> Iterator[Link]:
        name = re.split(r"(?<=.)[?#]", specifier.rpartition("!")[2])[0].replace("\\\\", "/")
        if name.startswith("."):
            keys = [beside(path, name)]
        else:
            keys = self._aliased(path, fold(name).strip("/"))
        for key in keys:
            source = re.sub(r"\.[cm]?jsx?$", "", key)  # "./a.js" may mean a.ts
            if key in self.project.names:
                yield Link(Lookup("name", key))
                source = key.rpartition(".")[0] if kind_of(key) is Kind.MEDIA else source
            if source in self.project.stems:
                yield Link(Lookup("stem", source, IMPORTABLE))

    def _aliased(self, path: str, name: str) -> list[str]:
        """Aliases are set in many tools' own formats, so assume that any may exist."""
        parts = name.split("/")
        package_length = 2 if name.startswith("@") and parts[0] != "@" else 1
        if name.startswith("node:") or "/".join(parts[:package_length]) in self.dependencies:
            # Only baseUrl could make a dependency's name mean a file here.
            return [within(folder, name) for folder in ancestors(path)]
        rests = ["/".join(parts[start:]) for start in range(1, package_length + 1)]
        if parts[-1] != name and rests[-1].startswith(("dist/", "lib/", "build/")):
            rests.append(rests[-1].partition("/")[2])
        return [key for key in (name, name.lstrip("@~#$"), *rests) if key]


def _prefixes(parts: list[str]) -> list[str]:
    return ["/".join(parts[: end + 1]) for end in range(len(parts))]
