"""What the manifests say: names, dependencies, and which files are a library's public API."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from onscope.tools.unused.bundlers import bundler_settings, names_a_module
from onscope.tools.unused.facts import Facts
from onscope.tools.unused.kinds import Kind, is_test, kind_of
from onscope.tools.unused.project import Lookup, Project, ancestors, fold, folder_of, within
from onscope.tools.unused.tokens import trimmed

PYTHON_MANIFESTS = {"pyproject.toml", "setup.py", "setup.cfg"}
PLAIN_PATH = re.compile(r"(\.?/)?\w[\w./-]*")
PRIVATE = re.compile(r"(^|/)_(?!_init__)")
PRIVATE_NAME = re.compile(r"^([\w.*]*[./]_\w*|_)\*(\.py)?$")


@dataclass
class NodePackage:
    dependencies: set[str]
    open_folders: tuple[str, ...]  # starts of the paths that may be imported from outside


class Packages:
    def __init__(self, project: Project, facts: dict[str, Facts], root_name: str) -> None:
        self.project = project
        self.facts = facts
        self.own_names = {_as_module(root_name)}
        self.own_names.update(fold(top) for top in project.children if top and "/" not in top)
        self.node: dict[str, NodePackage] = {}
        self.python_is_library: dict[str, bool] = {}
        self.dependencies: set[str] = set()
        self.export_sources: set[str] = set()  # src/a.ts, where `exports` names dist/a.mjs
        local: set[str] = set()
        for path in project.paths:
            folder, _, name = path.rpartition("/")
            if name == "package.json":
                manifest = _parse(facts[path].text)
                local.add(str(manifest.get("name")))
                self.node[folder] = self._node_package(folder, manifest)
                self.dependencies |= self.node[folder].dependencies
            elif self._is_python_manifest(path) and not self.python_is_library.get(folder):
                self.python_is_library[folder] = self._is_python_library(path)
        self.dependencies -= local

    def node_root(self, path: str) -> str | None:
        return next((folder for folder in ancestors(path) if folder in self.node), None)

    def may_be_public(self, path: str) -> bool:
        if kind_of(path) is Kind.PYTHON and PRIVATE.search(path):
            return False
        root = self.node_root(path)
        is_node = kind_of(path) is not Kind.PYTHON
        if (
            is_node
            and root is not None
            and fold(f"/{path}").startswith(self.node[root].open_folders)
        ):
            return True
        if folder_of(path) in self.python_is_library and self._has_packages(folder_of(path)):
            return False  # a module beside the packages is shipped only if the manifest names it
        return self._is_in_python_library(path)

    def is_private(self, path: str) -> bool:
        """A library's users do not hand it the name of such a module."""
        is_marked = kind_of(path) is Kind.PYTHON and PRIVATE.search(path) is not None
        return is_marked and self._is_in_python_library(path)

    @cached_property
    def builds_private_names(self) -> bool:
        own = (facts for path, facts in self.facts.items() if not is_test(path))
        return any(PRIVATE_NAME.search(string) for facts in own for string in facts.strings)

    def _is_python_manifest(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        if name == "setup.py" and self.project.is_package(folder):  # perhaps an ordinary module
            facts = self.facts[path]
            return not facts.understood or facts.is_script or "setuptools" in facts.python_source
        return name in PYTHON_MANIFESTS

    def _is_in_python_library(self, path: str) -> bool:
        homes = (self.python_is_library.get(folder) for folder in ancestors(path))
        return next((is_library for is_library in homes if is_library is not None), False)

    def _has_packages(self, folder: str) -> bool:
        inits = self.project.names.get("__init__.py", [])
        return any(path.startswith(folder) and not is_test(path) for path in inits)

    def _node_package(self, folder: str, manifest: dict[str, Any]) -> NodePackage:
        groups = [value for key, value in manifest.items() if key.lower().endswith("dependencies")]
        dependencies = {name for group in groups if isinstance(group, dict) for name in group}
        scripts = manifest.get("scripts")
        is_started = isinstance(scripts, dict) and not {"start", "dev", "serve"}.isdisjoint(scripts)
        is_shipped = not {"files", "module", "types", "peerDependencies"}.isdisjoint(manifest)
        if "exports" in manifest:
            return NodePackage(dependencies, tuple(set(self._exported(folder, manifest))))
        if manifest.get("private") is True:
            is_open = not manifest
        else:
            main = re.sub(r"\.\w+$", "", str(manifest.get("main", "index")))
            entries = self.project.stems.get(within(folder, main), [])
            offers = any(self.facts[e].exports and not self.facts[e].is_script for e in entries)
            is_built = "main" in manifest and not entries and "/" in trimmed(str(manifest["main"]))
            is_open = is_shipped or not manifest or (not is_started and (offers or is_built))
        return NodePackage(dependencies, ("/",) if is_open else ())

    def _exported(self, folder: str, manifest: dict[str, Any]) -> Iterator[str]:
        settings = bundler_settings(self.project, self.facts, folder, manifest)
        # The search follows such entries itself, so an export's source need not be guessed.
        has_entries = settings is not None and names_a_module(self.project, folder, settings)
        shipped = list(_leaves(manifest.get("files")))
        is_listed = bool(shipped) and all(map(PLAIN_PATH.fullmatch, shipped))
        # A private package is linked into its workspace whole, whatever `files` says.
        ships_only_those = settings is not None and is_listed and not manifest.get("private")
        for target in _leaves(manifest["exports"]):
            if target == "./*" and ships_only_those:
                yield from (within(folder, path) for path in shipped)
            elif "*" in target or target.endswith("/") or not has_entries:
                yield from self._opened_by(folder, target)

    def _opened_by(self, folder: str, target: str) -> list[str]:
        """The folders that an export offers whole. If its source is not found, that is all."""
        is_wild = "*" in target or target.endswith("/")
        if target.endswith(".d.ts") or not (is_wild or kind_of(target) is Kind.JAVASCRIPT):
            return []
        source = re.sub(r"^(dist\w*|build|out|lib)/((esm?|cjs)/)?|[.*].*", "", trimmed(target))
        places = [within(folder, place + source) for place in ("", "src/", "lib/", "source/")]
        if is_wild:
            return [key for key in places if source and key in self.project.folders] or ["/"]
        self.export_sources.update(p for key in places for p in self.project.stems.get(key, []))
        exists = within(folder, target) in self.project.names
        return [] if exists or any(key in self.project.stems for key in places) else ["/"]

    def _is_python_library(self, manifest: str) -> bool:
        facts = self.facts[manifest]
        text = "\n".join([facts.text, *facts.strings])
        names = re.findall(r"""(?m)^name\s*=\s*["']?([\w.-]+)""", text)
        self.own_names.update(map(_as_module, names))
        is_packaged = manifest.endswith("setup.py") or re.search(
            r"(?m)^\[(build-system|metadata|project|tool\.poetry)\]", text
        )
        if not is_packaged or re.search(r"package(-mode)? *= *false|Private ::", text):
            return False
        folder = folder_of(manifest)
        code = self.project.find(Lookup("tree", folder, frozenset({Kind.PYTHON})))
        own = [p for p in code if not is_test(p) and not re.search(r"(^|/)(docs?|examples?)/", p)]
        if any(within(folder, f"{top}app/main.py") in self.project.names for top in ("", "src/")):
            return False  # nobody publishes a package called `app`
        if "[build-system]" not in text and "[project]" in text:
            starts = ("main.py", "app.py", "manage.py")
            if any(f"{folder}/{name}".lstrip("/") in self.project.present for name in starts):
                return False  # it only lists an application's dependencies
        has_command = re.search(r"scripts\]|(console|gui)_scripts", text) or any(
            path.rpartition("/")[2] in {"__main__.py", "main.py", "manage.py"} for path in own
        )
        tops = [
            path
            for path in own
            if path.endswith("/__init__.py")
            and not self.project.is_package(folder_of(folder_of(path)))
        ]
        # A library may have a demo to deploy, but it also has classifiers such as `Topic :: Games`.
        is_deployed = within(folder, "Procfile") in self.project.names and "::" not in text
        if not is_deployed and (not has_command or any(self.facts[top].exports for top in tops)):
            return True
        return self._docs_import(folder, [folder_of(top).rpartition("/")[2] for top in tops])

    def _docs_import(self, folder: str, packages: list[str]) -> bool:
        usage = re.compile(rf"(from|import|module::|:::) ({'|'.join(map(re.escape, packages))})\b")
        docs = self.project.find(Lookup("tree", folder, frozenset({Kind.DOC})))
        return bool(packages) and any(usage.search(self.facts[doc].prose) for doc in docs)


def _as_module(name: str) -> str:
    return fold(name).replace("-", "_")


def _parse(text: str) -> dict[str, Any]:
    try:
        manifest = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _leaves(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, (dict, list)):
            pending += item.values() if isinstance(item, dict) else item
