"""Settles on the next call, and runs it if it only reads. Any other waits in `pending`."""

from dataclasses import replace

from onscope.context import Context
from onscope.evidence.steps import REPEAT_REFUSED, new_entry
from onscope.nodes.calling import CLAIMS, ask_for_calls
from onscope.planning.completion import is_done
from onscope.planning.moves import is_repeat, open_moves
from onscope.planning.notes import annotated
from onscope.planning.own.calls import invented, is_narrowed, obstacle
from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.state import Call, LedgerEntry, State, Update
from onscope.tools.tool import Output


def executor(state: State, context: Context) -> Update:
    scene, asker = Scene(state, context), Asker("executor", state, context.model)
    if scene.tool is None or is_done(scene):
        return {}
    moves = open_moves(scene)
    if not moves:
        why = [reason] if is_narrowed(scene) and (reason := obstacle(scene)) else []
        setbacks = list(dict.fromkeys(state.progress.setbacks + why))
        return {"progress": state.progress.but(claim="cannot", setbacks=setbacks)}
    settled = moves[0].settled_call(scene) if len(moves) == 1 or scene.step.gate else None
    calls = [settled] if settled else ask_for_calls(scene, moves, asker)
    if calls and calls[0].tool in CLAIMS:
        return {"progress": state.progress.but(claim=calls[0].tool), **asker.record}

    entries: list[LedgerEntry] = []
    pending: list[Call] = []
    for call in calls:
        if entries:
            scene = Scene(replace(state, ledger=state.ledger + entries), context)
        tool = context.tool(call.tool)
        if not settled and (refusal := _refusal(call, scene, asker)):
            entries.append(new_entry(scene.state, call, Output(refusal, ok=False)))
        elif tool and tool.read_only and not pending:
            output = tool.run(call.args, context.workspace, scene.want.clause)
            entries.append(annotated(new_entry(scene.state, call, output), scene, asker))
        else:
            pending.append(call)
    return {"ledger": entries, "pending": pending, **asker.record}


def _refusal(call: Call, scene: Scene, asker: Asker) -> str:
    """Why the model's call is not made, if it is not."""
    context = scene.context
    is_offered = call.tool in scene.state.offered or context.does(call.tool, "read")
    is_allowed = is_offered or (
        call.tool in context.toolbox.by_name and not context.settings.guards("drift")
    )
    if not is_allowed:
        asker.note("drift", f"refused {call.tool}, which this step has no use for")
        return f"Refused: use one of {', '.join(scene.state.offered)}."
    if is_narrowed(scene) and (refusal := invented(call, scene)):
        asker.note("grounding", f"refused {call.tool}, since an argument was made up")
        return refusal
    if is_repeat(call, scene):
        asker.note("loop", f"refused to repeat {call.tool} unchanged")
        return REPEAT_REFUSED
    return ""
