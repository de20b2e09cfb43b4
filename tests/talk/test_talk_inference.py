import json
from pathlib import Path

import pytest

from onscope.talk.inference import infer

TALKS = Path(__file__).parents[2] / "benchmarks" / "scope_talks" / "development.jsonl"
CHAIN = "A drives B and B drives C."


def out_after(*turns):
    return infer([{"role": "user", "content": turn} for turn in turns]).out_of_scope


@pytest.mark.parametrize(
    "talk", [*map(json.loads, TALKS.read_text("utf-8").splitlines())], ids=lambda talk: talk["id"]
)
def test_the_development_talks(talk):
    found, labels = infer(talk["messages"]).out_of_scope, talk["out_of_scope"]
    assert len(found) == len(labels)
    for name, spellings in zip(found, labels, strict=True):
        assert any(name in each or each in name for each in spellings)


def test_one_passing_question_excludes_nothing():
    assert out_after(CHAIN, "How does A affect B?") == []


def test_a_correction_beats_inference_and_lasts():
    focus = ["Let's look at A and B.", "A moved B."] * 3
    assert out_after(CHAIN, *focus) == ["C"]
    assert out_after(CHAIN, "/scope in C", *focus) == []
    assert out_after(CHAIN, "C still matters.", *focus) == []
    assert out_after(CHAIN, "/scope out B", "B went up.", "How is it overall?") == ["B"]
    assert out_after(CHAIN, "/scope only B, C") == ["A"]
    assert out_after(CHAIN, *focus, "/scope out B", "/scope reset") == []


def test_asking_about_a_topic_brings_it_back():
    assert out_after(CHAIN, "Ignore C.") == ["C"]
    assert out_after(CHAIN, "Ignore C.", "What about C now?") == []
