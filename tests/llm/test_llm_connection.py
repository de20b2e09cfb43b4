"""Servers that are busy, away or wrongly named, and where the key may go."""

import traceback
from types import SimpleNamespace

import pytest
from llm_samples import PROMPT, guards
from mock_server import DROP, HANG, MODEL, TRICKLE, MockServer, Response, fails, says

from onscope.errors import OnscopeError
from onscope.llm import chat, endpoint

KEY = "test-key-5f1d"
PAGE = Response(b"<html>\nBad gateway</html>", headers={"content-type": "text/html"})


@pytest.mark.parametrize(
    "fault",
    [
        *(fails(status, "try later") for status in (408, 429, 500, 502, 503, 504)),
        DROP,
        PAGE,
        Response(b'{"choices": [{"mess'),
        Response({"choices": []}),
        Response({"error": "the runner stopped"}),
    ],
)
def test_a_passing_fault_is_retried_with_growing_waits(scripted, waits, fault):
    answer = scripted(fault, fault, says("Hi"))[0].say(PROMPT, 8)
    assert (answer.value, guards(answer), waits) == ("Hi", ["retry", "retry"], [0.5, 1.0])


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("99999", 60), ("soon", 0.5)])
def test_retry_after_is_honoured_within_a_limit(scripted, waits, header, wait):
    scripted(Response({}, 429, {"retry-after": header}), says("Hi"))[0].say(PROMPT, 8)
    assert waits == [wait]


@pytest.mark.parametrize(
    ("fault", "tries"),
    [(fails(502, "down\nagain"), 7), (fails(429, "pay", code="insufficient_quota"), 1)],
)
def test_a_lasting_fault_ends_in_one_line(scripted, fault, tries):
    model, server = scripted(fault)
    with pytest.raises(OnscopeError, match=r"\A[^\n]+\Z"):
        model.say(PROMPT, 8)
    assert len(server.chats) == tries


@pytest.mark.parametrize("stall", [HANG, TRICKLE])
def test_a_stalled_reply_is_given_one_more_chance(mock, join, stall):
    model = join(mock(stall, says("Hi"), stall).url, timeout=1)
    assert model.say(PROMPT, 8).value == "Hi"
    with pytest.raises(OnscopeError, match="ONSCOPE_TIMEOUT"):
        model.say(PROMPT, 8)


def test_an_endless_body_is_not_read_to_its_end(scripted, monkeypatch):
    model, _ = scripted(says("word " * 900), says("Hi"))
    monkeypatch.setattr(endpoint, "MAX_RESPONSE_BYTES", 1000)
    assert model.say(PROMPT, 8).value == "Hi"


def test_a_restart_is_survived(scripted, monkeypatch):
    model, server = scripted(says("Hi"))
    server.stop()
    monkeypatch.setattr(chat, "time", SimpleNamespace(sleep=lambda _: server.start()))
    answer = model.say(PROMPT, 8)
    assert (answer.value, guards(answer)) == ("Hi", ["retry"])


def test_a_server_that_is_not_there_fails_without_retries(join, waits):
    with MockServer() as server:
        url = server.url
    with pytest.raises(OnscopeError, match=r"Cannot reach .* Start the server"):
        join(url)
    assert waits == []


def test_a_server_that_is_loading_is_waited_for(scripted, notices):
    listings = [fails(503, "Loading model")] * 6 + [Response({"data": [{"id": MODEL}]})]
    model, _ = scripted(routes={"/v1/models": lambda _: listings.pop(0)})
    assert model.window == 8192
    assert "Waiting" in notices[0]


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_usual_spellings_of_the_url_work(mock, join, ending):
    url = mock(says("Hi")).url.removesuffix("/v1") + ending
    assert join(url).say(PROMPT, 8).value == "Hi"


