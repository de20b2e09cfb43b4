"""What the user asked for, settled from their words before any tool has run."""

from typing import Any, Literal, get_args

from onscope.state.base import Value

FileAction = Literal["create", "rewrite", "add", "edit", "cut", "copy", "move", "trash"]
# "act" reaches outside the files (send, deploy, book); "unclear" is a wish with no known verb.
Action = FileAction | Literal["look", "run", "act", "unclear"]
# "each" runs once per item of a list; "until" goes on until the purpose is met.
Repeat = Literal["once", "each", "until"]

FILE_ACTIONS: tuple[FileAction, ...] = get_args(FileAction)


class Call(Value):
    tool: str
    args: dict[str, Any] = {}


class Condition(Value):
    """The "if" of a clause. Code tests it against the ledger."""

    text: str
    paths: list[str] = []
    negated: bool = False  # the "otherwise" branch


class Want(Value):
    """One clause of the request. The run is done only when the ledger meets each of them."""

    action: Action
    clause: str
    repeat: Repeat = "once"
    sources: list[str] = []  # files, folders (with a closing /) and globs to look at
    targets: list[str] = []  # the same, to change
    destination: str = ""  # of a move or a copy
    destinations: list[str] = []  # or several, of which each file's text decides
    values: list[str] = []  # text that it spells out, which a change must then contain
    verbatim: bool = False  # the one value is the whole of the new text
    old: str = ""  # text that it says to replace
    subject: str = ""  # the thing that it says to give a new value
    topic: list[str] = []  # its other words: what it is about, or which files it means
    unread: list[str] = []  # words that no rule accounted for, and that may change its meaning
    remarks: str = ""  # sentences beside it that ask for nothing
    background: list[str] = []  # their words, for when the topic is not enough
    guessed: bool = False  # the verb is unknown, so any change needs approval
    hedged: bool = False  # the user is not sure of the file: "I think it is in a.ini"
    question: bool = False  # the user expects to be told something
    must_pass: bool = False  # "fix the tests": only a passing run meets it
    condition: Condition | None = None
    calls: list[Call] = []  # for a routine job, all that it takes

    @property
    def wording(self) -> str:
        return f"{self.remarks} {self.clause}".strip()

    @property
    def changes_files(self) -> bool:
        return self.action in FILE_ACTIONS


class Goal(Value):
    text: str = ""
    language: Literal["en", "ja"] = "en"
    wants: list[Want] = []
    forbidden: list[FileAction] = []
    confirm: bool = False  # kept here so that a resumed run is as careful as it began
    is_talk: bool = False  # a turn of conversation, which a reply meets with no tool
    shows: Literal["", "scope", "check"] = ""  # what the user asked to see of the scope
    # A thread may hold several goals. What came before this one is not evidence for it.
    first_entry: int = 0
    first_event: int = 0
    first_turn: int = 0


class Scope(Value):
    """What is out of scope is withheld from the model, and held fixed."""

    in_scope: list[str] = []
    relations: list[tuple[str, str]] = []
    out_of_scope: list[str] = []
    excluded_paths: list[str] = []
    reason: str = ""
    stated: list[str] = []  # those out of scope by the user's own word, and not by inference
    spellings: dict[str, list[str]] = {}  # other names that the user gave a topic
