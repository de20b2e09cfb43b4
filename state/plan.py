"""The steps towards the goal, and where the run stands in them."""

from typing import Any, Literal

from onscope.state.base import Value

Repeat = Literal["once", "each", "until"]


class Call(Value):
    tool: str
    args: dict[str, Any] = {}


class Step(Value):
    tool: str
    purpose: str
    # "each" runs once per item of an earlier result; "until" goes on until the purpose is met.
    repeat: Repeat = "once"


class Plan(Value):
    steps: list[Step] = []
    position: int = 0

    @property
    def step(self) -> Step | None:
        return self.steps[self.position] if self.position < len(self.steps) else None
