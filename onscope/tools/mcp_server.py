"""How an MCP server is listed in the settings."""

from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator


class McpServer(BaseModel):
    """One entry of `mcp_servers`, in the shape that other MCP clients use."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = {}
    """`${NAME}` in a value stands for that variable of the environment."""
    cwd: str = "."
    url: str | None = None
    """In place of a command: a server that speaks Streamable HTTP."""
    type: str | None = None
    """Other clients need it. Here `command` or `url` says it."""
    read_only: bool | list[str] = False
    """The tools that run without approval. What a server says of itself is not believed."""

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either a command or a url")
        return self
