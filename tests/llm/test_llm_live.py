"""The protocol against real servers. The model is too small to be right, so only shapes count."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import httpx2
import psutil
import pytest
from llm_samples import PROSE, SMALL_MODEL, TEXT, ask, guards, obj

from onscope.errors import OnscopeError
from onscope.llm import Option, PromptTooLongError, embedded
from onscope.llm.connect import connect
from onscope.llm.doctor import examine
from onscope.llm.weights import find_weights

pytestmark = pytest.mark.live

WINDOW = 512
PATHS = {"type": "array", "items": {"enum": ["a.py", "メモ.md"]}, "minItems": 1, "maxItems": 2}
OPEN = Option("open", "", obj(paths=PATHS, code=TEXT | {"pattern": "^[a-c]{2}$"}), True)
STOP = Option("stop", "", obj(), True)
CHATML = """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""


def connected(base_url=None, model=None, api_key=None, window=None):
    settings = {"base_url": base_url, "model": model, "api_key": api_key, "window": window}
    return connect(**settings, timeout=120, notify=print)


def wait_until(condition):
    for _ in range(600):
        with suppress(httpx2.TransportError):
            if condition():
                return
        time.sleep(0.1)
    pytest.fail("it did not happen in a minute")


@pytest.fixture(scope="module")
def llama_cpp():
    with embedded.serve(SMALL_MODEL, WINDOW) as server:
        yield server


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    if not shutil.which("ollama"):
        # In CI a missing Ollama must not pass unseen.
        (pytest.fail if os.environ.get("CI") else pytest.skip)("ollama is not on PATH")
    home, host = tmp_path_factory.mktemp("ollama"), f"127.0.0.1:{embedded.free_port()}"
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "OLLAMA_HOST": host}
    env |= {"OLLAMA_CONTEXT_LENGTH": str(WINDOW), "OLLAMA_NO_CLOUD": "1"}
    modelfile = f'FROM {find_weights(SMALL_MODEL, print)}\nTEMPLATE """{CHATML}"""\n'
    (home / "Modelfile").write_text(modelfile)
    with (home / "log").open("w") as log:
        process = subprocess.Popen(["ollama", "serve"], env=env, stdout=log, stderr=log)
    try:
        wait_until(lambda: httpx2.get(f"http://{host}", trust_env=False).is_success)
        create = ["ollama", "create", "small"]
        subprocess.run(create, cwd=home, env=env, check=True, capture_output=True)
        yield f"http://{host}/v1"
    finally:
        process.terminate()
        process.wait(30)


@pytest.fixture(params=["embedded", "llama.cpp", "Ollama"])
def model(request, stack):
    if request.param == "embedded":
        return stack.enter_context(connected(model=SMALL_MODEL, window=WINDOW))
    if request.param == "Ollama":
        return stack.enter_context(connected(request.getfixturevalue("ollama"), "small"))
    server = request.getfixturevalue("llama_cpp")
    return stack.enter_context(connected(server.url, api_key=server.key))


def test_the_window_the_cap_and_the_schema_hold(model):
    assert model.window == WINDOW
    assert model.say(ask("Tell a long story."), 5).usage.completion_tokens == 5
    [call] = model.call(ask("Open a.py. Reply in JSON on one line."), [OPEN], 100).value
    assert set(call.args["paths"]) <= {"a.py", "メモ.md"}
    assert call.args["code"] in {first + second for first in "abc" for second in "abc"}
    assert model.call(ask("Stop. Reply in JSON on one line."), [STOP, OPEN], 100).value
    assert model.last_mode in ("grammar", "schema")
    with pytest.raises(PromptTooLongError):
        model.say(ask(PROSE * 40), 8)


def test_the_estimate_is_safe_and_comes_close(model):
    for text in ["倉庫の在庫を毎晩数えて報告する。" * 6, "id,total\n" + "20417,993.50\n" * 12]:
        estimate = model.estimate(text)
        assert model.say(ask(text), 1).usage.prompt_tokens <= estimate + 22  # with the template
    for _ in range(2):  # the second time, the prompt is in the server's cache
        real = model.say(ask(PROSE * 12), 1).usage.prompt_tokens - 18
        assert real <= model.estimate(PROSE * 12) <= real * 1.15


def test_the_doctor_finds_schema_support_and_a_speed(model):
    checkup = examine(model)
    assert (checkup.server_window, checkup.schema_support) == (WINDOW, True)
    assert checkup.output_tokens_per_second > 0


def test_ollamas_silent_cut_is_noticed_from_the_count_alone(ollama, monkeypatch):
    monkeypatch.setattr("onscope.llm.servers.Server.loaded_window", lambda _: None)
    with connected(ollama, "small", window=8192) as model:
        with pytest.raises(PromptTooLongError, match="read only"):
            model.say(ask(PROSE * 100), 1)
        assert model.window < 1600


def test_an_unknown_ollama_model_is_one_error(ollama):
    with pytest.raises(OnscopeError, match="small:latest"), connected(ollama, "absent"):
        pass


def test_llama_cpps_overflow_error_teaches_the_window(llama_cpp, monkeypatch):
    monkeypatch.setattr("onscope.llm.servers.Server.loaded_window", lambda _: None)
    with connected(llama_cpp.url, api_key=llama_cpp.key, window=8192) as model:
        with pytest.raises(PromptTooLongError):
            model.say(ask(PROSE * 50), 1)
        assert model.window == WINDOW


def test_the_embedded_server_is_closed_to_others(llama_cpp):
    with pytest.raises(OnscopeError, match="key"), connected(llama_cpp.url) as model:
        model.say(ask("Hi"), 1)
    page = {"origin": "http://page.invalid"}
    response = httpx2.get(f"{llama_cpp.url}/health", headers=page, trust_env=False)
    assert response.headers.get("access-control-allow-origin") not in ("*", page["origin"])
    process = psutil.Process(llama_cpp.process.pid)
    assert {connection.laddr.ip for connection in process.net_connections()} == {"127.0.0.1"}
    assert llama_cpp.key not in " ".join(process.cmdline())


def test_the_embedded_server_writes_one_line_and_survives_a_crash():
    before = set(psutil.Process().children())
    with connected(model=SMALL_MODEL, window=WINDOW) as model:
        [child] = set(psutil.Process().children()) - before
        child.kill()
        reply = model.fill(ask("List the files as indented JSON."), obj(paths=PATHS), 60)
        assert reply.text == json.dumps(reply.value, ensure_ascii=False)
        assert guards(reply) == ["retry"]
        beyond_the_grammar = obj(mark=TEXT | {"pattern": r"^\Ax$"}, no={"enum": []})
        odd = model.fill(ask("Reply in JSON."), beyond_the_grammar, 40)
        assert "fallback" in guards(odd)
    assert set(psutil.Process().children()) == before


def test_the_embedded_server_ends_with_a_killed_parent():
    script = (
        "from onscope.llm.embedded import serve\n"
        f"with serve({SMALL_MODEL!r}, 256, lambda _: None) as server:\n"
        "    print(server.process.pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return child.status() == psutil.STATUS_ZOMBIE
        return True

    wait_until(has_ended)


def test_a_file_that_is_no_model_is_one_error(tmp_path):
    (tmp_path / "bad.gguf").write_text("not a model")
    with pytest.raises(OnscopeError, match="cannot load"), connected(model=f"{tmp_path}/bad.gguf"):
        pass
