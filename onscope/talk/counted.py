"""Which of the things in a paste a sum is over. A sum has to know; a reply need only keep away."""

import re
from dataclasses import dataclass

from onscope.state import Scope
from onscope.talk.amounts import named_in
from onscope.talk.cues import ONLY, cue
from onscope.talk.grammar import is_question, sentences
from onscope.talk.withholding import veil_of

EVERY_ONE = cue(
    r"""all (?:of the )?(?:three|four|five|\d), (?:the|those|these) (?:three|four|five)""",
    r"[3-5三四五](?:つ|[一-龥]{1,2})(?:とも|全部|すべて|全て)",
)
A_PAIR = cue(
    r"""both, two, pair, either, the other, vs, versus, than, cheaper, lower, higher, less""",
    r"どちら, どっち, 両方, [2二](?:つ|社|人|店)",
)
JUST_THOSE = cue(
    r"""(?:those|these|the|just) two, just, shortlist\w*, finalists,
    (?:no(?:body|thing| one)) else, both""",
    r"[2二](?:つ|社|人|店|台|件), 両方",
)
THE_TWO = cue(
    r"both, (?:the|my|our|those|these|other) (?:\w+ )?two, either", r"両方, [2二](?:つ|社|店)"
)
OF_ALL = cue(r"of all, all of, everything, overall", r"すべて, 全て, 全体")
LEAVES_TWO = cue(
    r"(?<!those )(?<!these )two, leaves, the others?, the rest", r"[2二](?:つ|社|人|店|台|件), 残り"
)
PUTS_OUT = cue(
    r"""leave \w+(?: \w+)? out, leav\w+ out, (?:is|are|it's|they're) out, rul\w+ (?:\w+ )?out,
    exclud\w+, except, (?:do\w*n't|not) (?:count|includ)\w*, ignor\w+, forget, skip\w*,
    drop(?:ped|ping)?,
    other two, off the (?:list|table), without, apart from""",
    r"""除[いくき外], 外[しす], 抜[きい], 対象外, 無視, 以外, (?:含め|入れ|数え)(?:ない|ず),
    なくて(?:いい|よい|良い|大丈夫)""",
)
# Too common to put a thing out, unless the reply took them so and the user let that stand.
MAY_PUT_OUT = cue(
    r"""not?, \w+n't, never, out, off, already, some\w+ else, elsewhere, instead, cancel\w+,
    clos(?:ed|ing), sold,
    taken?, took, cover\w+, handl\w+, pa(?:id|ying|ys), own, separate\w*, later, aside, gone, done,
    leaves, remaining, moved, postponed, free, withdr\w+, quit, left, pulled, lost, failed, booked,
    retir\w+, too \w+""",
    r"ない, ません, なし, やめ, 別, 済, 中止, 不要, 任せ, 負担, 残り, 見送, 閉, 辞退, 撤退, 延期",
)
OTHERS = cue(r"other two, the others, the rest", r"残りの, 他の, ほかの")
JOINS = cue(
    r"join\w*, also, as well, too(?=\W*$|[.,]), same, plus, add", r"も一緒, も加, も参加, 合流"
)
DENIED = cue(
    r"(?:not|\w+n't|never) (?:forget|drop|ignore|skip|leave|exclude|rule)",
    r"(?:外さ|除か|無視し)(?:ない|ず)",
)
COMES_BACK = cue(
    r"""(?<!not )back (?:in|on), after all, reconsider\w*, put \w+ back,
    again(?<!up again)(?<!it again)""",
    r"戻[しす], やっぱり, やはり, 復活, も(?:含め|入れ)て",
)


Exchange = tuple[str, str]  # the user's own words, and the reply


@dataclass(frozen=True)
class Counted:
    names: list[str]
    is_sure: bool = True


