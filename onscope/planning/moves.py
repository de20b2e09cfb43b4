"""The calls that are open at this point of a step."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from onscope.evidence import steps
from onscope.planning.arguments import choices_for
from onscope.planning.own.calls import is_narrowed, next_tool, obstacle
from onscope.planning.own.clauses import words_may_decide
from onscope.planning.scene import Scene
from onscope.scope.permission import serves
from onscope.state import Call
from onscope.tools.tool import Tool


@dataclass(frozen=True)
class Move:
    tool: Tool
    choices: dict[str, list[Any]]

    def settled_call(self, scene: Scene) -> Call | None:
        """The call, if nothing about it is left to choose."""
        tool = self.tool
        needed = tool.required if tool.does else tool.parameters.get("properties", {})
        if tool.is_custom and (scene.item or words_may_decide(scene.context)):
            needed = [name for name in needed if self.choices.get(name) != []]
        elif tool.is_custom and needed:
            return None
        picks_from_a_list = "paths" in self.choices and not (scene.item or scene.step.args)
        if picks_from_a_list or any(len(self.choices.get(name, [])) != 1 for name in needed):
            return None
        return Call(tool=tool.name, args={name: v[0] for name, v in self.choices.items() if v})


def open_moves(scene: Scene) -> list[Move]:
    """One move while all goes well. After a setback, or in an open step, all that could help."""
    reader = scene.context.toolbox.that("read")
    if reader and scene.to_read:
        return [Move(reader, {"path": list(scene.to_read)})]
    if (scene.step.gate or scene.step.fixed) and scene.tool and scene.step.args:
        return [Move(scene.tool, {name: [value] for name, value in scene.step.args.items()})]
    # The toolbox lists narrow tools before general ones, so the first that fits is the surest.
    offered = [tool for tool in scene.context.toolbox if tool.name in scene.state.offered]
    moves = [
        Move(tool, found) for tool in offered if (found := choices_for(tool, scene)) is not None
    ]
    moves = [move for move in moves if not is_repeat(move.settled_call(scene), scene)]
    changes = scene.tool is not None and scene.tool.undoable and scene.want.changes_files
    planned = [m for m in moves if m.tool is scene.tool or (changes and serves(m.tool, scene.want))]
    if is_narrowed(scene):  # another of the user's tools is a matter for a new plan
        due = next_tool(scene)
        return [] if obstacle(scene) else [move for move in moves if move.tool is due]
    if _is_open(scene, bool(changes)) or (scene.retrying and not planned):
        return planned + [move for move in moves if move not in planned]
    return [_as_before(move, scene) for move in planned[:1]]


def _is_open(scene: Scene, changes_files: bool) -> bool:
    """An edit that failed is worth a second try as it is. A look that failed is not."""
    progress = scene.state.progress
    is_a_new_idea = (
        scene.tool is not None and scene.tool.is_custom and not steps.in_step(scene.state)
    )
    has_failed = progress.failures > 0 and not changes_files
    return scene.step.repeat == "until" or has_failed or (progress.alarms > 0 and not is_a_new_idea)


def _as_before(move: Move, scene: Scene) -> Move:
    """Over many files the model words an edit once. Where that edit fits the next, it is reused."""
    earlier = [e for e in steps.in_step(scene.state) if e.effects and e.tool == move.tool.name]
    if not scene.item or not earlier or not move.tool.edits_text:
        return move
    args = {**earlier[-1].args, "path": scene.item}
    is_about_its_file = any(
        PurePosixPath(earlier[-1].args["path"]).stem in str(v)
        for k, v in args.items()
        if k != "path"
    )
    fits = all(value in move.choices.get(name, [value]) for name, value in args.items())
    if not fits or is_about_its_file or not move.tool.run(args, scene.context.workspace).ok:
        return move
    return Move(move.tool, {name: [value] for name, value in args.items()})


def is_repeat(call: Call | None, scene: Scene) -> bool:
    """A call that failed is never made again unchanged. After a loop, no call is."""
    tool = call and scene.context.tool(call.tool)
    if not call or not tool or tool.polled or not scene.context.settings.guards("same_call"):
        return False
    state = scene.state
    failed = steps.since_last_change(steps.in_clause(state))
    looped = steps.since_last_change(steps.in_step(state)) if state.progress.alarms else []
    return any(steps.is_same(e, call) for e in [*(e for e in failed if not e.ok), *looped])
