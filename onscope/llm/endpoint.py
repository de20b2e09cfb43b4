"""The one address that onscope talks to, and what may travel to it."""

import re
import time
from collections.abc import Iterator
from typing import Any

import httpx2

from onscope.errors import OnscopeError

CONNECT_TIMEOUT = 5.0
PROBE_TIMEOUT = 5.0
MAX_RESPONSE_BYTES = 16_000_000
# Client libraries add headers from OPENAI_* and LANGSMITH_* variables, meant for other servers.
SENT_HEADERS = {"accept", "content-length", "content-type"}


class Endpoint:
    def __init__(self, base_url: str, key: str | None, timeout: float) -> None:
        self.url = _api_url(base_url)
        self.root = self.url.removesuffix("/v1")  # where each server keeps its own API
        self.timeout = timeout
        self._key = (key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise OnscopeError("The API key has characters that no key has. Copy it again.")
        self.http = httpx2.Client(
            transport=_Transport(self._key),
            timeout=httpx2.Timeout(timeout, connect=min(timeout, CONNECT_TIMEOUT)),
            trust_env=False,  # a proxy from the environment would see the key and the files
            follow_redirects=False,
        )

    def probe(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        """Asks for something that the server may not have. Any failure is an empty answer."""
        try:
            response = self.http.request(
                "GET" if body is None else "POST",
                self.root + path,
                json=body,
                timeout=min(self.timeout, PROBE_TIMEOUT),
            )
        except httpx2.HTTPError:
            return {}
        return json_object(response) if response.is_success else {}

    def quote(self, text: object) -> str:
        """A server's words, fit for one line of an error. Some servers echo the key."""
        # A short key is often a placeholder such as "x", which is also a part of many words.
        edge = "" if len(self._key) >= 8 else r"\b"
        key = edge + re.escape(self._key) + edge
        line = re.sub(key, "***", str(text)) if self._key else str(text)
        printable = "".join(c if c.isprintable() else " " for c in line[:2000])
        return " ".join(printable.split())[:240].rstrip(".")

    def close(self) -> None:
        self.http.close()


def json_object(response: httpx2.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}


def dig(value: Any, *path: str | int) -> Any:
    """What is at this path in untrusted JSON, or None."""
    for step in path:
        try:
            value = value[step]
        except (KeyError, IndexError, TypeError):
            return None
    return value


def positive(value: Any) -> int | None:
    """Servers say "unknown" with null, zero or -1."""
    return value if type(value) is int and value > 0 else None


def valid_unicode(text: str) -> str:
    """A file name that is not UTF-8 holds surrogates, which JSON cannot carry."""
    return text.encode(errors="replace").decode()


def _api_url(base_url: str) -> str:
    try:
        url = httpx2.URL(base_url.strip())
    except (httpx2.InvalidURL, ValueError):
        url = httpx2.URL()
    # The URL is not repeated in these errors, since it may hold a secret.
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise OnscopeError("--base-url is not a URL. Give one like http://localhost:11434/v1.")
    if url.userinfo or url.query or url.fragment:
        raise OnscopeError("--base-url has a password, ? or #. Put a key in ONSCOPE_API_KEY.")
    address = str(url).rstrip("/").removesuffix("/chat/completions")
    return address if httpx2.URL(address).path.strip("/") else f"{address}/v1"


class _Transport(httpx2.HTTPTransport):
    def __init__(self, key: str) -> None:
        super().__init__()
        self._own_headers = {"user-agent": "onscope", "accept-encoding": "identity"}
        if key:
            self._own_headers["authorization"] = f"Bearer {key}"

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        kept = {name: value for name, value in request.headers.items() if name in SENT_HEADERS}
        host = {"host": request.url.netloc.decode()}
        outgoing = httpx2.Request(  # a new one: the OpenAI client reads its own headers back
            request.method,
            request.url,
            headers=host | kept | self._own_headers,
            stream=request.stream,
            extensions=request.extensions,
        )
        deadline = time.monotonic() + request.extensions["timeout"]["read"]
        response = super().handle_request(outgoing)
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _BoundedStream(response.stream, deadline)
        return response


class _BoundedStream(httpx2.SyncByteStream):
    """A read timeout starts afresh with each byte, so a trickle would never trip it."""

    def __init__(self, stream: httpx2.SyncByteStream, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            size += len(chunk)
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("the reply did not end in time")
            if size > MAX_RESPONSE_BYTES:
                raise httpx2.ReadError(f"the reply is over {MAX_RESPONSE_BYTES:,} bytes")
            yield chunk

    def close(self) -> None:
        self._stream.close()
