"""Where the model's judgement is needed, and what code does to keep it honest."""

import pytest

from onscope.testing import call

LETTERS = {"in/a.txt": "Pay 20 by Friday.\n", "in/b.txt": "A complaint: it broke.\n"}
FILING = "Move each letter in in/ to bills/ or complaints/, by what it says"


def test_a_file_goes_where_the_model_puts_it_both_ways_round(project):
    result = project.write(LETTERS).run(FILING, {"answer": "bills"})
    assert result.status == "done"
    assert set(project.snapshot()) == {"bills/a.txt", "complaints/b.txt"}
    assert result.usage.calls == 2  # the second letter names its folder


def test_a_file_stays_when_the_model_picks_by_position(project):
    def first(asked):
        return {"answer": asked.schema["properties"]["answer"]["enum"][0]}

    result = project.write(LETTERS).run(FILING, first)
    assert result.status == "incomplete"
    assert "in/a.txt" in result.answer
    assert set(project.snapshot()) == set(LETTERS)


def test_proofreading_keeps_only_the_respelled_words(project):
    project.write({"a.txt": "I recieved the keys and send them on.\n"})
    result = project.run("Fix the typos in a.txt", "We received the keys and sends them on!")
    assert result.status == "done"
    assert project.read("a.txt") == "I received the keys and send them on.\n"


def test_a_guessed_change_that_only_yes_approved_is_not_done(project):
    project.write({"a.md": "one thing\n"})
    edit = call("edit_file", path="a.md", old="one thing", new="one other thing")
    result = project.run("Please frobnicate a.md", edit, yes=True)
    assert result.status == "incomplete"
    assert "undo" in result.answer


@pytest.mark.parametrize(
    "goal", ["Please fax a.md to 555-0171", "Print 6 copies of a.md on the office printer"]
)
def test_an_errand_outside_the_files_touches_none(project, goal):
    result = project.write({"a.md": "one\n"}).run(goal, "No", yes=True)
    assert (result.status, result.changes) == ("incomplete", [])


def test_a_setting_that_is_asked_for_by_name_needs_no_model(project):
    result = project.write({"a.ini": "max_jobs = 4\nmin_jobs = 1\n"}).run("max_jobs in a.ini?")
    assert (result.answer, result.usage.calls) == ("max_jobs = 4 (from a.ini)", 0)


@pytest.mark.parametrize(
    ("goal", "gone"),
    [
        ("Move spare.py to the trash", {"spare.py"}),
        ("It runs from main.py. Remove the modules that nothing uses.", {"spare.py"}),
        ("Something is off in spare.py. Clean up the file.", set()),
    ],
)
def test_only_the_file_that_is_meant_is_trashed(project, goal, gone):
    files = {"main.py": "if __name__ == '__main__':\n    print(1)\n", "spare.py": "def f(): ...\n"}
    project.write(files).run(goal, {"tools": ["find_unused_files"]}, yes=True)
    assert set(files) - set(project.snapshot()) == gone


OFFERS = "Acme: $1,200\nBolt: $900\nCrest: $1,050\n"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which of the two is cheaper?", "Crest is lower, at $1,050, against $1,200 for Acme"),
        ("Which is the cheapest of all?", "Bolt is lower, at $900"),
        ("What is the total?", "Total: $3,150"),
    ],
)
def test_code_compares_and_adds_pasted_figures(project, question, expected):
    history = [
        {"role": "user", "content": "I met Acme and Crest today."},
        {"role": "assistant", "content": "Good."},
    ]
    result = project.agent().run(OFFERS + question, history=history)
    assert result.answer.startswith(expected)
    assert result.usage.calls == 0
