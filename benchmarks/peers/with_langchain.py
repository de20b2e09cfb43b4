"""LangChain's `create_agent`, with native tool calls."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from desk import Desk, schema_of
from langchain.agents import create_agent
from langchain.agents.middleware import (
    ClearToolUsesEdit,
    ContextEditingMiddleware,
    LLMToolSelectorMiddleware,
    ModelRequest,
    wrap_model_call,
)
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI

from onscope.bench.rows import Attempt
from onscope.bench.task import Task
from onscope.llm import Model
from onscope.tools.tool import Tool

PROMPT = (
    "You are an expert in composing functions. Do what the user asks by calling the tools, one "
    "at a time. Never guess what a file holds: read it. When the tool responses are enough, stop "
    "calling tools and give the answer in one plain sentence. If it cannot be done, say so."
)
TALK_PROMPT = "You are a helpful assistant. Answer briefly, and keep to what the user now asks."


@dataclass(frozen=True)
class LangChain:
    name: str = "langchain"
    selects_tools: bool = False  # in a long task it always does, or they would fill the window

    def work(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        desk = Desk(task, folder, model, attempt)
        chat = ChatOpenAI(
            model=desk.server.model,
            base_url=desk.server.endpoint.url,
            api_key="set by the desk",
            http_client=desk.http_client(),
            use_responses_api=False,
            max_retries=0,
            model_kwargs={"parallel_tool_calls": False},
        )
        agent = create_agent(
            chat,
            [_as_langchain(tool, desk) for tool in desk.tools if desk.has_work],
            system_prompt=PROMPT if desk.has_work else TALK_PROMPT,
            middleware=self._middleware(desk) if desk.has_work else [],
        )
        state = agent.invoke(
            {"messages": [*_worked_examples(desk), *task.history, ("user", desk.request)]},
            {"recursion_limit": 1000, "max_concurrency": 1},
        )
        desk.finish(state["messages"][-1].text)

    def _middleware(self, desk: Desk) -> list[Any]:
        # llama.cpp does not show the model a response schema, so the prompt lists the tools.
        listing = "\n".join(f"- {tool.name}: {tool.description}" for tool in desk.tools)
        selector = LLMToolSelectorMiddleware(
            system_prompt=f"Select the tools that the user's request needs.\n{listing}",
            max_tools=3,
            always_include=[tool.name for tool in desk.tools if "read" in tool.does],
            on_parsing_failure="all",
        )
        clearing = ClearToolUsesEdit(trigger=desk.window // 4, keep=3, clear_tool_inputs=True)
        return [
            _pacing(desk, most_turns=60 if desk.is_long else 5),
            *[selector] * (self.selects_tools or desk.is_long),
            ContextEditingMiddleware(edits=[clearing]),
        ]


@dataclass(frozen=True)
class SelectingLangChain(LangChain):
    name: str = "langchain-selector"
    selects_tools: bool = True


def _pacing(desk: Desk, most_turns: int) -> Any:
    """The first turn must call a tool. The last must answer, where a call limit would just stop."""

    @wrap_model_call
    def pacing(request: ModelRequest, handler: Callable[[ModelRequest], Any]) -> Any:
        turns = len(desk.attempt.tool_calls)
        if turns >= most_turns:
            return handler(request.override(tool_choice="none"))
        return handler(request if turns else request.override(tool_choice="required"))

    return pacing


def _worked_examples(desk: Desk) -> Iterator[BaseMessage]:
    for example in desk.examples:
        call = {"name": example.tool, "args": example.args, "id": example.tool}
        yield HumanMessage(example.request)
        yield AIMessage("", tool_calls=[call])
        yield ToolMessage(example.result, tool_call_id=example.tool)
        yield AIMessage(example.answer)


def _as_langchain(tool: Tool, desk: Desk) -> StructuredTool:
    return StructuredTool(
        name=tool.name,
        description=tool.description,
        args_schema=schema_of(tool),
        func=lambda **args: desk.use(tool, args).text,
    )
