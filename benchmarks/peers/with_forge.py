"""forge's `WorkflowRunner`, in prompt mode."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from desk import Desk, schema_of
from forge import (
    ContextManager,
    LlamafileClient,
    TieredCompact,
    ToolDef,
    ToolSpec,
    Workflow,
    WorkflowRunner,
)
from forge.core.messages import Message, MessageMeta, MessageRole, MessageType
from forge.errors import ForgeError, ToolResolutionError
from forge.tools.respond import respond_tool

from onscope.bench.rows import Attempt
from onscope.bench.task import Task
from onscope.llm import Model
from onscope.tools.tool import Tool

PROMPT = """\
Do what the user asks by calling the tools, one at a time. Never guess what a file holds: read it.
After each call you get its result. As soon as you have the answer, or the change is made, or it \
proves impossible, finish with:
{"tool": "respond", "args": {"message": "<the answer>"}}"""


@dataclass(frozen=True)
class Forge:
    name: str = "forge"

    def work(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        desk = Desk(task, folder, model, attempt)
        tools = {tool.name: _as_forge(tool, desk) for tool in desk.tools if desk.has_work}
        workflow = Workflow("task", "", tools | {"respond": respond_tool()}, [], "respond", "")
        runner = WorkflowRunner(
            _client(desk),
            ContextManager(TieredCompact(keep_recent=2), budget_tokens=desk.window),
            max_iterations=60 if desk.is_long else 8,
        )
        turns = [*_worked_examples(desk), *task.history, ("user", desk.request)]
        kept = MessageMeta(MessageType.USER_INPUT)  # compaction leaves this type alone
        opening = [Message(MessageRole.SYSTEM, PROMPT, MessageMeta(MessageType.SYSTEM_PROMPT))]
        opening += [Message(MessageRole(who), text, kept) for who, text in turns]
        try:
            desk.finish(asyncio.run(runner.run(workflow, task.goal, initial_messages=opening)))
        except ForgeError as error:  # this is how it gives up
            attempt.status, attempt.answer = "incomplete", str(error)


def _worked_examples(desk: Desk) -> Iterator[tuple[str, str]]:
    for example in desk.examples:
        yield "user", example.request
        yield "assistant", json.dumps({"tool": example.tool, "args": example.args})
        yield "user", f"Result of {example.tool}:\n{example.result}"
        yield "assistant", json.dumps({"tool": "respond", "args": {"message": example.answer}})


def _client(desk: Desk) -> LlamafileClient:
    def relay(sent: httpx.Request) -> httpx.Response:
        response = desk.relay(sent.content)
        return httpx.Response(response.status_code, content=response.content)

    client = LlamafileClient(desk.server.model, desk.server.endpoint.url, mode="prompt")
    client._http = httpx.AsyncClient(transport=httpx.MockTransport(relay))  # it has no such option
    return client


def _as_forge(tool: Tool, desk: Desk) -> ToolDef:
    def call(**args: Any) -> str:
        output = desk.use(tool, args)
        if not output.ok:  # the kind of error that does not count towards giving up
            raise ToolResolutionError(output.text)
        return f"Result of {tool.name}:\n{output.text}"  # prompt mode sends it as the user's words

    return ToolDef(ToolSpec.from_json_schema(tool.name, tool.description, schema_of(tool)), call)
