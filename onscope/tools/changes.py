"""A change that a file tool proposes. Nothing is written until the applier has judged it."""

import ast
import difflib
import json
import re
import tomllib
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from pyflakes.checker import Checker
from pyflakes.messages import UndefinedName

from onscope.errors import ToolError
from onscope.tools.text import TextFile

PARSERS: dict[str, Callable[[str], object]] = {
    ".py": ast.parse,
    ".json": json.loads,
    ".toml": tomllib.loads,
}


@dataclass(frozen=True)
class Change:
    action: Literal["created", "edited", "moved", "trashed"]
    path: str
    to: str | None = None  # where a moved file goes
    copy_of: str | None = None  # the file that a created one copies
    data: bytes | None = None  # the new content, encoded
    before: str = ""
    after: str = ""

    def diff(self) -> list[str]:
        lines = difflib.unified_diff(self.before.splitlines(), self.after.splitlines(), n=2)
        return [line.rstrip("\n") for line in lines][2:]

    def lines(self, sign: Literal["+", "-"]) -> str:
        return "\n".join(line[1:] for line in self.diff() if line.startswith(sign))

    def preview(self) -> str:
        other = f" -> {self.to}" if self.to else f" (a copy of {self.copy_of})" * bool(self.copy_of)
        return "\n".join([f"{self.action} {self.path}{other}", *self.diff()])


def text_change(path: str, file: TextFile | None, text: str) -> Change:
    """New text for a file, in the encoding that it has. Refuses to break it outright."""
    problem = _syntax_error(path, text)
    if problem and (file is None or not _syntax_error(path, file.text)):
        raise ToolError(f"That would leave {path} with a syntax error: {problem}.")
    old = file or TextFile("")
    if path.endswith(".py") and (
        lost := (_undefined(text) - _undefined(old.text)) & _names(old.text)
    ):
        raise ToolError(f"{path} still uses {', '.join(sorted(lost))}, so that has to stay.")
    action: Literal["created", "edited"] = "edited" if file else "created"
    return Change(action, path, data=old.encode(text), before=old.text, after=text)


def _undefined(source: str) -> set[str]:
    if _syntax_error("any.py", source):
        return set()
    messages = Checker(ast.parse(source)).messages
    return {str(each.message_args[0]) for each in messages if isinstance(each, UndefinedName)}


def _names(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))


def _syntax_error(path: str, text: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            if text.strip():
                PARSERS.get(PurePath(path).suffix, str)(text)
    except (SyntaxError, ValueError, RecursionError) as error:
        return str(error)
    return ""
