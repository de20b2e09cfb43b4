"""What the runner needs from an agent, and onscope as one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from onscope.agent import Agent
from onscope.bench.judge import THREAD
from onscope.bench.rows import Attempt, ModelCall, ToolUse
from onscope.bench.task import Task
from onscope.graph import TOOLS
from onscope.llm import Model
from onscope.settings import PREFIX
from onscope.state import LedgerEntry, Turn, Update
from onscope.tools.tool import Tool, as_tool

RESULT_KEPT = 300  # characters
# The settings that shape the agent. The others would let a task reach outside its workspace.
SHAPING = {
    "max_steps", "max_tools", "compact_at", "reset_at", "idle_turns", "repair_tries", "guards_off",
}  # fmt: skip


class Contestant(Protocol):
    @property
    def name(self) -> str: ...

    def work(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        """Does the task in the folder, and records in `attempt` as it goes."""


def tools_for(task: Task) -> list[Tool]:
    """Of the bundled tools, none that runs a command, or code outside the sandbox."""
    if task.tools:
        return [as_tool(function) for function in task.tools]
    return [tool for tool in map(as_tool, TOOLS) if tool.read_only or tool.undoable]


@dataclass(frozen=True)
class Onscope:
    name: str = "onscope"
    settings: dict[str, Any] = field(default_factory=dict)

    def work(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        with _without_variables():
            agent = Agent(
                tools_for(task),
                model=model,
                workspace=folder,
                yes=True,
                on_update=_Recorder(attempt).note,
                on_notice=lambda _: None,
                **self.settings,
            )
        history = [{"role": role, "content": text} for role, text in task.history]
        result = agent.run(task.goal, thread=THREAD, history=history)
        attempt.answer = result.answer
        attempt.status = "done" if result.status == "done" else "incomplete"


class _Recorder:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.unshown: list[str] = []  # lines of results that no prompt has held yet

    def note(self, _: str, update: Update) -> None:
        self.attempt.events += update.get("events", [])
        for entry in update.get("ledger", []):
            self._note_entry(entry)
        for turn in update.get("turns", []):
            self._note_turn(turn)

    def _note_entry(self, entry: LedgerEntry) -> None:
        self.unshown += filter(str.strip, entry.result.splitlines())
        self.attempt.tool_calls.append(
            ToolUse(
                tool=entry.tool, args=entry.args, ok=entry.ok, result=entry.result[:RESULT_KEPT]
            )
        )

    def _note_turn(self, turn: Turn) -> None:
        prompt = "\n".join(f"[{each['role']}]\n{each['content']}" for each in turn.prompt)
        rest, waiting = prompt, []
        for line in self.unshown:
            waiting += [line] * (line not in rest)
            rest = rest.replace(line, "", 1)
        self.unshown = waiting
        # The server counts only whole prompts, so a result gets its share by characters.
        share = 1 - len(rest) / max(1, len(prompt))
        self.attempt.model_calls.append(
            ModelCall(
                step=len(self.attempt.tool_calls),
                asker=turn.node,
                reply=turn.reply,
                usage=turn.usage,
                result_tokens=round(share * turn.usage.prompt_tokens / max(1, turn.usage.calls)),
                prompt=prompt,
            )
        )


@contextmanager
def _without_variables() -> Iterator[None]:
    """The user's own checks, database, web search and MCP servers have no place in a task."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(PREFIX)}
    try:
        yield
    finally:
        os.environ.update(hidden)
