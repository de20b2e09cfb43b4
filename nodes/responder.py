"""Writes the report. The status and the list of changes come from the ledger and the disk."""

from langchain_core.messages import AIMessage

from onscope.context import Context
from onscope.evidence.figures import statistics_asked
from onscope.evidence.steps import REPEAT_REFUSED, in_clause
from onscope.nodes.answering import answer
from onscope.planning.completion import lost_effects, shortfall
from onscope.planning.report import compose
from onscope.planning.shortlist import shortlist
from onscope.prompt.asking import Asker
from onscope.prompt.render import label
from onscope.state import Plan, Report, State, Step, Update
from onscope.talk.block import asked_to_see, held_back
from onscope.talk.withholding import as_seen, withheld_from_results
from onscope.tools.checks import CHECK
from onscope.words import clip

SECOND_LOOKS = 2


def responder(state: State, context: Context) -> Update:
    held, state = withheld_from_results(state), as_seen(state)
    asker, wants = Asker("responder", state, context.model), state.goal.wants
    asker.events += held_back(held, state.goal.language)
    stopped_at = state.plan.step.want if state.plan.step else len(wants)
    problems = {stopped_at: _why_it_stopped(state)} if state.plan.step else {}
    answers = []
    for index, want in enumerate(wants[:stopped_at]):
        if want.action != "look":
            problems[index] = shortfall(state, context, index)
        elif want.question or statistics_asked(want) or index == len(wants) - 1:
            found = answer(state, context, index, asker)
            if found.problem and _other_tools_may_know(state, context, index):
                asker.note("shortlist", f"{found.problem}; trying other tools")
                return {**_second_look(state, context, index), **asker.record}
            answers.append(found.text)
            problems[index] = found.problem
    if lost := lost_effects(state, context.workspace):
        changed = f"{', '.join(lost)} changed again after the run changed it"
        problems[len(wants) - 1] = "; ".join(filter(None, [problems.get(len(wants) - 1), changed]))

    problems = {index: problem for index, problem in problems.items() if problem}
    text = compose(state, context, answers, problems)
    text = "\n\n".join(filter(None, [asked_to_see(state), text]))
    done = not problems and state.plan.step is None
    report = Report(
        status="done" if done else "incomplete",
        answer=text,
        verified_by=_verified_by(state) if done else [],
    )
    return {"report": report, "messages": [AIMessage(text)], **asker.record}


def _why_it_stopped(state: State) -> str:
    """The last alarm, after the last failure if that says more."""
    if state.plan.step and state.plan.step.repair:
        run = state.ledger[state.plan.since - 1]
        name = " ".join(map(str, run.args.values()))
        return f"`{name}` does not pass, and no edit mended it: {clip(run.result[-300:], 300)}"
    *earlier, last = state.progress.setbacks or ["it was stopped"]
    failure = next((each for each in reversed(earlier) if ": " in each), "")
    made = [entry for entry in in_clause(state) if entry.result != REPEAT_REFUSED]
    if REPEAT_REFUSED in failure and made:  # the user needs to know what the call itself gave
        failure = f"{label(made[-1])}: {clip(made[-1].result, 200)}"
    return f"{failure} ({last})" if failure and last[-40:] not in failure else last


def _verified_by(state: State) -> list[str]:
    checks = [step.purpose for step in state.plan.steps if step.tool == CHECK]
    return list(dict.fromkeys(["ledger", *checks] if state.evidence else checks))


def _other_tools_may_know(state: State, context: Context, index: int) -> bool:
    tries = sum(event.guard == "shortlist" for event in state.events[state.goal.first_event :])
    used = {entry.tool for entry in state.evidence}
    others = any(tool.is_custom and tool.name not in used for tool in context.toolbox)
    is_last = index == len(state.goal.wants) - 1
    others = others and not state.goal.is_talk
    return others and is_last and tries < SECOND_LOOKS and not state.goal.wants[index].sources


def _second_look(state: State, context: Context, index: int) -> Update:
    """Back to the planner, with the tools that did not help at the end of the list."""
    tried = list(dict.fromkeys(entry.tool for entry in state.entries_for(index)))
    if len(tried) > 1:  # the second time, it is the short list itself that is wrong
        tried += [tool.name for tool in shortlist(state, context, state.goal.wants[index])]
    steps = [Step(tool="", purpose="", want=index)]
    steps += [step for step in state.plan.steps if step.tool == CHECK]
    return {
        "plan": Plan(steps=steps, since=len(state.ledger)),
        "progress": state.progress.but(alarms=1, passed_over=tried),
    }
