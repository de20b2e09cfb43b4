"""Python values to plain JSON and back. What JSON lacks is tagged with a key that starts with $.

A tag only selects among the types listed here and the `Value` classes already loaded, so a
database cannot make anything be imported or run.
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from datetime import datetime
from enum import Enum
from typing import Any
from uuid import UUID

from langchain_core.messages import BaseMessage, message_to_dict, messages_from_dict
from langgraph.types import Interrupt, Overwrite, Send, TimeoutPolicy
from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from onscope.state import State, Value

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL takes no NUL, UTF-8 no lone surrogate

_Form = tuple[Callable[[Any], Any], Callable[[Any], Any]]  # to simpler values, and back


def _record(cls: Any, *names: str) -> _Form:
    names = names or tuple(field.name for field in fields(cls))
    return (
        lambda value: {name: getattr(value, name) for name in names},
        lambda saved: cls(**{name: saved[name] for name in names if name in saved}),
    )


_FORMS: dict[type, _Form] = {
    str: (
        lambda text: re.sub("[\\\\\0\ud800-\udfff]", lambda c: f"\\u{ord(c[0]):04x}", text),
        lambda text: re.sub(r"\\u(....)", lambda code: chr(int(code[1], 16)), text),
    ),
    float: (repr, float),
    dict: (lambda mapping: [list(pair) for pair in mapping.items()], dict),
    tuple: (list, tuple),
    set: (list, set),
    frozenset: (list, frozenset),
    bytes: (bytes.hex, bytes.fromhex),
    datetime: (datetime.isoformat, datetime.fromisoformat),
    UUID: (str, UUID),
    BaseMessage: (message_to_dict, lambda saved: messages_from_dict([saved])[0]),
    Send: _record(Send, "node", "arg", "timeout"),
    **{cls: _record(cls) for cls in (Interrupt, Overwrite, State, TimeoutPolicy)},
}
_READERS = {f"${cls.__name__}": read for cls, (_, read) in _FORMS.items()}


class _UnknownValue(dict[str, Any]):
    """The fields of a `Value` whose class is gone or not loaded. Saving it again loses nothing."""

    saved: dict[str, Any]


def encode(value: Any) -> Any:
    """Raises TypeError for a value that could not be read back."""
    kind = type(value)
    if value is None or kind is int or kind is bool:
        return value
    if (kind is str and not _UNSTORABLE.search(value)) or (kind is float and math.isfinite(value)):
        return value
    if kind is list:
        return [encode(item) for item in value]
    if kind is dict and all(map(_is_plain_key, value)):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, Value):
        return {"$type": _name(kind)} | {name: _encode_field(value, name) for name, _ in value}
    if kind is _UnknownValue:
        return value.saved
    # Look-alikes, such as message.text and numpy's floats.
    if kind not in _FORMS and isinstance(value, str | float) and not isinstance(value, Enum):
        return encode("".join(value) if isinstance(value, str) else float(value))
    if isinstance(value, BaseMessage):
        kind = BaseMessage
    if kind not in _FORMS:
        raise TypeError(f"a {kind.__name__} has no JSON form")
    return {f"${kind.__name__}": encode(_FORMS[kind][0](value))}


def decode(saved: Any) -> Any:
    if isinstance(saved, list):
        return [decode(item) for item in saved]
    if not isinstance(saved, dict):
        return saved
    if "$type" in saved:
        return _decode_value(saved)
    tag = next(iter(saved), "")
    if tag.startswith("$"):
        return _READERS[tag](decode(saved[tag]))
    return {key: decode(item) for key, item in saved.items()}


def _is_plain_key(key: object) -> bool:
    return type(key) is str and not key.startswith("$") and not _UNSTORABLE.search(key)


def _encode_field(value: Value, name: str) -> Any:
    try:
        return encode(getattr(value, name))
    except TypeError:  # an enum, a path, a nested model: the field's annotation brings it back
        dumped = value.model_dump(mode="json", include={name}, by_alias=False, round_trip=True)
        return {"$field": encode(dumped.get(name))}


def _decode_field(saved: Any, field: FieldInfo | None) -> Any:
    if isinstance(saved, dict) and "$field" in saved:
        annotation = field.rebuild_annotation() if field else Any
        return TypeAdapter(annotation).validate_python(decode(saved["$field"]), by_name=True)
    return decode(saved)


def _decode_value(saved: dict[str, Any]) -> Any:
    cls = _find_class(saved["$type"])
    declared = cls.model_fields if cls else {}
    values = {
        name: _decode_field(item, declared.get(name))
        for name, item in saved.items()
        if name != "$type"
    }
    if cls is None:
        unknown = _UnknownValue(values)
        unknown.saved = saved
        return unknown
    for name in declared.keys() - values.keys():
        if declared[name].is_required():
            raise ValueError(f"{cls.__name__}.{name} was added without a default")
    # Validators have run once already. This fills in added fields and drops removed ones.
    return cls.model_construct(**values)


def _name(cls: type) -> str:
    ours = cls.__module__.startswith("onscope.state.")
    return cls.__name__ if ours else f"{cls.__module__}:{cls.__name__}"


def _find_class(name: str) -> type[Value] | None:
    """The class of that name, even if it has moved to another module since."""
    bare = name.rpartition(":")[2]
    namesakes = [cls for cls in _subclasses(Value) if cls.__name__ == bare]
    exact = [cls for cls in namesakes if _name(cls) == name]
    if exact:
        return exact[-1]
    return namesakes[0] if len(namesakes) == 1 else None


def _subclasses(cls: type[Value]) -> Iterator[type[Value]]:
    for subclass in cls.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)
