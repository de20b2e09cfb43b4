"""`onscope threads`, `show`, `undo` and `resume --no`: working with what is stored."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path

from onscope.agent import Agent
from onscope.checkpoints import Saver, open_saver
from onscope.cli.parser import Options, settings_in, thread_in, wants_json
from onscope.cli.running import print_result, watched_agent
from onscope.cli.text import plain
from onscope.errors import OnscopeError
from onscope.result import Result
from onscope.settings import Settings, load_settings
from onscope.stored import check_place, database, find_thread, standing
from onscope.tools.journal import Journal
from onscope.tools.workspace import Workspace
from onscope.words import clip


def threads(options: Options) -> int:
    settings = load_settings(settings_in(options), _notify)
    with open_saver(database(settings, create=False)) as saver:
        if options.delete:
            _delete(saver, options.delete, settings)
        elif options.prune is not None:
            _prune(saver, options.prune)
        found = saver.threads()
    if wants_json(options):
        rows = [
            {"thread": t.id, "status": t.status, "goal": t.goal, "updated": t.updated.isoformat()}
            for t in found
        ]
        print(json.dumps({"threads": rows}, ensure_ascii=False))
    elif not options.delete and options.prune is None:
        for each in found:
            when = f"{each.updated.astimezone():%Y-%m-%d %H:%M}"
            print(plain(f"{each.id}  {when}  {each.status:10}  {clip(each.goal, 60)}"))
    return 0


def _delete(saver: Saver, names: list[str], settings: Settings) -> None:
    """All of them or none: every refusal comes before anything is erased."""
    workspace = Workspace(settings.workspace)
    journals = {t: Journal(workspace, t) for t in (find_thread(saver, name) for name in names)}
    with ExitStack() as holds:
        for thread, journal in journals.items():
            holds.enter_context(saver.hold(thread))
            if settings.yes:  # nothing is read, so that a damaged thread can be deleted too
                continue
            check_place(standing(saver, thread, workspace), settings)
            if any(record.swaps and not record.undone for record in journal.records()):
                raise OnscopeError(
                    f"Thread {thread} holds the only copies of the files that it changed or "
                    "trashed. Undo it first, or add --yes to give them up."
                )
        for thread, journal in journals.items():
            saver.delete_thread(thread)
            journal.forget()
            _notify(f"Deleted {thread}")
    saver.shrink()


def _prune(saver: Saver, names: list[str]) -> None:
    ended = [each.id for each in saver.threads() if each.status in ("done", "incomplete")]
    for thread in [find_thread(saver, name) for name in names] or ended:
        saver.prune([thread])
        _notify(f"Pruned {thread}")
    saver.shrink()


def show(options: Options) -> int:
    result = Agent(**settings_in(options)).show(thread_in(options))
    if options.html:
        _write_page(Path(options.html), result, load_settings(settings_in(options), lambda _: None))
        if wants_json(options):
            print(result.model_dump_json())
        return 0
    if not wants_json(options):
        for number, call in enumerate(result.ledger, 1):
            args = clip(json.dumps(call.args, ensure_ascii=False), 100)
            print(plain(f"{number:3} {'ok' if call.ok else 'failed'} {call.tool} {args}"))
        for event in result.events:
            print(plain(f"  ! {event.guard}: {event.detail}"))
        print()
    return print_result(result, options)


def _write_page(file: Path, result: Result, settings: Settings) -> None:
    from onscope.page import render_page

    with open_saver(database(settings, create=False)) as saver:
        page = plain(render_page(saver, result, settings))
    try:
        file.write_text(page, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise OnscopeError(
            f"Cannot write {file} ({error.strerror}). Give --html a file in a folder that exists."
        ) from error
    _notify(f"Wrote {file}")


def refuse(options: Options) -> int:
    with watched_agent(settings_in(options)) as agent:
        result = agent.resume(thread_in(options), approve=False)
    return print_result(result, options)


def undo(options: Options) -> int:
    undone = Agent(**settings_in(options)).undo(thread_in(options))
    if wants_json(options):
        print(undone.model_dump_json())
    else:
        lines = [f"{'Removed' if p in undone.removed else 'Restored'} {p}" for p in undone.restored]
        lines += [
            f"Left {path} alone: it has been changed since, or cannot be written."
            for path in undone.conflicts
        ]
        lines = lines or [
            f"Nothing to undo in thread {undone.thread}. "
            "For an earlier one, name it: `onscope threads` lists them."
        ]
        lines += [f"Cannot undo {clip(call, 200)}" for call in undone.irreversible]
        print(plain("\n".join(lines)))
    return 1 if undone.conflicts else 0


def _notify(text: str) -> None:
    print(plain(text), file=sys.stderr)
