"""What the user says outright about scope: leave this out, keep that in, look only here."""

import re
from dataclasses import dataclass

from onscope.talk.grammar import JAPANESE_NOUN, is_question, noun_phrases
from onscope.words import is_japanese


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


NOT = r"(?:do not|don't|never|can't|cannot|shouldn't|mustn't|must not|not to|stop)"
START = (
    r"(?:^|[,;:—] ?| - |\b(?:and|but|so) )(?:(?:please|just|let's|lets|we'll|i'll|(?:we|you|i) "
    r"(?:can|will|should)|(?:can|could) (?:we|you)|for now|now|ok|also|actually|i'm|we're"
    r"|i(?:'d like| want)(?: you)? to|going to),? )*"
)
WHAT = r"(?P<what>[^,;:.!?—]+?(?:, [^,;:.!?—]{1,25}?(?=,? (?:and|or) ))*?)"
END = (
    r"(?=$|[,;:.!?—]| - | (?:for|because|since|as|while|when|until|here|today|now|at|in|from|but|so"
    r"|right|this|and (?:just |only )?(?:focus|look|tell|let|concentrate|keep|stick|go))\b)"
)
SUBJECT = r"(?:^|[,;:—] ?|\b(?:but|so|since|because|that) )(?P<what>[^,;:.!?—]+?)"
IS = r"(?:'s| is| are| was| stays?| remains?| will be| has been)(?: (?:now|already|all|\w+ly))?"
AT_ISSUE = r"(?:in scope|(?:a|my|our) (?:concern|problem|priority|job)|relevant|important)"
# These can mean nothing but scope.
PLAINLY_OUT = [
    _any(pattern)
    for pattern in (
        rf"\b(?:(?:don't|do not|no longer) (?:\w+ly )?(?:care|worry|want to (?:hear|talk)) about"
        rf"|not (?:\w+ly )?(?:worried|concerned|interested|bothered) (?:about|in|with|by)"
        rf"|(?:don't|do not|stop|no need to) (?:mention|bring up|bringing up|mentioning|discuss"
        rf"|talk(?:ing)? about|consider|worry about|look at)|let's not \w+ (?:about|into|at)"
        rf"|never ?mind) {WHAT}{END}",
        rf"{START}(?:leav|set|put|keep)\w* {WHAT} (?:aside|to one side"
        r"|on hold|out of (?:it|this|scope"
        rf"|the (?:picture|discussion))|for (?:later|another))",
        rf"{START}(?:ignor|forget|disregard|skip|park)\w*"
        rf"(?: about)? {WHAT} for (?:now|today|the moment)",
        rf"{START}(?:set|put|leav)\w* aside {WHAT}{END}",
        rf"{SUBJECT}(?:{IS} (?:out of scope|off the table|irrelevant|(?:someone|somebody) else's"
        rf"|not {AT_ISSUE})| (?:isn't|aren't) {AT_ISSUE}"
        r"| can wait| can be ignored)",
    )
]
# These also occur in ordinary requests, so they count only for a topic that is already known.
MAYBE_OUT = [
    _any(pattern)
    for pattern in (
        rf"{START}(?:ignor(?:e|ing)|forget(?: about)?|disregard|park(?:ing)?|shelve|exclude|skip"
        rf"|leave out|drop|freeze|done with|enough about|(?:don't|do not) touch) {WHAT}{END}",
        rf"{START}(?:hold|keep|leav|treat|assum)\w* {WHAT} (?:as |is )?(?:fixed|constant|alone|out"
        rf"|unchanged|as (?:it )?is|given)\b",
        rf"{SUBJECT}{IS} (?:held \w+|frozen|locked|settled|decided|sorted|a given|non-negotiable"
        rf"|out of (?:my|our) hands|fixed(?= (?:at|by|for|in)\b|,? (?:so|(?:and )?(?:i|we) can't))"
        rf"|for (?:later|another))",
        rf"{SUBJECT} (?:doesn't|don't|does not|do not|no longer) (?:\w+ly )?matters?",
        rf"{SUBJECT} (?:isn't|aren't|is not|are not) (?:an issue|a factor|up for \w+)",
        rf"\b(?:i|we)(?:'ll| will| can) (?:deal with|handle|look at|come back to) {WHAT} later\b",
        rf"\b(?:focus|only|just|about)\b[^.]*, not (?:on |about )?{WHAT}{END}",
    )
]
KEPT_IN = [
    _any(pattern)
    for pattern in (
        rf"\b(?:{NOT} (?:ignor|forget|exclud|drop|overlook)\w*"
        r"(?: about)?|(?:i|we) (?:do|also|still)"
        rf" care about|keep an eye on|bring back|factor in) {WHAT}{END}",
        rf"{START}(?:also )?(?:include|consider) {WHAT}(?= (?:too|again|as well))",
        rf"\b(?:bring|put|add|take|keep|{NOT} leave) {WHAT} (?:back"
        r"|into account|in (?:mind|scope|view))",
        rf"{SUBJECT}(?:{IS} (?:(?:still|back|also) )?(?:in scope|not out of scope|a hard limit)"
        rf"|{IS} (?:still|also) (?:important|relevant)| (?:still|also"
        r"|does) matters?| matters? (?:too|again)"
        rf"| (?:must|has to|needs to) (?:stay|remain|not))",
    )
]
JAPANESE_PLAINLY_OUT = _any(
    r"対象外|スコープ外|範囲外|度外視|気にしな|気にせ|考えな(?!いと|け)|考えず|考慮しな(?!いと|け)|考慮せ"
    r"|見な(?:い(?!と)|くて)|見ません|[置お]いと[いきく]|置いてお|さておき|後回し|棚上げ|どうでも|興味[がは]?な"
    r"|(?:気にし|考え|考慮し)ません|(?:一旦|いったん|今は|今回は|とりあえず)(?:無視|忘れ|いい|保留)|別途|また今度"
)
JAPANESE_MAYBE_OUT = _any(
    r"(?:無視|除外)(?:して|で|しま|する。|しよう)|忘れて(?!い|た|ま|し)|外して|抜きで|固定(?!費|資|さ)|保留|据え置"
    r"|触らな|いじらな|触れな|変えられ[なま]|関係(?:ない|ありま)|確定|決定済|決まった|もう(?:いい|大丈夫)|言わないで|(?:後|あと)で(?:考え|見|や)"
)
JAPANESE_KEPT_IN = _any(
    r"(?:無視|除外)(?:しないで|でき[なま]|せず)|忘れ(?:ないで|ずに)|外さないで|対象(?:に(?:戻|入|含)|内)"
    r"|(?:スコープ|考慮|話)に(?:戻|入れ|含)|(?<=も)(?:含めて|考慮して|見て|大事|重要|気になる)|対象外(?:では|じゃ)な"
    r"|以[下内]に(?:抑え|収め|保)|超えては"
)
JAPANESE_THEME = re.compile(
    rf"({JAPANESE_NOUN}(?:[と、や・]{JAPANESE_NOUN})*) ?"
    r"(?:のこと|のほう|について|に関して|に)?[はをも]"
)
ONLY = _any(
    r"\b(?:focus\w*|concentrat\w+|zoom in|narrow\w*|stick\w* (?:to|with)|only (?:\w+ ){0,2}"
    r"(?:about|at|on|in|want|need)|all i care|(?:everything|anything) (?:else|except|but))\b"
    r"|だけ|のみ|に絞|に集中|に注目|フォーカス|以外"
)
TURNS_TO = _any(
    r"\b(?:let's (?:\w+ )?(?:look|start|work|talk|tune|turn|dig|do|get)|mov\w+ on|switch\w* to"
    r"|for now|today|right now|at the moment|first|start with|next up)\b"
    r"|まず|今は|今日は|今回は|とりあえず|次は|に移|を見(?:たい|ていき|ましょう)"
)
WIDENS = _any(
    r"\b(?:overall|as a whole|big(?:ger)? picture|(?:whole|entire"
    r"|full) (?:system|chain|thing|picture"
    r"|pipeline|setup)|all (?:three|four|five|things considered|of (?:them|it|these)|the (?:metrics"
    r"|numbers|factors))|everything(?! else| except| but)"
    r"|end[- ]to[- ]end|side[- ]effects?|downsides?"
    r"|trade-?offs?|downstream|anything else|(?:step|zoom)\w* (?:back|out)|on balance)\b"
    r"|全体(?:と|で|的|を|像|の)|総合|トータル|全部|すべて|全て|[3三4四]つ(?:とも|全)|副作用|トレードオフ|他に|ほかに"
)
COMMAND = _any(r"/scope\s+(in|out|only|reset)\b:?\s*(.*)")


