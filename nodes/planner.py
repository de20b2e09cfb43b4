"""Turns each clause of the goal into steps. The model picks tools where there is a choice."""

import json

from onscope.context import Context
from onscope.planning.clause_plan import ClausePlan
from onscope.planning.outline import leaves_a_choice, outline
from onscope.planning.own.choosing import ballot, contenders, settled_tool, task_line
from onscope.planning.own.clauses import has_only_own_tools
from onscope.planning.own.voting import voted
from onscope.planning.shortlist import shortlist
from onscope.prompt.asking import Asker
from onscope.prompt.options import summary_line
from onscope.prompt.render import Question
from onscope.state import State, Step, Update
from onscope.tools.checks import CHECK
from onscope.tools.tool import Tool

RULES = "You pick the tools that a task needs, in order. Pick as few as possible."
RULES_FOR_ONE = 'You pick the one tool that does a task. Reply with {"tools": [name]}.'
QUESTION = "Tools:\n{tools}\nTask: {task}"
# Their tools are made up, so the examples teach the form and favour no real tool.
EXAMPLE_TOOLS = (
    "- list_rooms: List the rooms.\n- room_size: Get one room's size.\n- lock: Lock a door."
)
EXAMPLES = [
    (QUESTION.format(tools=EXAMPLE_TOOLS, task="How big is the kitchen?"), ["room_size"]),
    ("Task: Get the size of each room.", ["list_rooms", "room_size"]),
    ("Task: Who wrote Hamlet?", []),
    ("Task: Lock the back door.", ["lock"]),
]
MOST_TOOLS = 3


def planner(state: State, context: Context) -> Update:
    asker = Asker("planner", state, context.model)
    plan = state.plan
    if plan.step is None:
        clauses = range(len(state.goal.wants))
        steps = [step for index in clauses for step in _steps(index, state, context, asker)]
        plan = plan.but(steps=steps + _checks(state, context))
    elif state.progress.alarms and not plan.step.gate and not plan.step.repair:
        # Only the clause in trouble is planned anew. Those before it are done.
        index = plan.step.want
        done = [step for step in plan.steps if step.want < index]
        later = [step for step in plan.steps if step.want > index or step.tool == CHECK]
        steps = _steps(index, state, context, asker) or [plan.step]
        plan = plan.but(steps=done + steps + later, position=len(done), since=len(state.ledger))
    return {"plan": plan, **asker.record}


def _steps(index: int, state: State, context: Context, asker: Asker) -> list[Step]:
    """The less that the words leave open, the less the model is asked."""
    clause = ClausePlan(state.goal, index, context)
    if clause.want.calls:  # a routine
        return [clause.fixed_step(call) for call in clause.want.calls]
    if tool := settled_tool(state, context, index):
        return outline(clause, [tool], state)
    if candidates := ballot(state, context, index):
        tool = voted(task_line(clause.want, context), candidates, asker, context.settings.max_tools)
        return outline(clause, [tool], state) if tool else [clause.step(None)]
    chosen = _from_the_shortlist(clause, state, asker)
    if chosen is None:
        return [clause.step(None).but(unplanned=True)]
    return outline(clause, chosen, state)


def _from_the_shortlist(clause: ClausePlan, state: State, asker: Asker) -> list[Tool] | None:
    """The tools that the model adds to the plan. None if its reply is of no use."""
    want, context = clause.want, clause.context
    offered = shortlist(state, context, want)
    if not offered or not leaves_a_choice(clause, offered):
        return []
    task = task_line(want, context) if any(tool.is_custom for tool in offered) else want.wording
    just_one = has_only_own_tools(context.toolbox) and bool(contenders(state, context, want))
    return _ask(task, offered, asker, just_one)


def _ask(clause: str, tools: list[Tool], asker: Asker, just_one: bool) -> list[Tool] | None:
    by_name = {tool.name: tool for tool in tools}
    names = {
        "type": "array",
        "items": {"type": "string", "enum": [*by_name]},
        **({"minItems": 1, "maxItems": 1} if just_one else {"maxItems": MOST_TOOLS}),
    }
    examples = [] if just_one else EXAMPLES  # they take longer to read than the question
    question = Question(
        RULES_FOR_ONE if just_one else RULES,
        QUESTION.format(tools="\n".join(map(summary_line, tools)), task=clause),
        clause,
        examples=[(asked, json.dumps({"tools": answer})) for asked, answer in examples],
        reply_tokens=100,
    )
    reply = asker.fill(
        question, {"type": "object", "properties": {"tools": names}, "required": ["tools"]}
    )
    if reply is None:
        return None
    return [by_name[name] for name in dict.fromkeys(reply["tools"]) if name in by_name]


def _checks(state: State, context: Context) -> list[Step]:
    """They belong to the last clause that changes files, which is where a repair would be made."""
    wants = state.goal.wants
    index = max(range(len(wants)), key=lambda at: (wants[at].changes_files, at))
    given = [("command", command) for command in context.settings.check]
    given += [("function", name) for name in context.check_functions]
    return [
        Step(tool=CHECK, purpose=f"check: {name}", want=index, args={kind: name}, gate=True)
        for kind, name in given
    ]
