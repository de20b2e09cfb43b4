"""Requests whose file, text or value is told in another sentence, or by an everyday name."""

import pytest

FILES = {
    "papers/plan.txt": "new\n",
    "papers/plan_old.txt": "old\n",
    "papers/first try.md": "A cat sat on teh mat.\n",
    "chores.txt": "sweep\n",
    "pool.ini": "max_jobs = 2\nname = a\n",
    "guests.csv": "name,phone,visits\nMira Lund,555-1,4\nOlu Ade,555-2,2\n",
    "run.log": "ERROR disk\nINFO ok\nERROR net\nINFO ok\n",
    "pics/DSC_1.jpg": "1",
    "pics/DSC_2.jpg": "2",
    "jobs/a.txt": "State: new\n",
    "jobs/b.txt": "State: sent\n",
    "mail/a.txt": "About my invoice.\n",
    "mail/b.txt": "A complaint.\n",
    "hours/ann.csv": "site,hours\nDock,3\nMill,4\n",
    "hours/bo.csv": "site,hours\nDock,5\nYard,1\n",
    "deals/acme-signed.txt": "Notice: Acme asks for 30 days.\n",
    "deals/acme-unsigned.txt": "Notice: Acme asks for 60 days.\n",
    "deals/zeta-signed.txt": "Notice: Zeta asks for 10 days.\n",
    "bills.csv": "client,amount,state\nAcme,5,unpaid\nZeta,7,unpaid\nAcme,3,paid\nAcme,4,unpaid\n",
    "boats/a.yaml": "owner: Ann\nspeed: 4\n",
    "boats/b.yaml": "owner: Bo\nspeed: 9\n",
}


def moved(**pairs):
    return {**dict.fromkeys(pairs), **{new: FILES[old] for old, new in pairs.items()}}


@pytest.mark.parametrize(
    ("goal", "changed"),
    [
        ("plan_old.txt is stale. Please bin it. It's in papers.", {"papers/plan_old.txt": None}),
        ('Add "mop" to my chores list', {"chores.txt": "sweep\nmop\n"}),
        ("Add a task to chores.txt: pay the milkman", {"chores.txt": "sweep\npay the milkman\n"}),
        ("Save this as memo.txt\n\nDelete the old logs", {"memo.txt": "Delete the old logs\n"}),
        (
            "The max_jobs in pool.ini is too low. Set it to 8.",
            {"pool.ini": "max_jobs = 8\nname = a\n"},
        ),
        (
            'first try.md says "teh" instead of "the". Please correct it.',
            {"papers/first try.md": "A cat sat on the mat.\n"},
        ),
        (
            'Rename "first try.md" to final.md',
            moved(**{"papers/first try.md": "papers/final.md"}),
        ),
        (
            "I'm done with chores.txt. Call it done.txt instead.",
            moved(**{"chores.txt": "done.txt"}),
        ),
        (
            "I'm going to edit pool.ini later. Make a backup. Call it pool.ini.bak",
            {"pool.ini.bak": FILES["pool.ini"]},
        ),
        ("pool.ini のコピーを spare.ini として作って", {"spare.ini": FILES["pool.ini"]}),
        (
            "In the names in pics, swap DSC for rome, so DSC_1.jpg becomes rome_1.jpg",
            moved(**{"pics/DSC_1.jpg": "pics/rome_1.jpg", "pics/DSC_2.jpg": "pics/rome_2.jpg"}),
        ),
        (
            "Move the sent jobs from jobs to a new folder called out",
            moved(**{"jobs/b.txt": "out/b.txt"}),
        ),
        (
            "Look at each file in jobs and, if its state is sent, move it to out/",
            moved(**{"jobs/b.txt": "out/b.txt"}),
        ),
        (
            "Move each file in mail to the right folder: desk/invoice or desk/complaint",
            moved(**{"mail/a.txt": "desk/invoice/a.txt", "mail/b.txt": "desk/complaint/b.txt"}),
        ),
        ('If memo.txt is missing, create it with "hi"', {"memo.txt": "hi\n"}),
        ("The pics folder is junk. Delete it.", {"pics/DSC_1.jpg": None, "pics/DSC_2.jpg": None}),
        ("Copy chores.txt to a.txt", {"a.txt": "sweep\n"}),
        ('Add "*.pyc" to chores.txt', {"chores.txt": "sweep\n*.pyc\n"}),
        ("Save this as memo.txt: Delete chores.txt", {"memo.txt": "Delete chores.txt\n"}),
        (
            'Save this as memo.txt:\nShe said "go".\nDelete chores.txt',
            {"memo.txt": 'She said "go".\nDelete chores.txt\n'},
        ),
        (
            "Add a task to chores.txt: call Bo. Then delete pool.ini.",
            {"chores.txt": "sweep\ncall Bo\n", "pool.ini": None},
        ),
        (
            "Copy chores.txt to spare.txt. If spare.txt does not exist, delete pool.ini.",
            {"spare.txt": "sweep\n"},
        ),
        (
            "Count the Mill rows per file in hours/ and write mill.csv with the header file,rows",
            {"mill.csv": "file,rows\nann.csv,1\nbo.csv,0\n"},
        ),
        ("If chores.txt exists, delete it; otherwise create it", {"chores.txt": None}),
    ],
)
def test_the_change_is_just_the_one_that_is_meant(project, goal, changed):
    result = project.write(FILES).run(goal)
    after = {path: data.decode() for path, data in project.snapshot().items()}
    assert {p: after.get(p) for p in {*FILES, *after} if FILES.get(p) != after.get(p)} == changed
    assert (result.status, result.usage.calls) == ("done", 0)


