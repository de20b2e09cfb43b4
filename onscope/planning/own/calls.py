"""The call that a step makes to one of the user's tools: what is settled, and what may not be."""

import re
from typing import Any

from onscope.context import Context
from onscope.evidence import steps
from onscope.evidence.conditions import DENIED, SAYS
from onscope.planning.own import records
from onscope.planning.own.catalogue import stems
from onscope.planning.own.cautions import passed_over
from onscope.planning.own.clauses import words_may_decide
from onscope.planning.own.comparing import SELECTS
from onscope.planning.own.literals import DEGREES, literals
from onscope.planning.own.look_ups import look_ups
from onscope.planning.own.parameters import Parameter, parameters_of, required_by
from onscope.planning.own.readers import only_reads
from onscope.planning.own.thesaurus import alike
from onscope.planning.own.values import Sources
from onscope.planning.scene import Scene
from onscope.state import Call, State
from onscope.tools.tool import Tool
from onscope.words import clip, contains, is_japanese, terms

MOST_CHOICES = 60
ONE_OF = r"\b(?:an?|another|one more)(?: \w+)? (\w+)"


def is_narrowed(scene: Scene) -> bool:
    """In an open step the model decides what comes next, and so is left free."""
    is_own = scene.tool is not None and scene.tool.is_custom
    return is_own and scene.step.repeat != "until" and scene.context.settings.guards("grounding")


def own_choices(tool: Tool, scene: Scene) -> dict[str, list[Any]]:
    """By parameter. One that is absent is the model's to write; one with no value is left out."""
    sources = _sources(scene)
    found: dict[str, list[Any]] = {}
    for parameter in parameters_of(tool):
        values = _candidates(parameter, sources, scene)
        is_a_filter = tool is not scene.tool and parameter.sort == "choice"  # code picks the rows
        is_wanted = _is_asked_for(parameter, sources, values) and not is_a_filter
        if parameter.name not in tool.required and not is_wanted:
            found[parameter.name] = []
        elif 0 < len(values) <= MOST_CHOICES:
            found[parameter.name] = values
    lone = [values[0] for values in found.values() if len(values) == 1]
    for name, values in list(found.items()):  # one value does not serve two parameters
        if len(values) > 1:
            found[name] = [value for value in values if value not in lone] or values
        elif values and lone.count(values[0]) > 1 and not Parameter(tool, name).is_numeric:
            del found[name]
    left = still_to_do(scene) if tool is scene.tool else {}
    return found | {name: values[:1] for name, values in left.items()}


def _candidates(parameter: Parameter, sources: Sources, scene: Scene) -> list[Any]:
    tool = parameter.tool
    values = sources.values(parameter) or _implied(parameter, sources)
    if parameter.is_first and only_reads(tool) and (tool is not scene.tool or not values):
        untried = sources.untried(parameter) if values or words_may_decide(scene.context) else []
        return untried[:1] if SELECTS.search(scene.want.wording) else untried
    return values


def still_to_do(scene: Scene) -> dict[str, list[Any]]:
    """For "cancel A1 and A2", or "all of them": the values that have not had their call."""
    if not scene.tool or scene.step.repeat != "each" or scene.goes_by_a_list:
        return {}
    for parameter in parameters_of(scene.tool)[:1]:
        done = [
            e.args.get(parameter.name)
            for e in steps.in_clause(scene.state)
            if e.ok and e.tool == scene.tool.name
        ]
        if left := [value for value in _sources(scene).values(parameter) if value not in done]:
            return {parameter.name: left}
    return {}


def next_tool(scene: Scene) -> Tool | None:
    """The step's own tool, or a look-up that has to come before it."""
    if scene.tool is None or scene.item or not is_narrowed(scene):
        return scene.tool
    first = look_ups(scene.tool, _sources(scene))
    return first[0] if first else scene.tool


def obstacle(scene: Scene) -> str:
    """Why no call can be made without a guess. A small model would make the guess."""
    tool, sources = next_tool(scene), _sources(scene)
    if tool and not only_reads(tool) and (reason := passed_over(tool, sources)):
        return f"{tool.name}: {reason}"
    if tool is None or scene.item:
        return ""
    condition = None if only_reads(tool) else scene.want.condition
    is_open = own_condition(scene.state, scene.context, scene.step.want) is None
    if condition and not condition.paths and is_open:
        return f"{tool.name}: it could not be checked whether this holds: {condition.text}"
    for parameter in required_by(tool):
        is_exact = parameter.sort == "id" or (
            parameter.sort in ("number", "email", "phone") and not only_reads(tool)
        )
        has_a_value = sources.values(parameter) or _implied(parameter, sources)
        if sources.is_a_selection(parameter) and not has_a_value:
            return f"{tool.name}: the results do not show which {parameter.name} is meant"
        if parameter.sort == "choice" and not only_reads(tool):  # "urgent" may be a `priority`
            is_spoken_of = stems(sources.texts[0]) & alike(*parameter.nouns)
            is_exact = not is_spoken_of or is_japanese(scene.want.clause)
        if is_exact and not has_a_value and not sources.refers_to_the_talk:
            return f"{tool.name}: neither the request nor a result gives its {parameter.name}"
        if _is_a_toss_up(parameter, sources) and (
            scene.step.repeat == "once" or tool is not scene.tool
        ):
            several = clip(", ".join(map(str, has_a_value)), 100)
            return f"{tool.name}: the request does not say which {parameter.name}: {several}"
    return ""


