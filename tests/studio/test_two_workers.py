"""docs/deploying.md, carried out: Aegra on PostgreSQL and Redis, and a worker killed in mid-run.

Aegra needs Python 3.12. AEGRA_PYTHON names an interpreter that has both it and onscope.
"""

import os
import re
import runpy
import signal
import subprocess
from contextlib import ExitStack

import pytest
from agent_servers import ROOT, eventually, serving
from langgraph_sdk import get_sync_client
from mock_server import HANG, MockServer, says

from onscope.llm.embedded import free_port

pytestmark = pytest.mark.live
STORAGE = runpy.run_path(str(ROOT / "tests" / "storage" / "conftest.py"))
postgres_server, postgres_db = STORAGE["postgres_server"], STORAGE["postgres_db"]
QUICK_LEASES = {
    "LEASE_DURATION_SECONDS": 10,
    "HEARTBEAT_INTERVAL_SECONDS": 2,
    "REAPER_INTERVAL_SECONDS": 2,
}


@pytest.fixture
def start_worker(request, project, tmp_path):
    if not (python := os.environ.get("AEGRA_PYTHON")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("AEGRA_PYTHON is not set")
    recipe = (ROOT / "docs" / "deploying.md").read_text(encoding="utf-8")
    config = re.search(r"```json\n(.*?)```", recipe, re.DOTALL)[1]
    (tmp_path / "aegra.json").write_text(config.replace("./graph", str(ROOT / "graph")))
    port = free_port()
    variables = QUICK_LEASES | {
        "DATABASE_URL": request.getfixturevalue("postgres_db"),
        "REDIS_BROKER_ENABLED": "true",
        "REDIS_URL": f"redis://127.0.0.1:{port}/0",
        "ONSCOPE_WORKSPACE": project.root,
    }
    command = [python, "-m", "uvicorn", "aegra_api.main:app", "--host", "127.0.0.1"]
    with ExitStack() as stack:
        redis = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        stack.callback(stack.enter_context(subprocess.Popen(redis, cwd=tmp_path)).terminate)
        yield lambda model: stack.enter_context(
            serving(command, free_port(), tmp_path, ONSCOPE_BASE_URL=model.url, **variables)
        )


def test_the_other_worker_takes_over_a_run_and_an_approval(project, start_worker):
    project.write({"log.txt": "start\n", "app.ini": "port = 80\n", "old.txt": "old\n"})
    goal = 'Append "checked" to log.txt. Then tell me, which port does app.ini listen on?'
    request = {
        "assistant_id": "onscope",
        "input": {"messages": [{"type": "human", "content": goal}]},
    }
    with MockServer(HANG) as stuck, MockServer(says("The port is 80.")) as working:
        first = start_worker(stuck)
        waiting, running = first.new_thread(), first.new_thread()
        first.run(waiting, "Delete old.txt", context={"confirm": True})
        run = first.ask(f"/threads/{running}/runs", **request)["run_id"]
        eventually(lambda: stuck.chats)
        assert project.read("log.txt") == "start\nchecked\n"

        second = start_worker(working)
        first.process.send_signal(signal.SIGKILL)
        address = f"/threads/{running}/runs/{run}"
        eventually(lambda: second.get(address).json()["status"] not in ("pending", "running"))
        values = second.state(running)["values"]
        assert values["report"]["status"] == "done" and "80" in values["report"]["answer"]
        assert project.read("log.txt") == "start\nchecked\n"
        assert len(values["messages"]) == 2 and working.chats

        assert project.read("old.txt") == "old\n"
        client = get_sync_client(url=str(second.base_url))
        client.runs.wait(waiting, "onscope", command={"resume": "yes"})
        assert second.state(waiting)["values"]["report"]["status"] == "done"
        assert "old.txt" not in project.snapshot()
