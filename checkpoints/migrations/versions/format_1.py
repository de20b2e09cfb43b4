"""The first format. Copy this file to start the next one."""

revision = "1"
down_revision = None


def upgrade() -> None:
    """Nothing is older than this. A new database is made from tables.py, at the newest format."""
