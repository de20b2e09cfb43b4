"""Run by Alembic, inside the transaction that migrate.py has opened."""

from alembic import context

from onscope.checkpoints.tables import format_version

context.configure(
    connection=context.config.attributes["connection"],
    version_table=format_version.name,
    transactional_ddl=True,
)
context.run_migrations()
