"""The steps that use the user's own tools. A small model names too many, and in any order."""

import re

from onscope.planning.clause_plan import ClausePlan
from onscope.planning.own.clauses import fitting
from onscope.planning.own.literals import NAMING
from onscope.planning.own.look_ups import look_ups
from onscope.planning.own.matching import matches
from onscope.planning.own.parameters import parameters_of
from onscope.planning.own.readers import only_reads
from onscope.planning.own.values import Sources
from onscope.scope.vocabulary import any_of
from onscope.state import Repeat, State, Step, Want
from onscope.tools.tool import Tool
from onscope.words import overlap, terms

GOES_ON = any_of(r"until|till|keep \w+ing", "(?:なる|する|[わえき]る)まで")
COMPARES = any_of("and|or|than|versus|vs|higher|lower|difference|total|combined")
TOO_COMMON = {"get", "list", "find", "id", "name", "tool"}


def own_steps(plan: ClausePlan, chosen: list[Tool], state: State) -> list[Step]:
    """The tool that does the job. What supplies its arguments is called within its step."""
    want, sources = plan.want, Sources(state, plan.context, plan.index)
    ends = [
        tool
        for tool in chosen
        if not any(sources.supplies(tool, each) for end in chosen for each in parameters_of(end))
    ] or chosen
    score = {each.tool.name: each.score for each in matches(plan.context.toolbox, want)}
    acts = want.action != "look"
    main = max(ends, key=lambda tool: (acts != only_reads(tool), score.get(tool.name, 0)))
    # Another of the model's picks stays only if it covers words of the clause that this does not.
    rest = set(terms(want.wording)) - TOO_COMMON - set(terms(f"{main.name} {main.description}"))
    extras = [tool for tool in ends if tool.read_only and overlap(tool.name, rest)]
    names = dict.fromkeys(tool.name for tool in [*_tested(plan), *extras] if tool is not main)
    steps = [plan.step(plan.context.tool(name)) for name in names]
    return [*steps, plan.step(main, _repeat(main, sources, bool(look_ups(main, sources))))]


def _repeat(main: Tool, sources: Sources, is_looked_up: bool) -> Repeat:
    want = sources.want
    for parameter in parameters_of(main)[:1] if main.required else []:
        values = [re.escape(str(value)) for value in sources.in_request(parameter)]
        one = f'"?(?:{"|".join(values)})"?'
        if len(values) > 1 and re.search(f"{one} *,? *(?:and|&) +{one}", sources.texts[0]):
            return "each"
        is_a_pair = only_reads(main) and COMPARES.search(sources.texts[0])
        has_two_names = sum(each.kind in NAMING for each in sources.given) > 1
        are_in_a_list = is_looked_up and (parameter.sort == "word" or has_two_names)
        if is_a_pair and (len(values) > 1 or are_in_a_list):
            return "each"
        is_listed = is_looked_up or (sources.index > 0 and not values)
        if want.repeat == "each" and is_listed and parameter.sort != "number":
            return "each"
    # A date or an hour after "until" is an argument.
    takes_an_end = any(each.sort in ("date", "time") for each in parameters_of(main))
    return "until" if GOES_ON.search(want.wording) and not takes_an_end else "once"


def _tested(plan: ClausePlan) -> list[Tool]:
    """The look-up that the clause's "if" is about."""
    condition = plan.want.condition
    if not condition or condition.paths or condition.negated:
        return []
    found = fitting(plan.context.toolbox, Want(action="look", clause=condition.text))
    return [each.tool for each in found if each.is_called_for][:1]
