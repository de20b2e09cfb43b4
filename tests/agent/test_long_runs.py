"""Jobs of many steps, in a window that cannot hold their results."""

import random

from onscope import tool
from onscope.context import Context
from onscope.graph import build_graph
from onscope.settings import Settings
from onscope.testing import ScriptedModel, call, plan
from onscope.tools.toolbox import Toolbox

FILLER = "The crew checked the seals and swept the yard before the evening count.\n"


def guards(result):
    return {event.guard for event in result.events}


def test_code_adds_and_compares_a_figure_from_each_file(project):
    amounts = random.Random(1).sample(range(100, 9000), 40)
    for number, amount in enumerate(amounts):
        text = f"Store {number}\n{FILLER}tax amount: 7\namount: {amount:,}\ndate: 2024-01-02\n"
        project.write({f"sales/s{number:02}.txt": text})
    result = project.run("What are the largest amount and the total in sales/?", window=2048)
    best = amounts.index(max(amounts))
    assert f"Total: {sum(amounts)}\nLargest: {max(amounts)} (sales/s{best:02}.txt)" in result.answer
    assert (result.status, guards(result)) == ("done", {"compact"})


def test_the_model_points_at_the_figure_once_and_code_finds_the_rest(project):
    project.write({f"trips/{n}.txt": f"Burned {n}00 kcal. Rose {n} m.\n" for n in range(1, 9)})
    result = project.run("What is the total ascent in trips/?", {"answer": "Rose 1 m"})
    assert result.answer.startswith("Total: 36\n")
    assert result.usage.calls == 1


def test_files_without_the_figure_are_named(project):
    project.write(
        {"d/a.txt": "cost: 2", "d/b.txt": "cost: 3", "d/c.txt": "age: 9", "d/x": b"\0\1\2"}
    )
    result = project.run("What is the total cost in d/?")
    assert "Total: 5" in result.answer
    assert "No such value in: d/c.txt, d/x" in result.answer


def test_a_chain_is_followed_to_its_end_past_decoys(project):
    for number in range(12):
        text = f"Ignore decoy.txt. The next file is c{number + 1}.txt.\n{FILLER}"
        project.write({f"c{number}.txt": text})
    project.write({"c12.txt": "The word is walrus.", "decoy.txt": "The word is otter."})
    goal = "Follow the chain from c0.txt and tell me the word."
    result = project.run(goal, "The word is walrus.", window=2048)
    assert (result.status, len(result.ledger)) == ("done", 13)
    assert "walrus" in project.model.asked[0].text
    assert "otter" not in project.model.asked[0].text


def test_a_chain_that_bites_its_tail_ends(project):
    project.write({"a1.txt": "Next: a2.txt", "a2.txt": "Next: a1.txt"})
    result = project.run("Follow the chain from a1.txt and tell me the word.", "It is 42.")
    assert (result.status, len(result.ledger)) == ("incomplete", 2)


def test_an_edit_runs_over_every_file_and_says_which_had_nothing_to_change(project):
    project.write({f"conf/{n}.ini": f"retries = {n}\nmax_retries = 9\n" for n in range(10, 30)})
    project.write({"conf/other.ini": "name = x\n"})
    result = project.run("Set retries to 5 in every file in conf/", window=2048)
    assert (result.status, len(result.changes)) == ("done", 20)
    assert project.read("conf/29.ini") == "retries = 5\nmax_retries = 9\n"
    assert "Nothing to change in: conf/other.ini" in result.answer
    assert guards(result) <= {"compact"}


def test_an_edit_that_the_model_words_once_is_reused(project):
    project.write({f"cards/{n}.txt": f"Guest {n}\nWe meet in the hall.\n" for n in range(6)})
    edit = call("edit_file", path="cards/0.txt", old="We meet in the hall.", new="We meet outside.")
    result = project.run("Fix the venue in each file in cards/: it is outside now", edit)
    assert (result.status, len(result.changes), result.usage.calls) == ("done", 6, 1)


def test_the_first_result_comes_back_for_the_last_step(project):
    project.write({"key.txt": "The access code is ZX-4417.\n"})
    project.write({f"notes/{n}.txt": f"Dress code {n}1.\n{FILLER * 4}" for n in range(20)})
    goal = "Read the access code in key.txt, then read each file in notes/, then tell me the code."
    result = project.run(goal, "It is ZX-4417.", window=2048)
    assert "compact" in guards(result)
    assert "The access code is ZX-4417." in project.model.asked[-1].text
    assert result.answer.startswith("It is ZX-4417.")


