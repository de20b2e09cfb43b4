"""Keeps requests inside the window, and learns from the server when one was not."""

import json
from typing import Any, NoReturn

from onscope.llm.chat import Note
from onscope.llm.faults import OverflowedError
from onscope.llm.model import Message, PromptTooLongError
from onscope.llm.servers import LOADS_ON_DEMAND, Server
from onscope.llm.tokens import TokenEstimator, fewest_tokens

TEMPLATE_TOKENS = 6  # around each message, and before the reply
SMALLEST_WINDOW = 256
SMALLEST_CUT = SMALLEST_WINDOW // 2  # a lower count is a placeholder: no server cuts that far


class Window:
    def __init__(self, server: Server, size: int) -> None:
        self.size = size
        self.tokens = TokenEstimator()
        self._server = server

    def room_for_reply(self, messages: list[Message], fields: dict[str, Any], needed: int) -> int:
        """Tokens that the prompt leaves. Only a close call is worth asking the server."""
        size = self._estimate(messages, fields)
        if size + needed > self.size / 2 and (exact := self._server.count_tokens(messages, fields)):
            size = exact
        if size + needed > self.size:
            self._learn(messages, fields, size if size > self._estimate(messages, fields) else 0)
            raise PromptTooLongError(
                f"{size} tokens of prompt and {needed} of reply do not fit in {self.size}"
            )
        return self.size - size

    def check_read_whole(
        self, messages: list[Message], fields: dict[str, Any], reported: int, note: Note
    ) -> None:
        """Some servers cut a long prompt and answer 200. Only the counts give that away."""
        expected = self._estimate(messages, fields)
        if self._server.kind in LOADS_ON_DEMAND:  # it may have reloaded with another window
            loaded = self._server.loaded_window()
            if loaded and loaded < self.size:
                self._narrow(loaded, note)
                if expected + fields["max_tokens"] > loaded:
                    self._give_up(f"the prompt may have been cut to {loaded} tokens", note)
        if reported >= self.size - 1:
            self._learn(messages, fields, reported)
            self._give_up(f"the prompt filled the window ({reported} tokens)", note)
        if reported >= fewest_tokens(_text(messages, {})):
            self._learn(messages, fields, reported)
        elif reported >= SMALLEST_CUT:
            self._narrow(max(reported, expected // 2), note)
            self._give_up(f"the server read only {reported} of about {expected} tokens", note)

    def learn_from_overflow(
        self, messages: list[Message], fields: dict[str, Any], error: OverflowedError, note: Note
    ) -> NoReturn:
        self._narrow(error.window or self._server.loaded_window() or self.size, note)
        self._learn(messages, fields, error.prompt_tokens or 0)
        needed = self._estimate(messages, fields) + fields["max_tokens"]
        if needed <= self.size:  # nothing that the server said would keep this prompt out
            self._narrow(needed * 3 // 4, note)
        self._give_up("the server refused the prompt as too long", note)

    def _estimate(self, messages: list[Message], fields: dict[str, Any]) -> int:
        return self.tokens.estimate(_text(messages, fields)) + _template_tokens(messages)

    def _learn(self, messages: list[Message], fields: dict[str, Any], tokens: int) -> None:
        if tokens and "tools" not in fields:  # each template spells tools out in its own way
            self.tokens.learn(_text(messages, fields), tokens - _template_tokens(messages))

    def _narrow(self, size: int, note: Note) -> None:
        size = max(size, SMALLEST_WINDOW)
        if size < self.size:
            note("window", f"the window is taken as {size} tokens, down from {self.size}")
            self.size = size

    def _give_up(self, why: str, note: Note) -> NoReturn:
        note("overflow", why)
        raise PromptTooLongError(why) from None


def _text(messages: list[Message], fields: dict[str, Any]) -> str:
    tools = [json.dumps(fields["tools"], ensure_ascii=False)] if "tools" in fields else []
    return "\n".join([message["content"] for message in messages] + tools)


def _template_tokens(messages: list[Message]) -> int:
    return TEMPLATE_TOKENS * (len(messages) + 1)
