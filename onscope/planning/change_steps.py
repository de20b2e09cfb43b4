"""The steps that change files: one for each file that is named, or one over all that are found."""

import re

from onscope.evidence.recall import search_terms
from onscope.planning.clause_plan import ClausePlan, files_among, patterns_among
from onscope.scope.permission import names_every_match
from onscope.scope.vocabulary import any_of
from onscope.scope.wants import WHOLE_FILES
from onscope.state import Step

# A search for words cannot tell which files these pick out.
TAKES_JUDGEMENT = any_of(
    r"not|no|\w+n't|than|\w+est|rest|other|first|last|before|after|older|newer"
    "|without|empty",
    "ない|以前|以降|より|一番|最|空",
)


def change_steps(plan: ClausePlan) -> list[Step]:
    want = plan.want
    files, patterns = files_among(want.targets), patterns_among(want.targets)
    if want.action in WHOLE_FILES:
        return _whole_files(plan, files, patterns)
    named = [plan.step(_job_for(plan, path), path=path) for path in files]
    if patterns and want.action == "create" and not want.topic:  # there is no tool for folders
        return [plan.step(None)]
    if patterns and want.action != "create":
        return [*named, plan.listing(patterns), plan.step(want.action, "each")]
    return named or _in_unnamed_files(plan)


def _job_for(plan: ClausePlan, path: str) -> str:
    is_missing = not (plan.context.workspace.root / path).exists()
    return "create" if plan.want.action == "add" and is_missing else plan.want.action


def _whole_files(plan: ClausePlan, files: list[str], patterns: list[str]) -> list[Step]:
    want, job = plan.want, plan.want.action
    means_contents = want.repeat == "each" or re.search(r"\bfiles\b|ファイル", want.clause)
    if names_every_match(want) and not means_contents:  # "move the docs folder" moves it whole
        files = files + [path for path in patterns if "*" not in path]
        patterns = [path for path in patterns if path not in files]
    if job == "trash":
        named = [plan.step(job, paths=files)] * bool(files)
    else:
        named = [plan.step(job, path=path) for path in files]
    if named and not patterns:
        return named
    if plan.finder:
        return [*named, plan.step(plan.finder), plan.step(job, "each")]
    if patterns and names_every_match(want):
        return [*named, plan.listing(patterns), plan.step(job, "each")]
    if want.sources:  # the files that were read say which
        return [*named, plan.step(job)]
    if TAKES_JUDGEMENT.search(want.clause.replace(want.destination, "")):
        return [*named, plan.listing(patterns), plan.step(job)]
    words = [word for word in want.values or [*want.topic, *want.background] if word != "tidy"]
    is_a_judgement = want.topic and re.search(
        r"\b(?:that|which) (?:have|has|are|is)\b", want.clause
    )
    if not words or (is_a_judgement and want.background and not want.targets):
        return [*named, plan.step(None)]
    return [*named, plan.listing(patterns, about=" ".join(words)), plan.step(job, "each")]


def _in_unnamed_files(plan: ClausePlan) -> list[Step]:
    want = plan.want
    everywhere = want.repeat == "each" or bool(want.old and not want.subject)
    if want.action == "create":
        return [plan.step("create")]
    if want.action == "add" and everywhere:
        return [plan.listing([]), plan.step("add", "each")]
    if not search_terms(want):
        return [plan.step(None)]
    return [plan.step("search"), plan.step(want.action, "each" if everywhere else "once")]
