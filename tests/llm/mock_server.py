"""A model server on loopback that plays a script, in the dialect of a real one.

    with MockServer(says("hello"), calls(("read_file", {"path": "a.py"}))) as server:
        ...  # use server.url; server.chats holds each request's body

The last reply repeats for ever. A reply may be a function from the request's body to a reply.
"""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "mock-model"


@dataclass
class Response:
    body: object = None  # bytes go out as they are, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG, DROP, TRICKLE = Response("hang"), Response("drop"), Response("trickle")


def says(content, *, finish="stop", usage=None, **message):
    """`usage` is (prompt tokens, completion tokens). Content that is not text becomes JSON."""
    text = content if isinstance(content, str | None) else json.dumps(content)
    message = {"role": "assistant", "content": text, **message}
    body = {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return Response(body)


def calls(*pairs, ids=None, finish="tool_calls", usage=None):
    """Native tool calls, from (name, arguments) pairs."""
    listed = [
        {
            "type": "function",
            "function": {"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)},
            **({} if id_ is None else {"id": id_}),
        }
        for (name, a), id_ in zip(pairs, ids or map(str, range(len(pairs))), strict=True)
    ]
    return says(None, finish=finish, usage=usage, tool_calls=listed)


def fails(status, message, **details):
    return Response({"error": {"message": message, **details}}, status)


def count_words(body):
    """The mock's tokenizer."""
    return sum(len(message["content"].split()) for message in body["messages"])


class MockServer:
    def __init__(self, *replies, kind="llama.cpp", window=8192, models=(MODEL,), routes=None):
        self.replies = list(replies)
        self.kind, self.window, self.models = kind, window, list(models)
        self.routes = routes or {}  # path -> reply, in place of the dialect's own
        self.chats = []
        self.requests = []  # (path, headers) of everything that arrived
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    def start(self):
        """After `stop`, it comes back at the same address."""
        self.stopped = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._http.mock, self.port = self, self._http.server_port
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def stop(self, *_):
        self.stopped.set()
        self._http.shutdown()
        self._http.server_close()

    __enter__, __exit__ = start, stop

    def answer(self, path, body):
        if path in self.routes:
            reply = self.routes[path]
        elif path == "/v1/chat/completions":
            self.chats.append(body)
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        elif own := self._own_api(path, body):
            reply = Response(own)
        else:
            reply = Response({"error": "no such path"}, 200 if self.kind == "LM Studio" else 404)
        return reply(body) if callable(reply) else reply

    def _own_api(self, path, body):
        loaded = self.models if self.chats else []  # Ollama and LM Studio load on first use
        match self.kind, path:
            case "vLLM", "/v1/models":
                return {"data": [{"id": m, "max_model_len": self.window} for m in self.models]}
            case _, "/v1/models":
                return {"data": [{"id": name} for name in self.models]}
            case "vLLM", "/tokenize":
                return {"count": count_words(body)}
            case "llama.cpp", "/props":
                return {"default_generation_settings": {"n_ctx": self.window}}
            case "llama.cpp", "/v1/chat/completions/input_tokens":
                return {"input_tokens": count_words(body)}
            case "Ollama", "/api/ps":
                return {"models": [{"name": m, "context_length": self.window} for m in loaded]}
            case "LM Studio", "/api/v1/models":
                config = {"context_length": self.window}
                instances = [{"id": name, "config": config} for name in loaded]
                model = {"key": MODEL, "max_context_length": 131072, "loaded_instances": instances}
                return {"models": [model]}
        return None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, path = self.server.mock, self.path.partition("?")[0]
        mock.requests.append((path, {name.lower(): v for name, v in self.headers.items()}))
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        reply = mock.answer(path, json.loads(sent) if sent else None)
        with suppress(ConnectionError):  # the client gave up
            self._play(reply, mock.stopped)

    do_GET = do_POST

    def _play(self, reply, stopped):
        if reply is HANG:
            stopped.wait()
        elif reply is DROP:
            self.connection.shutdown(socket.SHUT_RDWR)
        elif reply is TRICKLE:
            self._begin(reply)
            while not stopped.wait(0.02):
                self.wfile.write(b" ")
        else:
            self._begin(reply)
            raw = isinstance(reply.body, bytes)
            self.wfile.write(reply.body if raw else json.dumps(reply.body).encode())

    def _begin(self, reply):
        self.send_response(reply.status)
        for name, value in ({"content-type": "application/json"} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
