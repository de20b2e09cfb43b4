"""Makes file changes so that each can be finished after a crash, and undone byte for byte.

A record is written before its change. It holds each file's version before and after, and both
contents are kept. Making a change and undoing it are then the same move in opposite directions.
"""

import io
import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from onscope.errors import OnscopeError, ToolError
from onscope.state import Effect, digest
from onscope.tools.changes import Change
from onscope.tools.versions import Copies, Version, is_disk_full, mode_of, write_whole
from onscope.tools.versions import file_digest as file_digest
from onscope.tools.workspace import Workspace

RECORD_NAME = re.compile(r"\d{6}\.json")


class Swap(BaseModel):
    path: str
    before: Version | None  # None: there is no such file
    after: Version | None


class Record(BaseModel):
    format: Literal[1] = 1
    key: str  # names the call, so that a resumed run finds its own record
    result: str = ""
    outside: str = ""  # a call whose effects cannot be undone
    swaps: list[Swap] = []
    effects: list[Effect] = []
    new_folders: list[str] = []
    folder_modes: dict[str, Annotated[int, Field(ge=0, le=0o7777)]] = {}  # of those it may empty
    undone: bool = False


class Undone(BaseModel):
    thread: str
    restored: list[str] = []
    removed: list[str] = []  # those of them that were not there before the run
    conflicts: list[str] = []  # changed by someone else since, and left as they are
    irreversible: list[str] = []  # commands and the like, whose effects stay


