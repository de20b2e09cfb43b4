"""Makes file changes so that each can be finished after a crash, and undone byte for byte.

A record is written before its change. It holds each file's version before and after, and both
contents are kept. Making a change and undoing it are then the same move in opposite directions.
"""

import hashlib
import io
import os
import shutil
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal

from pydantic import BaseModel, Field, ValidationError

from onscope.errors import OnscopeError, ToolError
from onscope.state import Effect, digest
from onscope.tools.changes import Change
from onscope.tools.workspace import Workspace


class Version(BaseModel):
    digest: str = Field(pattern=r"^[0-9a-f]{64}$")
    mode: int | None = Field(default=None, ge=0, le=0o7777)  # None: as for any new file


class Swap(BaseModel):
    path: str
    before: Version | None  # None: there is no such file
    after: Version | None


class Record(BaseModel):
    format: Literal[1] = 1
    key: str  # names the call, so that a resumed run finds its own record
    result: str = ""
    swaps: list[Swap] = []
    effects: list[Effect] = []
    new_folders: list[str] = []
    undone: bool = False


class Undone(BaseModel):
    restored: list[str] = []
    conflicts: list[str] = []  # changed by someone else since, and left as they are


class Journal:
    def __init__(self, workspace: Workspace, thread: str) -> None:
        self.workspace = workspace
        self.copies = workspace.private_folder() / "copies"
        self.records = workspace.private_folder() / "undo" / digest(thread)[:32]

    def find(self, key: str) -> Record | None:
        """The record of a call that a crash cut short. It can only be the newest."""
        files = self._record_files()
        record = self._load(files[-1]) if files else None
        return record if record and record.key == key and not record.undone else None

    def begin(self, key: str, result: str = "", changes: Sequence[Change] = ()) -> Record:
        swaps = [swap for change in changes for swap in self._swaps(change)]
        written = {swap.path: swap.after.digest for swap in swaps if swap.after}
        effects = [
            Effect(action=each.action, path=each.path, to=each.to, digest=written.get(at))
            for each in changes
            for at in [each.to or each.path]
        ]
        folders = {folder for path in written for folder in self._locate(path).parents}
        new = sorted(self.workspace.relative(folder) for folder in folders if not folder.exists())
        record = Record(key=key, result=result, swaps=swaps, effects=effects, new_folders=new)
        self._save(self.records / f"{len(self._record_files()) + 1:06}.json", record)
        return record

    def carry_out(self, record: Record) -> None:
        """All of the record or none of it. Safe to repeat."""
        try:
            for swap in record.swaps:
                if not self._put(swap.path, expected=swap.before, wanted=swap.after):
                    raise ToolError(f"{swap.path} was changed by someone else. Read it again.")
        except (OSError, ToolError):
            self._take_back(record, set())
            self._save(self._record_files()[-1], record.model_copy(update={"undone": True}))
            raise
        for effect in record.effects:
            if effect.action == "moved":  # a renamed folder should not stay behind, empty
                self._remove_if_empty(str(Path(effect.path).parent))

    def undo(self) -> Undone:
        records = [(file, self._load(file)) for file in self._record_files()]
        touched: set[str] = set()
        conflicts: set[str] = set()
        for file, record in reversed(records):
            if not record.undone:
                paths = {swap.path for swap in record.swaps}
                self._take_back(record, conflicts)
                touched |= paths
                left = [swap for swap in record.swaps if swap.path in conflicts]
                update = {"swaps": left} if left else {"undone": True}
                self._save(file, record.model_copy(update=update))
        return Undone(restored=sorted(touched - conflicts), conflicts=sorted(conflicts))

    def _take_back(self, record: Record, conflicts: set[str]) -> None:
        for swap in reversed(record.swaps):
            try:
                if swap.path not in conflicts and self._put(swap.path, swap.after, swap.before):
                    continue
            except (OSError, ToolError):
                pass
            conflicts.add(swap.path)
        for folder in reversed(record.new_folders):
            self._remove_if_empty(folder)

    def _swaps(self, change: Change) -> list[Swap]:
        before = self._keep_file(change.path)
        if change.to:  # the new name is written first, so the file is never in neither place
            return [
                Swap(path=change.to, before=self._keep_file(change.to), after=before),
                Swap(path=change.path, before=before, after=None),
            ]
        after = self._keep_file(change.copy_of) if change.copy_of else None
        if change.data is not None:
            after = self._keep(io.BytesIO(change.data), before.mode if before else None)
        return [Swap(path=change.path, before=before, after=after)]

    def _keep_file(self, path: str) -> Version | None:
        file = self._locate(path)
        if not file.exists():
            return None
        with file.open("rb") as content:
            return self._keep(content, stat.S_IMODE(file.stat().st_mode))

    def _keep(self, content: io.BufferedIOBase, mode: int | None) -> Version:
        version = Version(digest=hashlib.file_digest(content, "sha256").hexdigest(), mode=mode)
        content.seek(0)
        if file_digest(self.copies / version.digest) != version.digest:
            write_whole(self.copies / version.digest, content, 0o600)
        return version

    def _put(self, path: str, expected: Version | None, wanted: Version | None) -> bool:
        """False, with nothing touched, when the file is in neither version."""
        file = self._locate(path)
        current = file_digest(file)
        if current == (wanted and wanted.digest):
            return True
        if current != (expected and expected.digest) or file != self.workspace.root / path:
            return False
        if wanted is None:
            file.unlink()
            return True
        if file_digest(self.copies / wanted.digest) != wanted.digest:
            return False
        with (self.copies / wanted.digest).open("rb") as content:
            write_whole(file, content, wanted.mode)
        return True

    def _locate(self, path: str) -> Path:
        return self.workspace.locate(path, even_if_ignored=True)

    def _remove_if_empty(self, folder: str) -> None:
        with suppress(OSError, ToolError):
            if (found := self._locate(folder)) != self.workspace.root:
                found.rmdir()

    def _record_files(self) -> list[Path]:
        return sorted(self.records.glob("*.json"))

    def _load(self, file: Path) -> Record:
        try:
            return Record.model_validate_json(file.read_bytes())
        except ValidationError as error:
            raise OnscopeError(
                f"The undo record {file} is damaged or from a newer onscope. "
                f"Upgrade onscope, or take the files from {self.copies}."
            ) from error

    def _save(self, file: Path, record: Record) -> None:
        write_whole(file, io.BytesIO(record.model_dump_json(indent=1).encode()), 0o600)


def file_digest(file: Path) -> str | None:
    if not file.is_file():
        return None
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def write_whole(file: Path, content: BinaryIO | io.BufferedIOBase, mode: int | None) -> None:
    """A crash or a full disk leaves the old file or the new one, never a part."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{digest(file.name)[:12]}.onscope-partial")
    partial.unlink(missing_ok=True)
    try:
        with partial.open("xb") as target:
            if mode is not None:
                partial.chmod(mode)
            shutil.copyfileobj(content, target)
            target.flush()
            os.fsync(target.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
