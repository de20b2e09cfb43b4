"""One chat completion through langchain-openai, waiting out a server that is busy or away."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import httpx2
import openai
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from onscope.errors import OnscopeError
from onscope.llm.endpoint import Endpoint, dig, positive
from onscope.llm.faults import BusyError, RefusedError, diagnose
from onscope.llm.model import Message
from onscope.state import Usage

Note = Callable[[str, str], None]  # records an event: the guard and the detail

RETRY_WAITS = (0.5, 1.0, 2.0, 4.0, 8.0, 15.0)  # seconds; long enough for a server to restart
MAX_RETRY_AFTER = 60.0
MAX_TIMEOUTS = 2  # each one has already cost the whole timeout
# Fields that a server may refuse by name, and what to send in their place.
OPTIONAL_FIELDS = {
    "max_tokens": "max_completion_tokens",
    "temperature": None,
    "frequency_penalty": None,
    "chat_template_kwargs": None,
    "reasoning_effort": None,
    "tool_choice": None,
}


@dataclass(frozen=True)
class Completion:
    message: dict[str, Any]  # as the server sent it
    cut_off: bool
    usage: Usage


class Chat:
    def __init__(
        self, endpoint: Endpoint, model: str, revive: Callable[[], None] | None = None
    ) -> None:
        self._endpoint = endpoint
        self._revive = revive
        self._refused_fields: set[str] = set()
        self._llm = _chat_model(endpoint, model)

    def complete(self, messages: list[Message], fields: dict[str, Any], note: Note) -> Completion:
        """Raises RefusedError or OverflowedError when the request itself is at fault."""
        waits, timeouts = list(RETRY_WAITS), 0
        while True:
            try:
                return self._send(messages, fields)
            except RefusedError as refusal:
                self._drop_named_field(fields, refusal, note)
            except BusyError as busy:
                timeouts += isinstance(busy.__cause__, openai.APITimeoutError)
                if not waits or timeouts == MAX_TIMEOUTS:
                    fix = "raise ONSCOPE_TIMEOUT" if timeouts else "read its log"
                    raise OnscopeError(
                        f"{self._endpoint.url} keeps failing ({busy}). "
                        f"Check that the server is running, or {fix}."
                    ) from None
                wait = max(waits.pop(0), min(busy.wait, MAX_RETRY_AFTER))
                note("retry", f"the server failed ({busy}); asked again after {wait:g} s")
                time.sleep(wait)
                if self._revive:
                    self._revive()

    def _drop_named_field(self, fields: dict[str, Any], refusal: RefusedError, note: Note) -> None:
        candidates = (OPTIONAL_FIELDS.keys() & fields.keys()) - self._refused_fields
        named = {name for name in candidates if name in str(refusal)}
        if not named:
            raise refusal
        self._refused_fields |= named
        note("fallback", f"the server does not take {', '.join(sorted(named))}")

    def _send(self, messages: list[Message], fields: dict[str, Any]) -> Completion:
        # Given as arguments, max_tokens would go out under a name that Ollama ignores, and
        # response_format would raise on a cut-off reply. extra_body goes out as it is.
        extra_body = {
            sent_as: value
            for name, value in fields.items()
            if (sent_as := OPTIONAL_FIELDS[name] if name in self._refused_fields else name)
        }
        # The library's errors are never chained to ours: they quote the server unredacted.
        try:
            body = self._llm.invoke(messages, extra_body=extra_body).response_metadata["body"]
        except openai.APIStatusError as error:
            wait = error.response.headers.get("retry-after", "")
            raise diagnose(self._endpoint, error.status_code, error.body, wait) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            raise BusyError(self._endpoint.quote(error)) from error
        except (ValueError, RecursionError):
            raise BusyError("its reply is not JSON") from None
        message = dig(body, "choices", 0, "message")
        if not isinstance(message, dict):
            raise diagnose(self._endpoint, 200, dig(body, "error") or "not a chat completion")
        usage = Usage(
            calls=1,
            prompt_tokens=positive(dig(body, "usage", "prompt_tokens")) or 0,
            cached_tokens=positive(dig(body, "usage", "prompt_tokens_details", "cached_tokens"))
            or 0,
            completion_tokens=positive(dig(body, "usage", "completion_tokens")) or 0,
        )
        # Some servers label a reply "tool_calls" although it ran into the cap.
        at_cap = usage.completion_tokens >= fields["max_tokens"]
        finish = dig(body, "choices", 0, "finish_reason")
        return Completion(message, at_cap or finish == "length", usage)


class _VerbatimChatOpenAI(ChatOpenAI):
    """ChatOpenAI drops the model's thinking and reshapes its calls. Both are needed as sent."""

    def _create_chat_result(
        self, response: Any, generation_info: dict[str, Any] | None = None
    ) -> ChatResult:
        is_model = isinstance(response, openai.BaseModel)
        body = response.model_dump(warnings=False) if is_model else response
        text = dig(body, "choices", 0, "message", "content")
        message = AIMessage(text if isinstance(text, str) else "", response_metadata={"body": body})
        return ChatResult(generations=[ChatGeneration(message=message)])


def _chat_model(endpoint: Endpoint, model: str) -> ChatOpenAI:
    """Everything is spelled out, since whatever is left open is read from the environment."""
    no_key = "set by the endpoint"
    client = openai.OpenAI(
        base_url=endpoint.url,
        api_key=no_key,
        http_client=endpoint.http,
        timeout=endpoint.http.timeout,
        max_retries=0,
    )
    return _VerbatimChatOpenAI(
        model=model,
        base_url=endpoint.url,
        api_key=SecretStr(no_key),
        root_client=client,
        client=client.chat.completions,
        async_client=client.chat.completions,  # never called; it keeps a default from being built
        openai_proxy=None,
        http_socket_options=(),
        use_responses_api=False,
        disable_streaming=True,  # streamed, a cut-off call is closed into a valid one
        cache=False,
        tags=["nostream"],  # LangGraph would show each reply as a message to the user
    )
