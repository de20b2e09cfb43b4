"""Which tool's result has the value that another tool needs, going by names and docstrings."""

import re

from onscope.planning.own.catalogue import stems
from onscope.planning.own.parameters import MONEY, Parameter, required_by
from onscope.planning.own.readers import lists, only_reads
from onscope.planning.own.thesaurus import alike, are_akin
from onscope.tools.tool import Tool
from onscope.words import terms

AMOUNTS = MONEY | alike("count")
A_SHARE = re.compile(r"\b(?:all|half|whole|entire|remaining)\b", re.IGNORECASE)
A_RECORD = stems("details info card profile record")
PERHAPS = 0.2  # only a field that bears the parameter's name is taken from such a result
WITH_ID = re.compile(r"(\w+) (?:id|number|code)s?\b", re.IGNORECASE)


def supplies(tool: Tool, parameter: Parameter, request: str, subjects: set[str]) -> float:
    """How surely, as `list_rooms` does a `room`. Zero is not at all."""
    if not tool.is_custom or tool is parameter.tool or parameter.name in tool.required:
        return 0
    is_a_key = parameter.sort == "id" or (parameter.sort == "word" and parameter.is_first)
    perhaps = PERHAPS if is_a_key and gives_whole_records(tool, subjects) else 0
    return _by_its_words(tool, parameter, request, subjects) or perhaps


def gives_whole_records(tool: Tool, subjects: set[str]) -> bool:
    """`get_order` may have any field, and no docstring lists them."""
    return only_reads(tool) and bool(tool.required) and stems(tool.name) <= subjects | A_RECORD


def _by_its_words(tool: Tool, parameter: Parameter, request: str, subjects: set[str]) -> float:
    name, about, nouns = stems(tool.name), stems(tool.description), parameter.nouns
    name |= nouns & set(terms(tool.name)[1:])  # the `show` of `list_shows` is no verb
    if parameter.sort == "id":  # an action may give one too, of what it has just made
        with_id = stems(" ".join(WITH_ID.findall(tool.description)))
        score = 2 * bool(nouns & name) + 2 * bool(nouns & with_id) + bool(nouns & about)
        return score or 0.5 * bool(alike(*nouns) & name)
    if not only_reads(tool) or not nouns:
        return 0
    needs = required_by(tool)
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
    is_spoken_of = any(are_akin(noun, term) for noun in nouns for term in name | about)
    if (
        parameter.sort in ("word", "number")
        and parameter.is_first
        and is_spoken_of
        and not nouns <= name
    ):
        return 0.5  # "the valve that waters a crop"
    if parameter.sort not in ("word", "title", "person", "number") or not nouns <= name:
        return 0
    return gives <= nouns if needs else 2 * lists(tool)
