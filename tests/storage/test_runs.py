"""Real graphs on the saver: resuming, replaying, forking and erasing."""

import asyncio
from operator import add
from typing import Annotated, TypedDict

import pytest
from langchain_core.messages import HumanMessage, RemoveMessage
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Overwrite, Send, interrupt
from sample_run import GOAL, build, on, run

from onscope.checkpoints import open_saver
from onscope.checkpoints.server import make
from onscope.errors import OnscopeError
from onscope.state import Event, State


def test_a_finished_run_reads_back_whole(db):
    with open_saver(db) as saver:
        final = run(saver)
    with open_saver(db) as saver:
        assert build(saver).get_state(on("t")).values == final


def test_every_checkpoint_holds_the_state_of_its_moment(saver):
    graph = build(saver)
    seen = list(graph.stream({"messages": [HumanMessage(GOAL)]}, on("t"), stream_mode="values"))
    assert [past.values for past in graph.get_state_history(on("t"))][::-1][1:] == seen


def test_an_interrupt_is_answered_after_reopening(db):
    with open_saver(db) as saver:
        run(saver, ask_at=2)
    with open_saver(db) as saver:
        graph = build(saver, ask_at=2)
        assert [i.value for i in graph.get_state(on("t")).interrupts] == [
            {"question": "よいですか"}
        ]
        assert saver.threads()[0].status == "waiting"
        final = graph.invoke(Command(resume=False), on("t"))
        assert [entry.ok for entry in final["ledger"]] == [True, False, True]
        assert saver.threads()[0].status == "done"


def test_threads_come_newest_first_with_goal_and_status(saver):
    def broken(state: State):
        raise RuntimeError("no server")

    run(saver, "first", goal="長い依頼。\n" * 200)
    run(saver, "again")
    build(saver).invoke({"messages": ["more"]}, on("again"), interrupt_before=["scoper"])
    failing = StateGraph(State).add_node(broken).add_edge(START, "broken").compile(saver)
    with pytest.raises(RuntimeError):
        failing.invoke(State(), on("failed"))
    assert [(thread.id, thread.goal, thread.status) for thread in saver.threads()] == [
        ("failed", "", "error"),
        ("again", GOAL, "unfinished"),
        ("first", "長い依頼。\n" * 200, "done"),
    ]


def _after_first_entry(graph):
    history = graph.get_state_history(on("t"))
    return next(s for s in history if s.next == ("executor",) and len(s.values["ledger"]) == 1)


def test_replay_keeps_the_past_and_runs_the_rest_again(saver):
    first, graph = run(saver), build(saver, steps=4)
    replayed = graph.invoke(None, _after_first_entry(graph).config)
    assert replayed["ledger"][0] == first["ledger"][0]
    assert [entry.id for entry in replayed["ledger"]] == [1, 2, 3, 4]
    assert graph.get_state(on("t")).values == replayed


def test_a_fork_leaves_the_other_branch_as_it_was(saver, sql):
    run(saver)
    graph = build(saver)
    trunk = graph.get_state(on("t"))
    change = {"events": [Event(guard="fork", detail="")]}
    forked = graph.invoke(None, graph.update_state(_after_first_entry(graph).config, change))
    assert graph.get_state(on("t")).values == forked
    assert graph.get_state(trunk.config).values == trunk.values
    assert sql("SELECT guard FROM events ORDER BY number") == [("fork",), ("reset",)]


def test_lists_that_are_edited_rather_than_extended(saver):
    def edit_in_place(state: State):
        state.messages[0].content = "edited"
        return {"messages": [state.messages[0]]}

    def shrink(state: State):
        return {"messages": [RemoveMessage("b")], "events": Overwrite(state.events[1:])}

    builder = StateGraph(State).add_sequence([edit_in_place, shrink])
    graph = builder.add_edge(START, "edit_in_place").compile(saver)
    events = [Event(guard=name, detail="") for name in "xy"]
    messages = [HumanMessage(name, id=name) for name in "abc"]
    graph.invoke({"messages": messages, "events": events}, on("t"), durability="sync")
    history = list(graph.get_state_history(on("t")))
    texts = [[message.text for message in past.values["messages"]] for past in history[:3]]
    assert texts == [["edited", "c"], ["edited", "b", "c"], ["a", "b", "c"]]
    assert history[0].values["events"] == events[1:]


