"""Whether a clause is about a table, which one, and whether a query fits what it asks."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from onscope.errors import ToolError
from onscope.evidence.figures import statistics_asked
from onscope.planning.on_request.drafts import COUNTING, draft
from onscope.planning.on_request.namings import named_in
from onscope.scope.vocabulary import FILE_NOUN
from onscope.state import Want
from onscope.tools.data.database import tables_in
from onscope.tools.data.table import DATABASES, Table, identifier, is_table, literal
from onscope.tools.workspace import Workspace, is_pattern
from onscope.words import NUMBER, contains, is_japanese, overlap, terms

SPELLED_SQL = re.compile(r"(?:\bWITH\b.+?)?\bSELECT\b.+\bFROM\b.+", re.DOTALL)
ASKS_FOR_COLUMNS = re.compile(
    r"\b(?:what|which|list|show|many|are)(?: \w+){0,2} (?:columns|tables|fields|schema|headers)\b"
    r"|(?:列|カラム|項目|テーブル)(?:名|の?一覧|[はをが])(?!.*(?:合計|平均|最))",
    re.IGNORECASE,
)
ROWS = re.compile(r"\b(?:rows?|records)\b|[何件]?行|レコード|件数|何件", re.IGNORECASE)
WANTS_THE_TEXT = re.compile(
    r"\b(?:summari[sz]e|explain|describe|translate|(?:first|last) (?:line|row))\b|要約|説明|翻訳",
    re.I,
)
# Where a clause names no file, the workspace's tables are tried, as long as that is quick.
MOST_CANDIDATES = 30
CANDIDATE_BYTES = 4 * 1024 * 1024


def tables_at(path: str, workspace: Workspace) -> list[Table]:
    with suppress(ToolError, OSError):
        return tables_in(workspace.file(path))
    return []


def without_paths(text: str, paths: list[str]) -> str:
    for path in sorted(paths, key=len, reverse=True):
        text = re.sub(
            rf"(?:[\w./-]*/)?{re.escape(PurePosixPath(path).name)}", " ", text, flags=re.A
        )
    return text


def question_of(want: Want) -> str:
    return without_paths(want.clause, [*want.sources, *want.targets])


def spelled_sql(want: Want) -> str:
    quoted = [value for value in want.values if SPELLED_SQL.match(value.upper())]
    bare = SPELLED_SQL.search(question_of(want))
    return next(
        iter(quoted), re.sub(r"(?: (?:on|in|against))?[\s.]*$", "", bare[0]) if bare else ""
    )


def queried_files(want: Want, workspace: Workspace) -> list[str]:
    """The tables that the clause asks a question of. None if reading them serves it better."""
    if want.repeat == "until" or not all(is_table(p) and not is_pattern(p) for p in want.sources):
        return []
    question = question_of(want)
    if not want.sources:
        return _asked_without_a_name(want, question, workspace)
    is_binary = any(path.lower().endswith(DATABASES) for path in want.sources)
    if is_binary or spelled_sql(want) or ASKS_FOR_COLUMNS.search(question):
        return want.sources
    if WANTS_THE_TEXT.search(question):
        return []
    if statistics_asked(want) or COUNTING.search(question.lower()) or ROWS.search(question):
        return want.sources
    tables = (table for path in want.sources for table in tables_at(path, workspace))
    # A question about a table of a row or two is answered as well by reading it.
    is_about = any((t.rows or 0) > 2 and named_in(question, t).columns for t in tables)
    return want.sources if is_about and want.question else []


def best_file(question: str, workspace: Workspace) -> str:
    """The one file whose table the words fit best. Nothing if there is a tie."""
    files = [path for path in workspace.files() if is_table(path)]
    scores = {
        path: max((_fit(question, table) for table in tables_at(path, workspace)), default=0)
        for path in (files if len(files) <= MOST_CANDIDATES else [])
        if (workspace.root / path).stat().st_size <= CANDIDATE_BYTES
    }
    best = [path for path, score in scores.items() if score == max(scores.values()) > 0]
    return best[0] if len(best) == 1 else ""


def drafted(question: str, path: str, workspace: Workspace, for_chart: bool = False) -> str:
    tables = tables_at(path, workspace)
    drafts = [sql for table in tables if (sql := draft(question, table, for_chart))]
    return drafts[0] if len(drafts) == 1 else ""


def misfit(sql: str, question: str, tables: list[Table]) -> str:
    """A valid query can still answer another question. This says how, if code can tell."""
    sql = sql.lower()
    aliases = re.findall(r"\bas (\w+)", sql)  # SUM(amount) AS revenue does not read revenue
    selected = re.sub(r"\bas \w+", "", sql).partition("order by" if aliases else "\0")[0]
    if COUNTING.search(question.lower()) and re.match(r"\s*select\s+\*", sql):
        return "The task asks how many. Use SELECT COUNT(*)."
    if not re.search(r"\bfrom\b", sql):
        return "The query reads no table."
    for table in (table for table in tables if contains(sql, table.name.lower())):
        named = named_in(question, table)
        for column, value in named.values:
            if literal(value).lower()[1:-1] not in sql:
                return f"The query leaves out {identifier(column.name)} = {literal(value)}."
        for column in named.columns:
            if column.name.lower() not in (
                selected if column.name in aliases else sql
            ) and not re.search(r"select\s+\*", sql):
                return f"The query leaves out the column {identifier(column.name)}."
        for column in table.columns if not is_japanese(question) else ():
            for value in (str(each).lower() for each in column.values if column.kind == "text"):
                is_asked = f"= {literal(value)}" not in sql or contains(question.lower(), value)
                if not is_asked and not overlap(value, terms(question)):
                    return f"The task says nothing of {literal(value)}. Leave it out."
        for number in NUMBER.findall(named.rest):
            if number.replace(",", "") not in sql:
                return f"The query leaves out {number}."
    return ""


def _asked_without_a_name(want: Want, question: str, workspace: Workspace) -> list[str]:
    sql = spelled_sql(want)
    is_figure = statistics_asked(want) or COUNTING.search(question.lower())
    if not (sql or is_figure or ROWS.search(question)) or FILE_NOUN.search(question):
        return []
    if not (path := best_file(sql or question, workspace)):
        return []
    is_sure = sql or ROWS.search(question) or drafted(question, path, workspace)
    fits = max(_fit(question, table) for table in tables_at(path, workspace))
    return [path] if is_sure or fits > 1 else []


def _fit(question: str, table: Table) -> int:
    named = named_in(question, table)
    by_name = overlap(table.name, terms(question)) > 0
    return len(named.columns) + by_name + (bool(named.values) and bool(named.columns or by_name))
