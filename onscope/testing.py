"""A scripted model, so that an agent can be tested with no server."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from onscope.llm import Message, Option, PromptTooLongError, Reply, Schema
from onscope.state import Call, Usage

__all__ = ["Asked", "ScriptedModel", "call", "plan"]


@dataclass(frozen=True)
class Asked:
    """A question that the model was put. With neither schema nor options, it wants free text."""

    prompt: list[Message]
    schema: Schema | None = None
    options: Sequence[Option] = ()

    @property
    def text(self) -> str:
        return "\n".join(message["content"] for message in self.prompt)


Line = str | dict[str, Any] | Call | list[Call] | None


def plan(*tools: str) -> dict[str, Any]:
    return {"tools": list(tools)}


def call(tool: str, /, **args: Any) -> Call:
    return Call(tool=tool, args=args)


class ScriptedModel:
    """Gives its lines in order and then repeats the last. A line may be a function of the question.

    A line of the wrong kind, such as text where a call is due, is an unusable reply.
    """

    def __init__(self, *script: Line | Callable[[Asked], Line], window: int = 4096) -> None:
        self.script = list(script) or [None]
        self.window = window
        self.asked: list[Asked] = []

    def estimate(self, text: str) -> int:
        return len(text.encode(errors="replace")) // 3 + 1

    def say(self, prompt: Sequence[Message], max_tokens: int) -> Reply[str]:
        return self._reply(Asked(list(prompt)), max_tokens, str)

    def fill(
        self, prompt: Sequence[Message], schema: Schema, max_tokens: int
    ) -> Reply[dict[str, Any]]:
        return self._reply(Asked(list(prompt), schema), max_tokens, dict)

    def call(
        self, prompt: Sequence[Message], options: Sequence[Option], max_tokens: int
    ) -> Reply[list[Call]]:
        return self._reply(Asked(list(prompt), options=options), max_tokens, list)

    def _reply(self, asked: Asked, max_tokens: int, kind: type) -> Reply[Any]:
        size = self.estimate(asked.text)
        if size + max_tokens > self.window:
            raise PromptTooLongError
        line = self.script[min(len(self.asked), len(self.script) - 1)]
        self.asked.append(asked)
        line = line(asked) if callable(line) else line
        line = [line] if isinstance(line, Call) else line
        text = line if isinstance(line, str) else json.dumps(line, default=dict, ensure_ascii=False)
        usage = Usage(calls=1, prompt_tokens=size, completion_tokens=self.estimate(text))
        needed = asked.schema.get("required", []) if asked.schema else []
        if not isinstance(line, kind) or not all(name in text for name in needed):
            return Reply(None, text, "the reply was not of the kind asked for", usage)
        return Reply(line, text, usage=usage)
