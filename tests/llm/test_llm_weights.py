"""From a model's name to a GGUF file: a tiny made-up model, and a hub on loopback."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gguf
import numpy as np
import pytest
from huggingface_hub import constants

from onscope.errors import OnscopeError
from onscope.llm import convert
from onscope.llm.weights import FALLBACK_MODEL, choose_gguf, find_weights

CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "vocab_size": 4,
    "max_position_embeddings": 512,
    "num_hidden_layers": 1,
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_attention_heads": 8,
    "rms_norm_eps": 1e-5,
}
TOKENIZER = {
    "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
    "model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]},
    "added_tokens": [{"id": 3, "content": "<end>", "special": True}],
}
ROW_NUMBERS = np.repeat(np.arange(32, dtype=np.float32), 32).reshape(32, 32)


def model_files(**config):
    tensors = {
        "model.embed_tokens.weight": ROW_NUMBERS[:4],
        "model.layers.0.self_attn.q_proj.weight": ROW_NUMBERS,
        "model.layers.0.self_attn.v_proj.weight": ROW_NUMBERS,
        "model.norm.weight": ROW_NUMBERS[1],
    }
    index, data = {}, b""
    for name, tensor in tensors.items():
        span = [len(data), len(data) + tensor.nbytes]
        index[name] = {"dtype": "F32", "shape": tensor.shape, "data_offsets": span}
        data += tensor.tobytes()
    header = json.dumps(index).encode()
    return {
        "config.json": json.dumps(CONFIG | config).encode(),
        "tokenizer.json": json.dumps(TOKENIZER).encode(),
        "model.safetensors": len(header).to_bytes(8, "little") + header + data,
    }


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path, cache):
    (tmp_path / "tiny").mkdir()
    for name, content in model_files().items():
        (tmp_path / "tiny" / name).write_bytes(content)
    return tmp_path / "tiny"


def test_a_folder_is_converted_once_into_llama_cpps_layout(folder, notices):
    path = find_weights(str(folder), notices.append)
    assert (find_weights(str(folder), notices.append), len(notices)) == (path, 1)
    assert find_weights(str(path), notices.append) == path
    reader = gguf.GGUFReader(path)
    assert reader.fields["tokenizer.ggml.tokens"].contents() == ["a", "b", "ab", "<end>"]
    stored = {tensor.name.split(".")[-2]: tensor.tensor_type.name for tensor in reader.tensors}
    assert stored == {
        "token_embd": "Q8_0",
        "attn_q": "Q4_0",
        "attn_v": "Q4_0",
        "output_norm": "F32",
    }
    weights = {t.name: gguf.dequantize(t.data, t.tensor_type) for t in reader.tensors}
    assert list(weights["blk.0.attn_q.weight"][:8, 0]) == [0, 2, 1, 3, 4, 6, 5, 7]
    assert list(weights["blk.0.attn_v.weight"][:8, 0]) == list(range(8))


def test_an_interrupted_conversion_leaves_no_model(folder, cache, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(convert, "_load", interrupt)
    with pytest.raises(KeyboardInterrupt):
        find_weights(str(folder), print)
    assert {file.suffix for file in cache.glob("*/*/*")} <= {".lock"}


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_file_gets_an_error(folder, cache, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(OnscopeError, match="Cannot convert"):
        find_weights(str(folder), print)
    assert not list(cache.rglob("*.gguf"))


def test_a_cache_that_cannot_be_written_gets_an_error(folder, cache):
    cache.write_text("a file, where a folder should be")
    with pytest.raises(OnscopeError, match="HF_HOME"):
        find_weights(str(folder), print)


@pytest.mark.parametrize("name", ["llama3:8b", "models/gone.gguf", "a/b/c", "a/..", "x" * 300])
def test_a_name_that_is_no_model_gets_an_error(name):
    with pytest.raises(OnscopeError, match=r"--base-url|--model"):
        find_weights(name, print)


SPLIT = ["m-F16-00001-of-00002.gguf", "m-F16-00002-of-00002.gguf"]


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [(None, ["m-Q4_K_M.gguf"]), ("q8_0", ["m-Q8_0.gguf"]), ("F16", SPLIT), ("Q4", [])],
)
def test_a_gguf_file_is_chosen_by_its_quantization(wanted, chosen):
    files = ["README.md", "mmproj-F16.gguf", "m-Q8_0.gguf", "m-Q4_K_M.gguf", *SPLIT]
    assert choose_gguf(files, wanted) == chosen


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        repo, _, name = path.removeprefix("/api/models").strip("/").partition("/resolve/")
        files, name = hub.repos.get(repo), name.partition("/")[2]
        listing = {"id": repo, "siblings": [{"rfilename": file} for file in files or []]}
        body = files[name] if name else json.dumps(listing).encode()
        self.send_response(200 if files else 404)
        self.send_header("content-length", len(body))
        self.send_header("etag", hashlib.sha256(body).hexdigest())
        self.send_header("x-repo-commit", "c" * 40)
        self.end_headers()
        if self.command == "HEAD":
            return
        hub.fetched.append(name)
        if name and hub.halfway:
            self.wfile.write(body[: len(body) // 2])
            hub.halfway()
        else:
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    """The hub's client reads its address on import, so `find` runs it in a new process."""
    script = "import sys, onscope.llm.weights as w; print(w.find_weights(sys.argv[1], print))"

    def find(name):
        url = f"http://127.0.0.1:{server.server_port}"
        env = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        env |= {"HF_ENDPOINT": url, "HF_HOME": str(tmp_path), "no_proxy": "127.0.0.1"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        server.client = subprocess.Popen([sys.executable, "-c", script, name], env=env, **pipes)
        return server.client.communicate(timeout=120)[0].splitlines()

    with ThreadingHTTPServer(("127.0.0.1", 0), HubHandler) as server:
        server.repos, server.fetched, server.halfway, server.find = {}, [], None, find
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_fallback_model_is_announced_each_time_and_fetched_once(hub):
    hub.repos[FALLBACK_MODEL] = model_files()
    first, second = hub.find(""), hub.find("")
    assert first[-1].endswith("SmolLM2-1.7B-Instruct-Q4_0.gguf")
    assert second == [first[0], first[-1]]
    assert FALLBACK_MODEL in second[0]
    assert hub.fetched.count("model.safetensors") == 1


def test_a_killed_download_is_not_taken_for_a_model(hub, tmp_path):
    content = bytes(24_000_000)
    hub.repos["me/big"] = {"big-Q4_0.gguf": content}
    hub.halfway = lambda: hub.client.kill()
    hub.find("me/big")
    assert not list(tmp_path.rglob("*.gguf"))
    hub.halfway = None
    lines = hub.find("me/big")
    assert "(24 MB)" in "".join(lines)
    assert "  24 of 24 MB" in lines
    assert next(tmp_path.rglob("*.gguf")).read_bytes() == content


def test_another_architecture_is_refused_before_its_weights_are_fetched(hub):
    hub.repos["me/other"] = model_files(architectures=["GPT2LMHeadModel"])
    assert "GGUF build" in hub.find("me/other")[-1]
    assert "model.safetensors" not in hub.fetched
