"""Follows references from the entry points. What they never reach is unused.

Every doubt counts as a reference, so a file is only `unused` when there is none.
"""

import gc
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from onscope.tools.unused.blind_spots import BlindSpots
from onscope.tools.unused.folders import Folders
from onscope.tools.unused.imports import ImportGraph, Imports
from onscope.tools.unused.kinds import CODE, Kind, is_test, kind_of
from onscope.tools.unused.mentions import Mentions
from onscope.tools.unused.packages import Packages
from onscope.tools.unused.project import Link, Lookup, Project
from onscope.tools.unused.python_choices import spell_out_names
from onscope.tools.unused.roots import Roots
from onscope.tools.unused.unlisted import find_unlisted
from onscope.tools.unused.workers import read_all
from onscope.tools.workspace import Workspace


class Finding(BaseModel):
    path: str
    reason: str


class Findings(BaseModel):
    unused: list[Finding]
    unsure: list[Finding]  # reported, never moved


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Syntax trees have no cycles, and searching them for some takes a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def analyse(workspace: Workspace) -> Findings:
    project = Project(workspace.files())
    facts = read_all(workspace.root, project.paths)
    spell_out_names(facts)
    packages = Packages(project, facts, workspace.root.name)
    imports = Imports(project, packages.own_names, packages.dependencies)
    import_links = {
        path: [link for name in sorted(fact.imports) for link in imports.links(path, name)]
        for path, fact in facts.items()
    }
    graph = ImportGraph(project, import_links)
    mentions = Mentions(project, imports, Folders(project, facts, graph, packages))
    search = _Search(
        packages, lambda path: [*import_links[path], *mentions.links(path, facts[path])]
    )

    roots = Roots(project, facts, packages, graph)
    unlisted = find_unlisted(workspace.root, project)
    search.start((path, "") for path in unlisted.link_targets)
    search.start((path, "") for path in project.paths if roots.is_used(path))
    search.start(
        (path, doubt)
        for path in project.paths
        if path not in search.doubts and (doubt := roots.doubt(path))
    )
    search.start(BlindSpots(roots, graph, unlisted.module_names, dict(search.doubts)).doubts())

    unreached = [path for path in project.paths if path not in search.doubts]
    return Findings(
        unused=[Finding(path=path, reason=_why_unused(path, graph.importer)) for path in unreached],
        unsure=[
            Finding(path=p, reason=doubt) for p, doubt in sorted(search.doubts.items()) if doubt
        ],
    )


class _Search:
    def __init__(self, packages: Packages, links_of: Callable[[str], list[Link]]) -> None:
        self.project = packages.project
        self.packages = packages
        self.links_of = links_of
        self.doubts: dict[str, str] = {}  # every file reached; empty once its use is plain
        self.followed: set[tuple[Link, bool]] = set()  # each just once, which keeps time linear
        self.pending: deque[str] = deque()

    def start(self, roots: Iterable[tuple[str, str]]) -> None:
        for path, doubt in roots:
            self._reach(path, doubt)
        while self.pending:
            self._follow(self.pending.popleft())

    def _follow(self, path: str) -> None:
        from_test = is_test(path)
        for link in self.links_of(path):
            if (link, from_test) in self.followed:
                continue
            self.followed.add((link, from_test))
            for target in self.project.find(link.lookup):
                if from_test and _only_sweeps(link.lookup, target):
                    continue
                if link.skips_private and self.packages.is_private(target):
                    continue
                doubt = link.doubt.format(path)
                if from_test and not doubt and not is_test(target):
                    doubt = "only tests use it"
                if target != path:
                    self._reach(target, doubt)

    def _reach(self, path: str, doubt: str) -> None:
        if path not in self.doubts:
            self.pending.append(path)
        # The least reason is kept, so that the report does not depend on the order of a set.
        self.doubts[path] = min(doubt, self.doubts.get(path, doubt))


def _only_sweeps(lookup: Lookup, target: str) -> bool:
    """A test that goes through all of the product's templates needs no one of them."""
    takes_all = lookup.by in {"folder", "tree"} or (
        lookup.by == "pattern" and re.search(r"(^|/)\*(\.\w+)?$", lookup.key) is not None
    )
    return takes_all and kind_of(target) is Kind.TEMPLATE


def _why_unused(path: str, importers: dict[str, str]) -> str:
    if path in importers:
        return f"only unused files import it, such as {importers[path]}"
    return "nothing imports it" if kind_of(path) in CODE else "nothing in use refers to it"
