"""Japanese sentences into clauses. The verb comes last, so each verb that asks ends a clause."""

import re
from collections.abc import Iterator

from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH
from onscope.scope.vocabulary import JAPANESE

# The last kana of a verb, and what it becomes before ます, in the te form and before ない.
ENDINGS = {
    "す": ("し", "して", "さ"),
    "く": ("き", "いて", "か"),
    "む": ("み", "んで", "ま"),
    "う": ("い", "って", "わ"),
    "る": ("り", "って", "ら"),
}
SIDE_CLAUSES = {
    "if": re.compile(r"(?:なら|れば|場合|たら)(?:は|ば)?、?"),
    "limit": re.compile(
        rf"(?:{PATH}\s?(?:フォルダ|ファイル)?(?:以外|[をは]除いて)|(?:は|だけ|を)残して?|はそのまま)[はので]?、?"
    ),
}
# The te form asks only before these. ている, てしまった and てもいい？ ask for nothing.
STILL_ASKING = (
    r"(?=$|(?!欲しくな|良い|大丈夫|平気|問題|[?？])[^ぁ-ん]|ください|くれ|ほしい|もら[えい]|いただ"
    r"|おいて|から|みて|[ねよ]|ちょうだい|[そこ][のれ]|すべて|また|さらに|あと)"
)
# In "aを1に、bを2にして", the verb is meant twice.
AN_EARLIER_VALUE = re.compile(r"を[^を、]+に、(?=[^を]+を)")
LIMIT = re.compile(
    r"そのまま|残[しす]|除[いく]|対象外|不要です|禁止|ないこと|ないで|しくない|やめ[てる]"
)
QUESTION = re.compile(r"[?？]|[かはの]。?$|何|どこ|どれ|いくつ")
ORDER = re.compile(r"[てで](?:ください|下さい)?。?$")
IDLE_ORDER = re.compile(r"注意して|行って")


def _forms(verb: str) -> tuple[str, str]:
    """Patterns for a verb in a request and in a prohibition."""
    bare = ""
    if verb.endswith("する"):
        stem = verb[:-2] + "[をはも]?"
        joining, te, negative = stem + "し", stem + "して", stem + "[しせ]"
        bare = f"|{verb[:-2]}(?:を?お願い|(?=[。！!]|$))" if verb != "にする" else ""
    elif re.search("[えけげせてべめれ見]る$", verb):
        joining, te, negative = verb[:-1], verb[:-1] + "て", verb[:-1]
    else:
        joining, te, negative = (verb[:-1] + ending for ending in ENDINGS[verb[-1]])
    asks = (
        f"{te}{STILL_ASKING}(?:から|おいて|みて|ください|下さい)*"
        f"|{joining}(?:、|たい|なさい|ましょう|ます(?!か)|た[上後]で?)|{verb}(?=[。！!]|$){bare}"
    )
    return asks, f"{negative}(?:ないで|ずに?|ないこと|ないよう|なくて)|{te}は"


def _verbs(kind: str) -> str:
    forms = [_forms(verb) for verb in sorted(JAPANESE[kind].split(), key=len, reverse=True)]
    asks, forbids = ("|".join(each) for each in zip(*forms, strict=True))
    return f"(?P<not_{kind}>{forbids})|(?P<{kind}>{asks})"


VERB = re.compile("|".join(map(_verbs, JAPANESE)))


def clauses(sentence: Clause) -> Iterator[Clause]:
    start = 0
    for verb in VERB.finditer(sentence.mask):
        before = sentence.mask[: verb.start()]
        if re.search("(?:そのまま|(?<!行)だけ)$", before) and verb[0].startswith("に"):
            continue
        for kind, border in SIDE_CLAUSES.items():
            if side := border.search(sentence.mask, start, verb.start()):
                yield sentence.part(start, side.end()).of_kind(kind)
                start = side.end()
        kind = str(verb.lastgroup)
        for value in AN_EARLIER_VALUE.finditer(sentence.mask, start, verb.start()):
            if kind in ("set", "replace"):
                end = value.end() - 1 - start
                yield sentence.part(start, value.end()).of_kind(kind, (end, end))
                start = value.end()
        span = (verb.start() - start, verb.end() - start)
        negated = kind.startswith("not_")
        yield sentence.part(start, verb.end()).of_kind(kind.removeprefix("not_"), span, negated)
        start = verb.end()
    rest = sentence.part(start)
    if not start or re.search(f"[^\\Wぁ-ん]|{PATH}", rest.mask):
        yield rest.of_kind(_kind_without_verb(rest.mask), (len(rest.mask), len(rest.mask)))


def _kind_without_verb(mask: str) -> str:
    if LIMIT.search(mask):
        return "limit"
    if QUESTION.search(mask):
        return "tell"
    is_order = ORDER.search(mask) and not IDLE_ORDER.search(mask) and "だけ" not in mask
    return "unknown" if is_order else "remark"
