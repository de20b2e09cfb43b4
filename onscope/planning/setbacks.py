"""What a failure means for the plan: a repair, or a dead end that no retry could get past."""

import re

from onscope.evidence import steps
from onscope.evidence.recall import topic_terms
from onscope.planning import on_request
from onscope.planning.edits import too_much_to_show
from onscope.planning.narrowing import unheeded_by_a_change
from onscope.planning.overreach import overreach
from onscope.planning.own.voting import UNDECIDED
from onscope.planning.scene import Scene
from onscope.planning.shortlist import shortlist
from onscope.scope.permission import forbids_everything, has_use
from onscope.state import LedgerEntry, Plan, Step
from onscope.words import IDENTIFIER, clip, overlap

MOST_TRIES = 3


def dead_end(scene: Scene) -> str:
    """The reason, or nothing. Stopping at once spares the user minutes of hopeless tries."""
    if scene.step.fixed:
        return next((clip(e.result, 400) for e in steps.in_step(scene.state) if not e.ok), "")
    if scene.want.destinations and scene.item and scene.state.progress.idle_turns:
        return f"the model could not tell where {scene.item} belongs"
    if reason := on_request.dead_end(scene):
        return clip(reason, 400)
    if scene.tool is None:
        return _why_no_tool(scene)
    failure = next((entry for entry in steps.in_step(scene.state)[-1:] if not entry.ok), None)
    if failure and failure.result == steps.OUTCOME_UNKNOWN:
        return f"{failure.tool}: {failure.result}"
    if scene.step.gate:
        return _why_no_repair(scene) if failure else ""
    if scene.state.goal.forbidden and not has_use(scene.tool, scene.want, scene.state.goal):
        return "this run may not make that change"
    if scene.tool.undoable and (missing := _missing_from_sources(scene) or too_much_to_show(scene)):
        return missing
    refusals = (unheeded_by_a_change, overreach) if scene.tool.undoable else ()
    if failure and any(failure.result == refusal(scene) for refusal in refusals):
        return failure.result
    if failure and not scene.to_read and _is_the_request_itself(failure, scene):
        return clip(failure.result[-400:], 400)
    return _out_of_tries(scene) if scene.tool.undoable else ""


def _out_of_tries(scene: Scene) -> str:
    """The model does not sample, and each try at an edit takes it many seconds."""
    state, progress = scene.state, scene.state.progress
    if scene.is_repair or scene.tool is None or scene.tool.is_custom:
        return ""
    if progress.idle_turns and not progress.claim:  # the next prompt would be the same
        return "the model gave no usable call"
    recent = steps.since_last_change(steps.in_clause(state))
    failed = [
        entry for entry in recent if not entry.ok and not scene.context.does(entry.tool, "read")
    ]
    is_stuck = len(failed) > 1 and (failed[-1].args == failed[-2].args or scene.item)
    if (is_stuck or len(failed) >= MOST_TRIES) and failed[-1] is recent[-1]:
        return f"the model's {len(failed)} tries all failed"
    return "no edit was found that does it" if progress.alarms > 1 and progress.claim else ""


def _why_no_tool(scene: Scene) -> str:
    want, context = scene.want, scene.context
    if any(event.detail == UNDECIDED for event in scene.state.events[-1:]):
        return UNDECIDED  # the same question would get the same answers
    if scene.step.unplanned or any(
        tool.is_custom for tool in shortlist(scene.state, context, want)
    ):
        return ""  # the model may choose better next time
    if want.changes_files and not want.targets and context.toolbox.that(want.action):
        return "the request does not say which files it means"
    return "none of the tools can do that"


def _is_the_request_itself(failure: LedgerEntry, scene: Scene) -> bool:
    """Whether the call had only the request's own paths and values, so that no other would do."""
    want = scene.want
    named = [*want.sources, *want.targets, want.destination, *want.values, scene.item]
    given = [
        v for each in failure.args.values() for v in (each if isinstance(each, list) else [each])
    ]
    is_passed_over = scene.item and want.action == "look"
    is_bundled = scene.tool and scene.tool.does
    return bool(is_bundled and given and not is_passed_over) and all(v in named for v in given)


def _missing_from_sources(scene: Scene) -> str:
    """Told to copy what is not there, a small model copies whatever is."""
    want = scene.want
    sources = [path for path in want.sources if path in scene.files]
    if not sources or not want.changes_files or not want.topic or want.values or scene.carried:
        return ""
    text = " ".join(
        e.result
        for e in scene.state.entries_for(scene.step.want)
        if e.args.get("path") not in want.targets
    )
    names = [name for name in IDENTIFIER.findall(want.clause) if name.lower() not in text.lower()]
    is_a_copy = re.search(
        r"\b(?:copy|move|take|value|same)\b|コピー|書き出|値", want.clause, re.IGNORECASE
    )
    if text and is_a_copy and not want.subject and (names or not overlap(text, topic_terms(want))):
        return f"{', '.join(sources)} does not mention {' '.join(names or want.topic)}"
    return ""


def repair_plan(scene: Scene) -> Plan | None:
    """After a failed test run: an open step to mend the cause, and then the same run again."""
    entries, editor = steps.in_step(scene.state), scene.context.toolbox.general_editor
    if not scene.step.gate or not entries or entries[-1].ok or editor is None:
        return None
    repair = Step(
        tool=editor.name,
        purpose="mend what fails",
        want=scene.step.want,
        repeat="until",
        repair=True,
    )
    plan = scene.state.plan
    # A repair may break a check that had passed, so all of them run again.
    passed = [step for step in plan.steps[: plan.position] if step.gate and step.args]
    again = [*passed, scene.step.but(args=entries[-1].args)]
    unique = [step for at, step in enumerate(again) if step not in again[at + 1 :]]
    return plan.with_next(repair, *unique).advanced(len(scene.state.ledger))


def _why_no_repair(scene: Scene) -> str:
    state, last = scene.state, scene.state.ledger[-1]
    tries = sum(step.repair for step in state.plan.steps)
    edits = scene.want.action in ("edit", "create", "add", "cut", "rewrite")
    may_edit = edits and scene.context.toolbox.general_editor
    was_refused = state.progress.claim == "replan" or forbids_everything(state.goal)
    if may_edit and not was_refused and tries < scene.context.settings.repair_tries:
        return ""
    name = " ".join(map(str, last.args.values()))
    return f"`{name}` does not pass: {clip(last.result[-400:], 400)}"
