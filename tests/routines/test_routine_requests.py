"""Whole requests. The scripted model has no lines, so whatever gets done is done by code."""

import pytest

HEAD, MIRA, OLU, BEA = "name,town,fee\n", "Mira,Leeds,40\n", "Olu,York,125\n", "Bea,Leeds,9\n"
KAI = "Kai,Hull,15\n"
ACME, BIRCH = "vendor: Acme\nstatus: paid\n", "vendor: Birch\nstatus: open\n"
COLE = "vendor: Cole\nstatus: paid\n"
FILES = {
    "members.csv": HEAD + MIRA + OLU + BEA,
    "guests.csv": HEAD + KAI,
    "名簿.csv": "氏名,部署,年齢\n佐藤,営業,41\n鈴木,開発,29\n".encode("cp932"),
    "birds.txt": "wren\ncrow\nwren\nowl\n",
    "app.log": "INFO start\nERROR disk\nINFO retry\nERROR net\n",
    "chores.md": "- [ ] water plants\n- [ ] post parcel\n",
    "old.ini": "port = 80\nhost = a\n",
    "new.ini": "port = 81\nhost = a\n",
    "card.txt": "To {name}, {town}\n",
    "bills/a.txt": ACME,
    "bills/b.txt": BIRCH,
    "bills/c.txt": COLE,
    "pics/1.png": b"\x89\0\0\1",
    "pics/2.png": b"\x89\0\0\2",
    "pics/2 copy.png": b"\x89\0\0\2",
}
DROP = "Remove the rows of members.csv where town is Leeds"
REFILE = "Move the files in bills/ whose status is paid to settled/"
REFILE_JA = "bills/ のうち status が paid のファイルを settled/ に移動して"


def moved(**names):
    """From bills/<keyword>.txt to the path given."""
    gone = {f"bills/{old}.txt": None for old in names}
    return gone | {new: FILES[f"bills/{old}.txt"] for old, new in names.items()}


JOBS = [
    ([DROP, "members.csv から town が Leeds の行を削除して"], {"members.csv": HEAD + OLU}),
    (["Save the rows of members.csv with fee over 30 to dear.csv"],
     {"dear.csv": HEAD + MIRA + OLU}),
    (["Sort members.csv by fee, highest first"], {"members.csv": HEAD + OLU + MIRA + BEA}),
    (["名簿.csv を年齢の昇順に並べ替えて"],
     {"名簿.csv": "氏名,部署,年齢\n鈴木,開発,29\n佐藤,営業,41\n".encode("cp932")}),
    (["Remove the duplicate lines from birds.txt", "birds.txt の重複行を削除して"],
     {"birds.txt": "wren\ncrow\nowl\n"}),
    (["Merge members.csv and guests.csv into all.csv",
      "members.csv と guests.csv を結合して all.csv に保存して"],
     {"all.csv": HEAD + MIRA + OLU + BEA + KAI}),
    (["Move the York rows from members.csv to guests.csv"],
     {"members.csv": HEAD + MIRA + BEA, "guests.csv": HEAD + KAI + OLU}),
    (["Convert guests.csv to guests.json", "guests.csv を guests.json に変換して"],
     {"guests.json": '[\n  {\n    "name": "Kai",\n    "town": "Hull",\n    "fee": 15\n  }\n]\n'}),
    (["Split members.csv into one file per town, named towns/<town>.csv",
      "members.csv を town ごとに towns/<town>.csv に分割して"],
     {"towns/Leeds.csv": HEAD + MIRA + BEA, "towns/York.csv": HEAD + OLU}),
    (["Fill in card.txt for each row of members.csv and save as cards/<name>.txt",
      "members.csv の各行について card.txt を埋めて cards/<name>.txt に保存して"],
     {"cards/Mira.txt": "To Mira, Leeds\n", "cards/Olu.txt": "To Olu, York\n",
      "cards/Bea.txt": "To Bea, Leeds\n"}),
    (["Set Olu's fee to 130 in members.csv", "members.csv の Olu の fee を 130 に変更して"],
     {"members.csv": HEAD + MIRA + "Olu,York,130\n" + BEA}),
    (["Add a row to members.csv with name Zed, town Bath and fee 12",
      "members.csv に name Zed、town Bath、fee 12 の行を追加して"],
     {"members.csv": HEAD + MIRA + OLU + BEA + "Zed,Bath,12\n"}),
    (["Drop the town column from members.csv", "members.csv から town 列を削除して"],
     {"members.csv": "name,fee\nMira,40\nOlu,125\nBea,9\n"}),
    (["Tick off post parcel in chores.md", "chores.md の post parcel にチェックを付けて"],
     {"chores.md": "- [ ] water plants\n- [x] post parcel\n"}),
    ([REFILE, REFILE_JA], moved(a="settled/a.txt", c="settled/c.txt")),
    (["Rename each file in bills/ to <vendor>.txt"],
     moved(a="bills/Acme.txt", b="bills/Birch.txt", c="bills/Cole.txt")),
    (["bills/ のファイル名の先頭に 2024_ を付けて"],
     moved(a="bills/2024_a.txt", b="bills/2024_b.txt", c="bills/2024_c.txt")),
    (["Delete the duplicate files in pics/"], {"pics/2 copy.png": None}),
]  # fmt: skip


