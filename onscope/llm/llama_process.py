"""The child process that runs llama.cpp's server. `embedded` starts it as a script.

Its settings arrive as a line on stdin, which keeps the key out of the process list.
"""

import json
import os
import sys
import threading
from typing import Any

import xllamacpp

PROMPT_CACHE_MIB = 2048  # the nodes take turns with different prefixes; this keeps each one warm


def server_params(settings: dict[str, Any]) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = settings["weights"]
    params.model_alias = {settings["name"]}
    params.n_ctx = settings["window"]
    params.n_parallel = 1  # slots would divide the window between them
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = settings["threads"]
    params.n_gpu_layers = -1  # as many as fit; none on a wheel without a GPU backend
    params.enable_reasoning = 0
    params.default_template_kwargs = {"enable_thinking": "false"}

    params.hostnames = ["127.0.0.1"]
    params.port = settings["port"]
    params.api_keys = [settings["key"]]
    params.cors_origins = "http://onscope.invalid"  # a reserved name, so no page has this origin
    params.cors_origins_explicit = True
    params.cors_credentials = False
    params.ui = False
    params.endpoint_slots = False
    params.offline = True
    return params


def main() -> None:
    params = server_params(json.loads(sys.stdin.readline()))
    threading.Thread(target=exit_with_parent, daemon=True).start()
    server = xllamacpp.Server(params)
    print(f"listening on {server.listening_address}", flush=True)
    threading.Event().wait()


def exit_with_parent() -> None:
    """However the parent ends, the system closes its end of the pipe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
