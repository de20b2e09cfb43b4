"""JSON schemas: made plain enough for a server's grammar, and checked here in full."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

import jsonschema_rs

from onscope.llm.endpoint import dig, valid_unicode
from onscope.llm.model import Option, Schema

TYPES = frozenset({"type", "properties", "required", "additionalProperties", "items", "anyOf"})
CHOICES = TYPES | {"enum", "const"}
COUNTS = frozenset({"minItems", "maxItems", "minLength", "maxLength"})
BOUNDS = CHOICES | COUNTS | {"pattern", "minimum", "maximum", "prefixItems"}

LARGEST_COUNT = 500  # llama.cpp unrolls a count into that many rules, and refuses too many
MAX_NESTED_REFS = 4
BEYOND_GRAMMARS = re.compile(r"\(\?<?[=!]|\\[bB1-9]")  # look-around and back-references


def call_schema(options: Sequence[Option]) -> Schema:
    choices: list[Schema] = [
        {
            "type": "object",
            "properties": {"name": {"const": option.name}, "arguments": arguments_of(option)},
            "required": ["name", "arguments"],
        }
        for option in options
    ]
    return choices[0] if len(choices) == 1 else {"anyOf": choices}


def arguments_of(option: Option) -> Schema:
    return {"type": "object", **inline(option.parameters or {"properties": {}})}


def inline(schema: Schema) -> Schema:
    """Writes references out. One that leads outside the schema is never fetched."""

    def expand(node: Any, depth: int) -> Any:
        if isinstance(node, list):
            return [expand(item, depth) for item in node]
        if not isinstance(node, dict):
            return valid_unicode(node) if isinstance(node, str) else node
        unused = ("$ref", "$defs", "$schema")
        own = {key: expand(value, depth) for key, value in node.items() if key not in unused}
        ref = node.get("$ref")
        if not isinstance(ref, str) or not ref.startswith("#") or depth == MAX_NESTED_REFS:
            return own
        target = dig(schema, *ref.split("/")[1:])
        return expand(target, depth + 1) | own if isinstance(target, dict) else own

    return dict(expand(schema, 0))


def plain(schema: Any, keywords: Collection[str]) -> Schema:
    """The inlined schema with only these keywords, and no room for invented properties."""
    if not isinstance(schema, dict):
        return {}
    if len(schema.get("allOf", ())) == 1:
        schema = schema["allOf"][0] | schema
    kept: Schema = {}
    for key, value in schema.items():
        key = "anyOf" if key == "oneOf" else key
        if key not in keywords or (key in COUNTS and value > LARGEST_COUNT):
            continue
        if key == "pattern" and BEYOND_GRAMMARS.search(value):
            continue
        if key == "properties":
            kept[key] = {name: plain(part, keywords) for name, part in value.items()}
        elif key in ("anyOf", "prefixItems"):
            kept[key] = [plain(part, keywords) for part in value]
        elif key in ("items", "additionalProperties") and not isinstance(value, bool):
            kept[key] = plain(value, keywords)
        else:
            kept[key] = value
    if "properties" in kept:
        kept.setdefault("additionalProperties", False)
        if not kept["properties"]:  # some grammars cannot be built from an empty list
            del kept["properties"]
    return kept


def violation(value: Any, schema: Schema) -> str:
    """The first thing wrong with the value, or nothing."""
    try:
        json.dumps(value, ensure_ascii=False).encode()
        jsonschema_rs.validate(schema, value)
    except jsonschema_rs.ValidationError as error:
        place = ".".join(map(str, error.instance_path))
        return (f"{place}: " if place else "") + error.message[-160:]
    except UnicodeError:
        return "it holds text that is not valid Unicode"
    return ""
