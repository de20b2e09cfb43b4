"""Which tool answers a question that shares too few words with any. The model is asked twice.

A model that only guesses picks by position, and so disagrees with itself when the order changes.
Actions are never chosen this way: there it agrees with itself on a wrong one too often.
"""

import json

from onscope.prompt.asking import Asker
from onscope.prompt.options import summary_line
from onscope.prompt.render import Question
from onscope.tools.tool import Tool

RULES = "You pick the one tool that does a task, or none."
QUESTION = "Tools:\n{tools}\n- none: None of these does it.\nTask: {task}"
UNDECIDED = "none of the tools clearly gives that"
EXAMPLE_TOOLS = "- room_size: Get one room's size.\n- owner: Get a room's tenant."
EXAMPLES = [
    (QUESTION.format(tools=EXAMPLE_TOOLS, task="How big is the kitchen?"), "room_size"),
    ("Task: How warm is the kitchen?", "none"),
    ("Task: What colour is the attic?", "none"),
    ("Task: Who lives in the attic?", "owner"),
]


def voted(task: str, tools: list[Tool], asker: Asker, most_tools: int) -> Tool | None:
    tool = _winner(task, tools, asker, max(2, most_tools - 1))  # "none" takes a place
    if tool is None:
        asker.note("shortlist", UNDECIDED)
    return tool


def _winner(task: str, tools: list[Tool], asker: Asker, per_prompt: int) -> Tool | None:
    heats = [tools[:per_prompt], tools[per_prompt : 2 * per_prompt]]
    winners = [tool for heat in heats if heat and (tool := _pick(task, heat, asker))]
    if not winners:
        return None
    rivals = [tool for tool in tools if tool not in winners][: per_prompt - len(winners)]
    final = [tool for tool in tools if tool in winners + rivals]
    again = _pick(task, final, asker, backwards=True) if len(final) > 1 else winners[0]
    return again if again in winners else None


def _pick(task: str, tools: list[Tool], asker: Asker, backwards: bool = False) -> Tool | None:
    lines = map(summary_line, tools[::-1] if backwards else tools)
    question = Question(
        RULES,
        QUESTION.format(tools="\n".join(lines), task=task),
        task,
        examples=[(asked, json.dumps({"tools": [name]})) for asked, name in EXAMPLES],
        stands_alone=True,
        reply_tokens=60,
    )
    name = {"type": "string", "enum": [*(tool.name for tool in tools), "none"]}
    one = {"type": "array", "items": name, "minItems": 1, "maxItems": 1}
    reply = asker.fill(
        question, {"type": "object", "properties": {"tools": one}, "required": ["tools"]}
    )
    return next((tool for tool in tools if reply and tool.name in reply["tools"]), None)
