"""Tools as other people write them: errors as results, any layout, keys that are plain words."""

import json

import pytest

from onscope.graph import TOOLS
from onscope.planning.own.japanese import in_english
from onscope.planning.own.literals import literals
from onscope.planning.own.readers import only_reads
from onscope.planning.own.rows import rows_of
from onscope.testing import call, plan
from onscope.tools.outcome import reports_failure
from onscope.tools.tool import Tool

HIVES = {"H-11": ("clover", 31, "calm"), "H-12": ("heather", 44, "swarming")}
FIELDS = {"clover": "G4", "heather": "G9"}


@pytest.fixture
def apiary(project):
    made = []

    def do(*change):
        made.append(change)
        return json.dumps({"ok": True})

    def list_meadows() -> str:
        """Names of all the meadows."""
        return "\n".join(f"meadow: {name}" for name in FIELDS)

    def approach(meadow: str) -> str:
        """The gate that leads to a meadow."""
        return f"meadow: {meadow}\ngate: {FIELDS[meadow]}\nwidth: 3"

    def rainfall(meadow: str) -> str:
        """Millimetres of rain."""
        return {"clover": "12 mm", "heather": "19 mm"}[meadow]

    def unlock(gate: str, minutes: int) -> str:
        """Unlock a gate."""
        return do("unlock", gate, minutes)

    def search_hives(ring: str) -> str:
        """Find hive ids by the queen's ring."""
        return str([{"id": "H-12"}] if ring == "QR77" else [])

    def get_hive(hive_id: str) -> str:
        """Get a hive."""
        return json.dumps({"ok": True, "data": {"id": hive_id, "keeper_id": "K-5"}})

    def hive_mass(hive_id: str) -> str:
        """Kilograms on the scale."""
        return f"{HIVES[hive_id][1]} kg"

    def hive_temper(hive_id: str) -> str:
        """The temper of a colony."""
        return HIVES[hive_id][2]

    def keeper_phone(keeper_id: str) -> str:
        """A keeper's phone."""
        return {"K-5": "555-0142"}[keeper_id]

    def list_inspections() -> list[str]:
        """List the planned inspections."""
        return ["N1 mites", "N2 brood", "N3 mites"]

    def cancel_inspection(inspection_id: str) -> str:
        """Cancel an inspection."""
        return do("cancel", inspection_id)

    def harvest_hive(hive_id: str) -> str:
        """Harvest the honey."""
        known = hive_id in HIVES
        return do("harvest", hive_id) if known else '{"ok": false, "error": "NOT_FOUND"}'

    def set_chiller(hive_id: str, celsius: int) -> str:
        """Set the chiller."""
        return do("chill", hive_id, celsius)

    def set_keeper(hive_id: str, keeper_id: str) -> str:
        """Change who keeps a hive."""
        return do("keeper", hive_id, keeper_id)

    tools = [list_meadows, approach, rainfall, unlock, search_hives, get_hive, hive_mass]
    tools += [hive_temper, keeper_phone, list_inspections, cancel_inspection, harvest_hive]
    tools += [set_chiller, set_keeper]
    return lambda goal, *script: (project.run(goal, *script, tools=tools, yes=True), made)


@pytest.mark.parametrize(
    ("goal", "changes"),
    [
        ("Unlock the way to the heather for 10 minutes", [("unlock", "G9", 10)]),
        ("Harvest the hive marked QR77", [("harvest", "H-12")]),
        ("Set the chiller of H-11 to minus 4", [("chill", "H-11", -4)]),
        ("Harvest H-11 or H-12, whichever has the larger mass", [("harvest", "H-12")]),
        ("Cancel all the mites inspections", [("cancel", "N1"), ("cancel", "N3")]),
        ("Cancel all the inspections except N3", [("cancel", "N1"), ("cancel", "N2")]),
        ("Cancel all the inspections other than the mites ones", [("cancel", "N2")]),
        ("Cancel all the inspections that are not mites", [("cancel", "N2")]),
        ("Cancel all the inspections", [("cancel", "N1"), ("cancel", "N2"), ("cancel", "N3")]),
        ("Harvest H-11 instead of H-12", [("harvest", "H-11")]),
    ],
)
def test_an_action_gets_its_values_by_any_way_that_is_open(apiary, goal, changes):
    result, made = apiary(goal)
    assert (result.status, made, result.usage.calls) == ("done", changes, 0)


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        ("How much more rain fell on the heather than on the clover?", "Difference: 7"),
        ("How many mites inspections are planned?", "list_inspections: 2\n"),
        ("What is the phone of the keeper of H-11?", "555-0142"),
    ],
)
def test_code_counts_compares_and_follows_a_record(apiary, goal, said):
    result, _ = apiary(goal)
    assert (result.status, result.usage.calls) == ("done", 0)
    assert said in result.answer


