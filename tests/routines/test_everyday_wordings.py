"""Ordinary jobs that need no model, and the limits of routines."""

import json

import pytest

from onscope.tools.records import sheet

FILES = {
    "crew.csv": "name,town,age\nMira,Leeds,40\nOlu,York,25\n",
    "post/a.txt": "Date: 2021-03-04\nState: signed\n",
    "post/b.txt": "Date: 2022-05-06\nState: open\n",
    "cards/ann.yaml": "name: Ann\ndesk: 4\n",
    "cards/bo.yaml": "name: Bo\ndesk: 7\n",
    "lib/a.py": "# Ours\nA = 1\n",
    "lib/b.py": "B = 2\n",
    "app.ini": "[web]\nwait = 1\n\n[queue]\nwait = 2\nmem_cap = 1g\n",
    "tasks.cron": "1 * * * * /bin/sweep.sh\n2 * * * * /bin/dust.sh\n",
    "door_keys": "k1 ann@home\nk2 bo@home\nk3 ann@work\n",
    ".gitignore": "*.pyc\n",
}
HEADED = {"lib/b.py": "# Ours\nB = 2\n"}
FILED = {"post/2021/a.txt": FILES["post/a.txt"], "post/2022/b.txt": FILES["post/b.txt"]}
ZED = {"crew.csv": FILES["crew.csv"] + "Zed,Bath,31\n"}


def as_json(**fields):
    return json.dumps(fields, indent=2) + "\n"


@pytest.mark.parametrize(
    ("goal", "written"),
    [
        ("Add Zed to crew.csv, 31, from Bath", ZED),
        ("Zed from Bath is 31. Add a row to crew.csv.", ZED),
        ("Append a row to crew.csv: town Bath, name Zed, age 31", ZED),
        ("add dist/ to gitignore", {".gitignore": "*.pyc\ndist/\n"}),
        (".gitignore に dist/ を追加して", {".gitignore": "*.pyc\ndist/\n"}),
        ("Put dist/ on its own line in .gitignore", {".gitignore": "*.pyc\ndist/\n"}),
        ('A thought: "Oil the lock". Save that as idea.txt.', {"idea.txt": "Oil the lock\n"}),
        ('Make each .py file under lib/ begin with "# Ours"', HEADED),
        ('Put "# Ours" at the top of every .py in lib/ that doesnt have it', HEADED),
        ('My boss wants "# Ours" at the top of each .py file in lib/.', HEADED),
        (
            'Add a last line "Seen" to the signed files in post/',
            {"post/a.txt": FILES["post/a.txt"] + "Seen\n"},
        ),
        (
            "The queue keeps stalling. Raise its wait to 9 in app.ini.",
            {"app.ini": FILES["app.ini"].replace("wait = 2", "wait = 9")},
        ),
        ("Set the memory cap in app.ini to 2g", {"app.ini": FILES["app.ini"].replace("1g", "2g")}),
        (
            "Comment out the line for dust.sh in tasks.cron",
            {"tasks.cron": FILES["tasks.cron"].replace("2 *", "# 2 *")},
        ),
        ("Remove all of ann's keys from door_keys", {"door_keys": "k2 bo@home\n"}),
        ("Put a copy of crew.csv in post/", {"post/crew.csv": FILES["crew.csv"]}),
        ("Move the files in post/ to post/YEAR/", FILED),
        ("Move each file in post/ to post/2021 or post/2022, by its date", FILED),
        ("post/ の各ファイルを年ごとに post/2021/ のようなフォルダへ移動して", FILED),
        (
            "Convert each file in cards/ to JSON",
            {
                "cards/ann.json": as_json(name="Ann", desk=4),
                "cards/bo.json": as_json(name="Bo", desk=7),
            },
        ),
        (
            "Split crew.csv into one file per row, named out/<name>.json",
            {
                "out/Mira.json": as_json(name="Mira", town="Leeds", age=40),
                "out/Olu.json": as_json(name="Olu", town="York", age=25),
            },
        ),
        (
            'For each row of crew.csv create out/<name>.txt containing "From <town>"',
            {"out/Mira.txt": "From Leeds\n", "out/Olu.txt": "From York\n"},
        ),
        (
            "Collect cards/ into ./desks.csv, with the columns name and desk",
            {"desks.csv": "name,desk\nAnn,4\nBo,7\n"},
        ),
    ],
)
def test_it_is_done_with_no_model(project, goal, written):
    result = project.write(FILES).run(goal)
    after = {path: data.decode() for path, data in project.snapshot().items()}
    assert {path: text for path, text in after.items() if FILES.get(path) != text} == written
    assert (result.status, result.usage.calls) == ("done", 0)


def test_max_steps_does_not_cut_a_routine_off(project):
    project.write({f"post/{n}.txt": "Date: 2021-03-04\n" for n in range(40)})
    result = project.run("Move the files in post/ to post/<year>/", max_steps=2)
    assert (result.status, len(result.changes)) == ("done", 40)


def test_a_limit_that_keeps_a_routine_from_running_is_named(project, monkeypatch):
    monkeypatch.setattr(sheet, "MOST_FILES", 1)
    result = project.write(FILES).run("Rename each file in post/ to <State>.txt")
    assert result.status == "incomplete"
    assert "No routine could run: That is 2 files; the limit is 1." in result.answer
