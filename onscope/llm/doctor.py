"""Examines a server with a few short requests, and says what would make it work better."""

import secrets
import time
from collections.abc import Iterator

from pydantic import BaseModel

from onscope.llm.model import Schema
from onscope.llm.modes import ModeName
from onscope.llm.server_model import ServerModel
from onscope.llm.servers import Kind
from onscope.state import Usage

ROOMY_WINDOW = 8192
SLOW_OUTPUT = 5.0  # tokens a second
SENTENCE = " The ferry leaves the north pier at dawn and returns before the evening tide."
# The prompt says nothing of this schema, so only a server that enforces it gets it right at once.
UNGUESSABLE: Schema = {
    "type": "object",
    "properties": {"berth": {"type": "array", "items": {"enum": ["q7"]}, "maxItems": 1}},
    "required": ["berth"],
}
LARGER_WINDOW: dict[Kind, str] = {
    "llama.cpp": "start llama-server with -c 8192 -np 1; -ctk q8_0 -ctv q8_0 halves the KV cache",
    "Ollama": "set OLLAMA_CONTEXT_LENGTH=8192; OLLAMA_FLASH_ATTENTION=1 with "
    "OLLAMA_KV_CACHE_TYPE=q8_0 halves the KV cache",
    "vLLM": "start it with --max-model-len 8192; --kv-cache-dtype fp8 halves the KV cache",
    "LM Studio": "load the model with a context length of 8192; Q8_0 halves the KV cache",
    "OpenAI-compatible": "load the model with 8192 or more",
}


class Checkup(BaseModel):
    server: Kind
    embedded: bool
    url: str
    model: str
    window: int  # the one in use
    server_window: int | None  # the one that the server reports
    counts_tokens: bool
    schema_support: bool
    structured_output: ModeName | None  # how a structured reply was had, if at all
    prompt_tokens_per_second: float | None  # None when the server reports no usage
    output_tokens_per_second: float | None
    advice: list[str] = []


def examine(model: ServerModel) -> Checkup:
    server = model.server
    question = [{"role": "user", "content": "Where does the ferry wait?"}]
    mode = model.last_mode if model.fill(question, UNGUESSABLE, 32).value else None
    # A fresh opening keeps the server's prompt cache out of the measurement.
    long_prompt = secrets.token_hex(4) + SENTENCE * min(16, model.window // 64)
    read, reading_time = _timed(model, long_prompt, 1)
    written, writing_time = _timed(model, "Tell a long story about a ferry.", 48)
    reading_speed = _rate(read.prompt_tokens - read.cached_tokens, reading_time)
    checkup = Checkup(
        server=server.kind,
        embedded=model.embedded,
        url=server.endpoint.url,
        model=server.model,
        window=model.window,
        server_window=server.loaded_window(),
        counts_tokens=server.count_tokens(question, {}) is not None,
        schema_support=mode in ("grammar", "schema", "simple schema"),
        structured_output=mode,
        prompt_tokens_per_second=reading_speed,
        output_tokens_per_second=_rate(written.completion_tokens, writing_time),
    )
    checkup.advice = list(advise(checkup, thinks=model.thinking_tokens > 0))
    return checkup


def advise(checkup: Checkup, thinks: bool) -> Iterator[str]:
    loaded = checkup.server_window
    if loaded is None:
        yield "The server does not report its window. Check that --context-window is the real size."
    elif loaded < ROOMY_WINDOW:
        how = "raise --context-window" if checkup.embedded else LARGER_WINDOW[checkup.server]
        yield f"A window of {loaded:,} tokens needs frequent compaction. For more, {how}."
    elif checkup.window < ROOMY_WINDOW:
        yield f"The server has {loaded:,} tokens of window. Raise --context-window to use them."
    if checkup.structured_output is None:
        yield "No usable JSON came by any route. Use a stronger model, or a server with schemas."
    elif not checkup.schema_support:
        yield (
            f"The server does not enforce JSON schemas, so onscope uses {checkup.structured_output}"
            ". A small model does better on a server that does, such as llama.cpp or Ollama."
        )
    if thinks:
        yield "The model's thinking cannot be switched off. An instruct model would be faster."
    speed = checkup.output_tokens_per_second
    if speed is None:
        yield "The server reports no token usage, so a silently cut prompt cannot be noticed."
    elif speed < SLOW_OUTPUT:
        yield "Output is slow. Close busy programs, use a GPU, or take a smaller or Q4 model."


def _timed(model: ServerModel, text: str, max_tokens: int) -> tuple[Usage, float]:
    start = time.perf_counter()
    usage = model.say([{"role": "user", "content": text}], max_tokens).usage
    return usage, time.perf_counter() - start


def _rate(tokens: int, seconds: float) -> float | None:
    return round(tokens / seconds, 1) if tokens > 0 else None
