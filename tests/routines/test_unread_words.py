"""A word that may narrow a job is never passed over."""

import pytest

FILES = {
    "members.csv": "name,town,fee\nMira,Leeds,40\nOlu,York,125\nBea,Leeds,9\nNed,,3\n",
    "orders.csv": "id;qty;price\na;2;1.200,50\nb;3;1.200\n",
    "bills/a.txt": "vendor: Ash\nstatus: paid\n",
    "bills/b.txt": "vendor: Oak\nstatus: open\n",
    "bills/c.txt": "vendor: Elm\nstatus: paid\n",
}


@pytest.mark.parametrize(
    "goal",
    [
        "Move the files in bills/ whose status is paid to settled/ if the treasurer agrees",
        "Delete the disputed files in bills/ whose status is paid",
        "Remove the inactive Leeds rows from members.csv",
        "members.csv から退会した Leeds の行を削除して",
        "Remove the rows of members.csv where town is Leeds tomorrow",
        "Remove the rows of members.csv where country is Leeds",
        "members.csv を身長の順に並べ替えて",
        "Sort members.csv by town, then by fee",
        "Split members.csv into one file per town, named towns/<town>.csv",
        "Add a column called total to orders.csv: qty times price",
    ],
)
def test_nothing_changes_unasked(project, goal):
    before = project.write(FILES).snapshot()
    assert project.run(goal).status != "done"
    assert project.snapshot() == before


def test_a_spared_file_does_not_hold_up_the_others(project):
    goal = "Move the files in bills/ whose status is paid to settled/, but leave bills/a.txt alone"
    result = project.write(FILES).run(goal)
    assert (result.status, [change.path for change in result.changes]) == ("done", ["bills/c.txt"])
