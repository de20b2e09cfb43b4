"""Web search through the user's own SearXNG. The tool exists only once `search_url` is set."""

import json
import time
from typing import Any

from onscope.errors import ToolError
from onscope.tools.roles import WebQuery
from onscope.tools.tool import Tool, tool
from onscope.words import clip

SECONDS = 20.0
LARGEST_REPLY = 4 * 1024 * 1024
SHOWN_RESULTS = 5
NOT_SET = "web search is off. Set search_url to the address of a SearXNG server"
ADVICE = {
    403: "Add json to search.formats in its settings.yml.",
    429: "Its limiter is on. Wait, or turn the limiter off in its settings.yml.",
}


def web_tool(search_url: str) -> Tool:
    endpoint = search_url.rstrip("/").removesuffix("/search") + "/search"

    @tool(group="search", read_only=True, does=["web"], keywords="internet online ウェブ ネット")
    def web_search(query: WebQuery) -> str:
        """Search the web."""
        reply = _ask(endpoint, clip(query, 400))
        results = [each for each in reply["results"] if isinstance(each, dict) and each.get("url")]
        if not results and reply.get("unresponsive_engines"):
            raise ToolError("The search server got no answer from its engines. Try again later.")
        return "\n".join(map(_shown, results[:SHOWN_RESULTS])) or f"Nothing was found for {query}"

    return web_search


def _shown(result: dict[str, Any]) -> str:
    title, url, content = (str(result.get(key) or "") for key in ("title", "url", "content"))
    return f"- {clip(title, 120)} <{clip(url, 300)}>\n  {clip(content, 240)}".rstrip()


def _ask(endpoint: str, query: str) -> dict[str, Any]:
    """Redirects are not followed: onscope contacts only the server that it was given."""
    import httpx2

    body, deadline = b"", time.monotonic() + SECONDS
    asked = {"q": query, "format": "json"}
    try:
        with httpx2.stream("GET", endpoint, params=asked, timeout=SECONDS) as response:
            if (status := response.status_code) != 200:
                advice = ADVICE.get(status, "Check search_url.")
                raise ToolError(f"The search server answered {status}. {advice}")
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > LARGEST_REPLY or time.monotonic() > deadline:
                    raise ToolError("The search server's reply is too long or too slow.")
        reply = json.loads(body)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        reason = type(error).__name__  # the message might repeat a password in the URL
        raise ToolError(
            f"The search server is out of reach ({reason}). Check search_url."
        ) from None
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict) or not isinstance(reply.get("results"), list):
        raise ToolError("The reply is not SearXNG's JSON. Check search_url.")
    return reply
