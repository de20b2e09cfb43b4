"""Finds the text, the JSON and the calls in a reply. Nothing unfinished is ever completed."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from onscope.llm.endpoint import dig, valid_unicode
from onscope.llm.model import Schema

RawCall = tuple[str, Any]  # a name and its arguments, neither checked yet

MAX_ENCODINGS = 3
MAX_DEPTH = 32
# Only at the start: further on, these tags may be part of a file that the model is writing.
THINKING = re.compile(r"\s*<(think|thinking)>(.*?)(?:</\1>|\Z)", re.DOTALL)
# Some templates open the block themselves, so that the reply only closes it.
UNOPENED_THINKING = re.compile(r"(?!\s*[{\[`])()((?:(?!<think>).)*?)</think>\s*\n", re.DOTALL)
JSON_START = re.compile(r'\{\s*["}]|\[\s*\{')
XML_CALL = re.compile(r"<function=([^>\s]+)>(.*?)</function>", re.DOTALL)
XML_PARAMETER = re.compile(r"<parameter=([^>\s]+)>\n?(.*?)\n?</parameter>", re.DOTALL)
LIST_NUMBER = re.compile(r"^\s*\d+[.)] ", re.MULTILINE)


def _finite(number: str) -> float:
    value = float(number)
    return value if abs(value) < float("inf") else _not_json(number)


def _not_json(constant: str) -> NoReturn:
    raise ValueError(constant)


# Not strict: models put real line breaks inside strings.
DECODER = json.JSONDecoder(strict=False, parse_constant=_not_json, parse_float=_finite)


def split_thinking(message: dict[str, Any]) -> tuple[str, str]:
    """The answer and the thinking, wherever the server put the latter."""
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(str(dig(part, "text") or "") for part in content)
    text = content if isinstance(content, str) else ""
    thinking = str(message.get("reasoning_content") or message.get("reasoning") or "")
    while block := THINKING.match(text) or UNOPENED_THINKING.match(text):
        text, thinking = text[block.end() :], thinking + block[2]
    return valid_unicode(text.strip()), thinking.strip()


def decode(text: str) -> Any:
    """The value, if the whole text is JSON. Otherwise the text itself."""
    try:
        value = DECODER.decode(text)
    except (ValueError, RecursionError):
        return text
    return value if _is_shallow(value) else text


def json_values(text: str) -> Iterator[Any]:
    """The JSON among prose and fences. It ends at a broken value, whose parts mean nothing."""
    position = 0
    while start := JSON_START.search(text, position):
        try:
            value, position = DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            return
        if _is_shallow(value):
            yield from value if isinstance(value, list) else [value]


def native_calls(message: dict[str, Any]) -> list[RawCall]:
    """In order. Their ids may be missing or shared, and are not needed: none is ever sent back."""
    listed = message.get("tool_calls")
    functions = [dig(call, "function") for call in listed] if isinstance(listed, list) else []
    return [(str(dig(call, "name")), dig(call, "arguments")) for call in functions]


def written_calls(text: str) -> list[RawCall]:
    """Calls in the text, as JSON or in Qwen's XML. The form that opens first holds the other."""
    xml, opening = text.find("<function="), JSON_START.search(text)
    if xml >= 0 and (opening is None or xml < opening.start()):
        return [
            (name, dict(XML_PARAMETER.findall(body)) if "<parameter=" in body else body)
            for name, body in XML_CALL.findall(text)
        ]
    calls = []
    for value in json_values(text):
        call = value["function"] if dig(value, "function", "name") else value
        if isinstance(name := dig(call, "name"), str):
            calls.append((name, call.get("arguments", call.get("parameters"))))
    return calls


def coerce(value: Any, schema: Any) -> Any:
    """Decodes JSON that arrived inside a string, only where the schema has no use for a string."""
    branches = _branches(schema)
    if not branches:
        return value
    if not any(_takes(branch, "string") for branch in branches):
        for _ in range(MAX_ENCODINGS):
            value = decode(value) if isinstance(value, str) else value
    for branch in branches:
        if isinstance(value, dict) and _takes(branch, "object"):
            return {key: coerce(v, dig(branch, "properties", key)) for key, v in value.items()}
        if isinstance(value, list) and _takes(branch, "array"):
            return [coerce(item, branch.get("items")) for item in value]
    return value


def ends_in_repetition(text: str, times: int, span: int) -> bool:
    """Whether the text ends in one stretch said `times` times or more, over `span` characters."""
    text = LIST_NUMBER.sub("", text)
    for period in range(1, min(len(text) // times, 400) + 1):
        length = max(period * times, span)
        if length <= len(text) and text[-length:-period] == text[period - length :]:
            return True
    return False


def _branches(schema: Any) -> list[Schema]:
    if not isinstance(schema, dict):
        return []
    return [leaf for part in schema.get("anyOf", []) for leaf in _branches(part)] or [schema]


def _takes(schema: Schema, kind: str) -> bool:
    return kind in schema.get("type", kind)


def _is_shallow(value: Any, depth: int = MAX_DEPTH) -> bool:
    if not isinstance(value, dict | list):
        return True
    parts = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(_is_shallow(part, depth - 1) for part in parts)
