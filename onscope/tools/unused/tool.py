"""The unused-file analysis, as a tool."""

from onscope.tools.tool import Output, tool
from onscope.tools.unused.analysis import analyse
from onscope.tools.workspace import Workspace

SHOWN_UNSURE = 8


@tool(
    group="search",
    read_only=True,
    does=["find"],
    keywords="unused dead orphan unreferenced unneeded unnecessary unreachable leftover obsolete "
    "unneed unimported unloaded stray cruft 未辿 未到達 未使用 未参照 未要 不要 不使用",
)
def find_unused_files(workspace: Workspace) -> Output:
    """Find the files that nothing uses."""
    findings = analyse(workspace)
    lines = [f"Unused files: {len(findings.unused)}"]
    lines += [f"- {finding.path}: {finding.reason}" for finding in findings.unused]
    if shown := findings.unsure[:SHOWN_UNSURE]:
        lines.append(f"Unsure, so to be kept: {len(findings.unsure)}")
        lines += [f"- {finding.path}: {finding.reason}" for finding in shown]
        if len(shown) < len(findings.unsure):
            lines.append("- … (`onscope unused` lists them all)")
    return Output("\n".join(lines), items=[finding.path for finding in findings.unused])