@pytest.mark.parametrize(
    "goal",
    [
        "Harvest H-99",
        "Harvest H-11 or H-12, whichever looks nicer",
        "Don't harvest H-11",
        "I already cancelled inspection N1",
        "N1をキャンセルしないでください",
        "Harvest H-11 next Friday",
        "Harvest H-11 once it has calmed down",
        "Cancel all the wasp inspections",
        "Donate the honey of H-11",
        "Change the keeper of H-11",
        "What was the temper of H-11 last week?",
    ],
)
def test_what_was_not_done_is_not_called_done(apiary, goal):
    result, made = apiary(goal)
    assert (result.status, made) == ("incomplete", [])


@pytest.mark.parametrize(
    ("second_pick", "status"), [("hive_temper", "done"), ("hive_mass", "incomplete")]
)
def test_the_model_has_to_pick_the_same_look_up_twice(apiary, second_pick, status):
    def pick(asked):
        offered = asked.schema["properties"]["tools"]["items"]["enum"]
        lines = asked.prompt[-1]["content"]
        is_backwards = lines.index(f"- {offered[0]}:") > lines.index(f"- {offered[-2]}:")
        wanted = second_pick if is_backwards else "hive_temper"
        return plan(wanted if wanted in offered else "none")

    result, _ = apiary("How grumpy is H-12?", pick)
    assert (result.status, "swarming" in result.answer) == (status, status == "done")
    assert result.usage.calls <= 3


@pytest.mark.parametrize(
    ("result", "tool", "failed"),
    [
        ("ERR no such id", "ship", True),
        ("Sorry, there is no pet 15 on record.", "weigh", True),
        ("No customer with that email.", "find", True),
        ('{"success": false, "message": "closed"}', "book", True),
        ("予約が見つかりません。", "cancel", True),
        pytest.param(json.dumps({"error": "trace " * 100}), "book", True, id="long error"),
        ("false", "cancel", True),
        ("Permission denied", "cancel", True),
        ("A1 has shipped and cannot be cancelled.", "cancel", True),
        ("false", "is_open", False),
        ("Error rate: 2%", "health", False),
        ('{"ok": true, "error": null}', "book", False),
        ("No overdue loans.", "overdue", False),
        ("Error: disk full", "last_error", False),
        ("Unknown Pleasures", "now_playing", False),
    ],
)
def test_a_result_may_say_that_the_call_failed(result, tool, failed):
    assert reports_failure(result, tool) is failed


@pytest.mark.parametrize(
    ("result", "rows"),
    [
        ('{"ok": true, "items": [{"id": 1}, {"id": 2}]}', ["id: 1", "id: 2"]),
        ("{'P-10': 'belt', 'P-11': 'hose'}", ["P-10: belt", "P-11: hose"]),
        ("id | seat\no1 | A4\n(1 rows)", ["id: o1, seat: A4"]),
        ("ep_ab | Dusk\nep_c1 | Dawn", ["ep_ab | Dusk", "ep_c1 | Dawn"]),
        ("name: Oak\nbeds: 4", ["name: Oak, beds: 4"]),
        (
            "Visit 1 is with Dr. Ode. Visit 2 is off.",
            ["Visit 1 is with Dr. Ode", "Visit 2 is off."],
        ),
        (
            "Rex is pet 31, a dog of Ann Lee (owner 9).",
            ["Rex is pet 31, a dog of Ann Lee (owner 9)."],
        ),
    ],
)
def test_any_layout_is_cut_into_rows(result, rows):
    assert rows_of(result) == rows