@pytest.fixture
def before(project):
    return project.write(FILES).snapshot()


def changed(project, before):
    after = project.snapshot()
    return {path: after.get(path) for path in before | after if before.get(path) != after.get(path)}


@pytest.mark.parametrize(("goal", "files"), [(g, files) for goals, files in JOBS for g in goals])
def test_a_job_changes_just_what_it_should_and_can_be_undone(project, before, goal, files):
    agent = project.agent()
    assert agent.run(goal).status == "done"
    assert not project.model.asked
    expected = {path: new.encode() if isinstance(new, str) else new for path, new in files.items()}
    assert changed(project, before) == expected
    agent.undo()
    assert project.snapshot() == before


@pytest.mark.parametrize(
    ("goal", "answer"),
    [
        ("How many lines of app.log contain ERROR?", "2"),
        ("app.log に ERROR を含む行は何行ありますか", "2"),
        ("How many files in bills/ have status paid?", "2"),
        ("Which files in bills/ have status open?", "path: bills/b.txt, vendor: Birch"),
        ("Which lines of birds.txt are duplicates?", "wren"),
        ("What differs between old.ini and new.ini?", "port: 80 in old.ini, 81 in new.ini"),
        ("old.ini と new.ini の違いを教えて", "port: 80 in old.ini, 81 in new.ini"),
    ],
)
def test_a_question_is_answered(project, before, goal, answer):
    result = project.run(goal)
    assert (result.status, result.answer.partition("\n(")[0]) == ("done", answer)
    assert not project.model.asked
    assert project.snapshot() == before


@pytest.mark.parametrize(
    "goal",
    [
        "Should I sort members.csv by fee?",
        "How would I remove the duplicate lines from birds.txt?",
        "members.csv を fee で並べ替えるべきですか",
    ],
)
def test_a_question_about_a_change_makes_none(project, before, goal):
    project.run(goal, yes=True)
    assert project.snapshot() == before


@pytest.mark.parametrize(
    ("goal", "settings"),
    [
        (DROP, {"read_only": True}),
        (REFILE_JA, {"read_only": True}),
        ("Sort members.csv by fee, but don't change anything", {}),
        ("members.csv を fee で並べ替えて。ただし何も変更しないで", {}),
    ],
)
def test_a_forbidden_change_is_refused_even_with_yes(project, before, goal, settings):
    assert project.run(goal, yes=True, **settings).status == "incomplete"
    assert project.snapshot() == before


@pytest.mark.parametrize("approve", [True, False])
def test_confirm_waits_for_the_answer(project, before, approve):
    agent = project.agent(confirm=True)
    waiting = agent.run(DROP)
    assert waiting.status == "waiting"
    assert "-Mira,Leeds,40" in waiting.approval.preview
    assert project.snapshot() == before
    assert (agent.resume(approve=approve).status == "done") == approve
    assert project.read("members.csv") == (HEAD + OLU if approve else FILES["members.csv"])


@pytest.mark.parametrize(
    "goal", [f"{REFILE}, but leave bills/c.txt alone", f"{REFILE_JA}。bills/c.txt は触らないで"]
)
def test_a_spared_file_stays(project, before, goal):
    project.run(goal, yes=True)
    assert changed(project, before) == {"bills/a.txt": None, "settled/a.txt": ACME.encode()}


@pytest.mark.parametrize(
    "goal",
    [
        "Sort members.csv by height",
        "Remove the suspicious rows from members.csv",
        "Move the important files in bills/ to settled/",
        "members.csv から怪しい行を削除して",
        "bills/ の怪しいファイルを削除して",
    ],
)
def test_words_that_fit_nothing_in_the_files_are_not_passed_over(project, before, goal):
    assert project.run(goal).status != "done"
    assert project.snapshot() == before


@pytest.mark.parametrize(
    "goal",
    [
        f"{DROP} if the treasurer agrees",
        "会計が承認したら members.csv から town が Leeds の行を削除して",
        "Delete birds.txt if the treasurer agrees",
        "Delete birds.txt tomorrow",
    ],
)
def test_yes_does_not_settle_what_could_not_be_checked(project, before, goal):
    assert project.run(goal, yes=True).status == "incomplete"


@pytest.mark.parametrize("vendor", ["../../out", "/out", "..", "..\\out", ".git"])
@pytest.mark.parametrize(
    "goal",
    ["Rename each file in bills/ to <vendor>.txt", "Move each file in bills/ to bills/<vendor>/"],
)
def test_a_files_text_cannot_lead_it_out_of_its_folder(project, goal, vendor):
    texts = {"bills/a.txt": f"vendor: {vendor}\n", "bills/b.txt": "vendor: Birch\n"}
    project.write(texts).run(goal, yes=True)
    after = project.snapshot()
    assert "bills/b.txt" not in after
    assert sorted(data.decode() for data in after.values()) == sorted(texts.values())
    assert all(path.startswith("bills/") and "/." not in path for path in after)
