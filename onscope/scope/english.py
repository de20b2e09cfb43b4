"""English sentences into clauses. A clause asks for something only if it opens with a verb."""

import re
from collections.abc import Iterator

from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH, QUOTE
from onscope.scope.vocabulary import ENGLISH, any_of

ANY_VERB = "|".join(ENGLISH.values())
# "Build failed" and "Output: none" open with nouns.
AS_NOUN = r"(?![-=:(']| (?:is|are|was|has|of|failed|fails|=|\w+:) )"
VERB = re.compile(
    "|".join(rf"(?P<{kind}>(?:{verbs})\b{AS_NOUN})" for kind, verbs in ENGLISH.items()), re.I
)
ASKING = (
    r"please|kindly|(?:can|could|would|will) you|i(?:'d| would)? (?:want|need|like)(?: you)? to"
    r"|you (?:should|must|need to)|we (?:need to|should)|let'?s|help me|go ahead and|try to"
)
ORDERING = (
    r"(?:when|once|after) (?:that|it|they|you)(?:'s|'re| is| are)? (?:all )?(?:done|finished)"
    r"|(?:first|last) of all|before anything else|if you don't mind|"
    r"first|second|third|next|then|finally|last(?:ly)?|afterwards?|after that|at the (?:very )?end"
    r"|also|now|just|only|simply|safely|and|but|so|ok|okay|hi|hello|hey|step \d+|\d+[.)]|[-*]"
)
BY_DOING = r"(?:(?:begin|start|close|finish|end) by|mind)(?= \w+ing\b)"
LEAD_IN = re.compile(rf"(?:[\s,:]*(?:{ASKING}|{ORDERING}|{BY_DOING})(?![\w']))*[\s,:]*", re.I)
QUESTION = r"(?:what|which|where|who|whose|why|how|is|are|was|were|does|did)\b"
NEVER = r"(?:do not|don['’]?t|never|without|no need to|(?:must|should) not|avoid)\b"
SPARES = (
    r"(?:except|excluding|apart from|other than|leav(?:e|ing)|keep(?!(?: on)? \w+ing)|keeping|skip"
    r"|preserv(?:e|ing)|ignor(?:e|ing)|not|no|nothing|mention no|rather than)\b"
)
STAYS = any_of(
    r"(?:must|should|may|can) (?:not|stay|remain|keep)|stays?|remains?|keeps(?! \w+ing)|untouched"
    r"|out of scope|irrelevant|(?:do|does)(?: not|n't) (?:count|matter)|off limits"
    r"|(?:i|we) still (?:need|want) (?:the|th[eo]se|that|it)|is still coming"
    r"|(?:ones?|others?|rest) (?:is|are) (?:fine|ok|okay)"
)
IF = r"(?:if|unless|otherwise|else|in case)\b"
NEXT_CLAUSE = re.compile(
    rf"(?:,|(?<!containing)(?<!exactly)(?<!text)(?<!line)(?<!content):|\s[-–—]+|\s(?:and|then"
    rf"|but))\s+"
    rf"(?=(?:(?:{ASKING}|{ORDERING}),?\s+)*"
    # In "add Ann to a.csv, email ann@example.com" it is a column.
    r"(?!(?<=, )(?:e-?mail \S+@\S*\w|phone [\d +()-]+\d)(?:,|\.?$))"
    # "And list" starts a clause in "and list them", but not in "the count and list of them".
    rf"(?:(?:{ANY_VERB})\s(?!(?:to|of|in|into|is|are|from|=)\s)(?!(?<=name )(?-i:[A-Z]))"
    r"|go to|start (?:from|in)|look in"
    rf"|{BY_DOING}|use it|{NEVER}|{SPARES}|{IF}|touch|(?:what|where|how)\b|which (?!is|are|was"
    rf"|\w+s (?:to"
    rf"|an))))"
    rf"|(?<={PATH})\s(?=(?:add|append|delete|remove|set|write|create) "
    rf"(?:the|an?|it|[{PATH}{QUOTE}]))"
    r"|(?<=otherwise)\s"
    r"|\s(?=(?:without \w+ing|except|excluding|other than|otherwise|unless)\b"
    rf"|(?<!see )(?<!check )(?<!me )(?<!out )if (?:it|the|{PATH}))",
    re.IGNORECASE,
)
PASSIVE = re.compile(
    r"\b(?:(?:should|must|needs? to|has to|have to) be|should(?= go (?:in)?to )|needs?"
    r"|(?:want|need|like)\b.+?) "
    r"(?:(?P<delete>deleted|removed|gone)|(?P<tidy>tidied|cleaned)|(?P<rename>renamed)"
    r"|(?P<move>moved|go(?= (?:in)?to ))"
    r"|(?P<replace>replaced)|(?P<set>changed|updated|set)|(?P<fix>fixed))\b",
    re.IGNORECASE,
)
SHOULD_BE = re.compile(
    r"(?:\b(?:should|must|needs to|has to) (?:be|become)|->|→)(?= \S+?(?: now)?\W*$)"
)
NEEDS_A_LINE = re.compile(
    rf"\bneeds? a new(?= (?:\w+ )?line\b)"
    rf"|(?<!n't )(?<!not )\b(?:want|need)s?(?= (?:the \w+ )?{QUOTE}+ at the )"
)
WISH = re.compile(r"(?:i(?:'d| would)? )?(?:want|need|like)\b|new (?=file)", re.IGNORECASE)
LIKE_AN_ORDER = re.compile(
    r"(?!(?:wh\w+|all|for|in|on|at|as|from|with|of|across|under|inside|among|when|once|after|before"
    r"|since"
    r"|because|sorry|oops|thanks?|use|do|assume|consider|follow|expect|\w{3,}ing|\w+[^s]s|\w+ly)\b)"
    rf"[a-z]{{3,}} (?:(?:the|a|an|my|our|all|every|each|it|them|this|that|these|those|up|me"
    rf"|off|on)\b|[{PATH}{QUOTE}])"
    r"(?!.*\b(?:is|are|was|were|has|have)\b)"
)


