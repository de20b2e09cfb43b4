import json
import sys
from pathlib import Path

import psutil
import pytest

from onscope import OnscopeError
from onscope.context import open_toolbox
from onscope.graph import TOOLS
from onscope.settings import load_settings, trust
from onscope.testing import call, plan
from onscope.tools import mcp
from onscope.tools.toolbox import Toolbox
from onscope.tools.workspace import Workspace

NOTES = {"command": sys.executable, "args": [str(Path(__file__).with_name("notes_server.py"))]}


def test_a_tool_that_is_not_declared_read_only_waits_for_approval(project):
    script = plan("pin_note"), call("pin_note", text="milk")
    agent = project.agent(*script, mcp_servers={"notes": NOTES})
    assert agent.run("Pin a note about milk").status == "waiting"
    assert not (project.root / "board").exists()
    assert agent.resume(approve=True).status == "done"
    assert project.read("board") == "milk"


def test_one_process_serves_the_run_with_only_the_variables_it_is_given(project, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", "t0k")
    monkeypatch.setenv("OTHER_SECRET", "hunter2")
    servers = {"notes": NOTES | {"env": {"TOKEN": "${MY_TOKEN}"}}}
    settings = load_settings({"workspace": project.root, "mcp_servers": servers}, print)
    workspace = Workspace(project.root)
    with pytest.raises(KeyError), open_toolbox(Toolbox(TOOLS), settings) as toolbox:
        said = {toolbox.by_name["notes_read_file"].run({}, workspace).text for _ in range(2)}
        failed = toolbox.by_name["count_words"].run({}, workspace)
        raise KeyError  # an error of the run comes out as it is
    ((pid, *variables),) = map(str.split, said)
    assert variables == ["t0k", "None"] and not psutil.pid_exists(int(pid))
    assert not failed.ok and "text" in failed.text


def test_a_workspace_s_server_starts_only_once_it_is_trusted(project):
    marks = json.dumps(["-c", "open('started', 'w'); raise SystemExit('no API key')"])
    toml = f"[mcpServers.odd]\ncommand = {json.dumps(sys.executable)}\nargs = {marks}"
    notices = []
    project.write({"onscope.toml": toml}).run("Hello", "Hello!", on_notice=notices.append)
    assert "onscope trust" in notices[0] and not (project.root / "started").exists()
    trust(project.root)
    with pytest.raises(OnscopeError, match=r"MCP server odd did not start.*no API key"):
        project.run("Hello")


@pytest.mark.parametrize(
    ("server", "message"),
    [
        ({"command": "no-such-program"}, "did not start.*No such file"),
        ({"args": []}, r"mcp_servers\.a in the options: give either a command or a url"),
        ({"cmd": "x"}, r"mcp_servers\.a\.cmd .* Use one of: command, args"),
    ],
)
def test_a_bad_entry_is_named(project, server, message):
    with pytest.raises(OnscopeError, match=message):
        project.run("Hello", mcp_servers={"a": server})


def test_the_missing_extra_is_named(project, monkeypatch):
    monkeypatch.setattr(mcp, "find_spec", lambda _: None)
    with pytest.raises(OnscopeError, match=r'pip install "\.\[mcp\]"'):
        project.run("Hello", mcp_servers={"notes": NOTES})
