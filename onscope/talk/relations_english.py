"""The causes and effects that an English sentence tells of."""

import re
from itertools import pairwise, product

from onscope.talk.grammar import ENGLISH_WORD, is_name_word, noun_phrases
from onscope.talk.word_classes import CHANGES

CAUSES = (
    "drive|affect|influence|determine|control|impact|cause|feed|govern|dictate|shape|set|decide"
    "|change|raise|lower|increase|decrease|reduce|improve|boost|cut|hurt|limit|mean|move|push|lift"
    "|alter|lead|result|trigger|produce|speed|slow|bring|translate|flow|give"
    "|up(?=s)"
)
THIRD_PERSON = re.compile(rf"\b(?:{CAUSES})e?s\b(?: (?:into|to|in|up|down)\b)?", re.IGNORECASE)
PLAIN_VERB = re.compile(rf"(?<=\w )(?:{CAUSES})\b(?: (?:into|to|in)\b)?")
HAS_EFFECT = re.compile(
    r"\b(?:ha(?:s|ve)|with) (?:an? )?(?:[\w-]+ )?(?:effect|impact|influence|consequence"
    r"|implication)s? (?:on|for)\b|\bat the (?:price|cost|expense) of\b"
)
REVERSED = re.compile(
    r"\b(?:(?:depends?|hinges?|rel(?:y|ies)|rests?) (?:\w+ly )?(?:up)?on"
    r"|(?:is|are) (?:\w+ly )?(?:(?:driven|set|\w+ed) by|(?:a function|a result|downstream) of"
    r"|(?:due|down|tied|proportional) to)|(?:follow|come|stem|arise|derive)s? from|results from"
    r"|(?:scales?|var(?:y|ies)|grows?|rises?) with)\b"
)
# These tell how a program is put together. That one part is being fixed rules out no other.
STRUCTURAL = re.compile(
    r"(?:call|use|import|read|write|return|contain|send|wrap|run|load|store|talk|render|serve)s"
)
CLAUSE_END = re.compile(
    r"[,;:=]|\s[-–—]\s|\b(?:and|but|so|while|where|because|though|although)\b|(?=\bwhich\b)"
)
BARE_LIST = re.compile(r"(?:, \w+(?: \w+)?){2}\.?$")
CONDITIONAL = re.compile(r"\b(?:when|whenever|if|as|the (?:more|less|\w+er))\b", re.IGNORECASE)

Edge = tuple[str, str]


def edges_in_english(sentence: str, before: list[Edge]) -> tuple[list[Edge], list[Edge]]:
    """Relations told by a known verb, and those that are only guessed from a word's place."""
    sure: list[Edge] = []
    guessed: list[Edge] = []
    causes, effects = [edge[0] for edge in before[-1:]], [edge[1] for edge in before[-1:]]
    waiting: list[str] = []  # "a and b | drive c"
    edges = None
    for clause in filter(str.strip, CLAUSE_END.split(sentence)):
        known = REVERSED.search(clause) or _known_verb(clause)
        span = known.span() if known else _likely_verb(clause)
        if span is None:
            head = re.split(r"(?<=\w) (?:on|in|at|for) ", clause)[0]
            names = noun_phrases(head) if is_bare_name(head) else []
            is_listed = re.search(
                rf"\band(?:{re.escape(clause)})|{re.escape(clause.rstrip())},? and ", sentence
            )
            # "Also c", and "b, c, d" with no "and".
            is_listed = (
                is_listed or re.match(r" (?:also|plus) ", clause) or BARE_LIST.search(sentence)
            )
            if edges is not None and is_listed:  # "a drives b | and c"
                edges += product(causes, names)
            waiting = [*waiting, *names] if names and f"{clause}:" not in sentence else []
            continue
        left, right = clause[: span[0]], noun_phrases(clause[span[1] :])[:1]
        if subject := _subject(left):
            is_shared = edges is None and f"and{clause}" in sentence
            causes = [*waiting, *subject] if is_shared else subject
        elif re.search(r"\b(?:which|that|this|turn|then)\b", left, re.IGNORECASE):
            causes = effects
        effects, edges = right, sure if known else guessed
        reverse = known is not None and known.re is REVERSED
        edges += product(effects, causes) if reverse else product(causes, effects)
    return sure or _conditional(sentence), guessed


def _known_verb(clause: str) -> re.Match[str] | None:
    verbs = [v for form in (HAS_EFFECT, THIRD_PERSON, PLAIN_VERB) for v in form.finditer(clause)]
    for verb in verbs:
        is_noun_or_deed = re.search(
            r"\b(?:a|(?i:the|my|our|to|i|we|let's)) $", clause[: verb.start()]
        )
        follows = clause[verb.end() :]
        if (
            not is_noun_or_deed
            and noun_phrases(follows)
            and not re.match(" (?:is|are|of) ", follows)
        ):
            return verb
    return None


def _likely_verb(clause: str) -> tuple[int, int] | None:
    for word in re.finditer(r"(?<=\w )[a-z]{3,}(?<![siu])s(?= \w)", clause):
        before, after = clause[: word.start()].split()[-1], clause[word.end() :].split()[0]
        has_subject = is_name_word(before) or before in ("which", "turn")
        has_object = is_name_word(after) or after in ("the", "my", "our", "more")
        if has_subject and has_object and not STRUCTURAL.fullmatch(word[0]):
            return word.span()
    return None


def _subject(text: str) -> list[str]:
    """The last name, unless it only places an earlier one, as in "the agents on shift"."""
    text = re.split(r"\b(?:that|how|whether|think|know)\b", text)[-1]
    head = re.split(r"(?<=\w) (?:on|in|at|per|for|we|i|you) ", text, flags=re.IGNORECASE)[0]
    return noun_phrases(head)[-1:] or noun_phrases(text)[-1:]


def _conditional(sentence: str) -> list[Edge]:
    """ "When a goes up, b drops." """
    if not CONDITIONAL.search(sentence):
        return []
    parts = CLAUSE_END.split(sentence)
    clauses = [part for part in parts if CHANGES.intersection(ENGLISH_WORD.findall(part.lower()))]
    if len(clauses) == 1 and len(parts) == 2:
        clauses = parts
    names = [name for clause in clauses for name in noun_phrases(clause)[:1]]
    return list(pairwise(dict.fromkeys(names)))


def is_bare_name(text: str) -> bool:
    words = [word for word in ENGLISH_WORD.findall(text) if word[0].isalnum()]
    others = {word.lower() for word in words if not is_name_word(word)}
    return 0 < len(words) < 6 and others <= {"the", "a", "my", "our", "of", "also", "some", "then"}
