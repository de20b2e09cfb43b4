"""Where an open step goes next, and when it is there.

Left free, a small model makes its first call again and again. Led on, it never stops.
"""

import re
from typing import Any

from onscope.evidence import steps
from onscope.evidence.conditions import DENIED
from onscope.planning.own.catalogue import catalogue
from onscope.planning.own.literals import literals
from onscope.planning.own.parameters import required_by
from onscope.planning.own.stated import stated
from onscope.planning.scene import Scene
from onscope.tools.tool import Tool
from onscope.words import terms

SOUGHT = re.compile(r"(?i)\b(?:until|till) \w+ (?:finds?|sees?|gets?|gives?) ([^.?,]+)")
POINTS_ON = re.compile(r"(?i)\b(?:pages?|ask|see|next|look|try)\b")
PAGES = ("page", "page_number", "page_no")


def next_values(tool: Tool, scene: Scene) -> dict[str, list[Any]]:
    """The unused values that the last result names for a tool's one parameter, or the next page."""
    made = [e for e in steps.in_clause(scene.state) if e.ok and e.tool == tool.name]
    if not made or len(tool.required) != 1 or tool.polled:
        return {}
    (parameter,), result = required_by(tool), made[-1].result[-2000:]
    used = [entry.args.get(parameter.name) for entry in made]
    if parameter.name in PAGES and isinstance(used[-1], int):
        return {parameter.name: [used[-1] + 1]}
    if parameter.sort not in ("id", "person"):
        return {}  # a setting that is being tuned is the model's to choose
    subjects = catalogue(scene.context.toolbox).subjects
    named = stated(parameter, literals(result), result, subjects)
    fresh = [value for value in named if value not in used]
    return {parameter.name: fresh} if fresh else {}


def has_arrived(scene: Scene, result: str) -> bool:
    """For "until you find the code": a sentence says something of it, and leads no further."""
    sought = SOUGHT.search(scene.want.wording)
    wanted = set(terms(sought[1])) if sought else set()
    return bool(wanted) and any(
        wanted < set(terms(sentence)) and not DENIED.search(sentence.lower())
        for sentence in re.split(r"(?<=[.!?]) |\n", result)
        if not POINTS_ON.search(sentence)
    )
