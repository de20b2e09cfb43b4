"""The default server: llama.cpp in a child process, so that its crashes and logs stay its own."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx2
import psutil
import xllamacpp

from onscope.errors import OnscopeError
from onscope.llm.model import Schema
from onscope.llm.weights import find_weights

DEFAULT_WINDOW = 8192
LOAD_TIMEOUT = 600.0
# -P keeps the current folder, which may be anybody's, off the import path.
COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("llama_process.py"))]
# Left free, a small model indents its JSON, which can double the tokens that it takes to write.
ONE_LINE = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}


@contextmanager
def serve(
    model: str | None = None, window: int | None = None, notify: Callable[[str], None] = print
) -> Iterator["EmbeddedServer"]:
    """Runs a model until the block ends. Any OpenAI client can use the `url` and `key`."""
    with closing(EmbeddedServer(find_weights(model, notify), window or DEFAULT_WINDOW)) as server:
        server.ensure_running()
        yield server


class EmbeddedServer:
    def __init__(self, weights: Path, window: int) -> None:
        self.weights = weights
        self.window = window
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/v1"
        self.key = secrets.token_urlsafe(32)
        self.process: subprocess.Popen[bytes] | None = None

    def ensure_running(self) -> None:
        """Starts the server, or starts it again at the same address if it has died."""
        if self.process and self.process.poll() is None:
            return
        self.close()
        with tempfile.TemporaryFile() as log:
            # A session of its own keeps Ctrl-C away: the parent decides when the server stops.
            self.process = subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True
            )
            self._send_settings(self.process)
            if not self._wait_until_loaded(self.process):
                self.close()
                log.seek(0)
                raise OnscopeError(
                    f"llama.cpp cannot load {self.weights} ({_first_error(log.read())}). Check "
                    "that it is a whole GGUF file, and that it and --context-window fit in memory."
                )

    def close(self) -> None:
        if self.process:
            self.process.kill()  # it has nothing to save
            self.process.communicate()
            self.process = None

    def _send_settings(self, process: subprocess.Popen[bytes]) -> None:
        settings = {
            "weights": str(self.weights),
            "name": self.weights.stem,
            "window": self.window,
            "threads": usable_cores(),
            "port": self.port,
            "key": self.key,
        }
        assert process.stdin
        with suppress(BrokenPipeError):  # it died at once, and its log says why
            os.write(process.stdin.fileno(), json.dumps(settings).encode() + b"\n")

    def _wait_until_loaded(self, process: subprocess.Popen[bytes]) -> bool:
        deadline = time.monotonic() + LOAD_TIMEOUT
        with httpx2.Client(trust_env=False, timeout=1) as http:
            while process.poll() is None and time.monotonic() < deadline:
                with suppress(httpx2.TransportError):
                    if http.get(f"{self.url}/health").is_success:
                        return True
                time.sleep(0.1)
        return False


def compact_grammar(schema: Schema) -> str:
    """For this wheel's server only: other builds of llama.cpp may lack its grammar engine."""
    return str(xllamacpp.json_schema_to_grammar(schema | {"x-guidance": ONE_LINE}))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def usable_cores() -> int:
    """Physical cores that this process may use. With more threads, llama.cpp gets slower."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, psutil.cpu_count(logical=False) or allowed or 1)


def _first_error(log: bytes) -> str:
    lines = log.decode(errors="replace").splitlines()
    errors = [line for line in lines if re.search(r" E |error|failed|invalid", line, re.IGNORECASE)]
    return errors[0].split(": ", 1)[-1].strip()[:160] if errors else "it gave no reason"
