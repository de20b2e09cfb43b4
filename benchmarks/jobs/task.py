"""A request, the workspace that it is made in, and what must be true afterwards."""

from dataclasses import dataclass, field

from onscope.bench import task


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
        judged = task.Task(self.goal, self.files, answer=self.answer, after=self.after)
        return [f"status {status}"] * (status != self.status) + judged.faults(answer, files)
