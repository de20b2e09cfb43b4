from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from mock_server import MockServer

from onscope.llm import chat, servers
from onscope.llm.connect import connect


@pytest.fixture
def waits(monkeypatch):
    """The client's pauses, recorded in place of being slept."""
    recorded = []
    monkeypatch.setattr(chat, "time", SimpleNamespace(sleep=recorded.append))
    monkeypatch.setattr(servers, "LISTING_WAITS", (0, 0, 0))
    return recorded


@pytest.fixture
def notices():
    return []


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def mock(stack):
    return lambda *replies, **options: stack.enter_context(MockServer(*replies, **options))


@pytest.fixture
def join(stack, notices, waits):
    def join(url, **settings):
        defaults = {"model": None, "api_key": None, "window": None, "timeout": 60}
        connection = connect(base_url=url, notify=notices.append, **defaults | settings)
        return stack.enter_context(connection)

    return join


@pytest.fixture
def scripted(mock, join):
    """A connected model, and the mock server behind it."""

    def scripted(*replies, **options):
        server = mock(*replies, **options)
        return join(server.url), server

    return scripted
