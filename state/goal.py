"""What the user asked for, settled from their words before any tool has run."""

from typing import Literal

from onscope.state.base import Value

FileAction = Literal["create", "add", "edit", "copy", "move", "trash"]
# "act" reaches outside the files (run, send, deploy); "unclear" is a wish with no known verb.
Action = FileAction | Literal["look", "act", "unclear"]

FILE_ACTIONS: tuple[FileAction, ...] = ("create", "add", "edit", "copy", "move", "trash")


class Want(Value):
    """One clause of the request. The run is done only when the ledger meets each of them."""

    action: Action
    clause: str
    paths: list[str] = []  # files, folders and globs that the clause names
    values: list[str] = []  # text that it spells out, which a change must then contain


class Goal(Value):
    text: str = ""
    language: Literal["en", "ja"] = "en"
    wants: list[Want] = []
    forbidden: list[FileAction] = []
    first_entry: int = 0  # a thread may hold several goals; earlier ledger entries are not evidence
    first_event: int = 0
    first_turn: int = 0

    @property
    def actions(self) -> set[Action]:
        return {want.action for want in self.wants}


class Scope(Value):
    in_scope: list[str] = []
    relations: list[tuple[str, str]] = []
    out_of_scope: list[str] = []
    excluded_paths: list[str] = []
    reason: str = ""
