"""The executor's prompt: the one question that gets a tool call from the model."""

import json
from pathlib import PurePosixPath

from onscope.evidence import steps
from onscope.evidence.figures import statistics_asked, tally
from onscope.evidence.recall import recalled
from onscope.llm import Option
from onscope.planning.edits import MORE_THAN_A_LINE
from onscope.planning.moves import Move
from onscope.planning.own.choosing import task_line
from onscope.planning.pigeonholes import pigeonholed
from onscope.planning.programs import corrected_function, program, source_file
from onscope.planning.proofreading import proofread
from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.options import option, signature
from onscope.prompt.render import Question
from onscope.state import Call, LedgerEntry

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
# Each asks for one kind of call in a way of its own, and gives None if the step is of another kind.
WRITERS = [pigeonholed, program, source_file, corrected_function, proofread]
CALL_TOKENS = 60  # for the names in a call, and to spare
NOTHING = {"type": "object", "properties": {}, "required": []}
CLAIMS = {
    "step_done": Option(
        "step_done", "The results already show that the task is done.", NOTHING, True
    ),
    "replan": Option("replan", "Other tools are needed.", NOTHING, True),
    "cannot": Option("cannot", "The task is impossible.", NOTHING, True),
}


def ask_for_calls(scene: Scene, moves: list[Move], asker: Asker) -> list[Call]:
    for writer in [] if scene.to_read else WRITERS:
        if (calls := writer(scene, asker)) is not None:
            return calls
    claims, settings = _ways_out(scene), scene.context.settings
    room = max(1, settings.max_tools - len(claims)) if settings.guards("shortlist") else None
    options = [option(move.tool, move.choices) for move in moves[:room]] + claims
    question = Question(
        RULES,
        QUESTION.format(tools="\n".join(map(signature, options)), task=_task(scene)),
        scene.want.clause,
        results=_results_in_view(scene),
        reply_tokens=max(_reply_tokens(move, scene) for move in moves[:room]),
    )
    return asker.call(question, options) or []


def _reply_tokens(move: Move, scene: Scene) -> int:
    """A model that rambles runs to the limit, so a call gets no more than it can need."""
    size, most = scene.context.model.estimate, max(300, scene.context.model.window // 8)
    if move.tool.is_custom or scene.is_repair or scene.want.action in ("create", "rewrite"):
        return most
    longest = [
        max(size(json.dumps(v)) for v in values) for values in move.choices.values() if values
    ]
    is_long = MORE_THAN_A_LINE.search(scene.want.clause) or not scene.want.changes_files
    written = size(scene.want.wording) + max(longest, default=0)  # what is asked, in a line as long
    return most if is_long else min(most, CALL_TOKENS + sum(longest) + written)


def _task(scene: Scene) -> str:
    want, is_own = scene.want, scene.tool and scene.tool.is_custom
    lines = [task_line(want, scene.context) if is_own else want.wording]
    if scene.item:
        lines.append(f"Do it now for: {scene.item}")
    if scene.is_repair:
        lines.append("The run above failed. Change the line that causes the failure.")
    if (asked := statistics_asked(want)) and (figures := tally(scene.state.evidence)):
        lines.append(figures.describe(asked))
    sample = SAMPLES.get(PurePosixPath(scene.step_file).suffix)
    if want.action in ("create", "add") and sample:
        lines.insert(0, f"(Such files look like this: {json.dumps(sample)})")
    return "\n".join(lines)


def _ways_out(scene: Scene) -> list[Option]:
    """A small model takes any way out that it is shown, so none is shown until it may be needed."""
    is_its_to_end = scene.step.repeat == "until" and scene.tool and scene.tool.is_custom
    names = ["step_done"] if is_its_to_end and steps.in_step(scene.state) else []
    names += ["replan", "cannot"] if scene.state.progress.alarms else []
    return [CLAIMS[name] for name in names]


def _results_in_view(scene: Scene) -> list[LedgerEntry]:
    """Recent results of this clause, older ones that it needs, and last the file in hand."""
    state = scene.state
    if scene.is_repair:
        shown = [*scene.reads, state.ledger[state.plan.since - 1]]  # the failed run
    elif scene.item:
        shown = []  # the other items would only distract
    else:
        recent = [e for e in steps.in_clause(state) if e.ok and e.id > state.summary.covers]
        shown = [*recent, *reversed(recalled(state, scene.step.want))]
    shown += [e for e in scene.reads if e.ok and e.args["path"] in scene.files_in_hand]
    return [entry for at, entry in enumerate(shown) if entry not in shown[at + 1 :]]
