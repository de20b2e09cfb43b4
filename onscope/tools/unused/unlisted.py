"""What the workspace does not list, but can still use a file: symlinks and ignored code."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from onscope.tools.unused.kinds import CODE, kind_of
from onscope.tools.unused.project import Project, fold
from onscope.tools.workspace import NEVER_LISTED, OFF_LIMITS


@dataclass
class Unlisted:
    link_targets: list[str] = field(default_factory=list)
    module_names: set[str] = field(default_factory=set)  # only the names: no such file is read


def find_unlisted(root: Path, project: Project) -> Unlisted:
    found = Unlisted()
    pending = [""]
    while pending:
        folder = pending.pop()
        is_listed = not folder or f"/{fold(folder)}" in project.folders
        for entry in _entries(root / folder):
            path = f"{folder}/{entry.name}".lstrip("/")
            if entry.is_symlink():
                found.link_targets += _targets(root, project, entry.path)
            elif entry.is_dir():
                if is_listed and entry.name not in NEVER_LISTED | OFF_LIMITS:
                    pending.append(path)
            elif kind_of(path) in CODE and path not in project.present:
                name = entry.name.rpartition(".")[0] if is_listed else folder.rpartition("/")[2]
                found.module_names.add(fold(name))
    return found


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _targets(root: Path, project: Project, link: str) -> list[str]:
    target = Path(os.path.realpath(link))
    if not target.is_relative_to(root):
        return []
    path = target.relative_to(root).as_posix()
    return [path] if path in project.present else project.under(path)
