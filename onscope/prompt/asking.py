"""Puts one question to the model, and keeps the record of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from onscope.llm import Message, Model, Option, PromptTooLongError, Reply, Schema
from onscope.prompt.render import Question, render
from onscope.state import Call, Event, State, Turn, Update

T = TypeVar("T")
SHRINKING = (1.0, 0.75, 0.5)  # shares of the room, tried in turn when the server says "too long"


class Asker:
    """A node makes one, asks through it, and adds `record` to its update."""

    def __init__(self, node: str, state: State, model: Model) -> None:
        self.node, self.state, self.model = node, state, model
        self.turns: list[Turn] = []
        self.events: list[Event] = []

    @property
    def record(self) -> Update:
        return {"turns": self.turns, "events": self.events}

    def note(self, guard: str, detail: str) -> None:
        self.events.append(Event(guard=guard, detail=detail))

    def say(self, question: Question) -> str | None:
        return self._ask(question, self.model.say)

    def fill(self, question: Question, schema: Schema) -> dict[str, Any] | None:
        return self._ask(question, lambda prompt, most: self.model.fill(prompt, schema, most))

    def call(self, question: Question, options: Sequence[Option]) -> list[Call] | None:
        return self._ask(question, lambda prompt, most: self.model.call(prompt, options, most))

    def choose(self, question: Question, choices: Sequence[str]) -> str | None:
        """A quote that code can check is safer than a yes or a no."""
        properties = {"answer": {"type": "string", "enum": list(choices)}}
        reply = self.fill(
            question, {"type": "object", "properties": properties, "required": ["answer"]}
        )
        return str(reply["answer"]) if reply and reply["answer"] in choices else None

    def _ask(self, question: Question, send: Callable[[list[Message], int], Reply[T]]) -> T | None:
        for share in SHRINKING:
            most = min(question.reply_tokens, self.model.window // 4)
            try:
                prompt = render(
                    self.state, question, self.model, int((self.model.window - most) * share)
                )
                reply = send(prompt, most)
            except PromptTooLongError:
                self.note("context", "the prompt did not fit the window, and was shortened")
                question = replace(question, examples=())
                continue
            self.turns.append(
                Turn(node=self.node, prompt=prompt, reply=reply.text, usage=reply.usage)
            )
            self.events += reply.events
            if reply.value is None:
                self.note("reply", reply.problem)
            return reply.value
        self.note("reply", "no prompt for this step fits the window; raise --context-window")
        return None
