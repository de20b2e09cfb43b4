"""What goes into a checkpoint comes out equal, and secrets do not go in."""

import gc
import json
import math
import random
import sys
from datetime import UTC, datetime
from decimal import Decimal
from enum import StrEnum
from pathlib import PurePosixPath
from uuid import UUID

import pytest
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.graph import START, StateGraph
from pydantic import BaseModel, Field, create_model, field_validator
from sample_run import on, run

from onscope.checkpoints.codec import decode, encode
from onscope.errors import OnscopeError
from onscope.state import Event, Scope, State, Value


def store(saver, value):
    checkpoint = empty_checkpoint() | {"channel_values": {"x": value}, "channel_versions": {"x": 1}}
    saver.put(on("t"), checkpoint, {}, {"x": 1})


def stored(saver):
    return saver.get(on("t"))["channel_values"]["x"]


class Mood(StrEnum):
    CALM = "calm"


class Place(BaseModel):
    path: PurePosixPath


class Note(Value):
    """A fork's own class."""

    mood: Mood
    price: Decimal = Field(alias="cost")
    places: list[Place]
    event: Event
    text: str

    @field_validator("text")
    @classmethod
    def mark(cls, text):
        return text + "!"


class LoudEvent(Event):
    volume: int = 11


AWKWARD = [
    Note(
        mood="calm",
        cost="1.10",
        places=[{"path": "a/b"}],
        event=LoudEvent(guard="g", detail="d"),
        text="once",
    ),
    Scope(relations=[("A", "B")]),
    State(events=[Event(guard="g", detail="d")]),
    SystemMessage("rules"),
    HumanMessage([{"type": "text", "text": "こんにちは"}], id="1", name="me"),
    AIMessage("", tool_calls=[{"name": "read", "args": {"$type": "Event"}, "id": "c"}]),
    ToolMessage("no", tool_call_id="c", status="error", artifact={"rows": (1, 2)}),
    {"$type": "Event", "guard": "g", "detail": "d"},
    {"$parts": ["0" * 20]},
    {"$item": "x", "previous": None, "length": 1},
    {1: "a", ("b", 2): None, "\0": "\udc80"},
    ["a\0b", "\ud800", "\\ud800", "\\u0000\0", "\ud83d\ude00", "😀\r\n" * 500, "x" * 5000, ""],
    [1, True, 1.0, math.inf, 2**80, b"\xff", {1}, frozenset("a"), (), [], {}],
    [UUID(int=1), datetime(2020, 1, 2, tzinfo=UTC)],
    {"long": [[n] * 40 for n in range(100)]},
]


def test_awkward_values_come_back_with_their_types(saver):
    for value in AWKWARD:
        store(saver, value)
        assert repr(stored(saver)) == repr(value)
        assert stored(saver) == value


def test_the_text_of_a_message_is_saved_as_text(saver):
    store(saver, HumanMessage("hello").text)  # a subclass of str
    assert stored(saver) == "hello"


def test_random_json_comes_back(saver):
    rng = random.Random(0)
    words = ["$type", "$parts", "$field", "$str", "日本語", "\n", "\0", '"', "\\", "w" * 150]

    def anything(depth):
        size = rng.choice([0, 1, 3, 40 if depth == 1 else 2])
        match rng.randrange(4) if depth else 0:
            case 0:
                return "".join(rng.choices(words, k=rng.choice([1, 30])))
            case 1:
                return rng.choice([None, False, 7, rng.random()])
            case 2:
                return [anything(depth - 1) for _ in range(size)]
        return {rng.choice(words): anything(depth - 1) for _ in range(size)}

    value = [anything(4) for _ in range(100)]
    store(saver, value)
    assert stored(saver) == value


def nested(levels):
    value = {}
    for _ in range(levels):
        value = {"in": value}
    return value


def test_deep_nesting_works_up_to_the_stated_limit(saver):
    store(saver, [nested(250)])
    assert stored(saver) == [nested(250)]


@pytest.mark.parametrize("make", [object, lambda: nested(5000), lambda: [nested(5000)]])
def test_what_cannot_be_saved_is_refused_and_nothing_is_lost(saver, make):
    store(saver, "before")
    with pytest.raises(OnscopeError, match="cannot be saved"):
        store(saver, make())
    assert stored(saver) == "before"


def test_a_class_may_gain_and_lose_fields_and_move(saver):
    store(saver, create_model("Memo", __base__=Value, kept=str, gone=int)(kept="k", gone=1))
    gc.collect()
    memo = create_model("Memo", __base__=Value, __module__="moved", kept=str, new=(list, [1]))
    assert stored(saver) == memo(kept="k")


def test_a_field_added_without_a_default_is_named(saver):
    store(saver, create_model("Card", __base__=Value)())
    _loaded = create_model("Card", __base__=Value, owner=str)
    with pytest.raises(OnscopeError, match=r"Card\.owner"):
        stored(saver)


def test_a_state_may_gain_and_lose_fields(saver):
    final = run(saver)
    other = create_model("Other", ledger=(list, []), added=(int, 7))
    graph = StateGraph(other).add_node("only", lambda state: {"added": state.added + 1})
    result = graph.add_edge(START, "only").compile(saver).invoke({}, on("t"))
    assert result == {"ledger": final["ledger"], "added": 8}


def test_a_name_in_the_database_is_never_imported():
    saved = {"$type": "tabnanny:NannyNag", "line": 1}
    assert decode(saved) == {"line": 1}
    assert "tabnanny" not in sys.modules
    assert encode(decode(saved)) == saved


def test_japanese_is_stored_as_it_is_written(saver, sql):
    run(saver)
    values = [value for (value,) in sql("SELECT value FROM blobs")]
    assert '"in_scope":["話題1"]' in "".join(values)
    assert [json.loads(value) for value in values if "\\u" in value] == []


def test_no_key_or_password_is_stored(saver, sql, monkeypatch):
    def refused(state: State):
        raise RuntimeError("HUSH-from-env, Bearer HUSH, sk-HUSH56789, postgresql://u:HUSH@h/d")

    monkeypatch.setenv("ONSCOPE_API_KEY", "HUSH-from-env")
    config = {
        "configurable": {"thread_id": "t", "api_key": "HUSH", "llm": "HUSH"},
        "metadata": {"OPENAI_API_KEY": "HUSH", "db": "postgresql://u:HUSH@h/d", "tag": "kept"},
    }
    graph = StateGraph(State).add_node(refused).add_edge(START, "refused").compile(saver)
    with pytest.raises(RuntimeError):
        graph.invoke({"pressure": 0.5}, config)
    saver.put(on("u"), empty_checkpoint(), {"headers": {"Authorization": "HUSH"}}, {})
    saver.put(config, empty_checkpoint() | {"id": "0"}, {"llm": "HUSH"}, {})  # as the server does
    everything = str([sql(f"SELECT * FROM {name}") for name in ("checkpoints", "writes", "blobs")])
    assert "HUSH" not in everything
    assert "RuntimeError" in graph.get_state(on("t")).tasks[0].error
    assert graph.get_state(on("t")).metadata["tag"] == "kept"
