import os

import pytest


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path_factory):
    """No test sees the developer's settings, so none can reach their model by accident."""
    for name in [name for name in os.environ if name.startswith("ONSCOPE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, files):
        for path, content in files.items():
            file = self.root / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def snapshot(self):
        return {
            file.relative_to(self.root).as_posix(): file.read_bytes()
            for file in self.root.rglob("*")
            if file.is_file() and not {".onscope", "__pycache__"} & set(file.parts)
        }

    def agent(self, *script, window=4096, **settings):
        from onscope import Agent
        from onscope.testing import ScriptedModel

        self.model = ScriptedModel(*script, window=window)
        self.visited = []
        return Agent(
            model=self.model,
            workspace=self.root,
            on_update=lambda node, _: self.visited.append(node),
            **settings,
        )

    def run(self, goal, *script, **settings):
        return self.agent(*script, **settings).run(goal)


@pytest.fixture
def project(tmp_path):
    """An empty workspace, and a way to run a goal in it with a scripted model."""
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")
