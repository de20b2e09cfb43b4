"""Where the search starts: files that are in use, or may be, with nothing referring to them."""

import re
from collections import Counter
from functools import cache

from onscope.tools.unused import conventions
from onscope.tools.unused.facts import Facts
from onscope.tools.unused.imports import ImportGraph
from onscope.tools.unused.kinds import CODE, Kind, is_test, kind_of
from onscope.tools.unused.packages import Packages
from onscope.tools.unused.project import Project, ancestors, folder_of

UNPROVABLE = {
    Kind.DOC: "a document: may be read or linked from outside",
    Kind.FOREIGN: "its language is not analysed",
    Kind.OTHER: "data or settings that a tool or a person may read",
}


class Roots:
    def __init__(
        self, project: Project, facts: dict[str, Facts], packages: Packages, graph: ImportGraph
    ) -> None:
        self.project = project
        self.facts = facts
        self.packages = packages
        self.graph = graph
        signs = {sign for path, fact in facts.items() for sign in _framework_signs(path, fact)}
        self.python_frameworks = [
            rule for rule in conventions.PYTHON_FRAMEWORKS if rule[0] in signs
        ]
        self.django_add_ons = {
            name.partition(".")[0]
            for fact in facts.values()
            if "INSTALLED_APPS" in fact.python_source
            for name in fact.strings
        } - {"", "django", *project.folders}
        foreign = filter(conventions.FOREIGN_MANIFEST.search, project.paths)
        self.foreign_homes = {folder_of(path) for path in foreign}
        marks = project.names.get(conventions.COLLECTED_MARK, [])
        self.collected = tuple(path[: -len(conventions.COLLECTED_MARK)] for path in marks)
        languages = Counter(map(kind_of, project.paths))
        self.mostly_foreign = languages[Kind.FOREIGN] > sum(languages[kind] for kind in CODE)
        self._scans_anywhere = cache(self._may_scan_anywhere)
        self._node_frameworks = cache(self._find_node_frameworks)

    def is_used(self, path: str) -> bool:
        if conventions.ALWAYS_USED.search(path) or (is_test(path) and kind_of(path) in CODE):
            return True
        homes = {"", self.packages.node_root(path) or ""}
        return any(conventions.ENTRY_POINT.match(_within(home, path)) for home in homes)

    def is_entry(self, path: str) -> bool:
        """It is plain how this file gets run without being imported."""
        is_command = path.rpartition("/")[2].partition(".")[0] in {"cli", "app", "server"}
        is_command |= self.facts[path].is_script and not self.facts[path].exports
        return is_command or self.is_used(path) or bool(self._framework(path))

    def doubt(self, path: str) -> str:
        """Why the file may be in use though nothing refers to it. Empty if there is no reason."""
        kind, facts = kind_of(path), self.facts[path]
        if is_test(path):
            return "may be test data"
        if kind in UNPROVABLE:
            return UNPROVABLE[kind]
        if not facts.understood:
            return "it could not be parsed"
        if kind in CODE and facts.is_script:
            return "a script: may be run by hand"
        place = self._without_site_packages(path)
        for reason, names in conventions.MAY_BE_FOUND.items():
            if names.search(place):
                return reason
        if path.startswith(self.collected):
            return "collected from installed Django apps, which may use it"
        if conventions.SCRIPT_FOLDER.search(path) and not self._is_among_modules(path):
            return "may be run or opened by hand"
        if framework := self._framework(path):
            return f"{framework} may load it by convention"
        if add_ons := self.django_add_ons & {name.partition(".")[0] for name in facts.imports}:
            return f"{min(add_ons)} may discover it in each app"
        if self.packages.may_be_public(path):
            return "may be a library's public API"
        if self.mostly_foreign or self._in_foreign_project(path):
            return "part of a project whose language is not analysed"
        if kind is Kind.TEMPLATE and not self._is_among_templates(path):
            return "a page: may be opened directly"
        if kind is Kind.MEDIA and not conventions.ASSET_FOLDER.search(path):
            return "may be linked from outside"
        return ""

    def _without_site_packages(self, path: str) -> str:
        parts = path.split("/")
        if kind_of(path) is Kind.PYTHON or "templates" in parts:  # the rest may yet be served
            for depth, name in enumerate(path.split("/")[:-1]):
                folder = "/".join(path.split("/")[: depth + 1])
                if name in conventions.SITE_FOLDERS and self.project.is_package(folder):
                    parts[depth] = "package"
        return "/".join(parts)

    def _is_among_templates(self, path: str) -> bool:
        home = self.packages.node_root(path)
        if home is not None and folder_of(_within(home, path)) == "src":
            return bool(self.packages.node[home].dependencies & conventions.COMPILED_FRONT_ENDS)
        return conventions.TEMPLATE_FOLDER.search(path) is not None

    def _is_among_modules(self, path: str) -> bool:
        """Code in a folder that is imported from, whatever that folder is called."""
        return kind_of(path) in CODE and folder_of(path) in self.graph.entered

    def _framework(self, path: str) -> str:
        for name, loads in self.python_frameworks:
            is_helper = loads is conventions.SETTINGS_MODULE and self.facts[path].only_functions
            if loads.search(path) and not is_helper:
                return name
        home = self.packages.node_root(path)
        if home is None or kind_of(path) is Kind.PYTHON:
            return ""
        inner = _within(home, path)
        return next((name for name, loads in self._node_frameworks(home) if loads.match(inner)), "")

    def _find_node_frameworks(self, home: str) -> list[tuple[str, re.Pattern[str]]]:
        """A monorepo may declare the framework further up."""
        packages = filter(None, map(self.packages.node.get, [home, *ancestors(home)]))
        declared = {name for package in packages for name in package.dependencies}
        rules = [rule for rule in conventions.NODE_FRAMEWORKS.items() if rule[0] in declared]
        wider = [rule for rule in conventions.AUTO_IMPORTERS.items() if rule[0] in declared]
        return rules + [rule for rule in wider if self._scans_anywhere(rule[0])]

    def _may_scan_anywhere(self, plug_in: str) -> bool:
        """Unless the project is seen to set it up, and gives no folders."""
        all_facts = self.facts.values()
        is_seen = any(name.startswith(plug_in) for facts in all_facts for name in facts.imports)
        return not is_seen or any(f.has_folder_option and not f.is_bundle for f in all_facts)

    def _in_foreign_project(self, path: str) -> bool:
        for folder in ancestors(path):
            if folder in self.foreign_homes:
                return True
            if folder in self.packages.node or folder in self.packages.python_is_library:
                return False
        return False


def _framework_signs(path: str, facts: Facts) -> set[str]:
    names = set(facts.imports)
    if "INSTALLED_APPS" in facts.python_source:
        names |= facts.strings
    if path.endswith(".feature"):
        names.add("behave")  # its steps need not import it
    return {name.partition(".")[0] for name in names}


def _within(folder: str, path: str) -> str:
    return path.removeprefix(f"{folder}/") if folder else path
