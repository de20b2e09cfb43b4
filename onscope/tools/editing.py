"""Tools that change the text of a file. Each proposes a change; none writes."""

import re

from onscope.errors import ToolError
from onscope.tools.changes import text_change
from onscope.tools.entries import Entry, entries
from onscope.tools.roles import (
    Content,
    File,
    Key,
    KeyValue,
    Line,
    NewFile,
    NewPassage,
    NewText,
    OldText,
    Passage,
    Place,
)
from onscope.tools.text import TextFile, read_text
from onscope.tools.tool import Output, tool
from onscope.tools.workspace import Workspace
from onscope.words import clip, contains, whole

LITERAL = re.compile(r"-?[\d.]+|true|false|null|none|[\[{].*", re.IGNORECASE)
QUOTES_ITS_STRINGS = (".py", ".json", ".toml", ".js", ".ts")


@tool(group="code", does=["create", "rewrite"], keywords="create new save 作成 新規 保存")
def write_file(workspace: Workspace, path: NewFile, content: Content) -> Output:
    """Write a new file with this content."""
    exists = workspace.locate(path).exists()
    file = read_text(workspace.file(path)) if exists else None
    return propose(workspace, path, file, _ending_in_newline(content))


@tool(group="code", does=["edit"], keywords="set setting option value 設定 値 変更")
def set_value(workspace: Workspace, path: File, key: Key, value: KeyValue) -> Output:
    """Give a setting in a file a new value."""
    file = read_text(workspace.file(path))
    every = entries(file.text)
    found = [each for each in every if each.key == key] or [e for e in every if e.name == key]
    if len(found) != 1:
        known = ", ".join(each.key for each in (found or every)[:12]) or "none"
        raise ToolError(f"{path} has {len(found)} settings named {key}. Its settings: {known}.")
    start, end = found[0].span
    gap = " " if start == end and file.text[:start].endswith((" =", ":")) else ""  # it was empty
    text = file.text[:start] + gap + _in_the_style_of(found[0], value, path) + file.text[end:]
    return propose(workspace, path, file, text)


@tool(group="code", does=["edit"], keywords="replace rename substitute everywhere 置換 置き換")
def replace_text(workspace: Workspace, path: File, old: OldText, new: NewText) -> Output:
    """Replace every occurrence of a word or phrase in a file."""
    file = read_text(workspace.file(path))
    if not old or not whole(old).search(file.text):
        raise ToolError(f"{path} does not contain {clip(old, 60)!r}.")
    # Where the new text holds the old, what is already new must not be replaced again.
    pattern = re.compile(f"{whole(new).pattern}|{whole(old).pattern}") if old in new else whole(old)
    return propose(workspace, path, file, pattern.sub(lambda _: new, file.text))


@tool(group="code", does=["add"], keywords="append prepend insert line header 追加 追記")
def add_lines(workspace: Workspace, path: File, text: Content, at: Place = "end") -> Output:
    """Add lines at the end or the start of a file."""
    file = read_text(workspace.file(path))
    old, added = file.text, _ending_in_newline(text)
    if not added.strip():
        raise ToolError("The text is empty. Give the lines to add.")
    if at == "end":
        return propose(workspace, path, file, _ending_in_newline(old) + added)
    shebang = _ending_in_newline(old.partition("\n")[0]) if old.startswith("#!") else ""
    return propose(workspace, path, file, shebang + added + old[len(shebang) :])


@tool(group="code", does=["cut"], keywords="delete drop line 行 削除")
def remove_lines(workspace: Workspace, path: File, containing: Line) -> Output:
    """Remove the lines of a file that contain a text."""
    file = read_text(workspace.file(path))
    lines = file.text.splitlines(keepends=True)
    gone = [line for line in lines if contains(line, containing.strip())]
    if not gone or not containing.strip():
        raise ToolError(f"No line of {path} contains {clip(containing, 60)!r}.")
    return propose(workspace, path, file, "".join(line for line in lines if line not in gone))


@tool(group="code", does=["edit", "add", "cut", "rewrite"], keywords="change fix modify 編集 修正")
def edit_file(workspace: Workspace, path: File, old: Passage, new: NewPassage) -> Output:
    """Replace one line or passage of a file with new text."""
    file = read_text(workspace.file(path))
    if old == new:
        raise ToolError("old and new are the same. Give the changed text as new.")
    whole_lines = list(re.finditer(rf"(?m)(?<![^\n])([ \t]*){re.escape(old)}[ \t]*$", file.text))
    places = whole_lines or list(re.finditer(f"(){re.escape(old)}", file.text))
    if len(places) != 1 or not old:
        advice = "Add a neighbouring line." if places else "Copy it exactly from the file."
        raise ToolError(f"{clip(old, 60)!r} occurs {len(places)} times in {path}. {advice}")
    (start, end), indent = places[0].span(), places[0][1]
    if whole_lines and not new:
        end += 1  # the line goes, not just its text
    elif indent and not new.startswith(indent):  # small models drop the indentation
        first, *rest = new.split("\n")
        kept = all(line.startswith(indent) for line in rest if line)
        new = "\n".join([indent + first.lstrip(), *(("" if kept else indent) + r for r in rest)])
    return propose(workspace, path, file, file.text[:start] + new + file.text[end:])


def propose(workspace: Workspace, path: str, file: TextFile | None, text: str) -> Output:
    path = workspace.relative(workspace.locate(path))
    if file and text == file.text:
        return Output(f"{path} is already as asked.")
    change = text_change(path, file, text)
    new, old = clip(change.lines("+"), 160), clip(change.lines("-"), 160)
    summary = f"now has: {new}" if new or not old else f"no longer has: {old}"
    return Output(f"{path} {summary}", changes=[change])


def _ending_in_newline(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"


def _in_the_style_of(entry: Entry, value: str, path: str) -> str:
    if "\n" in value or entry.value.count("(") != entry.value.count(")"):
        raise ToolError("The value spans several lines. Use edit_file.")
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1]
    if value.lower() in ("true", "false") and entry.value.lower() in ("true", "false"):
        value = value.title() if entry.value.istitle() else value.lower()
    needs_quotes = path.endswith(QUOTES_ITS_STRINGS) and not LITERAL.fullmatch(value)
    if quote := entry.quote or ('"' if needs_quotes else ""):
        return quote + value.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote
    return value
