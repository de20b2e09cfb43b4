"""`onscope threads --delete` and `--prune`."""

import json

import pytest

from onscope.checkpoints import open_saver


@pytest.fixture
def threads(project):
    project.write({"a.txt": "a\n", "b.txt": "b\n"})
    return project.run("Delete a.txt").thread, project.run("List the files").thread


def listed(cli, capsys):
    capsys.readouterr()
    cli("threads", "--json")
    return {row["thread"] for row in json.loads(capsys.readouterr().out)["threads"]}


def test_deleting_does_not_give_up_a_trashed_file_unasked(project, cli, capsys, threads):
    trashing, looking = threads
    assert cli("threads", "--delete", looking, trashing) == 2
    assert "only copies" in capsys.readouterr().err
    assert cli("threads", "--delete", looking, "no-such-thread") == 2
    assert cli("threads", "--delete", "") == 2
    assert listed(cli, capsys) == {trashing, looking}
    assert cli("threads", "--delete", looking[:8]) == 0
    assert listed(cli, capsys) == {trashing}
    assert cli("threads", "--delete", trashing, "--yes") == 0
    assert listed(cli, capsys) == set()
    assert not list((project.root / ".onscope" / "undo").iterdir())


def test_a_thread_in_use_is_not_deleted(project, cli, capsys, threads):
    with open_saver(project.root / ".onscope" / "checkpoints.sqlite") as saver:  # noqa: SIM117
        with saver.hold(threads[1]):
            assert cli("threads", "--delete", threads[1], "--yes") == 2
    assert "in use" in capsys.readouterr().err
    assert listed(cli, capsys) == set(threads)


def test_pruning_shrinks_the_file_and_keeps_results_approvals_and_undo(project, cli, threads):
    waiting = project.run("Delete b.txt", confirm=True).thread
    file = project.root / ".onscope" / "checkpoints.sqlite"
    result, size = project.agent().show(threads[0]), file.stat().st_size
    assert cli("threads", "--prune") == 0
    assert cli("threads", "--prune", waiting) == 0
    assert file.stat().st_size < size
    assert project.agent().show(threads[0]) == result
    assert cli("resume", "--yes") == 0
    assert cli("undo", threads[0]) == 0
    assert project.snapshot() == {"a.txt": b"a\n"}
