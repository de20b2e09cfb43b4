"""What the nodes work with. It reaches them as LangGraph's runtime context, never as a global."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace

from onscope.llm import Model
from onscope.settings import Settings
from onscope.tools.checks import CHECK, CheckFunction, check_tool
from onscope.tools.mcp import open_server
from onscope.tools.tool import Tool
from onscope.tools.toolbox import RESERVED, Toolbox
from onscope.tools.web import web_tool
from onscope.tools.workspace import Workspace


@dataclass(frozen=True)
class Context:
    model: Model
    toolbox: Toolbox
    settings: Settings
    check_functions: Mapping[str, CheckFunction] = field(default_factory=dict)

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.settings.workspace)

    def tool(self, name: str) -> Tool | None:
        return check_tool(self.check_functions) if name == CHECK else self.toolbox.by_name.get(name)

    def does(self, name: str, job: str) -> bool:
        tool = self.tool(name)
        return tool is not None and job in tool.does


def open_model(settings: Settings, notify: Callable[[str], None]) -> AbstractContextManager[Model]:
    from onscope.llm.connect import connect  # slow to import, and a scripted model has no need

    return connect(
        base_url=settings.base_url,
        model=settings.model,
        api_key=settings.api_key.get_secret_value() if settings.api_key else None,
        window=settings.context_window,
        timeout=settings.timeout,
        notify=notify,
    )


@contextmanager
def open_toolbox(given: Toolbox, settings: Settings) -> Iterator[Toolbox]:
    """The agent's tools, and those that the settings name: web search and MCP servers."""
    tools = dict(given.by_name)
    if settings.search_url:
        search = web_tool(settings.search_url)
        tools.setdefault(search.name, search)
    with ExitStack() as stack:
        for name, server in settings.mcp_servers.items():
            for tool in stack.enter_context(open_server(name, server, settings.workspace)):
                free = f"{name}_{tool.name}" if tool.name in {*tools, *RESERVED} else tool.name
                tools[free] = replace(tool, name=free)
        yield Toolbox(tools.values()) if len(tools) > len(given.tools) else given
