"""Requests over many tools of the user's own, none of them declared read-only."""

import pytest

from onscope.planning.own.japanese import in_english
from onscope.planning.own.literals import literals
from onscope.planning.own.readers import only_reads
from onscope.testing import call, plan
from onscope.tools.tool import Tool, as_tool

PETS = {"P-31": "Biscuit (owner Hana Ito)", "P-48": "Pepper (owner Luis Ortega)"}
VISITS = "V1 2031-03-02 vaccination\nV2 2031-04-09 dental\nV3 2031-05-20 dental"


@pytest.fixture
def kennel(project):
    """Runs a goal at a boarding kennel. Gives the result and the changes that were made."""
    made = []

    def do(*change):
        made.append(change)
        return "Done."

    def find_pet(owner_name: str) -> str:
        """Find a pet's id by its owner."""
        found = [f"{pet}: {text}" for pet, text in PETS.items() if owner_name in text]
        return "\n".join(found) or "No pets."

    def get_weight(pet_id: str) -> str:
        """Get a pet's weight."""
        return {"P-31": "12 kg", "P-48": "31 kg"}[pet_id]

    def get_credit(pet_id: str) -> str:
        """Get the prepaid credit."""
        return "$35"

    def list_visits() -> str:
        """List the coming visits."""
        return VISITS

    def list_pens() -> list[dict[str, object]]:
        """List the pens."""
        return [{"pen": "Oak", "price": 40}, {"pen": "Elm", "price": 25}]

    def cancel_visit(visit_id: str) -> str:
        """Cancel a visit."""
        return do("cancel", visit_id) if visit_id in VISITS else "Error: no such visit."

    def check_in(pet_id: str) -> str:
        """Check a pet in."""
        return do("in", pet_id)

    def check_out(pet_id: str) -> str:
        """Check a pet out."""
        return do("out", pet_id) if pet_id == "P-31" else "Error: the bill is unpaid."

    def book_walk(pet_id: str, hour: int, minutes: int, muzzle: bool = False) -> str:
        """Book a walk, at an hour from 0 to 23."""
        return do("walk", pet_id, hour, minutes, muzzle)

    def order_treatment(pet_id: str, kind: str) -> str:
        """Order a treatment. The kind is shampoo, massage or trim."""
        return do("treat", pet_id, kind)

    def add_credit(pet_id: str, dollars: int) -> str:
        """Add prepaid credit."""
        return do("credit", pet_id, dollars)

    def reserve_pen(pet_id: str, pen: str) -> str:
        """Reserve a pen."""
        return do("pen", pet_id, pen)

    def set_diet(pet_id: str, food: str) -> str:
        """Set what a pet is fed."""
        return do("diet", pet_id, food)

    tools = [find_pet, get_weight, get_credit, list_visits, list_pens, cancel_visit, check_in]
    tools += [check_out, book_walk, order_treatment, add_credit, reserve_pen, set_diet]
    return lambda goal, *script: (project.run(goal, *script, tools=tools, yes=True), made)


@pytest.mark.parametrize(
    ("goal", "changes"),
    [
        ("check Hana Ito's dog out", [("out", "P-31")]),
        ("Luis Ortega is at the desk. Could you check his dog in?", [("in", "P-48")]),
        ("Book a 45 minute walk for P-48 at 4 pm", [("walk", "P-48", 16, 45, False)]),
        ("P-31 にマッサージを注文してください", [("treat", "P-31", "massage")]),
        ("Hana Ito さんの犬をチェックアウトして", [("out", "P-31")]),
        ("Call off the vaccination visit", [("cancel", "V1")]),
        ("cancel the visit on April 9", [("cancel", "V2")]),
        ("Cancel all the dental visits", [("cancel", "V2"), ("cancel", "V3")]),
        ("Cancel V1 and V3", [("cancel", "V1"), ("cancel", "V3")]),
        ("Reserve the cheapest pen for P-31", [("pen", "P-31", "Elm")]),
        ("Add $50 of credit for P-31", [("credit", "P-31", 50)]),
        ("Add credit for P-31 so that it reaches $50", [("credit", "P-31", 15)]),
        ("Check P-48 in and order a trim", [("in", "P-48"), ("treat", "P-48", "trim")]),
        ("If the weight of P-48 is over 20, order a massage", [("treat", "P-48", "massage")]),
        ("If the weight of P-31 is over 20, order a massage", []),
    ],
)
def test_what_the_words_and_results_settle_needs_no_model(kennel, goal, changes):
    result, made = kennel(goal)
    assert (result.status, made, result.usage.calls) == ("done", changes, 0)


@pytest.mark.parametrize("goal", ["How heavy is Luis Ortega's dog?", "P-48 の体重を教えて"])
def test_a_short_result_is_its_own_answer(kennel, goal):
    result, made = kennel(goal)
    assert (result.status, result.answer, made) == ("done", "get_weight P-48: 31 kg", [])


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        ("Check Nora Quist's dog in", "gives its pet_id"),
        ("Cancel the dental visit", "does not say which visit_id: V2, V3"),
        ("Add some credit for P-31", "gives its dollars"),
        ("Check P-48 out", "the bill is unpaid"),
        ("Vaccinate P-31", "none of the tools"),
        ("What breed is P-31?", "none of the tools"),
    ],
)
def test_nothing_is_guessed_or_done_instead(kennel, goal, why):
    result, made = kennel(goal, "It is a beagle.")
    assert (result.status, made) == ("incomplete", [])
    assert why in result.answer


def test_a_made_up_argument_is_refused(kennel):
    script = [call("set_diet", pet_id="P-31", food=food) for food in ("beef", "salmon")]
    result, made = kennel("Set the diet of P-31 to salmon", *script)
    assert (result.status, made) == ("done", [("diet", "P-31", "salmon")])
    assert "grounding" in [event.guard for event in result.events]


def test_an_action_is_not_taken_from_a_prohibition(kennel):
    _, made = kennel("Don't cancel V1. Cancel V2.", plan("cancel_visit"))
    assert ("cancel", "V1") not in made


def test_a_guess_that_a_tool_only_reads_spares_it_no_approval(project):
    def get_tide() -> str:
        """Get the tide."""
        return "high"

    assert only_reads(as_tool(get_tide))
    assert project.run("What is the tide?", plan("get_tide"), tools=[get_tide]).status == "waiting"


@pytest.mark.parametrize(
    ("name", "description", "reads"),
    [
        ("stock_level", "Units in the warehouse.", True),
        ("order_total", "The total paid for an order.", True),
        ("check_weather", "", True),
        ("check_out", "Check a guest out.", False),
        ("feed_fish", "Feed fish in the tank.", False),
        ("set_volume", "Speaker volume in percent.", False),
        ("frobnicate", "", False),
    ],
)
def test_looking_is_told_from_acting(name, description, reads):
    assert only_reads(Tool(name, description, {}, print)) is reads


def test_loanwords_are_matched_to_the_tools_words_by_sound():
    vocabulary = ["gift", "card", "coupon", "server", "printer", "sauna"]
    said = in_english("ギフトカード、クーポン、サウナ、ピアノ", vocabulary)
    assert said.replace(" ,", "") == "gift card coupon sauna ピアノ"


def test_values_are_read_with_their_kind():
    text = in_english("「秋の会」 6月3日 午後2時半 A-17 1,200円")
    assert [(each.kind, each.value) for each in literals(text)] == [
        ("quote", "秋の会"),
        ("date", "06-03"),
        ("time", "14:30"),
        ("code", "A-17"),
        ("money", "1200"),
    ]
