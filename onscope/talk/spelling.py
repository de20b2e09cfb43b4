"""Finds topics however they are spelt: `hit_rate`, "hit rates", ｈｉｔ, コスト as `cost`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from onscope.state import Scope
from onscope.talk.grammar import is_name_word
from onscope.talk.word_classes import NEVER_IN_A_NAME, word_set
from onscope.words import GLOSSARY, is_japanese, terms

TOKEN = re.compile(r"[A-Z]{2,}s\b|[A-Z]+(?![a-z])\d*|[A-Z]?[a-zà-öø-ÿ]+\d*")
# Words that say how a thing is measured, and not which thing it is.
MEASURES = frozenset(
    terms(
        """rate size time count number level amount score value ratio length speed usage use quality
        setting limit volume duration percentage life"""
    )
)
GENERIC = MEASURES | frozenset(
    terms(
        """total average avg mean median max min peak overall monthly weekly daily annual num pct
        final new old current per p50 p90 p95 p99 usd eur gbp jpy yen ms sec mb gb kb kg"""
    )
)
JAPANESE_GENERIC = word_set(
    "サイズ 時間 回数 使用 性能 平均 合計 全体 翌日 月額 レベル スコア 設定 品質 件数 割合 発生"
)
KATAKANA = re.compile("[ァ-ヶー]{2,}")
UNIT = "(?:[kmgt]b|m?s|sec|min|h|k?g|[cm]?m|pct|usd|eur|gbp|jpy)"
SOUNDS = str.maketrans("lvqcjzfd", "rbkkgsht", "aeiouywn")

Tokens = tuple[str, ...]


class Mention(NamedTuple):
    start: int
    end: int
    name: str


class Lexicon:
    """The topics of one talk. A part of a name stands for it only if no other name has it."""

    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        whole: dict[Tokens, str] = {}
        owners: dict[Tokens, set[str]] = defaultdict(set)
        self._words: dict[str, set[str]] = defaultdict(set)
        for name, others in spellings.items():
            for spelling in (name, *others):
                whole.setdefault(_key(spelling), name)
                self._words[name] |= set(tokens(spelling))
                for part in _parts(spelling):
                    owners[part].add(name)
        for name in spellings:
            if sum(_core(name) == _core(other) for other in spellings) == 1:
                whole.setdefault(_core(name), name)
        self._whole = {key: name for key, name in whole.items() if key}
        sole = {part: min(names) for part, names in owners.items() if len(names) == 1}
        self._known = sole | self._whole
        self._starts = {key[0] for key in self._known}
        kana = sorted((key[0] for key in self._known if is_japanese(key[0])), key=len, reverse=True)
        self._japanese = re.compile("|".join(map(re.escape, kana)) or "(?!)")
        self._loans = {word: self._known[(word,)] for word in kana if KATAKANA.fullmatch(word)}
        self._sounds = {
            sound: self._known[(word,)] for word in kana if len(sound := _sound(word)) > 2
        }

    @classmethod
    def of(cls, scope: Scope) -> "Lexicon":
        names = [*scope.in_scope, *scope.out_of_scope]
        return cls({name: scope.spellings.get(name, []) for name in names})

    def find(self, text: str) -> list[str]:
        mentions = self.mentions(unicodedata.normalize("NFKC", text))
        return list(dict.fromkeys(each.name for each in mentions))

    def mentions(self, text: str) -> Iterator[Mention]:
        """In a text that is already in NFKC form."""
        for word in self._japanese.finditer(text):
            yield Mention(*word.span(), self._known[(word[0],)])
        for word in KATAKANA.finditer(text) if self._loans else ():  # デイ for デイサービス
            fitting = {name for loan, name in self._loans.items() if loan.startswith(word[0])}
            if len(fitting) == 1:
                yield Mention(*word.span(), fitting.pop())
        matches = list(TOKEN.finditer(text))
        stems = [_stem(match[0]) for match in matches]
        at = 0
        while at < len(stems):
            keys = (tuple(stems[at : at + length]) for length in range(5, 0, -1))
            key = next(filter(self._known.get, keys), ()) if stems[at] in self._starts else ()
            if len(key) > 1 or (key and self._stands_alone(matches[at], key)):
                yield Mention(
                    matches[at].start(), matches[at + len(key) - 1].end(), self._known[key]
                )
            elif not key and (name := self._shortened(matches[at])):
                yield Mention(*matches[at].span(), name)
            at += len(key) or 1

    def _stands_alone(self, match: re.Match[str], key: Tokens) -> bool:
        word, before, after = match[0], *_around(match)
        if len(word) == 1:
            if re.search(r"[\d°'’]$", before) or after[:1] in ("+", "#") or word.islower():
                return word.islower() and bool(re.match(r'"? ?[=:]|[,|\t]', after))
            is_mid_sentence = bool(re.search("[a-z] $", before))  # where "A" is no article
            return is_mid_sentence or is_name_word(word, "".join(after.split()[:1]))
        if key in self._whole:
            return True
        if word.lower() in NEVER_IN_A_NAME:  # "take" is no part of "market takings"
            return False
        if key[0] in MEASURES and not word.endswith(("ating", "atings")):  # a rating is no rate
            return bool(
                re.search(r"(?:\b(?:the|my|our) |^\s*|[,|\d] ?)$", before)
            ) and not re.match(rf"(?!_{UNIT}\b)(?:[ _][a-z]+ ?[=:]|_)", after)
        # `gpu_mem` is the GPU memory, and `gpu_clock` is something else.
        joined = re.split(r"\W", before)[-1] + word + re.split(r"\W", after)[0]
        own = self._words[self._known[key]]
        return all(
            len(token) < 4 or token in GENERIC or any(each.startswith(token) for each in own)
            for token in tokens(joined)
        )

    def _shortened(self, match: re.Match[str]) -> str:
        """`temp` for temperature, or an English key for a word in katakana."""
        word, before, after = match[0].lower(), *_around(match)
        if word in NEVER_IN_A_NAME or _stem(word) in GENERIC:
            return ""
        is_key = re.match(r'"? ?[=:]|_|[,;]\S| ?\|| -?\d', after) or re.search(r"\d $", before)
        if len(word) > 2 and (is_key or word == "temp" or len(word) > 5):
            word = word.removesuffix("s") if len(word) > 4 else word
            fitting = {
                name for name, own in self._words.items() if any(w.startswith(word) for w in own)
            }
            if len(fitting) == 1:
                return fitting.pop()
        return self._sounds.get(_sound(word), "") if self._sounds else ""


def adds_nothing(phrase: str, name: str) -> bool:
    """ "The shot" is the shot time again. "The water bill" is more than the water."""
    if is_japanese(phrase + name):
        return phrase == name or (same_topic(phrase, name) and phrase in name)
    is_within = _core(phrase) == _core(name) or set(tokens(phrase)) <= set(tokens(name))
    return phrase == name or (is_within and same_topic(phrase, name))


def same_topic(one: str, other: str) -> bool:
    """ "Wait time" is "the average wait time". "Build time" is not "build size"."""
    if is_japanese(one) or is_japanese(other):
        short, long = sorted((one, other), key=len)
        return short in long.split("の") or (
            len(short) > 1 and short in long and is_japanese(short)
        )
    first, second = set(_core(one)), set(_core(other))
    measures = [MEASURES.intersection(tokens(name)) for name in (one, other)]
    if not first or not second:
        return tokens(one) == tokens(other)
    agree = not all(measures) or measures[0] == measures[1]
    return agree and (first <= second or second <= first)


@lru_cache(maxsize=10_000)
def tokens(text: str) -> Tokens:
    return tuple(map(_stem, TOKEN.findall(unicodedata.normalize("NFKC", text))))


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    word = word.lower()
    stems: Sequence[str] = terms(word) if word.isalpha() else ()
    return stems[0].replace("our", "or").replace("is", "iz") if len(stems) == 1 else word


def _around(match: re.Match[str]) -> tuple[str, str]:
    start, end = match.span()
    return match.string[max(0, start - 30) : start], match.string[end : end + 30]


def _key(name: str) -> Tokens:
    return (unicodedata.normalize("NFKC", name),) if is_japanese(name) else tokens(name)


@lru_cache(maxsize=10_000)
def _core(name: str) -> Tokens:
    return tuple(token for token in _key(name) if token not in GENERIC and token != "of")


@lru_cache(maxsize=10_000)
def _parts(name: str) -> frozenset[Tokens]:
    if not is_japanese(name):
        words = [word for word in tokens(name) if word not in GENERIC - MEASURES]
        initials = "".join(word[0] for word in tokens(name))
        short = [initials] * (len(initials) > 1 and initials not in NEVER_IN_A_NAME)
        return frozenset((word,) for word in [*words, *short] if len(word) > 1)
    runs = [*name.split("の"), *re.findall(r"[ァ-ヶー]{2,}|[一-龥々]{2,}", name)]
    runs += [re.sub(r"(?:[数量率度費代額値性力]|サイズ|コスト)$", "", run) for run in runs]
    runs += [half for run in runs if re.fullmatch("[一-龥]{4}", run) for half in (run[:2], run[2:])]
    runs += re.findall("(?:^|の)([一-龥]{2})[一-龥](?![一-龥])", name)  # 乾燥 in 乾燥機
    runs = [run for run in runs if len(run) > 1 and run not in JAPANESE_GENERIC]
    english = [GLOSSARY[run] for run in runs if run in GLOSSARY] + TOKEN.findall(name)
    return frozenset([*((run,) for run in runs if is_japanese(run)), *map(tokens, english)])


@lru_cache(maxsize=10_000)
def _sound(word: str) -> str:
    """The consonants of a word, which a loanword keeps: コスト and "cost" both give "kst"."""
    if re.fullmatch("[ァ-ヶー]+", word):
        kana = (unicodedata.name(letter).split() for letter in word if letter not in "ッー")
        word = "".join(name[-1].lower() for name in kana)
    elif word.isascii():
        word = re.sub(r"c(?=[eiy])|th|sh|ch|ti(?=on)", "s", word.replace("x", "ks"))
        word = re.sub(r"(?<=[aeiou])r(?![aeiouyr])|gh", "", word)
    else:
        return ""
    return re.sub(r"(.)\1", r"\1", word).translate(SOUNDS)
