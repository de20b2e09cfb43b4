"""Sentences that ask about the scope, or only correct it."""

import re
from typing import Literal

from onscope.talk.pastes import narrow

Shown = Literal["", "scope", "check"]

ASKING = (
    r"(?:(?:ok|now|so|please|can you|could you|show|print|give"
    r"|display|output|run|do|me|us|the|a|our"
    r"|current|what's|what is)\b,? ?|一旦|いったん|ちょっと|今の|現在の|ここで|じゃあ|では|、)*"
)
PLEASE = (
    r"(?:,? (?:please|again|now|for me)| ?[をで]? ?(?:"
    r"(?:出し|だし|見せ|みせ|教え|表示し|出力し|し)て"
    r"(?:みて)?(?:ください|下さい|くれ[るま]?|もらえ[るま]?)?(?:すか)?|お願い(?:します)?|表示|は))?[\s.!?。]*"
)
PATTERNS: dict[Shown, re.Pattern[str]] = {
    "scope": re.compile(
        rf"/scope\b.*|{ASKING}(?:scope|スコープ) ?(?:format|block|フォーマット)?{PLEASE}", re.I
    ),
    "check": re.compile(
        rf"/check|{ASKING}(?:check (?:the |our |your )?context|context check"
        rf"|(?:コンテ[キク]スト|context ?|文脈)[をの]?(?:確認|チェック)){PLEASE}",
        re.IGNORECASE,
    ),
}


def shown_by(sentence: str) -> Shown:
    text = narrow(sentence).strip().strip("\"「」'")[:200]
    return next((name for name, pattern in PATTERNS.items() if pattern.fullmatch(text)), "")
