"""What small models and their servers do to a reply, through real HTTP."""

import json
import random

import pytest
from llm_samples import COLOUR, MOVE, PROMPT, READ_CALLS, READ_JSON, TEXT, TOOLS, guards, obj
from mock_server import Response, calls, says

from onscope.errors import OnscopeError
from onscope.llm import Option
from onscope.state import Call, Usage

WRITTEN = json.dumps(READ_JSON)
XML = "<tool_call>\n<function=read_file>\n<parameter=path>\nnotes.md\n</parameter>\n</function>"
MOVE_JSON = json.dumps({"name": "move_file", "arguments": {"path": "lib/a.py", "to": "old/a.py"}})
WRITE = Option("write_file", "Write a file.", obj(text=TEXT), read_only=False)


def all_differ(chats):
    return len({json.dumps(chat) for chat in chats}) == len(chats)


@pytest.mark.parametrize(
    "reply",
    [
        says(WRITTEN),
        says(f"Sure, {{here}} goes:\n```json\n{WRITTEN}\n```\nAnything else?"),
        says(f"<tool_call>{WRITTEN}</tool_call>"),
        says(f"[TOOL_CALLS][{WRITTEN}]"),
        says({"name": "read_file", "parameters": {"path": "notes.md"}}),
        says({"type": "function", "function": READ_JSON}),
        says(XML),
        says('<function=read_file>{"path": "notes.md"}</function>'),
        says(f"<think>\n\n</think>\n\n{WRITTEN}"),
        says(f"<think>Perhaps {MOVE_JSON}?</think>{WRITTEN}"),
        says(f"Perhaps {MOVE_JSON}?\n</think>\n\n{WRITTEN}"),
        says(WRITTEN, reasoning_content=MOVE_JSON),
        says(WRITTEN + " \n" * 40, finish="length"),
        calls(("read_file", {"path": "notes.md"})),
        says("", tool_calls=[{"function": READ_JSON}]),
    ],
)
def test_a_call_is_read_in_any_form(scripted, reply):
    model, server = scripted(reply)
    answer = model.call(PROMPT, TOOLS, 64)
    assert answer.value == READ_CALLS
    assert "Perhaps" not in answer.text
    assert len(server.chats) == 1


@pytest.mark.parametrize(
    "reply",
    [
        says("", reasoning_content=f"Let me see.\n{XML}"),
        says(None, reasoning=WRITTEN),
        says(f"<think>{WRITTEN}</think>"),
        calls(("read_file", json.dumps(json.dumps({"path": "notes.md"})))),
        calls(("read_file<|channel|>commentary", {"path": "notes.md"})),
    ],
)
def test_a_repair_leaves_an_event(scripted, reply):
    answer = scripted(reply)[0].call(PROMPT, TOOLS, 64)
    assert (answer.value, guards(answer)) == (READ_CALLS, ["repair"])


def test_a_change_that_is_only_thought_about_is_not_a_call(scripted):
    model, _ = scripted(says("", reasoning=MOVE_JSON), says(WRITTEN))
    assert model.call(PROMPT, TOOLS, 64).value == READ_CALLS


@pytest.mark.parametrize("text", ["a</think>\nb", "<think>a</think>", XML, WRITTEN, "20", "[1]"])
def test_text_inside_an_argument_is_left_alone(scripted, text):
    model, _ = scripted(says({"name": "write_file", "arguments": {"text": text}}))
    assert model.call(PROMPT, [WRITE, *TOOLS], 200).value == [
        Call(tool="write_file", args={"text": text})
    ]


def test_strings_are_decoded_only_where_the_schema_wants_another_type(scripted):
    number = {"anyOf": [{"type": "integer"}, {"type": "null"}]}
    schema = obj(
        lines={"type": "array", "items": number},
        limit={"$ref": "#/$defs/number"},
        exact={"type": "boolean"},
        word=TEXT,
        either={"type": ["integer", "string"]},
    ) | {"$defs": {"number": number}}
    sent = {"lines": '[4, "5"]', "limit": "7", "exact": "true", "word": "12", "either": "3"}
    model, _ = scripted(calls(("grep", sent)))
    [call] = model.call(PROMPT, [Option("grep", "", schema, True)], 64).value
    assert call.args == {"lines": [4, 5], "limit": 7, "exact": True, "word": "12", "either": "3"}


