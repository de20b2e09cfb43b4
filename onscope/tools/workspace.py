"""The folder that the tools work in, and the fence around it."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path

from pathspec import GitIgnoreSpec

from onscope.errors import OnscopeError, ToolError

OFF_LIMITS = frozenset({".git", ".onscope"})
# Installed or generated, and large: skipped even where no .gitignore says so.
NEVER_LISTED = frozenset({"node_modules", "__pycache__", ".venv", ".langgraph_api"})
MAX_FILES = 200_000

IgnoreRules = list[tuple[str, GitIgnoreSpec]]  # (folder prefix, its .gitignore), outermost first


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def locate(self, path: str, *, even_if_ignored: bool = False) -> Path:
        """Where a path leads, symlinks followed. Refuses what the tools may not touch."""
        try:
            real = (self.root / path).resolve()
            real.exists()  # an overlong name fails here
        except (OSError, RuntimeError, ValueError) as error:
            raise ToolError(f"{path[:80]!r} is not a usable path.") from error
        if not real.is_relative_to(self.root):
            raise ToolError(f"{path} is outside the workspace. Use a relative path inside it.")
        if any(part.casefold() in OFF_LIMITS for part in real.relative_to(self.root).parts):
            raise ToolError(f"{path} is off limits.")
        if not even_if_ignored and real != self.root and self._ignored(real):
            raise ToolError(f"{path} is ignored by .gitignore, so the tools leave it alone.")
        return real

    def file(self, path: str) -> Path:
        """Like `locate`, for a file that has to exist."""
        real = self.locate(path)
        if real.is_dir():
            raise ToolError(f"{path} is a folder. Name a file in it.")
        if not real.is_file():
            similar = get_close_matches(path, self.files()[:5000], n=2, cutoff=0.7)
            hint = f" Similar: {', '.join(similar)}." if similar else ""
            raise ToolError(f"{path} does not exist.{hint}")
        return real

    def private_folder(self) -> Path:
        """Where onscope keeps its own files, out of git's sight."""
        folder = self.root / ".onscope"
        ignore = folder / ".gitignore"
        # The workspace may be somebody else's repository, and a link could lead anywhere.
        if folder.is_symlink() or any(each.is_symlink() for each in folder.glob("*")):
            raise OnscopeError(f"{folder} is or holds a symlink. Remove the link.")
        try:
            folder.mkdir(exist_ok=True)
            if not ignore.exists():
                ignore.write_text("*\n")
        except OSError as error:
            raise OnscopeError(
                f"Cannot write to {folder} ({error.strerror}). Use a folder that you can write to."
            ) from error
        return folder

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def files(self) -> list[str]:
        """Every regular file that git would see, sorted. Symlinks are not followed or listed."""
        found = []
        for path in self._walk():
            found.append(path)
            if len(found) > MAX_FILES:
                raise ToolError(f"The workspace has over {MAX_FILES:,} files. Use a subfolder.")
        return sorted(found)

    def _walk(self) -> Iterator[str]:
        pending = [(self.root, "", self._root_rules())]
        while pending:
            folder, prefix, rules = pending.pop()
            rules = rules + _read_rules(folder / ".gitignore", prefix)
            try:
                entries = list(os.scandir(folder))
            except OSError:
                continue
            if prefix and any(entry.name == "pyvenv.cfg" for entry in entries):
                continue  # a virtual environment, whatever its name
            for entry in entries:
                path = prefix + entry.name
                if entry.name.casefold() in OFF_LIMITS or entry.name in NEVER_LISTED:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    if not _is_ignored(rules, path + "/"):
                        pending.append((Path(entry.path), path + "/", rules))
                elif entry.is_file(follow_symlinks=False) and not _is_ignored(rules, path):
                    yield path

    def _root_rules(self) -> IgnoreRules:
        return _read_rules(self.root / ".git" / "info" / "exclude", "")

    def _ignored(self, real: Path) -> bool:
        rules, prefix = self._root_rules(), ""
        for part in real.relative_to(self.root).parts:
            rules += _read_rules(self.root / prefix / ".gitignore", prefix)
            path = prefix + part
            prefix = path + "/"
            is_folder = self.root / path != real or real.is_dir()
            if _is_ignored(rules, prefix if is_folder else path):
                return True
        return False


def is_pattern(path: str) -> bool:
    """Whether it stands for many files: a folder, written with a closing slash, or a glob."""
    return path.endswith("/") or "*" in path


def matches(path: str, pattern: str) -> bool:
    """A `*` also crosses folders, which is what people mean by `src/*.py`."""
    if pattern.endswith("/"):
        return pattern == "./" or path.startswith(pattern) or matches(path, pattern + "*")
    if "*" not in pattern and "?" not in pattern:
        return path == pattern
    glob = pattern.replace("**/", "*")
    return fnmatchcase(path, glob) or ("/" not in glob and fnmatchcase(Path(path).name, glob))


def matches_any(path: str, patterns: Iterable[str]) -> bool:
    return any(matches(path, pattern) for pattern in patterns)


def _read_rules(file: Path, prefix: str) -> IgnoreRules:
    if not file.is_file():
        return []
    lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return [(prefix, GitIgnoreSpec.from_lines(filter(_is_valid_rule, lines)))]


def _is_valid_rule(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:  # git skips such a line too
        return False
    return True


def _is_ignored(rules: IgnoreRules, path: str) -> bool:
    for prefix, spec in reversed(rules):  # the innermost .gitignore has the last word
        verdict = spec.check_file(path.removeprefix(prefix)).include
        if verdict is not None:
            return verdict
    return False
