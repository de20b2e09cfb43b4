"""Sentences and noun phrases, found by the words around them. No subject's terms are listed."""

import re

from onscope.talk.pastes import narrow
from onscope.talk.word_classes import JAPANESE_NON_NAMES, NEVER_IN_A_NAME, word_set
from onscope.words import FILLER, is_japanese

_LETTERS = r"[一-龥々ァ-ヶーA-Za-z0-9_]"
# Kana that end a noun, as in 焼き色 and 水やり, told from a particle by what follows them.
_ENDING = (
    r"(?:やり|つき|わせ|っ(?=[一-龥]{1,2}[しりき])|[まが]り|[りきちみさげけいめびれえし]"
    r"|(?!だけ|とき|[こそあど]れ|[よなた]り|なし|[っのにとでをがも])[ぁ-ん][りきみれねび](?=[がをもはと]))"
)
_NOUN = (
    rf"(?:{_LETTERS}(?:{_ENDING}(?={_LETTERS}|[がをにはともでへやの、,(]|$)|(?<=[a-z]) (?=[a-z]))?)"
    "{1,24}"
)
# What follows の and is written in kana, as in 冷蔵庫のにおい.
_KANA_NOUN = r"(?!ほう|こと|ため|とき|ところ|[にで][はも]|[でとはもが])[ぁ-ん]{2,4}?(?=[がもをは])"
JAPANESE_NOUN = rf"(?<!{_LETTERS}){_NOUN}(?:の(?:お?{_NOUN}|{_KANA_NOUN}))?"
ENGLISH_WORD = re.compile(r"[^\W_][\w-]*(?:['’]\w+)?|[^\w\s]")
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bvs\.)\s+|\n\s*|(?<=[。？！])\s*")
QUESTION = re.compile(
    r"\?|(?:か|かな|かしら|教えて(?:ください)?)。?$|^\W*(?:(?:and|so|but|ok|now),? )?"
    r"(?:what|which|why|how|tell me|show me|explain|(?:is|are|does"
    r"|should|can) (?:it|the|this|i|we))\b",
    re.IGNORECASE,
)
DETERMINERS = word_set("the a an my our your their its both")
BEFORE_A_VERB = word_set("i we they must should can could would will may might")
PARTICLES = word_set("up down out off into")
COPULAS = word_set("is are was were gone going too so gets feel feels looks seem seems")
ENDS_IN_S = re.compile(r"[A-Za-z]{3,}(?<![siu])s")
# A name does not end in a past tense, as "two commits vanished" would.
LOOSE_ENDS = re.compile(r"^of |(?:^| )(?:of|[a-z]{3,}(?<!e)ed)$|['’]s$")
ROOT = re.compile("[ァ-ヶー]{3}|(?![時間量数度率上下増減一日分回高大出見何的])[一-龥]")
NO_APOSTROPHE = re.compile("(?:that|what|there|here)s|i(?:m|ve)|(?:do|does|did|is|ca|wo)nt")
LONGEST_NAME = 4  # words


def sentences(text: str) -> list[str]:
    return [each.strip() for each in SENTENCE_END.split(text) if each.strip()]


def is_question(sentence: str) -> bool:
    return bool(QUESTION.search(narrow(sentence)))


def noun_phrases(text: str) -> list[str]:
    if is_japanese(text):
        return [name for noun in re.findall(JAPANESE_NOUN, text) if (name := japanese_name(noun))]
    words = ENGLISH_WORD.findall(text)
    runs: list[list[str]] = [[]]
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else ""
        if _is_predicate(words, at, bool(runs[-1])):
            runs.append([])
        elif is_name_word(word, following) or (word == "of" and runs[-1]):
            runs[-1].append(word)
        elif runs[-1] and not (word == "the" and runs[-1][-1] == "of"):
            runs.append([])
    names = (LOOSE_ENDS.sub("", " ".join(run[-LONGEST_NAME:])) for run in runs)
    return [re.sub(r"^[A-Z](?=[a-z]+\b)(?!.\b)", lambda m: m[0].lower(), n) for n in names if n]


def roots(text: str) -> set[str]:
    """What "warmth" shares with "warmer", and 酸っぱい with 酸味."""
    words = re.findall("[a-z]{3,}", " ".join(noun_phrases(text)).lower())
    return {word[:4] for word in words} | set(ROOT.findall(text))


def _is_predicate(words: list[str], at: int, after_a_name: bool) -> bool:
    """No list holds every verb and adjective, but their place gives them away."""
    before, word, following, then = (
        words[i] if 0 <= i < len(words) else "" for i in range(at - 1, at + 3)
    )
    before, third_person = before.lower(), bool(ENDS_IN_S.fullmatch(word))
    if not word.islower() or "of" in (word, before) or before in DETERMINERS:
        return False
    goes_on = bool(following) and is_name_word(following)
    if following in PARTICLES and after_a_name and third_person and not ENDS_IN_S.fullmatch(before):
        return True  # "the finish shows up"
    if following in DETERMINERS or (following in PARTICLES and then in DETERMINERS):
        is_inflected = word.endswith(("s", "ed", "ing")) or bool(ENDS_IN_S.fullmatch(before))
        return is_inflected or not after_a_name  # "... drains our fund"
    if following in ("effect", "effects") or before in BEFORE_A_VERB:
        return True
    if before in COPULAS:  # "sales are slow"; but "the topics are speed and cost"
        return (not goes_on and following not in (",", "and")) or (following, then) == (
            "and",
            "the",
        )
    if before in ("has", "have", "haven't", "hasn't") or before.endswith("'ve"):
        return word.endswith("ed")
    if following in ("to", "into") and ENDS_IN_S.fullmatch(before) and not third_person:
        return True
    if not after_a_name:
        has_subject = before in ("it", "which", "also", "but", "then", "turn")
        return has_subject and third_person and (goes_on or following in ("to", "into", "more"))
    # "Moisture encourages fungus", and "retries inflate log volume".
    return (goes_on or following in ("to", "into")) and third_person != bool(
        ENDS_IN_S.fullmatch(before)
    )


def is_name_word(word: str, following: str = "") -> bool:
    if word == "A":  # a name in "A and B"; an article in "A longer timeout"
        return not following[:1].islower() or (
            following in FILLER or following.endswith(("s", "ed")) or following == "went"
        )
    if len(word) == 1 and word.isupper():
        return word != "I"
    if following in ("rate", "time", "count", "hours") and word in ("drop", "watch", "focus"):
        return True
    stem = re.sub(r"n?['’].*", "", word).lower()
    if NO_APOSTROPHE.fullmatch(stem):
        return False
    return word[0].isalpha() and stem not in NEVER_IN_A_NAME and "n't" not in word


def japanese_name(noun: str) -> str:
    parts = (re.sub(r"^(?:結果|今回|一旦)(?=[^的])", "", part) for part in noun.split("の"))
    return "の".join(part for part in parts if not JAPANESE_NON_NAMES.fullmatch(part))
