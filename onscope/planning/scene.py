"""The current step together with the files that it is about."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from onscope.context import Context
from onscope.errors import ToolError
from onscope.evidence import leads, steps
from onscope.evidence.recall import Carried, carried, keys_meant, topic_terms
from onscope.planning.on_request import single_value
from onscope.planning.own.parameters import required_by
from onscope.planning.own.readers import only_reads
from onscope.planning.own.values import Sources
from onscope.state import LedgerEntry, State, Step, Want
from onscope.tools.entries import entries
from onscope.tools.reading import EMPTY
from onscope.tools.text import read_text
from onscope.tools.tool import Tool
from onscope.tools.workspace import matches_any
from onscope.words import best_matches

MOST_SUSPECTS = 4


def edits_text(tool: Tool) -> bool:
    return any(action in tool.does for action in ("edit", "add", "cut"))


@dataclass(frozen=True)
class Scene:
    state: State
    context: Context

    @property
    def step(self) -> Step:
        return steps.current(self.state)

    @property
    def want(self) -> Want:
        return self.state.goal.wants[self.step.want]

    @property
    def tool(self) -> Tool | None:
        return self.context.tool(self.step.tool)

    @property
    def retrying(self) -> bool:
        return bool(self.state.progress.setbacks)

    @property
    def is_repair(self) -> bool:
        return self.step.repair

    @cached_property
    def item(self) -> str | None:
        return next(iter(steps.remaining(self.state)), None) if self.goes_by_a_list else None

    @cached_property
    def goes_by_a_list(self) -> bool:
        """For the user's own tools, the items may be in the request, or a part of some result."""
        if self.step.repeat != "each" or not (self.tool and self.tool.is_custom):
            return self.step.repeat == "each"
        if not any(entry.items is not None for entry in reversed(self.state.evidence)):
            return False
        sources = Sources(self.state, self.context, self.step.want)
        items = steps.listed(self.state, sources.index)
        takes_an_id = any(each.sort == "id" for each in required_by(self.tool)[:1])
        if takes_an_id and any(" " in item and item[0] not in "{[" for item in items[:1]):
            return False  # each item has more than its id
        return only_reads(self.tool) or not sources.narrows(items)

    @property
    def own_file(self) -> str:
        return str(self.step.args.get("path") or self.item or "")

    @cached_property
    def files(self) -> list[str]:
        return self.context.workspace.files()

    @cached_property
    def reads(self) -> list[LedgerEntry]:
        """This step's reads, since the last change."""
        entries = steps.in_step(self.state)  # a trail may be of any length
        entries = (
            entries
            if self.want.action == "look" and not self.item
            else steps.since_last_change(entries)
        )
        return [entry for entry in entries if self.context.does(entry.tool, "read")]

    @cached_property
    def files_in_hand(self) -> list[str]:
        """The files that an edit may be to. It is never made to a file that was not read."""
        seen = steps.paths_seen(self.reads)
        if self.is_repair:
            free = [path for path in seen if not matches_any(path, self.state.scope.excluded_paths)]
            return [path for path in free if not leads.TEST_FILE.search(path)] or free
        if self.item:
            return [self.item]
        return [self.stand_in] if self.own_file else seen[-1:]

    @cached_property
    def stand_in(self) -> str:
        """The step's own file, or the one that it says has taken its place."""
        path = self.own_file
        for entry in steps.in_step(self.state):
            if entry.args.get("path") == path and self.context.does(entry.tool, "read"):
                path = self._redirect(entry, self.files) or path
        return path

    @cached_property
    def text(self) -> str:
        return "\n".join(self.text_of(path) for path in self.files_in_hand)

    @cached_property
    def carried(self) -> Carried | None:
        index = self.step.want
        return single_value(self.state, self.context, index) or carried(self.state, index)

    @cached_property
    def to_read(self) -> list[str]:
        """What has to be read next, as far as code can tell. Several means one of them."""
        if self.step.fixed or not self.tool:
            return []
        is_sorted_by_text = self.item and self.want.destinations
        if not ("read" in self.tool.does or edits_text(self.tool) or is_sorted_by_text):
            return []
        tried = [entry.args.get("path") for entry in self.reads]
        if self.is_repair:
            suspects = self._suspects() if len(tried) < MOST_SUSPECTS else []
            return [path for path in suspects if path not in tried][:1]
        if self.own_file and self.own_file not in tried:
            return [self.own_file]
        if self.item:
            return []
        if not self.reads:
            return self._search_hits()
        return self._onward(self.reads[-1], [path for path in self.files if path not in tried])

    def text_of(self, path: str) -> str:
        with suppress(ToolError, OSError):
            return read_text(self.context.workspace.file(path)).text
        return ""

    def _is_on_a_trail(self) -> bool:
        """The request hints at an end, and the first file leads to one that leads on in turn."""
        if not leads.FAR_END.search(self.want.wording):
            return False
        first = self.reads[0]
        others = [path for path in self.files if path != first.args["path"]]
        seconds = (
            first.but(args={"path": p}, result=self.text_of(p))
            for p in leads.next_files(first, others)
        )
        return any(leads.next_files(second, others) for second in islice(seconds, 1))

    def _redirect(self, entry: LedgerEntry, unread: list[str]) -> str | None:
        want = self.want
        wanted = topic_terms(want)
        if not wanted or want.action not in ("look", "edit", "create", "add"):
            return None
        found = leads.redirect(entry, unread, wanted, want.hedged) if entry.ok else None
        keys = [each.key for each in entries(entry.result)] if entry.ok else []
        if not found and want.hedged and want.subject and not keys_meant(keys, want):
            return next(iter(self._definers(unread)), None)  # the user's guess was wrong
        return found

    def _definers(self, files: list[str]) -> list[str]:
        """The files that have the setting which the clause is about, or those that it hints at."""
        keys = {path: [each.key for each in entries(self.text_of(path))] for path in files[:500]}
        meant = set(keys_meant([key for found in keys.values() for key in found], self.want))
        found = [path for path in keys if meant.intersection(keys[path])]
        live = [path for path in found if not leads.SPARE_COPY.search(path)] or found
        return best_matches(live, topic_terms(self.want)) or live

    def _onward(self, last: LedgerEntry, unread: list[str]) -> list[str]:
        only_looks = self.step.tool == last.tool
        is_no_use = not last.ok or last.result == EMPTY
        if is_no_use and only_looks and len(self.reads) == 1 and self.want.topic:
            definers = self._definers(unread)
            found = leads.namesake(last.args["path"], unread)
            return [found] if found else definers * (len(definers) == 1)
        if last.ok and only_looks and (self.want.repeat == "until" or self._is_on_a_trail()):
            return leads.next_files(last, unread)
        return [found] if (found := self._redirect(last, unread)) else []

    def _search_hits(self) -> list[str]:
        hits = steps.listed(self.state, self.step.want)[:20]
        return self._definers(hits) or hits

    def _suspects(self) -> list[str]:
        failure = self.state.ledger[self.state.plan.since - 1]
        changed = [effect.path for entry in self.state.evidence for effect in entry.effects]
        named = [*self.want.sources, *self.want.targets, *changed]
        found = leads.suspects([failure, *self.reads], self.files)
        return found + [path for path in named if path in self.files and path not in found]
