"""Routine jobs, which code can carry out from start to end: filter, sort, count, merge, refile.

A small model cannot do these by eye. Each is told by matching the request's words against what
the files hold, so the wording matters little. Whether and which files may change still follows
from the words alone. A request with words left over is no routine, and is planned step by step.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import product

from onscope.context import Context
from onscope.errors import ToolError
from onscope.planning.routines import (
    comparing,
    contents,
    filing,
    finding,
    one_file,
    splitting,
    templates,
    touch_ups,
)
from onscope.planning.routines.request import Request
from onscope.scope.mentions import Names
from onscope.scope.places import paths_in
from onscope.scope.vocabulary import CHART, SEARCHES_THE_WEB, USES_PYTHON, any_of
from onscope.state import Call, Goal, Want
from onscope.tools.toolbox import Toolbox
from onscope.tools.workspace import is_pattern, matches_any

ROUTINES: list[Callable[[Request], Want | None]] = [
    comparing.comparing,
    templates.from_template,
    splitting.splitting,
    contents.extracting,
    contents.question,
    touch_ups.touch_up,
    contents.in_place,
    contents.into_a_file,
    one_file.one_file,
    filing.about_files,
    finding.finding,
    filing.by_meaning,
    filing.by_extension,
    filing.refiling,
    filing.list_of_files,
]
TRAIL = any_of(
    r"chain|trail|trace|follow|points? to|leads?|next (?:file|one)|until",
    "たど|辿|次のファイル|さかのぼ|まで",
)
BACKUP = re.compile(r"\.(?:bak|orig|backup|old)$|[_.-](?:backup|bak)(?=\.\w+$)")
# The report of a change counts what it did anyway.
HOW_MANY_WERE_THERE = re.compile(
    r"(?i)(?:,? and |,? then |(?<=[.?] ))(?:(?:tell me|say|let me know|report) how many|how many|give me the count)[^.?]*[.?]?$"
    r"|何[件個行][^、。]*教えて(?:ください)?。?$"
)


def with_routines(goal: Goal, names: Names, context: Context) -> Goal:
    """The whole request as one routine, or else each clause that is one."""
    has_own_plan = any(p.search(goal.text) for p in (CHART, USES_PYTHON, SEARCHES_THE_WEB))
    if goal.is_talk or has_own_plan or any(_follows_a_trail(want) for want in goal.wants):
        return goal
    request = Request(goal.text, names, context.workspace)
    if not any(
        want.condition and want.condition.paths and not is_pattern(want.condition.paths[0])
        for want in goal.wants
    ):
        backup, rest = _backup_and_rest(request)
        rest = replace(rest, text=HOW_MANY_WERE_THERE.sub("", rest.text)) if rest.changes else rest
        if whole := _routine(rest, context.toolbox):
            calls = [_by_tool(call, context.toolbox) for call in backup] + whole.calls
            return goal.but(wants=[whole.but(clause=goal.text, calls=calls)])
    wants = list(goal.wants)
    for index, want in enumerate(wants if len(wants) > 1 else []):
        earlier = [path for each in wants[:index] for path in each.targets or each.sources]
        if want.action == "look" and index and not want.sources:
            continue  # it asks about what came before
        inherited = tuple(want.targets or want.sources or earlier[-1:])
        routine = _routine(
            replace(request, text=want.wording, inherited=inherited), context.toolbox
        )
        if (
            routine
            and routine.changes_files == (want.changes_files or routine.changes_files)
            and not any(_makes_stale(each, routine) for each in wants[:index])
        ):
            wants[index] = routine.but(condition=want.condition)
    return goal.but(wants=wants)


def _follows_a_trail(want: Want) -> bool:
    return want.repeat == "until" and bool(TRAIL.search(want.wording))


def _backup_and_rest(request: Request) -> tuple[list[Call], Request]:
    """A backup is made first, wherever in the request it is asked for."""
    for clause in request.clauses:
        copies = [p for p in paths_in(clause) if p not in request.names.files and BACKUP.search(p)]
        is_only_that = clause.kind in ("copy", "write", "create", "limit") and not clause.negated
        originals = [
            f
            for f in request.names.files
            if copies and f in (BACKUP.sub("", copies[0]), *paths_in(clause))
        ]
        if is_only_that and len(originals) == 1 and len(request.clauses) > 1:
            rest = request.text.replace(clause.text.strip(), "")
            call = Call(tool="copy", args={"path": originals[0], "to": copies[0]})
            return [call], replace(request, text=rest, inherited=tuple(originals))
    return [], request


def _makes_stale(earlier: Want, routine: Want) -> bool:
    """A query runs when its turn comes. Any other call was worked out from the files as they are."""
    is_worked_out = any("query" not in call.args for call in routine.calls)
    changed = [*earlier.targets, earlier.destination] * (
        earlier.action in ("move", "create", "trash", "copy")
    )
    return (
        is_worked_out
        and any(matches_any(path, routine.targets) for path in changed if path)
        and earlier.action != "copy"
    )


def _routine(request: Request, toolbox: Toolbox) -> Want | None:
    marked = request.with_folders_marked()
    for request, routine in product([request, *[marked] * (marked != request)], ROUTINES):
        with suppress(ToolError, OSError):  # the tool that is tried instead will say what is wrong
            if (want := routine(request)) and (
                want.destinations or request.is_covered_by(want.calls)
            ):
                calls = [_by_tool(call, toolbox) for call in want.calls]
                return want.but(calls=calls) if all(call.tool for call in calls) else None
    return None


def _by_tool(call: Call, toolbox: Toolbox) -> Call:
    """Routines name jobs, not tools. A fork may have renamed a tool, or taken it out."""
    able = (tool.name for tool in toolbox if set(call.tool.split()) <= set(tool.does))
    return call.but(tool=next(able, ""))
