"""When a step is done, and when a clause is met. Only the ledger and the disk are consulted."""

from onscope.context import Context
from onscope.errors import ToolError
from onscope.evidence import conditions, steps
from onscope.planning.on_request import was_carried_out
from onscope.planning.own.calls import left_unused, own_condition, still_to_do
from onscope.planning.own.readers import only_reads
from onscope.planning.own.trails import has_arrived
from onscope.planning.scene import Scene
from onscope.state import Effect, LedgerEntry, State, Want
from onscope.tools.checks import CHECK
from onscope.tools.journal import file_digest
from onscope.tools.tool import Tool
from onscope.tools.workspace import Workspace
from onscope.words import overlap, terms


def is_done(scene: Scene) -> bool:
    step, tool, state = scene.step, scene.tool, scene.state
    if tool is None:
        return False
    if not tool.read_only and not step.gate and is_ruled_out(state, scene.context, scene.want):
        return True
    if step.repeat == "each":
        has_begun = any(e.ok and e.tool == step.tool for e in steps.in_step(state))
        if not scene.goes_by_a_list:
            return has_begun and not still_to_do(scene)
        return not steps.remaining(state)
    succeeded = (entry for entry in reversed(steps.in_step(state)) if entry.ok)  # newest first
    if step.fixed:
        return any(succeeded)
    if tool.undoable:
        return any(_made_the_change(entry, scene) for entry in succeeded)
    if "read" in tool.does and not (scene.reads or scene.to_read):
        return True  # a search found no file to read
    if "read" in tool.does:
        return bool(scene.reads) and scene.reads[-1].ok and not scene.to_read
    if step.repeat == "until":
        if (last := next(succeeded, None)) is None:
            return False
        is_found = tool.is_custom and has_arrived(scene, last.result)
        return is_found or state.progress.claim == "step_done"
    # After a setback, another way of looking is as good as the planned one.
    any_look = scene.retrying and tool.does and tool.read_only and scene.want.action == "look"
    return any(entry.tool == step.tool or any_look for entry in succeeded)


def is_ruled_out(state: State, context: Context, want: Want) -> bool:
    condition = want.condition
    if condition and own_condition(state, context, state.goal.wants.index(want)) is False:
        return True
    return bool(condition and conditions.holds(condition, state, context.workspace) is False)


def shortfall(state: State, context: Context, index: int) -> str:
    """Why the ledger does not meet a clause whose steps have all run. Empty when it does."""
    want = state.goal.wants[index]
    if want.action == "look" or is_ruled_out(state, context, want):
        return ""
    if context.settings.yes and (doubt := _doubt(state, context, want)):
        return f"--yes let it through, but {doubt}. Check the change, or undo it"
    if unused := left_unused(state, context, index):
        return unused
    if want.calls or was_carried_out(state, context, index):
        return ""
    entries = [entry for entry in state.entries_for(index) if entry.ok]
    for entry in entries:
        tool = context.tool(entry.tool)
        if tool and _counts_for(tool, want):
            return ""
        if tool and "find" in tool.does and want.changes_files and not steps.listed(state, index):
            return ""  # there is nothing to change, and that was shown
    if want.action == "unclear":
        return "the request names no action that a tool could be seen to carry out"
    if any(entry.items == [] for entry in entries):
        return next(entry.result for entry in entries if entry.items == [])
    return "no file has what was to be changed" if want.changes_files else "no tool carried it out"


def _doubt(state: State, context: Context, want: Want) -> str:
    """A user who approves a preview vouches for it. `--yes` has seen nothing."""
    results = " ".join(entry.result for entry in state.evidence if entry.effects).lower()
    if not results:
        return ""
    if want.condition and conditions.holds(want.condition, state, context.workspace) is None:
        return f"it could not be checked whether this holds: {want.condition.text}"
    editor = context.toolbox.general_editor
    is_free_form = editor and any(entry.tool == editor.name for entry in state.evidence)
    was_asked = any(turn.node == "executor" for turn in state.turns[state.goal.first_turn :])
    if want.guessed and (was_asked or is_free_form):
        return "the model had to guess what change the request means"
    unread = [word for word in want.unread if word.lower() not in results]
    return f"it takes no account of these words: {', '.join(unread)}" if unread else ""


def lost_effects(state: State, workspace: Workspace) -> list[str]:
    """Files that are not as the ledger left them."""
    expected: dict[str, str | None] = {}
    for effect in effects(state):
        expected[effect.path] = None
        expected[effect.to or effect.path] = effect.digest
    return [path for path, digest in expected.items() if _digest(workspace, path) != digest]


def effects(state: State) -> list[Effect]:
    return [effect for entry in state.evidence for effect in entry.effects]


def _digest(workspace: Workspace, path: str) -> str | None:
    try:
        return file_digest(workspace.locate(path, even_if_ignored=True))
    except (ToolError, OSError):
        return ""


def _counts_for(tool: Tool, want: Want) -> bool:
    if not (only_reads(tool) if tool.is_custom else tool.read_only):
        is_only_a_check = tool.name == CHECK and not want.must_pass
        return (tool.undoable or not want.targets) and not is_only_a_check
    # A tool that only reads can still be the action, as `add` is in "add 2 and 3".
    verbs = set(terms(want.clause)) - set(terms(" ".join(want.topic)))
    return (
        tool.is_custom
        and not want.targets
        and (want.action == "unclear" or overlap(tool.name, verbs) > 0)
    )


def _made_the_change(entry: LedgerEntry, scene: Scene) -> bool:
    tool = scene.context.tool(entry.tool)
    if not tool or not tool.undoable:
        return False
    if scene.is_repair:
        return bool(entry.effects)
    asked = [*scene.step.args.get("paths", []), *filter(None, [scene.step.args.get("path")])]
    got = [*entry.args.get("paths", []), entry.args.get("path")]
    return all(path in got for path in asked) or scene.stand_in in got
