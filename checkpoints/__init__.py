"""The checkpoint store: readable JSON in SQLite or PostgreSQL. See docs/checkpoints.md."""

from onscope.checkpoints.saver import Saver, open_saver
from onscope.checkpoints.views import ThreadInfo

__all__ = ["Saver", "ThreadInfo", "open_saver"]
