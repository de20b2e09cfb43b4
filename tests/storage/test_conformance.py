"""LangGraph's own suite. It calls only async methods, so a second pass routes them to the sync."""

import asyncio

import pytest
from langgraph.checkpoint.conformance import checkpointer_test, validate

from onscope.checkpoints import Saver


def _direct(name):
    async def call(self, *args, **kwargs):
        return getattr(self.saver, name)(*args, **kwargs)

    return call


class SyncOnly:
    def __init__(self, saver: Saver):
        self.saver = saver

    aput, aput_writes, aget_tuple = map(_direct, ["put", "put_writes", "get_tuple"])
    adelete_thread, adelete_for_runs = map(_direct, ["delete_thread", "delete_for_runs"])
    acopy_thread, aprune = map(_direct, ["copy_thread", "prune"])

    async def alist(self, *args, **kwargs):
        for found in self.saver.list(*args, **kwargs):
            yield found


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_every_capability_conforms(saver, mode):
    @checkpointer_test(name="onscope")
    async def registered():
        yield SyncOnly(saver) if mode == "sync" else saver

    results = asyncio.run(validate(registered)).results
    assert [failure for result in results.values() for failure in result.failures] == []
    assert all(result.passed for result in results.values())
    assert sum(result.tests_passed for result in results.values()) >= 81
