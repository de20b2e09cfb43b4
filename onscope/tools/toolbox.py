"""The agent's tools, and a ranking of them for a piece of text. No model takes part."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator

import bm25s

from onscope.errors import OnscopeError
from onscope.tools.checks import CHECK
from onscope.tools.tool import Tool, ToolLike, as_tool
from onscope.words import negations, terms

logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets its own to DEBUG

MAX_TOOLS = 5000
RESERVED = {CHECK, "step_done", "replan", "cannot"}  # the last three are the model's ways out
GROUP_KEYWORDS = {
    "search": "search find locate 検索 探",
    "code": "code source file コード ファイル",
    "data": "data table csv sql rows columns chart データ 表 集計 グラフ",
}


class Toolbox:
    def __init__(self, given: Iterable[ToolLike]) -> None:
        self.tools = [as_tool(each) for each in given]
        self.by_name = {tool.name: tool for tool in self.tools}
        if len(self.tools) > MAX_TOOLS:
            raise OnscopeError(f"There are {len(self.tools)} tools; the limit is {MAX_TOOLS}.")
        for name, count in Counter(tool.name for tool in self.tools).items():
            if count > 1:
                raise OnscopeError(f"{count} tools are named {name}. Give each a name of its own.")
            if name in RESERVED:
                raise OnscopeError(f"The graph itself uses the name {name}. Rename that tool.")
        self._index = bm25s.BM25()
        if self.tools:
            self._index.index([_document(tool) for tool in self.tools], show_progress=False)

    def __iter__(self) -> Iterator[Tool]:
        return iter(self.tools)

    def that(self, does: str) -> Tool | None:
        """The first tool for a job, so that the graph need not know any tool by name."""
        return next((tool for tool in self.tools if does in tool.does), None)

    @property
    def general_editor(self) -> Tool | None:
        """The editing tool that can make any change, as the narrow ones cannot."""
        editors = (tool for tool in self.tools if "edit" in tool.does)
        return max(editors, key=lambda tool: len(tool.does), default=None)

    def ranked(self, text: str) -> list[tuple[Tool, float]]:
        """Every tool with its score, best first. Zero means that no word is shared."""
        query = list(dict.fromkeys(terms(" ".join([text, *negations(text)]))))
        if not query or not self.tools:
            return [(tool, 0.0) for tool in self.tools]
        scores = map(float, self._index.get_scores(query))
        return sorted(zip(self.tools, scores, strict=True), key=lambda pair: -pair[1])


def _document(tool: Tool) -> list[str]:
    """The name and the keywords were chosen to say what it is for, so they count twice."""
    parameters = [
        f"{name} {schema.get('description', '')} {' '.join(map(str, schema.get('enum', [])))}"
        for name, schema in tool.parameters.get("properties", {}).items()
    ]
    group = GROUP_KEYWORDS.get(tool.group, tool.group)
    chosen = terms(f"{tool.name} {tool.keywords}")
    return [*chosen, *chosen, *terms(" ".join([tool.description, group, *parameters])), "tool"]
