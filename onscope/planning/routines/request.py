"""A request taken as a whole: the paths that it names, and its words by what they are for."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from onscope.errors import ToolError
from onscope.evidence.leads import named_files
from onscope.planning.routines import jobs
from onscope.planning.routines.clauses import Clauses
from onscope.planning.routines.phrases import LOWER_CASE
from onscope.scope.places import Link, narrowed, places_in
from onscope.state import Action, Call, Want
from onscope.tools.records.query import Query
from onscope.tools.records.sheet import MOST_FILES
from onscope.tools.text import read_text
from onscope.tools.workspace import Workspace, is_pattern, matches_any


@dataclass(frozen=True)
class Request(Clauses):
    workspace: Workspace
    inherited: tuple[str, ...] = ()  # what "it" stands for, if the text names no file itself

    @cached_property
    def links(self) -> dict[str, Link]:
        """Each path, in order, with the word that ties it to its verb."""
        found: dict[str, Link] = {}
        for clause in self.clauses:
            for place in places_in(clause):
                for path in self._apart(place.paths):
                    if clause not in self.limits or not self.names.has(path):
                        found[path] = "to" if found.get(path) == "to" else place.link
        inherited = () if any(map(self.names.has, found)) else self.inherited
        return {**dict.fromkeys(inherited, "object"), **self._without_mere_words(found)}

    def _without_mere_words(self, links: dict[str, Link]) -> dict[str, Link]:
        """In "the line for backup.sh in jobs.cron", backup.sh is only text of that file."""
        files = [path for path in links if path in self.names.files]
        absent = [p for p, link in links.items() if link == "" and not self.names.has(p)]
        text = ""
        with suppress(ToolError, OSError):
            text = read_text(self.workspace.file(files[0])).text if absent and files else ""
        return {p: link for p, link in links.items() if p not in absent or p not in text}

    def _apart(self, paths: list[str]) -> list[str]:
        """In "the files listed in a.txt, in out/" there is no out/a.txt."""
        path = paths[0]
        folder, _, name = path.rpartition("/")
        if not folder or is_pattern(path) or path in self.text or self.names.has(path):
            return paths
        inside = rf"(?<!\./){re.escape(name)} in(?:side)? (?:the )?{re.escape(folder)}"
        is_one = name not in self.names.files and re.search(inside, self.text)
        return paths if is_one else [name, f"{folder}/"]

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
            if globs and any(map(self.names.has, within := narrowed([folder], globs))):
                return [*within, *(path for path in every if path not in (folder, *globs))]
        outer = {p for p in every for q in every if "*" in q and q != p and q.startswith(p)}
        return [path for path in every if self.links[path] == "to" or path not in outer]

    @property
    def folders(self) -> list[str]:
        return [path for path in self.patterns if path.endswith("/")]

    @property
    def sources(self) -> list[str]:
        return [*self.files, *self.patterns]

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

    def with_folders_marked(self) -> "Request":
        """Takes each word that is a folder's name for that folder: "my notes", "the receipts"."""
        text = self.text
        for folder in (f for f in self.names.folders if f in text and f"{f}/" not in text):
            word = rf"(?<![\w/.\"'-]){re.escape(folder)}(?![\w/\"'-]|\.\w)"
            text = re.sub(word, r"\g<0>/", text, flags=re.ASCII)
        return replace(self, text=text)

    def as_a_name(self, text: str) -> str:
        """The text of a file may name a file or a folder, but not lead out of one."""
        return re.sub(r"[/\\]|^\.+", "-", text.lower() if self.has(LOWER_CASE) else text)

    def writes_to(self, new_file: str) -> bool:
        """In "list them in a.txt" no verb asks for a change, but the link does."""
        return self.changes or self.has_verb("wish") or self.links[new_file] in ("to", "in")

    def are_free(self, paths: list[str]) -> bool:
        """Whether each can be a new file of its own."""
        return len(set(paths) - self.names.files) == len(paths)

    def is_covered_by(self, calls: list[Call]) -> bool:
        """Whether each path that it names plays a part."""
        given = json.dumps([call.args for call in calls], ensure_ascii=False)
        return all(path.partition("*")[0].rstrip("/") in given for path in self.links)

    def want(self, action: Action, targets: list[str], calls: list[Call]) -> Want:
        sources = [path for path in self.links if path not in targets and self.names.has(path)]
        want = Want(action=action, clause=self.text, sources=sources, targets=targets, calls=calls)
        return want.but(question=action == "look")

    def answer(self, query: Query) -> Want:
        return self.want("look", [], [jobs.pick(query)])
