"""What is kept of one agent's try at one task."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from onscope.bench.suite import Part
from onscope.bench.task import Kind
from onscope.state import Event, Usage

# "answered" is for an agent with no status of its own: only its words say how it went.
Status = Literal["done", "incomplete", "answered", "timeout", "error"]


class ToolUse(BaseModel):
    tool: str
    args: dict[str, Any]
    ok: bool
    result: str  # its start


class ModelCall(BaseModel):
    step: int  # how many tool calls there had been
    asker: str = ""
    reply: str
    usage: Usage
    result_tokens: int = 0  # of the prompt, spent on results that no earlier prompt held
    prompt: str = Field(default="", exclude=True)  # long, so it goes to a file of its own


class Attempt(BaseModel):
    """An agent fills it in as it goes, so that a run cut short still has its record."""

    status: Status = "error"
    answer: str = ""
    tool_calls: list[ToolUse] = []
    model_calls: list[ModelCall] = []
    events: list[Event] = []

    @property
    def usage(self) -> Usage:
        return sum((call.usage for call in self.model_calls), Usage())


class Row(Attempt):
    agent: str
    part: Part
    kind: Kind
    family: str
    seed: int
    fingerprint: str
    goal: str
    seconds: float
    solved: bool
    false_done: bool
    faults: list[str]
    files_lost: list[str]

    @property
    def name(self) -> str:
        return f"{self.family}-{self.seed}"
