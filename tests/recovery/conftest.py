from contextlib import nullcontext

import pytest

from onscope.cli import main
from onscope.testing import ScriptedModel


@pytest.fixture
def cli(project, monkeypatch):
    """Runs a command in the project, for goals that code settles without a model's help."""
    monkeypatch.setattr("onscope.agent.open_model", lambda *_: nullcontext(ScriptedModel()))
    return lambda *arguments: main([*arguments, "-C", str(project.root)])
