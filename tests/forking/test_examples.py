import runpy
from contextlib import nullcontext
from pathlib import Path

import pytest

from onscope import agent
from onscope.testing import ScriptedModel, call, plan
from onscope.tools.toolbox import Toolbox

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def scripted(monkeypatch):
    def use(*script):
        model = ScriptedModel(*script)
        monkeypatch.setattr(agent, "open_model", lambda *_: nullcontext(model))
        return model

    return use


@pytest.fixture
def desk():
    return runpy.run_path(str(EXAMPLES / "library_desk.py"))


def test_the_desk_shows_the_model_few_of_its_30_tools(desk, scripted, capsys):
    model = scripted(plan("author_of"), call("author_of", title="Kokoro"), "Natsume Soseki did.")
    desk["main"]("Who wrote Kokoro?")
    assert "Natsume Soseki" in capsys.readouterr().out
    names = Toolbox(desk["TOOLS"]).by_name
    shown = [[name for name in names if f"- {name}" in asked.text] for asked in model.asked]
    assert len(names) == 30 and "author_of" in shown[0] and max(map(len, shown)) <= 5


@pytest.mark.parametrize(("answer", "borrower"), [("y", "Mei"), ("n", "")])
def test_the_desk_asks_before_it_lends(desk, scripted, monkeypatch, answer, borrower):
    scripted(plan("lend_book"), call("lend_book", title="Walden", name="Mei"))
    monkeypatch.setattr("builtins.input", lambda _: answer)
    desk["main"]("Lend Walden to Mei")
    assert desk["BOOKS"]["Walden"].borrower == borrower


def test_tuning_keeps_the_cost_from_the_model_until_it_is_asked_for(scripted):
    model = scripted("A cache size of 512 gives the lowest latency, 52.", "It costs 983.")
    narrowed, widened = runpy.run_path(str(EXAMPLES / "tuning.py"))["main"]()
    assert (narrowed.scope.out_of_scope, widened.scope.out_of_scope) == (["cost"], [])
    assert "52" in model.asked[0].text and "983" not in model.asked[0].text
    assert "983" in model.asked[-1].text and "983" in widened.answer