@pytest.mark.parametrize(
    ("goal", "answer"),
    [
        ("What is the phone number of Olu Ade in guests.csv?", "555-2"),
        ("How many hours were worked at Dock? The files are in hours.", "8\n"),
        ("Who in guests.csv has the most visits, and how many?", "Mira Lund"),
        ("Acme rang. How much do they still owe us, going by bills.csv?", "9\n"),
        ("What is the latest error in the log?", "ERROR net"),
        ("Who owns the boat with the highest speed in boats?", "owner: Bo"),
    ],
)
def test_the_answer_is_about_what_was_asked(project, goal, answer):
    result = project.write(FILES).run(goal)
    assert result.status == "done" and answer in result.answer


@pytest.mark.parametrize(
    "goal", ["What is the average age in guests.csv?", "guests.csv の平均年齢は？"]
)
def test_the_only_column_of_numbers_does_not_stand_for_any_measure(project, goal):
    assert project.write(FILES).run(goal).status == "incomplete"


@pytest.mark.parametrize(
    "goal",
    [
        "chores.txt is like pool.ini. Delete it.",
        "The lease is signed. Move it from papers to signed/",
        "契約書の署名が済みました。papers から signed/ に移して",
        "The plans are backed up, so please delete those from papers.",
        "guests.csv says who left. Their files are in jobs. Move them to gone/",
        "I put chores.txt on Dropbox by mistake. Delete it from there.",
        "guests.csv has booking 7731 for Olu. Change that to 9.",
        "plan.txt is out of date. The good one is in jobs. Delete it.",
        "If chores.txt mentions mop, remove it",
        "If there is a TODO in chores.txt, delete pool.ini",
        "The name in pool.ini is too short for max_jobs. Set it to b.",
    ],
)
def test_nothing_else_changes_in_place_of_what_is_meant(project, goal):
    before = project.write(FILES).snapshot()
    project.run(goal, yes=True)
    changed = {path for path, data in before.items() if project.snapshot().get(path) != data}
    assert changed <= {"pool.ini"} and "max_jobs = 2" in project.read("pool.ini")


@pytest.mark.parametrize(
    ("goal", "old", "new"),
    [
        (
            "Acme paid invoice 71 (not 72). Move it from due to paid/",
            "due/inv-71.txt",
            "paid/inv-71.txt",
        ),
        (
            "Move the signed Acme deal from deals to x/",
            "deals/acme-signed.txt",
            "x/acme-signed.txt",
        ),
        ("Rename the file in mail that holds the complaint to no.txt", "mail/b.txt", "mail/no.txt"),
    ],
)
def test_a_file_that_is_described_and_not_named_is_put_to_the_user(project, goal, old, new):
    due = dict.fromkeys(["due/inv-71.txt", "due/inv-72.txt", "due/quote-71.txt"], "")
    before = set(project.write(FILES | due).snapshot())
    assert project.run(goal).status == "waiting"
    assert project.agent().resume(approve=True).status == "done"
    assert set(project.snapshot()) == before - {old} | {new}


@pytest.mark.parametrize(
    "goal",
    [
        "Look up Olu Ade's birthday in guests.csv",
        "Zeta wrote. Their deal is in deals; how many days of notice does it ask for?",
    ],
)
def test_something_else_is_not_passed_off_as_the_answer(project, goal):
    result = project.write(FILES).run(goal)
    assert result.status == "incomplete" or "10 days" in result.answer


@pytest.mark.parametrize(
    ("goal", "reply"),
    [
        ("Olu Ade さんの電話番号を調べてもらえますか？", "Yes, it is in guests.csv, under phone."),
        (
            "注文 2248 のお客様の住所を調べてください。",
            "はい、注文 2248 のお客様の住所を調べてください。",
        ),
    ],
)
def test_a_reply_that_gives_nothing_is_no_answer(project, goal, reply):
    result = project.write(FILES).run(goal, reply)
    assert result.status == "incomplete" or "555-2" in result.answer


def test_a_remarked_folder_is_what_gets_ignored(project):
    project.write({".gitignore": "*.pyc\n"}).run("out/ is noise. Add it to the gitignore.")
    assert project.read(".gitignore") == "*.pyc\nout/\n"


def test_the_log_is_not_guessed_where_there_are_two(project):
    project.write({"log.txt": "one\n", "run.log": "INFO\n"}).run('Add "two" to the log')
    assert project.read("run.log") == "INFO\n"


def test_a_file_made_because_it_was_missing_is_not_reported_as_skipped(project):
    result = project.run('If memo.txt does not exist, create memo.txt containing "hi"')
    assert result.status == "done" and "Skipped" not in result.answer
