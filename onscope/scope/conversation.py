"""A saved conversation: a JSON array of {"role", "content"}, or JSON Lines of the same."""

import json
from pathlib import Path

from onscope.errors import OnscopeError, ToolError
from onscope.tools.text import read_text


def read_conversation(file: Path) -> list[dict[str, str]]:
    try:
        text = read_text(file).text
        is_array = text.lstrip().startswith("[")
        turns = (
            json.loads(text)
            if is_array
            else [*map(json.loads, filter(str.strip, text.split("\n")))]
        )
        return [{"role": turn["role"], "content": turn["content"]} for turn in turns]
    except (OSError, ToolError, ValueError, KeyError, TypeError) as error:
        raise OnscopeError(f"Cannot read the conversation {file}: {error!r}.") from None
