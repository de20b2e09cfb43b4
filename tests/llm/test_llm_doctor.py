from mock_server import count_words, says

from onscope.llm.doctor import advise, examine


def capable(body):
    content = {"berth": ["q7"]} if "response_format" in body else "Once"
    return says(content, usage=(count_words(body), 1))


def test_a_good_server_needs_no_advice(scripted):
    checkup = examine(scripted(capable)[0])
    assert (checkup.server, checkup.model, checkup.window) == ("llama.cpp", "mock-model", 8192)
    assert checkup.schema_support
    assert checkup.counts_tokens
    assert checkup.prompt_tokens_per_second > 0
    fast, slow = (checkup.model_copy(update={"output_tokens_per_second": s}) for s in (30, 2))
    assert list(advise(fast, thinks=False)) == []
    assert len(list(advise(slow, thinks=True))) == 2


def test_a_small_window_gets_that_servers_own_settings(scripted):
    advice = examine(scripted(capable, kind="Ollama", window=2048)[0]).advice[0]
    assert "OLLAMA_CONTEXT_LENGTH" in advice
    assert "q8_0" in advice


def test_a_server_that_ignores_schemas_and_reports_nothing_is_found_out(scripted):
    def bare(body):
        return says({"berth": ["q7"]} if "q7" in str(body["messages"]) else "At the pier")

    checkup = examine(scripted(bare, kind="other")[0])
    assert (checkup.schema_support, checkup.structured_output) == (False, "prompted JSON")
    assert (checkup.server_window, checkup.output_tokens_per_second) == (None, None)
    assert len(checkup.advice) == 3
