"""A request, the workspace that it is made in, and what must be true afterwards."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Task:
    family: str
    goal: str
    files: dict[str, str]
    status: str = "done"  # or "incomplete", for what cannot be done
    answer: list[str] = field(default_factory=list)  # patterns that the answer must match
    # A pattern that the whole file must match, or None if it must be gone.
    # A file that is not named here must be as it was, and no other may appear.
    after: dict[str, str | None] = field(default_factory=dict)

    def faults(self, status: str, answer: str, files: dict[str, str]) -> list[str]:
        found = [f"status {status}"] * (status != self.status)
        found += [f"answer lacks {p}" for p in self.answer if not re.search(p, answer, re.I)]
        for path in sorted({*self.files, *self.after, *files}):
            wanted, actual = self.after.get(path), files.get(path)
            if wanted is None:
                right = actual == (None if path in self.after else self.files.get(path))
            else:
                right = actual is not None and bool(re.fullmatch(wanted, actual, re.DOTALL))
            found += [] if right else [f"{path} is {actual!r:.120}"]
        return found
