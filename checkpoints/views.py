"""The views that people query. They undo the sharing in blobs.py, in SQL."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

VIEWS = ("threads", "steps", "ledger", "events", "turns")


@dataclass(frozen=True)
class ThreadInfo:
    id: str
    goal: str
    status: Literal["done", "incomplete", "waiting", "error", "unfinished"]
    updated: datetime


class _Sqlite:
    def get(self, document: str, *path: str | int, cast: str = "text") -> str:
        steps = "".join(f"[{step}]" if isinstance(step, int) else f'."{step}"' for step in path)
        return f"json_extract({document}, '${steps}')"

    def joined_parts(self, row: str, *path: str) -> str:
        return f"""SELECT group_concat({self.get("part.value")}, '')
            FROM json_each({self.get(f"{row}.value", *path, "$parts")}) AS listed
            CROSS JOIN blobs part ON part.thread = {row}.thread AND part.key = listed.value"""


class _Postgres:
    def get(self, document: str, *path: str | int, cast: str = "text") -> str:
        return f"CAST(CAST({document} AS json) #>> '{{{','.join(map(str, path))}}}' AS {cast})"

    def joined_parts(self, row: str, *path: str) -> str:
        keys = self.get(f"{row}.value", *path, "$parts", cast="json")
        return f"""SELECT string_agg({self.get("part.value")}, '' ORDER BY listed.place)
            FROM json_array_elements_text({keys}) WITH ORDINALITY AS listed(key, place)
            JOIN blobs part ON part.thread = {row}.thread AND part.key = listed.key"""


# The newest checkpoint of each thread, as `c`.
_LATEST = """(SELECT thread, max(id) AS id FROM checkpoints WHERE namespace = '' GROUP BY thread) m
    JOIN checkpoints c ON c.thread = m.thread AND c.namespace = '' AND c.id = m.id"""


def view_queries(dialect: str) -> dict[str, str]:
    sql = _Sqlite() if dialect == "sqlite" else _Postgres()
    get = sql.get

    def text(row: str, field: str) -> str:
        """A text is stored escaped if SQL cannot hold it, and in parts if it is long."""
        forms = [
            f"({sql.joined_parts(row, *path)}), {get(f'{row}.value', *path)}"
            for path in ([field, "$str"], [field])
        ]
        return f"coalesce({', '.join(forms)})"

    def channels(*names: str) -> str:
        return "\n".join(
            f"LEFT JOIN blobs {name} ON {name}.thread = c.thread"
            f" AND {name}.key = {get('c.channels', name, 1)}"
            for name in names
        )

    def length(name: str) -> str:
        return f"coalesce({get(f'{name}.value', 'length', cast='integer')}, 0)"

    def wrote(channel: str) -> str:
        return f"""EXISTS (SELECT 1 FROM writes w WHERE w.thread = c.thread AND w.namespace = ''
            AND w.checkpoint = c.id AND w.channel = '{channel}')"""

    def items(channel: str, columns: str) -> str:
        return f"""WITH RECURSIVE link(thread, value) AS (
                SELECT b.thread, b.value FROM {_LATEST}
                JOIN blobs b ON b.thread = c.thread AND b.key = {get("c.channels", channel, 1)}
              UNION ALL
                SELECT b.thread, b.value FROM link
                JOIN blobs b ON b.thread = link.thread AND b.key = {get("link.value", "previous")})
            SELECT link.thread, {length("link")} AS number, {columns}, item.value AS json FROM link
            JOIN blobs item ON item.thread = link.thread
                AND item.key = {get("link.value", "$item")}"""

    return {
        "threads": f"""SELECT c.thread, coalesce({text("goal", "text")}, '') AS goal,
            CASE WHEN {wrote("__interrupt__")} THEN 'waiting'
                 WHEN {wrote("__error__")} THEN 'error'
                 WHEN c.next IS NOT NULL THEN 'unfinished'
                 ELSE coalesce({get("report.value", "status")}, 'unfinished') END AS status,
            {text("report", "answer")} AS answer, {get("c.header", "ts")} AS updated
            FROM {_LATEST} {channels("goal", "report")}""",
        "steps": f"""SELECT c.thread, {get("c.metadata", "step", cast="integer")} AS step, c.next,
            {length("ledger")} AS entries, {length("events")} AS events,
            {get("pressure.value", cast="float")} AS pressure, scope.value AS scope,
            plan.value AS plan, {get("c.header", "ts")} AS at, c.id AS checkpoint, c.parent
            FROM checkpoints c {channels("ledger", "events", "pressure", "scope", "plan")}
            WHERE c.namespace = ''""",
        "ledger": items(
            "ledger",
            f"""{get("item.value", "tool")} AS tool, {get("item.value", "args")} AS args,
            {get("item.value", "ok", cast="boolean")} AS ok, {text("item", "result")} AS result,
            {get("item.value", "effects")} AS effects, {get("item.value", "at")} AS at""",
        ),
        "events": items(
            "events", f"{get('item.value', 'guard')} AS guard, {text('item', 'detail')} AS detail"
        ),
        "turns": items(
            "turns",
            f"""{get("item.value", "node")} AS node, {text("item", "reply")} AS reply,
            {get("item.value", "usage", "prompt_tokens", cast="integer")} AS prompt_tokens""",
        ),
    }