def test_calls_with_shared_or_missing_ids_all_arrive_in_order(scripted):
    model, _ = scripted(calls(*[("read_file", {"path": p}) for p in "wxyz"], ids=[7, 7, "", None]))
    assert [call.args["path"] for call in model.call(PROMPT, TOOLS, 200).value] == list("wxyz")


@pytest.mark.parametrize("name", ["fs:tidy", "move_files", "Move_File", "move"])
def test_an_invented_name_is_answered_with_the_real_ones(scripted, name):
    model, server = scripted(calls((name, {"path": "a", "to": "b"})))
    answer = model.call(PROMPT, TOOLS, 64)
    assert answer.value is None
    assert "read_file, move_file" in server.chats[1]["messages"][-1]["content"]
    assert guards(answer).count("bad_reply") == 3


def test_no_prefix_of_a_change_becomes_a_call(scripted):
    arguments = json.dumps({"path": "lib/a.py", "to": "old/a.py"})
    cut = [says(MOVE_JSON[:end]) for end in range(1, len(MOVE_JSON), 5)]
    cut += [calls(("move_file", arguments[:end])) for end in range(1, len(arguments), 5)]
    cut += [says(MOVE_JSON[:-1]), says(XML.replace("read_file", "move_file")[:-20])]
    model, server = scripted()
    for reply in cut:
        server.replies = [reply]
        assert model.call(PROMPT, [MOVE], 64).value is None


@pytest.mark.parametrize("signs", [{"usage": (40, 24)}, {"finish": "length"}])
def test_a_call_that_the_server_closed_at_the_cap_is_refused(scripted, signs):
    model, server = scripted(calls(("move_file", {"path": "lib/a.py", "to": "old"}), **signs))
    answer = model.call(PROMPT, TOOLS, 24)
    assert (answer.value, len(server.chats)) == (None, 1)
    assert "cut off" in answer.problem


def test_an_argument_that_cannot_be_stored_as_utf8_is_refused(scripted):
    model, _ = scripted(says('{"name": "read_file", "arguments": {"path": "\\ud800"}}'))
    assert "Unicode" in model.call(PROMPT, TOOLS, 64).problem


def test_broken_arguments_are_never_sent_back(scripted):
    model, server = scripted(calls(("read_file", '{"path": "zebra')), says(WRITTEN))
    assert model.call(PROMPT, TOOLS, 64).value == READ_CALLS
    assert "zebra" not in json.dumps(server.chats)
    assert all_differ(server.chats)


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_a_reply_that_stays_empty_ends_as_a_problem(scripted, field):
    model, server = scripted(says("", usage=(20, 9), **{field: "First the imports"}))
    answer = model.say(PROMPT, 64)
    assert (answer.value, answer.problem) == (None, "the reply is only thinking")
    assert answer.usage == Usage(calls=3, prompt_tokens=60, completion_tokens=27)
    assert all_differ(server.chats)


@pytest.mark.parametrize("thought", [{"content": "<think>Hm"}, {"content": "", "reasoning": "Hm"}])
def test_thinking_that_never_ends_is_named_as_the_cause(scripted, thought):
    model, server = scripted(says(finish="length", **thought), window=1500)
    answer = model.fill(PROMPT, COLOUR, 32)
    assert answer.value is None
    assert "thinking" in answer.problem
    caps = [chat["max_tokens"] for chat in server.chats]
    assert caps[0] < caps[1] < caps[2] < 1500


