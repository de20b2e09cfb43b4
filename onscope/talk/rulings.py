"""What a sentence says outright: leave this out, keep that in.

A cue is found first, and then what it is about: its object, or its subject, or failing both
("so forget it", "not my problem") whatever was spoken of just before.
"""

import re
from dataclasses import dataclass

from onscope.talk.grammar import JAPANESE_NOUN, is_question, noun_phrases
from onscope.words import is_japanese

JUST_NAMED = "…"  # stands for what the words before the sentence were about


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


NOT = (
    r"(?:\b(?:not|no|never|nobody|(?<!n't )stop|quit|cannot|without|zero)"
    r"|n't|\b(?:dont|doesnt|isnt))"
)
GAP = r"(?: (?!(?:only|just|stop|help|sure|know|think|forget|ignore|if|but|and)\b)[\w']+){0,4}? "
START = (
    r"(?:^|\b(?:and|but|so) )(?:(?:please|pls|just|let's|lets|(?:we|i)(?:'ll|'m|'re|'d)?|you|can"
    r"|will"
    r"|should|could|for now|now|ok|also|actually|like|want|going|to|rather|\w+ly|try|go ahead) )*"
)
# The speaker refuses, and does so now: "the log doesn't mention it" and "I didn't" are reports.
REFUSING = (
    rf"{START}(?:(?:i|we|there)(?:'s| is| am| are)? )?(?:\w+ly )?"
    r"(?:(?:do|would|could|need|should|wo)(?: not|n'?t)|not|no|nobody|no one|stop|quit)"
)
MINDING = (
    r"(?:cares?(?: less)?|worr(?:y|ied|ying)|concerned|interest(?:ed)?|bother(?:ed|ing)?"
    r"|fuss(?:ed)?"
    r"|mind(?= about)|go(?= there)|mention(?:ing)?|comment(?:s|ing)?|discuss(?:ing)?"
    r"|talk(?:ing)?(?= about)|hear(?= about)"
    r"|bring(?:ing)?(?=.* up\b)|consider(?:ing)?|think(?:ing)?(?= about)|look(?:ing)?(?= at)"
    r"|(?:get|go|going|getting)(?= into| on about)|advice|feedback|asking(?= about)|factor(?= in))"
)
AT_ISSUE = (
    r"(?:in scope|relevant|important|(?:concern|priority|consideration|factor|object|constraint)"
    r"|(?:my|our|your) (?:problem|job|call|business|department|area|worry|remit|focus"
    r"|responsibility)"
    r"|(?:mine|ours)$|up for \w+|part of this|on the table|the point|negotiable)"
)
ANOTHER_TIME = r"(?:(?:another|some other) (?:day|time|\w+ion|thread|meeting)|later|separately)"
# Each is (cue, whether what it is about follows it). These can mean nothing but scope.
PLAINLY_OUT = [
    (
        _any(
            rf"{REFUSING}{GAP}{MINDING}\b(?: (?:about|in|into|with|by|on|at|up)\b)*|\bnever ?mind\b"
        ),
        True,
    ),
    (
        _any(rf"{START}(?:ignor|forget|disregard|skip|park)\w*(?=.* for (?:now|today|the moment))"),
        True,
    ),
    (_any(rf"{START}(?:set|put|leav)\w* aside\b"), True),
    (_any(rf"{NOT} (?:something|what) (?:i|we)(?:'m|'re)?{GAP}{MINDING}\b"), False),
    (
        _any(
            rf"{NOT}{GAP}{AT_ISSUE}\b|\b(?:aside(?! from)|to one side|on hold|on the back ?burner"
            r"|out of (?:it|this|scope|the (?:picture|discussion|equation))|off (?:the table"
            r"|limits)"
            r"|off[- ]topic|irrelevant|beside the point|some(?:one|body) else's|can wait"
            r"|can be ignored"
            r"|for (?:later|another (?:day|time))|(?:outside|beyond) (?:\w+ )?(?:scope|remit))\b"
        ),
        False,
    ),
]
# These also occur in ordinary requests, so they count only for a topic that is already known.
MAYBE_OUT = [
    (
        _any(
            rf"{START}(?:ignor(?:e|ing)|forget(?:ting)?|disregard|park(?:ing)?|shelve|exclude|skip"
            rf"|omit"
            r"|table|scrap|leave out|drop(?!.* (?:to|by) )|freeze|done with|enough (?:about|of|on"
            r"|with)"
            r"|spare me|(?:don't|do not) touch)\b(?: about\b)?"
            r"|\b(?:regardless of|who cares about|(?:can|will|'ll) live with|writ\w+ off"
            r"|giv\w+ up on)\b"
        ),
        True,
    ),
    (_any(r"^no (?P<what>.+?) (?:comments?|advice|feedback|talk|suggestions|tips)\b"), True),
    (_any(r"^not (?:on|about|the)\b(?=(?: [\w-]+){1,3}$)"), True),
    (
        _any(
            rf"{NOT}{GAP}(?:matters?|counts?$|an issue|a worry|a big deal|comes? into"
            rf"|bothers? (?:me|us)|concerns? (?:me|us))\b"
            r"|(?:\b(?:is|are|stays?|remains?|been)|'s)(?: (?:now|already|all|\w+ly))? (?:held \w+"
            r"|frozen"
            r"|locked|settled|decided|sorted|covered|handled|taken care of|a given|non-negotiable"
            r"|a non-issue|set in stone|out of (?:my|our) hands|fixed(?= (?:at|by|for|in)\b)"
            r"|(?:an?other|a different|a separate) \w+)\b"
            r"|(?:\b(?:hold|keep|leav|left|treat|assum)\w* )(?P<what>.*?) (?:as |is )?(?:fixed"
            r"|constant"
            r"|alone|out|unlimited|free|unchanged|as (?:it )?is|given)\b"
            r"|\b(?:deal with|handle|look at|come back to|do|save|leave|sort(?: out)?|tackle"
            r"|worry about) "
            rf"(?P<then>.*?) {ANOTHER_TIME}\b"
        ),
        False,
    ),
]
KEPT_IN = [
    (
        _any(
            rf"{NOT}{GAP}(?:ignor|forget|exclud|drop|overlook|skip|disregard|neglect"
            rf"|los(?=e sight))\w*"
            r"(?: about| sight of)?|\b(?:i|we) (?:do|also|still) care about|\bkeep an eye on"
            r"|\bbring back|^factor in|\b(?:include|consider)(?=.* (?:too|again|as well))"
        ),
        True,
    ),
    (
        _any(
            rf"(?:(?:^|\b(?<!n't )(?<!not ))(?:bring|put|add|take|keep) )(?P<what>.*?) (?:back"
            rf"|into account"
            rf"|in (?:mind|scope|view))\b|{NOT} (?:leave|set|put) (?P<then>.*?) (?:out|aside)\b"
            r"|\b(?:is|are) (?:(?:still|back|also) )?(?:in scope|not out of scope|not irrelevant"
            r"|a hard limit)|\b(?:still|also) (?:important|relevant)|\b(?:still|also|does) matters?"
            r"|\bmatters? (?:too|again|as much|just as)|\b(?:must|has to|needs to) (?:stay|remain"
            r"|not)"
        ),
        False,
    ),
]
# A comma inside a short list does not end a clause.
BORDER = _any(
    r"[;:—.!?]|\s[-–]\s|,(?! [\w -]{1,25},? (?:and|or) [\w -]{1,25}(?:$|[.;]))"
    r"|\b(?:but|so|because|since|while|although|as long as)\b"
    r"|\band (?=(?:just |only )?(?:i|we|focus|look|tell|let|concentrate|keep|stick|go|help|get"
    r"|left|leave)\b)"
)
OBJECT_END = _any(r" (?:for|as|when|until|till|here|today|now|at|in|from|right|this|if|to)\b.*")
NO_THING = _any(r"\b(?:everything|anything|if|whether|why|when)\b")

