"""Windows, token counts, and prompts that turn out too long."""

import pytest
from llm_samples import PROMPT, PROSE, ask, guards
from mock_server import MODEL, Response, count_words, fails, says

from onscope.llm import PromptTooLongError
from onscope.llm.tokens import TokenEstimator, fewest_tokens

KINDS = ["llama.cpp", "Ollama", "vLLM", "LM Studio"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("cap", "expected"), [(None, 3000), (2048, 2048), (9000, 3000)])
def test_the_smaller_of_the_loaded_window_and_the_cap_wins(
    mock, join, notices, kind, cap, expected
):
    model = join(mock(says("Hi"), kind=kind, window=3000).url, window=cap)
    assert (model.server.kind, model.window) == (kind, expected)
    assert len(notices) == (cap == 9000)


def test_an_older_lm_studio_reports_its_window_elsewhere(scripted):
    listing = {"data": [{"id": MODEL, "max_context_length": 32768, "loaded_context_length": 3000}]}
    model, _ = scripted(says("Hi"), kind="other", routes={"/api/v0/models": Response(listing)})
    assert (model.server.kind, model.window) == ("LM Studio", 3000)


def test_an_unknown_window_is_announced_unless_it_is_given(mock, join, notices):
    server = mock(kind="other")
    assert (join(server.url, window=20000).window, notices) == (20000, [])
    assert join(server.url).window == 4096
    assert "--context-window" in notices[0]


OLD_LLAMA_CPP = {
    "/v1/chat/completions/input_tokens": fails(404, "not found"),
    "/apply-template": lambda body: Response({"prompt": "x" * count_words(body)}),
    "/tokenize": lambda body: Response({"tokens": [1] * len(body["content"])}),
}


@pytest.mark.parametrize(
    "dialect", [{"kind": "llama.cpp"}, {"kind": "vLLM"}, {"routes": OLD_LLAMA_CPP}]
)
def test_an_exact_count_decides_a_close_call(scripted, dialect):
    model, server = scripted(says("Hi"), window=1000, **dialect)
    assert model.say(ask("word " * 898), 100).value == "Hi"
    with pytest.raises(PromptTooLongError):
        model.say(ask("word " * 899), 100)
    assert len(server.chats) == 1


def test_a_short_prompt_takes_one_request(scripted):
    model, server = scripted(says("Hi"))
    server.requests.clear()
    model.say(PROMPT, 100)
    assert [path for path, _ in server.requests] == ["/v1/chat/completions"]


@pytest.mark.parametrize("text", [PROSE * 70, "7" * 1000, "鬱" * 340], ids=["en", "digits", "ja"])
def test_without_a_counter_the_estimate_keeps_a_prompt_back(scripted, text):
    model, server = scripted(says("Hi"), kind="Ollama", window=1024)
    server.chats[:] = ["loaded"]
    with pytest.raises(PromptTooLongError):
        model.say(ask(text), 32)
    assert server.chats == ["loaded"]


@pytest.mark.parametrize(
    ("error", "window"),
    [
        (
            fails(400, "big", type="exceed_context_size_error", n_prompt_tokens=2300, n_ctx=1024),
            1024,
        ),
        (fails(400, "This model's maximum context length is 1100 tokens. At least 1101."), 1100),
        (fails(400, "The prompt is longer than the maximum model length of 1150."), 1150),
        (
            Response({"error": "The model is loaded with context length of only 1200 tokens"}, 400),
            1200,
        ),
        (fails(400, "Shorten it.", code="context_length_exceeded"), None),
        (fails(500, "the input length exceeds the context length"), None),
        (Response(b"<html>Too large</html>", 413), None),
    ],
)
def test_an_overflow_is_learnt_from_and_not_repeated(scripted, error, window):
    model, server = scripted(error, says("Hi"), kind="other")
    for _ in range(2):
        with pytest.raises(PromptTooLongError):
            model.say(ask(PROSE * 100), 64)
    assert len(server.chats) == 1
    assert model.window == window if window else model.window < 2000
    assert guards(model.say(PROMPT, 64)) == ["window", "overflow"]


def test_the_count_in_an_overflow_error_corrects_the_estimate(scripted):
    error = fails(400, "big", type="exceed_context_size_error", n_prompt_tokens=4500, n_ctx=4096)
    model, _ = scripted(error, kind="other")
    with pytest.raises(PromptTooLongError):
        model.say(ask(PROSE * 150), 64)
    assert model.window == 4096
    assert model.estimate(PROSE * 150) >= 4500


@pytest.mark.parametrize("text", [PROSE, "倉庫の在庫を毎晩数えて報告する。"], ids=["en", "ja"])
def test_a_reply_to_a_silently_cut_prompt_is_discarded(mock, join, text):
    server = mock(says("Nothing is unused.", usage=(520, 5)), says("Two."), kind="other")
    model = join(server.url, window=8192)
    with pytest.raises(PromptTooLongError, match="read only 520"):
        model.say(ask(text * 150), 64)
    assert model.window < model.estimate(text * 150)
    answer = model.say(PROMPT, 64)
    assert (answer.value, answer.usage.calls) == ("Two.", 2)


def test_a_count_that_equals_the_window_means_a_cut(scripted):
    model, _ = scripted(says("Hi", usage=(1024, 1)), kind="Ollama", window=1024)
    with pytest.raises(PromptTooLongError):
        model.say(ask(PROSE * 30), 16)
    assert model.estimate(PROSE * 30) > 1024


def test_a_model_that_reloads_with_a_smaller_window_is_noticed(scripted):
    model, server = scripted(says("Hi"), kind="Ollama", window=4096)
    server.window = 1024
    with pytest.raises(PromptTooLongError):
        model.say(ask(PROSE * 80), 16)
    assert model.window == 1024


@pytest.mark.parametrize("usage", [None, (0, 0), (-1, -1), (1, 1)])
def test_usage_that_means_unknown_teaches_nothing(scripted, usage):
    model, _ = scripted(says("Hi", usage=usage), kind="LM Studio")
    before = model.estimate(PROSE)
    assert model.say(ask(PROSE * 80), 16).value == "Hi"
    assert (model.estimate(PROSE), model.window) == (before, 8192)


def test_usage_brings_the_estimate_close_and_leaves_japanese_safe(scripted):
    model, _ = scripted(lambda body: says("Hi", usage=(count_words(body) + 18, 1)))
    real, japanese = len((PROSE * 50).split()), model.estimate("在庫" * 50)
    assert model.estimate(PROSE * 50) > real * 1.2
    model.say(ask(PROSE * 20), 16)
    assert real <= model.estimate(PROSE * 50) <= real * 1.15
    assert model.estimate("在庫" * 50) == japanese == 300


def test_japanese_is_calibrated_apart_from_english():
    tokens = TokenEstimator()
    english = tokens.estimate(PROSE)
    tokens.learn("在庫確認" * 100, 400)
    assert 200 <= tokens.estimate("売上集計" * 50) <= 230
    assert tokens.estimate(PROSE) == english


@pytest.mark.parametrize("text", ["=" * 900, " " * 900, "─" * 900, "あ" * 900, "\n" * 900])
def test_a_run_of_one_character_is_not_expected_to_cost_much(text):
    assert fewest_tokens(text) <= 1
