"""What a tool is. Any typed function or LangChain tool becomes one."""

import asyncio
import inspect
import json
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any, NewType, get_type_hints

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_core.utils.json_schema import dereference_refs
from pydantic import ConfigDict, ValidationError, create_model

from onscope.errors import OnscopeError, ToolError
from onscope.state import FILE_ACTIONS, Effect
from onscope.tools.changes import Change
from onscope.tools.excerpt import excerpt
from onscope.tools.outcome import reports_failure
from onscope.tools.workspace import Workspace

LONGEST_RESULT = 200_000  # characters
Topic = NewType("Topic", str)  # what the step is about, for a tool that has to pick from too much
INJECTED = (Workspace, Topic)  # parameters of these types are filled by code, unseen by the model


@dataclass(frozen=True)
class Output:
    text: str
    ok: bool = True
    items: list[str] | None = None  # what it lists, for a later step to run over
    changes: list[Change] = field(default_factory=list)  # proposed; the applier makes them
    effects: list[Effect] = field(default_factory=list)  # already made, past undoing


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]  # a JSON schema
    function: Callable[[dict[str, Any], Workspace, Topic], object]
    group: str = "user"
    keywords: str = ""
    read_only: bool = False
    polled: bool = False
    # The jobs that a plan finds it by: actions such as "edit", or ways of looking such as "read".
    does: tuple[str, ...] = ()

    @property
    def is_custom(self) -> bool:
        """The user's own. The graph does not know what it does, so the model has to choose it."""
        return not self.does

    @property
    def undoable(self) -> bool:
        """Such a tool only proposes changes, so calling it is harmless."""
        return any(action in (*FILE_ACTIONS, "chart") for action in self.does)

    @property
    def edits_text(self) -> bool:
        return any(action in self.does for action in ("edit", "add", "cut"))

    @property
    def required(self) -> list[str]:
        return list(self.parameters.get("required", []))

    def role(self, parameter: str) -> str:
        return str(self.parameters["properties"][parameter].get("role", ""))

    def run(self, args: dict[str, Any], workspace: Workspace, topic: str = "") -> Output:
        """Never raises: a failure is a result, which the model gets to read."""
        try:
            output = _as_output(self.function(args, workspace, Topic(topic)))
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            output = Output(f"Bad arguments. {'; '.join(problems)}.", ok=False)
        except ToolError as error:
            output = Output(str(error), ok=False)
        except Exception as error:
            output = Output(f"{type(error).__name__}: {error}", ok=False)
        if self.is_custom and reports_failure(output.text, self.name, self.read_only):
            output = replace(output, ok=False)
        text = excerpt(output.text, topic, LONGEST_RESULT)
        return replace(output, text=text.encode(errors="replace").decode())


JOBS = (
    *FILE_ACTIONS, "list", "search", "read", "find", "run", "web", "compute",
    "describe", "query", "chart", "pick", "save", "compare",
)  # fmt: skip
ToolLike = Tool | BaseTool | Callable[..., Any]


def tool(
    function: ToolLike | None = None,
    /,
    *,
    read_only: bool | None = None,
    group: str | None = None,
    keywords: str | None = None,
    polled: bool | None = None,
    does: Iterable[str] | None = None,
) -> Callable[[ToolLike], Tool]:
    """Declares what a signature cannot say. What is not given stays as the tool had it.

    read_only: it changes nothing, so it runs without approval.
    group, keywords: more words for the router to find it by, in any language.
    polled: calling it again and again is expected, and is no loop.
    does: the jobs of a file tool, by which code plans for it (docs/forking.md).
    """
    if function is not None:
        raise OnscopeError("Write @tool() with brackets, or @tool(read_only=True).")
    options = {"read_only": read_only, "group": group, "keywords": keywords, "polled": polled}
    declared: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if does is not None:
        declared["does"] = jobs = (does,) if isinstance(does, str) else tuple(does)
        if unknown := [job for job in jobs if job not in JOBS]:
            raise OnscopeError(f"A tool cannot do {unknown[0]!r}. The jobs: {', '.join(JOBS)}.")

    def declare(given: ToolLike) -> Tool:
        made = replace(as_tool(given), **declared)
        if made.undoable and not _only_proposes(given):
            raise OnscopeError(
                f"{made.name} would run before approval. A tool that does {made.does[0]} writes "
                "nothing itself: annotate it `-> Output`, and return what `propose` gives."
            )
        return made

    return declare


def _only_proposes(given: ToolLike) -> bool:
    if isinstance(given, Tool | BaseTool):
        return isinstance(given, Tool) and given.undoable
    return get_type_hints(given).get("return") is Output


def as_tool(given: ToolLike) -> Tool:
    if isinstance(given, Tool):
        return given
    if isinstance(given, BaseTool):
        return _from_langchain(given)
    if not callable(given) or not hasattr(given, "__name__"):
        raise OnscopeError(f"{given!r} is not a tool. Give a typed function or a LangChain tool.")
    return _from_function(given)


def _from_function(function: Callable[..., Any]) -> Tool:
    hints = get_type_hints(function, include_extras=True)
    injected = {name: hint for name, hint in hints.items() if hint in INJECTED}
    fields: dict[str, Any] = {
        name: (hints.get(name, str), ... if given.default is given.empty else given.default)
        for name, given in inspect.signature(function).parameters.items()
        if name not in injected and given.kind not in (given.VAR_POSITIONAL, given.VAR_KEYWORD)
    }
    config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    arguments = create_model(function.__name__, __config__=config, **fields)

    def call(args: dict[str, Any], workspace: Workspace, topic: Topic) -> object:
        extra = {name: workspace if hint is Workspace else topic for name, hint in injected.items()}
        return _awaited(function(**dict(arguments.model_validate(args)), **extra))

    schema = dereference_refs(arguments.model_json_schema())
    parameters = {key: value for key, value in schema.items() if key not in ("$defs", "title")}
    description = (inspect.getdoc(function) or "").split("\n\n")[0]
    return Tool(function.__name__, description, parameters, call)


def _from_langchain(given: BaseTool) -> Tool:
    declared = given.metadata or {}
    only_async = getattr(given, "func", given) is None
    return Tool(
        given.name,
        given.description,
        {"properties": {}, **convert_to_openai_tool(given)["function"]["parameters"]},
        lambda args, *_: _awaited(given.ainvoke(args)) if only_async else given.invoke(args),
        group=declared.get("group", "user"),
        keywords=str(declared.get("keywords", "")),
        read_only=bool(declared.get("read_only")),
        polled=bool(declared.get("polled")),
    )


def _awaited(value: object) -> object:
    if not inspect.iscoroutine(value):
        return value
    with ThreadPoolExecutor(1) as thread:  # this thread may have an event loop of its own
        return thread.submit(asyncio.run, value).result()


def _as_output(value: object) -> Output:
    if isinstance(value, list | tuple):
        items = [_as_text(item) for item in value]
        return Output("\n".join(items) or "(nothing)", items=items)
    return value if isinstance(value, Output) else Output(_as_text(value))


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
