"""The Python interface: one object that runs, resumes and undoes threads in a workspace."""

import logging
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

from langchain_core.messages import HumanMessage, convert_to_messages
from langgraph.types import Command

from onscope.checkpoints import Saver, open_saver
from onscope.context import Context, open_model, open_toolbox
from onscope.errors import OnscopeError
from onscope.graph import TOOLS, build_graph
from onscope.llm import Model
from onscope.prompt.goal_size import EMPTY_GOAL, check_goal
from onscope.result import Approval, Result, result_of
from onscope.settings import load_settings
from onscope.state import Update
from onscope.stored import (
    Standing,
    check_place,
    config_of,
    database,
    find_thread,
    latest_to_change,
    standing,
)
from onscope.tools.checks import CheckFunction
from onscope.tools.journal import Journal, Undone
from onscope.tools.tool import ToolLike
from onscope.tools.toolbox import Toolbox
from onscope.tools.workspace import Workspace

LOG = logging.getLogger("onscope")
ROUTINE_STEPS = 100_000  # the calls of routines, which `max_steps` does not count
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
        on_notice: Callable[[str], None] = LOG.warning,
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
            raise OnscopeError(EMPTY_GOAL)
        thread = thread or str(uuid.uuid4())
        with self._saver(create=True) as saver, saver.hold(thread), self._context() as context:
            check_goal(goal, context.model)
            messages = [*convert_to_messages(history), HumanMessage(goal)]
            return self._drive(saver, context, thread, {"messages": messages})

    def resume(self, thread: str | None = None, *, approve: bool | None = None) -> Result:
        """Goes on after an interruption. `approve` answers the question that it is waiting on."""
        with self._saver() as saver:
            thread = find_thread(saver, thread)
            with saver.hold(thread):
                found = standing(saver, thread, self._workspace)
                if found.state.report:
                    return self._result(thread, found)
                check_place(found, self._settings)
                answer = None
                if found.waiting:
                    if approve is None and not self._settings.yes:
                        if self._approve is None:
                            return self._result(thread, found)
                        approve = self._approve(found.waiting)
                    elif approve is False and self._settings.yes:
                        raise OnscopeError("That is both a yes and a no. Give one of them.")
                    answer = _answer(found.waiting, approve is not False)
                with self._context() as context:
                    return self._drive(saver, context, thread, answer)

    def show(self, thread: str | None = None) -> Result:
        with self._saver() as saver:
            thread = find_thread(saver, thread)
            return self._result(thread, standing(saver, thread, self._workspace))

    def undo(self, thread: str | None = None) -> Undone:
        """Restores the files that a thread changed, but none that has been changed since.

        By default it is the latest thread that changed anything.
        """
        workspace = self._workspace
        with self._saver() as saver:
            thread = find_thread(saver, thread) if thread else latest_to_change(saver, workspace)
            with saver.hold(thread):
                journal = Journal(workspace, thread)
                if not journal.records():
                    check_place(standing(saver, thread, workspace), self._settings)
                return journal.undo()

    def _drive(self, saver: Saver, context: Context, thread: str, start: Any) -> Result:
        graph = build_graph().compile(saver)
        config = config_of(thread)
        config["metadata"] = {"workspace": str(self._workspace.root)}
        config["recursion_limit"] = (self._settings.max_steps + ROUTINE_STEPS) * NODES_PER_STEP
        while True:
            for step in graph.stream(
                start, config, context=context, stream_mode="updates", durability="sync"
            ):
                for node, update in step.items():
                    if self._on_update and not node.startswith("__"):
                        self._on_update(node, update or {})
            found = standing(saver, thread, self._workspace)
            if not found.waiting or self._approve is None:
                return self._result(thread, found)
            start = _answer(found.waiting, self._approve(found.waiting))

    def _result(self, thread: str, found: Standing) -> Result:
        return result_of(thread, found.state, found.waiting, str(self._workspace.root))

    @contextmanager
    def _context(self) -> Iterator[Context]:
        with ExitStack() as stack:
            model = self._model or stack.enter_context(open_model(self._settings, self._notify))
            toolbox = stack.enter_context(open_toolbox(self._toolbox, self._settings))
            yield Context(model, toolbox, self._settings, self._checks)

    @contextmanager
    def _saver(self, create: bool = False) -> Iterator[Saver]:
        with open_saver(database(self._settings, create)) as saver:
            yield saver


def _answer(question: Approval, approved: bool) -> Command[Any]:
    return Command(resume={"approved": question.preview} if approved else "no")


def _by_name(checks: Iterable[CheckFunction]) -> dict[str, CheckFunction]:
    named: dict[str, CheckFunction] = {}
    for check in checks:
        name = getattr(check, "__name__", "check")
        named[f"{name} {len(named) + 1}" if name in named else name] = check
    return named
