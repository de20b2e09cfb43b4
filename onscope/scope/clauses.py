"""Cuts a request into clauses and finds the verb of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from onscope.scope import vocabulary
from onscope.scope.mentions import PATH, QUOTE, Mention, Names, find_mentions, masked
from onscope.scope.vocabulary import NEVER, POLITE, QUESTION
from onscope.words import is_japanese

ANY_VERB = "|".join(vocabulary.ENGLISH.values())
VERB = re.compile(
    "|".join(f"(?P<{kind}>(?:{verbs})\\b(?![-=]))" for kind, verbs in vocabulary.ENGLISH.items()),
    re.IGNORECASE,
)
FORMS = {
    kind: [vocabulary.japanese_forms(verb) for verb in sorted(verbs.split(), key=len, reverse=True)]
    for kind, verbs in vocabulary.JAPANESE.items()
}
JAPANESE_VERB = re.compile(
    "|".join(
        f"(?P<not_{kind}>{'|'.join(no for _, no in forms)})"
        f"|(?P<{kind}>{'|'.join(asks for asks, _ in forms)})"
        for kind, forms in FORMS.items()
    )
)
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|[;\n]\s*|(?<=[。！？])\s*")
LEAD_IN = re.compile(rf"(?:[\s,]*{POLITE}(?![\w']))*[\s,:]*", re.IGNORECASE)
SPARED = r"(?:except|excluding|apart from|other than|leav(?:e|ing)|keep(?!(?: on)? \w+ing)|but not|skip)\b"
IF = r"(?:if|unless|otherwise|else|in case)\b"
# "and list" starts a clause in "and list them", but not in "the count and list of them".
NEXT_CLAUSE = re.compile(
    rf"(?:,|:|\s[-–—]+|\s(?:and|then|but))\s+(?=(?:{POLITE},?\s+)*"
    rf"(?:(?:{ANY_VERB})\s(?!(?:to|of|in|into|is|are|from|=)\s)|go to|start (?:from|in)|look in"
    rf"|{NEVER}|{SPARED}|{IF}|touch|(?:what|where|how)\b|which (?!is|are|was)))"
    r"|(?<=otherwise)\s"
    rf"|\s(?=without \w+ing\b|except\b|excluding\b|other than\b|otherwise\b|(?<!see )(?<!check )"
    rf"(?<!me )(?<!out )if (?:it|the|{PATH})|unless\b)",
    re.IGNORECASE,
)
PASSIVE = re.compile(
    r"\b(?:(?:should|must|needs? to|has to|have to) be|needs?|i(?:'d| would)? (?:want|need|like)"
    r"\b.+?) (?:(?P<delete>deleted|removed|gone)|(?P<tidy>tidied|cleaned)|(?P<rename>renamed)"
    r"|(?P<move>moved)|(?P<replace>replaced)|(?P<set>changed|updated|set)|(?P<fix>fixed))\b"
    r"|(?P<edit>\b(?:should|must|needs to|has to) be\b)(?= \S+?\.?$)",
    re.IGNORECASE,
)
STATEMENT = re.compile(
    rf"(?:the|a|an|each|every|all|this|that|these|there|it|its|i|we|my|our|they|you|some|one|in|for"
    rf"|from|at|on|of|across|among|under|inside|within|when|once|after|whichever|\w+ing|\d+)\b"
    rf"|[{PATH}{QUOTE}]|\w+ (?:is|are|has|have)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Clause:
    text: str
    mask: str  # the text with its mentions blanked out
    mentions: tuple[Mention, ...]  # placed within this clause
    kind: str = "statement"  # a key of the vocabulary, or "if", "spare" or "unknown"
    verb: tuple[int, int] = (0, 0)
    negated: bool = False

    @property
    def verb_text(self) -> str:
        return self.mask[slice(*self.verb)].lower()

    def part(self, start: int, end: int) -> "Clause":
        inside = (each for each in self.mentions if start <= each.start < end)
        moved = tuple(replace(m, start=m.start - start, end=m.end - start) for m in inside)
        return Clause(self.text[start:end], self.mask[start:end], moved)


def split_clauses(request: str, names: Names) -> list[Clause]:
    mentions = find_mentions(request, names)
    whole = Clause(request, masked(request, mentions), tuple(mentions))
    found: list[Clause] = []
    for sentence in _cut(whole, SENTENCE_END):
        if is_japanese(sentence.mask):
            found += _japanese_clauses(sentence)
        else:
            for clause in _cut(sentence, NEXT_CLAUSE):
                found += _repeated(_english_verb(clause))
    return [
        clause
        for clause in found
        if clause.kind != "statement" or re.search(r"[^\W\dぁ-ん]|" + PATH, clause.mask)
    ]


def _cut(clause: Clause, border: re.Pattern[str]) -> Iterator[Clause]:
    start = 0
    for match in border.finditer(clause.mask):
        yield clause.part(start, match.start())
        start = match.end()
    yield clause.part(start, len(clause.mask))


def _english_verb(clause: Clause) -> Clause:
    mask = clause.mask
    lead_in = LEAD_IN.match(mask)
    at = lead_in.end() if lead_in else 0
    rest = mask[at:].lower()
    if not rest.strip(" .,!"):
        return clause.part(0, 0)
    if never := re.match(rf"{NEVER}\s*(?:actually |really )?(\w+)", rest):
        stems = (never[1], never[1].removesuffix("ing"), never[1].removesuffix("ing") + "e")
        kind = next((str(verb.lastgroup) for stem in stems if (verb := VERB.match(stem))), "edit")
        return replace(
            clause, kind=kind, verb=(at + never.start(1), at + never.end()), negated=True
        )
    if nothing := re.match(r"(touch|change|modify|make) (?=nothing|no (?:change|edit))", rest):
        return replace(clause, kind="edit", verb=(at, at + nothing.end(1)), negated=True)
    for kind, pattern in (("spare", SPARED), ("if", IF), ("tell", QUESTION)):
        if start := re.match(pattern, rest):
            if kind != "tell" or start[0] != "when" or rest.rstrip().endswith("?"):
                return replace(clause, kind=kind, verb=(at, at + start.end()))
    place = re.match(rf"(?:in|for|from|under|inside)\b[^{PATH}]*{PATH}+ ", rest)
    verb = VERB.match(mask, at + (place.end() if place else 0))
    if verb or (verb := None if rest.rstrip().endswith("?") else PASSIVE.search(mask)):
        return replace(clause, kind=str(verb.lastgroup), verb=verb.span(str(verb.lastgroup)))
    if rest.rstrip().endswith("?") and not re.search(r"\byou\b", mask[:at], re.IGNORECASE):
        return replace(clause, kind="tell")
    if wish := re.match(r"i(?:'d| would)? (?:want|need|like) (?:to know|the|a list)", rest):
        return replace(clause, kind="tell", verb=(at, at + wish.end()))
    return clause if STATEMENT.match(rest) else replace(clause, kind="unknown")


def _repeated(clause: Clause) -> list[Clause]:
    """ "Set a to 1 and b to 2" says "set" twice."""
    if clause.kind in ("set", "replace", "rename", "move", "copy", "create") and not clause.negated:
        for match in re.finditer(r",? and |, ", clause.mask):
            left, right = clause.mask[: match.start()], clause.mask[match.end() :]
            for link in (" to ", " with ", " containing "):
                if link in left and link in right:
                    first = replace(
                        clause.part(0, match.start()), kind=clause.kind, verb=clause.verb
                    )
                    rest = replace(clause.part(match.end(), len(clause.mask)), kind=clause.kind)
                    return [first, *_repeated(rest)]
    return [clause]


def _japanese_clauses(sentence: Clause) -> Iterator[Clause]:
    """The verb comes last, so each verb ends a clause."""
    start = 0
    for verb in JAPANESE_VERB.finditer(sentence.mask):
        for kind, border in (
            ("if", r"(?:なら|れば|場合|(?<!し)たら)(?:は|ば)?、?"),
            ("spare", r"(?:以外|を除いて|は除いて|は残して|はそのまま)[はので]?、?"),
        ):
            if side := re.search(border, sentence.mask[start : verb.start()]):
                yield replace(sentence.part(start, start + side.end()), kind=kind)
                start += side.end()
        kind = str(verb.lastgroup)
        yield replace(
            sentence.part(start, verb.end()),
            kind=kind.removeprefix("not_"),
            verb=(verb.start() - start, verb.end() - start),
            negated=kind.startswith("not_"),
        )
        start = verb.end()
    rest = sentence.part(start, len(sentence.mask))
    if not re.search(f"[^\\Wぁ-ん]|{PATH}", rest.mask) and start:
        return
    if re.search(r"そのまま|残して|除いて", rest.mask):
        yield replace(rest, kind="spare")
    elif re.search(r"[?？]|[かはの]。?$|何|どこ|どれ|いくつ|こんにちは|ありがとう", rest.mask):
        yield replace(rest, kind="tell")
    else:
        yield (
            replace(rest, kind="unknown")
            if re.search("[てで](?:ください)?。?$", rest.mask)
            else rest
        )
