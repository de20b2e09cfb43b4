"""A request taken as a whole: the paths that it names, and its words by what they are for."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property

from onscope.evidence.leads import named_files
from onscope.scope.clause import Clause
from onscope.scope.english import LEAD_IN
from onscope.scope.mentions import PATH, QUOTED, Names
from onscope.scope.places import Link, narrowed, places_in
from onscope.scope.request import split_clauses
from onscope.scope.sequence import OWN_PLAN
from onscope.scope.vocabulary import any_of
from onscope.state import Action, Call, Want
from onscope.tools.records.query import Query
from onscope.tools.records.sheet import MOST_FILES
from onscope.tools.text import read_text
from onscope.tools.workspace import Workspace, is_pattern, matches_any

Edits = list[tuple[str, str]]  # (old text, new text)
SLOT = re.compile(r"[<{]([\w -]{1,30})[>}]")
# A path that stands for many: out/<name>.txt, logs/YYYY-MM/, "such as out/Ann.txt".
SHAPE = re.compile(
    rf"(?:[\w./-]*(?:{SLOT.pattern}|<[^\s<>]{{1,10}}>))+[\w./-]*(?<![.])|[\w./-]*(?:YYYY|0000|XXX|NNN)[\w./-]*(?<![.])"
    r"|(?:(?<=like )|(?<=such as )|(?<=e\.g\. )|(?<=for example ))[\w-]*[./][\w./-]*\w"
    r"|[\w-]*[./][\w./-]*\w(?= ?のよう)",
    re.ASCII,
)
FORMULA = re.compile(r"\[[^\]\n]{1,30}\]\([^)\n]{1,30}\)")  # of a link: [title](file)
ASKS_NO_CHANGE = ("look", "tell", "remark", "if", "limit", "wish")
# These open an order to change a file, though the vocabulary does not know what change.
RESHAPES = re.compile(
    r"(?:duplicate|sort|order|alphabeti[sz]e|de-?dup\w*|filter|merge|join|concat\w*|combine|convert|extract|sync|pull"
    r"|collect|gather|split|file|group|tick|check off|mark|take\b.* (?:out|off)|empty|truncate|flatten|keep (?:only|just)|keep the"
    r"|lower-?case|prefix|stitch|assemble|stack|resolve|shift|check the box\w*)\b",
    re.IGNORECASE,
)
MUST_HOLD = re.compile(rf"{PATH} (?:should|must) (?:hold|contain|have) (?:only|just)")
TAKES_OUT = re.compile(r"(?i)\btake\b.* (?:out|off)\b")
REMOVES = any_of(
    r"delete|remove|drop|strip|erase|get rid|clear|purge|prune|trash|discard|bin|rm|wipe|toss"
    r"|throw|weed|cut|no longer has|(?:take|filter)\b(?:[^.]|\.\w)* (?:out|off)|empty(?= it| the| \W)",
    "削除|から外[しす]|消[しす去]|除去|取り除|捨て|ゴミ箱|ごみ箱|処分",
)
MOVES = any_of(
    "move|shift|transfer|relocate|archive|file (?:them|the|each)", "移[動しす]|退避|振り分"
)
COPIES = any_of(
    "copy|copies|duplicate(?= the| each| every)|back(?:ed)? ?up", "コピー|複製|バックアップ"
)


@dataclass(frozen=True)
class Request:
    text: str
    names: Names
    workspace: Workspace
    inherited: tuple[str, ...] = ()  # what "it" stands for, if the text names no file itself

    @cached_property
    def shapes(self) -> list[str]:
        """Paths with slots in them."""
        found = (match[0] for match in SHAPE.finditer(self.text))
        return [s for s in found if re.search(r"/|\.\w|YYYY", s) and s not in self.names.files]

    @cached_property
    def clauses(self) -> list[Clause]:
        text = FORMULA.sub(lambda link: link[0] if QUOTED.search(self.text) else "it", self.text)
        text = re.sub(r"(?<![\w/.])\./([\w-]+)(?![\w/-]|\.\w)", r"\1/", text, flags=re.ASCII)
        for shape in sorted(self.shapes, key=len, reverse=True):
            text = text.replace(shape, "there")
        return split_clauses(text, self.names)

    @cached_property
    def limits(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.negated or clause.kind == "limit"]

    @cached_property
    def orders(self) -> list[Clause]:
        """The clauses that ask for something. If none plainly does, the remarks have to."""
        rest = [clause for clause in self.clauses if clause not in self.limits]
        asking = [c for c in rest if c.kind != "remark" or _reshapes(c)]
        # "I need one figure for a meeting" gives a reason, if something else asks.
        plain = [c for c in asking if c.kind != "wish" and not OWN_PLAN.match(c.mask)]
        return plain or asking or rest

    @cached_property
    def remarks(self) -> list[Clause]:
        return [c for c in self.clauses if c not in self.limits and c not in self.orders]

    @cached_property
    def links(self) -> dict[str, Link]:
        """Each path, in order, with the word that ties it to its verb."""
        found: dict[str, Link] = {}
        for clause in self.clauses:
            for place in places_in(clause):
                for path in self._apart(place.paths):
                    if clause not in self.limits or not self.names.has(path):
                        found[path] = "to" if found.get(path) == "to" else place.link
        has_none = not any(map(self.names.has, found))
        return {**dict.fromkeys(self.inherited * has_none, "object"), **found}

    def _apart(self, paths: list[str]) -> list[str]:
        """ "The files listed in a.txt, in out/" does not speak of out/a.txt."""
        folder, _, name = paths[0].rpartition("/")
        is_in_it = re.search(
            rf"(?<!\./){re.escape(name)} in(?:side)? (?:the )?{re.escape(folder)}", self.text
        )
        is_two = (
            folder
            and not is_pattern(paths[0])
            and paths[0] not in self.text
            and (name in self.names.files or not is_in_it)
        )
        return [name, f"{folder}/"] if is_two and not self.names.has(paths[0]) else paths

    def with_folders_marked(self) -> "Request":
        """Takes each word that is a folder's name for that folder: "my notes", "the receipts"."""
        text = self.text
        for folder in (f for f in self.names.folders if f in text and f"{f}/" not in text):
            word = rf"(?<![\w/.\"'-]){re.escape(folder)}(?![\w/\"'-]|\.\w)"
            text = re.sub(word, lambda name: name[0] + "/", text, flags=re.ASCII)
        return replace(self, text=text)

    @cached_property
    def listed(self) -> list[str]:
        """The files that the one named file is a list of, if it is one."""
        if len(self.files) != 1:
            return []
        text = read_text(self.workspace.file(self.files[0])).text
        lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
        folders = [path for path in self.patterns if self.links.get(path) != "to"]
        files = [f for f in sorted(self.names.files) if not folders or matches_any(f, folders)]
        found = named_files(text, files, self.files[0]) if len(lines) < MOST_FILES else []
        return found if len(found) == len(lines) > 1 else []

    @cached_property
    def files(self) -> list[str]:
        return [path for path in self.links if path in self.names.files]

    @cached_property
    def new_files(self) -> list[str]:
        return [p for p in self.links if not is_pattern(p) and p not in self.names.files]

    @cached_property
    def patterns(self) -> list[str]:
        """Folders and globs. "Look in a/. Which .md files…" gives the one pattern a/*.md."""
        every = [path for path in self.links if is_pattern(path)]
        globs = [path for path in every if path.startswith("*")]
        for folder in (p for p in every if p.endswith("/") and self.links[p] != "to"):
            if any(map(self.names.has, within := narrowed([folder], globs) if globs else [])):
                return [*within, *(path for path in every if path not in (folder, *globs))]
        inner = [path for path in every if "*" in path]
        return [
            path
            for path in every
            if self.links[path] == "to" or not any(p.startswith(path) and p != path for p in inner)
        ]

    @cached_property
    def quotes(self) -> list[str]:
        return [m.text for clause in self.clauses for m in clause.mentions if not m.paths]

    @cached_property
    def changes(self) -> bool:
        """Whether anything is to be changed. It follows from the user's words alone."""
        return any(
            clause.kind not in ASKS_NO_CHANGE or _reshapes(clause) or MUST_HOLD.search(clause.mask)
            for clause in self.clauses
            if not clause.negated
        )

    def says(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Outside of paths, quotations and prohibitions."""
        return pattern.search("\n".join(c.mask for c in self.clauses if c not in self.limits))

    def asks(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search("\n".join(clause.mask for clause in self.orders))

    def has_only_verbs(self, *kinds: str) -> bool:
        """Any other verb asks for a further job, which must not be passed over."""
        vague = ("look", "remark", "wish", "unknown", "edit", "create", "write", "tidy")
        removes = any(TAKES_OUT.search(clause.mask) for clause in self.orders)
        return all(c.kind in (*vague, *kinds) for c in self.orders) and (
            "delete" in kinds or not removes
        )

    def is_covered_by(self, calls: list[Call]) -> bool:
        """Whether each path that it names plays a part."""
        given = json.dumps([call.args for call in calls], ensure_ascii=False)
        return all(path.partition("*")[0].rstrip("/") in given for path in self.links)

    def want(self, action: Action, targets: list[str], calls: list[Call]) -> Want:
        sources = [path for path in self.links if path not in targets and self.names.has(path)]
        return Want(
            action=action,
            clause=self.text,
            sources=sources,
            targets=targets,
            question=action == "look",
            calls=calls,
        )


def querying(job: str, query: Query, **args: object) -> Call:
    return Call(tool=job, args={"query": query.model_dump(exclude_defaults=True), **args})


def wording(clauses: list[Clause]) -> str:
    """Without verbs, which may also be values ("open"), and with each path as one sign."""
    lines = []
    for clause in clauses:
        letters = [
            mark if mark == PATH or (mark.isascii() and not letter.isascii()) else letter
            for letter, mark in zip(clause.text, clause.mask, strict=True)
        ]
        if clause.kind != "limit" and not re.match(
            "how|wh|is|are|count|sum|total|add|de-?dup|合計|数", clause.verb_text
        ):
            letters[slice(*clause.verb)] = " " * len(clause.verb_text)
        lines.append(re.sub(f"{PATH}+", PATH, "".join(letters)))
    return "\n".join(lines)


def _reshapes(clause: Clause) -> bool:
    lead_in = LEAD_IN.match(clause.mask)
    return bool(RESHAPES.match(clause.mask, lead_in.end() if lead_in else 0))
