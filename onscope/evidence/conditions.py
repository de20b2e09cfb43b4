"""The "if" of a clause, tested against what was read."""

import operator
import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import PurePosixPath

from onscope.evidence.recall import Carried, value_in
from onscope.state import Condition, LedgerEntry, State
from onscope.tools.reading import EMPTY
from onscope.tools.workspace import Workspace, is_pattern
from onscope.words import NUMBER, best_matches, contains, terms

COMPARISONS = {
    r"at least|>=|以上": operator.ge,
    r"at most|<=|以下": operator.le,
    r"\b(?:above|over|exceeds?|(?:more|greater|higher) than)\b|>|超え|より[大多高]": operator.gt,
    r"\b(?:below|under|(?:less|lower|fewer|smaller) than)\b|<|未満|より[小少低]": operator.lt,
}
DENIED = re.compile(r"\b(?:not|no|missing|lacks|absent)\b|n['’]t\b|なけれ|ない")
EXISTS = re.compile(r"\b(?:exists?|missing|absent|is there|there is)\b|存在|が(?:あれば|なければ)")
SAYS = re.compile(
    r"\b(?:says?|contains?|mentions?|shows?|reads?|reports?|is(?: set to)?|equals?)(?: not)? "
    r"(?:the (?:word|text) )?(?:[\"'`](.+?)[\"'`]|(\S+?)[,.]?$)|「(.+?)」|が\s?([\w.-]+)\s?(?:なら"
    r"|の場合)|\bthere(?: is|'s| are)(?: an?| any| no)? (\S+) in\b",
    re.ASCII,
)


def is_about_existence(condition: Condition) -> bool:
    """ "There is a TODO in a.txt" is about its text."""
    inside = (rf"\bin(?:side)? {re.escape(PurePosixPath(p).name)}" for p in condition.paths)
    is_about_a_part = any(re.search(each, condition.text) for each in inside)
    return bool(EXISTS.search(condition.text)) and not is_about_a_part


def holds(condition: Condition, state: State, workspace: Workspace) -> bool | None:
    """None when code cannot tell. The user is then asked."""
    if len(condition.paths) != 1 or is_pattern(condition.paths[0]):
        return None
    path = condition.paths[0]
    text = condition.text.replace(path, " ")
    # The file as it was before either branch decides both, whatever the first then changes.
    ledger = state.evidence
    if is_about_existence(condition):
        texts = [want.condition and want.condition.text for want in state.goal.wants]
        since = [entry for entry in ledger if entry.want >= texts.index(condition.text)]
        verdict: bool | None = _existed(path, since, workspace)
    else:
        read = next((e for e in ledger if e.ok and e.args.get("path") == path), None)
        verdict = _test(text, read.result) if read else None
    return None if verdict is None else verdict ^ bool(DENIED.search(text)) ^ condition.negated


def _existed(path: str, ledger: Sequence[LedgerEntry], workspace: Workspace) -> bool:
    for effect in (effect for entry in ledger for effect in entry.effects):
        if path in (effect.path, effect.to):
            return effect.path == path and effect.action != "created"
    return (workspace.root / path).exists()


def _test(text: str, content: str) -> bool | None:
    if re.search(r"\b(?:and|or)\b", text):
        return None
    if re.search(r"\bempty\b|空", text):
        return content == EMPTY
    found = value_in(content, set(terms(NUMBER.sub(" ", text))))
    rows = best_matches(content.splitlines()[1:], terms(NUMBER.sub(" ", text)))
    if (
        not found
        and len(rows) == 1
        and len(numbers := NUMBER.findall(rows[0].replace(",", " "))) == 1
    ):
        found = Carried(numbers[0])  # a row of a table
    for pattern, compare in COMPARISONS.items():
        if re.search(pattern, text):
            limit, value = NUMBER.search(text), found and NUMBER.search(found.value)
            if not limit or not value:
                return None
            return bool(compare(*(Decimal(n[0].replace(",", "")) for n in (value, limit))))
    if not (said := SAYS.search(text)):
        return None
    sought = said[said.lastindex or 0].lower()
    named = found and found.key and found.key.lower() not in sought
    return contains((found.value if found and named else content).lower(), sought)
