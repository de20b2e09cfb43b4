"""Folds results into facts: one line each, quoted from the result and citing its ledger entry."""

from collections.abc import Callable

from onscope.evidence.recall import topic_terms
from onscope.state import Fact, LedgerEntry, State, Summary
from onscope.words import best_matches, clip, overlap

LONGEST_FACT = 140  # characters
SUMMARY_SHARE = 0.12  # of the window


def folded(state: State, upto: int, window: int, size: Callable[[str], int]) -> Summary:
    """The summary with every entry up to that id in it. What drops out is still in the ledger."""
    summary = state.summary
    facts = [
        *summary.facts,
        *(fact_of(state, entry) for entry in state.ledger[summary.covers : upto]),
    ]
    # Keep what the clauses still to come ask about, and then the newest.
    ahead = state.goal.wants[state.plan.step.want + 1 :] if state.plan.step else []
    needed = {term for want in ahead for term in topic_terms(want)}
    kept, room = [], window * SUMMARY_SHARE
    for fact in sorted(facts, key=lambda f: (overlap(f.text, needed), f.entry), reverse=True):
        room -= size(fact.text) + 2
        if room < 0:
            break
        kept.append(fact)
    return Summary(
        facts=sorted(kept, key=lambda fact: fact.entry), covers=max(upto, summary.covers)
    )


def gist(entry: LedgerEntry, wanted: set[str]) -> str:
    if entry.reading:
        return entry.reading.quote
    lines = [line for line in entry.result.splitlines() if line.strip()]
    if entry.items is not None or not entry.ok:
        return clip(lines[0] if lines else "", LONGEST_FACT)
    return clip("; ".join(best_matches(lines[:500], wanted)[:2] or lines[:3]), LONGEST_FACT)


def fact_of(state: State, entry: LedgerEntry) -> Fact:
    wanted = topic_terms(state.goal.wants[entry.want])
    source = clip(str(entry.item or entry.args.get("path") or entry.tool), 60)
    return Fact(
        entry=entry.id, text=f"{source}{'' if entry.ok else ' failed'}: {gist(entry, wanted)}"
    )
