"""`onscope studio`: LangGraph's development server, on this workspace and its database."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from uuid import UUID

import httpx2

from onscope import checkpoints, graph
from onscope.checkpoints import Saver, open_saver
from onscope.cli.parser import Options, settings_in
from onscope.cli.text import plain
from onscope.errors import OnscopeError
from onscope.settings import PREFIX, Settings, load_settings
from onscope.stored import database

GRAPH = "onscope"
STUDIO = "https://smith.langchain.com"
POLL_SECONDS = 1
STOP_SECONDS = 10
NO_CALLS_HOME = {
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "LANGSMITH_TRACING": "false",
}


def studio(options: Options) -> int:
    if not (find_spec("langgraph_cli") and find_spec("langgraph_api")):
        raise OnscopeError("Studio needs LangGraph's server. Install it: uv sync --extra studio")
    settings = load_settings(settings_in(options), lambda text: print(plain(text), file=sys.stderr))
    _check_port(options.port)
    db = database(settings, create=True)
    db = db if "://" in db else str(Path(db).expanduser().resolve())
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server stops with us
    with (
        suppress(KeyboardInterrupt),
        open_saver(db) as saver,
        _server(options, _variables(settings, db)) as server,
        httpx2.Client(base_url=f"http://127.0.0.1:{options.port}", trust_env=False) as client,
    ):
        announced: set[str] = set()
        while server.poll() is None:
            with suppress(httpx2.HTTPError):  # it is still starting
                _announce(saver, client, announced)
            with suppress(subprocess.TimeoutExpired):
                server.wait(POLL_SECONDS)
        if server.returncode:
            raise OnscopeError("LangGraph's server stopped. Its log, above, says why.")
    return 0


def server_config() -> dict[str, object]:
    """langgraph.json, with the paths of the installed package."""
    cors = {"allow_origins": [STUDIO], "allow_methods": ["*"], "allow_headers": ["*"]}
    return {
        "dependencies": ["."],
        "graphs": {GRAPH: f"{Path(graph.__file__).with_name('studio.py')}:graph"},
        "checkpointer": {"path": f"{Path(checkpoints.__file__).with_name('server.py')}:make"},
        "http": {"cors": cors},
    }


@contextmanager
def _server(options: Options, variables: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    # The server imports and unpickles what it finds in its folder, so that is never the workspace.
    with tempfile.TemporaryDirectory(prefix="onscope-studio-") as folder:
        Path(folder, "langgraph.json").write_text(json.dumps(server_config()))
        command = [sys.executable, "-m", "langgraph_cli", "dev", "--no-reload"]
        command += ["--port", str(options.port), *["--no-browser"] * options.no_browser]
        server = subprocess.Popen(command, cwd=folder, env=NO_CALLS_HOME | os.environ | variables)
        try:
            yield server
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                server.wait(STOP_SECONDS)
            server.kill()
            server.wait()


def _variables(settings: Settings, db: str) -> dict[str, str]:
    """The server reads files and variables for itself. These are what a flag may have set."""
    names = {
        "workspace",
        "base_url",
        "model",
        "context_window",
        "max_steps",
        "read_only",
        "confirm",
    }
    values = settings.model_dump(include=names, exclude_none=True) | {"db": db}
    if settings.model and Path(settings.model).exists():
        values["model"] = Path(settings.model).resolve()
    return {PREFIX + name.upper(): str(value) for name, value in values.items()}


def _announce(saver: Saver, client: httpx2.Client, announced: set[str]) -> None:
    """The server shows a thread of the database only once it has been told its id."""
    for thread in reversed(saver.threads()):
        if thread.id in announced:
            continue
        if _is_uuid(thread.id):
            body = {"thread_id": thread.id, "metadata": {"graph_id": GRAPH}}
            client.post("/threads", json=body | {"if_exists": "do_nothing"}).raise_for_status()
        else:
            print(plain(f"Studio cannot show thread {thread.id}: not a UUID."), file=sys.stderr)
        announced.add(thread.id)


def _is_uuid(text: str) -> bool:
    with suppress(ValueError):
        return str(UUID(text)) == text
    return False


def _check_port(port: int) -> None:
    try:
        if port < 1:
            raise OverflowError
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        raise OnscopeError(f"Port {port} is taken or not a port. Give --port another.") from None
