"""Kept copies of files, and the one move that turns a file from one version into another."""

import errno
import hashlib
import io
import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field

from onscope.state import digest


class Version(BaseModel):
    digest: str = Field(pattern=r"^[0-9a-f]{64}$")
    mode: int | None = Field(default=None, ge=0, le=0o7777)  # None: as for any new file


class Copies:
    """A folder of contents, each named by its hash."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def keep_file(self, file: Path) -> Version | None:
        if not file.exists():
            return None
        with file.open("rb") as content:
            return self.keep(content, mode_of(file))

    def keep(self, content: io.BufferedIOBase, mode: int | None) -> Version:
        version = Version(digest=hashlib.file_digest(content, "sha256").hexdigest(), mode=mode)
        content.seek(0)
        if not self.has(version):
            write_whole(self.folder / version.digest, content, 0o600)
        return version

    def has(self, version: Version) -> bool:
        return file_digest(self.folder / version.digest) == version.digest

    def swap(self, file: Path, expected: Version | None, wanted: Version | None) -> bool:
        """False, with nothing touched, when the file is in neither version. None is no file."""
        with suppress(FileNotFoundError, NotADirectoryError):
            _partial(file).unlink()  # left by a kill
        current = file_digest(file)
        if current == (wanted and wanted.digest):
            return True
        if current != (expected and expected.digest) or (wanted and not self.has(wanted)):
            return False
        if wanted is None:
            file.unlink()
            _flush_folder(file.parent)
            return True
        with (self.folder / wanted.digest).open("rb") as content:
            # No change sets the mode of a file that stays, so the one that it has is the user's.
            write_whole(file, content, mode_of(file) if current else wanted.mode)
        return True


def file_digest(file: Path) -> str | None:
    if not file.is_file():
        return None
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def mode_of(path: Path) -> int:
    return stat.S_IMODE(path.stat().st_mode)


def is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def write_whole(file: Path, content: io.BufferedIOBase, mode: int | None) -> None:
    """A crash or a full disk leaves the old file or the new one, never a part."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = _partial(file)
    partial.unlink(missing_ok=True)
    try:
        with partial.open("xb") as target:
            if hasattr(os, "chown"):
                with suppress(OSError):  # root in a container must not take the user's file over
                    os.chown(partial, file.stat().st_uid, file.stat().st_gid)
            if mode is not None:
                partial.chmod(mode)
            shutil.copyfileobj(content, target)
            target.flush()
            os.fsync(target.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    _flush_folder(file.parent)


def _partial(file: Path) -> Path:
    return file.with_name(f".{digest(file.name)[:12]}.onscope-partial")


def _flush_folder(folder: Path) -> None:
    """After a power cut, a change must not be on the disk without its record."""
    with suppress(OSError):  # Windows and some network disks cannot
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
