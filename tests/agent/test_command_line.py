"""The command line and the settings, with a mock server as the model."""

import json
import subprocess
import sys

import pytest
from mock_server import MockServer, says

from onscope.cli import main
from onscope.demo import lay_out_project
from onscope.settings import load_settings

CONTRACT = {
    "thread",
    "status",
    "answer",
    "scope",
    "verified_by",
    "changes",
    "ledger",
    "events",
    "usage",
}


@pytest.fixture
def onscope(project, capsys, monkeypatch):
    with MockServer(says({"tools": ["find_unused_files"]})) as server:
        monkeypatch.setenv("ONSCOPE_BASE_URL", server.url)
        monkeypatch.chdir(project.root)
        yield lambda *args: (main(args), *capsys.readouterr())


def test_the_demo_tidies_its_project_leaves_it_working_and_can_be_undone(
    onscope, project, tmp_path
):
    code, out, progress = onscope("demo", "-C", ".", "--json")
    result = json.loads(out)
    assert (code, result["status"], len(result["verified_by"])) == (0, "done", 2)
    assert set(result) >= CONTRACT
    assert {"action": "trashed", "path": "shop/mailer.py"} in result["changes"]
    assert "Plan:\n  1. find_unused_files" in progress
    assert "% ok trash_files" in progress
    assert "\x1b" not in progress

    assert onscope("undo")[0] == 0
    lay_out_project(tmp_path / "fresh")
    assert project.snapshot() == type(project)(tmp_path / "fresh").snapshot()


def test_the_demo_never_works_among_the_users_files(onscope, project):
    project.write({"main.py": "mine"})
    result = json.loads(onscope("demo", "-C", ".", "--json")[1])
    assert result["workspace"].startswith(str(project.root / "onscope-demo-"))
    assert project.read("main.py") == "mine"


def test_the_long_demo_compacts_and_gets_its_sums_right(onscope, project):
    code, out, progress = onscope("demo", "--long", "-C", ".")
    sheets = [text.decode() for path, text in project.snapshot().items() if "station_" in path]
    rain = [int(sheet.split("Rainfall: ")[1].split()[0]) for sheet in sheets]
    assert code == 0
    assert f"Total: {sum(rain)}\nLargest: {max(rain)}" in out
    assert project.read("briefing.txt").split()[-1].strip(".") in out
    assert "! compact" in progress


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["run", " "], "goal is empty"),
        (["run", "word " * 9000], "raise --context-window"),
        (["run", "hi", "-C", "nowhere"], "nowhere is not a folder"),
        (["run", "hi", "--base-url", "localhost"], "Bad setting base_url"),
        (["run", "hi", "--max-steps", "0"], "Bad setting max_steps"),
        (["run", "hi", "--max-steps", "many"], "--max-steps"),
        (["run", "hi", "--history", "none.json"], "none.json"),
        (["run"], "GOAL"),
        (["undo"], "Nothing has been run"),
        (["fly"], "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(onscope, args, cause):
    code, out, error = onscope(*args, "--json")
    assert (code, len(error.splitlines()), json.loads(out)["status"]) == (2, 1, "error")
    assert cause in error


def test_exit_codes_follow_the_status(onscope, project):
    project.write({"a.txt": "a"})
    assert onscope("run", "Email a.txt to Dana")[0] == 1
    assert onscope("run", "Delete a.txt", "--confirm")[0] == 3
    assert onscope("resume", "--yes")[0] == 0


def test_a_file_cannot_write_escape_codes_to_the_terminal(onscope, project):
    project.write({"a.txt": "\x1b[2J[bold]hi"})
    assert "\\x1b[2J[bold]hi" in onscope("run", "Show a.txt")[1]


def test_graph_prints_every_node(onscope):
    drawing = onscope("graph")[1]
    assert all(node in drawing for node in ("planner", "tool_router", "verifier", "compactor"))


def test_help_loads_no_graph_or_model_code():
    script = "import sys, onscope.cli; onscope.cli.parse(['graph']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "onscope.cli" in loaded
    assert "langgraph" not in loaded
    assert "openai" not in loaded


def test_flags_beat_variables_which_beat_dotenv_which_beats_toml(project, monkeypatch):
    def steps(**given):
        return load_settings({"workspace": project.root, **given}, print).max_steps

    project.write({"onscope.toml": "max_steps = 1"})
    assert steps() == 1
    project.write({".env": "OTHER=x\nONSCOPE_MAX_STEPS=2"})
    assert steps() == 2
    monkeypatch.setenv("ONSCOPE_MAX_STEPS", "3")
    assert (steps(), steps(max_steps=4)) == (3, 4)


def test_a_workspace_names_no_server_or_command_until_it_is_trusted(project):
    project.write({"onscope.toml": 'check = "touch x"\nyes = true', ".env": "ONSCOPE_MODEL=a/b"})
    notices = []
    before = load_settings({"workspace": project.root}, notices.append)
    assert (before.check, before.yes, before.model, len(notices)) == ([], False, None, 2)
    main(["trust", "-C", str(project.root)])
    after = load_settings({"workspace": project.root}, notices.append)
    assert (after.check, after.yes, after.model) == (["touch x"], True, "a/b")
