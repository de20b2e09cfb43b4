"""The ways to get structured output from a server, from the surest to the most widely taken."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from onscope.llm import schemas
from onscope.llm.endpoint import valid_unicode
from onscope.llm.model import Message, Option, Schema

ModeName = Literal["grammar", "schema", "simple schema", "tool calls", "prompted JSON", "text"]
Grammar = Callable[[Schema], str]

FAILURES_BEFORE_SKIPPING = 2  # one failure may be the fault of one odd schema


@dataclass(frozen=True)
class Mode:
    name: ModeName
    fields: dict[str, Any] = field(default_factory=dict)
    instruction: str = ""

    def was_ignored(self, text: str) -> bool:
        """llama.cpp drops a grammar that it cannot compile, and answers without a word of it."""
        return self.name == "grammar" and bool(text) and not text.startswith(('{"', "{}"))


class Modes:
    """Remembers what this server has taken, so that a dead end is not tried at every step."""

    def __init__(self, grammar: Grammar | None) -> None:
        self._grammar = grammar
        self._worked: set[ModeName] = set()
        self._failures: Counter[ModeName] = Counter()

    def to_try(self, schema: Schema, tools: Sequence[Option]) -> list[Mode]:
        if not schema:
            return [Mode("text")]
        bounded = schemas.plain(schema, schemas.BOUNDS)
        simple = schemas.plain(schema, schemas.CHOICES)
        modes = [Mode("grammar", {"grammar": self._grammar(bounded)})] if self._grammar else []
        if bounded != simple and not self._is_dead("simple schema"):
            modes.append(Mode("schema", _response_format(bounded)))
        modes.append(Mode("simple schema", _response_format(simple)))
        functions = [_function(tool) for tool in tools]
        modes.append(Mode("tool calls", {"tools": functions, "tool_choice": "required"}))
        shown = json.dumps(bounded, ensure_ascii=False, separators=(",", ":"))
        prompted = Mode("prompted JSON", {}, f"Reply with only JSON that fits this schema: {shown}")
        return [mode for mode in modes if not self._is_dead(mode.name)] + [prompted]

    def worked(self, mode: Mode) -> None:
        self._worked.add(mode.name)

    def failed(self, mode: Mode) -> None:
        self._failures[mode.name] += 1

    def _is_dead(self, name: ModeName) -> bool:
        return name not in self._worked and self._failures[name] >= FAILURES_BEFORE_SKIPPING


def as_turns(prompt: Sequence[Message], *additions: str) -> list[Message]:
    """What every chat template takes: one system message at most, then turns that alternate."""
    turns: list[Message] = []
    for message in [*prompt, *({"role": "user", "content": text} for text in additions if text)]:
        opening = message["role"] == "system" and all(turn["role"] == "system" for turn in turns)
        role = message["role"] if opening or message["role"] == "assistant" else "user"
        content = valid_unicode(message["content"])
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += f"\n\n{content}"
        else:
            turns.append({"role": role, "content": content})
    return turns


def _response_format(schema: Schema) -> dict[str, Any]:
    described = {"name": "reply", "schema": schema}
    return {"response_format": {"type": "json_schema", "json_schema": described}}


def _function(tool: Option) -> dict[str, Any]:
    parameters = schemas.plain(schemas.arguments_of(tool), schemas.CHOICES | {"description"})
    function = {
        "name": tool.name,
        "description": valid_unicode(tool.description),
        "parameters": parameters,
    }
    return {"type": "function", "function": function}
