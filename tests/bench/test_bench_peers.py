"""The peers' adapters, on a scripted server. Each is skipped unless its package is installed."""

import json
import runpy
import socket
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from jinja2 import Environment
from mock_server import HANG, MockServer, calls, says

from onscope.bench import runner
from onscope.bench.suite import Case
from onscope.bench.task import Family, Task
from onscope.cli.bench import model_with
from onscope.settings import Settings
from onscope.tools.python import has_sandbox
from onscope.tools.workspace import Workspace

PEERS = Path(__file__).parents[2] / "benchmarks" / "peers"
MOVE = {"path": "a.txt", "to": "b.txt"}
SCRIPTS = {
    "langchain": [calls(("move_file", MOVE)), says("Renamed.")],
    "forge": [
        says({"tool": "move_file", "args": MOVE}),
        says({"tool": "respond", "args": {"message": "Renamed."}}),
    ],
    "smolagents": [
        says(f"```python\n{code}\n```", usage=(500, 9))
        for code in ("print(move_file('a.txt', to='b.txt'))", "final_answer('Renamed.')")
    ],
}
needs_sandbox = pytest.mark.skipif(not has_sandbox(), reason="needs bubblewrap")
EACH_PEER = ["langchain", "forge", pytest.param("smolagents", marks=needs_sandbox)]


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(PEERS)


def renaming(_):
    return Task("Rename a.txt to b.txt", {"a.txt": "a"}, after={"a.txt": None, "b.txt": "a"})


def play(name, replies, seconds):
    pytest.importorskip(name.partition("-")[0])
    peer = runpy.run_path(str(PEERS / "run.py"))["peer"](name)
    with MockServer(*replies) as server, model_with(Settings(base_url=server.url), None) as model:
        return runner.play(peer, Case("tuning", Family("short", renaming), 0), model, seconds)


@pytest.mark.parametrize("name", EACH_PEER)
def test_a_peer_solves_a_task_with_the_same_tools(name):
    row = play(name, SCRIPTS[name], 120)
    assert (row.solved, row.answer, row.usage.calls) == (True, "Renamed.", 2)
    assert [(call.tool, call.args) for call in row.tool_calls] == [("move_file", MOVE)]


def test_langchain_can_select_its_tools():
    chosen, (move, answer) = says({"tools": ["move_file"]}), SCRIPTS["langchain"]
    row = play("langchain-selector", [chosen, move, chosen, answer], 120)
    assert row.solved
    assert "move_file" in row.model_calls[1].prompt
    assert "copy_file" not in row.model_calls[1].prompt


@pytest.mark.parametrize("name", EACH_PEER)
def test_the_cap_stops_a_peer_that_waits_for_the_model(name):
    assert play(name, [HANG, says("Hi")], 5).status == "timeout"


@needs_sandbox
def test_sandboxed_code_has_the_workspace_and_the_tools_and_nothing_else(tmp_path):
    (inside := tmp_path / "workspace").mkdir()
    (outside := tmp_path / "outside.txt").write_text("private")
    session = import_module("sandbox").Session(Workspace(inside))
    with closing(session), socket.create_server(("127.0.0.1", 0)) as own:
        tools = {"double": lambda number: 2 * number}
        session.run("kept = double(21); open('made.txt', 'w').write('x')", tools)
        assert session.run("final_answer(kept)", tools)["output"] == "42"
        assert "FileNotFoundError" in session.run(f"open({str(outside)!r})", tools)["error"]
        connect = f"import socket; socket.create_connection({own.getsockname()})"
        assert "ConnectionRefusedError" in session.run(connect, tools)["error"]
    assert (inside / "made.txt").read_text() == "x"


def test_the_template_is_plain_chatml_until_there_are_tools():
    jinja = Environment()
    jinja.filters["tojson"] = json.dumps  # as in a model server, where it escapes no HTML
    render = jinja.from_string((PEERS / "smollm2.jinja").read_text()).render
    turns = [{"role": "system", "content": "Rules"}, {"role": "user", "content": "Hi"}]
    assert render(messages=turns, add_generation_prompt=True) == (
        "<|im_start|>system\nRules<|im_end|>\n<|im_start|>user\nHi<|im_end|>\n"
        "<|im_start|>assistant\n"
    )
    function = {"name": "now", "description": "The time.", "parameters": {"properties": {}}}
    listed = render(messages=turns, tools=[{"function": function}]).split("tools>")[1]
    assert json.loads(listed.removesuffix("</")) == [function | {"parameters": {}}]
