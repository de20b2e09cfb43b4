"""Finding a stored thread, and reading where it stands."""

from dataclasses import dataclass
from pathlib import Path

from langchain_core.runnables import RunnableConfig

from onscope.checkpoints import Saver
from onscope.errors import OnscopeError
from onscope.graph import build_graph
from onscope.nodes.applier import record_key
from onscope.result import Approval
from onscope.settings import Settings
from onscope.state import State
from onscope.tools.journal import Journal
from onscope.tools.workspace import Workspace


@dataclass(frozen=True)
class Standing:
    state: State
    waiting: Approval | None
    workspace: str | None  # where it last ran; a server does not say


def database(settings: Settings, create: bool) -> str:
    workspace = Workspace(settings.workspace)
    db = settings.db or str(workspace.root / ".onscope" / "checkpoints.sqlite")
    if not create and "://" not in db and not Path(db).expanduser().exists():
        raise OnscopeError(f"Nothing has been run yet: there is no {db}. Check -C and --db.")
    if not settings.db:
        workspace.private_folder()
    return db


def config_of(thread: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread}}


def find_thread(saver: Saver, thread: str | None) -> str:
    """The latest thread, or the one that this is the id or the start of."""
    if thread == "":  # an unset shell variable must not come to mean the latest
        raise OnscopeError("The thread's id is empty. `onscope threads` lists them.")
    ids = [info.id for info in saver.threads()]
    fitting = [thread] if thread in ids else [e for e in ids if e.startswith(thread or "")]
    if not fitting or (thread and len(fitting) > 1):
        which = f"no single thread {thread}" if thread else "no thread yet"
        raise OnscopeError(f"There is {which}. `onscope threads` lists them.")
    return str(fitting[0])


def latest_to_change(saver: Saver, workspace: Workspace) -> str:
    """A question asked since is passed over. An undone thread is not, so undo is safe to repeat."""
    for info in saver.threads():
        if any(
            record.effects or record.outside for record in Journal(workspace, info.id).records()
        ):
            return info.id
    return find_thread(saver, None)


def standing(saver: Saver, thread: str, workspace: Workspace) -> Standing:
    snapshot = build_graph().compile(saver).get_state(config_of(thread))
    state = State(**snapshot.values)
    if snapshot.tasks:  # a report left from an earlier goal of the thread is not this one's
        state.report = None
    waiting = Approval(**snapshot.interrupts[0].value) if snapshot.interrupts else None
    if waiting and state.pending and Journal(workspace, thread).find(record_key(state)):
        waiting = None  # it was approved, and then cut short
    ran_in = dict(snapshot.metadata or {}).get("workspace")
    return Standing(state, waiting, str(ran_in) if ran_in else None)


def check_place(found: Standing, settings: Settings) -> None:
    """One --db can hold the threads of many folders, and their paths are all relative."""
    ran_in = found.workspace
    if settings.db and ran_in and Path(ran_in).is_dir() and not settings.workspace.samefile(ran_in):
        raise OnscopeError(f"That thread ran in another folder. Add -C {ran_in}.")
