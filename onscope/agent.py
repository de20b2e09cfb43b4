"""The Python interface: one object that runs, resumes and undoes threads in a workspace."""

import logging
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

from langchain_core.messages import HumanMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig
from langgraph.types import Command

from onscope.checkpoints import Saver, open_saver
from onscope.context import Context, open_model
from onscope.errors import OnscopeError
from onscope.graph import TOOLS, build_graph
from onscope.llm import Model
from onscope.nodes.scoper import check_goal
from onscope.result import Approval, Result, result_of
from onscope.settings import Settings, load_settings
from onscope.state import State, Update
from onscope.tools.checks import CheckFunction
from onscope.tools.journal import Journal, Undone
from onscope.tools.tool import ToolLike
from onscope.tools.toolbox import Toolbox
from onscope.tools.workspace import Workspace

NODES_PER_STEP = 20  # well above the most that one step passes through


class Agent:
    """Keyword settings are those of docs/settings.md.

    tools: replaces the default list.
    checks: functions that must pass before a run is done.
    approve: is asked before a call that needs approval. Without it the run ends as `waiting`.
    on_update: is told the name and the update of each node as it finishes.
    on_notice: is told of downloads and of settings that were ignored.

    In a `with` block the model stays loaded from one run to the next.
    """

    def __init__(
        self,
        tools: Iterable[ToolLike] | None = None,
        *,
        checks: Iterable[CheckFunction] = (),
        approve: Callable[[Approval], bool] | None = None,
        on_update: Callable[[str, Update], None] | None = None,
        on_notice: Callable[[str], None] = logging.getLogger("onscope").warning,
        model: str | Path | Model | None = None,
        **settings: Any,
    ) -> None:
        named = isinstance(model, str | Path)
        self._settings = load_settings(
            {"model": str(model) if named else None, **settings}, on_notice
        )
        self._model = None if isinstance(model, str | Path) else model
        self._toolbox = Toolbox(TOOLS if tools is None else tools)
        self._checks = _by_name(checks)
        self._approve, self._on_update, self._notify = approve, on_update, on_notice
        self._workspace = Workspace(self._settings.workspace)
        self._open = ExitStack()

    def __enter__(self) -> Self:
        if self._model is None:
            self._model = self._open.enter_context(open_model(self._settings, self._notify))
            self._open.callback(setattr, self, "_model", None)
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def run(
        self, goal: str, *, thread: str | None = None, history: Sequence[dict[str, str]] = ()
    ) -> Result:
        """`history` is earlier turns, each with a role and a content."""
        if not goal.strip():
            raise OnscopeError('The goal is empty. Say what to do, as in "List the unused files".')
        thread = thread or str(uuid.uuid4())
        with self._saver(create=True) as saver, saver.hold(thread), self._context() as context:
            check_goal(goal, context)
            messages = [*convert_to_messages(history), HumanMessage(goal)]
            return self._drive(saver, context, thread, {"messages": messages})

    def resume(self, thread: str | None = None, *, approve: bool | None = None) -> Result:
        """Goes on after an interruption. `approve` answers the question that it is waiting on."""
        with self._saver() as saver:
            thread = _known(saver, thread)
            with saver.hold(thread):
                state, waiting = _load(saver, thread)
                if state.report:
                    return self._result(thread, state, None)
                if waiting and approve is None and not self._settings.yes:
                    if self._approve is None:
                        return self._result(thread, state, waiting)
                    approve = self._approve(waiting)
                with self._context() as context:
                    answer = _answer(approve is not False) if waiting else None
                    return self._drive(saver, context, thread, answer)

    def show(self, thread: str | None = None) -> Result:
        with self._saver() as saver:
            thread = _known(saver, thread)
            return self._result(thread, *_load(saver, thread))

    def undo(self, thread: str | None = None) -> Undone:
        """Restores the files that a thread changed, but none that has been changed since."""
        with self._saver() as saver:
            thread = _known(saver, thread)
            with saver.hold(thread):
                return Journal(self._workspace, thread).undo()

    def _drive(self, saver: Saver, context: Context, thread: str, start: Any) -> Result:
        graph = build_graph().compile(saver)
        config = _config(thread)
        config["recursion_limit"] = (self._settings.max_steps + 5) * NODES_PER_STEP
        while True:
            for step in graph.stream(
                start, config, context=context, stream_mode="updates", durability="sync"
            ):
                for node, update in step.items():
                    if self._on_update and not node.startswith("__"):
                        self._on_update(node, update or {})
            state, waiting = _load(saver, thread)
            if not waiting or self._approve is None:
                return self._result(thread, state, waiting)
            start = _answer(self._approve(waiting))

    def _result(self, thread: str, state: State, waiting: Approval | None) -> Result:
        return result_of(thread, state, waiting, str(self._workspace.root))

    @contextmanager
    def _context(self) -> Iterator[Context]:
        with ExitStack() as stack:
            model = self._model or stack.enter_context(open_model(self._settings, self._notify))
            yield Context(model, self._toolbox, self._settings, self._checks)

    @contextmanager
    def _saver(self, create: bool = False) -> Iterator[Saver]:
        with open_saver(database(self._settings, create)) as saver:
            yield saver


def database(settings: Settings, create: bool) -> str:
    workspace = Workspace(settings.workspace)
    db = settings.db or str(workspace.root / ".onscope" / "checkpoints.sqlite")
    if not create and "://" not in db and not Path(db).exists():
        raise OnscopeError(f"Nothing has been run yet: there is no {db}. Check -C and --db.")
    if not settings.db:
        workspace.private_folder()
    return db


def _known(saver: Saver, thread: str | None) -> str:
    """The latest thread, or the one that this is the id or the start of."""
    ids = [info.id for info in saver.threads()]
    fitting = [each for each in ids if each == thread] or [
        e for e in ids if e.startswith(thread or "")
    ]
    if not fitting or (thread and len(fitting) > 1):
        which = f"no single thread {thread}" if thread else "no thread yet"
        raise OnscopeError(f"There is {which}. `onscope threads` lists them.")
    return fitting[0]


def _load(saver: Saver, thread: str) -> tuple[State, Approval | None]:
    snapshot = build_graph().compile(saver).get_state(_config(thread))
    waiting = [Approval(**question.value) for question in snapshot.interrupts]
    state = State(**snapshot.values)
    if snapshot.next:  # a report left from an earlier goal of the thread is not this one's
        state.report = None
    return state, next(iter(waiting), None)


def _config(thread: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread}}


def _answer(approved: bool) -> Command[Any]:
    return Command(resume="yes" if approved else "no")


def _by_name(checks: Iterable[CheckFunction]) -> dict[str, CheckFunction]:
    named: dict[str, CheckFunction] = {}
    for check in checks:
        name = getattr(check, "__name__", "check")
        named[f"{name} {len(named) + 1}" if name in named else name] = check
    return named
