"""The values that fit each argument of a tool, given the request, the ledger and the disk.

Several values become an enum. One value is settled, and a call that is all settled needs no model.
None at all means that the tool cannot help here, and it is not offered.
"""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from onscope.evidence import leads, steps
from onscope.evidence.recall import search_terms, topic_terms, value_in
from onscope.planning import commands, edits, on_request
from onscope.planning.edits import Choices
from onscope.planning.own.calls import is_narrowed, next_tool, own_choices
from onscope.planning.own.trails import next_values
from onscope.planning.scene import Scene
from onscope.scope.vocabulary import any_of
from onscope.tools.reading import PAGE_CHARS
from onscope.tools.tool import Tool

MOST_CHOICES = 60
RENAMES = any_of(
    "rename|name|filename|correct|should be|same folder", "名前|ファイル名|リネーム|改名"
)


def choices_for(tool: Tool, scene: Scene) -> dict[str, list[Any]] | None:
    """By parameter. None when some parameter has no value that fits."""
    step, properties = scene.step, tool.parameters.get("properties", {})
    given = step.args if tool.name == step.tool or not tool.read_only else {}
    if tool.edits_text or (tool.read_only and steps.in_step(scene.state)):
        given = {}  # what has been read since the plan was made knows better
    found = {name: [value] for name, value in given.items() if name in properties}
    for name in (name for name in properties if name not in found):
        values = ROLES.get(tool.role(name), lambda *_: None)(tool, scene)
        if values == []:
            return None
        if values and len(values) <= MOST_CHOICES:
            found[name] = values
    if is_narrowed(scene) and tool is next_tool(scene):
        found = own_choices(tool, scene) | found
    elif tool.is_custom and tool is scene.tool and step.repeat == "until":
        found = next_values(tool, scene) | found
    is_plain = scene.item and not scene.item.startswith(("{", "["))  # of a record, the model picks
    if is_plain and tool.is_custom and tool.name == step.tool and tool.required:
        found[tool.required[0]] = [scene.item]
    return found


def _file(tool: Tool, scene: Scene) -> Choices:
    if tool.edits_text:
        return scene.files_in_hand
    if not tool.read_only:
        return [scene.item] if scene.item else _files_found(scene) or None
    if len(scene.text) > PAGE_CHARS:  # a long file may have to be read again, from a line
        return None
    seen = steps.paths_seen(steps.in_step(scene.state))
    return [path for path in scene.files if path not in seen]


def _files(_: Tool, scene: Scene) -> Choices:
    found = steps.remaining(scene.state) if scene.item else _files_found(scene)
    return [found] if found else None


def _files_found(scene: Scene) -> list[str]:
    """Those that a listing gave, or else those that the files read for the clause name."""
    results = [entry for entry in scene.state.entries_for(scene.step.want) if entry.ok]
    if any(entry.items is not None for entry in results):
        return steps.listed(scene.state, scene.step.want)
    return leads.named_files("\n".join(entry.result for entry in results), scene.files)


def _destination(_: Tool, scene: Scene) -> Choices:
    to, source = scene.want.destination, PurePosixPath(scene.step_file)
    if not to:
        return None
    if to == f"*{source.suffix}":  # "to that number plus .txt"
        name = scene.carried or value_in(scene.text_of(scene.step_file), topic_terms(scene.want))
        return [str(source.with_stem((name and name.value.replace("/", "-")) or source.stem))]
    if to.startswith("*.") and source.name:  # "rename them to .md"
        return [str(source.with_suffix(to[1:]))]
    is_a_folder = scene.item and not PurePosixPath(to).suffix
    if RENAMES.search(scene.want.wording) and "/" not in to and not is_a_folder:
        return [str(source.parent / to)]  # a new name, not a new place
    return [to.rstrip("/") + "/" if is_a_folder else to]


def _term(_: Tool, scene: Scene) -> Choices:
    """The request's own words are tried first. If they find nothing, the model has a go."""
    searched = any(entry.items is not None for entry in scene.state.entries_for(scene.step.want))
    text = search_terms(scene.want)
    return [text] if text and not searched and not scene.retrying else None


ROLES: dict[str, Callable[[Tool, Scene], Choices]] = {
    **on_request.ROLES,
    "file": _file,
    "files": _files,
    "destination": _destination,
    "term": _term,
    "key": edits.key,
    "value": edits.value,
    "old": edits.old_text,
    "new": edits.value,
    "line": edits.line,
    "passage": edits.passage,
    "new_passage": edits.new_passage,
    "content": edits.content,
    "place": edits.place,
    "command": commands.command,
}
