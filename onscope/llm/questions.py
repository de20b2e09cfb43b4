"""The three kinds of question, and what counts as an answer to each."""

import re
from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeVar

from onscope.llm import reading, schemas
from onscope.llm.chat import Completion, Note
from onscope.llm.model import Option, Schema
from onscope.state import Call

T_co = TypeVar("T_co", covariant=True)
Flaw = Literal["cut off", "thinking", "repetition", "empty", "shape", "bounds"]

MAX_CALLS = 32
NOT_JSON = "the reply is not the JSON that was asked for"


class UnusableError(Exception):
    def __init__(self, flaw: Flaw, problem: str) -> None:
        super().__init__(problem)
        self.flaw = flaw


class Question(Protocol[T_co]):
    schema: Schema  # of the reply; empty for free text
    tools: Sequence[Option]  # the same question, put as native tool calls

    def read(self, reply: Completion, note: Note) -> T_co: ...


class FreeText:
    def __init__(self) -> None:
        self.schema: Schema = {}
        self.tools: Sequence[Option] = ()

    def read(self, reply: Completion, note: Note) -> str:
        text, _ = reading.split_thinking(reply.message)
        if not text:
            raise _why_nothing(reply)
        times, span = (4, 80) if reply.cut_off else (6, 240)
        if reading.ends_in_repetition(text, times, span):
            raise UnusableError("repetition", "the reply only repeats itself")
        if reply.cut_off:
            note("cut_off", "the text ran into its token limit, and ends early")
        return text


class Form:
    def __init__(self, schema: Schema) -> None:
        self.schema = schemas.inline(schema)
        self.tools: Sequence[Option] = [Option("answer", "Give the answer.", self.schema, True)]

    def read(self, reply: Completion, note: Note) -> dict[str, Any]:
        text, thinking = _whole_reply(reply)
        found = [arguments for _, arguments in reading.native_calls(reply.message)]
        found += reading.json_values(text)
        found += [arguments for _, arguments in reading.written_calls(text)]
        if not found and not text and isinstance(misplaced := reading.decode(thinking), dict):
            note("repair", "the answer was taken from the thinking")
            found = [misplaced]
        failures = []
        for candidate in found:
            try:
                return self._checked(candidate, note)
            except UnusableError as failure:
                failures.append(failure)
        raise failures[0] if failures else _why_nothing(reply)

    def _checked(self, candidate: Any, note: Note) -> dict[str, Any]:
        value = _typed(candidate, self.schema, note)
        if problem := schemas.violation(value, self.schema):
            unconstrained = schemas.violation(value, schemas.plain(self.schema, schemas.CHOICES))
            raise UnusableError("shape" if unconstrained else "bounds", problem)
        return value


class Choice:
    def __init__(self, options: Sequence[Option]) -> None:
        self.schema = schemas.call_schema(options)
        self.tools = options

    def read(self, reply: Completion, note: Note) -> list[Call]:
        text, thinking = _whole_reply(reply)
        found = reading.native_calls(reply.message) or reading.written_calls(text)
        if len(found) > MAX_CALLS:
            raise UnusableError("repetition", f"the reply has more than {MAX_CALLS} calls")
        if found:
            return [self._checked(name, arguments, note) for name, arguments in found]
        # Thinking weighs calls that it never means to make, so only a harmless one is taken.
        for name, arguments in [] if text else reading.written_calls(thinking)[-1:]:
            if any(option.name == name and option.read_only for option in self.tools):
                call = self._checked(name, arguments, note)
                note("repair", f"the call to {name} was taken from the thinking")
                return [call]
        raise _why_nothing(reply)

    def _checked(self, written: str, arguments: Any, note: Note) -> Call:
        name = written.partition("<|")[0].strip()  # a chat template's marker may be glued on
        option = next((option for option in self.tools if option.name == name), None)
        if option is None:
            names = ", ".join(option.name for option in self.tools)
            raise UnusableError("shape", f"there is no tool {name[:60]!r}; the tools are {names}")
        if name != written:
            note("repair", f"a template marker was taken off the name {name}")
        given = {} if arguments in (None, "") else arguments
        return Call(tool=name, args=_typed(given, schemas.arguments_of(option), note))


def _whole_reply(reply: Completion) -> tuple[str, str]:
    """A reply that hit the cap counts only if the model itself closed its JSON.

    Native calls never count then: a server may have closed them, and half a path is a path too.
    """
    text, thinking = reading.split_thinking(reply.message)
    closed = isinstance(reading.decode(text), dict) and not reading.native_calls(reply.message)
    if not reply.cut_off or closed:
        return text, thinking
    failure = _why_nothing(reply)
    prose = text and not re.search(r"[{<]", text) and not reading.native_calls(reply.message)
    raise UnusableError("shape", NOT_JSON) if prose and failure.flaw == "cut off" else failure


def _typed(given: Any, schema: Schema, note: Note) -> dict[str, Any]:
    types = schemas.plain(schema, schemas.TYPES)
    sent = reading.decode(given) if isinstance(given, str) else given
    value = reading.coerce(sent, {"type": "object"} | types)
    if not isinstance(value, dict):
        raise UnusableError("shape", "the reply is not one whole JSON object")
    if problem := schemas.violation(value, types):
        raise UnusableError("shape", problem)
    if value != sent:
        note("repair", "values that came as strings were decoded")
    return value


def _why_nothing(reply: Completion) -> UnusableError:
    text, thinking = reading.split_thinking(reply.message)
    if not reply.cut_off:
        if text:
            return UnusableError("shape", NOT_JSON)
        return UnusableError("empty", "the reply is only thinking" if thinking else "no reply")
    if thinking and len(thinking) > len(text):
        return UnusableError("thinking", "thinking used up the reply's tokens")
    if reading.ends_in_repetition(str(reply.message.get("content")), times=4, span=24):
        return UnusableError("repetition", "the reply only repeats itself")
    return UnusableError("cut off", "the reply was cut off at its token limit")