@dataclass(frozen=True)
class Said:
    """Pieces of one sentence that name what it puts out of scope, or keeps in."""

    plainly_out: tuple[str, ...] = ()
    maybe_out: tuple[str, ...] = ()
    kept_in: tuple[str, ...] = ()


def said_in(sentence: str) -> Said:
    sentence = sentence.replace("’", "'")
    asks_leave = re.match(r"(?:can|could) (?:we|you)\b", sentence, re.IGNORECASE)
    if is_japanese(sentence):
        kept = _themes(sentence, JAPANESE_KEPT_IN)
        plainly, maybe = (_themes(sentence, c) for c in (JAPANESE_PLAINLY_OUT, JAPANESE_MAYBE_OUT))
    else:
        kept, plainly, maybe = (_objects(sentence, c) for c in (KEPT_IN, PLAINLY_OUT, MAYBE_OUT))
    if is_question(sentence) and not asks_leave:  # only what comes before the question is said
        stated = re.split(r"[,;—、](?=[^,;—、]*$)", sentence)
        return said_in(stated[0].replace("?", "")) if len(stated) > 1 else Said()
    return Said(plainly, maybe, kept)


def _objects(sentence: str, patterns: list[re.Pattern[str]]) -> tuple[str, ...]:
    found = []
    for match in (match for pattern in patterns for match in pattern.finditer(sentence)):
        what = match["what"]
        if what.strip().lower() in ("it", "that", "them", "those"):  # "x is booked, so forget it"
            what = "".join(noun_phrases(sentence[: match.start()])[:1])
        if not re.search(r"\b(?:everything|anything|if|whether|how|why|when)\b", what):
            found.append(what)
    return tuple(found)


def _themes(sentence: str, cue: re.Pattern[str]) -> tuple[str, ...]:
    """What the nearest は, を or も before each cue marks."""
    found = []
    for match in cue.finditer(sentence):
        themes = JAPANESE_THEME.findall(sentence[: match.start()])
        found += [theme for theme in themes if noun_phrases(theme)][-1:]
    return tuple(theme for theme in found if "以外" not in theme)
