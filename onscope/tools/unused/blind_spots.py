"""Signs that the search missed a way in. They turn `unused` into `unsure`."""

import re
from collections.abc import Iterator

from onscope.tools.unused.conventions import PLUG_IN_FOLDER
from onscope.tools.unused.facts import Facts
from onscope.tools.unused.kinds import ASSETS, CODE, Kind, is_test, kind_of
from onscope.tools.unused.project import Project, ancestors

GENERATED = re.compile(r"(?i)(^|[\W_])(gen|generated|autogen|registry)($|[\W_])")


def blind_spots(
    project: Project, facts: dict[str, Facts], reached: set[str], imported: set[str]
) -> Iterator[tuple[str, str]]:
    """Files that were not reached, each with the reason why that proves nothing."""
    unreached = [path for path in project.paths if path not in reached]
    live = [p for p in sorted(reached) if not is_test(p) and not p.endswith("__init__.py")]
    live_kinds = {kind_of(path) for path in live}
    hidden = _hidden_importers(project, facts, live)
    for path in unreached:
        kind = kind_of(path)
        if not live_kinds & (CODE | {Kind.TEMPLATE}) or (kind in CODE and kind not in live_kinds):
            yield path, "no entry point was found"
        elif reason := hidden.get(kind):
            yield path, reason
    yield from _folders_loaded_whole(project, facts, reached, imported)


def _hidden_importers(
    project: Project, facts: dict[str, Facts], live: list[str]
) -> dict[Kind, str]:
    hidden = {}
    for path in live:
        kind = kind_of(path)
        if facts[path].unread and kind in CODE | {Kind.TEMPLATE, Kind.STYLE}:
            hidden |= dict.fromkeys(CODE | ASSETS, f"{path} could not be read, and may use it")
        for name in filter(GENERATED.search, facts[path].imports):
            if _is_missing(project, kind, name):
                hidden[kind] = f"{path} imports generated code, which may use it"
    return hidden


def _is_missing(project: Project, kind: Kind, name: str) -> bool:
    parts = name.lower().split("." if kind is Kind.PYTHON else "/")
    is_local = name.startswith((".", "@/", "~/")) or parts[0] in project.folders
    modules = parts[:-1] if kind is Kind.PYTHON and "registry" in parts[-1] else parts
    generated = [re.sub(r"\.[jt]s$", "", part) for part in modules if GENERATED.search(part)]
    return is_local and any(
        part not in project.stems and part not in project.folders for part in generated
    )


def _folders_loaded_whole(
    project: Project, facts: dict[str, Facts], reached: set[str], imported: set[str]
) -> Iterator[tuple[str, str]]:
    """Code that is loaded by convention looks like this: a folder that nothing imports from."""
    has_loader = any(facts[path].loads_blindly for path in reached if not is_test(path))
    in_use = {
        folder
        for path in reached
        if kind_of(path) in CODE and not path.endswith("__init__.py") and not is_test(path)
        if path in imported or facts[path].is_script or "/" not in path
        for folder in ancestors(path)
    }
    for folder, children in project.children.items():
        code = [p for p in children if kind_of(p) in CODE and not p.endswith("__init__.py")]
        loose = [path for path in code if path not in imported]
        if folder in in_use or not loose:
            continue
        is_conventional = any(map(PLUG_IN_FOLDER.fullmatch, folder.split("/")[-2:]))
        has_reached = any(path in reached and not is_test(path) for path in loose)
        if has_loader or is_conventional or has_reached or len(loose) > 2:
            for path in loose:
                yield path, "nothing imports from its folder: it may be loaded as a whole"
