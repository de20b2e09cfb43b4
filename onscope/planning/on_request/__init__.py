"""The tools that are offered only when the request calls for them: tables, charts, Python, the web.

The rest of planning calls these functions, and knows nothing else about those tools.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from onscope.context import Context
from onscope.evidence import steps
from onscope.evidence.figures import statistics_asked
from onscope.evidence.recall import Carried
from onscope.planning.on_request import charts, errands, tables
from onscope.state import Call, Goal, LedgerEntry, State, Step
from onscope.tools.data.chart import NOT_INSTALLED, can_draw
from onscope.tools.data.query import NO_ROWS
from onscope.tools.data.table import is_table
from onscope.tools.tool import Tool
from onscope.tools.web import NOT_SET

if TYPE_CHECKING:
    from onscope.planning.scene import Scene

JOBS = frozenset({"describe", "query", "chart", "compute", "web", "pick", "save", "compare"})
Jobs = list[tuple[str, dict[str, str]]]  # each with the arguments that the words settle


def is_on_request(tool: Tool | None) -> bool:
    return tool is not None and not JOBS.isdisjoint(tool.does)


def requested_steps(goal: Goal, index: int, context: Context) -> list[Step] | None:
    """None for a clause that is not about these tools."""
    jobs = _jobs(goal, index, context)
    if jobs is None:
        return None
    tools = [context.toolbox.that(job) for job, _ in jobs]
    if not all(tools) and jobs[0][0] != "web":  # a fork has taken the tool out
        return None
    purpose = goal.wants[index].clause
    return [
        Step(tool=tool.name if tool else "", purpose=purpose, want=index, args=args)
        for tool, (_, args) in zip(tools, jobs, strict=True)
    ]


def draws(goal: Goal, index: int) -> bool:
    """Such a clause changes no file but its chart, whatever its verb."""
    return charts.asks_for_a_chart(goal.wants[index]) or charts.only_names_the_image(goal, index)


def _jobs(goal: Goal, index: int, context: Context) -> Jobs | None:
    want, workspace = goal.wants[index], context.workspace
    if charts.only_names_the_image(goal, index):
        return [] if requested_steps(goal, index - 1, context) else None
    if charts.asks_for_a_chart(want):
        args = charts.chart_arguments(goal, index, workspace)
        if args:
            return [("describe", {"path": args["path"]}), ("chart", args)]
        if charts.named_image(goal, index):
            return [("chart", {})]
    keeps_a_result = want.action in ("create", "add", "rewrite") and bool(want.targets)
    if not keeps_a_result and want.action not in ("look", "run", "unclear"):
        return None
    if errands.searches_the_web(want) and not keeps_a_result:
        return [("web", {"query": errands.web_query(want)})]
    if errands.uses_python(want) and not (keeps_a_result and want.verbatim):
        described = [path for path in want.sources if tables.tables_at(path, workspace)]
        return [*(("describe", {"path": path}) for path in described), ("compute", {})]
    asks_a_figure = statistics_asked(want) or "count" in want.topic or "number" in want.topic
    if keeps_a_result and not (want.sources and asks_a_figure):
        return None
    if want.action in ("run", "unclear") and not (
        tables.spelled_sql(want) or "query" in want.topic
    ):
        return None
    if not (paths := tables.queried_files(want, workspace)):
        return None
    described_too: Jobs = [("describe", {"path": path}) for path in paths]
    if tables.ASKS_FOR_COLUMNS.search(want.clause) or not (want.topic or want.values):
        return described_too
    return [*described_too, ("query", {"path": paths[0]})]


def _sql(tool: Tool, scene: "Scene") -> list[Any] | None:
    want, path = scene.want, scene.step_file
    sql = tables.spelled_sql(want)
    if not sql and len([p for p in want.sources if is_table(p)]) <= 1:
        question = tables.question_of(want)
        sql = tables.drafted(question, path, scene.context.workspace, "chart" in tool.does)
    return [sql] if sql else None


def _code(_: Tool, scene: "Scene") -> list[Any] | None:
    code = errands.spelled_code(scene.want, tables.question_of(scene.want))
    return [code] if code else None


def _planned(name: str) -> Callable[[Tool, "Scene"], list[Any]]:
    return lambda _, scene: [scene.step.args[name]] if name in scene.step.args else []


ROLES: dict[str, Callable[[Tool, "Scene"], list[Any] | None]] = {
    "sql": _sql,
    "code": _code,
    "table": _planned("path"),
    "chart_file": _planned("to"),
    "web_query": _planned("query"),
}


def misfit(call: Call, scene: "Scene") -> str:
    """How a query that the model wrote departs from the question."""
    tool = scene.tool
    if not tool or not is_on_request(tool) or "sql" not in call.args or _sql(tool, scene):
        return ""
    found = tables.tables_at(scene.step_file, scene.context.workspace)
    return tables.misfit(str(call.args["sql"]), tables.question_of(scene.want), found)


def dead_end(scene: "Scene") -> str:
    """A failure that no other arguments could mend."""
    tool, failed = scene.tool, [entry for entry in steps.in_step(scene.state) if not entry.ok]
    if tool is None:
        return NOT_SET if errands.searches_the_web(scene.want) else ""
    if not is_on_request(tool):
        return ""
    if "chart" in tool.does and not (scene.step_file and can_draw()):
        return "name the CSV, TSV or SQLite file to draw from" if can_draw() else NOT_INSTALLED
    is_settled = all(ROLES[tool.role(name)](tool, scene) for name in tool.required)
    is_final = is_settled or scene.state.progress.claim == "replan"  # refused
    return failed[-1].result if failed and is_final else ""


def was_carried_out(state: State, context: Context, index: int) -> bool:
    """For a clause that acts: its chart was drawn, or its code, query or search ran."""
    index -= charts.only_names_the_image(state.goal, index)
    jobs = ["chart"] if state.goal.wants[index].changes_files else JOBS - {"describe"}
    done = (entry for entry in state.entries_for(index) if entry.ok)
    return any(context.does(entry.tool, job) for entry in done for job in jobs)


def shown_result(state: State, context: Context, index: int) -> str | None:
    """The result itself, with the query or the code that gave it, so that it can be checked."""
    found = _results(state, context, index)
    if not found or (
        context.does(found[-1].tool, "web") and errands.asks_something(state.goal.wants[index])
    ):
        return None
    last = found[-1]
    if context.does(last.tool, "describe"):
        return "\n\n".join(entry.result for entry in found) if not state.plan.step else None
    if "sql" in last.args:
        return f"{last.result}\n\nSQL ({last.args['path']}): {last.args['sql']}"
    if "code" in last.args:
        gap = "\n" if "\n" in last.args["code"] else " "
        return f"{last.result}\n\nPython:{gap}{last.args['code']}"
    return last.result


def single_value(state: State, context: Context, index: int) -> Carried | None:
    """The value meant by "write the total to a.txt", when a query or code gave just one."""
    want = state.goal.wants[index]
    found = _results(state, context, index)
    if not found and index and not want.sources and not want.values:
        found = _results(state, context, index - 1)
    if not found or not (args := found[-1].args).keys() & {"sql", "code"} or "to" in args:
        return None
    text = found[-1].result
    if "\n" in text or text == NO_ROWS:
        return None
    return Carried(text.partition(": ")[2] if "sql" in args else text)


def _results(state: State, context: Context, index: int) -> list[LedgerEntry]:
    return [e for e in state.entries_for(index) if e.ok and is_on_request(context.tool(e.tool))]
