"""One process per thread. The system or the server frees a dead holder's lock: no leases."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from onscope.checkpoints.database import Database, lock_number
from onscope.errors import OnscopeError

# Without these the server takes hours to notice that a holder's whole machine has gone.
_KEEPALIVE = {"tcp_keepalives_idle": 30, "tcp_keepalives_interval": 10, "tcp_keepalives_count": 3}


@contextmanager
def hold(database: Database, thread: str) -> Iterator[None]:
    with ExitStack() as release:
        with database.explained():
            taken = _take(database, lock_number("hold", thread), release)
        if not taken:
            raise OnscopeError(
                f"Thread {thread} is in use by another run. "
                "Wait for it to end, stop it, or choose another --thread."
            )
        yield


def _take(database: Database, number: int, release: ExitStack) -> bool:
    if database.file:
        lock = FileLock(f"{database.file}-holds/{number:x}", blocking=False, thread_local=False)
        try:
            release.enter_context(lock)
        except Timeout:
            return False
        return True
    connection = database.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
    connection.detach()  # from the pool, so that closing it ends the session
    release.callback(connection.close)
    for name, seconds in _KEEPALIVE.items():
        connection.exec_driver_sql(f"SET {name} = {seconds}")

    def unlock() -> None:  # closing frees it too, but only a moment later
        with suppress(SQLAlchemyError):
            connection.execute(select(func.pg_advisory_unlock_all()))

    release.callback(unlock)
    return bool(connection.scalar(select(func.pg_try_advisory_lock(number))))
