"""The look-ups that a call needs first. They are worked out anew after each result."""

import re

from onscope.planning.own.catalogue import stems
from onscope.planning.own.literals import NAMING
from onscope.planning.own.matching import matches
from onscope.planning.own.parameters import Parameter, parameters_of, required_by
from onscope.planning.own.readers import only_reads
from onscope.planning.own.suppliers import PERHAPS
from onscope.planning.own.values import Sources
from onscope.state import Want
from onscope.tools.tool import Tool

SOME_DAY = re.compile(r"\w+day\b|tomorrow|tonight|\b\d\d-\d\d\b", re.IGNORECASE)
LONGEST_CHAIN = 2  # look-ups before a call
MOST_LOOK_UPS = 8  # in one clause, those that led nowhere included
# What a chain of look-ups gains or loses, on the scale of `Sources.supplies`.
AKIN, BY_NAME, BY_PERSON, BY_ANY_VALUE, BY_A_GUESS = 3.5, 1.0, 0.5, 0.5, -2.0
PER_LINK, PER_POINT_OF_FIT = -0.5, 0.05


def look_ups(tool: Tool, sources: Sources, depth: int = LONGEST_CHAIN) -> list[Tool] | None:
    """In order. None if nothing can give an id that the tool needs."""
    found: list[Tool] = []
    for parameter in required_by(tool):
        if sources.is_a_selection(parameter):
            found += _judge(parameter, sources)
        elif sources.is_to_look_up(parameter):
            chain = _best_chain(parameter, sources, depth) if depth else None
            if chain is None and parameter.sort == "id" and not sources.values(parameter):
                return None
            found += [each for each in chain or [] if each not in found]
    return found


def _best_chain(parameter: Parameter, sources: Sources, depth: int) -> list[Tool] | None:
    made = [entry for entry in sources.calls if entry.tool != parameter.tool.name]
    chains = []
    for tool in sources.tools.readers if len(made) < MOST_LOOK_UPS else []:
        if not sources.supplies(tool, parameter) or _is_spent(tool, sources):
            continue
        before = look_ups(tool, sources, depth - 1)
        if before is not None and _can_start([*before, tool], parameter, sources):
            chains.append([*before, tool])
    return max(chains, key=lambda chain: _promise(chain, parameter, sources), default=None)


def _can_start(chain: list[Tool], parameter: Parameter, sources: Sources) -> bool:
    start, last = required_by(chain[0]), chain[-1]
    if not all(_can_be_filled(each, sources) for each in required_by(last)):
        return False
    if any(map(sources.is_undecided, start if last.required else [parameter])):
        return False  # one more list of everything would not say which
    is_a_long_shot = sources.supplies(last, parameter) <= PERHAPS
    return not is_a_long_shot or any(map(sources.values, start))


def _can_be_filled(parameter: Parameter, sources: Sources) -> bool:
    """A look-up with a made-up date or name would bring somebody else's id."""
    if parameter.sort == "date":
        return bool(sources.values(parameter) or SOME_DAY.search(" ".join(sources.texts)))
    is_open = parameter.sort in ("id", "word", "email", "other", "choice", "text")
    return is_open or bool(sources.values(parameter) or sources.untried(parameter))


def _is_spent(tool: Tool, sources: Sources) -> bool:
    """It was called, and no other name is left to call it with."""
    if not any(entry.tool == tool.name for entry in sources.calls):
        return False
    return not any(sources.untried(each) for each in required_by(tool)[:1])


def _promise(chain: list[Tool], parameter: Parameter, sources: Sources) -> float:
    """A chain is the better for starting from what the request gives, and for being short."""
    first, last = chain[0], chain[-1]
    fit = {each.tool.name: each.score for each in matches(sources.context.toolbox, sources.want)}
    given = {each.sort for each in parameters_of(first) if sources.in_request(each)}
    has_a_name = any(each.kind in (*NAMING, "code") for each in sources.given)
    return (
        sources.supplies(last, parameter)
        + AKIN * bool(stems(last.name) & stems(parameter.tool.name) - parameter.nouns)
        + BY_NAME * bool(has_a_name and given & {"person", "title", "email", "word"})
        + BY_PERSON * ("person" in given)
        + BY_ANY_VALUE * bool(given)
        + BY_A_GUESS * bool(first.required and not given)
        + PER_POINT_OF_FIT * fit.get(last.name, 0)
        + PER_LINK * len(chain)
    )


def _judge(parameter: Parameter, sources: Sources) -> list[Tool]:
    """For "whichever is cheaper": the tool that tells, until it has been asked about each."""
    action = stems(parameter.tool.name)
    said = sources.tools.english(sources.state.goal.text).split()
    want = Want(action="look", clause=" ".join(w for w in said if not stems(w) & action))
    for match in matches(sources.context.toolbox, want):
        own = required_by(match.tool)
        if only_reads(match.tool) and [each.name for each in own] == [parameter.name]:
            return [match.tool] if sources.untried(own[0]) else []
    return []
