"""The steps that a clause calls for by its own words, around the tools that the model chose."""

import re
from dataclasses import dataclass

from onscope.context import Context
from onscope.evidence.figures import statistics_asked
from onscope.planning.arguments import search_terms
from onscope.planning.on_request import draws, requested_steps
from onscope.planning.shortlist import finds_what_is_meant
from onscope.scope.permission import names_every_match
from onscope.scope.vocabulary import FILE_NOUN
from onscope.state import Goal, Repeat, Step, Want
from onscope.tools.reading import is_discussed_in
from onscope.tools.tool import Tool
from onscope.tools.workspace import is_pattern

OPENS_FILES = re.compile(
    r"\b(?:read|open|through|summari|contents?|says?|check|look at)|読|要約|内容|中身|確認", re.I
)
LISTS_FILES = re.compile(r"(?:list|many|show|exist|there|names?|count|number|一覧|数|いくつ|個|件)")
THIS_PROJECT = re.compile(
    r"\b(?:(?:this|the|our|my) (?:project|repo\w*|code\w*|app\w*|workspace|config\w*|settings?|folder)"
    r"|defined|declared|configured|here|we|our|which files?)\b|プロジェクト|リポジトリ|定義され|どのファイル|設定",
    re.IGNORECASE,
)
GENERAL = re.compile(
    r"\b(?:how (?:do|can|would|should) (?:i|you)|what is an?|what's an?|why|explain (?:what|how)|difference between|translate)\b|とは",
    re.I,
)