def counted(names: list[str], turns: list[Exchange], scope: Scope) -> Counted:
    """The turns are without the figures, which name everything."""
    words = turns[-1][0]
    asked = [each for each in sentences(words) if is_question(each)] or sentences(words)[-1:]
    outright = named_in(" ".join(each for each in asked if not PUTS_OUT.search(each)), names)
    if EVERY_ONE.search(" ".join(asked)) and not PUTS_OUT.search(words):
        return Counted(names)
    if len(outright) > 1:
        return Counted([name for name in names if name in outright])
    dropped, doubted = _dropped(names, turns)
    hidden = {name for name in names if veil_of(scope).hidden_in(f"{name}=")}
    stated = hidden & named_in(" ".join(scope.stated), names)
    # The user's word wins over what was only inferred, and a sum needs two things.
    out = dropped | stated if dropped or len(names) - len(hidden) < 2 else hidden
    kept = [name for name in names if name not in out]
    talk = "\n".join(said for said, _ in turns)
    ever = named_in(talk, names)
    if out:
        is_known = set(kept) <= ever or not ever & set(kept)
        is_sure = is_known and not doubted & (out - stated)  # a guess is too little for a total
        return Counted(kept, is_sure and (len(kept) < 3 or not doubted - out))
    if len(ever) < len(names) > 2 and (scope.out_of_scope or PUTS_OUT.search(talk)):
        return Counted(names, False)  # what is out may be here under another name
    recent, since = _last_named(names, turns)
    if len(recent) == len(names):
        is_hinted = any(PUTS_OUT.search(s) or THE_TWO.search(f"{s} {r}") for s, r in since[:-1])
        is_back = COMES_BACK.search(talk) or EVERY_ONE.search(talk)
        return Counted(names, len(names) < 3 or not (doubted or (is_hinted and not is_back)))
    together = sum(len(named_in(said, names)) > 1 for said, _ in since)
    is_closed = any(JUST_THOSE.search(f"{s} {r}") or ONLY.search(s) for s, r in since)
    is_settled = together > 1 or is_closed or doubted == set(names) - set(recent)
    if named_in(words, names) and not A_PAIR.search(words):
        return Counted(names, not doubted)
    if is_settled or A_PAIR.search(words):
        # One that was named by itself may have been named to be put out.
        is_joined = together or is_closed or named_in(words, names)
        return Counted(recent, bool(is_joined) and not doubted & set(recent))
    return Counted(names, not doubted and (len(turns) < 3 or bool(OF_ALL.search(words))))


def _dropped(names: list[str], turns: list[Exchange]) -> tuple[set[str], set[str]]:
    """What the user has put out and not spoken of since, and what they may have."""
    dropped: set[str] = set()
    doubted: set[str] = set()
    for said, reply in turns:
        named, echoed = named_in(said, names), named_in(reply, names)
        if EVERY_ONE.search(said) or said.startswith("/scope reset"):
            dropped, doubted = set(), set()
        plain, vague = PUTS_OUT.search(said), MAY_PUT_OUT.search(said) and not JOINS.search(said)
        if said.startswith("/scope") or (COMES_BACK.search(said) and not plain):
            dropped, doubted = dropped - named, doubted - named
            continue
        rest = set(names) - echoed
        narrows = plain or vague or ONLY.search(reply) or MAY_PUT_OUT.search(reply)
        if in_clauses := _dropped_in_clauses(said, names):
            dropped = (dropped - named) | in_clauses
        elif len(echoed) > 1 and rest and rest <= named != set(names) and narrows:
            dropped |= rest
        elif len(named) == 1 and plain and not DENIED.search(said):
            is_sure = OTHERS.search(said) or _in_one_sentence(said, named)
            (dropped if is_sure and not (is_question(said) and reply) else doubted).update(named)
        elif len(named) == 1 and vague:
            (dropped if LEAVES_TWO.search(reply) and not echoed else doubted).update(named)
        elif not (plain or vague):
            dropped, doubted = dropped - named, doubted - named
    return dropped, doubted - dropped


def _dropped_in_clauses(said: str, names: list[str]) -> set[str]:
    """A turn may name them all: "East has its own van, so just North and South"."""
    if len(named_in(said, names)) < len(names) or DENIED.search(said) or is_question(said):
        return set()
    for clause in re.split(r"[,;:、。]|\.(?: |$)| (?:so|but) |ので", said)[::-1]:
        named = named_in(clause, names)
        if len(named) == len(names) - 1 > 1 and (ONLY.search(clause) or JUST_THOSE.search(clause)):
            return set(names) - named
        if len(named) == 1 and PUTS_OUT.search(clause):
            return named
    return set()


def _in_one_sentence(said: str, named: set[str]) -> bool:
    return any(PUTS_OUT.search(each) and named_in(each, [*named]) for each in sentences(said))


def _last_named(names: list[str], turns: list[Exchange]) -> tuple[list[str], list[Exchange]]:
    """The two or more that the user last spoke of, and the turns since any other was named."""
    found: set[str] = set()
    since = []
    for said, reply in reversed(turns):
        named = named_in(said, names)
        if len(found) > 1 and not named <= found:
            break
        found |= named
        since.append((said, reply))
    return [name for name in names if name in found or len(found) < 2], since
