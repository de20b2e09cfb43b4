import json
from pathlib import Path

import pytest
from mock_server import MockServer, says

from onscope.bench import suite
from onscope.bench.task import Family, Task


def asking(_):
    files = {"notes.txt": "The crates arrived today.\nThere were 12 crates, and 3 were wet.\n"}
    return Task("Read notes.txt and explain what happened to the crates", files, answer=["12"])


def renaming(_):
    return Task("Rename a.txt to b.txt", {"a.txt": "a"}, after={"a.txt": None, "b.txt": "a"})


@pytest.fixture
def guards(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    families = [Family("short", asking), Family("short", renaming)]
    monkeypatch.setattr(suite, "families_of", lambda _: families)
    monkeypatch.setattr("guard_tasks.FAMILIES", [])
    return __import__("guards")


def test_a_guard_is_switched_off_only_where_it_had_a_hand(guards, tmp_path, capsys):
    with MockServer(says("Exactly 987 crates were lost.")) as server:
        options = ["--base-url", server.url, "--out", str(tmp_path), "--json"]
        guards.main([*options, "--guards", "grounding", "compact"])
    compared = json.loads(capsys.readouterr().out)["guards"]
    assert compared["compact"] == {"on": [], "off": []}
    (on,), (off,) = compared["grounding"].values()
    assert on["family"] == off["family"] == "asking"
    assert "987 crates" in off["answer"]
    assert "987 crates" not in on["answer"]
