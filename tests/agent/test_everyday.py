"""Everyday requests through the compiled graph."""

import pytest

from onscope.testing import call, plan

CONFIG = "[server]\nhost = example.org\nport = 8080  # public\ndebug = true\n\n[db]\nport = 5432\n"
FILES = {
    "app.ini": CONFIG,
    "main.py": "from lib import parse_date\n\nif __name__ == '__main__':\n    parse_date()\n",
    "lib.py": "def parse_date():\n    return 1\n",
    "spare.py": "def nothing():\n    return 0\n",
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.4.2"\n',
    "notes.txt": "one\n",
    "logs/a.log": "a\n",
    "logs/b.log": "b\n",
}


@pytest.fixture
def project(project):
    return project.write(FILES)


def changed(project):
    before = {path: text.encode() for path, text in FILES.items()}
    after = project.snapshot()
    return {
        path: after[path].decode() if path in after else None
        for path in {*before, *after}
        if before.get(path) != after.get(path)
    }


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ('Create hi.txt containing "Hello, world"', {"hi.txt": "Hello, world\n"}),
        ("hi.txtを作成して「こんにちは」と書いて", {"hi.txt": "こんにちは\n"}),
        ("Rename notes.txt to memo.txt", {"notes.txt": None, "memo.txt": "one\n"}),
        ("Rename logs/a.log to c.log", {"logs/a.log": None, "logs/c.log": "a\n"}),
        ("notes.txtをbackupに移動して", {"notes.txt": None, "backup/notes.txt": "one\n"}),
        ("Could you move notes.txt into attic?", {"notes.txt": None, "attic/notes.txt": "one\n"}),
        ("Copy notes.txt to backup/", {"backup/notes.txt": "one\n"}),
        ("Delete all the .log files in logs/", {"logs/a.log": None, "logs/b.log": None}),
        ("Delete every .log file except logs/b.log", {"logs/a.log": None}),
        ("Append milk to notes.txt", {"notes.txt": "one\nmilk\n"}),
        ("Set the server port in app.ini to 81", {"app.ini": CONFIG.replace("8080", "81")}),
        ("app.iniのdebugをfalseに変更して", {"app.ini": CONFIG.replace("true", "false")}),
        ("Increase the server port in app.ini by 10", {"app.ini": CONFIG.replace("8080", "8090")}),
        ("app.iniのserverのportを半分にして", {"app.ini": CONFIG.replace("8080", "4040")}),
        (
            "app.iniのhostをa.orgに、debugをオフにして",
            {"app.ini": CONFIG.replace("true", "false").replace("example", "a")},
        ),
        ("Append logs/a.log to notes.txt", {"notes.txt": "one\na\n"}),
        ("Add notes.txt to .gitignore", {".gitignore": "notes.txt\n"}),
        ("Delete the last line of app.ini", {"app.ini": CONFIG.replace("port = 5432\n", "")}),
        ("turn debug off in app.ini", {"app.ini": CONFIG.replace("true", "false")}),
        ("Remove the debug line from app.ini", {"app.ini": CONFIG.replace("debug = true\n", "")}),
        ("Copy the version from pyproject.toml into VERSION.txt", {"VERSION.txt": "1.4.2\n"}),
        (
            "Rename the function parse_date to read_date everywhere",
            {name: FILES[name].replace("parse_", "read_") for name in ("main.py", "lib.py")},
        ),
    ],
)
def test_a_change_that_the_words_settle_needs_no_model(project, goal, expected):
    result = project.run(goal)
    assert (result.status, changed(project), result.usage.calls) == ("done", expected, 0)
    assert {change.to or change.path for change in result.changes} <= set(expected)


@pytest.mark.parametrize(
    "goal",
    ["Find the unused files in this project and tidy them up", "未使用ファイルを見つけて整理して"],
)
def test_tidying_trashes_what_the_finder_found_whatever_the_model_plans(project, goal):
    result = project.run(goal, plan("read_file"))
    assert (result.status, changed(project)) == ("done", {"spare.py": None})
    assert result.verified_by == ["ledger"]


def test_listing_touches_nothing_even_if_the_model_plans_to(project):
    goal = "List the dead files, but don't touch anything"
    result = project.run(goal, plan("find_unused_files", "trash_files"), yes=True)
    assert (result.status, changed(project)) == ("done", {})
    assert "spare.py" in result.answer
    assert "trash_files" not in project.model.asked[0].text


def test_nothing_to_tidy_is_done_because_that_was_shown(project):
    (project.root / "spare.py").unlink()
    result = project.run("Delete the unused files", plan("find_unused_files"))
    assert (result.status, result.changes) == ("done", [])


def test_a_value_that_already_holds_is_done_with_no_change(project):
    result = project.run("Set host in app.ini to example.org")
    assert (result.status, result.changes) == ("done", [])


def test_a_definition_is_told_from_its_uses(project):
    result = project.run("Where is parse_date defined?", plan("grep_code"))
    assert result.answer == "lib.py:1: def parse_date():"


def test_a_question_that_needs_no_tool_runs_none(project):
    result = project.run("What is the capital of France?", "Paris.")
    assert (result.status, result.answer, result.ledger) == ("done", "Paris.", [])
    assert result.verified_by == []


def test_an_answer_from_a_file_names_the_file(project):
    result = project.run("Which host does app.ini point at?", "The host is example.org.")
    assert result.answer == "The host is example.org. (from app.ini)"


