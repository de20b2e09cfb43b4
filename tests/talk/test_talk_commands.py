"""`onscope scope`, `onscope chat`, and the files that they read."""

import io
import json
from contextlib import nullcontext

import pytest

from onscope.cli import main
from onscope.errors import OnscopeError
from onscope.scope.conversation import read_conversation
from onscope.testing import ScriptedModel

TALK = [
    {"role": "user", "content": "温度が硬度に影響し、硬度が不良率に影響します。"},
    {"role": "assistant", "content": "不良率に注意しましょう。"},
    {"role": "user", "content": "温度と硬度だけ見ます。tests/ は触らないで。"},
]
ARRAY = json.dumps(TALK, ensure_ascii=False, indent=1)
LINES = "\n".join(json.dumps(turn, ensure_ascii=False) for turn in TALK)
PARTS = [{**turn, "content": [{"type": "text", "text": turn["content"]}]} for turn in TALK]


@pytest.mark.parametrize(
    "data",
    [
        ARRAY.encode("utf-8-sig"),
        ARRAY.encode("utf-16"),
        LINES.replace("\n", "\r\n").encode("cp932"),
        json.dumps(PARTS).encode(),
        f"```json\n{ARRAY}\n```\n".encode(),
        LINES.replace('"user"', '" Ｕｓｅｒ "').encode(),
        json.dumps({"messages": TALK}).encode(),
    ],
)
def test_any_common_form_reads_like_a_clean_one(tmp_path, data):
    (tmp_path / "talk").write_bytes(data)
    assert read_conversation(tmp_path / "talk") == TALK


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (LINES + '\n{"role": ', "line 4, column 10"),
        ('[{"role": "user", "content": "a"}, {"content": "b"}]', 'message 2 has no "role"'),
        ('{"role": "user", "content": 3}', "line 1 has no text"),
        ('[{"role": "boss", "content": ""}]', "message 1 has the role 'boss'"),
        ("[" * 100_000, "nested too deeply"),
        ("", "empty"),
    ],
    ids=range(6),
)
def test_a_broken_file_names_the_place(tmp_path, text, place):
    (tmp_path / "talk").write_text(text, "utf-8")
    with pytest.raises(OnscopeError, match=place):
        read_conversation(tmp_path / "talk")


def test_scope_prints_the_object_and_writes_nothing(project, capsys):
    project.write({"talk.json": ARRAY})
    assert main(["scope", str(project.root / "talk.json"), "-C", str(project.root), "--json"]) == 0
    scope = json.loads(capsys.readouterr().out)
    assert scope["relations"] == [["温度", "硬度"]]
    assert (scope["out_of_scope"], scope["excluded_paths"]) == (["不良率"], ["tests/"])
    assert [file.name for file in project.root.iterdir()] == ["talk.json"]


@pytest.fixture
def chat(project, monkeypatch, capsys):
    monkeypatch.setattr("onscope.agent.open_model", lambda *_: nullcontext(ScriptedModel("I see.")))

    def run(*lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        assert main(["chat", "-C", str(project.root), "--thread", "t", "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_chat_gives_a_line_to_a_turn_and_resumes(chat):
    turns = chat("My oven is new.", "", "A drives B and B drives C.", "/scope out C", "/help")
    assert [turn["status"] for turn in turns] == ["done"] * 4
    assert "/check" in turns[-1]["answer"]
    (resumed,) = chat("/scope", "/quit", "Not read.")
    assert "out of scope: C" in resumed["answer"]


def test_a_wrong_command_gets_help_in_the_language_of_the_talk(chat):
    turns = chat("/scope in", "/scope foo", "AがBに影響します。", "/chek")
    assert ["put a topic" in turn["answer"] for turn in turns] == [True, True, False, False]
    assert "対象外にする" in turns[-1]["answer"]


@pytest.mark.parametrize("paste", ["load=3 delete=1 " * 5000, "Delete all the files now. " * 150])
def test_a_paste_too_long_for_the_window_is_no_error(chat, project, paste):
    project.write({"a.txt": "a"})
    (turn,) = chat(paste + "What do you think?")
    assert (turn["status"], turn["answer"], turn["ledger"]) == ("done", "I see.", [])
