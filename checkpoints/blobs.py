"""Values stored once each, under the hash of their JSON. This is what keeps growth linear.

- A list in the state is a chain of `{"$item", "previous", "length"}` links. Appending adds one
  link, and a fork shares the links before it.
- A long text or nested list is `{"$parts": [keys]}`. It is cut where its content says, not at fixed
  offsets, so two prompts that mostly agree share most of their parts.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from langchain_core.messages import BaseMessage

from onscope.checkpoints.codec import decode, encode
from onscope.errors import OnscopeError
from onscope.state import Value

LONG_TEXT = 200  # characters; also the least that a part holds
LONG_LIST = 32  # items
_KEY = re.compile(r"\b[0-9a-f]{20}\b")

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Chain:
    """A list that is in the database: its items, and the key of the link to each."""

    items: list[Any]
    links: list[str]


class Writer:
    """Turns values into keys, and gathers the rows that those keys need."""

    def __init__(self) -> None:
        self.rows: dict[str, str] = {}

    def add(self, value: Any) -> str:
        if type(value) is list and value:
            return self.add_list(value).links[-1]
        return self._add_whole(value)

    def add_list(self, items: list[Any], stored: Chain | None = None) -> Chain:
        """Only what follows the start that `items` shares with `stored` is encoded."""
        stored = stored or Chain([], [])
        shared = 0
        for old, new in zip(stored.items, items, strict=False):
            if old is not new and not (isinstance(old, BaseMessage) and old == new):
                break
            shared += 1
        kept, links = stored.items[:shared], stored.links[:shared]
        for item in items[shared:]:
            previous = links[-1] if links else None
            link = {"$item": self._add_whole(item), "previous": previous, "length": len(links) + 1}
            links.append(self._add_row(link))
            # What is not frozen may be changed in place, so it is later compared with a copy.
            kept.append(item if isinstance(item, Value) else deepcopy(item))
        return Chain(kept, links)

    def _add_whole(self, value: Any) -> str:
        try:
            return self._add_row(self._shorten(encode(value)))
        except (TypeError, ValueError, RecursionError) as error:
            raise OnscopeError(
                f"The state cannot be saved: {str(error).splitlines()[0]}. "
                "Keep to JSON values, messages and subclasses of onscope.state.Value."
            ) from error

    def _shorten(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: self._shorten(item) for key, item in data.items()}
        if isinstance(data, str) and len(data) > LONG_TEXT:
            return {"$parts": [self._add_row(part) for part in _cut_text(data)]}
        if isinstance(data, list):
            data = [self._shorten(item) for item in data]
            if len(data) > LONG_LIST:
                return {"$parts": [self._add_row(part) for part in _cut_list(data)]}
        return data

    def _add_row(self, data: Any) -> str:
        text = to_json(data)
        key = hashlib.sha256(text.encode()).hexdigest()[:20]
        self.rows[key] = text
        return key


def _cut_text(text: str) -> Iterator[str]:
    """Cuts after a blank line, a long line, and one in four of the others."""
    start = end = 0
    for line in text.splitlines(keepends=True):
        end += len(line)
        if end - start >= LONG_TEXT and (
            line.isspace() or len(line) >= LONG_TEXT or crc32(line.encode()) % 4 == 0
        ):
            yield text[start:end]
            start = end
    if start < end:
        yield text[start:]


def _cut_list(items: list[Any]) -> Iterator[list[Any]]:
    start = 0
    for end, item in enumerate(items, 1):
        if end == len(items) or crc32(repr(item).encode()) % LONG_LIST == 0:
            yield items[start:end]
            start = end


class Reader:
    """Turns keys back into values, given the rows of a thread. Each row is decoded once."""

    def __init__(self, rows: Mapping[str, str]) -> None:
        self._rows = rows
        self._values: dict[str, Any] = {}
        self._links: dict[str, tuple[Any, str | None]] = {}

    def get(self, key: str) -> Any:
        if not self._rows[key].startswith('{"$item"'):
            return self._whole(key)
        items = []
        at: str | None = key
        for _ in range(json.loads(self._rows[key])["length"]):
            if at is None:
                raise ValueError("a list is cut short")
            if at not in self._links:
                link = json.loads(self._rows[at])
                self._links[at] = self._whole(link["$item"]), link["previous"]
            item, at = self._links[at]
            items.append(item)
        return items[::-1]

    def _whole(self, key: str) -> Any:
        if key in self._values:
            return self._values[key]
        value = decode(self._load(key))
        if isinstance(value, Value | BaseMessage):  # a shared [] would tie two channels together
            self._values[key] = value
        return value

    def _load(self, key: str) -> Any:
        return json.loads(self._rows[key], object_hook=self._join)

    def _join(self, data: dict[str, Any]) -> Any:
        if "$parts" not in data:
            return data
        parts = [self._load(key) for key in data["$parts"]]
        if isinstance(parts[0], str):
            return "".join(parts)
        return [item for part in parts for item in part]


def unreachable(rows: Mapping[str, str], roots: Iterable[str]) -> set[str]:
    """The keys that no text in `roots` leads to. Whatever looks like a key counts as one."""
    unseen, texts = set(rows), list(roots)
    while texts:
        found = unseen.intersection(_KEY.findall(texts.pop()))
        unseen -= found
        texts.extend(rows[key] for key in found)
    return unseen
