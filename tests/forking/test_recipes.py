"""Each recipe of docs/forking.md, carried out as it is written there."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

from onscope import agent
from onscope.settings import trust
from onscope.testing import ScriptedModel, call, plan

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "forking.md").read_text(encoding="utf-8")
# What the recipes that edit the source have to bring about. It runs inside the fork.
IN_THE_FORK = """
import os
from onscope import Agent
from onscope.testing import ScriptedModel, call, plan

def test_the_guard(tmp_path):
    model = ScriptedModel(plan("postage"), call("postage", grams="and so on " * 900))
    result = Agent(model=model, workspace=tmp_path).run("What is the postage for 9 grams?")
    assert result.status == "incomplete" and result.events[-1].guard == "budget"

def test_the_node_and_its_field(tmp_path):
    (tmp_path / "app.ini").write_text("port = 1")
    updates = {}
    agent = Agent(model=ScriptedModel(), workspace=tmp_path, on_update=updates.__setitem__)
    agent.run("Set port to 2 in the usual file")
    assert (tmp_path / "app.ini").read_text() == "port = 2"
    assert updates["glossary"]["shorthand"] == ["the usual file"]

def test_a_run_from_before_the_fork_carries_on():
    agent = Agent(model=ScriptedModel(), workspace=os.environ["OLD_WORKSPACE"])
    assert agent.resume(approve=True).status == "done"

def test_the_prompt(tmp_path):
    model = ScriptedModel("Shakespeare.")
    Agent([], model=model, workspace=tmp_path).run("Who wrote Hamlet?")
    assert "post office clerk" in model.asked[-1].text
"""


def blocks(language, heading=None):
    text = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else PAGE
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def apply(diff, root):
    for path, hunk in re.findall(r"^--- (\S+)\n((?:(?!--- ).*\n)+)", diff, re.MULTILINE):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        source = (root / path).read_text(encoding="utf-8")
        assert source.count(old) == 1, f"{path} no longer has: {old}"
        (root / path).write_text(source.replace(old, new), encoding="utf-8")


def make_fork(folder):
    for name in ("onscope", "graph", "nodes", "state", "checkpoints"):
        shutil.copytree(ROOT / name, folder / name, symlinks=True)
    for diff in blocks("diff"):
        apply(diff, folder)
    for code in blocks("python"):
        if named := re.match(r"# (\S+\.py)\n", code):
            (folder / named[1]).write_text(code, encoding="utf-8")


def run_script(heading, project, monkeypatch, *script):
    monkeypatch.chdir(project.root)
    monkeypatch.setattr(agent, "open_model", lambda *_: nullcontext(ScriptedModel(*script)))
    names = {}
    exec(blocks("python", heading)[0], names)
    return names["result"]


def test_the_recipes_that_edit_the_source(project, tmp_path):
    project.write({"app.ini": "port = 1\n"})
    assert project.run("Set port to 2 in app.ini", confirm=True).status == "waiting"
    make_fork(fork := tmp_path / "fork")
    (fork / "test_fork.py").write_text(IN_THE_FORK)
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "test_postage.py", "test_fork.py"],
        cwd=fork,
        env=os.environ
        | {"OLD_WORKSPACE": str(project.root), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0 and "5 passed" in ran.stdout, ran.stdout + ran.stderr
    assert project.read("app.ini") == "port = 2\n"


def test_a_langchain_tool(project, monkeypatch):
    script = plan("stock_level"), call("stock_level", item="kettle"), "There are 14 in stock."
    result = run_script("A LangChain tool", project, monkeypatch, *script)
    assert result.status == "done" and "14 in stock" in result.answer


def test_a_check(project, monkeypatch):
    result = run_script("A check", project.write({"app.ini": "port = 80\n"}), monkeypatch)
    assert result.verified_by == ["ledger", "check: is_valid_port"]


def test_an_mcp_server(project, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copy(Path(__file__).with_name("notes_server.py"), project.root)
    trust(project.write({"onscope.toml": blocks("toml")[0]}).root)
    script = plan("count_words"), call("count_words", text="to be or not"), "It has 4 words."
    result = project.run("Count the words in 'to be or not'", *script)
    assert result.status == "done" and "4 words" in result.answer


def test_a_tool_that_changes_files(project, monkeypatch):
    project.write({"chores.md": "- [x] sweep\n"})
    result = run_script("A tool that changes files", project, monkeypatch)
    assert result.status == "done"
    assert project.read("chores.md") == "- [x] sweep\n- [ ] oil the lock\n"
    project.agent().undo()
    assert project.read("chores.md") == "- [x] sweep\n"
