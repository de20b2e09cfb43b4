"""What every peer works with: onscope's tools, and a metered line to the same server."""

import json
from pathlib import Path
from typing import Any, NamedTuple, cast

import httpx2

from onscope.bench.contestant import RESULT_KEPT, tools_for
from onscope.bench.judge import THREAD
from onscope.bench.rows import Attempt, ModelCall, ToolUse
from onscope.bench.runner import LONG_WINDOW
from onscope.bench.task import Task
from onscope.errors import ToolError
from onscope.llm import Model
from onscope.llm.connect import ServerModel
from onscope.llm.endpoint import dig, json_object
from onscope.state import Usage
from onscope.tools.journal import Journal
from onscope.tools.tool import Output, Tool
from onscope.tools.workspace import Workspace

REPLY_TOKENS = 150  # a reply that runs away must not eat the cap; twice that in a long task
FILES_NAMED = 20
LONG_SCHEMA = 600  # characters; a few such tools would fill the window of a long task
ON_ERROR = "Correct the call and try again, or say that it cannot be done."
UNEXPLAINED = {"about"}  # an optional parameter that a model fills with prose, and finds nothing


class Example(NamedTuple):
    request: str
    tool: str
    args: dict[str, Any]
    result: str
    answer: str


EXAMPLES = [
    Example(
        "I forget our colour. What does ui/theme.cfg say?",
        "read_file",
        {"path": "ui/theme.cfg"},
        "font = serif\ncolour = teal",
        "The colour is teal.",
    ),
    Example(
        "Make the font mono in ui/theme.cfg",
        "set_value",
        {"path": "ui/theme.cfg", "key": "font", "value": "mono"},
        "ui/theme.cfg now has: font = mono",
        "The font is now mono.",
    ),
    Example(
        "What is the mean height in trees.csv?",
        "sql_query",
        {"path": "trees.csv", "sql": "SELECT AVG(height) FROM trees"},
        "AVG(height)\n12.5",
        "The mean height is 12.5.",
    ),
    Example(
        "Where do we mention Quit?",
        "grep_code",
        {"text": "Quit"},
        'ui/menu.json:4: "label": "Quit"',
        "In ui/menu.json, on line 4.",
    ),
]


class Desk:
    def __init__(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        self.task, self.attempt, self.window = task, attempt, model.window
        self.workspace = Workspace(folder)
        self.server = cast(ServerModel, model).server
        self.is_long = model.window <= LONG_WINDOW
        self.has_work = bool(task.files or task.tools)  # or it is only talk
        self.tools = [
            tool
            for tool in tools_for(task)
            if not self.is_long or len(json.dumps(schema_of(tool))) <= LONG_SCHEMA
        ]

    @property
    def examples(self) -> list[Example]:
        names = {tool.name for tool in self.tools if self.has_work}
        files = ["trees.csv", "ui/menu.json", "ui/theme.cfg"]
        return [
            example._replace(request=_with_names(example.request, files))
            for example in EXAMPLES[: 1 if self.is_long else None]
            if example.tool in names
        ]

    @property
    def request(self) -> str:
        """onscope's code sees the names of the files at no cost, so a peer is told them."""
        return _with_names(self.task.goal, self.workspace.files())

    def use(self, tool: Tool, args: dict[str, Any]) -> Output:
        """Changes are approved, and journalled as onscope's are."""
        output = tool.run(args, self.workspace, self.task.goal)
        if output.ok and output.changes:
            journal = Journal(self.workspace, THREAD)
            try:
                journal.carry_out(journal.begin(tool.name, output.text, output.changes))
            except (ToolError, OSError) as error:
                output = Output(str(error), ok=False)
        self.attempt.tool_calls.append(
            ToolUse(tool=tool.name, args=args, ok=output.ok, result=output.text[:RESULT_KEPT])
        )
        # Given the error alone, a small model passes it on as its answer.
        return output if output.ok else Output(f"Error: {output.text} {ON_ERROR}", ok=False)

    def finish(self, answer: object) -> None:
        self.attempt.status, self.attempt.answer = "answered", str(answer)

    def http_client(self) -> httpx2.Client:
        """For OpenAI's client. Whatever address it is given, the request goes to our server."""
        return httpx2.Client(transport=httpx2.MockTransport(lambda sent: self.relay(sent.read())))

    def relay(self, sent: bytes) -> httpx2.Response:
        sampling = {"temperature": 0, "max_tokens": REPLY_TOKENS * (2 if self.is_long else 1)}
        body, endpoint = sampling | json.loads(sent), self.server.endpoint
        response = endpoint.http.post(f"{endpoint.url}/chat/completions", json=body)
        reply = json_object(response)
        message = dig(reply, "choices", 0, "message") or {"content": response.text}
        usage = Usage(
            calls=1,
            prompt_tokens=dig(reply, "usage", "prompt_tokens") or 0,
            cached_tokens=dig(reply, "usage", "prompt_tokens_details", "cached_tokens") or 0,
            completion_tokens=dig(reply, "usage", "completion_tokens") or 0,
        )
        turns = [f"[{turn['role']}]\n{_text(turn)}" for turn in body["messages"]]
        offered = [f"[tools]\n{json.dumps(body['tools'])}"] if body.get("tools") else []
        self.attempt.model_calls.append(
            ModelCall(
                step=len(self.attempt.tool_calls),
                reply=_text(message),
                usage=usage,
                prompt="\n".join(offered + turns),
            )
        )
        return httpx2.Response(response.status_code, json=reply)


def schema_of(tool: Tool) -> dict[str, Any]:
    """Without the titles and roles, which would only cost a peer tokens."""
    properties = {
        name: {key: value for key, value in schema.items() if key not in ("title", "role")}
        for name, schema in tool.parameters["properties"].items()
        if tool.is_custom or name not in UNEXPLAINED
    }
    return {"type": "object", "properties": properties, "required": tool.required}


def _with_names(request: str, files: list[str]) -> str:
    more = f" and {len(files) - FILES_NAMED} more" * (len(files) > FILES_NAMED)
    return f"(File names: {', '.join(files[:FILES_NAMED])}{more})\n" * bool(files) + request


def _text(message: dict[str, Any]) -> str:
    calls = [json.dumps(call["function"]) for call in message.get("tool_calls") or []]
    return "\n".join([str(message.get("content") or ""), *calls]).strip()
