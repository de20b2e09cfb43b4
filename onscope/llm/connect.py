"""From the settings to a model that is ready to answer."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from onscope.errors import OnscopeError
from onscope.llm.chat import Chat
from onscope.llm.endpoint import Endpoint
from onscope.llm.faults import NotFoundError, OverflowedError, RefusedError
from onscope.llm.server_model import ServerModel
from onscope.llm.servers import LOADS_ON_DEMAND, Server, list_models, recognize, same_model
from onscope.llm.window import SMALLEST_WINDOW

__all__ = ["ServerModel", "connect"]

Notify = Callable[[str], None]

ASSUMED_WINDOW = 4096
NAMES_SHOWN = 8


@contextmanager
def connect(
    *,
    base_url: str | None,
    model: str | None,
    api_key: str | None,
    window: int | None,
    timeout: float,
    notify: Notify,
) -> Iterator[ServerModel]:
    """With no `base_url`, the embedded server runs until the block ends.

    `window` caps what the server reports. `timeout` is for one request, in seconds.
    """
    if window is not None and window < SMALLEST_WINDOW:
        raise OnscopeError(f"A window of {window} is too small. Give {SMALLEST_WINDOW} or more.")
    with ExitStack() as stack:
        if base_url:
            endpoint = stack.enter_context(closing(Endpoint(base_url, api_key, timeout)))
            yield _join(endpoint, model, window, notify)
            return
        from onscope.llm import embedded  # slow to import, and of no use with a server

        running = stack.enter_context(embedded.serve(model, window, notify))
        endpoint = stack.enter_context(closing(Endpoint(running.url, running.key, timeout)))
        server = Server(endpoint, "llama.cpp", running.weights.stem)
        chat = Chat(endpoint, server.model, revive=running.ensure_running)
        size = _settle_window(server, running.window, notify)
        yield ServerModel(server, chat, size, embedded.compact_grammar)


def _join(endpoint: Endpoint, model: str | None, window: int | None, notify: Notify) -> ServerModel:
    listing = list_models(endpoint, notify)
    names = [entry["id"] for entry in listing]
    if not model and len(names) != 1:
        raise OnscopeError(
            f"{endpoint.url} lists {_some(endpoint, names)}. "
            "Name one with --model, or correct --base-url."
        )
    server = Server(endpoint, recognize(endpoint, listing), model or names[0])
    chat = Chat(endpoint, server.model)
    listed = any(same_model(name, server.model) for name in names)
    # Only a request shows whether an unlisted name works, or loads a model so that it has a window.
    if not listed or server.kind in LOADS_ON_DEMAND:
        _greet(server, chat, [] if listed else names, notify)
    if not listed and len(names) == 1:
        notify(f"{endpoint.url} answers to {server.model}, but lists {_some(endpoint, names)}.")
    return ServerModel(server, chat, _settle_window(server, window, notify))


def _greet(server: Server, chat: Chat, others: list[str], notify: Notify) -> None:
    endpoint = server.endpoint
    fields: dict[str, Any] = {"max_tokens": 1}
    try:
        chat.complete([{"role": "user", "content": "Hi"}], fields, lambda _, what: notify(what))
    except (NotFoundError, RefusedError, OverflowedError) as error:
        if others:
            raise OnscopeError(
                f"{endpoint.url} has no model {server.model!r}. "
                f"Give --model one that it lists: {_some(endpoint, others)}."
            ) from None
        if isinstance(error, NotFoundError):
            raise
        raise OnscopeError(
            f"{endpoint.url} cannot chat with {server.model!r} ({error}). Check --model."
        ) from None


def _settle_window(server: Server, cap: int | None, notify: Notify) -> int:
    loaded = server.loaded_window()
    if loaded is None and cap is None:
        notify(
            f"{server.endpoint.url} does not report its window; assuming {ASSUMED_WINDOW:,} "
            "tokens. Set --context-window to the real size."
        )
    if loaded and cap and loaded < cap:
        notify(
            f"{server.kind} has loaded a window of {loaded:,} tokens, so {cap:,} cannot be used."
        )
    return min(filter(None, (loaded, cap)), default=ASSUMED_WINDOW)


def _some(endpoint: Endpoint, names: list[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
    return endpoint.quote(", ".join(names[:NAMES_SHOWN])) + more if names else "no models"
