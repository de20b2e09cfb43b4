"""The figures in a turn, each with the thing that it belongs to, whatever their layout.

Layouts differ, but a figure always stands by a name. So the names are found first, in a list that
the user gave earlier or else as labels, and each figure goes to the nearest one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from onscope.talk.grammar import is_question, sentences
from onscope.talk.pastes import narrow
from onscope.talk.tables import tables_in
from onscope.words import FILLER, terms

MOST_THINGS = 60
SCALES = {"k": 1000, "K": 1000, "千": 1000, "万": 10_000, "億": 10**8, " million": 10**6}
AMOUNT = re.compile(
    r"(?<![A-Za-z\d_#])(?<!\d\.)(?<![A-Za-z]-)(?P<minus>(?<![\w-])[-−])?(?P<sign>[$¥￥€£]?)"
    r"(?P<figure>(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18})(?:\.\d{1,9})?)(?!\d)"
    r"(?P<scale>[kK](?![A-Za-z])|[千万億]| million)?"
    r"(?P<unit> ?%| ?m[23²³]|[A-Za-z]{1,8}\b| ?(?:時間|[かヶ]月|[円個件人名台分秒日回点枚本冊箱席]|"
    r"ドル|キロ)"
    r"| (?!(?:and|or|for|to|in|on|at|is|so|an?|per|from|but|vs|each|the|this|of|by|with)\b)"
    r"(?:[a-z]{1,9}|[kKMGT][A-Za-z]{1,3}|USD|EUR|GBP|JPY)\b(?![-_]| ?[=:]| [$¥€£]?\d))?"
    r"(?P<rate>(?: ?/ ?| per | an? )(?:month|year|mo|yr|week|day|night|hour|[月年週日]))?"
)
NO_AMOUNT = re.compile(
    r"(?m)\d{4}[-/]\d\d?(?:[-/]\d\d?)?\b|\d+:\d\d(?::\d\d)?|^ *\d+[.)] |\d+(?:st|nd|rd|th)\b"
    r"|\d+(?:月(?!額)(?:\d+日)?|[つ社]|店舗)|[1一]番"
    r"|\b(?:all|the|these|those|other) [2-5]\b(?![,.]?\d)"
    r"|1(?=(?:人|日|週間?|[かヶ]月)[あ当]たり)"
)
WORD = re.compile(r"[A-Za-z\d][A-Za-z\d_&'-]*|[一-龥々ァ-ヶー]+")
LIST_BORDER = re.compile(r",|;|、|・|/| (?:and|or|vs\.?|versus|plus) |(?<![ぁ-ん])[とやか]|それに")
CLAUSE_END = re.compile(r"[,;、。|?!]|\.(?: |$)| (?:and|but|while) | [-–—/] ")
SUMS_UP = re.compile(r"(?i)\b(?:(?:sub)?total|sum|average|mean)\b|[合小総]計|平均")
A_BOUND = re.compile(
    r"(?i)\b(?:budget\w*|target|goal|limit|cap(?:ped|acity)?|quota|allowance|ceiling|threshold"
    r"|sl[ao])\b|予算|目標|上限|枠|ノルマ|基準|定員|容量"
)


@dataclass(frozen=True)
class Amount:
    value: Decimal
    form: str  # its currency or unit, as in "${}"
    rate: str = ""  # as in "/month"
    name: str = ""
    label: str = ""  # the words beside it, which say what it measures
    working: str = ""  # how it came about, if it was not given as it is

    @classmethod
    def of(cls, match: re.Match[str], name: str = "", label: str = "") -> "Amount":
        value = Decimal(match["figure"].replace(",", "")) * SCALES.get(match["scale"], 1)
        value = Decimal(int(value)) if match["scale"] and value == int(value) else value
        form = f"{match['sign']}{{}}{match['unit'] or ''}"
        return cls(-value if match["minus"] else value, form, match["rate"] or "", name, label)

    def __str__(self) -> str:
        return "-" * (self.value < 0) + self.form.format(f"{abs(self.value):,f}")


@dataclass(frozen=True)
class Sheet:
    amounts: list[Amount]
    words: str  # the rest of the turn

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(amount.name for amount in self.amounts))


def plain(text: str) -> str:
    """With narrow digits, and 4万5千 as one number."""
    return re.sub(
        r"(?<![\d.,])(\d{1,8})万(\d,?\d{0,3})(?!\d)(千)?",
        lambda m: str(int(m[1]) * 10_000 + int(m[2].replace(",", "")) * (1000 if m[3] else 1)),
        narrow(text),
    )


def amounts_in(text: str) -> list[re.Match[str]]:
    return list(AMOUNT.finditer(NO_AMOUNT.sub(lambda match: " " * len(match[0]), text)))


def sheet_of(turn: str, before: Sequence[str]) -> Sheet:
    lines = list(_lines(turn))
    data = "\n".join(line for line in lines if re.search(r"\d", line) or len(line.split()) < 3)
    lists = (_listed(each, data) for said in before for each in sentences(said)[:20])
    listed = max(lists, key=len, default=[])
    listed = listed if len(listed) > 1 else []
    names = [*listed, *_labels(lines, listed)]
    return _read(lines, names) if 1 < len(names) <= MOST_THINGS else Sheet([], turn)


@lru_cache(maxsize=4096)
def spelt(name: str) -> re.Pattern[str]:
    """The name with any joints between its words, in the singular or plural."""
    body = "[ _の-]?".join(map(re.escape, re.split("[ _の-]", re.sub(r"(?<=\w{3})s$", "", name))))
    body = f"(?-i:{body})" if len(name) == 1 else f"{body}(?:e?s)?"
    return re.compile(
        rf"(?<![A-Za-z\d]){body}(?![A-Za-z]|(?<=\d)\d)" if name.isascii() else body, re.I
    )


def named_in(text: str, names: Sequence[str]) -> set[str]:
    """Those that the text spells out, or calls by a word that no other name has."""
    said, owned = set(terms(text)), [term for name in names for term in set(terms(name))]
    telling = {term for term in said if owned.count(term) == 1 and not term.isdigit()}
    return {name for name in names if spelt(name).search(text) or telling & set(terms(name))}


def _lines(text: str) -> Iterator[str]:
    """Each cell of a table becomes a line of its own, after its row's name and its heading."""
    lines = re.sub(r"`{3,}\w*|\*\*", "", text).split("\n")
    lines = [line for line in lines if not re.fullmatch(r"[-|:+= ]+", line)]
    for table in list(tables_in(lines)):
        heading, *rows = [[cell.strip(' "') for cell in row] for row in table.rows]
        if re.search(r"[?。!]", lines[table.start]) or rows[0][0].endswith(":"):
            continue  # a sentence over a list, with as many words by chance
        for at, row in enumerate(rows, table.start + 1):
            if table.joint == "," and re.search(r'^[^"]*[ :$¥€£]\d{1,3},\d{3}\b', lines[at]):
                continue  # that comma marks thousands
            name = " ".join(cell for cell in row if not AMOUNT.fullmatch(cell))
            cells = zip([""] * (len(row) - len(heading)) + heading, row, strict=True)
            found = [f"{name} ({head}): {cell}" for head, cell in cells if AMOUNT.fullmatch(cell)]
            if found and not is_question(lines[at]) and not amounts_in(name):
                lines[at] = "\n".join(found)
                lines[table.start] *= is_question(lines[table.start])
    return (line for line in "\n".join(lines).split("\n") if line.strip())


