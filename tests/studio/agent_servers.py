"""Starting an Agent Protocol server on loopback, and the calls that Studio makes to one."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import pytest

from onscope.cli.studio import NO_CALLS_HOME

ROOT = Path(__file__).parents[2]


def eventually(condition):
    for _ in range(600):
        with suppress(httpx2.TransportError):
            if found := condition():
                return found
        time.sleep(0.2)
    pytest.fail("it did not happen in two minutes")


class Server(httpx2.Client):
    process: subprocess.Popen

    def ask(self, path, **body):
        return self.post(path, json=body).raise_for_status().json()

    def new_thread(self):
        return self.ask("/threads", metadata={"graph_id": "onscope"})["thread_id"]

    def run(self, thread, goal=None, **body):
        """The stream's events, as (name, data) pairs."""
        body |= {"assistant_id": "onscope", "stream_mode": ["updates", "values", "messages"]}
        body |= {"input": {"messages": [{"type": "human", "content": goal}]}} if goal else {}
        stream = self.post(f"/threads/{thread}/runs/stream", json=body).raise_for_status().text
        lines = [line.partition(": ") for line in stream.splitlines()]
        names = [value for field, _, value in lines if field == "event"]
        data = [json.loads(value) for field, _, value in lines if field == "data"]
        events = list(zip(names, data, strict=True))
        assert "error" not in names, events[-1]
        return events

    def state(self, thread):
        return self.get(f"/threads/{thread}/state").raise_for_status().json()


@contextmanager
def serving(command, port, folder, **variables):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("ONSCOPE_")}
    environment = kept | NO_CALLS_HOME | {name: str(value) for name, value in variables.items()}
    process = subprocess.Popen(
        [*command, "--port", str(port)], cwd=folder, env=environment, start_new_session=True
    )
    try:
        with Server(base_url=f"http://127.0.0.1:{port}", timeout=280, trust_env=False) as server:
            server.process = process
            eventually(lambda: process.poll() is not None or server.get("/info").is_success)
            assert process.poll() is None, "the server did not start"
            yield server
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(15)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
