"""Japanese as a row of English words, since tools are mostly named in English.

A small model reads little Japanese, and cannot translate it.
"""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

from onscope.planning.own.glossary import GLOSSARY
from onscope.words import is_japanese

KATAKANA = re.compile("[ァ-ヶー]{2,}")
KEPT = re.compile(r'("[^"]+")')
NAMED = re.compile(
    r"[「『]([^」』]+)[」』]|(?<![一-龥お])(?!主|客|患者)([一-龥]{1,5}|[ァ-ヶー・]{2,})(?=さん|様|氏)"
)
END = re.compile(r"([A-Za-z0-9][A-Za-z0-9:-]*) ?(から|まで|へ)")
CLOCK = re.compile(r"(午後|今夜|今晩|夜|夕方)?の?\s*(\d{1,2})時(?!間)(?:(\d{1,2})分|(半))?")
DAY = re.compile(r"(?:(\d{4})年)?(\d{1,2})月(\d{1,2})日")
UNITS = {"億": 10**8, "万": 10**4, "千": 1000, "百": 100}
MYRIADS = re.compile(r"(?:\d[\d,]*(?:\.\d+)?[億万千百]+)+(?:\d[\d,]*)?")
COUNT = re.compile("([一二三四五六七八九十])(?=[人名泊個枚台冊件つ万千百]|週間|時間|日間)")
# Both spellings come down to the same consonants: デポジット and "deposit" to d-p-s-t.
SPELLING = [
    ("ph", "f"), ("ght", "t"), ("x", "ks"), ("t?ch|sh|th|ti(?=on)|c(?=[eiy])|d?g(?=e)|[jz]", "s"),
    ("[cq]", "k"), ("r(?![aiouy]|e.)", ""), ("l", "r"), ("v", "b"), ("m(?=[bp])", "n"),
    ("[aeiouywhf]", ""), (r"(.)\1+", r"\1"),
]  # fmt: skip


def in_english(text: str, vocabulary: Collection[str] = ()) -> str:
    """Word for word. Names come out in quotes, and unknown words stay as they are."""
    text = unicodedata.normalize("NFKC", text)
    if not is_japanese(text):
        return text
    text = re.sub(r"([A-Z][a-z]+(?: [A-Z][a-z]+)?) ?(?=さん|様)", r" for \1 ", text)
    text = NAMED.sub(lambda name: f' "{name[1] or name[2]}" ', text)
    parts = [p if KEPT.fullmatch(p) else _glossed(p, vocabulary) for p in KEPT.split(text)]
    return " ".join(" ".join(parts).split())


def _glossed(text: str, vocabulary: Collection[str]) -> str:
    text = COUNT.sub(lambda count: str(int(unicodedata.numeric(count[1]))), text)
    text = MYRIADS.sub(_in_digits, text)
    text = DAY.sub(lambda d: f" {d[1] + '-' if d[1] else ''}{d[2]:0>2}-{d[3]:0>2} ", text)
    text = CLOCK.sub(_time, text)
    text = END.sub(lambda end: f" {'from' if end[2] == 'から' else 'to'} {end[1]} ", text)
    text = _KNOWN.sub(lambda word: f" {GLOSSARY[word[0]]} ", text)
    text = KATAKANA.sub(lambda word: f" {_by_sound(word[0], vocabulary)} ", text)
    text = re.sub(r"(?<=[\x21-\x7e]) *と *(?=[\x21-\x7e])", " and ", text)
    text = re.sub("[ぁ-ん様]+", " ; ", text.replace("、", ", ").replace("。", ". "))
    return re.sub("([一-龥]+)", r" \1 ", text)


def _in_digits(amount: re.Match[str]) -> str:
    """1万5000 is 15000."""
    total = group = Decimal(0)
    for digits, unit in re.findall(r"([\d.]*)([億万千百]|$)", amount[0].replace(",", "")):
        if unit in ("億", "万"):
            total, group = total + (group + Decimal(digits or 0)) * UNITS[unit], Decimal(0)
        else:
            group += Decimal(digits or bool(unit)) * UNITS.get(unit, 1)
    return f"{(total + group).normalize():f}"


def _time(clock: re.Match[str]) -> str:
    hour = int(clock[2]) % 12 + 12 if clock[1] else int(clock[2])
    return f" {hour}:{30 if clock[4] else clock[3] or 0:0>2} "


def _by_sound(loanword: str, vocabulary: Collection[str]) -> str:
    """The word of the tools that it sounds like, or the two, as in ギフトカード."""

    def match(kana: str) -> str:
        sound = _sound(_romanised(kana))
        found = [word for word in vocabulary if sound in (_sound(word), _sound(word.rstrip("s")))]
        found.sort(key=lambda word: (abs(len(word) - 1.5 * len(kana)), word))
        return found[0] if found and len(sound) > 1 else ""

    halves = ((match(loanword[:at]), match(loanword[at:])) for at in range(2, len(loanword) - 1))
    return match(loanword) or next((" ".join(two) for two in halves if all(two)), loanword)


def _romanised(kana: str) -> str:
    sounds = (unicodedata.name(letter).split()[-1].lower() for letter in re.sub("[ーッ]", "", kana))
    return "".join({"ti": "chi", "ge": "ga", "re": "ra"}.get(sound, sound) for sound in sounds)


def _sound(word: str) -> str:
    for spelling, sound in SPELLING:
        word = re.sub(spelling, sound, word)
    return word


def _pattern(word: str) -> str:
    if KATAKANA.fullmatch(word):  # オン is not in オンライン
        return word if len(word) > 3 else f"(?<![ァ-ヶー]){word}(?![ァ-ヶー])"
    if word == "つ":
        return r"(?<=\d)つ"
    # Inside a longer word, one letter means something else: 分 is no minutes in 部分.
    return f"(?:(?<![一-龥])|(?<=何)){word}(?![一-龥])|(?<=\\d){word}" if len(word) == 1 else word


_KNOWN = re.compile("|".join(map(_pattern, sorted(GLOSSARY, key=len, reverse=True))))