@dataclass(frozen=True)
class Outline:
    goal: Goal
    index: int
    context: Context

    @property
    def want(self) -> Want:
        return self.goal.wants[self.index]

    def leaves_a_choice(self, tools: list[Tool]) -> bool:
        """A plan that the words settle needs no model call."""
        want = self.want
        if any(not tool.does for tool in tools):
            return True
        if requested_steps(self.goal, self.index, self.context) is not None:
            return False
        if want.action in ("trash", "move", "copy"):
            return not (names_every_match(want) or self._names_files(want.targets))
        if want.action == "look":
            return not want.sources and not self._follows_up() and self._is_about_workspace()
        return want.action == "unclear" and len(tools) > 1

    def steps(self, chosen: list[Tool]) -> list[Step]:
        """Never empty for a clause that needs a tool: a step with no tool says that none fits."""
        want = self.want
        before = self._reads(want.condition.paths if want.condition else [], only_existing=True)
        own = [tool for tool in chosen if not tool.does]
        if own:
            after = self._change(chosen) if want.targets and want.changes_files else []
            return [*before, *self._reads(want.sources), *self._own_steps(own), *after]
        if (requested := requested_steps(self.goal, self.index, self.context)) is not None:
            keeps_the_result = want.changes_files and not draws(self.goal, self.index)
            return [*before, *requested, *(self._change(chosen) if keeps_the_result else [])]
        if want.action == "look":
            return before + self._look(chosen)
        if want.must_pass:
            return (
                [] if self.context.settings.check or self.context.check_functions else self._gate()
            )
        if want.action in ("act", "unclear", "run"):
            wanted = [self.context.toolbox.that("run")] if want.action == "run" else chosen
            found = [self._step(tool) for tool in wanted if tool and want.action != "act"]
            return [*before, *self._reads(want.sources), *found] if found else [self._step(None)]
        return [*before, *self._look_at_sources(), *self._change(chosen)]

    def _look(self, chosen: list[Tool]) -> list[Step]:
        want = self.want
        if self._finder() and not self._names_files(want.sources):
            return [self._step(self._finder())]
        if want.sources:
            return self._look_at_sources()
        if self._follows_up() or not self._is_about_workspace():
            return []
        if FILE_NOUN.search(want.clause) and self._only_lists() and not want.values:
            return self._list(["./"])
        if statistics_asked(want):
            return [self._step(self._that("search")), self._step(self._that("read"), "each")]
        by_name = re.search(r"\b(?:named|called|extension)\b|という名前", want.clause)
        return [self._step(self._that("list" if by_name else "search"))]

    def _look_at_sources(self) -> list[Step]:
        want = self.want
        patterns = [path for path in want.sources if is_pattern(path)]
        files = self._reads(want.sources)
        if not patterns or (files and want.repeat == "until"):
            return files
        opens = bool(OPENS_FILES.search(want.clause) or statistics_asked(want))
        if self._only_lists() and not opens and not want.values:
            return files + self._list(patterns)
        if (
            statistics_asked(want)
            or (want.repeat == "each" and not want.values)
            or (not want.topic
            and opens)
        ):
            return [*files, *self._list(patterns), self._step(self._that("read"), "each")]
        return [
            *files,
            self._step(self._that("search"), within=patterns[0] if len(patterns) == 1 else "./"),
        ]

    def _change(self, chosen: list[Tool]) -> list[Step]:
        want = self.want
        tool = self._that(want.action)
        files = [path for path in want.targets if not is_pattern(path)]
        patterns = [path for path in want.targets if is_pattern(path)]
        whole_files = want.action in ("trash", "move", "copy")
        if whole_files and names_every_match(want) and want.repeat == "once":
            files += [
                path
                for path in patterns
                if "*" not in path and not re.search(r"\bfiles\b|ファイル", want.clause)
            ]
            patterns = [path for path in patterns if path not in files]
        if want.action == "add" and not patterns:  # to add to a missing file is to create it
            root = self.context.workspace.root
            return [
                self._step(tool if (root / f).exists() else self._that("create"), path=f)
                for f in files
            ] or self._unnamed(tool, chosen)
        if want.action == "trash" and files:
            named = [self._step(tool, paths=files)]
        else:
            named = [self._step(tool, path=path) for path in files]
        if named and not patterns:
            return named
        if whole_files and not (patterns and names_every_match(want)):
            return named + self._picked_files(tool, patterns, chosen)
        if patterns and want.action != "create":
            return [*named, *self._list(patterns), self._step(tool, "each")]
        return self._unnamed(tool, chosen)

    def _picked_files(
        self, tool: Tool | None, patterns: list[str], chosen: list[Tool]
    ) -> list[Step]:
        """Files that the clause describes. All that a finder finds are meant; of a search, some."""
        if self._finder():
            return [self._step(self._finder()), self._step(tool, "each")]
        if self.want.sources:
            return [self._step(tool)]
        if self.want.values or any("search" in each.does for each in chosen):
            within = patterns[0] if len(patterns) == 1 else "./"
            return [self._step(self._that("search"), within=within), self._step(tool)]
        return [*self._list(patterns or ["./"]), self._step(tool)]

    def _unnamed(self, tool: Tool | None, chosen: list[Tool]) -> list[Step]:
        want = self.want
        if want.action == "create":
            return [self._step(tool)]
        everywhere = want.repeat == "each" or bool(want.old and not want.subject)
        if want.action == "add" and everywhere:
            return [*self._list(["./"]), self._step(tool, "each")]
        if not search_terms(want):
            return [self._step(None)]
        return [
            self._step(self._that("search")),
            self._step(tool, "each" if everywhere else "once"),
        ]

    def _own_steps(self, tools: list[Tool]) -> list[Step]:
        last: Repeat = self.want.repeat
        if last == "each" and len(tools) == 1:  # no earlier result to run over
            last = "once"
        return [self._step(tool, last if tool is tools[-1] else "once") for tool in tools]

    def _gate(self) -> list[Step]:
        return [self._step(self._that("run")).but(gate=True)]

    def _reads(self, paths: list[str], only_existing: bool = False) -> list[Step]:
        root = self.context.workspace.root
        files = [
            p for p in paths if not is_pattern(p) and (not only_existing or (root / p).is_file())
        ]
        repeat: Repeat = "until" if self.want.repeat == "until" else "once"
        if repeat == "until":  # any other file that it names is further down the trail
            files = files[:1]
        return [
            self._step(self._that("read"), repeat, path=path)
            for path in files
            if self._that("read")
        ]

    def _list(self, patterns: list[str]) -> list[Step]:
        return [self._step(self._that("list"), pattern=", ".join(patterns))]

    def _step(self, tool: Tool | None, repeat: Repeat = "once", **args: object) -> Step:
        name = tool.name if tool else ""
        return Step(tool=name, purpose=self.want.clause, want=self.index, repeat=repeat, args=args)

    def _that(self, does: str) -> Tool | None:
        return self.context.toolbox.that(does)

    def _finder(self) -> Tool | None:
        return next((t for t in self.context.toolbox if finds_what_is_meant(t, self.want)), None)

    def _only_lists(self) -> bool:
        return all(LISTS_FILES.fullmatch(word) for word in self.want.topic)

    def _follows_up(self) -> bool:
        """Whether the clause asks about what earlier clauses have looked at or run."""
        earlier = self.goal.wants[: self.index]
        return any(want.action in ("look", "run", "act") for want in earlier) or (
            bool(earlier) and (not self.want.topic or bool(re.search(r"\byou\b", self.want.clause)))
        )

    def _is_about_workspace(self) -> bool:
        want = self.want
        if not self._that("search"):
            return False
        if self._finder() or THIS_PROJECT.search(want.clause):
            return True
        if GENERAL.search(want.clause):
            return False
        if FILE_NOUN.search(want.clause) or re.search(
            r"\b(?:find|search|grep)\b|探|検索", want.clause, re.I
        ):
            return True
        words = [word for word in want.topic if not word.isdigit()]
        return bool(words or want.values) and is_discussed_in(
            self.context.workspace, search_terms(want)
        )

    @staticmethod
    def _names_files(paths: list[str]) -> bool:
        return any(not is_pattern(path) for path in paths)
