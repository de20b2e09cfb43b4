"""Where the current step stands, read from the ledger."""

from onscope.state import Call, LedgerEntry, State, Step, digest
from onscope.tools.tool import Output
from onscope.tools.workspace import is_pattern, matches_any


def current(state: State) -> Step:
    assert state.plan.step, "the edges lead here only while a step is open"
    return state.plan.step


def in_step(state: State) -> list[LedgerEntry]:
    return state.ledger[state.plan.since :]


def listed(state: State, index: int) -> list[str]:
    """What the latest listing found, less what the request leaves out."""
    want = state.goal.wants[index]
    listing = next(
        (e for e in reversed(state.evidence) if e.items is not None and not e.item), None
    )
    items = listing.items if listing and listing.items else []
    within = [path for path in [*want.targets, *want.sources] if is_pattern(path)]
    spared = [*state.scope.excluded_paths, want.destination]
    spared += [
        path for path in want.targets if not is_pattern(path)
    ]  # a report is not its own input
    return [
        item
        for item in items
        if (not within or matches_any(item, within)) and not matches_any(item, spared)
    ]


def remaining(state: State) -> list[str]:
    """The items that an "each" step has still to do. Nobody counts: the ledger says."""
    step = current(state)
    done = set()
    for entry in state.entries_for(step.want):
        # A file that cannot be read is passed over, and reported. One that is to change is not.
        if entry.ok or (state.want.action == "look" and entry.args == {"path": entry.item}):
            done |= {entry.item, *(effect.path for effect in entry.effects)}
    return [item for item in listed(state, step.want) if item not in done]


def new_entry(state: State, call: Call, output: Output, item: str | None = None) -> LedgerEntry:
    return LedgerEntry(
        id=len(state.ledger) + 1,
        tool=call.tool,
        args=call.args,
        ok=output.ok,
        result=output.text,
        result_hash=digest(output.text),
        want=current(state).want,
        item=item,
        items=output.items,
        effects=output.effects,
    )


def since_last_change(entries: list[LedgerEntry]) -> list[LedgerEntry]:
    """A change to the files makes every earlier call worth making again."""
    changed = [index for index, entry in enumerate(entries) if entry.effects]
    return entries[changed[-1] + 1 :] if changed else entries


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
