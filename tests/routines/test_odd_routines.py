"""Odd files and wordings, which once crashed a routine or sent it the wrong way."""

from types import SimpleNamespace

import pytest

from onscope.graph import TOOLS
from onscope.planning.routines import LONGEST_REQUEST, with_routines
from onscope.scope.mentions import Names
from onscope.scope.request import read_request
from onscope.tools.workspace import Workspace


@pytest.fixture
def arguments(project):
    def of_calls(text, files):
        workspace = Workspace(project.write(files).root)
        names = Names(workspace.files())
        context = SimpleNamespace(workspace=workspace, toolbox=TOOLS)
        goal = with_routines(read_request(text, names)[0], names, context)
        return [call.args for want in goal.wants for call in want.calls]

    return of_calls


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("Sort a.json", {"a.json": "[{}, {}]"}),
        ('Add "a" with the value "b" to c.json', {"c.json": "{\n"}),
        ("Rename the files in p/ from DD-DD-YYYY to YYYY-MM-DD", {"p/01-02-2024.txt": "x"}),
        ("Sort a.txt" + " " * LONGEST_REQUEST + "please", {"a.txt": "b\na\n"}),
    ],
    ids=["no fields", "cut short", "no date", "too long"],
)
def test_it_is_no_routine(arguments, text, files):
    assert arguments(text, files) == []


def test_a_number_can_rise_from_zero(arguments):
    files = {"parts.csv": "name,stock\nbolt,0\nnut,4\n"}
    [edit] = arguments("Increase the stock of bolt by 5 in parts.csv", files)
    assert edit["new"] == "bolt,5"


def test_an_item_does_not_say_which_end_it_goes_to(arguments):
    files = {"shop.md": "- tea\n- stopwatch\n- milk\n"}
    [edit] = arguments("Move stopwatch to the bottom of shop.md", files)
    assert edit["new"] == "- tea\n- milk\n- stopwatch"


def test_a_sync_that_may_not_replace_only_copies(arguments):
    text = "Copy the files missing from backup/ from src/ to backup/, but don't replace anything"
    files = {"src/a": "1", "src/b": "2", "backup/a": "0"}
    assert arguments(text, files) == [{"path": "src/b", "to": "backup/b"}]
