"""Tells the user's own words from what they pasted. Pasted text is neither focus nor a request."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

LONGEST_PROSE_LINE = 4000
LONGEST_RECORD = 300
NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x3000: 0x20}

FENCED = re.compile(r"(`{3,}).*?(?:\1|\Z)", re.DOTALL)
KEY = r"(?<![\w.-])(?:[^\W\d][\w.-]{0,30} ){0,2}?[^\W\d][\w./()-]{0,30}?"
FIGURE = r"[$¥€£]?[-+]?\d+(?:[.,:]\d+){0,4}(?:%|[^\W\dぁ-ん]{1,4}\b| [a-z]{1,3}(?=[,;]))?"
FIGURES = rf"{FIGURE}(?: ?(?:->|→) ?{FIGURE})?(?: ?\([^()]{{1,30}}\))?"
PAIR = rf"{KEY}(?: ?[=:] ?{FIGURES}|=[^\s,;、。]+)"
LOOSE_PAIR = rf"{KEY}(?: | ?[=:] ?|(?<=[^\x00-\x7f])){FIGURES}"
TERSE_PAIR = rf"{KEY}(?<!\b(?:to|at|by|of|is|in|on))(?<!\b(?:was|for))(?<!from)(?<!than) {FIGURES}"
INLINE_DATA = re.compile(
    rf"{PAIR}(?:(?:[,;、|/ ]|and ){{1,3}}{PAIR})+|{LOOSE_PAIR}(?:[,;、] ?{LOOSE_PAIR}){{2,}}"
    rf"|{TERSE_PAIR}(?:[,;、] ?{TERSE_PAIR})+(?=[.;。]|$)"
    r'|\[?\{ ?".*\}\]?'
)
MACHINE_LINE = re.compile(
    r"""^\s*(?:[|{}\[\]$>+]|"[^"]*":|[-=]{3}|\d[\d/-]*[ T]?\d*:\d\d|\d{4}-\d\d)"""
    r"|^(?:DEBUG|INFO|WARN|WARNING|ERROR|FATAL|FAILED|Traceback)\b|^[\w.]*(?:Error|Exception)\b:"
    r"|\t|^ {2,}[^\s*\d-]|\S {2,}\S+ {2,}\S|^[^\s,]+(?:,[^,。?]*[^\s,。?]){2,}$(?<![.!])(?<=\S)"
    rf"|^\s*(?:- )?{KEY} ?(?:= ?\S+|: ?{FIGURES}(?: \S+)?)\s*$"
)
INTRODUCES = re.compile(
    r"(?:\b(?:logs?|outputs?|results?|data|numbers|readings|measurements|metrics|stats|traceback"
    r"|trace|error|e-?mail|message|text|report|transcript|paste|got|get|says|said|wrote|shows"
    r"|printed|prints|contents?|here(?:'s| is| are| it is)|(?<!do )this"
    r"|(?<!do the )following)\b|ログ|結果|出力|データ|エラー|メール|数値|以下)"
    r"(?:[^:.?!。\n]|\.(?=\w)){0,40}(?<!\d):(?!//)"
    r"|(?:ログ|結果|出力|データ|メール)(?:です|を貼ります|はこちら)。?$",
    re.IGNORECASE,
)
LAST_QUESTION = re.compile(
    r"(?:^|(?<=[.!;|)}\]] )|(?<=[。—])|(?<= - )|(?<=[\d%a-z] )(?=[A-Z][a-z]+ [a-z]|[^\x00-\x7f]))"
    r"(?:[^.!?。=:;|\d]|\d+(?:\.\d+)?(?= [a-z]+[ ?])){1,200}(?:\?|(?:か|教えて|ください)。?)"
    r"[^\d=:\n]{0,100}$"
)
READS_AS_PROSE = re.compile(r" (?:the|to|in|into|from|an?|it|with) |\w\.[a-z]|^\s*\d+[.)] |を|して")
TRACEBACK = re.compile(
    r'Traceback \(most|File ".+", line \d|^\s+at .+:\d+|^panic:|^goroutine \d|^E {3}', re.MULTILINE
)
ERROR_LINE = re.compile(
    r"\b(?:ERROR|FATAL|CRITICAL|FAILED)\b(?! ?[=_])|\w(?:Error|Exception)\b|\berror(?:\[\w+\])?: \D"
)
CODE = re.compile(
    r"^`{3,}(?:py|python|[jt]sx?|javascript|typescript|rust|go|c|cpp|java|ruby|sql|sh|bash)\b"
    r"|^`{3,}diff\b[^`]{0,2000}?(?:@@|[({;])"  # a diff of figures alone is data
    r"|^\s*(?:(?:async |export |pub )?(?:def|class|function|fn|func) \w+ ?[(:{<]|#include|return\b"
    r"|import [\w{]|from [\w.]+ import|(?:const|let|var) \w+.*=|SELECT .* FROM|\w+ = [\w.]+\()",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Part:
    text: str
    pasted: bool


def narrow(text: str) -> str:
    """Full-width letters and signs as ASCII. The length stays, so positions still hold."""
    return text.translate(NARROW)


def is_code_or_trace(text: str) -> bool:
    return bool(CODE.search(text) or TRACEBACK.search(text))


def own_words(text: str) -> str:
    return "".join("\n" if part.pasted else part.text for part in parts(text)).strip()


def pasted(text: str) -> list[str]:
    return [part.text for part in parts(text) if part.pasted]


def fenced(text: str) -> str:
    """The text marked as a paste, but for a short opening or closing line of the user's own."""
    lines = text.strip().split("\n")
    opening = lines.pop(0) if len(lines) > 1 and re.fullmatch(r".{1,300}[:?：？]", lines[0]) else ""
    body = "\n".join(lines)
    question = LAST_QUESTION.search(narrow(body), max(0, len(body) - 300))
    end = question.start() if question else len(body)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{opening}\n{fence}\n{body[:end]}\n{fence}\n{body[end:]}".strip()


@lru_cache(maxsize=4096)
def parts(text: str) -> tuple[Part, ...]:
    """Joined, they give the text back."""
    found: list[Part] = []
    start = 0
    for fence in FENCED.finditer(text):
        found += [*_unfenced(text[start : fence.start()]), Part(fence[0], True)]
        start = fence.end()
    return (*found, *_unfenced(text[start:]))


def _unfenced(text: str) -> list[Part]:
    lines = text.splitlines(keepends=True)
    bare = [narrow(line).rstrip() for line in lines]
    machine = [*map(_is_machine_line, bare), False]
    for at, pair in enumerate(pairwise(bare)):
        if _are_records(*pair):
            machine[at] = machine[at + 1] = True
    found: list[Part] = []
    quoting = in_block = False
    for at, line in enumerate(lines):
        is_last = not any(bare[at + 1 : at + 4])
        asks = is_last and LAST_QUESTION.match(bare[at][:400])
        # What follows a log after a blank line is the user again. A quoted letter may go on.
        if quoting and bare[at] and not machine[at] and in_block and not bare[at - 1]:
            quoting = False
        if machine[at] or (quoting and not asks) or (machine[at + 1] and _is_heading(bare, at)):
            found += _before_question(line, 0) if is_last and machine[at] else [Part(line, True)]
        elif (opening := INTRODUCES.search(bare[at])) and _announces(bare[at], opening.end()):
            quoting = not bare[at][opening.end() :]
            found += [Part(line[: opening.end()], False), *_before_question(line, opening.end())]
        else:
            found += _with_inline_data(line)
        in_block = machine[at] if bare[at] else in_block
    runs = groupby((part for part in found if part.text), key=lambda part: part.pasted)
    return [Part("".join(part.text for part in run), is_paste) for is_paste, run in runs]


def _is_machine_line(line: str) -> bool:
    if line.count("\t") == 1 and re.search(r"(?: \w+){3}.*[a-z][.!?](?!\S)|[ぁ-ん]。", line):
        line = line.replace("\t", " ").strip()  # one stray tab makes no table of a sentence
    if len(line) > LONGEST_PROSE_LINE or CODE.match(line):
        return True
    cells = line.split()
    figures = sum(bool(re.fullmatch(FIGURE, cell)) for cell in cells)
    is_sentence = re.search(r"[a-z], [a-z].*[.!?]$|^[A-Z][a-z]* [a-z]+ .*[a-z][.!?]$", line)
    return (figures >= 2 and 2 * figures > len(cells)) or (
        bool(MACHINE_LINE.search(line)) and not (is_sentence and line[0].isalpha())
    )


def _are_records(one: str, other: str) -> bool:
    """Whatever the format, records repeat their labels or their borders, and vary their figures."""
    if max(len(one), len(other)) > LONGEST_RECORD or not re.search(r"\d", other) or "?" in one:
        return False
    if READS_AS_PROSE.search(one) or READS_AS_PROSE.search(other):
        return False  # steps of a request are alike too
    if any(one.count(border) == other.count(border) > 1 for border in "|;/"):
        return True
    first, second = (set(re.findall(r"[^\W\d]+", line)) for line in (one, other))
    shared = len(first & second)
    has_figures = min(len(re.findall(FIGURE, line)) for line in (one, other)) > 1
    return has_figures and shared > 1 and 2 * shared >= min(len(first), len(second))


def _is_heading(lines: list[str], at: int) -> bool:
    """The names of a table's columns, or the key that opens a nested block."""
    line, following = lines[at], lines[at + 1]
    if re.fullmatch(r"[\w-]+:", line):
        return following.startswith(" ")
    as_many = len(re.split(r"[\s,]+", line)) == len(re.split(r"[\s,]+", following.strip())) > 1
    return as_many and not re.search(r"[.?!:。]$", line) and "=" not in following


def _announces(line: str, end: int) -> bool:
    """ "Results: 3 of 4 passed" does. "I track these metrics: speed and cost" does not."""
    rest = line[end:]
    explains = re.search(
        r"\b(?:drives|affects|determines|feeds)\b|影響|[^\d%s ] ?(?:→|->) ?\D", rest
    )
    return not rest or bool(
        re.search(r"\b\d|[^\x00-\x7f]\d|^ ?[\"'「]|[A-Z]{4}", rest) and not explains
    )


def _before_question(line: str, start: int) -> list[Part]:
    question = LAST_QUESTION.search(narrow(line).rstrip(), max(start + 1, len(line) - 400))
    end = question.start() if question else len(line)
    return [Part(line[start:end], bool(line[start:end].strip())), Part(line[end:], False)]


def _with_inline_data(line: str) -> list[Part]:
    found, start = [], 0
    for data in INLINE_DATA.finditer(narrow(line)):
        end = data.end() if line[data.end() :].strip() else len(line)
        found += [Part(line[start : data.start()], False), Part(line[data.start() : end], True)]
        start = end
    return [*found, Part(line[start:], False)]
