"""What goes out on the wire, and the fall back from schema to tool calls to prompted JSON."""

import json

import pytest
from llm_samples import COLOUR, PROMPT, READ_CALLS, READ_JSON, TEXT, TOOLS, ask, guards, obj
from mock_server import calls, fails, says
from pydantic import BaseModel

from onscope.errors import OnscopeError
from onscope.llm import Option


def sent_schema(chat):
    return chat["response_format"]["json_schema"]["schema"]


def route(chat):
    return "schema" if "response_format" in chat else "tools" if "tools" in chat else "prompt"


@pytest.mark.parametrize(
    ("kind", "switch"),
    [
        ("llama.cpp", {"chat_template_kwargs": {"enable_thinking": False}}),
        ("vLLM", {"chat_template_kwargs": {"enable_thinking": False}}),
        ("Ollama", {"reasoning_effort": "none"}),
        ("LM Studio", {}),
        ("other", {}),
    ],
)
def test_the_cap_the_temperature_and_the_thinking_switch_are_sent(scripted, kind, switch):
    model, server = scripted(says("Hi"), kind=kind)
    model.say(PROMPT, 40)
    expected = {"model": "mock-model", "messages": PROMPT, "max_tokens": 40, "temperature": 0}
    assert server.chats[-1] == expected | switch | {"stream": False}


def test_a_call_is_constrained_to_the_options_with_their_order_and_bounds(scripted):
    tags = {"type": "array", "items": {"enum": ["b", "a"]}, "minItems": 1, "maxItems": 2}
    properties = {"tags": tags, "pattern": {"type": "string", "pattern": "^a+$"}, "a": {"const": 1}}
    model, server = scripted(says(READ_JSON))
    model.call(PROMPT, [Option("tag", "", obj(**properties), True), *TOOLS], 64)
    choices = [choice["properties"] for choice in sent_schema(server.chats[0])["anyOf"]]
    assert [choice["name"]["const"] for choice in choices] == ["tag", "read_file", "move_file"]
    assert json.dumps(choices[0]["arguments"]["properties"]) == json.dumps(properties)
    assert choices[0]["arguments"]["additionalProperties"] is False


class Node(BaseModel):
    label: str
    children: list["Node"] = []


def test_what_breaks_a_grammar_is_left_out(scripted):
    options = [
        Option(
            "note",
            "",
            obj(text=TEXT | {"maxLength": 3000, "format": "uri", "pattern": "^(?!/)"}),
            True,
        ),
        Option("stop", "", {"type": "object", "properties": {}}, True),
        Option("tree", "", Node.model_json_schema(), True),
    ]
    model, server = scripted(says({"name": "stop"}))
    assert model.call(PROMPT, options, 64).value[0].args == {}
    sent = json.dumps(sent_schema(server.chats[0]))
    assert "label" in sent
    assert not [
        bad for bad in ("maxLength", "uri", "pattern", "$ref", '"properties": {}') if bad in sent
    ]


def test_a_bound_that_was_left_out_is_still_checked(scripted):
    model, server = scripted(says({"text": "x" * 700}), says({"text": "x"}))
    assert model.fill(PROMPT, obj(text=TEXT | {"maxLength": 600}), 900).value == {"text": "x"}
    assert [route(chat) for chat in server.chats] == ["schema", "schema"]


def test_a_reference_to_another_address_is_not_followed(scripted, mock):
    other = mock()
    model, _ = scripted(says({"a": 1}))
    assert model.fill(PROMPT, obj(a={"$ref": f"{other.url}/schema"}), 32).value == {"a": 1}
    assert other.requests == []


@pytest.mark.parametrize("status", [400, 500])
def test_one_odd_schema_does_not_cost_the_others_their_bounds(scripted, status):
    def picky(body):
        refuses = "{L}" in json.dumps(body)
        return fails(status, "failed to parse grammar") if refuses else says({"a": "x"})

    model, server = scripted(picky)
    answer = model.fill(PROMPT, obj(a=TEXT | {"pattern": r"^\p{L}$"}), 32)
    assert (answer.value, guards(answer)) == ({"a": "x"}, ["fallback"])
    model.fill(PROMPT, obj(a=TEXT | {"pattern": "^x$"}), 32)
    assert sent_schema(server.chats[-1])["properties"]["a"]["pattern"] == "^x$"


@pytest.mark.parametrize(
    "unsupported",
    [fails(400, "not supported"), says("Happy to help!"), says("Well, a", finish="length")],
)
@pytest.mark.parametrize("works", ["tools", "prompt"])
def test_it_falls_back_and_then_remembers(scripted, unsupported, works):
    good = calls(("read_file", {"path": "notes.md"})) if works == "tools" else says(READ_JSON)
    model, server = scripted(lambda body: good if route(body) == works else unsupported)
    first = model.call(PROMPT, TOOLS, 64)
    routes = ["schema", "tools", "prompt"]
    assert [route(chat) for chat in server.chats] == routes[: routes.index(works) + 1]
    assert first.value == READ_CALLS
    assert guards(first).count("fallback") == routes.index(works)
    assert "move_file" in json.dumps(server.chats[-1])
    model.call(PROMPT, TOOLS, 64)
    third = model.call(PROMPT, TOOLS, 64)
    assert (third.value, third.events) == (READ_CALLS, [])


def test_a_route_that_has_worked_survives_bad_replies(scripted):
    model, server = scripted(says({"colour": "red"}), says("No."))
    for _ in range(4):
        server.chats.clear()
        model.fill(PROMPT, COLOUR, 32)
    assert route(server.chats[0]) == "schema"


def test_a_refusal_of_every_route_is_one_error_and_nothing_is_resent(scripted):
    model, server = scripted(fails(500, "Jinja Exception: roles must alternate"))
    with pytest.raises(OnscopeError, match="roles must alternate"):
        model.fill(PROMPT, COLOUR, 32)
    assert [route(chat) for chat in server.chats] == ["schema", "tools", "prompt"]


def test_fields_that_the_server_refuses_by_name_are_replaced_for_good(scripted):
    def strict(body):
        if "max_tokens" in body:
            return fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
        return fails(400, "'temperature' cannot be 0") if "temperature" in body else says("Hi")

    model, server = scripted(strict, kind="other")
    assert guards(model.say(PROMPT, 40)) == ["fallback", "fallback"]
    assert model.say(PROMPT, 40).events == []
    assert server.chats[-1]["max_completion_tokens"] == 40


def test_any_history_goes_out_as_one_system_message_and_alternating_turns(scripted):
    roles = ["system", "system", "user", "system", "assistant", "assistant", "tool", "user"]
    model, server = scripted(says("Hi"))
    model.say([{"role": role, "content": str(n)} for n, role in enumerate(roles)], 8)
    sent = [(turn["role"], turn["content"].split()) for turn in server.chats[0]["messages"]]
    assert sent == [
        ("system", ["0", "1"]),
        ("user", ["2", "3"]),
        ("assistant", ["4", "5"]),
        ("user", ["6", "7"]),
    ]


def test_a_file_name_that_is_not_utf8_can_be_sent(scripted):
    name = b"caf\xe9.txt".decode(errors="surrogateescape")
    model, _ = scripted(says({"path": "b.txt"}))
    answer = model.fill(ask(f"Read {name}"), obj(path={"enum": [name, "b.txt"]}), 32)
    assert answer.value == {"path": "b.txt"}
