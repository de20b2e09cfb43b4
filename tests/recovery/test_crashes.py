"""kill -9, Ctrl-C and a full disk. benchmarks/kills.py makes the kills by the hundred."""

import os
import runpy
import signal
import subprocess
from pathlib import Path

import pytest

from onscope import OnscopeError, tool
from onscope.cli import main
from onscope.testing import call, plan
from onscope.tools import versions

KILLS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "kills.py"))
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.mark.parametrize("operation", [14, 16, 50])
def test_a_kill_inside_a_file_change_loses_and_repeats_nothing(operation):
    assert KILLS["trial"](KILLS["before_operation"](operation)) == "resumed to the end"


def test_a_kill_from_outside_loses_and_repeats_nothing():
    assert KILLS["trial"](KILLS["after_node"](12, 0.003))


@pytest.mark.parametrize("operation", [14, 50])
def test_undo_straight_after_a_kill_leaves_no_trace(project, operation):
    KILLS["lay_out"](project.root)
    assert KILLS["before_operation"](operation)(project.root)
    assert project.agent().undo().conflicts == []
    assert KILLS["contents"](project.root) == KILLS["FILES"]


@pytest.mark.parametrize("undo_first", [False, True])
def test_an_approved_call_that_was_cut_off_is_reported_and_not_repeated(project, undo_first):
    outbox = project.root.parent / "outbox"

    @tool()
    def send_invoice(customer: str) -> str:
        """Send the invoice to a customer."""
        with outbox.open("a") as file:
            file.write(f"{customer}\n")
        os.kill(os.getpid(), signal.SIGKILL)

    script = plan("send_invoice"), call("send_invoice", customer="Ada")
    doomed = project.agent(*script, tools=[send_invoice], approve=lambda _: True)
    child = KILLS["forking"].Process(target=doomed.run, args=["Send the invoice to Ada"])
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL
    if undo_first:
        project.agent().undo()
    result = project.agent(script[1], tools=[send_invoice]).resume()
    assert result.status == "incomplete"
    assert "outcome is unknown" in result.answer
    assert outbox.read_text() == "Ada\n"


def test_ctrl_c_in_mid_change_says_how_to_go_on(project, cli, monkeypatch, capsys):
    project.write({"drafts/1.md": "one\n", "drafts/2.md": "two\n"})
    write_whole = versions.write_whole

    def write_and_interrupt(file, *rest):
        write_whole(file, *rest)
        if file.name == "2.md":
            os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(versions, "write_whole", write_and_interrupt)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # `&` would ignore it
    try:
        assert cli("run", "Move drafts/ to archive/") == 130
    finally:
        signal.signal(signal.SIGINT, handler)
    assert "`onscope resume` carries on" in capsys.readouterr().err
    assert cli("threads") == 0
    assert "unfinished" in capsys.readouterr().out
    assert cli("resume") == 0
    assert project.snapshot() == {"archive/1.md": b"one\n", "archive/2.md": b"two\n"}


@pytest.fixture
def small_disk(project):
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", project.root]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small tmpfs needs root")
    yield project.root / ".ballast"
    subprocess.run(["umount", "--lazy", project.root], check=True)


def fill(ballast, leave):
    disk = os.statvfs(ballast.parent)
    ballast.write_bytes(bytes(disk.f_bavail * disk.f_frsize - leave))


@pytest.mark.live
@pytest.mark.parametrize("db", ["on the same disk", "elsewhere"])
@pytest.mark.parametrize("kilobytes_left", [0, 40, 160, 260, 400, 540, 700])
def test_a_really_full_disk_loses_nothing(project, small_disk, tmp_path, db, kilobytes_left):
    files = {"drafts/1.md": b"1" * 100_000, "drafts/2.md": b"2" * 400_000}
    project.write(files)

    def on_update(node, _):
        if node == "executor":
            fill(small_disk, kilobytes_left * 1024)

    place = {"db": str(tmp_path / "db.sqlite")} if db == "elsewhere" else {}
    with pytest.raises(OnscopeError, match="space"):
        KILLS["agent"](project.root, on_update=on_update, **place).run("Move drafts/ to archive/")
    small_disk.unlink()
    assert set(project.snapshot().values()) == set(files.values())
    assert project.agent(**place).resume().status == "done"
    moved = {path.replace("drafts", "archive"): data for path, data in files.items()}
    assert project.snapshot() == moved

    fill(small_disk, 80 * 1024)
    assert main(["undo", "-C", str(project.root), *(["--db", place["db"]] if place else [])]) == 2
    small_disk.unlink()
    assert project.snapshot() == moved
    assert project.agent(**place).undo().conflicts == []
    assert project.snapshot() == files
