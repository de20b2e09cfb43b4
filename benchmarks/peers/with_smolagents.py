"""smolagents' `CodeAgent`. Its code runs in the sandbox, and its tool calls come back out."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import smolagents
import yaml
from desk import Desk, schema_of
from sandbox import Session
from smolagents.local_python_executor import CodeOutput, InterpreterError, PythonExecutor

from onscope.bench.rows import Attempt
from onscope.bench.task import Task
from onscope.errors import ToolError
from onscope.llm import Model
from onscope.tools.tool import Tool

# The stock prompt is larger than a small window before any tool is listed.
PROMPT = """\
You solve a task by writing short blocks of Python. You are shown what each block prints.
These functions are already defined:
{% for tool in tools.values() %}
{{ tool.name }}({{ tool.inputs | join(", ") }})  # {{ tool.description }}
{%- endfor %}

Reply with one code block and nothing else. Never guess what a file holds: print it first.
When you know the answer, or the change is made, or it cannot be done, call final_answer."""
STEPS_KEPT = 4
OPENING = "```python\nprint("
TEMPLATES = yaml.safe_load((files("smolagents.prompts") / "code_agent.yaml").read_text())


@dataclass(frozen=True)
class Smolagents:
    name: str = "smolagents"

    def work(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        desk = Desk(task, folder, model, attempt)
        chat = _Chat(
            desk.server.model,
            api_base=desk.server.endpoint.url,
            api_key="set by the desk",
            client_kwargs={"http_client": desk.http_client(), "max_retries": 0},
            flatten_messages_as_text=True,
        )
        chat.opening = OPENING * desk.has_work
        talk = [f"{role}: {text}" for role, text in task.history]
        with closing(Session(desk.workspace)) as session:
            agent = smolagents.CodeAgent(
                # Its own code does what run_python would.
                [_Tool(tool, desk) for tool in desk.tools if "compute" not in tool.does],
                chat,
                prompt_templates=TEMPLATES | {"system_prompt": PROMPT},
                executor=_Executor(session),
                code_block_tags="markdown",
                max_steps=30 if desk.is_long else 4,  # then it is asked for its answer
                step_callbacks=[_trim],
                verbosity_level=smolagents.LogLevel.OFF,
            )
            agent.memory.steps += _worked_examples(desk)
            desk.finish(agent.run("\n".join([*talk, desk.request]), reset=False))


def _worked_examples(desk: Desk) -> Iterator[smolagents.MemoryStep]:
    def step(code: str, seen: str | None = None) -> smolagents.ActionStep:
        block = f"```python\n{code}\n```"
        return smolagents.ActionStep(0, smolagents.Timing(0), model_output=block, observations=seen)

    for example in desk.examples:
        args = ", ".join(f"{name}={json.dumps(value)}" for name, value in example.args.items())
        yield smolagents.TaskStep(example.request)
        yield step(f"print({example.tool}({args}))", f"Execution logs:\n{example.result}")
        yield step(f"final_answer({json.dumps(example.answer)})")


def _trim(step: smolagents.ActionStep, agent: smolagents.CodeAgent) -> None:
    """Its memory holds each block twice, and the model copies the second form. Old steps go."""
    step.tool_calls = None
    if step.observations:
        step.observations = step.observations.removesuffix("Last output from code snippet:\nNone")
    steps = agent.memory.steps
    first = 1 + max(n for n, each in enumerate(steps) if isinstance(each, smolagents.TaskStep))
    del steps[first:-STEPS_KEPT]


class _Chat(smolagents.OpenAIModel):
    """Left to itself, a small model answers without looking. So its first reply is begun for it."""

    opening = ""

    def generate(self, messages: list[Any], **options: Any) -> smolagents.ChatMessage:
        opening, self.opening = self.opening, ""
        begun = [{"role": "assistant", "content": [{"type": "text", "text": opening}]}]
        reply = super().generate(messages + begun * bool(opening), **options)
        reply.content = opening + (reply.content or "").removeprefix(opening)
        return reply


class _Tool(smolagents.Tool):
    output_type = "any"
    skip_forward_signature_validation = True

    def __init__(self, tool: Tool, desk: Desk) -> None:
        super().__init__()
        self.tool, self.desk = tool, desk
        self.name, self.description = tool.name, tool.description
        self.inputs = {
            name: {"type": schema.get("type", "any"), "description": ""}
            for name, schema in schema_of(tool)["properties"].items()
        }

    def forward(self, *args: Any, **kwargs: Any) -> object:
        output = self.desk.use(self.tool, dict(zip(self.inputs, args, strict=False)) | kwargs)
        if not output.ok:
            raise ToolError(output.text)
        return output.items if {"list", "find"} & set(self.tool.does) else output.text


class _Executor(PythonExecutor):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.tools: dict[str, Any] = {}
        self.state: dict[str, str] = {}  # where the agent looks for prints after an error

    def send_tools(self, tools: dict[str, Any]) -> None:
        self.tools = tools

    def send_variables(self, variables: dict[str, Any]) -> None:
        """A task has none."""

    def __call__(self, code_action: str) -> CodeOutput:
        outcome = self.session.run(code_action, self.tools)
        self.state["_print_outputs"] = outcome["logs"]
        if "error" in outcome:
            raise InterpreterError(outcome["error"])
        return CodeOutput(outcome["output"], outcome["logs"], "is_final" in outcome)
