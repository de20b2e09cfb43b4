"""Which file a step has to read next: its own, one further down a trail, or a suspect."""

from itertools import islice
from typing import TYPE_CHECKING

from onscope.evidence import leads, steps
from onscope.evidence.recall import keys_meant, topic_terms
from onscope.state import LedgerEntry
from onscope.tools.entries import entries
from onscope.tools.reading import EMPTY
from onscope.words import best_matches

if TYPE_CHECKING:
    from onscope.planning.scene import Scene

MOST_SUSPECTS = 4


def next_reads(scene: "Scene") -> list[str]:
    """What has to be read next, as far as code can tell. Several means one of them."""
    if scene.step.fixed or not scene.tool:
        return []
    is_sorted_by_text = scene.item and scene.want.destinations
    if not ("read" in scene.tool.does or scene.tool.edits_text or is_sorted_by_text):
        return []
    tried = [entry.args.get("path") for entry in scene.reads]
    if scene.is_repair:
        suspects = _suspects(scene) if len(tried) < MOST_SUSPECTS else []
        return [path for path in suspects if path not in tried][:1]
    if scene.step_file and scene.step_file not in tried:
        return [scene.step_file]
    if scene.item:
        return []
    if not scene.reads:
        return _search_hits(scene)
    return _onward(scene, scene.reads[-1], [path for path in scene.files if path not in tried])


def _is_on_a_trail(scene: "Scene") -> bool:
    """The request hints at an end, and the first file leads to one that leads on in turn."""
    if not leads.FAR_END.search(scene.want.wording):
        return False
    first = scene.reads[0]
    others = [path for path in scene.files if path != first.args["path"]]
    seconds = (
        first.but(args={"path": p}, result=scene.text_of(p))
        for p in leads.next_files(first, others)
    )
    return any(leads.next_files(second, others) for second in islice(seconds, 1))


def redirect(scene: "Scene", entry: LedgerEntry, unread: list[str]) -> str | None:
    want = scene.want
    wanted = topic_terms(want)
    if not wanted or want.action not in ("look", "edit", "create", "add"):
        return None
    found = leads.redirect(entry, unread, wanted, want.hedged) if entry.ok else None
    keys = [each.key for each in entries(entry.result)] if entry.ok else []
    if not found and want.hedged and want.subject and not keys_meant(keys, want):
        return next(iter(_definers(scene, unread)), None)  # the user's guess was wrong
    return found


def _definers(scene: "Scene", files: list[str]) -> list[str]:
    """The files that have the setting which the clause is about, or those that it hints at."""
    keys = {path: [each.key for each in entries(scene.text_of(path))] for path in files[:500]}
    meant = set(keys_meant([key for found in keys.values() for key in found], scene.want))
    found = [path for path in keys if meant.intersection(keys[path])]
    live = [path for path in found if not leads.SPARE_COPY.search(path)] or found
    return best_matches(live, topic_terms(scene.want)) or live


def _onward(scene: "Scene", last: LedgerEntry, unread: list[str]) -> list[str]:
    only_looks = scene.step.tool == last.tool
    is_no_use = not last.ok or last.result == EMPTY
    if is_no_use and only_looks and len(scene.reads) == 1 and scene.want.topic:
        definers = _definers(scene, unread)
        found = leads.namesake(last.args["path"], unread)
        return [found] if found else definers * (len(definers) == 1)
    if last.ok and only_looks and (scene.want.repeat == "until" or _is_on_a_trail(scene)):
        return leads.next_files(last, unread)
    return [found] if (found := redirect(scene, last, unread)) else []


def _search_hits(scene: "Scene") -> list[str]:
    hits = steps.listed(scene.state, scene.step.want)[:20]
    return _definers(scene, hits) or hits


def _suspects(scene: "Scene") -> list[str]:
    failure = scene.state.ledger[scene.state.plan.since - 1]
    changed = [effect.path for entry in scene.state.evidence for effect in entry.effects]
    named = [*scene.want.sources, *scene.want.targets, *changed]
    found = leads.suspects([failure, *scene.reads], scene.files)
    return found + [path for path in named if path in scene.files and path not in found]
