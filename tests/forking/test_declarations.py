"""What a fork declares is kept, or refused with the cause."""

import numpy as np
import pytest

from onscope import OnscopeError, tool
from onscope.graph import guards
from onscope.nodes.verifier import Alarm
from onscope.state import Progress
from onscope.testing import call, plan
from onscope.tools.reading import read_file


@pytest.mark.parametrize(
    ("verdict", "status"),
    [
        *((passed, "done") for passed in (True, None, "", [], np.True_)),
        *((failed, "incomplete") for failed in (False, "too low", ["too low"], 1, 0, np.False_)),
    ],
)
def test_a_check_passes_only_if_it_finds_nothing(project, verdict, status):
    project.write({"a.txt": "a\n"})
    assert project.run("Delete a.txt", checks=[lambda: verdict]).status == status


def test_a_failed_check_does_not_hide_an_open_question(project):
    project.write({"a.txt": "a\n", "app.ini": "port = 1\n"})
    result = project.run("Delete a.txt. What is the port in app.ini?", checks=[lambda: False])
    assert "Not done: What is the port" in result.answer


def test_wrapping_a_tool_again_keeps_what_it_declared():
    again = tool(keywords="manual")(read_file)
    assert (again.keywords, again.does, again.read_only) == ("manual", ("read",), True)


def test_a_function_that_writes_by_itself_cannot_pass_for_a_file_tool():
    def scribble(path: str) -> str:
        return path

    with pytest.raises(OnscopeError, match="before approval"):
        tool(does=["edit"])(scribble)


@pytest.mark.parametrize("name", ["check", "replan", "cannot", "step_done"])
def test_the_graphs_own_names_are_refused(project, name):
    def mine() -> str:
        return ""

    mine.__name__ = name
    with pytest.raises(OnscopeError, match=f"uses the name {name}"):
        project.agent(tools=[mine])


def test_no_is_an_answer_from_a_tool_that_only_reads(project):
    @tool(read_only=True)
    def in_stock(item: str) -> bool:
        """Whether an item is in stock."""
        return False

    script = plan("in_stock"), call("in_stock", item="kettle"), "No, the kettle is not in stock."
    assert project.run("Is the kettle in stock?", *script, tools=[in_stock]).ledger[0].ok


def test_a_guard_may_ask_for_a_compaction(project, monkeypatch):
    asks = Alarm("mine", "too long", at_least="compact")
    monkeypatch.setattr(guards, "GUARDS", [lambda *_: asks])
    result = project.write({"app.ini": "port = 1\n"}).run("Set port to 2 in app.ini")
    assert result.status == "done" and "compactor" in project.visited


def test_a_misspelt_field_of_the_state_is_an_error():
    with pytest.raises(TypeError, match="no field alarm"):
        Progress().but(alarm=1)
