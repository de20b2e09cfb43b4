"""Which tool's result has the value that another tool needs, going by names and docstrings."""

import re

from onscope.planning.own.matching import stems
from onscope.planning.own.parameters import MONEY, Parameter, parameters_of
from onscope.planning.own.readers import only_reads
from onscope.planning.own.thesaurus import alike
from onscope.tools.tool import Tool

AMOUNTS = MONEY | alike("count")
A_SHARE = re.compile(r"\b(?:all|half|whole|entire|remaining)\b", re.IGNORECASE)
WITH_ID = re.compile(r"(\w+) (?:id|number|code)s?\b", re.IGNORECASE)


def supplies(tool: Tool, parameter: Parameter, request: str, subjects: set[str]) -> float:
    """How surely, as `list_rooms` does a `room`. Zero is not at all."""
    if not tool.is_custom or tool is parameter.tool or parameter.name in tool.required:
        return 0
    name, about, nouns = stems(tool.name), stems(tool.description), parameter.nouns
    if parameter.sort == "id":  # an action may give one too, of what it has just made
        with_id = stems(" ".join(WITH_ID.findall(tool.description)))
        score = 2 * bool(nouns & name) + 2 * bool(nouns & with_id) + bool(nouns & about)
        return score or 0.5 * bool(alike(*nouns) & name)
    if not only_reads(tool) or not nouns:
        return 0
    needs = [each for each in parameters_of(tool) if each.name in tool.required]
    if parameter.sort in ("email", "phone"):
        finds_a_person = any(each.sort == "person" for each in needs)
        return bool({parameter.sort, "contact"} & (name | about)) or 0.5 * finds_a_person
    gives = name - {noun for each in needs for noun in each.nouns}
    if parameter.sort == "number" and nouns & gives and A_SHARE.search(request):
        return 1  # "all my points"
    if parameter.sort == "number" and nouns & AMOUNTS:
        # `pay_fines(yen)` takes what `get_fines` gives, and so does "pay my fines".
        gives -= subjects
        return len(gives) if gives <= stems(f"{request} {parameter.tool.name}") else 0
    if parameter.sort not in ("word", "title", "person", "number") or not nouns <= name:
        return 0
    return gives <= nouns if needs else bool(re.match("list|.*s$", tool.name))
