"""Signs that the search missed a way in. They turn `unused` into `unsure`."""

import re
from collections.abc import Iterator

from onscope.tools.unused.conventions import PLUG_IN_FOLDER
from onscope.tools.unused.facts import Facts
from onscope.tools.unused.folders import IN_FOLDER, is_own_code
from onscope.tools.unused.imports import INDEX, ImportGraph
from onscope.tools.unused.kinds import ASSETS, CODE, Kind, is_test, kind_of
from onscope.tools.unused.mentions import IN_PROSE
from onscope.tools.unused.project import ancestors, beside, folder_of
from onscope.tools.unused.roots import Roots

GENERATED = re.compile(r"(?i)(^|[\W_])(gen|generated|autogen)($|[\W_])")
HOLDS_ONLY_VALUES = re.compile(r"settings|config|version|secret|env|credential")
GENERATED_FROM_DATA = re.compile(r"contentlayer|prisma|graphql|_pb2")
VARIANT = re.compile(r"(.+)[-_@.]([^\W_]+)\.\w+")
LEFTOVER = re.compile(r"(?i)old|new|bak|backup|copy|draft|final|orig|unused|v?\d+")
NO_PLUG_IN = re.compile(r"(^|/)_\w*\.py$")


class BlindSpots:
    def __init__(
        self, roots: Roots, graph: ImportGraph, ignored: set[str], reached: dict[str, str]
    ) -> None:
        self.project = roots.project
        self.facts: dict[str, Facts] = roots.facts
        self.roots = roots
        self.graph = graph
        self.ignored = ignored
        self.reached = reached  # each file, with the doubt about it
        self.live = [p for p in sorted(reached) if not is_test(p) and not p.endswith("__init__.py")]
        self.program_folders = {
            folder for p in self.live if kind_of(p) is Kind.PYTHON for folder in ancestors(p)
        }
        self.loaders = [
            p for p in sorted(reached) if is_own_code(p) and self.facts[p].loads_blindly
        ]

    def doubts(self) -> Iterator[tuple[str, str]]:
        """Files that were not reached, each with the reason why that proves nothing."""
        live_kinds = set(map(kind_of, self.live))
        is_a_program = bool(live_kinds & (CODE | {Kind.TEMPLATE}))
        hidden, blind = dict(self._hidden_importers()), dict(self._blind_importers())
        packages = self.roots.packages
        for path in (path for path in self.project.paths if path not in self.reached):
            kind = kind_of(path)
            if not is_a_program or (kind in CODE and kind not in live_kinds):
                yield path, "no entry point was found"
            elif kind in hidden:
                yield path, hidden[kind]
            elif kind in blind and (packages.builds_private_names or not packages.is_private(path)):
                yield path, blind[kind]
            elif kind is Kind.PYTHON and self._stands_alone(folder_of(path)):
                yield path, "in a folder that cannot be imported: may be read or run by hand"
            elif kind is Kind.MEDIA and (original := self._original(path)):
                yield path, f"may be picked as a variant of {original}"
        for path in self._loaded_with_their_folder():
            if path not in self.reached:
                yield path, "its whole folder may be loaded"

    def _blind_importers(self) -> Iterator[tuple[Kind, str]]:
        # A loader is explained by modules that are in use without being imported: a string names
        # them or their folder, or the loader's own file leads to them.
        loaded = {(kind_of(p), self.reached[p]) for p in self.live if self._is_loose(p)}
        named = {kind for kind, why in loaded if not why or why.endswith(IN_FOLDER.format(""))}
        for path in self.loaders:
            if kind_of(path) not in named and not any(path in why for _, why in loaded):
                yield kind_of(path), f"{path} imports by a name that could be any"

    def _hidden_importers(self) -> Iterator[tuple[Kind, str]]:
        for path in sorted(self.reached):
            kind = kind_of(path)
            if self.facts[path].unread and kind in CODE | ASSETS:
                reason = f"{path} could not be read, and may use it"
                yield from ((other, reason) for other in CODE | ASSETS)
            if not is_test(path) and any(
                self._is_unseen(kind, n) for n in self.facts[path].imports
            ):
                yield kind, f"{path} imports generated or ignored code, which may use it"

    def _is_unseen(self, kind: Kind, name: str) -> bool:
        parts = re.sub(r"\.[jt]s$", "", name.lower()).split("." if kind is Kind.PYTHON else "/")
        if GENERATED_FROM_DATA.search(name):
            return False
        owner = "/".join(filter(None, parts[-3:-1]))
        is_module = owner in self.project.stems and owner not in self.project.folders
        if kind is Kind.PYTHON and is_module:
            parts.pop()  # in `from .report import gen_links`, the last name is no module
        if not (name.startswith((".", "@/", "~/")) or parts[0] in self.ignored):
            parts = parts if parts[0] in self.project.folders else []
        return any(
            (part in self.ignored or GENERATED.search(part)) and not HOLDS_ONLY_VALUES.search(part)
            for part in parts
            if part not in self.project.stems and part not in self.project.folders
        )

    def _stands_alone(self, folder: str) -> bool:
        """No program is in `2-classes/`, and no import can name it, so it holds samples."""
        is_importable = not folder or folder.rpartition("/")[2].isidentifier()
        return not is_importable and folder not in self.program_folders

    def _original(self, path: str) -> str | None:
        """Platforms, themes and screen sizes choose among `a.png`, `a-dark.png` and `a_2x.png`."""
        match = VARIANT.fullmatch(path.rpartition("/")[2])
        if not match or LEFTOVER.fullmatch(match[2]):
            return None
        namesakes = self.project.stems.get(beside(path, match[1]), [])
        return next((other for other in namesakes if other in self.reached), None)

    def _is_loose(self, path: str) -> bool:
        """Code that is neither imported nor a known way in."""
        if kind_of(path) not in CODE or path in self.graph.importer or NO_PLUG_IN.search(path):
            return False
        return not self.roots.is_entry(path)

    def _starts_program(self, path: str) -> bool:
        """It is run or exported at the top of the project, and imports the files around it."""
        folder = folder_of(path).removeprefix("src/")
        is_named = not self.reached[path] or self.reached[path].startswith(IN_PROSE.split("{")[0])
        is_run = self.facts[path].is_script or is_named
        is_run |= path in self.roots.packages.export_sources
        is_top = "/" not in folder and not PLUG_IN_FOLDER.fullmatch(folder)
        return is_run and is_top and path in self.graph.heads and not self.loaders

    def _loaded_with_their_folder(self) -> Iterator[str]:
        """Code that is loaded by convention looks like this: a folder that nothing imports from."""
        entries = [p for p in self.live if kind_of(p) in CODE and self.roots.is_entry(p)]
        entries += filter(self._starts_program, self.live)
        ordinary = {"", *(folder for path in entries for folder in ancestors(path))}
        ordinary |= self.graph.entered | self.graph.entered_trees
        for folder, children in self.project.children.items():
            loose = list(filter(self._is_loose, children))
            has_loaded_peer = not self.reached.keys().isdisjoint(loose)
            is_conventional = any(map(PLUG_IN_FOLDER.fullmatch, folder.split("/")[-2:]))
            is_conventional &= (
                f"{folder}/wsgi.py" not in self.project.present
            )  # a site's own package
            is_suspect = is_conventional or bool(self.loaders)
            if folder not in ordinary:
                yield from loose if is_suspect or has_loaded_peer or len(loose) > 2 else []
            elif is_conventional and has_loaded_peer:  # another back end, to be named in settings
                yield from loose
            elif is_suspect:
                yield from filter(INDEX.search, loose)
