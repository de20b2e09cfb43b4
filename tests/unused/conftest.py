import pytest

from onscope.tools.unused.analysis import analyse
from onscope.tools.workspace import Workspace


@pytest.fixture
def findings_for(tmp_path):
    """Writes a project from {path: text or bytes}. Gives its unused and unsure {path: reason}."""

    def write_and_analyse(files):
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content.encode() if isinstance(content, str) else content)
        findings = analyse(Workspace(tmp_path))
        groups = (findings.unused, findings.unsure)
        return tuple({finding.path: finding.reason for finding in group} for group in groups)

    return write_and_analyse
