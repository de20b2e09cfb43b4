"""Several processes on one database."""

import multiprocessing
import os
import signal
import time
from contextlib import suppress

import pytest
from sample_run import build, on, run

from onscope.checkpoints import open_saver
from onscope.errors import OnscopeError

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(["onscope.checkpoints", "pytest"])  # import once, not eight times


def work(db, thread, start):
    start.wait(120)
    with open_saver(db) as saver, saver.hold(thread):
        run(saver, thread, goal=thread, steps=10)
        saver.threads()
        saver.prune([thread])


def test_eight_processes_create_and_share_one_database(db):
    start, names = processes.Barrier(8), list("abcdefgh")
    workers = [processes.Process(target=work, args=(db, name, start)) for name in names]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [worker.exitcode for worker in workers] == [0] * 8
    with open_saver(db) as saver:
        assert sorted((t.goal, t.status) for t in saver.threads()) == [(n, "done") for n in names]
        for name in names:
            ledger = build(saver).get_state(on(name)).values["ledger"]
            assert [entry.id for entry in ledger] == list(range(1, 11))


def hold_for_ever(db, holding):
    with open_saver(db) as saver, saver.hold("t"):
        holding.set()
        time.sleep(600)


def test_a_held_thread_is_refused_until_its_holder_dies(db, saver):
    run(saver)
    holding = processes.Event()
    holder = processes.Process(target=hold_for_ever, args=(db, holding), daemon=True)
    holder.start()
    assert holding.wait(120)
    for attempt in (
        saver.hold("t").__enter__,
        lambda: saver.delete_thread("t"),
        lambda: saver.prune(["t"]),
    ):
        with pytest.raises(OnscopeError, match="Thread t is in use"):
            attempt()
    with saver.hold("another"):
        assert len(saver.threads()) == 1
    holder.kill()
    holder.join()
    for _ in range(100):  # a server needs a moment to see the connection close
        with suppress(OnscopeError), saver.hold("t"):
            saver.delete_thread("t")
            break
        time.sleep(0.1)
    assert saver.threads() == []


def test_a_hold_ends_with_its_block_and_lets_errors_through(saver):
    with pytest.raises(FileNotFoundError), saver.hold("t"):
        raise FileNotFoundError
    with saver.hold("t"), pytest.raises(OnscopeError, match="in use"), saver.hold("t"):
        pass


def die_in_a_transaction(db, commits):
    from sqlalchemy import event

    with open_saver(db) as saver:
        left = iter(range(commits))

        @event.listens_for(saver._database.engine, "commit")
        def before_commit(connection):
            if next(left, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)

        run(saver, str(commits))


def test_a_run_killed_in_mid_save_resumes_with_each_entry_once(db, saver):
    for commits in range(4, 12):
        victim = processes.Process(target=die_in_a_transaction, args=(db, commits))
        victim.start()
        victim.join()
        assert victim.exitcode == -signal.SIGKILL
        final = build(saver).invoke(None, on(str(commits)))
        assert [entry.id for entry in final["ledger"]] == [1, 2, 3]
