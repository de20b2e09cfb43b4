"""The current step together with the files that it is about."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from onscope.context import Context
from onscope.errors import ToolError
from onscope.evidence import leads, steps
from onscope.evidence.recall import Carried, carried
from onscope.planning.next_reads import next_reads, redirect
from onscope.planning.on_request import single_value
from onscope.planning.own.parameters import required_by
from onscope.planning.own.readers import only_reads
from onscope.planning.own.values import Sources
from onscope.state import LedgerEntry, State, Step, Want
from onscope.tools.text import read_text
from onscope.tools.tool import Tool
from onscope.tools.workspace import matches_any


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
    def goes_by_a_finder(self) -> bool:
        """An analysis, such as that of unused files, has said which files are meant."""
        return any(self.context.does(entry.tool, "find") for entry in self.state.evidence)

    @property
    def step_file(self) -> str:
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
        return [self.stand_in] if self.step_file else seen[-1:]

    @cached_property
    def stand_in(self) -> str:
        """The step's own file, or the one that it says has taken its place."""
        path = self.step_file
        for entry in steps.in_step(self.state):
            if entry.args.get("path") == path and self.context.does(entry.tool, "read"):
                path = redirect(self, entry, self.files) or path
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
        return next_reads(self)

    def text_of(self, path: str) -> str:
        with suppress(ToolError, OSError):
            return read_text(self.context.workspace.file(path)).text
        return ""
