"""The tools of MCP servers. Each server is started once, and stays up for the whole run."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any

from onscope.errors import OnscopeError
from onscope.tools.mcp_server import McpServer
from onscope.tools.tool import Output, Tool
from onscope.words import clip

if TYPE_CHECKING:
    from anyio.from_thread import BlockingPortal
    from mcp import Client, types

SECONDS = 120.0  # for a start, which may be an `npx` download, and for each call
MOST_PAGES = 100  # of the list of tools


@contextmanager
def open_server(name: str, server: McpServer, folder: Path) -> Iterator[list[Tool]]:
    if not find_spec("mcp"):
        raise OnscopeError('MCP needs an extra. In the clone of onscope, run: pip install ".[mcp]"')
    from anyio.from_thread import start_blocking_portal

    stack = ExitStack()
    with TemporaryFile("w+", errors="replace") as log, start_blocking_portal() as portal:
        try:
            client = _client(server, folder, log)
            stack.enter_context(portal.wrap_async_context_manager(client))
            listed = portal.call(_list_tools, client)
        except Exception as error:
            stack.close()
            raise OnscopeError(
                f"The MCP server {name} did not start: {_reason(error, log)}. "
                "Correct or remove it in mcp_servers."
            ) from None
        try:
            yield [_as_tool(each, name, server, _caller(portal, client)) for each in listed]
        finally:
            stack.close()  # not `with`: the client would wrap the run's own errors in a group


def _client(server: McpServer, folder: Path, log: Any) -> "Client":
    from mcp import Client, StdioServerParameters, stdio_client

    if server.url:
        return Client(server.url, read_timeout_seconds=SECONDS)
    started = StdioServerParameters(
        command=str(server.command),
        args=server.args,
        env={name: os.path.expandvars(value) for name, value in server.env.items()},
        cwd=folder / server.cwd,
    )
    return Client(stdio_client(started, log), read_timeout_seconds=SECONDS)


async def _list_tools(client: "Client") -> list["types.Tool"]:
    tools, cursor = [], None
    for _ in range(MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


Caller = Callable[[str, dict[str, Any]], Output]


def _caller(portal: "BlockingPortal", client: "Client") -> Caller:
    def call(name: str, args: dict[str, Any]) -> Output:
        result = portal.call(client.call_tool, name, args)
        texts = [getattr(part, "text", f"({part.type} not shown)") for part in result.content]
        text = "\n".join(texts) or str(result.structured_content or "(nothing)")
        return Output(text, ok=not result.is_error, items=texts if len(texts) > 1 else None)

    return call


def _as_tool(listed: "types.Tool", group: str, server: McpServer, call: Caller) -> Tool:
    declared = server.read_only
    return Tool(
        listed.name,
        listed.description or "",
        {"properties": {}, **listed.input_schema},
        lambda args, *_: call(listed.name, args),
        group=group,
        read_only=declared if isinstance(declared, bool) else listed.name in declared,
    )


def _reason(error: BaseException, log: IO[str]) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    log.seek(0)
    said = log.read(100_000).strip().splitlines()[-1:]
    return clip("; ".join([str(error) or type(error).__name__, *said]), 300)
