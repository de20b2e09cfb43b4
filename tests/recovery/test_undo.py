"""Undo restores every byte and mode, and never overwrites what the user has done since."""

import json
import os
import shutil
from pathlib import Path

import pytest

from onscope import OnscopeError, ToolError
from onscope.cli import main
from onscope.tools.changes import Change
from onscope.tools.journal import Journal
from onscope.tools.versions import mode_of
from onscope.tools.workspace import Workspace

FILES = {
    "memo.txt": "一行目\r\n二行目はここにあります".encode("cp932"),
    "run.sh": b"\xef\xbb\xbf#!/bin/sh\n",
    "drafts/photo.bin": bytes(range(256)),
    "empty": b"",
}
CHANGES = [
    Change("edited", "memo.txt", data=b"new\n"),
    Change("trashed", "run.sh"),
    Change("trashed", "empty"),
    Change("moved", "drafts/photo.bin", to="archive/2026/photo.bin"),
    Change("created", "report.txt", data=b"made\n"),
]


def tree(root):
    return {
        path.relative_to(root).as_posix(): (mode_of(path), path.is_file() and path.read_bytes())
        for path in root.rglob("*")
        if ".onscope" not in path.parts
    }


def make(journal, *changes):
    for change in changes:
        journal.carry_out(journal.begin(change.path, "", [change]))


@pytest.fixture
def journal(project):
    project.write(FILES)
    for path, mode in {"memo.txt": 0o600, "run.sh": 0o755, "drafts": 0o700}.items():
        (project.root / path).chmod(mode)
    return Journal(Workspace(project.root), "thread")


def test_every_byte_mode_and_folder_comes_back(project, journal):
    before = tree(project.root)
    make(journal, *CHANGES, Change("edited", "memo.txt", data=b"newer\n"))
    assert set(project.snapshot()) == {"memo.txt", "archive/2026/photo.bin", "report.txt"}
    assert mode_of(project.root / "memo.txt") == 0o600
    assert journal.undo().conflicts == []
    assert tree(project.root) == before


def test_a_second_undo_does_nothing(project, journal):
    make(journal, *CHANGES)
    journal.undo()
    project.write({"memo.txt": "new\n", "report.txt": "made\n"})  # the user's own, this time
    before = tree(project.root)
    assert journal.undo().restored == []
    assert tree(project.root) == before


@pytest.mark.parametrize("path", ["memo.txt", "run.sh", "report.txt", "archive/2026/photo.bin"])
def test_a_file_that_the_user_wrote_since_is_named_and_kept(project, journal, path):
    make(journal, *CHANGES)
    project.write({path: "mine"})
    assert journal.undo().conflicts == [path]
    assert project.snapshot() == FILES | {path: b"mine"}


def test_a_moved_file_stays_when_its_old_name_is_taken(project, journal):
    make(journal, *CHANGES)
    project.write({"drafts/photo.bin": "mine"})
    assert journal.undo().conflicts == ["archive/2026/photo.bin", "drafts/photo.bin"]
    assert project.snapshot()["archive/2026/photo.bin"] == FILES["drafts/photo.bin"]
    (project.root / "drafts/photo.bin").unlink()
    assert journal.undo().conflicts == []
    assert project.snapshot() == FILES


def test_a_deletion_a_folder_and_a_link_by_the_user_are_conflicts_too(project, journal):
    make(journal, *CHANGES)
    (project.root / "memo.txt").unlink()
    (project.root / "run.sh").mkdir()
    (project.root / "empty").symlink_to("elsewhere")
    assert journal.undo().conflicts == ["empty", "memo.txt", "run.sh"]
    assert set(project.snapshot()) == {"drafts/photo.bin"}


def test_a_mode_that_the_user_set_since_is_kept(project, journal):
    make(journal, *CHANGES)
    (project.root / "memo.txt").chmod(0o640)
    journal.undo()
    assert tree(project.root)["memo.txt"] == (0o640, FILES["memo.txt"])


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can edit a file for another owner")
def test_an_edited_file_keeps_its_owner(project, journal):
    os.chown(project.root / "memo.txt", 1234, 1234)
    make(journal, CHANGES[0])
    assert (project.root / "memo.txt").stat().st_uid == 1234


def test_a_change_of_several_files_is_made_whole_or_not_at_all(project, journal):
    record = journal.begin("key", "", CHANGES)
    project.write({"report.txt": "mine"})
    with pytest.raises(ToolError, match=r"report\.txt was changed by someone else"):
        journal.carry_out(record)
    assert project.snapshot() == FILES | {"report.txt": b"mine"}
    assert journal.find("key") is None


def test_a_damaged_copy_is_never_written_back(project, journal):
    make(journal, CHANGES[0])
    for copy in journal.copies.folder.iterdir():
        copy.write_bytes(b"rot")
    assert journal.undo().conflicts == ["memo.txt"]
    assert project.read("memo.txt") == "new\n"


@pytest.mark.parametrize("damage", ["{", json.dumps({"format": 2, "key": "k"})])
def test_a_damaged_or_newer_record_stops_it_before_anything_is_touched(project, journal, damage):
    make(journal, *CHANGES)
    (journal.folder / "000001.json").write_text(damage)
    before = tree(project.root)
    with pytest.raises(OnscopeError, match="damaged or from a newer onscope"):
        journal.undo()
    assert tree(project.root) == before


def test_stored_records_of_format_1_are_undone(project):
    project.write({"app.ini": "port = 8080\n", "archive/1.md": "one\n", "new.txt": "made\n"})
    journal = Journal(Workspace(project.root), "thread")
    shutil.copytree(Path(__file__).parent / "formats" / "1", journal.folder)
    assert journal.undo().irreversible == ["run_command: echo sent"]
    expected = {"app.ini": b"port = 80\n", "drafts/1.md": b"one\n", "run.sh": b"#!/bin/sh\n"}
    assert project.snapshot() == expected
    assert mode_of(project.root / "run.sh") == 0o755


def test_with_no_thread_it_undoes_the_latest_change_and_no_earlier_one(project, capsys):
    project.write({"a.txt": "a\n", "b.txt": "b\n"})
    first = project.run("Delete a.txt")
    project.run("Delete b.txt")
    project.run("List the files")
    undo = ["undo", "-C", str(project.root)]
    assert main(undo) == 0
    assert capsys.readouterr().out == "Restored b.txt\n"
    assert main(undo) == 0
    assert "Nothing to undo" in capsys.readouterr().out
    assert set(project.snapshot()) == {"b.txt"}
    project.write({"a.txt": "mine"})
    assert main([*undo, first.thread[:8]]) == 1
    assert "Left a.txt alone" in capsys.readouterr().out


def test_it_says_which_commands_it_cannot_take_back(project, capsys):
    project.run("Run `echo sent > outbox.txt`", yes=True)
    main(["undo", "-C", str(project.root)])
    assert "Cannot undo run_command: echo sent > outbox.txt" in capsys.readouterr().out


def test_it_says_which_files_came_back_and_which_went(project, capsys):
    project.write({"a.txt": "a\n"}).run("Rename a.txt to b.txt")
    assert main(["undo", "-C", str(project.root)]) == 0
    assert capsys.readouterr().out == "Restored a.txt\nRemoved b.txt\n"
