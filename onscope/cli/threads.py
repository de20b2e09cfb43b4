"""`onscope threads`, `show` and `undo`: what is stored. None of them needs a model."""

import json
import sys

from onscope.agent import Agent, database
from onscope.checkpoints import open_saver
from onscope.cli.parser import Options, settings_in, thread_in, wants_json
from onscope.cli.running import print_result
from onscope.cli.text import plain
from onscope.settings import load_settings
from onscope.words import clip


def threads(options: Options) -> int:
    settings = load_settings(settings_in(options), lambda text: print(text, file=sys.stderr))
    with open_saver(database(settings, create=False)) as saver:
        found = saver.threads()
    if wants_json(options):
        rows = [
            {"thread": t.id, "status": t.status, "goal": t.goal, "updated": t.updated.isoformat()}
            for t in found
        ]
        print(json.dumps({"threads": rows}, ensure_ascii=False))
        return 0
    for each in found:
        when = each.updated.astimezone()
        print(plain(f"{each.id}  {when:%Y-%m-%d %H:%M}  {each.status:10}  {clip(each.goal, 60)}"))
    return 0


def show(options: Options) -> int:
    result = Agent(**settings_in(options)).show(thread_in(options))
    if not wants_json(options):
        for number, call in enumerate(result.ledger, 1):
            args = clip(json.dumps(call.args, ensure_ascii=False), 100)
            print(plain(f"{number:3} {'ok' if call.ok else 'failed'} {call.tool} {args}"))
        for event in result.events:
            print(plain(f"  ! {event.guard}: {event.detail}"))
        print()
    return print_result(result, options)


def undo(options: Options) -> int:
    undone = Agent(**settings_in(options)).undo(thread_in(options))
    if wants_json(options):
        print(undone.model_dump_json())
    else:
        lines = [f"Restored {path}" for path in undone.restored]
        lines += [f"Left {path} alone: it has been changed since." for path in undone.conflicts]
        print(plain("\n".join(lines) or "Nothing to undo."))
    return 1 if undone.conflicts else 0
