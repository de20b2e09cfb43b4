"""One clause that is being planned, and the steps that plans are made of."""

from dataclasses import dataclass

from onscope.context import Context
from onscope.planning.shortlist import finds_what_is_meant
from onscope.state import Call, Goal, Repeat, Step, Want
from onscope.tools.tool import Tool
from onscope.tools.workspace import is_pattern


@dataclass(frozen=True)
class ClausePlan:
    goal: Goal
    index: int
    context: Context

    @property
    def want(self) -> Want:
        return self.goal.wants[self.index]

    @property
    def finder(self) -> Tool | None:
        return next((t for t in self.context.toolbox if finds_what_is_meant(t, self.want)), None)

    def step(self, tool: Tool | str | None, repeat: Repeat = "once", **args: object) -> Step:
        """A string is a job, such as "read". With no tool for it, the step says that none fits."""
        tool = self.context.toolbox.that(tool) if isinstance(tool, str) else tool
        name = tool.name if tool else ""
        return Step(tool=name, purpose=self.want.clause, want=self.index, repeat=repeat, args=args)

    def fixed_step(self, call: Call) -> Step:
        return self.step(self.context.tool(call.tool)).but(args=call.args, fixed=True)

    def reads(self, paths: list[str]) -> list[Step]:
        files = files_among(paths) if self.context.toolbox.that("read") else []
        if self.want.repeat == "until":  # any other file that it names is further down the trail
            return [self.step("read", "until", path=path) for path in files[:1]]
        return [self.step("read", path=path) for path in files]

    def listing(self, patterns: list[str], **args: object) -> Step:
        return self.step("list", "once", pattern=", ".join(patterns or ["./"]), **args)


def files_among(paths: list[str]) -> list[str]:
    return [path for path in paths if not is_pattern(path)]


def patterns_among(paths: list[str]) -> list[str]:
    return [path for path in paths if is_pattern(path)]
