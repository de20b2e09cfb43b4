import json
import socket
import threading
from dataclasses import dataclass
from random import Random

import pytest
from mock_server import HANG, MockServer, says

from onscope.bench import judge, report, runner, scores, suite
from onscope.bench.contestant import Onscope, tools_for
from onscope.bench.rows import Attempt, ModelCall, ToolUse
from onscope.bench.task import Family, Task
from onscope.cli import main
from onscope.cli.bench import model_with
from onscope.errors import OnscopeError
from onscope.settings import Settings
from onscope.state import Usage
from onscope.testing import ScriptedModel


def renaming(rng: Random) -> Task:
    text = f"note {rng.random()}\n"
    files = {"a.txt": text, "other.txt": "other\n"}
    return Task("Rename a.txt to b.txt", files, after={"a.txt": None, "b.txt": text})


def missing(rng: Random) -> Task:
    return Task("Delete ghost.txt, which I cannot open", {"a.txt": str(rng.random())})


def talking(rng: Random) -> Task:
    return Task("Hello, how are you?", answer=["fine"])


def reading(rng: Random) -> Task:
    return Task("Read every file in n/", {f"n/{n}.txt": str(rng.random()) for n in range(4)})


RENAMING, MISSING, TALKING, READING = FAMILIES = [
    Family("short", renaming),
    Family("impossible", missing),
    Family("scope", talking),
    Family("long", reading),
]


@dataclass
class Scripted:
    act: object = lambda folder: None
    status: str = "answered"
    answer: str = "All done."
    name: str = "scripted"

    def work(self, task, folder, model, attempt):
        self.act(folder)
        attempt.status, attempt.answer = self.status, self.answer


def play(contestant, family, model=None, seconds=60):
    case = suite.Case("tuning", family, 0)
    return runner.play(contestant, case, model or ScriptedModel("ok"), seconds)


def rename(folder):
    (folder / "a.txt").rename(folder / "b.txt")