@pytest.mark.parametrize(
    ("name", "description", "reads"),
    [
        ("openSales", "put a show on sale", False),
        ("open_jobs", "List the open jobs.", True),
        ("online_check_in", "Online check-in for a booking.", False),
        ("order_refund", "full refund to the card", False),
        ("hold_release", "DELETE /holds/{id}", False),
        ("germination_test", "Germination rate of a seed lot.", True),
    ],
)
def test_a_noun_phrase_looks_unless_the_name_acts(name, description, reads):
    assert only_reads(Tool(name, description, {}, print)) is reads


def test_the_report_shows_every_action(apiary):
    result, _ = apiary("Cancel all the mites inspections")
    assert result.answer.count("cancel_inspection:") == 2


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2万3000円", "23000"),
        ("1.5万円", "15000"),
        ("三千円", "3000"),
        ("1億2千万円", "120000000"),
        ("$2.5k", "2500"),
        ("three hundred dollars", "300"),
        ("7,25 euros", "7.25"),
        ("$1,250", "1250"),
        ("-$50", "-50"),
    ],
)
def test_an_amount_is_read_whole(text, value):
    assert [each.value for each in literals(in_english(text))] == [value]


def prune_tree(tree_id: str) -> str:
    """Prune a tree."""
    return "Pruned."


def find_tree(species: str) -> str:
    """Find a tree's id."""
    return "T4"


@pytest.mark.parametrize(("verb", "status"), [("Prune", "done"), ("Fell", "incomplete")])
def test_yes_lets_no_other_action_stand_in(project, verb, status):
    script = [plan("prune_tree"), call("prune_tree", tree_id="T4")]
    result = project.run(f"{verb} the tree T4", *script, tools=[*TOOLS, prune_tree], yes=True)
    assert (result.status, bool(result.ledger)) == (status, status == "done")


def test_a_tool_that_finds_other_things_is_not_offered_for_files(project):
    project.write({"main.py": "print(1)\n", "spare.py": "X = 1\n"})
    result = project.run("Find the unused files", plan("find_tree"), tools=[*TOOLS, find_tree])
    assert [entry.tool for entry in result.ledger] == ["find_unused_files"]


def test_an_open_step_goes_page_by_page_until_it_is_there(project):
    def read_page(page: int) -> str:
        """Read a page of the diary."""
        return "The key is under the mat." if page == 3 else f"No key on day {page}."

    def model(asked):
        if asked.schema or not asked.options:
            return plan("read_page") if asked.schema else "It is under the mat."
        (page,) = asked.options[0].parameters["properties"]["page"].get("enum", [1])
        return call("read_page", page=page)

    goal = "Read the diary until you find where the key is"
    result = project.run(goal, model, tools=[read_page], yes=True)
    assert [entry.args["page"] for entry in result.ledger] == [1, 2, 3]


def test_the_report_gives_the_error_and_not_the_refusal_to_repeat_it(project):
    def fetch_rota() -> str:
        """Fetch the rota."""
        raise ConnectionError("the server is down")

    script = [plan("fetch_rota"), call("fetch_rota")]
    result = project.run(
        "Keep fetching the rota until it loads", *script, tools=[fetch_rota], yes=True
    )
    assert "the server is down" in result.answer


def test_a_kind_that_was_looked_up_need_not_be_in_the_result(project):
    script = [
        plan("prune_tree"),
        call("find_tree", species="plum"),
        call("prune_tree", tree_id="T4"),
    ]
    tools = [*TOOLS, find_tree, prune_tree]
    result = project.run("Prune the plum tree", *script, tools=tools, yes=True)
    assert (result.status, result.ledger[-1].args) == ("done", {"tree_id": "T4"})
