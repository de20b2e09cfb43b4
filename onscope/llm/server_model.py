"""The real model: asks a server, and asks differently when the reply is of no use."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from onscope.errors import OnscopeError
from onscope.llm import reading
from onscope.llm.chat import Chat, Completion
from onscope.llm.faults import OverflowedError, RefusedError
from onscope.llm.model import Message, Option, PromptTooLongError, Reply, Schema
from onscope.llm.modes import Grammar, Mode, ModeName, Modes, as_turns
from onscope.llm.questions import Choice, Flaw, Form, FreeText, Question, UnusableError
from onscope.llm.servers import THINKING_OFF, Server
from onscope.llm.window import Window
from onscope.state import Call, Event, Usage

T = TypeVar("T")

MAX_REPLIES = 3  # to one question
THINKING_STEP = 1024  # tokens added each time that a model which must think runs out
MAX_THINKING = 8192
REPETITION_PENALTY = {"frequency_penalty": 0.6}
ADVICE: dict[Flaw, str] = {
    "thinking": "Answer at once. /no_think",
    "empty": "Give the answer itself now.",
    "repetition": "Be brief, and say nothing twice.",
}


@dataclass
class _Record:
    """What one question has cost, and the guards that fired on the way."""

    usage: Usage = field(default_factory=Usage)
    events: list[Event] = field(default_factory=list)

    def note(self, guard: str, detail: str) -> None:
        self.events.append(Event(guard=guard, detail=detail))

    def reply(self, value: T | None, text: str, problem: str = "") -> Reply[T]:
        return Reply(value, text, problem, self.usage, self.events)


class ServerModel:
    def __init__(
        self, server: Server, chat: Chat, window: int, grammar: Grammar | None = None
    ) -> None:
        self.server = server
        self.embedded = grammar is not None
        self.last_mode: ModeName | None = None  # how the last usable reply was had
        self.thinking_tokens = 0  # added to each cap, once thinking proves impossible to switch off
        self._chat = chat
        self._window = Window(server, window)
        self._modes = Modes(grammar)
        self._unreported: list[_Record] = []

    @property
    def window(self) -> int:
        return self._window.size

    def estimate(self, text: str) -> int:
        return self._window.tokens.estimate(text)

    def say(self, prompt: Sequence[Message], max_tokens: int) -> Reply[str]:
        return self._ask(FreeText(), prompt, max_tokens)

    def fill(
        self, prompt: Sequence[Message], schema: Schema, max_tokens: int
    ) -> Reply[dict[str, Any]]:
        return self._ask(Form(schema), prompt, max_tokens)

    def call(
        self, prompt: Sequence[Message], options: Sequence[Option], max_tokens: int
    ) -> Reply[list[Call]]:
        return self._ask(Choice(options), prompt, max_tokens)

    def _ask(self, question: Question[T], prompt: Sequence[Message], max_tokens: int) -> Reply[T]:
        record = self._unreported.pop() if self._unreported else _Record()
        try:
            return self._ask_until_usable(question, prompt, max_tokens, record)
        except PromptTooLongError:
            self._unreported.append(record)  # it goes out with the reply to the shorter prompt
            raise

    def _ask_until_usable(
        self, question: Question[T], prompt: Sequence[Message], max_tokens: int, record: _Record
    ) -> Reply[T]:
        modes = self._modes.to_try(question.schema, question.tools)
        flaws: list[Flaw] = []
        advice: list[str] = []  # it adds up, so that no request is sent twice
        while True:
            mode = modes[0]
            sampling = REPETITION_PENALTY if "repetition" in flaws else {}
            turns = as_turns(prompt, mode.instruction, *advice)
            try:
                completion = self._complete(turns, mode.fields | sampling, max_tokens, record)
            except RefusedError as refusal:
                if len(modes) == 1:
                    raise OnscopeError(
                        f"{self.server.endpoint.url} refused the request ({refusal}). "
                        "Check that --model names a chat model."
                    ) from None
                self._fall_back(modes, str(refusal), record)
                continue
            try:
                value = question.read(completion, record.note)
            except UnusableError as unusable:
                flaw = "shape" if mode.was_ignored(_written(completion)) else unusable.flaw
                flaws.append(flaw)
                problem = self.server.endpoint.quote(unusable)
                record.note("bad_reply", problem)
                if not _worth_asking_again(flaws):
                    return record.reply(None, _written(completion), problem)
                advice.append(ADVICE.get(flaw, f"Your last reply failed: {problem}."))
                self._adapt_to(flaw, modes, record)
            else:
                self._modes.worked(mode)
                self.last_mode = mode.name
                return record.reply(value, _written(completion))

    def _complete(
        self, turns: list[Message], fields: dict[str, Any], max_tokens: int, record: _Record
    ) -> Completion:
        fields = {"temperature": 0, **THINKING_OFF.get(self.server.kind, {}), **fields}
        room = self._window.room_for_reply(turns, fields, max_tokens)
        fields["max_tokens"] = min(max_tokens + self.thinking_tokens, room)
        try:
            completion = self._chat.complete(turns, fields, record.note)
        except OverflowedError as overflow:
            self._window.learn_from_overflow(turns, fields, overflow, record.note)
        record.usage += completion.usage
        self._window.check_read_whole(turns, fields, completion.usage.prompt_tokens, record.note)
        return completion

    def _adapt_to(self, flaw: Flaw, modes: list[Mode], record: _Record) -> None:
        if flaw == "thinking":
            self.thinking_tokens = min(self.thinking_tokens + THINKING_STEP, MAX_THINKING)
        if flaw == "shape" and len(modes) > 1:
            if modes[0].name == "schema" and modes[1].name == "simple schema":
                self._modes.failed(modes.pop(1))  # a server that ignores one ignores the other
            self._fall_back(modes, "the reply did not keep to it", record)

    def _fall_back(self, modes: list[Mode], why: str, record: _Record) -> None:
        failed = modes.pop(0)
        self._modes.failed(failed)
        record.note("fallback", f"gave up on {failed.name} ({why})")


def _worth_asking_again(flaws: list[Flaw]) -> bool:
    """A reply that runs to its cap is the slowest kind, so those get few chances."""
    return len(flaws) < MAX_REPLIES and flaws[-1] != "cut off" and flaws.count("repetition") < 2


def _written(completion: Completion) -> str:
    text, _ = reading.split_thinking(completion.message)
    calls = reading.native_calls(completion.message)
    lines = [json.dumps({"name": name, "arguments": arguments}) for name, arguments in calls]
    return "\n".join([text, *lines]).strip()