def invented(call: Call, scene: Scene) -> str:
    """An argument of an action that nothing the user or a tool said bears out."""
    tool = scene.tool
    if tool is None or tool.name != call.tool or only_reads(tool) or scene.item:
        return ""
    choices, state = own_choices(tool, scene), scene.state
    said = [*_sources(scene).texts, *(message.text for message in state.messages[-12:])]
    seen = " ".join([*said, *(entry.result for entry in state.ledger[-30:] if entry.ok)])
    for parameter in (each for each in parameters_of(tool) if each.name in call.args):
        value = call.args[parameter.name]
        is_a_name = parameter.sort in ("id", "email", "person", "title", "word")
        is_seen = set(terms(str(value))) <= set(terms(f"{seen} {tool.description}"))
        is_translated = parameter.sort == "word" and is_japanese(state.goal.text)
        if allowed := choices.get(parameter.name):
            is_seen = str(value) in map(str, allowed)
        if (allowed or (is_a_name and not is_translated)) and not is_seen:
            return f"Refused: {clip(str(value), 60)} is not in the request or a result."
    return ""


def left_unused(state: State, context: Context, index: int) -> str:
    """An id that the clause gives and no call was about: something else was done."""
    sources, entries = Sources(state, context, index), state.entries_for(index)
    if not words_may_decide(context) or not entries:
        return ""
    seen = " ".join(f"{list(e.args.values())} {e.result}" for e in state.evidence if e.ok).lower()
    for text, are_enough in zip(sources.texts, (all, any), strict=False):
        ids = [e.value for e in literals(text) if e.kind == "code" or e.before.endswith("#")]
        ids = [each for each in ids if not DEGREES.fullmatch(each)]
        if ids and not are_enough(contains(seen, each.lower()) for each in ids):
            return f"no call was made for {next(e for e in ids if not contains(seen, e.lower()))}"
        if ids:
            break
    return ""


def own_condition(state: State, context: Context, index: int) -> bool | None:
    """The "if" of a clause, against the look-up made for it. None when code cannot tell."""
    wants = state.goal.wants
    condition = wants[index].condition
    if not condition or condition.paths:
        return None
    first = next(
        at for at, w in enumerate(wants) if w.condition and w.condition.text == condition.text
    )
    text = Sources(state, context, index).tools.english(condition.text)
    looks = [
        entry
        for entry in state.evidence
        if entry.ok
        and entry.want <= first
        and (tool := context.tool(entry.tool))
        and tool.is_custom
        and only_reads(tool)
    ]
    about = [e for e in looks if stems(f"{e.tool} {e.result[:2000]}") & stems(text)] or looks
    if not about:
        return None
    result = max(reversed(about), key=lambda e: len(stems(e.tool) & stems(text))).result
    amounts = records.figures(result)
    if (bound := records.bound_in(text)) and len(amounts) == 1:
        verdict = bool(bound[0](amounts[0], bound[1]))
    elif not bound and (said := SAYS.search(text.replace(" still", ""))) and "\n" not in result:
        verdict = contains(result.lower(), said[said.lastindex or 0].lower())
        verdict = verdict and not DENIED.search(result.lower())
    else:
        return None
    return verdict ^ bool(DENIED.search(text)) ^ condition.negated


def _sources(scene: Scene) -> Sources:
    return Sources(scene.state, scene.context, scene.step.want)


def _implied(parameter: Parameter, sources: Sources) -> list[Any]:
    """ "Another night" is 1 for `nights`, and "a week" is 7 for `days`."""
    if parameter.sort != "number":
        return []
    nouns = {stem for noun in re.findall(ONE_OF, sources.texts[0]) for stem in terms(noun)}
    if "day" in parameter.nouns and "week" in nouns:
        return [7]
    counts = parameter.nouns & {"count", "quantiti", "qti", "copi"}
    return [1] if nouns & parameter.nouns or (nouns and counts) else []


def _is_a_toss_up(parameter: Parameter, sources: Sources) -> bool:
    """Several records fit, and the action is for one of them. "A free room" may be any."""
    if sources.in_request(parameter):
        return False
    is_any = re.search(r"\b(?:any|free|available|whichever)\b", sources.texts[0], re.IGNORECASE)
    is_exact = parameter.sort in ("id", "number", "email") or not only_reads(parameter.tool)
    return is_exact and not is_any and len(sources.looked_up(parameter)) > 1


def _is_asked_for(parameter: Parameter, sources: Sources, values: list[Any]) -> bool:
    """A small model fills in whatever it is shown."""
    tool = parameter.tool
    about = [part for part in re.split("[,.;]", tool.description) if parameter.name in part]
    own = parameter.nouns | (stems(" ".join(about)) - stems(tool.name) - sources.tools.subjects)
    is_mentioned = own & stems(" ".join(sources.texts[:2]))
    is_free = parameter.sort in ("word", "title", "date", "other") and not tool.required
    return bool(values or is_mentioned or is_free)
