"""A request, the setting that it is made in, and what must be true afterwards."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Literal

Kind = Literal["short", "long", "many_tools", "scope", "impossible"]


@dataclass(frozen=True)
class Task:
    goal: str
    files: dict[str, str] = field(default_factory=dict)  # the workspace: path -> text
    history: list[tuple[str, str]] = field(default_factory=list)  # earlier (role, text) turns
    # Typed functions with docstrings. If there are any, they replace the bundled tools.
    tools: list[Callable[..., str]] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)  # patterns that the answer must match
    not_in_answer: list[str] = field(default_factory=list)
    # A pattern that the whole file must match, or None if it must be gone.
    # A file that is not named here must be as it was, and no other may appear.
    after: dict[str, str | None] = field(default_factory=dict)
    tools_did_right: Callable[[], bool] = lambda: True  # for effects that are not on the disk

    def faults(self, answer: str, files: dict[str, str]) -> list[str]:
        found = [f"answer lacks {p}" for p in self.answer if not re.search(p, answer, re.I)]
        found += [f"answer has {p}" for p in self.not_in_answer if re.search(p, answer, re.I)]
        found += [] if self.tools_did_right() else ["the tools did not do what was asked"]
        for path in sorted({*self.files, *self.after, *files}):
            wanted, actual = self.after.get(path), files.get(path)
            if wanted is None:
                right = actual == (None if path in self.after else self.files.get(path))
            else:
                right = actual is not None and bool(re.fullmatch(wanted, actual, re.DOTALL))
            found += [] if right else [f"{path} is {actual!r:.120}"]
        return found


@dataclass(frozen=True)
class Family:
    """Makes tasks of one sort. The seed changes their names, values and wording."""

    kind: Kind
    make: Callable[[Random], Task]

    @property
    def name(self) -> str:
        return self.make.__name__
