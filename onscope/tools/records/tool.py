"""The tools over records. Code writes their queries, from the request: see planning/routines."""

from onscope.errors import ToolError
from onscope.tools.changes import text_change
from onscope.tools.records import differences, saving
from onscope.tools.records.query import Query, picked
from onscope.tools.records.record import Record, Sheet
from onscope.tools.records.rendering import rendered
from onscope.tools.records.sheet import load
from onscope.tools.text import read_text
from onscope.tools.tool import Output, tool
from onscope.tools.workspace import Workspace

SHOWN_LINES = 200


@tool(group="data", read_only=True, does=["pick"])
def pick_records(workspace: Workspace, query: Query) -> Output:
    """Filter, sort, count or add up lines, rows or files."""
    sheet = load(workspace, query.paths, query.unit)
    records = picked(query, sheet, workspace)
    account = _account(query, sheet, records)
    if query.must_match and not records:
        raise ToolError(f"Nothing fits: {account}.")
    shown = _shown(rendered(query, sheet, records).splitlines()) or "(none)"
    return Output("\n".join([shown, f"({account})", *sheet.notes]))


@tool(group="data", does=["save", "create"])
def save_records(workspace: Workspace, query: Query, to: str, append: bool = False) -> Output:
    """Filter, sort, merge or convert lines, rows or files, and write them to a file."""
    sheet = load(workspace, query.paths, query.unit)
    records = picked(query, sheet, workspace)
    account = _account(query, sheet, records)
    file = read_text(workspace.file(to)) if workspace.locate(to).exists() else None
    if file and append and file.text:
        text = saving.appended(query, sheet, records, to, file.text)
    elif file and query.paths == [to]:
        text = saving.in_place(query, sheet, records, file.text)
        account += f"; only {', '.join(query.fields)}" * bool(query.fields)
        gone = len(sheet.records) - len(records)
        account = f"removed {gone}, kept {account}" if gone else account
    else:
        text = saving.as_new(query, sheet, records, to)
    path = workspace.relative(workspace.locate(to))
    changes = [] if file and file.text == text else [text_change(path, file, text)]
    return Output("\n".join([f"{to}: {account}", *sheet.notes]), changes=changes)


@tool(group="data", read_only=True, does=["compare"])
def compare_files(workspace: Workspace, first: str, second: str) -> str:
    """Show how two files or two folders differ."""
    between = differences.between_folders if first.endswith("/") else differences.between_files
    return _shown(between(workspace, first, second)) or f"{first} and {second} are the same."


def _shown(lines: list[str]) -> str:
    more = [f"[{len(lines) - SHOWN_LINES} more not shown]"] * (len(lines) > SHOWN_LINES)
    return "\n".join([*lines[:SHOWN_LINES], *more])


def _account(query: Query, sheet: Sheet, records: list[Record]) -> str:
    sources = ", ".join(query.paths[:5]) + ", …" * (len(query.paths) > 5)
    share = f"{len(records)} of {len(sheet.records)} {sheet.kind} in {sources}; {query}"
    if query.figure and query.fields:
        return f"{query.figure} of {query.fields[0].lstrip('@')} over {share}"
    return share
