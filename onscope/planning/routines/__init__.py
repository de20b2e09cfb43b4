"""Routine jobs, which code can carry out from start to end: filter, sort, count, merge, refile.

A small model cannot do these by eye. Each is told by matching the request's words against what
the files hold, so the wording matters little. Whether and which files may change still follows
from the words alone. A request with words left over is no routine, and is planned step by step.

A routine takes a `Request` and gives a `Want` with its calls, or None. `catalogue.py` lists them.
They are in `contents/`, `files/` and `touch_ups/`; `reading/` turns words into a query for them.
"""

from dataclasses import replace

from onscope.context import Context
from onscope.planning.routines import jobs
from onscope.planning.routines.catalogue import routine_for
from onscope.planning.routines.phrases import BACKUP_SUFFIX, either
from onscope.planning.routines.request import Request
from onscope.scope.mentions import Names
from onscope.scope.places import paths_in
from onscope.scope.rewordings import reworded
from onscope.scope.vocabulary import CHART, SEARCHES_THE_WEB, SPARING, USES_PYTHON, any_of
from onscope.state import Call, Goal, Want
from onscope.tools.toolbox import Toolbox
from onscope.tools.workspace import is_pattern, matches_any

LONGEST_REQUEST = 3000  # characters; some patterns take time by the square of the length
TRAIL = any_of(
    r"chain|trail|trace|follow|points? to|leads?|next (?:file|one)|until",
    "たど|辿|次のファイル|さかのぼ|まで",
)
BACKUP_MARK = either(rf"{BACKUP_SUFFIX.pattern}$", r"[_.-](?:backup|bak)(?=\.\w+$)")
# The report of a change counts what it did anyway.
HOW_MANY_WERE_THERE = either(
    r"(?:,? and |,? then |(?<=[.?] ))"
    r"(?:(?:tell me|say|let me know|report) how many|how many|give me the count)[^.?]*[.?]?$",
    "何[件個行][^、。]*教えて(?:ください)?。?$",
)


def with_routines(goal: Goal, names: Names, context: Context) -> Goal:
    """The whole request as one routine, or else each clause that is one."""
    if len(goal.text) > LONGEST_REQUEST or _has_its_own_plan(goal):
        return goal
    request, toolbox = Request(goal.text, names, context.workspace), context.toolbox
    # An "if" about each file of a folder is a test like any other.
    conditions = [want.condition for want in goal.wants if want.condition]
    has_a_condition = any(not any(map(is_pattern, each.paths)) for each in conditions)
    if not has_a_condition and (whole := _as_a_whole(request, toolbox)):
        return goal.but(wants=[whole])
    if len(goal.wants) > 1 or conditions:
        return goal.but(wants=_by_clause(goal.wants, request, toolbox))
    return goal


def _has_its_own_plan(goal: Goal) -> bool:
    follows_a_trail = any(w.repeat == "until" and TRAIL.search(w.wording) for w in goal.wants)
    has_a_slot = any(want.verbatim and "<" in want.values[0] for want in goal.wants)  # "V=<it>"
    return (
        follows_a_trail
        or has_a_slot
        or any(p.search(goal.text) for p in (CHART, USES_PYTHON, SEARCHES_THE_WEB))
    )


def _as_a_whole(request: Request, toolbox: Toolbox) -> Want | None:
    backup, rest = _backup_and_rest(request)
    if rest.changes:
        rest = replace(rest, text=HOW_MANY_WERE_THERE.sub("", rest.text))
    want, first = routine_for(rest, toolbox), jobs.assigned(backup, toolbox)
    if not want or first is None:
        return None
    return want.but(clause=request.text, calls=first + want.calls)


def _backup_and_rest(request: Request) -> tuple[list[Call], Request]:
    """A backup is made first, wherever in the request it is asked for."""
    files = request.names.files
    for clause in request.clauses if len(request.clauses) > 1 else []:
        copies = [p for p in paths_in(clause) if p not in files and BACKUP_MARK.search(p)]
        if not copies or clause.negated or clause.kind not in ("copy", "write", "create", "limit"):
            continue
        originals = tuple(files & {BACKUP_MARK.sub("", copies[0]), *paths_in(clause)})
        if len(originals) == 1:
            rest = replace(request, text=reworded(request.text).replace(clause.text.strip(), ""))
            return [jobs.transfer("copy", originals[0], copies[0])], replace(
                rest, inherited=originals
            )
    return [], request


def _by_clause(wants: list[Want], request: Request, toolbox: Toolbox) -> list[Want]:
    wants = list(wants)
    for index, want in enumerate(wants):
        if want.action == "look" and index and not want.sources:
            continue  # it asks about what came before
        if want.changes_files and any(map(SPARING.search, want.unread)):
            continue  # the exception is in another clause, which a routine would not see
        earlier = [path for each in wants[:index] for path in each.targets or each.sources]
        inherited = tuple(want.targets or want.sources or earlier[-1:])
        routine = routine_for(replace(request, text=want.wording, inherited=inherited), toolbox)
        if not routine or (want.changes_files and not routine.changes_files):
            continue
        if not any(_makes_stale(each, routine) for each in wants[:index]):
            wants[index] = routine.but(condition=want.condition)
    return wants


def _makes_stale(earlier: Want, routine: Want) -> bool:
    """A query runs when its turn comes. Other calls were worked out from the files as they are."""
    if all("query" in call.args for call in routine.calls):
        return False
    changed = filter(None, [*earlier.targets, earlier.destination])
    overlaps = any(matches_any(path, routine.targets) for path in changed)
    return overlaps and earlier.action in ("move", "create", "trash")
