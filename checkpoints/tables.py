"""The tables. A change here needs a revision in migrations/versions/ and a new FORMAT."""

from sqlalchemy import Column, Integer, MetaData, String, Table, Text

FORMAT = 1

schema = MetaData()
_Id = Text().with_variant(Text(collation="C"), "postgresql")  # ids sort by byte in every locale

# Alembic's version table, under a name that also marks the database as ours.
format_version = Table(
    "onscope_format", schema, Column("version_num", String(32), primary_key=True)
)

checkpoints = Table(
    "checkpoints",
    schema,
    Column("thread", _Id, primary_key=True),
    Column("namespace", _Id, primary_key=True),  # empty, except in a subgraph
    Column("id", _Id, primary_key=True),
    Column("parent", _Id),
    Column("next", Text),  # the nodes about to run
    Column("channels", Text, nullable=False),  # {channel: [version, key of its value if any]}
    Column("header", Text, nullable=False),  # the rest of LangGraph's checkpoint
    Column("metadata", Text, nullable=False),
)

# What each node returned, saved before the next checkpoint takes it in.
writes = Table(
    "writes",
    schema,
    Column("thread", _Id, primary_key=True),
    Column("namespace", _Id, primary_key=True),
    Column("checkpoint", _Id, primary_key=True),
    Column("task", _Id, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("task_path", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("key", _Id, nullable=False),
    sqlite_with_rowid=False,  # the row is mostly its primary key: do not store that twice
)

blobs = Table(
    "blobs",
    schema,
    Column("thread", _Id, primary_key=True),
    Column("key", _Id, primary_key=True),
    Column("value", Text, nullable=False),
)