class Journal:
    def __init__(self, workspace: Workspace, thread: str) -> None:
        self.workspace, self.thread = workspace, thread
        self.folder = workspace.root / ".onscope" / "undo" / digest(thread)[:32]
        self.copies = Copies(self.folder / "copies")

    def records(self) -> list[Record]:
        return [self._load(name) for name in self._names()]

    def find(self, key: str) -> Record | None:
        """The record of a call that a crash cut short. It can only be the newest."""
        names = self._names()
        record = self._load(names[-1]) if names else None
        return record if record and record.key == key and not record.undone else None

    def begin_outside(self, key: str, call: str) -> None:
        self._check_folder()
        self._append(Record(key=key, outside=call))

    def begin(self, key: str, result: str, changes: Sequence[Change]) -> Record:
        self._check_folder()
        swaps = [swap for change in changes for swap in self._swaps(change)]
        written = {swap.path: swap.after.digest for swap in swaps if swap.after}
        effects = [
            Effect(action=each.action, path=each.path, to=each.to, digest=written.get(at))
            for each in changes
            for at in [each.to or each.path]
        ]
        relative = self.workspace.relative
        entered = {folder for path in written for folder in self._locate(path).parents}
        left = {self._locate(each.path).parent for each in changes if each.to}
        record = Record(
            key=key,
            result=result,
            swaps=swaps,
            effects=effects,
            new_folders=sorted(relative(folder) for folder in entered if not folder.exists()),
            folder_modes={relative(folder): mode_of(folder) for folder in sorted(left)},
        )
        self._append(record)
        return record

    def carry_out(self, record: Record) -> None:
        """All of the record or none of it. Safe to repeat."""
        for swap in record.swaps:
            try:
                if not self._put(swap.path, expected=swap.before, wanted=swap.after):
                    raise ToolError(f"{swap.path} was changed by someone else. Read it again.")
            except (OSError, ToolError) as error:
                if not is_disk_full(error):  # going back takes space too: that waits for a resume
                    left = [each for each in self._take_back(record, set()) if each != swap]
                    self._close(self._names()[-1], record, left)
                raise
        for folder in reversed(record.folder_modes):  # a renamed folder should not stay behind
            self._remove_if_empty(folder)

    def undo(self) -> Undone:
        records = dict(zip(self._names(), self.records(), strict=True))
        touched: set[str] = set()
        conflicts: set[str] = set()
        for name, record in reversed(records.items()):
            # The record of an outside call stays open: it is what keeps a resume from repeating it.
            if record.swaps and not record.undone:
                self._check_folder()
                self._close(name, record, self._take_back(record, conflicts))
                touched |= {swap.path for swap in record.swaps}
        return Undone(
            thread=self.thread,
            restored=(restored := sorted(touched - conflicts)),
            removed=[path for path in restored if not os.path.lexists(self.workspace.root / path)],
            conflicts=sorted(conflicts),
            irreversible=[record.outside for record in records.values() if record.outside],
        )

    def forget(self) -> None:
        """Erases the records and the copies, trashed files included."""
        if self.folder.exists():
            self._check_folder()
            shutil.rmtree(self.folder)

    def _take_back(self, record: Record, conflicts: set[str]) -> list[Swap]:
        """Returns the swaps that it could not take back, and adds their paths to `conflicts`."""
        old_name = {effect.to: effect.path for effect in record.effects if effect.to}
        gone = [
            folder for folder in record.folder_modes if not (self.workspace.root / folder).exists()
        ]
        for swap in reversed(record.swaps):
            # A moved file that cannot have its old name back must keep its new one.
            is_held = swap.path in conflicts or old_name.get(swap.path) in conflicts
            if is_held or not self._restore(swap):
                conflicts.add(swap.path)
        for folder in gone:
            with suppress(OSError, ToolError):
                self._locate(folder).chmod(record.folder_modes[folder])
        for folder in reversed(record.new_folders):
            self._remove_if_empty(folder)
        return [swap for swap in record.swaps if swap.path in conflicts]

    def _close(self, name: str, record: Record, left: list[Swap]) -> None:
        """What is left stays in the record, for another undo to try."""
        self._save(name, record.model_copy(update={"swaps": left} if left else {"undone": True}))

    def _restore(self, swap: Swap) -> bool:
        try:
            return self._put(swap.path, expected=swap.after, wanted=swap.before)
        except (OSError, ToolError) as error:
            if is_disk_full(error):
                raise
            return False

    def _swaps(self, change: Change) -> list[Swap]:
        def kept(path: str) -> Version | None:
            return self.copies.keep_file(self._locate(path))

        before = kept(change.path)
        if change.to:  # the new name is written first, so the file is never in neither place
            return [
                Swap(path=change.to, before=kept(change.to), after=before),
                Swap(path=change.path, before=before, after=None),
            ]
        after = kept(change.copy_of) if change.copy_of else None
        if change.data is not None:
            after = self.copies.keep(io.BytesIO(change.data), before.mode if before else None)
        return [Swap(path=change.path, before=before, after=after)]

    def _put(self, path: str, expected: Version | None, wanted: Version | None) -> bool:
        file = self._locate(path)
        through_a_link = file != self.workspace.root / path
        return not through_a_link and self.copies.swap(file, expected, wanted)

    def _locate(self, path: str) -> Path:
        return self.workspace.locate(path, even_if_ignored=True)

    def _remove_if_empty(self, folder: str) -> None:
        with suppress(OSError, ToolError):
            if (found := self._locate(folder)) != self.workspace.root:
                found.rmdir()

    def _check_folder(self) -> None:
        self.workspace.private_folder()
        if self.copies.folder.resolve() != self.copies.folder:
            raise OnscopeError(f"{self.folder} is or holds a symlink. Remove the link.")

    def _names(self) -> list[str]:
        found = os.listdir(self.folder) if self.folder.is_dir() else []  # noqa: PTH208 (quicker)
        return sorted(filter(RECORD_NAME.fullmatch, found))

    def _load(self, name: str) -> Record:
        try:
            return Record.model_validate_json((self.folder / name).read_bytes())
        except ValidationError as error:
            raise OnscopeError(
                f"The undo record {self.folder / name} is damaged or from a newer onscope. "
                "Upgrade onscope, or take the files from the copies folder beside it."
            ) from error

    def _append(self, record: Record) -> None:
        last = max(self._names(), default="0.json").removesuffix(".json")
        self._save(f"{int(last) + 1:06}.json", record)

    def _save(self, name: str, record: Record) -> None:
        text = record.model_dump_json(indent=1)
        write_whole(self.folder / name, io.BytesIO(text.encode()), 0o600)
