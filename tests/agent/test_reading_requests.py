"""From words to wants."""

import pytest

from onscope.scope.mentions import Names
from onscope.scope.request import read_request

NAMES = Names(["a.ini", "b.ini", "my notes.txt", "docs/x.md", "日報/1.txt", "tests/test_a.py"])


def read(text):
    return read_request(text, NAMES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Find the unused files and delete them", [("trash", [], [])]),
        ("不要なファイルを探して削除してください", [("trash", [], [])]),
        ("Sorry, new here! What is the port in a.ini? Thanks.", [("look", ["a.ini"], [])]),
        ("Edit a.ini: set port to 1", [("edit", [], ["a.ini"])]),
        ("Set port to 1 and host to h in a.ini", [("edit", [], ["a.ini"])] * 2),
        ("Set the port in a.ini to the one in b.ini", [("edit", ["b.ini"], ["a.ini"])]),
        ("b.iniのportをa.iniに反映して", [("edit", ["b.ini"], ["a.ini"])]),
        ("Set the log in a.ini to b.ini", [("edit", [], ["a.ini"])]),
        ("The port in a.ini should be 1", [("edit", [], ["a.ini"])]),
        ("Delete the debug line in a.ini", [("cut", [], ["a.ini"])]),
        ("Read a.ini and then delete it", [("look", ["a.ini"], []), ("trash", [], ["a.ini"])]),
        ("Append x to my notes.txt", [("add", [], ["my notes.txt"])]),
        ("Add a line saying ok to the end of every file in docs/", [("add", [], ["docs/"])]),
        ("Delete the Markdown files in the docs folder", [("trash", [], ["docs/*.md"])]),
        ("日報フォルダの来客数の合計は？", [("look", ["日報/"], [])]),
        ("ａ．ｉｎｉを削除して", [("trash", [], ["a.ini"])]),
        ("I need to patch the parser. Which file has it?", [("look", [], [])]),
        ("Write a haiku", [("look", [], [])]),
        ("Create a ticket for this", [("act", [], [])]),
    ],
)
def test_action_sources_and_targets(text, expected):
    assert [(w.action, w.sources, w.targets) for w in read(text)[0].wants] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Delete the unused files, but don't touch anything yet",
        "Do a dry run: delete a.ini",
        "未使用ファイルを整理して。ただし何も変更しないで",
    ],
)
def test_a_prohibition_outranks_the_change_that_it_forbids(text):
    goal, _ = read(text)
    assert "trash" in goal.forbidden
    assert not any(want.changes_files for want in goal.wants)


@pytest.mark.parametrize(
    ("text", "spared"),
    [
        ("Fix the failing test without changing tests/", ["tests/"]),
        ("Set port to 1 in a.ini. b.ini must not change.", ["b.ini"]),
        ("Set port to 1 in a.ini. Keep the rest of a.ini as it is.", []),
        ("Set port to 1 in a.ini and don't change anything else", []),
    ],
)
def test_a_limit_leaves_the_wanted_change_allowed(text, spared):
    goal, paths = read(text)
    assert ([want.action for want in goal.wants], paths) == (["edit"], spared)
