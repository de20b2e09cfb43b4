"""Settles on the next call, and runs it if it only reads. Any other waits in `pending`."""

import json
from dataclasses import replace
from pathlib import PurePosixPath

from onscope.context import Context
from onscope.evidence import steps
from onscope.evidence.figures import statistics_asked, tally
from onscope.evidence.recall import recalled
from onscope.llm import Option
from onscope.planning.completion import is_done
from onscope.planning.moves import Move, is_repeat, open_moves
from onscope.planning.notes import annotated
from onscope.planning.programs import written_code
from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.options import option, signature
from onscope.prompt.render import Question
from onscope.state import Call, LedgerEntry, State, Update
from onscope.tools.tool import Output

RULES = 'You do a task by calling a tool. Reply with {"name": tool, "arguments": {...}}.'
QUESTION = "Tools:\n{tools}\n\nTask: {task}"
# Without a sample, a small model writes the request's own words into any kind of file.
SAMPLES = {
    ".ini": "[section]\nkey = value\n",
    ".toml": '[table]\nkey = "value"\n',
    ".yaml": "key:\n  - item\n",
    ".md": "# Heading\n",
    ".py": 'NAME = "text"\n',
}
NOTHING = {"type": "object", "properties": {}, "required": []}
CLAIMS = {
    "step_done": Option(
        "step_done", "The results already show that the task is done.", NOTHING, True
    ),
    "replan": Option("replan", "Other tools are needed.", NOTHING, True),
    "cannot": Option("cannot", "The task is impossible.", NOTHING, True),
}


def executor(state: State, context: Context) -> Update:
    scene, asker = Scene(state, context), Asker("executor", state, context.model)
    if scene.tool is None or is_done(scene):
        return {}
    moves = open_moves(scene)
    if not moves:
        return {"progress": state.progress.but(claim="cannot")}
    settled = moves[0].settled_call(scene) if len(moves) == 1 or scene.step.gate else None
    calls = [settled] if settled else _ask(scene, moves, asker)
    if calls and calls[0].tool in CLAIMS:
        return {"progress": state.progress.but(claim=calls[0].tool), **asker.record}

    entries: list[LedgerEntry] = []
    pending: list[Call] = []
    allowed = {move.tool.name for move in moves} | set(state.offered)
    for call in calls:
        now = Scene(replace(state, ledger=state.ledger + entries), context) if entries else scene
        tool = context.tool(call.tool)
        if tool is None or (call.tool not in allowed and context.settings.guards("drift")):
            asker.note("drift", f"refused {call.tool}, which this step has no use for")
            refusal = f"Refused: use one of {', '.join(sorted(allowed))}."
            entries.append(steps.new_entry(now.state, call, Output(refusal, ok=False)))
        elif not settled and is_repeat(call, now):
            asker.note("loop", f"refused to repeat {call.tool} unchanged")
            refusal = "Refused: this exact call was already made. Do something else."
            entries.append(steps.new_entry(now.state, call, Output(refusal, ok=False)))
        elif pending or not tool.read_only:
            pending.append(call)
        else:
            output = tool.run(call.args, context.workspace, scene.want.clause)
            entries.append(annotated(steps.new_entry(now.state, call, output), now, asker))
    return {"ledger": entries, "pending": pending, **asker.record}


def _ask(scene: Scene, moves: list[Move], asker: Asker) -> list[Call]:
    written = [] if scene.to_read else written_code(scene, asker)
    if written or scene.context.does(scene.step.tool, "compute"):
        return written
    claims, settings = _ways_out(scene), scene.context.settings
    room = max(1, settings.max_tools - len(claims)) if settings.guards("shortlist") else None
    options = [option(move.tool, move.choices) for move in moves[:room]] + claims
    question = Question(
        RULES,
        QUESTION.format(tools="\n".join(map(signature, options)), task=_task(scene)),
        scene.want.clause,
        results=_results_in_view(scene),
        reply_tokens=max(300, scene.context.model.window // 8),
    )
    return asker.call(question, options) or []


def _task(scene: Scene) -> str:
    want, lines = scene.want, [scene.want.wording]
    if scene.item:
        lines.append(f"Do it now for: {scene.item}")
    if scene.is_repair:
        lines.append("The run above failed. Change the line that causes the failure.")
    if (asked := statistics_asked(want)) and (figures := tally(scene.state.evidence)):
        lines.append(figures.describe(asked))
    sample = SAMPLES.get(PurePosixPath(scene.own_file).suffix)
    if want.action in ("create", "add") and sample:
        lines.insert(0, f"(Such files look like this: {json.dumps(sample)})")
    return "\n".join(lines)


def _ways_out(scene: Scene) -> list[Option]:
    """A small model takes any way out that it is shown, so none is shown until it may be needed."""
    is_its_to_end = scene.step.repeat == "until" and scene.tool and not scene.tool.does
    names = ["step_done"] if is_its_to_end and steps.in_step(scene.state) else []
    return [
        CLAIMS[name] for name in names + ["replan", "cannot"] * bool(scene.state.progress.alarms)
    ]


def _results_in_view(scene: Scene) -> list[LedgerEntry]:
    """Recent results of this clause, older ones that it needs, and last the file in hand."""
    state, index = scene.state, scene.step.want
    in_hand = [e for e in scene.reads if e.ok and e.args["path"] in scene.files_in_hand]
    if scene.is_repair:
        shown = [*scene.reads, state.ledger[state.plan.since - 1]]
    else:
        recent = [entry for entry in steps.in_clause(state) if entry.id > state.summary.covers and not scene.item]
        shown = [*recent, *reversed(recalled(state, index) if not scene.item else [])]
    last_place = {
        entry.id: entry for entry in reversed([*shown, *in_hand]) if entry.ok or scene.is_repair
    }
    return list(reversed(last_place.values()))
