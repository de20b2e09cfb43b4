"""Takes what is out of scope out of a text: clauses, lines, table columns and keys.

It only ever makes a copy for a prompt or a reply. The state keeps every original.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from onscope.state import LedgerEntry, Scope, State
from onscope.talk import tables
from onscope.talk.grammar import SENTENCE_END, is_question
from onscope.talk.hits import hits_without_columns
from onscope.talk.pastes import ERROR_LINE, is_code_or_trace, narrow, parts
from onscope.talk.spelling import Lexicon

SOURCE_FILE = r"\S+\.(?:pyi?|[cm]?[jt]sx?|go|rs|c|h|cc|cpp|hpp|cs|java|kt|rb|php|swift|sh|sql|lua)"
NAMES_A_FILE = re.compile(rf"{SOURCE_FILE}:\d+:|[\w./-]+\.[a-z]{{1,4}}:?$")
CLAUSE_BORDER = re.compile(
    r"((?:[,;](?!\d)|\s[-–—/])\s*(?:(?:and|but|so|while|then) )?| (?:and|but|while|whereas|so) "
    r"|\s*(?:->|→)\s*(?!\d)|、|(?<=[^ぁ-ん])[とや](?=[^ぁ-ん])|(?<=けど)(?!、))"
)
FIELD_BORDER = re.compile(
    r"((?:[,;、|](?!\d{3}\b))\s*(?!\d)| [-–—/] |・|(?<=[^\x00-\x7f])/|/(?=[^\x00-\x7f])|"
    r"\.\s+|(?<=[\d%)\"])\s+(?=(?!to |from |vs )[^\W\d]"
    r"[\w.-]*(?: [^\W\d][\w.-]*){0,2}(?: ?[=:]| \d))|(?<=[a-z])\s+(?=[\w.-]+=)(?<!^\w))"
)
VALUE = re.compile(
    r"(?:(?<![A-Za-z\d_.])|(?=\d\.\d))\d+(?:[.,:/]\d+)*(?:%|[A-Za-z]{1,4}\b|[一-龥]{1,2}(?![一-龥]))?"
)
RUNS_ON = re.compile(r" ?(?:to\b|->|→|から)")  # "from 3 to 19 complaints" is all one field
LONGEST_FIELD = 300


class Veil:
    def __init__(self, scope: Scope) -> None:
        self._out, self._lexicon = set(scope.out_of_scope), Lexicon.of(scope)

    def hidden_in(self, text: str) -> list[str]:
        return [name for name in self._lexicon.find(text) if name in self._out] if self._out else []

    def message(self, text: str) -> str:
        """What somebody wrote, with whatever they pasted into it."""
        return _message(self, text)

    def prose(self, text: str) -> str:
        pieces = re.split(f"({SENTENCE_END.pattern})", text)
        return "".join(
            self._sentence(piece) if self.hidden_in(piece) else piece for piece in pieces
        )

    def data(self, text: str) -> str:
        """Source code and tracebacks stay whole: a part of one is no use for finding a fault."""
        return text if is_code_or_trace(text) else self._any_data(text)

    def disturbed(self, before: str, after: str) -> list[str]:
        """The topics held fixed whose part of a file differs between two versions of it."""
        if not self._out:
            return []
        held = [Counter(_atoms(t)) - Counter(_atoms(self._any_data(t))) for t in (before, after)]
        if held[0] == held[1]:
            return []
        changed = set(before.splitlines()) ^ set(after.splitlines())
        return self.hidden_in("\n".join(changed)) or self.hidden_in(f"{before}\n{after}")

    def _any_data(self, text: str) -> str:
        if not self.hidden_in(text):
            return text
        if whole := re.fullmatch(r"(\s*(?:`{3,}\w*\s)?)([\[{].*[\]}])([.\s`]*)", text, re.DOTALL):
            with suppress(ValueError, RecursionError):
                kept = json.dumps(self._json(json.loads(whole[2])), ensure_ascii=False)
                return whole[1] + kept + whole[3]

        def is_hidden(cell: str) -> bool:
            return bool(self.hidden_in(cell))

        lines = tables.without_columns(hits_without_columns(text.split("\n"), is_hidden), is_hidden)
        shown: list[str] = []
        under: int | None = None  # the indent of a heading that was dropped; -1 for a [section]
        for line in lines:
            indent, is_section = len(line) - len(line.lstrip()), re.fullmatch(r"\[[\w. -]+\]", line)
            if under is not None and indent > under and not is_section and "```" not in line:
                continue
            under = None
            if not self.hidden_in(line) or ERROR_LINE.search(line) or NAMES_A_FILE.match(line):
                shown.append(line)
            elif line.strip() != text.strip() and line.lstrip().startswith('{"'):
                shown.append(self._any_data(line))
            elif kept := self._fields(line):
                shown.append(kept)
            else:
                under = -1 if is_section else indent
        return "\n".join(shown)

    def _json(self, value: Any) -> Any:
        def is_hidden(item: Any) -> bool:
            label = next(iter(item.values()), "") if isinstance(item, dict) else item
            return isinstance(label, str) and len(label) < 40 and bool(self.hidden_in(label))

        if isinstance(value, dict):
            return {k: self._json(v) for k, v in value.items() if not self.hidden_in(f"{k}=")}
        if isinstance(value, list):
            return [self._json(item) for item in value if not is_hidden(item)]
        return self.data(value) if isinstance(value, str) else value

    def _fields(self, line: str) -> str:
        kept, lost_first = self._without(line, FIELD_BORDER)
        # "cost: before=3, after=4" is all about the cost.
        is_all_about_it = lost_first and not self._lexicon.find(kept)
        is_all_about_it &= not re.search(r"\d", FIELD_BORDER.split(line)[0]) or ":" in line
        return "" if is_all_about_it or not re.search(r"\w", kept) else kept

    def _sentence(self, sentence: str) -> str:
        kept, lost_first = self._without(sentence, CLAUSE_BORDER)
        is_stump = lost_first and not (self._lexicon.find(kept) or is_question(kept))
        ending = re.sub(r"(?s).*?([.。?？!]?\s*)$", r"\1", sentence[-5:], count=1)
        return "" if is_stump or not kept.strip() else kept.removesuffix(ending) + ending

    def clauses_without(self, sentence: str) -> str:
        return self._without(sentence, CLAUSE_BORDER)[0]

    def _without(self, text: str, border: re.Pattern[str]) -> tuple[str, bool]:
        """The pieces that name nothing hidden, and whether the first piece was among the lost."""
        spans = [match.span() for match in border.finditer(narrow(text))]
        starts, ends = [(0, 0), *spans], [*(start for start, _ in spans), len(text)]
        pieces = [(text[a:b], text[b:end]) for (a, b), end in zip(starts, ends, strict=True)]
        pieces = [(joint, piece) for joint, piece in pieces if piece.strip()]
        shown = [(joint, self._before_hidden(piece, border)) for joint, piece in pieces]
        kept = [(joint, piece) for joint, piece in shown if piece]
        lost_first = kept[:1] != shown[:1]
        joined = "".join(joint + piece for joint, piece in kept)
        return joined.removeprefix(kept[0][0]) if kept and lost_first else joined, lost_first

    def _before_hidden(self, piece: str, border: re.Pattern[str]) -> str:
        """Fields may run on with no border. Of "90fps heat 65", the figure before it stays."""
        if not self.hidden_in(piece):
            return piece
        ends = [match.end() for match in VALUE.finditer(narrow(piece[:LONGEST_FIELD]))]
        ends = list(takewhile(lambda end: not self.hidden_in(piece[:end]), ends))
        rest = piece[ends[-1] :] if ends else piece
        if not VALUE.search(narrow(rest)):
            if border is CLAUSE_BORDER and len(ends) < 2 and rest.isascii():
                return ""
            if rest.isascii() and self.hidden_in(rest.split()[-1]):  # "31 sold" is one field
                ends = ends[:-1]
        return piece[: ends[-1]] if ends and not RUNS_ON.match(piece, ends[-1]) else ""


def veil_of(scope: Scope) -> Veil:
    return _veil(scope.model_dump_json())


def as_seen(state: State) -> State:
    """The state with its results as the model, and a reply, may show them."""
    if not state.scope.out_of_scope:
        return state
    facts = [
        fact if _stays_whole(state.ledger[fact.entry - 1], state) else fact.but(text=text)
        for fact in state.summary.facts
        if (text := veil_of(state.scope).data(fact.text))
        or _stays_whole(state.ledger[fact.entry - 1], state)
    ]
    ledger = [*state.ledger[: state.goal.first_entry], *(seen(e, state) for e in state.evidence)]
    return replace(state, ledger=ledger, summary=state.summary.but(facts=facts))


def withheld_from_results(state: State) -> list[str]:
    veiled = [entry.result for entry in state.evidence if seen(entry, state) != entry]
    return [name for result in veiled for name in veil_of(state.scope).hidden_in(result)]


def seen(entry: LedgerEntry, state: State) -> LedgerEntry:
    if not state.scope.out_of_scope or _stays_whole(entry, state):
        return entry
    return entry.but(result=_result(veil_of(state.scope), entry.result) or "(all out of scope)")


def _stays_whole(entry: LedgerEntry, state: State) -> bool:
    """A file that is being edited is shown whole, so no edit is made around unseen lines."""
    want, path = state.goal.wants[entry.want], str(entry.args.get("path", ""))
    is_in_hand = want.changes_files and bool(path) and path not in want.sources
    return not entry.ok or bool(entry.effects or is_in_hand or re.fullmatch(SOURCE_FILE, path))


@lru_cache(maxsize=256)  # every prompt shows the same turns and results again
def _message(veil: Veil, text: str) -> str:
    if not veil.hidden_in(text):
        return text
    shown = []
    for part in parts(text):
        # The space after a paste parts it from the question, even if its last field goes.
        bare = part.text.rstrip()
        shown += [(veil.data if part.pasted else veil.prose)(bare), part.text[len(bare) :]]
    return "".join(shown)


@lru_cache(maxsize=256)
def _result(veil: Veil, text: str) -> str:
    return veil.data(text)


@lru_cache(maxsize=16)
def _veil(scope: str) -> Veil:
    return Veil(Scope.model_validate_json(scope))


def _atoms(text: str) -> list[str]:
    return re.findall(r"[\w.+*/-]+", text)
