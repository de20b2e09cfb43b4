"""The tools that read tables."""

from onscope.errors import ToolError
from onscope.tools.data.database import tables_in
from onscope.tools.data.sql import MOST_ROWS, Rows, select
from onscope.tools.data.table import Cell, is_table
from onscope.tools.roles import Sql, TableFile
from onscope.tools.tool import tool
from onscope.tools.workspace import Workspace

SHOWN_ROWS = 50
NO_ROWS = "No row matches."


@tool(group="data", read_only=True, does=["describe"], keywords="columns schema header 列 項目")
def csv_parse(workspace: Workspace, path: TableFile) -> str:
    """Show the columns of a CSV, TSV or SQLite file."""
    file = workspace.file(path)
    if not is_table(path):
        raise ToolError(f"{path} is not a table. Use read_file.")
    return "\n".join(table.describe() for table in tables_in(file))


@tool(group="data", read_only=True, does=["query"], keywords="select total count average 合計 件数")
def sql_query(workspace: Workspace, path: TableFile, sql: Sql) -> str:
    """Answer a question about a table with one SQLite SELECT."""
    return as_text(select(workspace, path, sql))


def as_text(result: Rows) -> str:
    """One row is shown as `name: value` lines, and several as a table."""
    rows = [[shown(cell) for cell in row] for row in result.rows[:SHOWN_ROWS]]
    if not rows or result.rows == [(None,) * len(result.names)]:
        lines = [NO_ROWS]
    elif len(rows) == 1:
        lines = [f"{name}: {cell}" for name, cell in zip(result.names, rows[0], strict=True)]
    else:
        lines = [" | ".join(row) for row in [result.names, *rows]]
    if len(result.rows) > SHOWN_ROWS:
        total = f"over {MOST_ROWS}" if len(result.rows) > MOST_ROWS else len(result.rows)
        lines.append(f"[the first {SHOWN_ROWS} of {total} rows]")
    return "\n".join([*lines, *result.notes])


def shown(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{round(cell, 6) if abs(cell) >= 0.01 else cell:.15g}"
    return "" if cell is None else str(cell)
