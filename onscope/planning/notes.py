"""What a result means for a step that runs over many items: which item it is, and its figure."""

import re

from onscope.evidence.figures import likely_readings, measured, statistics_asked
from onscope.evidence.steps import in_clause
from onscope.planning.arguments import choices_for
from onscope.planning.on_request import misfit
from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question
from onscope.state import Call, LedgerEntry, Reading, digest
from onscope.words import contains

RULES = 'You find the figure that a task is about. Reply with {"answer": quote}.'
MOST_QUOTES = 30


def annotated(entry: LedgerEntry, scene: Scene, asker: Asker) -> LedgerEntry:
    if entry.ok and (problem := misfit(Call(tool=entry.tool, args=entry.args), scene)):
        return entry.but(ok=False, result=problem, result_hash=digest(problem))
    is_on_a_trail = scene.step.repeat == "until" and entry.ok and "path" in entry.args
    if is_on_a_trail and statistics_asked(scene.want) and scene.want.action == "look":
        return entry.but(item=entry.args["path"], reading=_reading(entry, scene, asker))
    if not scene.item or not is_for_item(entry, scene):
        return entry
    if entry.tool != scene.step.tool:  # a read before an edit
        return entry.but(item=scene.item) if _has_nothing_to_change(scene) else entry
    is_for_figures = any(map(statistics_asked, scene.state.goal.wants[entry.want :]))
    reading = _reading(entry, scene, asker) if entry.ok and is_for_figures else None
    return entry.but(item=scene.item, reading=reading)


def is_for_item(entry: LedgerEntry, scene: Scene) -> bool:
    item = scene.item or ""
    values = [str(value) for value in entry.args.values()]
    is_record = item.startswith(("{", "["))
    return item in values or (is_record and any(value in item for value in values))


def _has_nothing_to_change(scene: Scene) -> bool:
    """ "Replace A with B everywhere" asks nothing of a file without A."""
    want = scene.want
    if want.destinations:
        return False
    if not scene.text:  # binary, or empty
        return want.action != "add"
    if want.action == "add":
        return len(want.values) == 1 and want.values[0] in scene.text.splitlines()
    if want.old and (not want.subject or contains(scene.text, want.old)):
        return not contains(scene.text, want.old)
    narrow = [tool for tool in scene.context.toolbox if tool.does == (want.action,)]
    return want.verbatim and all(choices_for(tool, scene) is None for tool in narrow)


def _reading(entry: LedgerEntry, scene: Scene, asker: Asker) -> Reading | None:
    want = scene.want
    if not measured(want) and re.search(r"est file|(?:大き|小さ)いファイル", want.clause):
        size = scene.context.workspace.file(entry.args["path"]).stat().st_size
        return Reading(quote=f"{size} bytes", number=str(size))
    earlier = [e.reading for e in in_clause(scene.state) if e.reading]
    likely = {r.quote: r for r in likely_readings(entry.result, want, earlier)[:MOST_QUOTES]}
    if len({reading.number for reading in likely.values()}) <= 1:
        return next(iter(likely.values()), None)
    quotes = "\n".join(f"- {quote}" for quote in likely)
    text = f"Task: {want.clause}\nWhich quote has the figure that the task is about?\n{quotes}"
    choice = asker.choose(Question(RULES, text, want.clause, with_summary=False), list(likely))
    return likely.get(choice or "")
