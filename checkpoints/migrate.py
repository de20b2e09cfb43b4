"""Recognises a database, and creates or upgrades its tables."""

from pathlib import Path

from sqlalchemy import Connection, false, inspect, select

from onscope.checkpoints.tables import FORMAT, format_version, schema
from onscope.checkpoints.views import VIEWS, view_queries
from onscope.errors import OnscopeError

MIGRATIONS = Path(__file__).parent / "migrations"


def prepare(connection: Connection, name: str) -> None:
    """Call it inside one transaction, so that a refusal or a failed upgrade changes nothing."""
    found = _format_of(connection, name)
    if found == FORMAT:
        # Changes no row, but fails now, rather than in mid-run, if writing is not allowed.
        connection.execute(format_version.delete().where(false()))
        return
    if found is None:
        schema.create_all(connection)
        connection.execute(format_version.insert().values(version_num=str(FORMAT)))
    else:
        for view in VIEWS:
            connection.exec_driver_sql(f"DROP VIEW IF EXISTS {view}")
        _upgrade(connection)
    for view, query in view_queries(connection.dialect.name).items():
        connection.exec_driver_sql(f"CREATE VIEW {view} AS {query}")


def _format_of(connection: Connection, name: str) -> int | None:
    inspector = inspect(connection)
    present = {*inspector.get_table_names(), *inspector.get_view_names()}
    if not present:
        return None
    if format_version.name not in present:
        raise OnscopeError(
            f"{name} holds another program's tables, so it was left as it is. "
            "Give --db a new file or an empty database."
        )
    version = str(connection.scalar(select(format_version)))
    found = int(version) if version.isdecimal() else 0
    if found > FORMAT:
        raise OnscopeError(
            f"{name} has format {found}, newer than this onscope's {FORMAT}, so it was left as it "
            "is. Upgrade onscope, or give --db another database."
        )
    if not found or (found == FORMAT and not present >= {*schema.tables, *VIEWS}):
        raise OnscopeError(
            f"{name} is damaged: a table, a view or its format number is missing. "
            "Restore a backup, or give --db another database."
        )
    return found


def _upgrade(connection: Connection) -> None:
    from alembic import command, config  # slow to import, and seldom needed

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, str(FORMAT))
