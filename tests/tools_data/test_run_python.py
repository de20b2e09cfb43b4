import socket

import pytest

from onscope.tools import python
from onscope.tools.workspace import Workspace

sandboxed = pytest.mark.skipif(not python.has_sandbox(), reason="bubblewrap does not work here")


def run(project, code):
    return python.python_tool().run({"code": code}, Workspace(project.root))


@sandboxed
@pytest.mark.parametrize("settings", [{}, {"confirm": True}, {"read_only": True}])
def test_in_the_sandbox_it_runs_unasked(project, settings):
    result = project.run("use Python to work out 2**200", **settings)
    assert (result.status, result.answer) == ("done", f"{2**200}\n\nPython: 2**200")


@sandboxed
def test_code_that_fails_is_sent_back_with_its_error(project):
    script = ["x = 1\nf(5)", "x = 120", "Here it is:\n```python\nprint(120)\n```"]
    result = project.run("Calculate the factorial of 5 with Python", *script)
    assert result.answer.startswith("120\n")
    assert "line 2: NameError" in project.model.asked[1].text
    assert "printed nothing" in project.model.asked[2].text


@sandboxed
def test_it_sees_what_the_file_tools_see_and_no_secret(project, monkeypatch):
    monkeypatch.setenv("SOME_TOKEN", "hunter2")
    monkeypatch.setenv("HOME", str(project.root.parent))
    (project.root.parent / "key").write_text("hunter2")
    project.write({".gitignore": ".env\nbuild/", "a/b.txt": "hello"})
    project.write(dict.fromkeys([".env", "a/.env", "build/key", ".git/config"], "hunter2"))
    (project.root / "link").symlink_to("../key")
    code = """
import glob, os
print(os.environ)
for path in [*glob.glob("../**", recursive=True, include_hidden=True), "/proc/1/environ"]:
    try: print(open(path).read())
    except OSError: pass
"""
    output = run(project, code)
    assert output.ok and "hello" in output.text and "hunter2" not in output.text


@sandboxed
@pytest.mark.parametrize("path", ["a.txt", "new.txt", "../new.txt", "/dev/shm/new", ".git/new"])
def test_it_can_write_nowhere(project, path):
    before = project.write({"a.txt": "x", ".git/config": ""}).snapshot()
    assert "Read-only file system" in run(project, f"open({path!r}, 'w')").text
    assert project.snapshot() == before


@sandboxed
def test_it_has_no_network(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        output = run(project, f"import socket; socket.create_connection({server.getsockname()})")
    assert "ConnectionRefusedError" in output.text


@sandboxed
def test_memory_output_and_time_are_limited(project, monkeypatch):
    assert "MemoryError" in run(project, "bytearray(3 * 1024**3)").text
    flood = run(project, "print('x' * 1_000_000)").text
    assert len(flood) < 20_000 and "not shown" in flood
    monkeypatch.setattr(python, "SECONDS", 0.3)
    assert "stopped after 0.3 seconds" in run(project, "import time; time.sleep(99)").text


@pytest.mark.parametrize(
    ("settings", "status"),
    [({}, "waiting"), ({"yes": True}, "done"), ({"read_only": True, "yes": True}, "incomplete")],
)
def test_without_a_sandbox_it_needs_approval(project, monkeypatch, settings, status):
    monkeypatch.setattr(python, "has_sandbox", lambda: False)
    goal = "Run this Python code: `open('made', 'w').write('x')`"
    result = project.run(goal, tools=[python.python_tool()], **settings)
    assert result.status == status
    assert [change.path for change in result.changes] == ["made"] * (status == "done")
    assert (project.root / "made").exists() == (status == "done")


@sandboxed
def test_it_is_a_task_in_the_middle_of_a_talk_too(project):
    history = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"}]
    result = project.agent().run("use Python to work out 2**20", history=history)
    assert result.answer.startswith("1048576")