@pytest.mark.parametrize(
    "shape", ["{}", "ftp://{}", "http://", "http://{}999", "http://me:s3cr@{}", "http://{}?k=s3cr"]
)
def test_a_bad_url_is_refused_and_not_repeated(mock, join, shape):
    server = mock()
    with pytest.raises(OnscopeError, match="--base-url") as raised:
        join(shape.format(f"127.0.0.1:{server.port}"))
    assert "s3cr" not in str(raised.value)
    assert server.requests == []


@pytest.mark.parametrize("status", [400, 404])
def test_an_unknown_model_is_answered_with_the_known_ones(mock, join, status):
    server = mock(fails(status, "model 'nope' not found"), kind="Ollama", models=["a:1b", "b:3b"])
    with pytest.raises(OnscopeError, match=r"no model 'nope'.*a:1b, b:3b"):
        join(server.url, model="nope")
    with pytest.raises(OnscopeError, match=r"a:1b, b:3b.*--model"):
        join(server.url)


def test_a_name_that_is_not_listed_but_works_is_announced(mock, join, notices):
    assert join(mock(says("Hi")).url, model="any").say(PROMPT, 8).value == "Hi"
    assert MODEL in notices[0]


def test_ollamas_latest_tag_may_be_left_out(mock, join, notices):
    server = mock(says("Hi"), kind="Ollama", models=["tiny:latest"], window=3000)
    assert (join(server.url, model="tiny").window, notices) == (3000, [])


def test_a_server_without_a_model_list_works(mock, join):
    server = mock(says("Hi"), kind="other", routes={"/v1/models": fails(404, "no")})
    assert join(server.url, model="any").say(PROMPT, 8).value == "Hi"


@pytest.mark.parametrize("status", [200, 400, 401, 404, 500])
@pytest.mark.parametrize("path", ["/v1/models", "/v1/chat/completions"])
def test_a_key_that_the_server_echoes_is_in_no_error(mock, join, notices, status, path):
    server = mock(routes={path: fails(status, f"Wrong key {KEY}")})
    with pytest.raises(OnscopeError) as raised:
        join(server.url, api_key=KEY).say(PROMPT, 8)
    assert KEY not in "".join(traceback.format_exception(raised.value) + notices)


def test_a_placeholder_key_does_not_garble_an_error(mock, join):
    with pytest.raises(OnscopeError, match=r"expired token \*\*\*"):
        join(mock(fails(401, "expired token x")).url, api_key="x").say(PROMPT, 8)


def test_a_key_that_cannot_be_a_header_is_refused_unseen(mock, join):
    with pytest.raises(OnscopeError, match="API key") as raised:
        join(mock().url, api_key=f"{KEY}\nmore")
    assert KEY not in str(raised.value)


@pytest.mark.parametrize("key", [None, KEY])
def test_the_environment_neither_redirects_nor_adds_to_a_request(mock, join, monkeypatch, key):
    server, other = mock(says("Hi")), mock(says("Wrong"))
    for name in ["http_proxy", "HTTP_PROXY", "ALL_PROXY", "OPENAI_PROXY", "OPENAI_BASE_URL"]:
        monkeypatch.setenv(name, other.url)
    for name in ["OPENAI_API_BASE", "LANGSMITH_GATEWAY"]:
        monkeypatch.setenv(name, other.url)
    for name in ["no_proxy", "NO_PROXY"]:
        monkeypatch.delenv(name, raising=False)
    for name in ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]:
        monkeypatch.setenv(f"OPENAI_{name}", "foreign")
    monkeypatch.setenv("LANGSMITH_GATEWAY_API_KEY", "foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: foreign\nX-Team: foreign")
    assert join(server.url, api_key=key).say(PROMPT, 8).value == "Hi"
    assert other.requests == []
    assert "foreign" not in str(server.requests)
    sent = {headers.get("authorization") for _, headers in server.requests}
    assert sent == {key and f"Bearer {key}"}


def test_a_redirect_is_not_followed(scripted, mock):
    other = mock(says("Wrong"))
    model, _ = scripted(Response({}, 307, {"location": f"{other.url}/chat/completions"}))
    with pytest.raises(OnscopeError, match="307"):
        model.say(PROMPT, 8)
    assert other.requests == []
