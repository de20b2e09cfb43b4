"""The steps that find something out."""

import re

from onscope.evidence.figures import statistics_asked
from onscope.evidence.recall import search_terms
from onscope.planning.clause_plan import ClausePlan, patterns_among
from onscope.scope.vocabulary import FILE_NOUN, THIS_PROJECT, any_of
from onscope.state import Step, Want
from onscope.tools.reading import is_discussed_in
from onscope.words import IDENTIFIER

OPENS_FILES = any_of(
    r"read|open|through|summari\w+|contents?|says?|check|look at", "読|要約|内容|中身|確認"
)
LISTS_FILES = re.compile("list|many|show|exist|there|names?|count|number|一覧|数|個|件|何個")
IN_THE_FILES = re.compile(r"\bin (?:my|our|the|these) files\b")
ASKS_ABOUT_IT = any_of("(?:tell|give) me (?:their|its|his|her) (?!(?:file|path|location))\\w+")
BY_NAME = any_of("named|called|files? .*extension|extension.* files?", "という名前")
SEARCHES = any_of("find|search|grep|locate|where is", "探|検索")
OWNER = re.compile(r"\b([A-Z][a-z]{2,})(?:['’]s\b| ?さんの)")
NAMES_A_RECORD = any_of(
    "(?:the|its|my|our) (?:notes|minutes|logs?|docs|records)", "議事録|メモ[にでを]"
)
GENERAL = any_of(
    "how (?:do|can|would|should) (?:i|you)|what(?: is|'s) an?|why|explain (?:what|how)|translate"
    "|difference between|unrelated|general question|stands? for|convert",
    "とは",
)


def look_steps(plan: ClausePlan) -> list[Step]:
    want = plan.want
    if plan.finder:
        return [plan.step(plan.finder)]
    if want.sources:
        return source_steps(plan)
    if follows_up(plan) or not is_about_workspace(plan):
        return []
    if FILE_NOUN.search(IN_THE_FILES.sub("", want.clause)) and _only_lists(want):
        return [plan.listing([])]
    if statistics_asked(want) and want.repeat == "each":
        return [plan.step("search"), plan.step("read", "each")]
    return [plan.step("list")] if BY_NAME.search(want.clause) else _search(plan, "./")


def source_steps(plan: ClausePlan) -> list[Step]:
    """A named file is read. A named folder is listed, read through or searched."""
    want = plan.want
    reads, patterns = plan.reads(want.sources), patterns_among(want.sources)
    if not patterns or (reads and want.repeat == "until"):
        return reads
    opens = OPENS_FILES.search(want.clause)
    if _only_lists(want) and not opens and not statistics_asked(want):
        return [*reads, plan.listing(patterns)]
    if statistics_asked(want) or (want.repeat == "each" and not want.values) or _only_lists(want):
        return [*reads, plan.listing(patterns), plan.step("read", "each")]
    return reads + _search(plan, patterns[0] if len(patterns) == 1 else "./")


def _search(plan: ClausePlan, within: str) -> list[Step]:
    """A name leads to a file, and what is asked about that name is somewhere else in the file."""
    want = plan.want
    reads_on = ASKS_ABOUT_IT.search(want.clause) and plan.context.toolbox.that("read")
    return [plan.step("search", within=within), *([plan.step("read")] if reads_on else [])]


def follows_up(plan: ClausePlan) -> bool:
    """Whether the clause asks about what earlier clauses have looked at, run or changed."""
    want, earlier = plan.want, plan.goal.wants[: plan.index]
    is_about_the_run = not want.topic or re.search(r"\byou\b", want.clause)
    return any(not each.changes_files or is_about_the_run for each in earlier)


def is_about_workspace(plan: ClausePlan) -> bool:
    want = plan.want
    if not plan.context.toolbox.that("search"):
        return False
    if plan.finder or THIS_PROJECT.search(want.clause):
        return True
    if GENERAL.search(want.wording):
        return False
    if FILE_NOUN.search(want.clause) or SEARCHES.search(want.clause):
        return True
    if (owner := OWNER.search(want.clause)) and is_discussed_in(plan.context.workspace, owner[1]):
        return True
    if NAMES_A_RECORD.search(want.wording):
        return True
    text = search_terms(want)
    return bool(re.search(r"[^\W\d]", text)) and is_discussed_in(plan.context.workspace, text)


def _only_lists(want: Want) -> bool:
    return (
        all(map(LISTS_FILES.fullmatch, want.topic))
        and not want.values
        and not IDENTIFIER.search(want.remarks)
    )
