"""`onscope unused`: the analysis alone. It changes nothing."""

from pathlib import Path

from onscope.cli.parser import Options, wants_json
from onscope.cli.text import plain
from onscope.errors import OnscopeError
from onscope.tools.unused.analysis import analyse
from onscope.tools.workspace import Workspace


def unused(options: Options) -> int:
    folder = Path(options.workspace or ".", options.folder or ".")
    if not folder.is_dir():
        raise OnscopeError(f"{folder} is not a folder. Name the project's folder.")
    findings = analyse(Workspace(folder))
    if wants_json(options):
        print(findings.model_dump_json())
        return 0
    for heading, found in (("Unused", findings.unused), ("Unsure", findings.unsure)):
        print(f"{heading}: {len(found)}")
        for finding in found:
            print(plain(f"  {finding.path}: {finding.reason}"))
    return 0
