"""Tools that move, copy and trash whole files. Each proposes changes; none makes them."""

from pathlib import PurePosixPath

from onscope.errors import ToolError
from onscope.tools.changes import Change
from onscope.tools.roles import Destination, File, Files
from onscope.tools.tool import Output, tool
from onscope.tools.workspace import Workspace


@tool(group="code", does=["move"], keywords="rename relocate archive 移動 名前 リネーム")
def move_file(workspace: Workspace, path: File, to: Destination) -> Output:
    """Move or rename a file or folder."""
    changes = [Change("moved", old, to=new) for old, new in _pairs(workspace, path, to)]
    return Output(f"Moved {path} to {to}", changes=changes)


@tool(group="code", does=["copy"], keywords="duplicate backup コピー 複製")
def copy_file(workspace: Workspace, path: File, to: Destination) -> Output:
    """Copy a whole file or folder."""
    changes = [Change("created", new, copy_of=old) for old, new in _pairs(workspace, path, to)]
    return Output(f"Copied {path} to {to}", changes=changes)


@tool(group="code", does=["trash"], keywords="delete remove tidy clean 削除 整理")
def trash_files(workspace: Workspace, paths: Files) -> Output:
    """Remove files. They can be restored."""
    files = sorted({file for path in paths for file in _files_at(workspace, path)})
    return Output(f"Trashed {', '.join(files)}", changes=[Change("trashed", f) for f in files])


def _files_at(workspace: Workspace, path: str) -> list[str]:
    real = workspace.locate(path)
    if (workspace.root / path).is_symlink():  # following it would take away its target instead
        raise ToolError(f"{path} is a symlink. The tools move and trash only real files.")
    if real == workspace.root:
        raise ToolError("That is the whole workspace. Name files or a folder in it.")
    if not real.is_dir():
        return [workspace.relative(workspace.file(path))]
    inside = [file for file in workspace.files() if file.startswith(workspace.relative(real) + "/")]
    if not inside:
        raise ToolError(f"{path} holds no files.")
    return inside


def _pairs(workspace: Workspace, path: str, to: str) -> list[tuple[str, str]]:
    """(old path, new path) for each file, by the rules of `mv`."""
    files = _files_at(workspace, path)
    source, target = workspace.locate(path), workspace.locate(to)
    if target.is_dir() or (to.endswith("/") and source.is_file()):
        target /= source.name
    pairs = []
    for file in files:
        within = PurePosixPath(file).relative_to(workspace.relative(source))
        new = workspace.locate(workspace.relative(target / within))
        if new.exists():
            raise ToolError(f"{workspace.relative(new)} already exists, and is not overwritten.")
        pairs.append((file, workspace.relative(new)))
    return pairs
