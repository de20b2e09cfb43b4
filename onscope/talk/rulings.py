"""What a sentence says outright: leave this out, keep that in.

A cue is found first, and then what it is about: its object, or its subject, or failing both
("so forget it", "not my problem") whatever was spoken of just before.
"""

import re
from dataclasses import dataclass

from onscope.talk import rulings_english as english
from onscope.talk import rulings_japanese as japanese
from onscope.talk.cues import any_case
from onscope.talk.grammar import JAPANESE_NOUN, is_question, noun_phrases
from onscope.words import is_japanese

JUST_NAMED = "…"  # stands for what the words before the sentence were about


# A comma inside a short list does not end a clause.
BORDER = any_case(
    r"[;:—.!?]|\s[-–]\s|,(?! [\w -]{1,25},? (?:and|or) [\w -]{1,25}(?:$|[.;]))"
    r"|\b(?:but|so|because|since|while|although|as long as)\b"
    r"|\band (?=(?:just |only )?(?:i|we|focus|look|tell|let|concentrate|keep|stick|go|help|get"
    r"|left|leave)\b)"
)
OBJECT_END = any_case(r" (?:for|as|when|until|till|here|today|now|at|in|from|right|this|if|to)\b.*")
# "The compiler says x is out of scope" is about x, and not about the talk.
REPORTS = any_case(
    r"(?<!\bi )(?<!\bwe )\b(?:says?|said|saying|complains|claims|warns|thinks|reckons"
    r"|reports(?! on))\b"
    r"|\b(?:sometimes|some days|used to|tempt\w+|part of me|i wish)\b"  # nor is a passing mood
)
# "Exclude the customers who have paid" picks out some of them.
PICKS_OUT = any_case(r"\bones\b|\w (?:who|whose|which|where|that (?:are|have|is|has))\b")
NO_THING = any_case(r"\b(?:everything|anything|the rest|the others?|if|whether|why|when)\b")

JAPANESE_THEME = re.compile(
    rf"(?:({JAPANESE_NOUN}(?:[と、や・も]{JAPANESE_NOUN})*)(?:(?![でにと])[ぁ-ん]){{0,3}}? ?"
    r"(?:のこと|のほう|について|に関して|に)?(?:[はをも]|なら|なんて|とか)|(?:それ|そっち|そこ"
    r"|そちら)は)"
)


@dataclass(frozen=True)
class Said:
    """Pieces of one sentence that name what it puts out of scope, or keeps in."""

    plainly_out: tuple[str, ...] = ()
    maybe_out: tuple[str, ...] = ()
    kept_in: tuple[str, ...] = ()


def said_in(sentence: str) -> Said:
    sentence = sentence.replace("’", "'")
    asks_leave = re.match(r"(?:can|could) (?:we|you)\b", sentence, re.IGNORECASE)
    if is_question(sentence) and not asks_leave:  # only what comes before the question is said
        stated = re.split(r"[,;—、](?=[^,;—、]*$)", sentence)
        if len(stated) == 1 or re.search(r"(?:には|たら|場合|とき)$", stated[0]):
            return Said()
        return said_in(stated[0].replace("?", ""))
    if is_japanese(sentence):
        cues = japanese.PLAINLY_OUT, japanese.MAYBE_OUT, japanese.KEPT_IN
        return Said(*(_themes(sentence, cue) for cue in cues))
    clauses = [clause.strip() for clause in BORDER.split(sentence)]
    kinds = english.PLAINLY_OUT, english.MAYBE_OUT, english.KEPT_IN
    return Said(*(_about(clauses, kind) for kind in kinds))


def _about(clauses: list[str], cues: list[tuple[re.Pattern[str], bool]]) -> tuple[str, ...]:
    found = []
    for at, clause in enumerate(clauses):
        for cue, follows in cues:
            if not (match := cue.search(clause)):
                continue
            if REPORTS.search(clause[: match.start()]):
                continue
            before = re.sub(
                rf"(?i){english.START}(?:leav|set|put|keep|tak)\w* ", "", clause[: match.start()]
            )
            inside = match.groupdict().get("what") or match.groupdict().get("then")
            after = OBJECT_END.sub("", clause[match.end() :])
            sides = [inside] if inside else [after, before] if follows else [before]
            is_a_noun = follows and match[0].endswith("ing") and not after.strip()  # "and parking"
            if follows and PICKS_OUT.search(after):
                continue
            if NO_THING.search(sides[0]) or (is_a_noun and len(match[0].split()) < 3):
                continue
            # "The hotel is booked, so forget it" is about an earlier clause.
            earlier = [each for each in clauses[:at] if not re.match(r"(?i)(?:that|it)\b", each)]
            found.append(next(filter(noun_phrases, [*sides, *reversed(earlier)]), JUST_NAMED))
    return tuple(found)


def _themes(sentence: str, cue: re.Pattern[str]) -> tuple[str, ...]:
    """What the nearest は, を or も before each cue marks."""
    found = []
    for match in cue.finditer(sentence):
        if re.match(r"(?!方[向針]|前提|予定)[一-龥]", sentence[match.end() :]) and match[
            0
        ].endswith("ない"):
            continue  # it describes the noun that follows
        if japanese.NOT_MEANT.match(sentence, match.end()):
            continue
        if match[0] == "以外":
            found += noun_phrases(sentence[: match.start()])[-1:]
            continue
        end = match.end() if "は" in match[0][1:5] and match[0][0] != "今" else match.start()
        themes = JAPANESE_THEME.findall(sentence[:end])
        named = [theme for theme in themes if noun_phrases(theme)]
        if re.search("(?:ほか|他|残り)は", sentence[:end]):
            continue  # it is said of the rest
        found += named[-1:] or [JUST_NAMED] * ("" in themes or not noun_phrases(sentence[:end]))
    return tuple(theme for theme in found if "以外" not in theme)
