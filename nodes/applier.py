"""Carries out the first pending call: judged, approved if need be, and recorded before it is made.

It is a node of its own because LangGraph runs a node again from its start after an interrupt or a
crash. The call that the user approved must be the one that runs, so it is checkpointed first.
"""

import json

from langgraph.config import get_config
from langgraph.types import interrupt

from onscope.context import Context
from onscope.errors import OnscopeError, ToolError
from onscope.evidence import steps
from onscope.planning.fit import check_fit
from onscope.planning.notes import is_for_item
from onscope.planning.scene import Scene
from onscope.scope.permission import Verdict, judge_changes, judge_outside_call, tightened
from onscope.state import Call, Event, State, Update, digest
from onscope.tools.checks import CHECK
from onscope.tools.journal import Journal
from onscope.tools.tool import Output, Tool
from onscope.tools.versions import is_disk_full
from onscope.words import clip

YES = (True, "y", "yes", "approve", "はい")


class RefusedError(ToolError):
    pass


def applier(state: State, context: Context) -> Update:
    scene, call = Scene(state, context), state.pending[0]
    tool = context.tool(call.tool)
    thread = get_config()["configurable"].get("thread_id")
    journal, key = Journal(context.workspace, str(thread)), record_key(state)
    events = []
    try:
        if tool is None:
            raise ToolError(f"There is no tool {call.tool} any more.")
        if tool.read_only or _is_own_check(call, context):
            output = tool.run(call.args, context.workspace)
        elif tool.undoable:
            output = _change_files(tool, call, scene, journal, key)
        else:
            output = _call_outside(tool, call, scene, journal, key)
    except (ToolError, OSError) as error:
        if is_disk_full(error):  # no other call would fare better, and this one can be resumed
            raise OnscopeError("The disk is full. Free some space, then resume.") from None
        output = Output(str(error), ok=False)
        if isinstance(error, RefusedError):
            events.append(Event(guard="permission", detail=f"{call.tool}: {error}"))
    entry = steps.new_entry(state, call, output)
    return {
        "ledger": [entry.but(item=scene.item) if is_for_item(entry, scene) else entry],
        "pending": state.pending[1:] if output.ok else [],
        "events": events,
        "progress": state.progress.but(claim="replan") if events else state.progress,
    }


def record_key(state: State) -> str:
    """Names the pending call. It is the same however often the node is started."""
    call = digest(json.dumps(dict(state.pending[0]), sort_keys=True, default=str))
    return f"{len(state.messages)}:{len(state.ledger) + 1}:{call[:16]}"


def _change_files(tool: Tool, call: Call, scene: Scene, journal: Journal, key: str) -> Output:
    if (record := journal.find(key)) is None:
        proposal = tool.run(call.args, scene.context.workspace)
        if not proposal.ok:
            return proposal
        verdict = judge_changes(proposal.changes, scene.state, _findings(scene))
        if verdict.answer != "refuse":
            check_fit(call, proposal.changes, scene)
        if not proposal.changes:
            return proposal
        _require(verdict, call, scene, "\n".join(change.preview() for change in proposal.changes))
        record = journal.begin(key, proposal.text, proposal.changes)
    journal.carry_out(record)
    return Output(record.result, effects=record.effects)


def _call_outside(tool: Tool, call: Call, scene: Scene, journal: Journal, key: str) -> Output:
    if journal.find(key):
        return Output(steps.OUTCOME_UNKNOWN, ok=False)
    preview = call.args.get("command") if len(call.args) == 1 else None
    preview = preview or json.dumps(call.args, ensure_ascii=False, indent=1)
    _require(judge_outside_call(scene.state), call, scene, preview)
    journal.begin_outside(key, f"{call.tool}: {preview}")
    return tool.run(call.args, scene.context.workspace)


def _require(verdict: Verdict, call: Call, scene: Scene, preview: str) -> None:
    """Returns only if the call may be made."""
    settings = scene.context.settings
    verdict = tightened(verdict, scene.state, settings)
    if verdict.answer == "refuse":
        raise RefusedError(f"Refused: {verdict.reason}.")
    tool = scene.context.tool(call.tool)
    what = "" if tool and tool.undoable else f" {call.tool}"  # a diff is the same by any tool
    no = f"The user did not approve{what}: {clip(preview, 300)}"
    if any(entry.result == no for entry in scene.state.evidence):
        raise RefusedError(no)
    question = {"tool": call.tool, "reason": verdict.reason, "preview": preview}
    if verdict.answer == "ask" and not settings.yes and not _is_approved(question):
        raise RefusedError(no)


def _is_approved(question: dict[str, str]) -> bool:
    """The answer is a yes or a no, or `{"approved": preview}`, a yes to that preview alone."""
    answer = interrupt(question)
    while isinstance(answer, dict) and "approved" in answer:
        if answer["approved"] == question["preview"]:
            return True
        answer = interrupt(question)  # the file changed while the user was reading the diff
    return (answer.strip().lower() if isinstance(answer, str) else answer) in YES


def _findings(scene: Scene) -> set[str]:
    found = (e for e in scene.state.evidence if e.ok and scene.context.does(e.tool, "find"))
    return {item for entry in found for item in entry.items or []}


def _is_own_check(call: Call, context: Context) -> bool:
    """A command that only a checkpoint names is not trusted: the file may be somebody else's."""
    named_now = "function" in call.args or call.args.get("command") in context.settings.check
    return call.tool == CHECK and named_now