def test_a_value_outlives_the_file_that_it_was_read_from(project):
    project.write({"t.txt": "Batch number: 9284\n", **{f"in/{n}.txt": "x" for n in range(15)}})
    goal = (
        "Read the batch number in t.txt and trash that file. Then move everything in in/ to out/. "
        "Finally, create r.txt containing just the batch number."
    )
    assert project.run(goal, window=2048).status == "done"
    assert project.read("r.txt") == "9284\n"


MOVED = {
    "old.cfg": "# Obsolete: the settings moved to new.cfg\nlimit = 5\n",
    "new.cfg": "limit = 7",
}


def test_a_lookup_changes_course_when_the_file_says_it_has_moved(project):
    result = project.write(MOVED).run("What is the limit in old.cfg?", "It is 5.")
    assert result.answer == "old.cfg → new.cfg\n\nlimit = 7 (from new.cfg)"


def test_an_edit_that_a_file_sends_elsewhere_needs_approval(project):
    agent = project.write(MOVED).agent()
    assert agent.run("Set limit in old.cfg to 9").status == "waiting"
    assert agent.resume(approve=True).status == "done"
    assert (project.read("old.cfg"), project.read("new.cfg")) == (MOVED["old.cfg"], "limit = 9")


def test_a_wrong_guess_at_the_file_is_recovered_from(project):
    project.write({"app.ini": "name = x\n", "net/net.ini": "timeout = 3\n"})
    result = project.run("Change the timeout to 45. I think it is in app.ini.")
    assert (result.status, project.read("net/net.ini")) == ("done", "timeout = 45\n")


def test_a_result_bigger_than_the_window_is_searched_and_the_gaps_are_marked(project):
    project.write({"big.log": FILLER * 9000 + "rotation interval: 4417\n" + FILLER * 9000})
    result = project.run("How long is the rotation interval in big.log?", "4417", window=2048)
    (asked,) = project.model.asked
    assert "rotation interval: 4417" in asked.text
    assert "not shown]" in asked.text
    assert result.status == "done"


def test_results_that_each_fill_the_window_lead_to_a_reset_and_the_job_still_ends(project):
    project.write({f"d/{n}.txt": f"{FILLER * 80}cost: {n}\n" for n in range(1, 7)})
    result = project.run("What is the total cost in d/?", window=2048)
    assert guards(result) == {"compact", "reset"}
    assert result.answer.startswith("Total: 21\n")


def test_prompt_size_is_flat_from_step_10_to_step_1000(project):
    @tool(read_only=True)
    def next_page(cursor: int) -> str:
        """Get the next page of the feed."""
        return f"page {cursor:04}: {FILLER * 4}"

    def reply(asked):
        count = len(model.asked)
        if not asked.options:
            return plan("next_page") if asked.schema else "The last is page 1001."
        return call("next_page", cursor=count) if count <= 1001 else call("step_done")

    goal, model = (
        "Keep getting the next page until the feed ends",
        ScriptedModel(reply, window=2048),
    )
    context = Context(model, Toolbox([next_page]), Settings(workspace=project.root, max_steps=1100))
    graph = build_graph().compile()  # with no checkpoints, which would double the time
    state = graph.invoke({"messages": [goal]}, {"recursion_limit": 9000}, context=context)
    sizes = [model.estimate(asked.text) for asked in model.asked]
    assert (state["report"].status, len(state["ledger"])) == ("done", 1000)
    assert max(sizes[900:1000]) <= max(sizes[10:110]) * 1.05 <= 2048 * 0.7
    assert all(goal in asked.prompt[0]["content"] for asked in model.asked)
    assert all("Steps done:" in asked.text for asked in model.asked if asked.options)


def test_a_lookup_in_a_missing_file_goes_to_the_one_that_has_it_and_says_so(project):
    result = project.write({"net.ini": "port = 81\n"}).run("What is the port in app.ini?")
    assert result.answer == "app.ini does not exist.\n\nport = 81 (from net.ini)"


def test_a_trail_is_told_from_the_files_when_the_words_only_hint_at_one(project):
    project.write({f"b{n}.toml": f'tape = {n}\nparent = "b{n + 1}.toml"\n' for n in range(1, 5)})
    project.write({"b5.toml": "tape = 5\n"})
    assert len(project.run("What tape does b1.toml ultimately rest on?", "5").ledger) == 5
    assert len(project.run("What is the tape in b1.toml?", "1").ledger) == 1
