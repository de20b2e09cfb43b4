"""How two files, or two folders, differ."""

from collections import Counter

from onscope.tools.entries import entries
from onscope.tools.records.sheet import load
from onscope.tools.text import read_text
from onscope.tools.workspace import Workspace

UNSEEN = "They differ only in the order of their lines, in spacing or in how they are saved."


def between_folders(workspace: Workspace, first: str, second: str) -> list[str]:
    ours, theirs = (
        {
            file.path.removeprefix(folder): file.content()
            for file in load(workspace, [folder], "files").records
        }
        for folder in (first, second)
    )
    verdicts = dict.fromkeys(theirs, f"only in {second}")
    verdicts |= {name: "differs" if name in theirs else f"only in {first}" for name in ours}
    return [
        f"{name}: {verdicts[name]}" for name in ours | theirs if ours.get(name) != theirs.get(name)
    ]


def between_files(workspace: Workspace, first: str, second: str) -> list[str]:
    """By setting if that accounts for every line that differs, or else by line."""
    files = [read_text(workspace.file(path)) for path in (first, second)]
    if files[0] == files[1]:
        return []
    ours, theirs = (Counter(filter(str.strip, file.text.splitlines())) for file in files)
    odd = [(first, line) for line in (ours - theirs).elements()]
    odd += [(second, line) for line in (theirs - ours).elements()]
    by_line = [f"only in {path}: {line}" for path, line in odd]
    if not all(entries(line) for _, line in odd):
        return by_line
    settings = [entries(file.text) for file in files]
    old, new = ({entry.key: entry.value for entry in each} for each in settings)
    if len(old) + len(new) < sum(map(len, settings)):  # a key that recurs would hide a difference
        return by_line or [UNSEEN]
    by_setting = [
        f"{key}: {old.get(key, '(missing)')} in {first}, {new.get(key, '(missing)')} in {second}"
        for key in old | new
        if old.get(key) != new.get(key)
    ]
    return by_setting or by_line or [UNSEEN]
