"""What really happened. The ledger is the only evidence; the model's words are none."""

import hashlib
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import Field

from onscope.state.base import Value


class Effect(Value):
    """What a call did to one file."""

    action: Literal["created", "edited", "moved", "trashed", "deleted"]
    path: str
    to: str | None = None  # where a moved file went
    digest: str | None = None  # SHA-256 of the content afterwards


class Reading(Value):
    """The one figure that matters in a result, for code to add and compare."""

    quote: str
    number: str


class LedgerEntry(Value):
    id: int  # its position in the ledger, from 1
    tool: str
    args: dict[str, Any] = {}
    ok: bool
    result: str
    result_hash: str
    want: int = 0  # the clause of the goal that it served
    item: str | None = None  # which item of a list it was run for
    items: list[str] | None = None  # what the result lists, for a later step to run over
    reading: Reading | None = None
    effects: list[Effect] = []
    at: str = Field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


class Fact(Value):
    entry: int  # the ledger entry that it cites
    text: str


class Summary(Value):
    facts: list[Fact] = []
    covers: int = 0  # ledger entries up to this id are folded into the facts


class Event(Value):
    """A guard fired."""

    guard: str
    detail: str


class Usage(Value):
    calls: int = 0
    prompt_tokens: int = 0
    cached_tokens: int = 0
    completion_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: count + getattr(other, name) for name, count in self})


class Turn(Value):
    """One question to the model, kept so that a run can be inspected. Never shown to it again."""

    node: str
    prompt: list[dict[str, str]]
    reply: str
    usage: Usage


def digest(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()
