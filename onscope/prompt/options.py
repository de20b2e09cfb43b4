"""A tool as the model is shown it: one short line, and a schema narrowed to what fits."""

import json
from typing import Any

from onscope.llm import Option
from onscope.tools.tool import Tool
from onscope.words import clip

LONGEST_DESCRIPTION = 200


def option(tool: Tool, choices: dict[str, list[Any]]) -> Option:
    properties = {}
    for name, schema in tool.parameters.get("properties", {}).items():
        plain = {key: value for key, value in schema.items() if key not in ("role", "title")}
        values = choices.get(name)
        if values and plain.get("type") == "array":
            plain["items"] = {"type": "string", "enum": values[0]}
            plain["maxItems"] = len(values[0])
        elif values:
            plain["enum"] = values
        # A small model fills in whatever it is shown, so a bundled tool shows only what it needs.
        is_open = tool.is_custom and values != []
        if name in tool.required or values or is_open or name == "from_line":
            properties[name] = plain
    required = [name for name in properties if name in tool.required or choices.get(name)]
    parameters = {"type": "object", "properties": properties, "required": required}
    return Option(
        tool.name, clip(tool.description, LONGEST_DESCRIPTION), parameters, tool.read_only
    )


def signature(shown: Option) -> str:
    """A schema constrains the reply but is never seen by the model, so the prompt has to say it."""
    parts = []
    for name, schema in shown.parameters["properties"].items():
        values = schema.get("enum") or schema.get("items", {}).get("enum") or []
        listed = " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
        kind = listed if 0 < len(listed) <= 160 else schema.get("type", "")
        hint = f" ({clip(schema['description'], 60)})" if schema.get("description") else ""
        optional = "" if name in shown.parameters["required"] else "?"
        parts.append(f"{name}{optional}{f': {kind}' if kind != 'string' and kind else ''}{hint}")
    return f"- {shown.name}({clip(', '.join(parts), 400)}): {shown.description}"


def summary_line(tool: Tool) -> str:
    return f"- {tool.name}: {clip(tool.description, LONGEST_DESCRIPTION)}"
