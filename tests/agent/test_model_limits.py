"""What the model words is checked, what code can quote is not asked, and failing is quick."""

import itertools

import pytest

from onscope.testing import call, plan

FILES = {
    "talks/may.md": "Ines will paint the fence. Omar will mend the gate. Lunch was late.\n",
    "deps.txt": "anyio==4.2.0\nhttpx==0.27.1\n",
    "deps.lock": 'name = "left"\nversion = "1.0.4"\n\nname = "right"\nversion = "2.3.1"\n',
    "src/pay.py": 'def charge():\n    raise OSError("P4410")\n',
    "soup.md": "Feeds 2\n- 100 g leeks\n- 300 g stock\n",
    "desks.csv": "name,room,extension\nKai,210,5511\nLu,310,5522\n",
    "job.log": "INFO using a.lan:80\nERROR refused by b.lan:81\nINFO bye\n",
    "larder.txt": "salt\nleeks\nrice\n",
    **{f"pages/{n}.md": f"# Page\nAbout topic {n}.\n" for n in range(5)},
}


@pytest.fixture
def project(project):
    return project.write(FILES)


def saying(reply):
    return lambda asked: plan("grep_code") if asked.schema else reply


@pytest.mark.parametrize(
    ("goal", "quote"),
    [
        ("According to the notes, who is going to mend the gate?", "Omar"),
        ("Who is supposed to paint the fence in talks/may.md?", "Ines will paint the fence. ("),
        ("Which version of httpx do we use?", "0.27.1"),
        ("Which version of right do we use?", "2.3.1"),
        ("What is Kai's extension?", "extension: 5511"),
        ("Which server did it fail on, in job.log?", "b.lan"),
        ("Find the function in src/ that raises P4410", "charge"),
    ],
)
def test_the_sentence_that_answers_is_quoted(project, goal, quote):
    result = project.run(goal, saying(None))
    assert result.status == "done"
    assert quote in result.answer


@pytest.mark.parametrize(
    ("goal", "reply"),
    [
        ("In talks/may.md, who offered to mend the gate?", "Ines will."),
        ("In talks/may.md, who cooked lunch?", "Lunch was cooked by Petra."),
        ("How many grams of leeks for 7 guests, going by soup.md?", "You need 100 g."),
        ("Given soup.md and larder.txt, list only what I have to buy", "Buy leeks and rice."),
    ],
)
def test_a_wrong_answer_is_not_passed_on(project, goal, reply):
    result = project.run(goal, saying(reply))
    assert (result.status, reply in result.answer) == ("incomplete", False)


def test_one_line_is_not_all_of_several(project):
    edit = call("edit_file", path="soup.md", old="Feeds 2", new="Feeds 4")
    result = project.run("Update the amounts in soup.md for twice the guests", lambda _: edit)
    assert (result.status, result.changes, result.usage.calls) == ("incomplete", [], 2)


def test_an_edit_keeps_the_rest_of_its_line(project):
    edit = call(
        "edit_file", path="talks/may.md", old=FILES["talks/may.md"].strip(), new="Omar: door"
    )
    result = project.run("Make sure that Omar has the door in talks/may.md", lambda _: edit)
    assert (result.status, result.changes) == ("incomplete", [])


def test_an_edit_has_the_size_that_was_asked_for(project):
    edit = call("edit_file", path="soup.md", old="- 100 g leeks", new="- 100 g more leeks")
    result = project.run("The leeks run short. Give it 250g in soup.md, please", lambda _: edit)
    assert (result.status, result.changes) == ("incomplete", [])


def test_a_prompt_that_got_no_call_is_not_sent_again(project):
    result = project.run("Write a poem about rain to a.txt", lambda _: "Working on it.")
    assert (result.status, result.usage.calls) == ("incomplete", 1)


def test_failing_on_the_first_file_ends_the_step(project):
    tries = (call("edit_file", path="pages/0.md", old=f"x{n}", new="y") for n in itertools.count())
    result = project.run("Fix the tone of each file in pages/", lambda _: next(tries))
    assert (result.status, result.changes) == ("incomplete", [])
    assert result.usage.calls <= 2


def test_the_model_does_not_write_about_more_files_than_it_sees(project):
    made_up = call("write_file", path="odd.txt", content="3.md")
    result = project.run("Read every file in pages/ and save the odd topics as odd.txt", made_up)
    assert (result.status, result.changes, result.usage.calls) == ("incomplete", [], 0)
