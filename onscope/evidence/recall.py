"""Which earlier results a clause needs, and the value that it is to carry over from them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile

from onscope.evidence.figures import statistics_asked, tally
from onscope.evidence.leads import REDIRECT
from onscope.state import LedgerEntry, State, Want
from onscope.tools.checks import CHECK
from onscope.tools.entries import entries
from onscope.tools.workspace import matches_any
from onscope.words import IDENTIFIER, NUMBER, best_matches, is_japanese, overlap, terms, words

REFERS_BACK = re.compile(r"\b(?:it|that|first|earlier|step 1|original|result|answer)\b|その|それ")
FIRST = re.compile(r"\b(?:first|beginning|start|earlier|step 1)\b|最初|はじめ", re.IGNORECASE)
# Text that cannot be a paraphrase: a number, a code, a path, an identifier.
EXACT = re.compile(r"[\w./@-]*(?:\d|\w[_./@]\w)[\w./@-]*(?<![./-])|\b[A-Z]{3,}\b", re.ASCII)
SEARCH_FRAME = re.compile(
    r"defin\w+|declare[sd]|assigned|function|class|method|variable|constant|located|implement\w+"
    r"|set"
    r"|use[sd]?|mentions?|configured|setting|path|name|full|get|定義|関数|クラス|場所|使|設定|番号"
)
# They frame a question, and need not be in its answer.
QUESTION_FRAME = re.compile(
    r"accord\w+|going|supposed|meant|wh\w+s|(?:could|did|does|is|was)nt?|know|tell|say|said|current"
    r"|currently|exact|use[sd]?|using|pinned|set|run|running|notes?|誰|使"
)
PROPER_NAME = re.compile(r"(?<=\bfor )[A-Z][a-z]+(?: [A-Z]\w+)*")  # "search for Brightwell Ltd"
CODE = re.compile(r"(?<![\w./-])[A-Z]+-?\d{3,}(?![\w/-]|\.\w)", re.ASCII)  # E1234, INV-207
PLACE = re.compile(r"(?m)^\S+:\d+: ")  # that a search puts before a line
RECALLED = 3


@dataclass(frozen=True)
class Carried:
    value: str
    key: str = ""
    line: str = ""


def topic_terms(want: Want) -> set[str]:
    return set(terms(" ".join(want.topic or want.background)))


def asked_terms(want: Want) -> set[str]:
    """Those that the answer to a question has to be about."""
    return set(terms(" ".join(word for word in want.topic if not QUESTION_FRAME.fullmatch(word))))


def search_terms(want: Want) -> str:
    """The most exact thing that the clause gives to search for."""
    is_new_value = want.changes_files and want.verbatim and want.subject
    exact = [want.old] if want.old and not want.sources else [] if is_new_value else want.values
    said = f"{want.clause} {want.remarks}"
    names = IDENTIFIER.findall(said) + CODE.findall(said)
    names = [name for name in names + PROPER_NAME.findall(want.clause) if name not in want.values]
    every = words(want.subject) or want.topic or want.background
    frames = [SEARCH_FRAME, *[QUESTION_FRAME] * want.question]
    telling = [word for word in every if not any(frame.fullmatch(word) for frame in frames)]
    topic = " ".join(telling or every)
    if is_japanese(topic):  # the files are more likely to have its English
        topic = " ".join(term for term in terms(topic) if term.isascii()) or topic
    return next(iter([*exact, *names]), topic)


def keys_meant(keys: list[str], want: Want) -> list[str]:
    """The settings that a clause is about. "The retry limit" is not `rate_limit`."""
    found = _keys_named(keys, want)
    return best_matches(found, terms(" ".join(want.background))) or found  # it may name the section


def _keys_named(keys: list[str], want: Want) -> list[str]:
    names = [want.subject, *IDENTIFIER.findall(want.clause)]
    if named := [key for key in keys if key.rpartition(".")[2] in names]:
        return best_keys(named, set(terms(want.clause))) or named
    remarked = "" if want.subject else " ".join(want.background)
    for text in (want.subject, " ".join(want.topic), remarked):
        wanted = set(terms(text)) - {"valu", "set"}
        parts = set(terms(" ".join(keys))) if len(wanted) > 1 else set()
        wanted |= {p for p in parts if len(p) > 2 and any(w.startswith(p) for w in wanted)}  # "mem"
        context = wanted | topic_terms(want)  # may name the section
        fitting = [
            key
            for key in keys
            if (own := set(terms(key.rpartition(".")[2]))) & wanted
            and (own <= context or wanted <= set(terms(key)) or len(own & wanted) > 1)
        ]
        if fitting:
            return best_keys(fitting, context)
    return []


def recalled(state: State, index: int) -> list[LedgerEntry]:
    """Results from any earlier point of the run that bear on a clause, the closest first."""
    wants, want = state.goal.wants, state.goal.wants[index]
    looks, wanted = _looks(state, index), topic_terms(want)
    if not looks or (FIRST.search(want.clause) and not want.sources and looks[0].want < index):
        return looks[:1]
    if wants[looks[-1].want].repeat == "until":  # what a trail led to is what it was followed for
        earlier = [e for e in takewhile(lambda e: e.want < looks[-1].want, state.evidence) if e.ok]
        return looks[-1:] + [e for e in earlier if topic_terms(wants[e.want]) & wanted][:1]
    looks = [e for e, then in pairwise([*looks, None]) if e and not _led_on(e, then, state)]
    # "The code" most likely means the one that an earlier clause went to read.
    by_clause = [len(topic_terms(each) & wanted) for each in wants]

    def closeness(entry: LedgerEntry) -> int:
        return len(_terms_of(entry.result[:4000]) & wanted) + 2 * by_clause[entry.want]

    ranked = sorted(looks, key=lambda e: (closeness(e), e.id), reverse=True)[:RECALLED]
    return [e for e in ranked if closeness(e) == closeness(ranked[0]) or e.want == index]


def _looks(state: State, index: int) -> list[LedgerEntry]:
    """What the user went to look at. What an edit had to read counts only for want of that."""
    wants, want = state.goal.wants, state.goal.wants[index]
    own = [entry for entry in state.entries_for(index) if entry.ok and not entry.effects]
    if want.targets:
        own = [e for e in own if not matches_any(e.args.get("path", ""), want.targets)]
    own = [entry for entry in own if entry.tool != CHECK]
    earlier = (
        [e for e in state.evidence if e.want < index and e.ok] if index and not want.sources else []
    )
    found = [entry for entry in earlier if not wants[entry.want].changes_files] + own
    return found or (earlier if want.action == "look" else [])


@lru_cache(maxsize=10_000)
def _terms_of(result: str) -> frozenset[str]:
    """Every step ranks every earlier result, and stemming is slow."""
    return frozenset(terms(result))


def _led_on(entry: LedgerEntry, following: LedgerEntry | None, state: State) -> bool:
    """A file that only pointed to the next is superseded by it."""
    if following is None or following.want != entry.want or following.item:
        return False
    paths = [each.args.get("path") for each in (entry, following)]
    want = state.goal.wants[entry.want]
    only_here = (_terms_of(entry.result) & topic_terms(want)) - _terms_of(following.result)
    if only_here and len(entries(entry.result)) > 1 and not REDIRECT.search(entry.result):
        return False  # it holds a part of the answer as well
    return all(paths) and paths[0] != paths[1] and paths[1] not in want.sources + want.targets


def carried(state: State, index: int) -> Carried | None:
    """The value meant by "write the total to a.txt" or "copy the port", if only one fits."""
    want = state.goal.wants[index]
    looked_before = any(each.action == "look" for each in state.goal.wants[:index])
    is_given = want.verbatim and not re.search(r"<[\w ]+>", want.values[0])  # not "BUILD=<it>"
    if is_given or not (want.sources or looked_before):
        return None
    if not want.topic and re.search(r"\bcontents?\b|内容|中身|^append", want.clause, re.I):
        return None
    if re.search(r"\b(?:per|one a) line\b|行ずつ", want.clause):
        return None  # several values are wanted
    statistics = statistics_asked(want)
    if index and not want.sources and set(want.topic) <= {"name", "result", "answer", "名", "結果"}:
        statistics = statistics_asked(state.goal.wants[index - 1])
    if statistics and (figures := tally(state.evidence)):
        names_file = re.search(r"\bname\b|which file|ファイル名", want.clause)
        one = figures.holders(statistics[0])[:1] if names_file else [figures.figure(statistics[0])]
        return Carried(one[0]) if len(statistics) == 1 and one else None
    results = recalled(state, index)
    text = PLACE.sub("", "\n".join(entry.result for entry in results if entry.items != []))
    wanted = topic_terms(want)
    if not want.sources:  # the clause that went to read it says best what it is
        wanted = next((topic_terms(state.goal.wants[e.want]) for e in results), set()) or wanted
    elif want.old:  # a placeholder, which a remark is likely to have explained
        wanted |= set(terms(" ".join(want.background)))
    found = value_in(text, wanted | topic_terms(want)) or value_in(text, wanted)
    # With no source of its own, a clause takes an earlier value only if it speaks of one.
    speaks_of_it = want.sources or wanted & topic_terms(want) or REFERS_BACK.search(want.clause)
    return found if speaks_of_it else None


def value_in(text: str, wanted: set[str]) -> Carried | None:
    settings = entries(text)
    keys = best_keys([entry.key for entry in settings], wanted)
    if fitting := [entry for entry in settings if entry.key in keys]:
        if len({entry.value for entry in fitting}) > 1:
            return None
        line = text[text.rfind("\n", 0, fitting[0].span[0]) + 1 :].partition("\n")[0]
        return Carried(fitting[0].value, fitting[0].name, line.strip())
    sentences = re.split(r"\n|(?<=[.!,;])\s| and |。", text)
    lines = best_matches(sentences, wanted) or sentences * (
        not settings and "\n" not in text.strip()
    )
    exact = {token for line in lines for token in _values_after(line, wanted)}
    return Carried(exact.pop()) if len(exact) == 1 else None


def _values_after(sentence: str, wanted: set[str]) -> list[str]:
    """In "call 555 about claim 69", the claim is the first exact thing after its name."""
    found = list(EXACT.finditer(sentence)) or list(NUMBER.finditer(sentence))
    found = [match for match in found if not overlap(match[0], wanted)]
    after = [match[0] for match in found if overlap(sentence[: match.start()], wanted)]
    word = re.search(r"(?: is| was|は) ?[\"'「]?([^\s\"'「」]+?)[\"'」]?(?:です)?\W*$", sentence)
    is_named = word and overlap(sentence[: word.start()], wanted)
    return after[:1] or [match[0] for match in found] or ([word[1]] if word and is_named else [])


def best_keys(keys: list[str], wanted: set[str]) -> list[str]:
    """The keys that the words describe best. `port` beats `admin_port` for "the port"."""

    def fit(key: str) -> tuple[int, int]:
        own = set(terms(key.rpartition(".")[2]))
        return (overlap(key, wanted), -len(own - wanted)) if own & wanted else (0, 0)

    best = max(map(fit, keys), default=(0, 0))
    return [key for key in dict.fromkeys(keys) if fit(key) == best and best[0]]