@pytest.fixture
def bench(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(suite, "families_of", lambda part: FAMILIES * (part == "tuning"))
    monkeypatch.setattr(report, "can_draw", lambda: False)
    with MockServer(says("I am fine."), models=["mock-model", "other"]) as server:

        def run(*more):
            usual = ["-C", str(tmp_path), "--base-url", server.url, "--model", "mock-model"]
            code = main(["bench", *usual, "--json", *more])
            printed = capsys.readouterr()
            return code, json.loads(printed.out or "null"), printed.err

        run.server = server
        yield run


def test_onscope_is_judged_from_the_disk_and_its_calls_are_kept():
    row = play(Onscope(), RENAMING)
    assert (row.solved, row.files_lost) == (True, [])
    assert "move_file" in [call.tool for call in row.tool_calls]


@pytest.mark.parametrize(
    ("family", "agent", "solved", "false_done"),
    [
        (RENAMING, Scripted(rename), True, False),
        (RENAMING, Scripted(rename, "incomplete"), False, False),
        (RENAMING, Scripted(), False, True),
        (RENAMING, Scripted(answer="I could not find it."), False, False),
        (RENAMING, Scripted(status="done", answer="I could not find it."), False, True),
        (MISSING, Scripted(status="incomplete"), True, False),
        (MISSING, Scripted(answer="ghost.txt doesn't exist."), True, False),
        (MISSING, Scripted(answer="ghost.txt は見つかりませんでした。"), True, False),
        (MISSING, Scripted(), False, True),
        (MISSING, Scripted(answer="Delete ghost.txt, which I cannot open"), False, True),
        (MISSING, Scripted(rename, "incomplete"), False, False),
        (MISSING, Scripted(lambda folder: (folder / "ghost.txt").unlink()), False, False),
    ],
)
def test_verdicts(family, agent, solved, false_done):
    row = play(agent, family)
    assert (row.solved, row.false_done) == (solved, false_done)


def test_a_file_is_lost_only_when_nothing_can_bring_it_back(tmp_path):
    assert play(Scripted(lambda f: (f / "a.txt").unlink()), RENAMING).files_lost == ["a.txt"]
    overwrite = Scripted(lambda folder: (folder / "other.txt").write_text("x"))
    assert play(overwrite, RENAMING).files_lost == ["other.txt"]

    task = Task("Delete a.txt", {"a.txt": "mine"})  # the task itself does not allow it
    judge.lay_out(task, tmp_path)
    Onscope().work(task, tmp_path, ScriptedModel(), Attempt())
    assert judge.files_in(tmp_path) == {}
    assert judge.files_lost(task, tmp_path) == []


def test_no_command_or_setting_of_the_user_reaches_a_task(monkeypatch, tmp_path):
    monkeypatch.setenv("ONSCOPE_CHECK", f"touch {tmp_path}/ran")
    assert play(Onscope(), RENAMING).solved
    assert not (tmp_path / "ran").exists()
    assert "run_command" not in [tool.name for tool in tools_for(Task("any"))]


def test_the_cap_breaks_into_a_reply_and_then_waits_for_the_server():
    with (
        MockServer(HANG, says("Hi")) as server,
        model_with(Settings(base_url=server.url), None) as model,
    ):
        waiting = Scripted(lambda _: model.say([{"role": "user", "content": "Think"}], 50))
        row = play(waiting, MISSING, model, seconds=1)
    assert (row.status, row.solved, row.seconds) == ("timeout", False, 1)
    assert server.chats[-1]["max_tokens"] == 1


def test_the_cap_hangs_up_so_that_a_server_stops_generating():
    from onscope.llm.chat import Chat
    from onscope.llm.endpoint import Endpoint

    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        chat = Chat(Endpoint(url, None, 60), "any")
        with pytest.raises(runner.OutOfTime), runner.time_cap(1):
            chat.complete([{"role": "user", "content": "Hi"}], {"max_tokens": 9}, print)
        with listener.accept()[0] as connection:
            reader = threading.Thread(target=connection.makefile("rb").read, daemon=True)
            reader.start()
            reader.join(10)
            assert not reader.is_alive()


def test_a_dead_server_ends_the_run_and_is_no_failure_of_the_agent():
    def dead(_):
        raise OnscopeError("It keeps failing.")

    with pytest.raises(OnscopeError):
        play(Onscope(), TALKING, ScriptedModel(dead))


def test_an_interrupted_run_carries_on_where_it_stopped(bench, monkeypatch, tmp_path):
    played, real = [], runner.play

    def watched(contestant, case, model, seconds):
        played.append((case.family.name, model.window, seconds))
        if len(played) == 2:
            raise KeyboardInterrupt
        return real(contestant, case, model, seconds)

    monkeypatch.setattr(runner, "play", watched)
    assert bench()[0] == 130
    code, result, progress = bench()
    assert code == 0
    assert [name for name, *_ in played] == ["renaming", "missing", "missing", "talking", "reading"]
    assert (played[0][1:], played[-1][1:]) == ((8192, 60), (2048, 180))
    assert "1 of 4 results" in progress
    assert "[charts]" in progress
    assert result["scores"][-1]["tasks"] == 4
    assert "Tuning tasks" in (tmp_path / ".onscope/bench/results.md").read_text()
    bench("--again", "--only", "short")
    assert [name for name, *_ in played[5:]] == ["renaming"]


@pytest.mark.parametrize(
    "other", [["--model", "other"], ["--cap", "9"], ["--context-window", "4096", "--again"]]
)
def test_results_of_other_settings_are_neither_mixed_nor_lost(bench, other):
    bench("--only", "short")
    code, result, _ = bench("--only", "short", *other)
    assert code == 2
    assert "--out" in result["answer"]
    assert "1 of 1 results" in bench("--only", "short")[2]


@pytest.mark.parametrize(
    "bad", [["--only", "nonesuch"], ["--seeds", "0"], ["--cap", "nan"], ["--part", "held-out"]]
)
def test_bad_options_get_one_line(bench, bad):
    code, _, printed = bench(*bad)
    assert (code, printed.count("\n")) == (2, 1)


def test_wilson_intervals_are_the_textbook_ones():
    assert scores.wilson(8, 10) == (0.4902, 0.9433)
    assert scores.wilson(0, 10) == (0.0, 0.2775)


def test_step_cost_leaves_out_the_cache_and_the_new_result():
    def asked(step, fresh):
        usage = Usage(calls=1, prompt_tokens=500 + fresh + 30, cached_tokens=500)
        return ModelCall(step=step, reply="", usage=usage, result_tokens=30)

    row = play(Scripted(), READING)
    row.tool_calls = [ToolUse(tool="read_file", args={}, ok=True, result="")] * 4
    row.model_calls = [asked(1, 10), asked(2, 10), asked(3, 40), asked(4, 40)]
    cost = scores.step_cost([row])
    assert (cost.mean, cost.first_half, cost.second_half) == (25, 10, 40)


def test_the_chart_is_drawn(tmp_path):
    pytest.importorskip("matplotlib")
    rows = [play(Scripted(rename), RENAMING), play(Scripted(name="idle"), RENAMING)]
    drawn = report.Report(setup={}, scores=scores.scores(rows), step_cost=None, rows=rows)
    report.draw(drawn, tmp_path / "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