def clauses(sentence: Clause) -> Iterator[Clause]:
    for clause in sentence.cut(NEXT_CLAUSE):
        yield from _with_verb_repeated(_classified(clause))


def _classified(clause: Clause) -> Clause:
    mask = clause.mask
    lead_in = LEAD_IN.match(mask)
    at = lead_in.end() if lead_in else 0
    rest, is_asked = mask[at:].lower(), re.search(ASKING, mask[:at], re.IGNORECASE)
    is_question = rest.rstrip().endswith("?")
    if never := re.match(rf"{NEVER}\s*(?:actually |really )?(\w+)", rest):
        return clause.of_kind(_kind_of(never[1]) or "edit", _shift(never.span(1), at), True)
    if nothing := re.match(r"(touch|change|modify|make|add) (?=nothing|no )", rest):
        return clause.of_kind("edit", _shift(nothing.span(1), at), negated=True)
    for kind, pattern in (("limit", SPARES), ("if", IF), ("tell", QUESTION)):
        if start := re.match(pattern, rest):
            return clause.of_kind(kind, _shift(start.span(), at))
    doing = re.search(BY_DOING, mask, re.IGNORECASE) and re.match(r"\w+ing", rest)
    if doing and (kind := _kind_of(doing[0])):
        return clause.of_kind(kind, _shift(doing.span(), at))
    if carries := re.match(rf"(use) (?:it|that)\b.*{PATH}|(give)(?= {PATH})", rest):
        return clause.of_kind("copy", _shift(carries.span(carries.lastindex or 0), at))
    if aligns := re.match(r"bring(?=\b.* (?:in|into) line\b)", rest):
        return clause.of_kind("copy", _shift(aligns.span(), at))
    if re.match(r"give (?!me|us)(?:the )?\w+ \d", rest):  # "give the api 6 workers"
        return clause.of_kind("set", (at, at + len("give")))
    if needs := NEEDS_A_LINE.search(rest):
        return clause.of_kind("add", _shift(needs.span(), at))
    place = re.match(rf"(?:in|for|from|under|inside)\b[^{PATH}]*{PATH}+ ", rest)
    verb = VERB.match(mask, at + (place.end() if place else 0))
    if not verb and STAYS.search(mask) and not is_question:
        return clause.of_kind("limit")
    wish = WISH.match(rest)
    if wish and not verb and re.match(rf" (?:an? |new )+(?:file )?{PATH}", rest[wish.end() :]):
        return clause.of_kind("wish", _shift(wish.span(), at))
    if verb := verb or (None if is_question else PASSIVE.search(mask)):
        return clause.of_kind(str(verb.lastgroup), verb.span(str(verb.lastgroup)))
    if is_question and not is_asked:
        return clause.of_kind("tell")
    if wish:
        return clause.of_kind("wish", _shift(wish.span(), at))
    if should := SHOULD_BE.search(mask):
        return clause.of_kind("should", should.span())
    if (is_asked or LIKE_AN_ORDER.match(rest)) and (word := re.match(r"\w+", rest)):
        means = re.search(r"(?<= by )\w+ing\b", rest)  # "sign her up by adding her to a.txt"
        if means and (kind := _kind_of(means[0])):
            return clause.of_kind(kind, _shift(means.span(), at))
        return clause.of_kind("unknown", _shift(word.span(), at))
    return clause


def _kind_of(word: str) -> str:
    stem = word.removesuffix("ing")
    found = (VERB.fullmatch(each) for each in (word, stem, stem + "e", stem[:-1]))
    return next((str(verb.lastgroup) for verb in found if verb), "")


def _shift(span: tuple[int, int], by: int) -> tuple[int, int]:
    return span[0] + by, span[1] + by


def _with_verb_repeated(clause: Clause) -> list[Clause]:
    """In "set a to 1 and b to 2", the verb is meant twice."""
    if clause.kind in ("set", "replace", "rename", "move", "copy", "create") and not clause.negated:
        for match in re.finditer(r",? and |, ", clause.mask):
            left, right = clause.mask[: match.start()], clause.mask[match.end() :]
            links = (" containing ",) if clause.kind == "create" else (" to ", " with ")
            if any(link in left and link in right for link in links):
                first = clause.part(0, match.start()).of_kind(clause.kind, clause.verb)
                return [first, *_with_verb_repeated(clause.part(match.end()).of_kind(clause.kind))]
    return [clause]