class Tally(TypedDict):
    seen: Annotated[list, add]


def test_parallel_subgraphs_resume_in_an_async_run(saver):
    def ask(state: Tally):
        return {"seen": [interrupt(state["seen"][0])]}

    inner = StateGraph(Tally).add_node(ask).add_edge(START, "ask").compile()
    outer = StateGraph(Tally).add_node("inner", inner)
    outer.add_conditional_edges(START, lambda _: [Send("inner", {"seen": [n]}) for n in (1, 2)])
    graph = outer.compile(saver)
    asked = asyncio.run(graph.ainvoke({"seen": []}, on("t")))["__interrupt__"]
    answers = Command(resume={question.id: question.value * 10 for question in asked})
    assert asyncio.run(graph.ainvoke(answers, on("t"))) == {"seen": [1, 10, 2, 20]}


def test_a_pruned_thread_keeps_its_whole_state_and_goes_on(saver, sql):
    run(saver, ask_at=3)
    graph = build(saver, ask_at=3)
    before, stored = graph.get_state(on("t")), sql("SELECT count(*) FROM blobs")
    saver.prune(["t"])
    (after,) = graph.get_state_history(on("t"))
    assert (after.values, after.interrupts) == (before.values, before.interrupts)
    assert sql("SELECT count(*) FROM blobs") < stored
    final = graph.invoke(Command(resume=True), on("t"))
    assert graph.get_state(on("t")).values == final


def test_deleting_a_thread_leaves_no_row_and_spares_its_copy(saver, sql):
    final = run(saver)
    saver.copy_thread("t", "copy")
    with pytest.raises(OnscopeError, match="exists already"):
        saver.copy_thread("t", "copy")
    saver.delete_thread("t")
    for table in ("checkpoints", "writes", "blobs"):
        assert sql(f"SELECT DISTINCT thread FROM {table}") == [("copy",)]
    assert build(saver).get_state(on("copy")).values == final


def test_a_run_survives_its_thread_being_deleted_under_it(db, saver):
    graph = build(saver)
    steps = graph.stream({"messages": [GOAL]}, on("t"), stream_mode="values", durability="sync")
    for number, state in enumerate(steps):  # noqa: B007
        if number == 5:
            with open_saver(db) as other:
                other.delete_thread("t")
    assert graph.get_state(on("t")).values == state


def test_an_unknown_way_to_prune_erases_nothing(saver):
    run(saver)
    with pytest.raises(OnscopeError, match="keep_latest"):
        saver.prune(["t"], strategy="latest")
    assert len(saver.threads()) == 1


@pytest.mark.parametrize("thread", ["", "a\0b", "\udc80", "x" * 257])
def test_an_unusable_thread_id_is_refused(saver, thread):
    with pytest.raises(OnscopeError, match="cannot name a thread"):
        saver.get_tuple(on(thread))


@pytest.mark.parametrize(
    ("variables", "file"),
    [
        ({}, ".onscope/checkpoints.sqlite"),
        ({"ONSCOPE_WORKSPACE": "work"}, "work/.onscope/checkpoints.sqlite"),
        ({"ONSCOPE_WORKSPACE": "work", "ONSCOPE_DB": "runs.db"}, "runs.db"),
    ],
)
def test_the_server_finds_its_database(tmp_path, monkeypatch, variables, file):
    async def serve():
        async with make() as saver:
            await build(saver).ainvoke({"messages": [GOAL]}, on("t"))

    monkeypatch.chdir(tmp_path)
    for name in ("ONSCOPE_DB", "ONSCOPE_WORKSPACE"):
        monkeypatch.setenv(name, variables.get(name, ""))
    asyncio.run(serve())
    with open_saver(tmp_path / file) as saver:
        assert [thread.status for thread in saver.threads()] == ["done"]
