"""The embedded server's process, with what the peers need: a tool template and a larger cache."""

from pathlib import Path
from typing import Any

from onscope.llm import llama_process

CACHE_MIB = 6144  # the agents take turns, and none may push another's long prefix out
usual_params = llama_process.server_params


def server_params(settings: dict[str, Any]) -> Any:
    params = usual_params(settings)
    params.cache_ram_mib = CACHE_MIB
    if "smollm2" in settings["name"].lower():  # its own template has no tools
        params.chat_template = Path(__file__).with_name("smollm2.jinja").read_text()
    return params


if __name__ == "__main__":
    llama_process.server_params = server_params
    llama_process.main()
