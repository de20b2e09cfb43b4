"""Approvals: on a terminal, as `waiting`, and refused."""

import json
import os
import pty
import select
import shlex
import signal
import subprocess
import sys

import pytest
from mock_server import MockServer, says

from onscope import Agent, OnscopeError, tool
from onscope.cli import main
from onscope.testing import ScriptedModel, call, plan

GOAL = "Set port to 8080 in app.ini"


@pytest.fixture(autouse=True)
def settings_file(project):
    project.write({"app.ini": "port = 80\n"})


def sit_at(terminal):
    os.login_tty(terminal)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a job in the background is told to ignore it


def read_until(terminal, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 65536)
    return seen.decode(errors="replace")


@pytest.mark.live
@pytest.mark.parametrize(
    ("keys", "code", "port"), [("y\n", 0, 8080), ("\n", 1, 80), ("\x04", 1, 80), ("\x03", 130, 80)]
)
def test_a_terminal_shows_the_diff_and_takes_the_answer(project, keys, code, port):
    terminal, far_end = pty.openpty()
    with MockServer(says({"name": "cannot", "arguments": {}})) as model:
        command = [sys.executable, "-m", "onscope", "run", GOAL, "--confirm"]
        with subprocess.Popen(
            [*command, "--base-url", model.url],
            cwd=project.root,
            preexec_fn=lambda: sit_at(far_end),
        ) as process:
            try:
                shown = read_until(terminal, "[y/N]")
                assert "-port = 80" in shown and "+port = 8080" in shown
                assert project.read("app.ini") == "port = 80\n"
                os.write(terminal, keys.encode())
                read_until(terminal, "Stopped" if code == 130 else "Status:")
                assert process.wait(60) == code
            finally:
                process.kill()
                os.close(terminal)
                os.close(far_end)
    assert project.read("app.ini") == f"port = {port}\n"
    assert (project.agent().show().status == "waiting") == (code == 130)


def test_with_no_terminal_it_waits_and_the_printed_command_approves(project, cli, capsys):
    assert cli("run", GOAL, "--confirm") == 3
    printed = capsys.readouterr()
    assert "+port = 8080" in printed.out
    assert cli("resume") == 3
    assert project.read("app.ini") == "port = 80\n"
    assert main(shlex.split(printed.err.partition("To approve: onscope ")[2])) == 0
    assert project.read("app.ini") == "port = 8080\n"
    capsys.readouterr()
    assert cli("resume", "--yes", "--json") == 0  # once more changes nothing
    assert [c["tool"] for c in json.loads(capsys.readouterr().out)["ledger"]].count(
        "set_value"
    ) == 1


def test_a_command_waits_and_can_be_refused_or_approved(project, cli):
    assert cli("run", "Run `echo sent >> outbox.txt`") == 3
    assert cli("resume", "--no", "--yes") == 2
    assert cli("resume", "--no") == 1
    assert "outbox.txt" not in project.snapshot()
    assert cli("run", "Run `echo sent >> outbox.txt`") == 3
    assert cli("resume", "--yes") == 0
    assert project.read("outbox.txt") == "sent\n"


def test_confirm_outlives_the_process_and_each_yes_is_for_one_change(project):
    project.write({"a.txt": "a"})
    assert project.run(f"{GOAL}. Then delete a.txt.", confirm=True).status == "waiting"
    assert project.agent().resume(approve=True).approval.preview == "trashed a.txt"
    assert project.snapshot() == {"a.txt": b"a", "app.ini": b"port = 8080\n"}


def test_a_yes_is_not_for_a_diff_that_changed_meanwhile(project):
    previews = []

    def approve(question):
        previews.append(question.preview)
        project.write({"app.ini": "port = 443\n"})
        return len(previews) == 1

    result = project.run(GOAL, confirm=True, approve=approve)
    assert "-port = 80\n" in previews[0] and "-port = 443\n" in previews[1]
    assert result.status == "incomplete"
    assert project.read("app.ini") == "port = 443\n"


def test_a_refusal_leads_to_another_plan(project):
    sent = []

    @tool()
    def send_email(customer: str) -> str:
        """Send the invoice by email."""
        sent.append("email")
        return "sent"

    @tool()
    def send_letter(customer: str) -> str:
        """Send the invoice by post."""
        sent.append("letter")
        return "sent"

    result = project.run(
        "Send the invoice to Ada",
        *(plan("send_email"), call("send_email", customer="Ada")),
        *(plan("send_letter"), call("send_letter", customer="Ada")),
        tools=[send_email, send_letter],
        approve=lambda question: question.tool == "send_letter",
    )
    assert (result.status, sent) == ("done", ["letter"])
    assert project.visited.count("planner") == 2
    assert "did not approve" in project.model.asked[2].text


def test_a_thread_of_a_shared_database_is_not_resumed_in_another_folder(project, tmp_path):
    db, other = str(tmp_path / "shared.sqlite"), tmp_path / "other"
    other.mkdir()
    (other / "app.ini").write_text("port = 80\n")
    project.run(GOAL, confirm=True, db=db)
    stranger = Agent(model=ScriptedModel(), workspace=other, db=db, yes=True)
    for action in (stranger.resume, stranger.undo):
        with pytest.raises(OnscopeError, match=f"Add -C {project.root}"):
            action()
    assert (other / "app.ini").read_text() == "port = 80\n"
    assert project.agent(db=db, yes=True).resume().status == "done"
