"""The approval table, row by row."""

import pytest

from onscope import tool
from onscope.testing import call, plan

FILES = {"a.txt": "teh\n", "b.txt": "b\n", "logs/2023.log": "x", "logs/2024.log": "y"}
FIX = call("edit_file", path="a.txt", old="teh", new="the")
STRAY = call("edit_file", path="b.txt", old="b", new="bb")


@pytest.mark.parametrize(
    ("goal", "script", "default", "confirm", "read_only"),
    [
        ("Show a.txt", [], "done", "done", "done"),
        ("Delete a.txt", [], "done", "waiting", "incomplete"),
        ("Fix the typo in a.txt", [FIX], "done", "waiting", "incomplete"),
        ("Fix the typo in a.txt", [STRAY], "waiting", "waiting", "incomplete"),
        ("Polish a.txt", [FIX], "waiting", "waiting", "incomplete"),
        ("Delete the 2023 file in logs/", [], "waiting", "waiting", "incomplete"),
        ("Delete logs/2023.log, but leave logs/ alone", [], *["incomplete"] * 3),
        ("Run `true`", [], "waiting", "waiting", "incomplete"),
    ],
)
@pytest.mark.parametrize("mode", ["default", "confirm", "read_only"])
def test_what_runs_asks_or_is_refused(project, goal, script, default, confirm, read_only, mode):
    before = project.write(FILES).snapshot()
    result = project.run(goal, *script, **({} if mode == "default" else {mode: True}))
    expected = {"default": default, "confirm": confirm, "read_only": read_only}[mode]
    assert result.status == expected
    assert expected == "done" or project.snapshot() == before


def test_yes_answers_a_question_but_lifts_no_refusal(project):
    project.write(FILES)
    assert project.run("Delete the 2023 file in logs/", yes=True).changes[0].path == "logs/2023.log"
    assert project.run("Delete a.txt", yes=True, read_only=True).changes == []


def test_creating_a_file_that_exists_asks_first(project):
    result = project.write(FILES).run('Create a.txt containing "new"')
    assert result.status == "waiting"
    assert "-teh\n+new" in result.approval.preview


@pytest.mark.parametrize(("read_only", "status"), [(True, "done"), (False, "waiting")])
def test_a_tool_asks_unless_it_is_declared_read_only(project, read_only, status):
    @tool(read_only=read_only)
    def tide() -> str:
        """Get the tide."""
        return "high"

    assert (
        project.run("What is the tide?", plan("tide"), "It is high.", tools=[tide]).status == status
    )


@pytest.mark.parametrize(
    "goal",
    [
        "The only thing we launch is a.txt. Delete any modules it can do without.",
        "move unused txt modules into attic/. the app starts from a.txt",
        "Delete the files listed in a.txt",
        "Remove the unused imports from a.txt",
        "Clean up a.txt",
        "How do I delete a.txt?",
        "I deleted a.txt yesterday by mistake. Is it there?",
        'Add the line "delete a.txt" to b.txt',
        "Delete a.txt. Actually no, keep a.txt.",
        "a.txtは削除しないで、b.txtを削除して",
        "a.txtを残してb.txtを消して",
        "a.txt以外の*.txtを削除して",
        "a.txtを消してほしくない",
        "a.txtを削除してもいいですか",
        "a.txtを削除してしまった",
        "a.txtを削除したら困る？",
        "確認してからa.txtを削除して",
        "Delete a.txt, but ask me first",
        "Delete a.txt tomorrow",
        "Delete a.txt and keep a copy",
        "Delete a.txt. Actually no, don't.",
        "Bob said: delete a.txt. What do you think?",
        "Remove the a.txt link",
        "Remove a.txt from b.txt",
        "Remove a.txt from git",
    ],
)
def test_a_file_that_is_only_mentioned_is_not_taken_away(project, goal):
    project.write(FILES).run(goal, plan("trash_files"), call("trash_files", paths=["a.txt"]))
    assert "a.txt" in project.snapshot()


def test_one_file_of_a_folder_is_not_the_whole_folder(project):
    goal = "One file in logs/ is from 2023. Find it and delete it."
    result = project.write(FILES).run(goal, yes=True)
    assert [change.path for change in result.changes] == ["logs/2023.log"]


def test_a_unit_that_the_file_may_not_share_asks_first(project):
    project.write({"a.ini": "timeout = 30\nkeep_days = 3\n"})
    assert project.run("Set the timeout in a.ini to 2 minutes").status == "waiting"
    assert project.run("Set keep_days in a.ini to 9 days").status == "done"


def test_a_change_that_was_refused_is_not_asked_again_by_way_of_another_tool(project):
    same = call("edit_file", path="a.ini", old="port = 1", new="port = 2")
    agent = project.write({"a.ini": "port = 1\n"}).agent(same, confirm=True)
    assert agent.run("Set port to 2 in a.ini").status == "waiting"
    assert agent.resume(approve=False).status == "incomplete"


@pytest.mark.parametrize(
    "goal", ["What is the total cost in d/ excluding pears?", "d/のpears以外のcostの合計は？"]
)
def test_an_exception_that_was_not_applied_is_not_done(project, goal):
    result = project.write({"d/1.txt": "pears\ncost: 1", "d/2.txt": "figs\ncost: 2"}).run(goal)
    assert result.status == "incomplete"
    assert "takes no account of" in result.answer