JAPANESE_PLAINLY_OUT = _any(
    r"対象外|スコープ外|範囲外|管轄外|担当外|度外視|(?:気にし|考え|考慮し|心配し|問わ)(?:な(?!いと"
    r"|け|きゃ)い?|ません|ず)|気にせ|考慮せ"
    r"|見な(?:い(?!と)|くて)|見ません|[置お]いと[いきく]|置いてお|さておき|後回し|棚上げ|どうでも"
    r"|(?:興味|関心)[がは]?(?:な|あり)"
    r"|(?:一旦|いったん|今は|今回は|とりあえず)(?:無視|忘れ|いい|保留)|別途|また今度|別の機会"
    r"|二の次"
)
JAPANESE_MAYBE_OUT = _any(
    r"(?:無視|除外|スルー)(?:して|で|しま|する。|しよう)|忘れて(?!い|た|ま|し)|外し(?:て|ま)"
    r"|省いて|抜き[でに]|なしで|固定(?!費|資|さ)|保留"
    r"|据え置|(?:触ら|いじら|触れ|扱わ|言わ|出さ|持ち出さ)な|扱いません|変えられ[なま]|関係(?:ない"
    r"|ありま|なく)|確定|決定済|決まった"
    r"|(?:もう|別に)(?:いい|大丈夫|結構)|(?:後|あと)で(?:考え|見|や|いい)|(?:話|件|コメント|指摘"
    r"|心配|言及)は.{0,4}(?:不要|いらな|いりま|結構|やめ|いい)"
    r"|別(?:の)?(?:チーム|部署|担当|件)|任せ|やめ(?:てお|と[いきく])|管轄|諦め|あきらめ|後日"
)
JAPANESE_KEPT_IN = _any(
    r"(?:無視|除外|後回しに)は?(?:しないで|でき[なま]|せず|し(?:ちゃ|ては)|するわけ)|忘れ(?:ないで"
    r"|ずに)|外さないで|外せ[なま]"
    r"|対象(?:に(?:戻|入|含)|内)|(?:スコープ|考慮|話)に(?:戻|入れ|含)|(?<=も)(?:含めて|考慮して"
    r"|見て|大事|重要|気にな)"
    r"|(?:対象外|どうでもいいわけ)(?:では|じゃ|にしな)|どうでもよくな[いく]|以[下内]に(?:抑え|収め"
    r"|保)|超えては|(?:気にし|考え|見)ない(?:わけ|のは|と)"
)
JAPANESE_THEME = re.compile(
    rf"(?:({JAPANESE_NOUN}(?:[と、や・]{JAPANESE_NOUN})*)(?:(?![でにと])[ぁ-ん]){{0,3}}? ?"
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
        cues = JAPANESE_PLAINLY_OUT, JAPANESE_MAYBE_OUT, JAPANESE_KEPT_IN
        return Said(*(_themes(sentence, cue) for cue in cues))
    clauses = [clause.strip() for clause in BORDER.split(sentence)]
    return Said(*(_about(clauses, cues) for cues in (PLAINLY_OUT, MAYBE_OUT, KEPT_IN)))


def _about(clauses: list[str], cues: list[tuple[re.Pattern[str], bool]]) -> tuple[str, ...]:
    found = []
    for at, clause in enumerate(clauses):
        for cue, follows in cues:
            if not (match := cue.search(clause)):
                continue
            before = re.sub(
                rf"(?i){START}(?:leav|set|put|keep|tak)\w* ", "", clause[: match.start()]
            )
            inside = match.groupdict().get("what") or match.groupdict().get("then")
            after = OBJECT_END.sub("", clause[match.end() :])
            sides = [inside] if inside else [after, before] if follows else [before]
            if NO_THING.search(sides[0]):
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
        end = match.end() if "は" in match[0][1:5] and match[0][0] != "今" else match.start()
        themes = JAPANESE_THEME.findall(sentence[:end])
        named = [theme for theme in themes if noun_phrases(theme)]
        found += named[-1:] or [JUST_NAMED] * ("" in themes or not noun_phrases(sentence[:end]))
    return tuple(theme for theme in found if "以外" not in theme)
