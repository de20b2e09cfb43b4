"""Where the current step stands, read from the ledger."""

from functools import lru_cache
from itertools import takewhile

from onscope.state import Call, LedgerEntry, State, Step, digest
from onscope.tools.tool import Output
from onscope.tools.workspace import is_pattern, matches_any

LOOKBACK = 30  # calls; it keeps the time of a step from growing with the run
REPEAT_REFUSED = "Refused: this exact call was already made. Do something else."
OUTCOME_UNKNOWN = (
    "The run was cut off during this call, so its outcome is unknown. It was not repeated."
)


def current(state: State) -> Step:
    assert state.plan.step, "the edges lead here only while a step is open"
    return state.plan.step


def in_step(state: State) -> list[LedgerEntry]:
    return state.ledger[state.plan.since :]


def in_clause(state: State) -> list[LedgerEntry]:
    """The recent calls for the current clause, under this plan or an earlier one."""
    recent = state.ledger[max(state.goal.first_entry, len(state.ledger) - LOOKBACK) :]
    return [entry for entry in recent if entry.want == current(state).want]


def listed(state: State, index: int) -> list[str]:
    """What the latest listing found, less what the request leaves out."""
    want = state.goal.wants[index]
    listing = next(
        (e for e in reversed(state.evidence) if e.items is not None and not e.item), None
    )
    items = listing.items if listing and listing.items else []
    within = [path for path in [*want.targets, *want.sources] if is_pattern(path)]
    spared = [*state.scope.excluded_paths, want.destination]
    spared += [path for path in want.targets if not is_pattern(path)]  # no input of its own
    return _sifted(tuple(items), tuple(within), tuple(spared)).copy()


@lru_cache(maxsize=16)
def _sifted(items: tuple[str, ...], within: tuple[str, ...], spared: tuple[str, ...]) -> list[str]:
    """Every step through a list asks for the same answer."""
    return [
        item
        for item in items
        if (not within or matches_any(item, within)) and not matches_any(item, spared)
    ]


def remaining(state: State) -> list[str]:
    """The items that an "each" step has still to do. Nobody counts: the ledger says."""
    index, changed = current(state).want, set[str]()
    items = listed(state, index)
    for entry in takewhile(lambda entry: entry.want == index, reversed(state.evidence)):
        # A file that cannot be read is passed over, and reported. One that is to change is not.
        is_unreadable = state.want.action == "look" and entry.args == {"path": entry.item}
        if entry.item and (entry.ok or is_unreadable):  # items are done in order
            items = items[items.index(entry.item) + 1 :] if entry.item in items else items
            break
        changed.update(effect.path for effect in entry.effects)
    return [item for item in items if item not in changed] if changed else items


def new_entry(state: State, call: Call, output: Output) -> LedgerEntry:
    return LedgerEntry(
        id=len(state.ledger) + 1,
        tool=call.tool,
        args=call.args,
        ok=output.ok,
        result=output.text,
        result_hash=digest(output.text),
        want=current(state).want,
        items=output.items,
        effects=output.effects,
    )


def since_last_change(entries: list[LedgerEntry]) -> list[LedgerEntry]:
    """A change to the files makes every earlier call worth making again."""
    recent = entries[-LOOKBACK:]
    changed = [index for index, entry in enumerate(recent) if entry.effects]
    return recent[changed[-1] + 1 :] if changed else recent


def is_same(entry: LedgerEntry, call: Call) -> bool:
    return entry.tool == call.tool and entry.args == call.args


def paths_seen(entries: list[LedgerEntry]) -> list[str]:
    """Files that have been read and have not changed since, oldest first."""
    seen: dict[str, None] = {}
    for entry in entries:
        if entry.ok and isinstance(path := entry.args.get("path"), str):
            seen.pop(path, None)
            seen[path] = None
        for effect in entry.effects:
            seen.pop(effect.path, None)
    return list(seen)
