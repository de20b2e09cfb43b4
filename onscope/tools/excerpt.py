"""The part of a long text that bears on a topic. Every gap is marked; nothing is cut silently."""

from collections import Counter
from collections.abc import Callable

from onscope.words import terms

CONTEXT_LINES = 2
LONGEST_LINE = 400
GAP = "[lines {}-{} not shown]"


def excerpt(text: str, topic: str, budget: int, size: Callable[[str], int] = len) -> str:
    if len(text) <= budget * 8 and size(text) <= budget:
        return text
    lines = text.split("\n")
    wanted = set(terms(topic))
    longest = min(LONGEST_LINE, budget // 3)
    gap = size(GAP.format(len(lines), len(lines)))
    shown: dict[int, str] = {}
    spent = gap
    for index in _by_relevance(lines, wanted):
        if index not in shown:
            line = _shortened(lines[index], wanted, longest)
            spent += size(line) + 1 + (0 if index - 1 in shown or index + 1 in shown else gap)
            if spent > budget:
                break
            shown[index] = line
    parts, expected = [], 0
    for index in [*sorted(shown), len(lines)]:
        if index > expected:
            parts.append(GAP.format(expected + 1, index))
        if index in shown:
            parts.append(shown[index])
        expected = index + 1
    return "\n".join(parts)


def line_scores(lines: list[str], wanted: set[str]) -> dict[int, float]:
    """A rare term counts for more than one that is on every line."""
    stems = [term[:-1] if len(term) > 3 else term for term in wanted]  # "retri" is in "retry"
    found = {
        index: shared
        for index, line in enumerate(lines)
        if any(stem in line.lower() for stem in stems)  # cheap, before the real test
        and (shared := wanted.intersection(terms(line[:10_000])))
    }
    frequency = Counter(term for shared in found.values() for term in shared)
    return {i: sum(1 + 1 / frequency[term] for term in shared) for i, shared in found.items()}


def _by_relevance(lines: list[str], wanted: set[str]) -> list[int]:
    scores = line_scores(lines, wanted)
    hits = sorted(scores, key=lambda index: -scores[index])[:50]
    near = [hit + step for hit in hits[:5] for step in range(-CONTEXT_LINES, CONTEXT_LINES + 1)]
    ends = [0, len(lines) - 1, len(lines) - 2]  # a title, or the verdict of a test run
    order = [*hits[:3], *ends, *near, *hits, *range(min(len(lines), 2000))]
    return [index for index in order if 0 <= index < len(lines)]


def _shortened(line: str, wanted: set[str], length: int) -> str:
    if len(line) <= length:
        return line
    places = [place for term in wanted if (place := line.lower().find(term)) >= 0]
    start = max(0, min(places, default=0) - length // 4)
    return "[…]" * (start > 0) + line[start : start + length] + "[…]"
