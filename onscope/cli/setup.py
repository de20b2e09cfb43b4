"""`onscope doctor`, `graph` and `trust`."""

import json
import sys
from typing import cast

from onscope import settings
from onscope.cli.parser import Options, settings_in, wants_json
from onscope.cli.text import plain


def doctor(options: Options) -> int:
    from onscope.context import open_model
    from onscope.llm.connect import ServerModel
    from onscope.llm.doctor import examine

    with open_model(settings.load_settings(settings_in(options), _notify), _notify) as model:
        checkup = examine(cast(ServerModel, model))
    if wants_json(options):
        print(checkup.model_dump_json())
        return 0
    reading, writing = checkup.prompt_tokens_per_second, checkup.output_tokens_per_second
    speed = f"{reading:.0f} prompt and {writing:.0f} output tokens/s" if reading and writing else ""
    rows = {
        "Server": f"{checkup.server} ({'embedded' if checkup.embedded else checkup.url})",
        "Model": checkup.model,
        "Window": f"{checkup.window:,} tokens" + " (not reported)" * (not checkup.server_window),
        "Token counts": "exact" if checkup.counts_tokens else "estimated",
        "Schemas": "enforced" if checkup.schema_support else "not enforced",
        "Speed": speed or "unknown, as the server reports no usage",
    }
    for name, value in [*rows.items(), *(("Advice", advice) for advice in checkup.advice)]:
        print(plain(f"{name:13} {value}"))
    return 0


def graph(options: Options) -> int:
    from onscope.graph import build_graph

    drawing = build_graph().compile().get_graph()
    print(json.dumps(drawing.to_json()) if wants_json(options) else drawing.draw_mermaid())
    return 0


def trust(options: Options) -> int:
    folder = settings.workspace_folder(options.workspace)
    settings.trust(folder)
    print(plain(f"Settings in {folder} may now name a server, a key and commands."))
    return 0


def _notify(text: str) -> None:
    print(plain(text), file=sys.stderr)
