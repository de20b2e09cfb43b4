"""What the nodes need from a model. `ServerModel` is the real one; tests use a scripted one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from onscope.state import Call, Event, Usage

T = TypeVar("T")
Message = dict[str, str]  # {"role": ..., "content": ...}
Schema = dict[str, Any]


@dataclass(frozen=True)
class Option:
    """A tool that the model may call, with the JSON schema of its arguments."""

    name: str
    description: str
    parameters: Schema
    read_only: bool


@dataclass(frozen=True)
class Reply(Generic[T]):
    value: T | None  # None when no usable reply came; `problem` then says why
    text: str = ""  # as the model wrote it, without its thinking
    problem: str = ""
    usage: Usage = field(default_factory=Usage)  # of every attempt together
    events: list[Event] = field(default_factory=list)  # retries, fallbacks and repairs


class PromptTooLongError(Exception):
    """The prompt and the reply do not fit the window. The caller shrinks it and asks again."""


class Model(Protocol):
    """Any method may raise `OnscopeError` when the server stays out of reach."""

    @property
    def window(self) -> int: ...

    def estimate(self, text: str) -> int:
        """Tokens in the text, on the safe side. Local and cheap: it runs at every step."""

    def say(self, prompt: Sequence[Message], max_tokens: int) -> Reply[str]:
        """Free text."""

    def fill(
        self, prompt: Sequence[Message], schema: Schema, max_tokens: int
    ) -> Reply[dict[str, Any]]:
        """A JSON object that is valid under the schema."""

    def call(
        self, prompt: Sequence[Message], options: Sequence[Option], max_tokens: int
    ) -> Reply[list[Call]]:
        """One or more calls, each to one of the options.

        The prompt asks for `{"name": ..., "arguments": {...}}`. Arguments have the schema's
        types, but bounds and enums are the caller's to check.
        """
