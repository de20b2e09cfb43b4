"""What the nodes work with. It reaches them as LangGraph's runtime context, never as a global."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from onscope.llm import Model
from onscope.settings import Settings
from onscope.tools.checks import CHECK, CheckFunction, check_tool
from onscope.tools.tool import Tool
from onscope.tools.toolbox import Toolbox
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
        own = self.toolbox.by_name.get(name)
        return own or (check_tool(self.check_functions) if name == CHECK else None)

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
