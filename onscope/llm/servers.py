"""What each kind of server tells about itself, outside OpenAI's API."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

import httpx2

from onscope.errors import OnscopeError
from onscope.llm.endpoint import PROBE_TIMEOUT, Endpoint, dig, json_object, positive
from onscope.llm.faults import diagnose
from onscope.llm.model import Message

Kind = Literal["llama.cpp", "Ollama", "vLLM", "LM Studio", "OpenAI-compatible"]

LOADS_ON_DEMAND: tuple[Kind, ...] = ("Ollama", "LM Studio")
THINKING_OFF: dict[Kind, dict[str, Any]] = {
    "llama.cpp": {"chat_template_kwargs": {"enable_thinking": False}},
    "vLLM": {"chat_template_kwargs": {"enable_thinking": False}},
    "Ollama": {"reasoning_effort": "none"},
}
LISTING_WAITS = (0.5, 1.0, 2.0)


@dataclass(frozen=True)
class Server:
    endpoint: Endpoint
    kind: Kind
    model: str

    def loaded_window(self) -> int | None:
        """The window that the model runs with now, which is often far below its maximum."""
        probe = self.endpoint.probe
        match self.kind:
            case "llama.cpp":
                props = probe(f"/props?model={quote(self.model)}")
                return positive(dig(props, "default_generation_settings", "n_ctx"))
            case "Ollama":
                loaded = self._entry(probe("/api/ps").get("models"), "name")
                return positive(dig(loaded, "context_length"))
            case "LM Studio":
                return self._lm_studio_window()
            case "vLLM":
                listed = self._entry(probe("/v1/models").get("data"), "id")
                return positive(dig(listed, "max_model_len"))
        return None

    def count_tokens(self, messages: list[Message], fields: dict[str, Any]) -> int | None:
        """The exact size of a prompt, template included, where the server can tell."""
        probe = self.endpoint.probe
        shown: dict[str, Any] = {
            name: fields[name] for name in ("tools", "chat_template_kwargs") if name in fields
        }
        body: dict[str, Any] = {"model": self.model, "messages": messages, **shown}
        if self.kind == "vLLM":
            return positive(probe("/tokenize", body).get("count"))
        if self.kind != "llama.cpp":
            return None
        if count := positive(probe("/v1/chat/completions/input_tokens", body).get("input_tokens")):
            return count
        if text := probe("/apply-template", body).get("prompt"):  # older builds take two steps
            body = {"model": self.model, "content": text, "add_special": True}
            return len(_listed(probe("/tokenize", body).get("tokens"))) or None
        return None

    def _lm_studio_window(self) -> int | None:
        for model in _listed(self.endpoint.probe("/api/v1/models").get("models")):
            instances = dig(model, "loaded_instances")
            first = dig(instances, 0) if dig(model, "key") == self.model else None
            if instance := self._entry(instances, "id") or first:
                return positive(dig(instance, "config", "context_length"))
        older = self._entry(self.endpoint.probe("/api/v0/models").get("data"), "id")
        return positive(dig(older, "loaded_context_length"))

    def _entry(self, entries: Any, key: str) -> Any:
        return next((e for e in _listed(entries) if same_model(dig(e, key), self.model)), None)


def same_model(listed: object, wanted: str) -> bool:
    return str(listed).lower().removesuffix(":latest") == wanted.lower().removesuffix(":latest")


def list_models(endpoint: Endpoint, notify: Callable[[str], None]) -> list[dict[str, Any]]:
    """The first contact. It is empty when the server answers but keeps no list."""
    response = _get_models(endpoint)
    if _is_loading(response):
        notify(f"Waiting for {endpoint.url} to load its model.")
        deadline = time.monotonic() + endpoint.timeout
        while _is_loading(response) and time.monotonic() < deadline:
            time.sleep(LISTING_WAITS[0])
            response = _get_models(endpoint)
    for wait in LISTING_WAITS:
        if response.status_code in (429, 500, 502, 503, 504):
            time.sleep(wait)
            response = _get_models(endpoint)
    if response.status_code == 401:
        raise diagnose(endpoint, 401, json_object(response))
    entries = _listed(json_object(response).get("data"))
    return [entry for entry in entries if isinstance(dig(entry, "id"), str)]


def recognize(endpoint: Endpoint, models: list[dict[str, Any]]) -> Kind:
    """By the shape of its answers: LM Studio answers 200 to any path."""
    if dig(models, 0, "owned_by") == "llamacpp":
        return "llama.cpp"
    if any("max_model_len" in model for model in models):
        return "vLLM"
    if "default_generation_settings" in endpoint.probe("/props"):
        return "llama.cpp"
    if "models" in endpoint.probe("/api/ps"):
        return "Ollama"
    if "models" in endpoint.probe("/api/v1/models") or "data" in endpoint.probe("/api/v0/models"):
        return "LM Studio"
    return "OpenAI-compatible"


def _get_models(endpoint: Endpoint) -> httpx2.Response:
    try:
        timeout = min(endpoint.timeout, PROBE_TIMEOUT)
        return endpoint.http.get(f"{endpoint.url}/models", timeout=timeout)
    except (httpx2.HTTPError, UnicodeError) as error:
        raise OnscopeError(
            f"Cannot reach {endpoint.url} ({endpoint.quote(error)}). "
            "Start the server, or correct --base-url."
        ) from None


def _is_loading(response: httpx2.Response) -> bool:
    return response.status_code == 503 and "loading" in response.text.lower()


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
