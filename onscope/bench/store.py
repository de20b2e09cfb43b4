"""A folder of results. Each row is saved as it comes, so a run can stop at any moment."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError

from onscope.bench.rows import Row
from onscope.bench.suite import PARTS, Case
from onscope.errors import OnscopeError


class Store:
    """Held-out rows have a file of their own, so that one can tune without seeing them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._rows: dict[tuple[str, str], Row] = {}
        for file in filter(Path.exists, (folder / f"{part}.jsonl" for part in PARTS)):
            for line in file.read_bytes().splitlines():
                with suppress(ValidationError):  # a damaged row: that task runs again
                    row = Row.model_validate_json(line)
                    self._rows[row.agent, row.fingerprint] = row

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows.values())

    @property
    def setup(self) -> dict[str, Any]:
        file = self.folder / "setup.json"
        try:
            return dict(json.loads(file.read_bytes())) if file.exists() else {}
        except (ValueError, TypeError):
            raise OnscopeError(f"{file} is damaged. Give --out another folder.") from None

    def insist_on(self, setup: dict[str, Any]) -> None:
        """Rows from different models or settings must never meet in one table."""
        saved = self.setup if self._rows else {}
        for name in sorted(saved.keys() & setup.keys()):
            if saved[name] != setup[name]:
                raise OnscopeError(
                    f"{self.folder} holds results with {name} {saved[name]}, not {setup[name]}. "
                    "Give --out another folder."
                )
        if (merged := self.setup | setup) != self.setup:
            (draft := self.folder / "setup.new").write_text(json.dumps(merged, indent=1))
            draft.replace(self.folder / "setup.json")

    def find(self, agent: str, case: Case) -> Row | None:
        return self._rows.get((agent, case.fingerprint()))

    def rows(self, agents: Iterable[str], cases: list[Case]) -> list[Row]:
        return [row for agent in agents for case in cases if (row := self.find(agent, case))]

    def add(self, row: Row) -> None:
        self._rows[row.agent, row.fingerprint] = row
        self._save()
        if row.part == "tuning":
            talk = [f"{call.prompt}\n[reply]\n{call.reply}\n" for call in row.model_calls]
            file = self.folder / "prompts" / f"{row.agent}-{row.name}.txt"
            file.parent.mkdir(exist_ok=True)
            file.write_text(f"\n{'=' * 80}\n".join(talk), "utf-8", "replace")

    def forget(self, agents: Iterable[str], cases: list[Case]) -> None:
        for row in self.rows(agents, cases):
            del self._rows[row.agent, row.fingerprint]
        self._save()

    def _save(self) -> None:
        for part in PARTS:
            rows = [row.model_dump() for row in self._rows.values() if row.part == part]
            text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
            (draft := self.folder / f"{part}.new").write_text(text, "utf-8", "replace")
            draft.replace(self.folder / f"{part}.jsonl")


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    if folder.is_file():
        raise OnscopeError(f"{folder} is a file. Give --out a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise OnscopeError(f"Another run is using {folder}. Give --out another folder.") from None
    with lock:
        yield Store(folder)