def _listed(sentence: str, data: str) -> list[str]:
    """The members of a list such as "desks, lamps and chairs", as the data spells them."""
    pieces = LIST_BORDER.split(sentence[:400])
    found = []
    for at, piece in enumerate(pieces):
        words = list(WORD.finditer(piece.rpartition(":")[2] if at == 0 else piece))
        runs = [(a, b) for a in range(len(words)) for b in range(a, min(a + 3, len(words)))]
        # A list runs into its sentence at both ends, so a name is the part next to the border.
        runs.sort(key=lambda run: (run[0], -run[1]) if at else (-run[1], run[0]))
        for a, b in runs:
            name = words[a].string[words[a].start() : words[b].end()]
            is_name = _is_name(words[a][0]) and (_is_name(words[b][0]) or words[b][0].isdigit())
            if is_name and not A_BOUND.fullmatch(name) and (match := spelt(name).search(data)):
                found.append(match[0])
                break
    return [name for name in dict.fromkeys(found) if sum(name in each for each in found) == 1]


def _labels(lines: list[str], listed: list[str]) -> list[str]:
    """Names that the talk has not listed: the words before a figure, less those that all share."""
    with_figures = [line for line in lines if amounts_in(line)]
    leads = []
    for line in with_figures:
        found = amounts_in(line)
        is_record = (len(with_figures) > 1 and len(found) < 3) or listed
        if any(spelt(name).search(line) for name in listed) or (listed and line[0] == " "):
            continue
        starts = [0, *(match.end() for match in found)]
        for start, match in zip(starts, found[:1] if is_record else found, strict=False):
            lead = CLAUSE_END.split(
                re.sub(r"\(.*\)", "", line[start : match.start()]).strip(" ,|:")
            )
            words = WORD.findall(lead[-1].rpartition(": ")[2])
            is_remark = is_question(line) or line.endswith(":") or len(words) > 3
            if not (is_remark and is_record) and not A_BOUND.search(lead[-1]):
                leads.append([word for word in words if _is_name(word)][-3:])
    shared = set.intersection(*map(set, leads)) if len(leads) > 1 else set()
    names = (" ".join(word for word in lead if word not in shared) for lead in leads)
    return [name for name in dict.fromkeys(names) if name and not SUMS_UP.search(name)]


