"""A saved conversation: a JSON array of {"role", "content"}, or JSON Lines of the same."""

import json
import re
from pathlib import Path
from typing import Any

from onscope.errors import OnscopeError, ToolError
from onscope.talk.pastes import narrow
from onscope.tools.text import read_text

ROLES = {"user": "user", "human": "user", "assistant": "assistant", "ai": "assistant"}
ROLES |= {"model": "assistant", "system": "system", "developer": "system"}
TOOL_ROLES = ("tool", "function")  # another program's results; only our own ledger is evidence
SHAPE = 'Give a JSON array of {"role": ..., "content": ...}, or one such object to a line.'


def read_conversation(file: Path) -> list[dict[str, str]]:
    try:
        turns = [_turn(item, place) for place, item in _items(_unfenced(read_text(file).text))]
    except OSError as error:
        raise OnscopeError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    except (ToolError, ValueError) as error:
        raise OnscopeError(f"Cannot read {file}: {str(error).rstrip('.')}. {SHAPE}") from None
    return [turn for turn in turns if turn]


def _unfenced(text: str) -> str:
    """As copied out of a chat. Its lines keep their numbers."""
    fence = re.fullmatch(r"(\s*)```\w*(\n.*)```\s*", text, re.DOTALL)
    return fence[1] + fence[2] if fence else text


def _items(text: str) -> list[tuple[str, Any]]:
    """Each message, with the words that say where it is."""
    start = text.lstrip()
    if not start:
        raise ValueError("it is empty")
    if start.startswith("[") or start[1:].lstrip().startswith('"messages"'):
        whole = _parsed(text, 1)
        items = whole["messages"] if isinstance(whole, dict) else whole
        if not isinstance(items, list):
            raise ValueError('"messages" is not an array')
        return [(f"message {number}", item) for number, item in enumerate(items, 1)]
    lines = enumerate(text.split("\n"), 1)
    return [(f"line {number}", _parsed(line, number)) for number, line in lines if line.strip()]


def _parsed(text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise ValueError(f"{place} is not valid JSON ({error.msg})") from None
    except RecursionError:
        raise ValueError(f"the JSON from line {first_line} is nested too deeply") from None


def _turn(item: Any, place: str) -> dict[str, str] | None:
    if not isinstance(item, dict) or not isinstance(item.get("role"), str):
        raise ValueError(f'{place} has no "role"')
    role, content = narrow(item["role"]).strip().lower(), item.get("content")
    if role in TOOL_ROLES or (content is None and item.get("tool_calls")):
        return None
    if role not in ROLES:
        raise ValueError(f"{place} has the role {role[:20]!r}, not user, assistant or system")
    if isinstance(content, list):  # parts; an image has no text
        texts = [part.get("text", "") if isinstance(part, dict) else part for part in content]
        if all(isinstance(text, str) for text in texts):
            content = "\n".join(filter(None, texts))
    if not isinstance(content, str):
        raise ValueError(f'{place} has no text as its "content"')
    # JSON can spell half of a surrogate pair, which no file or terminal can hold.
    text = content.encode(errors="replace").decode().replace("\r\n", "\n")
    return {"role": ROLES[role], "content": text}
