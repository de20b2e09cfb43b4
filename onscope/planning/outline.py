"""The steps that a clause calls for by its own words, around the tools that the model chose."""

from onscope.evidence.conditions import is_about_existence
from onscope.planning.change_steps import change_steps
from onscope.planning.clause_plan import ClausePlan, files_among
from onscope.planning.look_steps import look_steps, source_steps
from onscope.planning.on_request import draws, requested_steps
from onscope.planning.own_steps import own_steps
from onscope.state import State, Step
from onscope.tools.tool import Tool


def leaves_a_choice(plan: ClausePlan, offered: list[Tool]) -> bool:
    """A plan that the words settle needs no model call."""
    if any(tool.is_custom for tool in offered):
        return True
    if requested_steps(plan.goal, plan.index, plan.context) is not None:
        return False
    return plan.finder is not None and not (plan.want.action == "look" and plan.want.sources)


def outline(plan: ClausePlan, chosen: list[Tool], state: State) -> list[Step]:
    """What the model leaves out is put in, and what the clause has no use for is dropped."""
    want, root = plan.want, plan.context.workspace.root
    condition = want.condition
    tested = condition.paths if condition and not is_about_existence(condition) else []
    before = plan.reads([path for path in tested if (root / path).is_file()])
    if own := [tool for tool in chosen if tool.is_custom]:
        after = change_steps(plan) if want.targets and want.changes_files else []
        return [*before, *plan.reads(want.sources), *own_steps(plan, own, state), *after]
    if (requested := requested_steps(plan.goal, plan.index, plan.context)) is not None:
        keeps_the_result = want.changes_files and not draws(plan.goal, plan.index)
        return [*before, *requested, *(change_steps(plan) if keeps_the_result else [])]
    if want.action == "look":
        return before + look_steps(plan)
    if want.must_pass:  # the user's own checks, if there are any, are the tests
        has_checks = plan.context.settings.check or plan.context.check_functions
        return [] if has_checks else [plan.step("run").but(gate=True)]
    if want.action == "run":
        return [*before, plan.step("run")]
    if want.changes_files:
        sources = [] if plan.finder else source_steps(plan)
        if plan.context.toolbox.that(want.action) or files_among(want.targets):
            return [*before, *sources, *change_steps(plan)]
    # A clause that was not understood is reported, but does not hold up the others.
    return [] if want.action == "unclear" else [plan.step(None)]