def _read(lines: list[str], names: list[str]) -> Sheet:
    amounts: list[Amount] = []
    rest, heading = [], ""
    for line in lines:
        spans = sorted((*m.span(), name) for name in names for m in spelt(name).finditer(line))
        bare = line
        for start, end, _ in spans:
            bare = bare[:start] + "\0" * (end - start) + bare[end:]
        found = amounts_in(bare)
        if not found:
            heading = spans[0][2] if len(spans) == 1 and len(WORD.findall(bare)) < 2 else ""
            rest += [] if heading and not is_question(line) else [line]
        elif not spans and heading and not is_question(line):
            amounts += [Amount.of(each, heading, line[: each.start()]) for each in found]
        elif spans or not SUMS_UP.search(line[: found[0].start()]) or len(line.split()) > 3:
            owned, words = _line(line, bare, spans, found)
            amounts += owned
            rest.append(words)
    return Sheet(amounts, "\n".join(rest))


def _line(
    line: str, bare: str, spans: list[tuple[int, int, str]], found: list[re.Match[str]]
) -> tuple[list[Amount], str]:
    """The amounts on a line, and its other words. Names stand all before or all after figures."""
    owned: list[Amount] = []
    used: list[int] = []
    ends = [m.end() for m in re.finditer(r"[。?!]|\.(?: |$)", bare)]
    for start, end in zip([0, *ends], [*ends, len(line)], strict=True):
        here = [span for span in spans if start <= span[0] < end]
        figures = [match for match in found if start <= match.start() < end]
        if not here or not figures:
            continue
        follows = figures[0].start() < here[0][0] and figures[-1].start() < here[-1][0]
        # "A, B and C came to 1, 2 and 3"
        in_order = len(here) == len(figures) > 1 and here[-1][0] < figures[0].start()
        last = start
        for at, match in enumerate(figures):
            near = [span for span in here if (span[0] > match.start()) == follows]
            lead, last = bare[last : match.start()], match.end()
            if near and not A_BOUND.search(CLAUSE_END.split(lead)[-1].rpartition("\0")[2]):
                first, after, name = here[at] if in_order else near[0 if follows else -1]
                owned.append(replace(Amount.of(match, name), label=lead.replace("\0", "")))
                used += [first, after, *match.span()]
    if not used:
        return owned, line
    # In "5 days left", the last word belongs to the figure and asks for nothing.
    tail = re.sub(r"^(?: ?[A-Za-z()/]+){1,3} *(?:$|[.,;])|^[^\s?、。]{1,6}$", "", line[max(used) :])
    return owned, f"{line[: min(used)]}\n{tail}"


def _is_name(word: str) -> bool:
    return not word[0].isdigit() and (word.lower() not in FILLER or word == "A")