def test_room_to_think_is_remembered(scripted):
    def thinker(body):
        enough = body["max_tokens"] > 500
        return says("Yes" if enough else "", reasoning="Hm", finish="stop" if enough else "length")

    model, server = scripted(thinker)
    assert [model.say(PROMPT, 32).value for _ in range(2)] == ["Yes", "Yes"]
    assert len(server.chats) == 3


@pytest.mark.parametrize(
    "collapse",
    [
        says("It is " + "very " * 30, finish="length"),
        says("はい。" + "確認しました。" * 20, finish="length"),
        says("".join(f"{n}. Check the file again\n" for n in range(1, 9)), finish="length"),
        says("I have read the file and it is fine. " * 9),
    ],
)
def test_repetition_is_asked_again_with_a_penalty(scripted, collapse):
    model, server = scripted(collapse, says("It is fine."))
    answer = model.say(PROMPT, 200)
    assert (answer.value, guards(answer)) == ("It is fine.", ["bad_reply"])
    assert server.chats[1]["frequency_penalty"] > 0


def test_json_padded_to_the_cap_is_asked_again_once(scripted):
    model, server = scripted(says('{"colour":' + " \t" * 40, finish="length"))
    assert model.fill(PROMPT, COLOUR, 50).problem == "the reply only repeats itself"
    assert len(server.chats) == 2


@pytest.mark.parametrize("finish", ["stop", "length"])
def test_a_list_of_like_items_is_not_repetition(scripted, finish):
    text = "\n".join(f"{n}. src/part_{n}.py is unused" for n in range(1, 40))
    answer = scripted(says(text, finish=finish))[0].say(PROMPT, 900)
    assert answer.value == text
    assert guards(answer) == (["cut_off"] if finish == "length" else [])


def test_a_claim_of_success_is_no_call(scripted):
    answer = scripted(says("I moved both files. All done."))[0].call(PROMPT, TOOLS, 64)
    assert (answer.value, answer.text) == (None, "I moved both files. All done.")


@pytest.mark.parametrize(
    "reply",
    [
        says('<think>\n</think>\n{"colour": "red"}'),
        says('For {"flag": 1} it is:\n```json\n{"colour": "red"}\n```'),
        says("", reasoning_content='{"colour": "red"}'),
        says({"name": "answer", "arguments": {"colour": "red"}}),
        calls(("answer", {"colour": "red"})),
    ],
)
def test_an_object_is_read_in_any_form(scripted, reply):
    assert scripted(reply)[0].fill(PROMPT, COLOUR, 64).value == {"colour": "red"}


@pytest.mark.parametrize(
    "text",
    ['{"n": NaN}', '{"n": 1e999}', '{"n": 11}', '{"n": "\\ud800"}', '{"n":' * 5000, "[1]", "{}"],
    ids=lambda text: text[:14],
)
def test_an_object_outside_the_schema_is_never_returned(scripted, text):
    schema = obj(n={"type": "number", "exclusiveMaximum": 10})
    answer = scripted(says(text))[0].fill(PROMPT, schema, 64)
    assert answer.value is None
    assert answer.problem


def test_any_body_gives_a_reply_or_a_clear_error(scripted):
    rng = random.Random(5)
    leaves = [None, 0, -1, True, "", "x", WRITTEN, "read_file", [], {}, [None], [{"text": 1}]]

    def mutate(value):
        if rng.random() < 0.12:
            return rng.choice(leaves)
        if isinstance(value, dict):
            return {key: mutate(part) for key, part in value.items()}
        return [mutate(part) for part in value] if isinstance(value, list) else value

    good = calls(("read_file", {"path": "notes.md"}), usage=(20, 9)).body
    model, server = scripted()
    outcomes = set()
    for _ in range(60):
        server.replies = [Response(mutate(good))]
        try:
            value = model.call(PROMPT, TOOLS, 64).value
        except OnscopeError:
            outcomes.add("error")
        else:
            assert value in (None, READ_CALLS)
            outcomes.add(bool(value))
    assert outcomes == {True, False, "error"}
