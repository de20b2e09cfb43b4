"""What a failed request means. Servers agree on neither the status nor the wording."""

import re
from typing import Any

from onscope.errors import OnscopeError
from onscope.llm.endpoint import Endpoint, dig, positive

OVERFLOW = re.compile(
    r"exceed_context_size|context_length_exceeded|prompt is too long|input (is )?too long"
    r"|(maximum|exceed\w*|than|overflow\w*|beyond|large for).{0,40}"
    r"(context[ _](length|size|window)|the context|model length)"
    r"|context[ _](length|size|window).{0,40}(exceed|of only)",
    re.IGNORECASE,
)
STATED_WINDOW = re.compile(
    r"(?:context (?:length|size|window)|model length|n_ctx)(?: is| of| only|[ :(])+(\d{3,8})\b"
)
# vLLM's "at least N" is only the limit + 1, so it is not read as a count.
STATED_PROMPT = re.compile(
    r"(?:resulted in|request has|request \(|first) ?(\d{2,8}) (?:input )?tok"
)
# A 5xx with these words comes from the request itself, and would come again.
REQUEST_AT_FAULT = re.compile(r"grammar|schema|jinja|template|pars(e|ing)|response_format|tool")


class BusyError(Exception):
    """The same request may work later."""

    def __init__(self, cause: str, wait: float = 0.0) -> None:
        super().__init__(cause)
        self.wait = wait


class RefusedError(Exception):
    """Only a different request can work."""


class NotFoundError(OnscopeError):
    """No such model or path."""


class OverflowedError(Exception):
    def __init__(self, window: int | None, prompt_tokens: int | None) -> None:
        self.window = window
        self.prompt_tokens = prompt_tokens


def diagnose(endpoint: Endpoint, status: int, body: Any, retry_after: str = "") -> Exception:
    error = dig(body, "error") or body
    said = endpoint.quote(dig(error, "message") or dig(error, "detail") or error or "no reason")
    cause = f"{status}: {said}"
    if status in (401, 403):
        return OnscopeError(f"{endpoint.url} refused the key ({cause}). Set ONSCOPE_API_KEY.")
    if status == 402 or "insufficient_quota" in str(error):
        return OnscopeError(f"{endpoint.url} wants payment ({cause}). Check the account.")
    if status in (404, 405) or 300 <= status < 400:
        return NotFoundError(f"{endpoint.url} answered {cause}. Check --base-url and --model.")
    if status in (408, 429, 503):
        return BusyError(cause, float(retry_after) if retry_after.isdecimal() else 0.0)
    if status == 413 or OVERFLOW.search(str(error)[:2000]):
        return OverflowedError(
            positive(dig(error, "n_ctx")) or _number(STATED_WINDOW, said),
            positive(dig(error, "n_prompt_tokens")) or _number(STATED_PROMPT, said),
        )
    if 400 <= status < 500 or REQUEST_AT_FAULT.search(said.lower()):
        return RefusedError(cause)
    return BusyError(cause)


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    match = pattern.search(text)
    return int(match[1]) if match else None
