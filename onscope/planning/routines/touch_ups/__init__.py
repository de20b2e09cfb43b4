"""Small edits whose place the file's own text settles: a cell, a tick, a comment, a neighbour."""

from collections.abc import Callable

from onscope.planning.routines import jobs
from onscope.planning.routines.request import Request
from onscope.planning.routines.touch_ups import cells, code, json_files, lists, rows
from onscope.planning.routines.touch_ups.lines import Edits
from onscope.state import Action, Want
from onscope.tools.records.sheet import Sheet, load

TOUCH_UPS: dict[Callable[[Request, Sheet], Edits], Action] = {
    json_files.mend: "edit",
    rows.add_column: "edit",
    cells.set_cell: "edit",
    rows.add_row: "add",
    json_files.add_entry: "add",
    lists.move_to_a_section: "edit",
    lists.move_to_an_end: "edit",
    lists.tick: "edit",
    code.comment: "edit",
    lists.add_neighbour: "add",
    code.settle_conflicts: "edit",
}


def touch_up(request: Request) -> Want | None:
    if not request.changes or len(request.links) != 1 or not request.files:
        return None
    path, sheet = request.files[0], load(request.workspace, request.files)
    for edits_for, action in TOUCH_UPS.items():
        if edits := edits_for(request, sheet):
            return request.want(action, [path], [jobs.replace(path, *edit) for edit in edits])
    return None
