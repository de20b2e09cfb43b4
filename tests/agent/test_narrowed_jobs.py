"""Words that narrow a job or add to it are heeded, or the job stops before anything changes."""

import pytest

SHOPS = {f"shops/{town}/till.env": "RATE=1\nOPEN=yes\n" for town in ("bath", "hull", "york")}
FILES = {
    **SHOPS,
    "fees/a.txt": "state: owing\nfee: 5\nrooms: 1\n",
    "fees/b.txt": "state: settled\nfee: 7\nrooms: 3\n",
    "fees/c.txt": "state: settled\nfee: 9\nrooms: 2\n",
    "start.log": "ok web\nleft over: run/mail.lock\n",
    "run/mail.lock": "1\n",
    "hours.csv": "who,hours\nAnn,3\nBo,4\n",
}


@pytest.fixture
def project(project):
    return project.write(FILES)


@pytest.mark.parametrize(
    ("goal", "towns"),
    [
        ("Set RATE to 2 in each till.env under shops/. Leave hull alone.", "bath york"),
        ("Set RATE to 2 for everything in shops/ except hull and York", "bath"),
        ("Switch all tills in shops/, apart from bath, to RATE=2", "hull york"),
        ("Set RATE to 2 in each till.env. Don't touch the hull shop.", "bath york"),
        ("shops/ の各 till.env で RATE を 2 にして。hull は変更しないでください。", "bath york"),
        ("Set RATE to 2 for the york till in shops/", "york"),
        (
            "Set RATE to 2 in each till.env, and keep the opening hours as they are",
            "bath hull york",
        ),
    ],
)
def test_a_bare_name_stands_for_its_files(project, goal, towns):
    result = project.run(goal, yes=True)
    changed = [path.split("/")[1] for path in SHOPS if project.read(path) == "RATE=2\nOPEN=yes\n"]
    assert (result.status, changed) == ("done", towns.split())


@pytest.mark.parametrize(
    "goal",
    [
        "Set RATE to 2 in each till.env. Leave the busy ones alone.",
        "Set RATE to 2 for everything in shops/ except franchises",
        "Delete the .txt files in fees/. Don't touch the disputed ones.",
        "Move the files in fees/ whose state is settled to old/, but skip the disputed ones",
        "Set rooms to 4 in each owing file in fees/",
        "Please squirrel lease.txt into the run folder",
        "Remove the lock file that is left over in start.log",
        "start.log names a lock file; delete just that one.",
        "Move the crowded files in fees/ with 2 or more beds to old/",
        "Rename every .txt file in fees/ to suit",
        "Set RATE in each till.env according to hours.csv",
    ],
)
def test_even_yes_changes_nothing_on_a_guess(project, goal):
    before = project.snapshot()
    assert project.run(goal, yes=True).status == "incomplete"
    assert project.snapshot() == before


@pytest.mark.parametrize(
    "goal",
    [
        "Add up the fee in fees/, counting whatever is unbilled",
        "I need at least two beds. What is the smallest fee in fees/?",
        "How many minutes did Ann take, per hours.csv?",
        "Copy hours.csv to old.csv. Afterwards, hours.csv ought to look fresh.",
        "Which of fees/ are dubious? Put their names in dubious.txt, one a line.",
    ],
)
def test_a_part_of_the_job_is_not_done(project, goal):
    assert project.run(goal, yes=True).status == "incomplete"


def test_a_later_sentence_may_say_what_a_file_is_to_hold(project):
    project.run("Copy hours.csv to hours.csv.bak. Then hours.csv must hold just its header.")
    assert project.read("hours.csv") == "who,hours\n"
    assert project.read("hours.csv.bak") == FILES["hours.csv"]


@pytest.mark.parametrize(("limit", "path"), [(9, "few.txt"), (2, "many.txt")])
def test_a_japanese_otherwise_shares_the_verb(project, limit, path):
    project.write({"few.txt": "", "many.txt": ""})
    goal = f"hours.csv で Bo が {limit} 未満なら few.txt に、"
    goal += "そうでなければ many.txt に「Bo」と追記して"
    assert [change.path for change in project.run(goal).changes] == [path]