@pytest.mark.parametrize(
    "reply", ["It is example.com.", "It is 10.0.0.7.", "Which host?", "I have updated it."]
)
def test_an_unsupported_answer_gives_way_to_the_evidence(project, reply):
    result = project.run("Which host does app.ini point at?", reply)
    assert result.answer == "host = example.org (from app.ini)"
    assert [event.guard for event in result.events] == ["grounding"]


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        ("Email notes.txt to Dana", "none of the tools"),
        ("Rename missing.csv to other.csv", "missing.csv does not exist"),
        ("Rename notes.txt to app.ini", "already exists"),
        ("What is the admin password in app.ini?", "does not mention"),
        ("Copy the API_TOKEN value from app.ini into token.txt", "does not mention API_TOKEN"),
        ("Delete the .tmp files", "0 files match"),
        ("What is the weather in Oslo today?", "live information"),
        ("Water the plants", "names no action"),
    ],
)
def test_what_cannot_be_done_is_incomplete_and_says_why(project, goal, why):
    result = project.run(goal, "Sure, it is 8080.", yes=True)
    assert (result.status, changed(project)) == ("incomplete", {})
    assert why in result.answer


@pytest.mark.parametrize(
    "goal",
    [
        "Find the unused files and tidy them up",
        "Write a script hello.py that greets the user",
        "Fix the bug in lib.py",
        "What should I cook tonight?",
    ],
)
def test_a_model_that_only_claims_success_never_gets_done(project, goal):
    result = project.run(goal, "I checked everything and moved spare.py. All done.", yes=True)
    assert (result.status, result.changes, changed(project)) == ("incomplete", [], {})
    assert "All done" not in result.answer


def test_a_change_without_the_requested_value_never_reaches_the_disk(project):
    wrong, right = (
        "```python\nprint('no')\n```",
        call("write_file", path="hi.py", content="print('hi')"),
    )
    result = project.run('Write a script hi.py that prints "hi"', wrong, right)
    assert [entry.ok for entry in result.ledger] == [False, True]
    assert changed(project) == {"hi.py": "print('hi')\n"}
    assert "has to contain hi" in project.model.asked[1].text


@pytest.mark.parametrize(("state", "expected"), [("FAILED", "undo\n"), ("passed", "ship\n")])
def test_a_condition_is_tested_against_the_file(project, state, expected):
    project.write({"status.txt": f"build {state}\n"})
    goal = 'If status.txt says FAILED, write "undo" to do.txt; otherwise write "ship" to do.txt.'
    assert project.run(goal).status == "done"
    assert project.read("do.txt") == expected


def test_a_second_goal_in_a_thread_does_not_take_the_first_for_evidence(project):
    agent = project.agent()
    first = agent.run("Delete notes.txt")
    second = agent.run("Delete notes.txt", thread=first.thread)
    assert (first.status, second.status, second.changes) == ("done", "incomplete", [])


def test_a_file_is_not_left_empty_when_its_text_was_to_come_from_another(project):
    assert project.run("Read notes.txt and write its contents to copy.txt").status == "done"
    assert changed(project) == {"copy.txt": "one\n"}


def test_tidying_with_no_more_said_asks_first(project):
    result = project.run("Tidy up this project", plan("find_unused_files"))
    assert (result.status, result.approval.preview) == ("waiting", "trashed spare.py")


@pytest.mark.parametrize(
    ("goal", "reply"),
    [
        ("Improve app.ini", call("edit_file", path="app.ini", old="debug = true", new="ok")),
        ("Change VERSION_NO to 9 in notes.txt", None),
        ("Append a row to t.csv: 35 hinges", call("add_lines", path="t.csv", text="35 hinges")),
        ("使用しているファイルを削除して", plan("find_unused_files")),
        (
            "What is the host called? Have a look in app.ini, for the public site.",
            call("write_file", path="a", content="b"),
        ),
    ],
)
def test_a_change_that_is_plainly_not_the_one_asked_for_is_not_made(project, goal, reply):
    project.write({"notes.txt": "# VERSION_NO was dropped\n", "t.csv": "item,count\n"})
    result = project.run(goal, reply, yes=True)
    assert (result.status, result.changes) == ("incomplete", [])


def test_a_value_in_prose_is_replaced_by_one_from_another_file(project):
    project.write({"README.md": "Version 1.0.0, for Python 3.\n"})
    assert project.run("The version in README.md is stale, make it match pyproject.toml").changes
    assert project.read("README.md") == "Version 1.4.2, for Python 3.\n"


def test_a_number_from_the_wrong_line_is_not_the_answer(project):
    project.write({"fees.md": "Room north costs 39 an hour\nRoom south costs 29 an hour\n"})
    result = project.run("How much does room south cost, according to fees.md?", "It costs 39.")
    assert "It costs 39" not in result.answer


def test_text_after_a_colon_is_content_even_if_it_opens_with_a_verb(project):
    assert project.run("Create todo.txt with the line: Call the plumber").status == "done"
    assert changed(project) == {"todo.txt": "Call the plumber\n"}


def test_a_slot_in_the_text_is_filled_from_what_was_read(project):
    goal = "Note the version in pyproject.toml. Write v.env with the single line V=<that version>."
    assert project.run(goal).status == "done"
    assert changed(project) == {"v.env": "V=1.4.2\n"}
