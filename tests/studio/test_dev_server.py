"""What Studio asks of `langgraph dev` and of `onscope studio`, put to the real server."""

import json
import shutil
import socket
import sys
from pathlib import Path

import httpx2
import pytest
from agent_servers import ROOT, eventually, serving
from llm_samples import SMALL_MODEL
from mock_server import MockServer, says

from onscope import Agent
from onscope.cli import main
from onscope.cli.studio import STUDIO, server_config
from onscope.llm.embedded import free_port

DEV = [sys.executable, "-m", "langgraph_cli", "dev", "--no-browser"]
ANSWER = "The port is 80."


@pytest.fixture(scope="module")
def model():
    with MockServer(says(ANSWER)) as server:
        yield server


def checkout(folder):
    for name in ("graph", "checkpoints"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "langgraph.json", folder)
    (folder / "app.ini").write_text("port = 80\n")
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return checkout(tmp_path_factory.mktemp("checkout"))


@pytest.fixture(scope="module")
def server(folder, model):
    variables = {"ONSCOPE_BASE_URL": model.url, "ONSCOPE_API_KEY": "hunter2-hunter2"}
    with serving(DEV, free_port(), folder, **variables) as started:
        yield started


@pytest.mark.live
def test_it_offers_labelled_edges_a_chat_input_and_typed_settings(server):
    assistant = server.ask("/assistants/search")[0]["assistant_id"]
    edges = server.get(f"/assistants/{assistant}/graph").json()["edges"]
    assert all(edge["data"] for edge in edges if edge.get("conditional"))
    assert ("verifier", "compactor", "pressure") in {
        (edge["source"], edge["target"], edge.get("data")) for edge in edges
    }
    schemas = server.get(f"/assistants/{assistant}/schemas").json()
    assert list(schemas["input_schema"]["properties"]) == ["messages"]
    assert {"messages", "ledger", "scope"} <= set(schemas["state_schema"]["properties"])
    assert schemas["context_schema"]["properties"]["confirm"]["type"] == "boolean"


@pytest.mark.live
def test_a_run_streams_and_its_history_is_in_the_database(server, folder):
    thread = server.new_thread()
    events = server.run(thread, "Which port does app.ini listen on?")
    nodes = [node for name, data in events if name == "updates" for node in data]
    assert nodes[0] == "scoper" and nodes[-1] == "responder"
    values = server.state(thread)["values"]
    assert values["report"]["status"] == "done"
    assert ANSWER in values["messages"][-1]["content"]
    history = server.ask(f"/threads/{thread}/history", limit=100)
    assert [step["next"] for step in history[-2:0:-1]] == [[node] for node in nodes]
    assert ANSWER in Agent(workspace=folder).show(thread).answer
    assert not any(b"hunter2" in f.read_bytes() for f in (folder / ".onscope").glob("*.sqlite*"))
    assert (folder / ".onscope" / ".gitignore").read_text() == "*\n"


@pytest.mark.live
@pytest.mark.parametrize(("answer", "status"), [("yes", "done"), ("no", "incomplete")])
def test_an_approval_is_an_interrupt(server, folder, answer, status):
    file, thread = folder / f"{answer}.txt", server.new_thread()
    file.write_text("text")
    server.run(thread, f"Delete {file.name}", context={"confirm": True})
    (task,) = server.state(thread)["tasks"]
    assert task["interrupts"][0]["value"]["preview"] == f"trashed {file.name}"
    assert file.exists()
    server.run(thread, command={"resume": answer})
    assert server.state(thread)["values"]["report"]["status"] == status
    assert file.exists() == (answer == "no")
    Agent(workspace=folder).undo(thread)
    assert file.read_text() == "text"


@pytest.mark.live
def test_the_command_line_continues_a_thread_of_the_server(server, folder, model):
    thread = server.new_thread()
    (folder / "old.txt").write_text("text")
    server.run(thread, "Delete old.txt", context={"confirm": True})
    assert main(["resume", thread, "--yes", "-C", str(folder), "--base-url", model.url]) == 0
    assert server.state(thread)["values"]["report"]["status"] == "done"
    assert not (folder / "old.txt").exists()


@pytest.mark.live
def test_only_studio_may_call_it_from_a_browser(server):
    def allowed(origin):
        asked = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return server.options("/threads", headers=asked).headers.get("access-control-allow-origin")

    assert (allowed(STUDIO), allowed("https://example.invalid")) == (STUDIO, None)


@pytest.mark.live
def test_it_runs_on_the_embedded_model(tmp_path):
    variables = {"ONSCOPE_MODEL": SMALL_MODEL, "ONSCOPE_CONTEXT_WINDOW": 1024}
    with serving(DEV, free_port(), checkout(tmp_path), **variables) as server:
        thread = server.new_thread()
        server.run(thread, "Which port does app.ini listen on?")
        values = server.state(thread)["values"]
    assert values["turns"][0]["usage"]["completion_tokens"] > 0
    assert "80" in values["report"]["answer"]


@pytest.mark.live
def test_onscope_studio_shows_and_continues_runs_from_the_command_line(project, model, tmp_path):
    project.write({"a.txt": "a", "b.txt": "b"})
    project.agent().run("List the files", thread="not-a-uuid")
    earlier = project.run("Delete a.txt").thread
    command = [sys.executable, "-m", "onscope", "studio", "--no-browser", "-C", "project"]
    with serving([*command, "--base-url", model.url], free_port(), tmp_path) as server:
        later = project.run("Delete b.txt", confirm=True).thread
        eventually(
            lambda: {t["thread_id"] for t in server.ask("/threads/search")} == {earlier, later}
        )
        assert server.state(earlier)["values"]["report"]["status"] == "done"
        assert len(server.ask(f"/threads/{earlier}/history", limit=100)) > 5
        server.run(later, command={"resume": "yes"})
        assert project.snapshot() == {}
        server.process.terminate()
        assert server.process.wait(60) == 0
        with pytest.raises(httpx2.TransportError):
            server.get("/info")


def test_onscope_studio_serves_what_langgraph_json_does():
    written = json.dumps(server_config()).replace(str(ROOT), ".").replace("./onscope/", "./")
    assert json.loads(written) == json.loads(Path(ROOT, "langgraph.json").read_text())


def test_a_port_that_is_taken_is_named(project, capsys):
    pytest.importorskip("langgraph_cli")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (taken.getsockname()[1], 0, 70_000):
            assert main(["studio", "-C", str(project.root), "--port", str(port)]) == 2
            assert f"Port {port} is taken or not a port" in capsys.readouterr().err
