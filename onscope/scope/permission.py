"""What a run may do. It follows from the request alone, so nothing in a file can widen it."""

from dataclasses import dataclass
from typing import Literal

from onscope.evidence.conditions import holds
from onscope.scope.vocabulary import CHART
from onscope.scope.wants import WHOLE_FILES
from onscope.settings import Settings
from onscope.state import FILE_ACTIONS, Action, Goal, State, Want
from onscope.talk.withholding import veil_of
from onscope.tools.changes import Change
from onscope.tools.tool import Tool
from onscope.tools.workspace import Workspace, is_pattern, matches, matches_any

# Editing a setting that is not there yet means adding it.
ALSO_SERVED_BY: dict[Action, Action] = {"edit": "add"}


@dataclass(frozen=True)
class Verdict:
    answer: Literal["run", "ask", "refuse"]
    reason: str = ""


def forbids_everything(goal: Goal) -> bool:
    return set(goal.forbidden) == set(FILE_ACTIONS)


def serves(tool: Tool, want: Want) -> bool:
    if "save" in tool.does:
        return bool(want.calls)
    if "chart" in tool.does:
        return bool(CHART.search(want.clause))
    return want.action in tool.does or ALSO_SERVED_BY.get(want.action, "") in tool.does


def has_use(tool: Tool, want: Want, goal: Goal) -> bool:
    """A tool that the clause has no use for is not offered, and a call to it is refused."""
    if tool.read_only:
        return True
    if forbids_everything(goal) or (tool.undoable and set(tool.does) <= set(goal.forbidden)):
        return False
    if tool.is_custom:  # the user's own: only they know what it does, so it asks when called
        return True
    return serves(tool, want) or want.action == "unclear" or (want.must_pass and "run" in tool.does)


def names_every_match(want: Want) -> bool:
    """ "Delete the .log files" does. "Delete the old .log files" leaves a choice."""
    return not (want.topic or want.values or want.sources)


def judge_outside_call(state: State) -> Verdict:
    if forbids_everything(state.goal):
        return Verdict("refuse", "this run may change nothing")
    return Verdict("ask", "it cannot be undone")


def judge_changes(changes: list[Change], state: State, findings: set[str]) -> Verdict:
    verdicts = [_judge(change, state, findings) for change in changes]
    if changes and state.goal.confirm:
        verdicts.append(Verdict("ask", "the user wants to confirm each change"))
    strictest = max(verdicts, key=lambda v: ("run", "ask", "refuse").index(v.answer), default=None)
    return strictest or Verdict("run")


def tightened(verdict: Verdict, state: State, settings: Settings) -> Verdict:
    """The user's flags, and an "if" that code cannot test, only ever make a verdict stricter."""
    if settings.read_only:
        return Verdict("refuse", "--read-only is set")
    if verdict.answer != "run":
        return verdict
    if settings.confirm:
        return Verdict("ask", "--confirm is set")
    condition = state.want.condition
    if condition and holds(condition, state, Workspace(settings.workspace)) is None:
        return Verdict("ask", f"it could not be checked whether this holds: {condition.text}")
    return verdict


def _judge(change: Change, state: State, findings: set[str]) -> Verdict:
    want, path = state.want, change.copy_of or change.path
    for touched in filter(None, (change.path, change.to)):
        if matches_any(touched, state.scope.excluded_paths):
            return Verdict("refuse", f"the request says to leave {touched} alone")
    actions = _actions(change)
    if set(actions) <= set(state.goal.forbidden):
        return Verdict("refuse", "the request forbids it")
    if change.action == "edited" and (
        held := veil_of(state.scope).disturbed(change.before, change.after)
    ):
        return Verdict("ask", f"it changes {', '.join(held)}, which is held fixed")
    if CHART.search(want.clause) and state.plan.step and state.plan.step.args.get("to") == path:
        is_forbidden = "create" in state.goal.forbidden  # a named image, or else a new one
        return Verdict("refuse", "the request forbids it") if is_forbidden else Verdict("run")
    if want.calls and not want.guessed and any(call in want.calls for call in state.pending[:1]):
        return Verdict("run")  # code worked this very call out from the request
    if want.guessed:
        return Verdict("ask", f"the request does not clearly call for {path} to be {change.action}")
    # A unit such as "minutes" is accounted for if the line that changes has it too.
    if unread := [word for word in want.unread if word.lower() not in change.lines("+").lower()]:
        return Verdict("ask", f"it takes no account of these words: {', '.join(unread)}")
    made_here = any(e.path == path for entry in state.evidence for e in entry.effects)
    if want.action not in actions and not (made_here and change.action == "edited"):
        return Verdict("ask", f"the request does not clearly call for {path} to be {change.action}")
    if want.action in WHOLE_FILES:
        named = path in findings or any(
            matches(path, target) and (names_every_match(want) or not is_pattern(target))
            for target in want.targets
        )
        new = change.to or change.path
        placed = want.action == "trash" or any(
            _is_at(new, to) for to in [want.destination, *want.destinations]
        )
        if not named or not placed:
            doubt = f"where {path} should go" if named else path
            return Verdict("ask", f"neither the request nor a finding names {doubt}")
    elif want.targets and not want.hedged and not matches_any(path, want.targets):
        return Verdict("ask", f"the request does not name {path}")
    return Verdict("run")


def _actions(change: Change) -> list[Action]:
    """The wants under which this change is called for."""
    if change.action == "edited":
        only_adds = not change.lines("-")
        fills_empty: list[Action] = ["create"] if not change.before.strip() else []
        return ["edit", "rewrite", "add", *(fills_empty if only_adds else ["cut"])]
    if change.action == "created":
        return ["copy"] if change.copy_of else ["create", "add"]
    return ["move"] if change.action == "moved" else ["trash"]


def _is_at(path: str, destination: str) -> bool:
    bare = destination.rstrip("/")
    return bool(bare) and f"/{bare}/" in f"/{path}/"
