"""Words that narrow a job on many files, and that the steps through those files do not heed."""

import re

from onscope.evidence import steps
from onscope.evidence.figures import Tally, measured
from onscope.planning.scene import Scene
from onscope.scope.vocabulary import LACKING, SPARING
from onscope.scope.wants import WHOLE_FILES
from onscope.state import LedgerEntry, Want
from onscope.words import IDENTIFIER, terms, words

SAMPLED = 200  # files
CHOOSES = re.compile(
    r"un\w+ed|(?:old|new|lat|earli|larg|small|bigg)e(?:r|st)|overdue|expired|outdated|yesterday"
    r"|未.+|.+済|最[新古]"
)
BY_AGE = re.compile(r"(?:old|new|lat|earli)est|recent|最[新古]")
BOUND = re.compile(
    r"(?i)\b(?:at (?:least|most)|(?:more|less|fewer) than) \w+|\b(?:above|below|exceeding) \d+"
    r"|\w+ or (?:more|less|fewer)\b|\d\+|\d\w?(?:以上|以下|未満)"
)
ALONG_WITH = re.compile(r"(?i)\b((?:with|including|plus) (\w+))")  # one figure is not all of it


def unheeded_by_a_change(scene: Scene) -> str:
    """Asked before the first file changes. Without `--yes`, an exception is put to the user."""
    want, state = scene.want, scene.state
    if any(entry.effects for entry in steps.in_step(state)):
        return ""
    exceptions = [each for each in want.unread if SPARING.search(each)]
    if exceptions and scene.context.settings.yes:
        return f"it is not clear which files this leaves out: {exceptions[0]}. Give their paths"
    if want.action in WHOLE_FILES and (bounds := BOUND.findall(want.clause)):
        return _as_a_problem(bounds)  # neither a search for words nor the model can compare
    if want.action in WHOLE_FILES and scene.item and not scene.goes_by_a_finder:
        return _as_a_problem([w for w in want.topic if w.endswith("済") and w not in scene.text])
    is_spelled_out = want.action == "add" or (want.action == "edit" and want.verbatim)
    if not (scene.item and want.targets and want.values and is_spelled_out):
        return ""  # the model, or the search that found the files, has read the words
    files = steps.listed(state, scene.step.want)[:SAMPLED]
    texts = [f"{path} {scene.text_of(path)}" for path in files]
    own = " ".join([want.subject, want.old, *want.values, *IDENTIFIER.findall(want.clause)])
    said = [word for word in want.topic if word not in words(own) and not LACKING.fullmatch(word)]
    return _as_a_problem(_narrowing(said, texts))


def unheeded_by_a_tally(want: Want, figures: Tally, evidence: list[LedgerEntry]) -> str:
    counted = [e for e in evidence if e.reading and e.item in figures.values][:SAMPLED]
    label = set(terms(" ".join(entry.reading.quote for entry in counted if entry.reading)))
    said = [word for word in measured(want) + want.values if not label & set(terms(word))]
    bounds = [] if want.repeat == "until" else BOUND.findall(want.wording)
    extras = [each for each, what in ALONG_WITH.findall(want.clause) if label & set(terms(what))]
    texts = [f"{entry.item} {entry.result}" for entry in counted]
    return _as_a_problem([*_narrowing(said, texts), *bounds, *extras])


def unheeded_by_a_search(want: Want, found: LedgerEntry) -> str:
    """A search cannot tell the newest file from the others."""
    are_several = len(found.items or []) > 1
    return _as_a_problem([w for w in want.topic if are_several and BY_AGE.fullmatch(w)])


def _narrowing(said: list[str], texts: list[str]) -> list[str]:
    """Those that choose by their meaning, and those that are in some of the files but not all."""
    held = [set(terms(text[:4000])) for text in texts]
    counts = {word: sum(bool(each & set(terms(word))) for each in held) for word in said}
    counts.pop(str(len(texts)), None)  # "the 30 days"
    return [w for w, n in counts.items() if n < len(held) and (n or CHOOSES.fullmatch(w))]


def _as_a_problem(narrowing: list[str]) -> str:
    return f"the steps would take no account of: {', '.join(narrowing)}" if narrowing else ""
