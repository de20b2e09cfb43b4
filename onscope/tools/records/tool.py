"""The tools over records. Code writes their queries, from the request: see planning/routines."""

from dataclasses import replace
from difflib import unified_diff
from pathlib import PurePosixPath

from onscope.errors import ToolError
from onscope.tools.editing import propose
from onscope.tools.entries import entries
from onscope.tools.records.query import Query, picked
from onscope.tools.records.rendering import rendered
from onscope.tools.records.sheet import Record, Sheet, load
from onscope.tools.text import read_text
from onscope.tools.tool import Output, tool
from onscope.tools.workspace import Workspace

SHOWN_LINES = 200


@tool(group="data", read_only=True, does=["pick"])
def pick_records(workspace: Workspace, query: Query) -> Output:
    """Filter, sort, count or add up lines, rows or files."""
    sheet = load(workspace, query.paths, query.unit)
    records = picked(query, sheet, workspace)
    if query.must_match and not records:
        raise ToolError(f"Nothing fits: {_account(query, sheet, records)}.")
    lines = rendered(query, sheet, records).splitlines() or ["(none)"]
    more = [f"[{len(lines) - SHOWN_LINES} more not shown]"] * (len(lines) > SHOWN_LINES)
    return Output("\n".join([*lines[:SHOWN_LINES], *more, f"({_account(query, sheet, records)})"]))


@tool(group="data", does=["save", "create"])
def save_records(workspace: Workspace, query: Query, to: str, append: bool = False) -> Output:
    """Filter, sort, merge or convert lines, rows or files, and write them to a file."""
    sheet = load(workspace, query.paths, query.unit)
    records = picked(query, sheet, workspace)
    file = read_text(workspace.file(to)) if workspace.locate(to).exists() else None
    if file and append and (own := load(workspace, [to])).kind == sheet.kind and not query.fields:
        load(workspace, [*query.paths, to])  # refuses rows that have other columns
        text = own.text_with(own.records + records)
    else:
        is_a_part = sheet.kind == "sections" and to not in query.paths
        layout = replace(sheet, head="") if is_a_part else sheet
        text = rendered(query, layout, records, PurePosixPath(to).suffix or ".txt")
        text = text.rstrip("\n") + "\n" if is_a_part else text
        if file and append and file.text:
            text = file.text.removesuffix("\n") + "\n" + text
    proposal = propose(workspace, to, file, text)
    gone = len(sheet.records) - len(records) if to in query.paths else 0
    account = f"removed {gone}, kept " * bool(gone) + _account(query, sheet, records)
    return replace(proposal, text=f"{to}: {account}")


@tool(group="data", read_only=True, does=["compare"])
def compare_files(workspace: Workspace, first: str, second: str) -> str:
    """Show how two files or two folders differ."""
    if first.endswith("/"):
        ours, theirs = (
            {
                r.path.removeprefix(folder): r.text
                for r in load(workspace, [folder], "files").records
            }
            for folder in (first, second)
        )
        found = [
            f"{name}: "
            + (
                "differs"
                if name in ours and name in theirs
                else f"only in {first}"
                if name in ours
                else f"only in {second}"
            )
            for name in {**ours, **theirs}
            if ours.get(name) != theirs.get(name)
        ]
    else:
        found = _differences(
            {path: read_text(workspace.file(path)).text for path in (first, second)}
        )
    return "\n".join(found[:SHOWN_LINES]) or f"{first} and {second} are the same."


def _differences(texts: dict[str, str]) -> list[str]:
    """By setting if that accounts for every line that differs, or else by line."""
    if len(texts) < 2:
        return []
    first, second = texts
    lines = list(unified_diff(*(text.splitlines() for text in texts.values()), n=0))[2:]
    changed = [line for line in lines if line[0] in "+-" and line[1:].strip()]
    if not all(entries(line[1:]) for line in changed):
        return [f"only in {first if line[0] == '-' else second}: {line[1:]}" for line in changed]
    ours, theirs = ({e.key: e.value for e in entries(text)} for text in texts.values())
    return [
        f"{key}: {ours.get(key, '(missing)')} in {first}, {theirs.get(key, '(missing)')} in {second}"
        for key in {**ours, **theirs}
        if ours.get(key) != theirs.get(key)
    ]


def _account(query: Query, sheet: Sheet, records: list[Record]) -> str:
    figure = (
        f"{query.figure} of {query.fields[0].lstrip('@')} over "
        if query.fields and query.figure
        else ""
    )
    share = f"{len(records)} of {len(sheet.records)} {sheet.kind}"
    sources = ", ".join(query.paths[:5]) + ", …" * (len(query.paths) > 5)
    return f"{figure}{share} in {sources}; {query}"
