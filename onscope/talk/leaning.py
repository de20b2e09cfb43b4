"""Whether words lean towards a thing or away from it, whatever their order.

A word of heeding that is denied ("no interest") leans away, and so does a word of shunning that
is not ("falls outside"). Both are weak signs, which the weights put in their place.
"""

import re

from onscope.talk.cues import any_case

DENIAL = any_case(
    r"\b(?:not?|never|nobody|nothing|none|neither|cannot|dont|stop|quit|mistake|without|zero"
    r"|hardly)\b|n['’]t\b|(?<![方た])(?<![方う]が)な[いくし]|ません|へん"
    r"|[ぁ-ん](?<!ま)ず(?![っれつ])"
    r"|[らわせ]ん[でしか。]"
)
HEEDING = any_case(
    r"\b(?:car(?:e|es|ing)|minds?|worr\w+|interest\w*|counts?|consider\w*|speak|talk\w*|mention\w*"
    r"|discuss\w*|advi[cs]e|hear|lectur\w+|matters?|importan\w+|necessary|relevan\w+|includ\w+"
    r"|bother\w*|concern\w*|sweat|fuss\w*|dwell|weigh|priorit\w+|issue|problem|object|account"
    r"|needs?|wants?|think\w*|comment\w*|scope|agenda|factor|touch|bring|essential|critical|vital"
    r"|remind\w*|business|job|question|asking|focus|goal|bearing|fazes?|difference|subject|rather"
    r"|headache|consequence|constraint)\b"
    r"|言及|気に|考え|考慮|心配|重要|重視|大事|大切|問題|必要|構[わい]|かま[わいへ]|含め|触れ|材料"
    r"|困"
    r"|議論|知ったこと|持ち出|興味|関心|関係|[言問][わい]|見[なまて]|扱|評価|検討|優先|入れ"
    r"|要[らり]"
    r"|い[らり](?=[なまん])"
)
SHUNNING = any_case(
    r"\b(?:ignor\w+|disregard\w*|omit\w*|overlook\w*|neglect\w*|forget\w*|skip|exclud\w+|parked"
    r"|drop(?:ped)? (?:it|that|them|em)|aside|irrelevant|immaterial|moot|refrain|defer\w*"
    r"|postpon\w+"
    r"|shelv\w+|spare (?:me|us)|off (?:the|my|our) (?:list|agenda|plate|table)|out of (?:it|this"
    r"|your)"
    r"|who cares|so be it|live with|peace|unlimited|some(?:one|body) else|damned|go hang|screw|idc"
    r"|resigned|non-\w+|cross\w* \w+ off|ditch|nix|let (?:it|that) go|given up|past caring|pretend"
    r"|nor there|(?:falls?|lies?|is) outside (?:the|this|my|our)|subject closed"
    r"|\w+(?<!\bit)(?<!that)['’]s (?:problem|headache|job|call|business|department|lookout"
    r"|worry))\b"
    r"|控え(?!め)|[他別]の?(?:部署|部門|チーム|担当|話|件|機会)|所管|目をつ[ぶむ]|割り切|覚悟"
    r"|承知の|不問"
    r"|不要|無用|見送|除[いき外く]|省[いき]|脇に|無視|忘れ|[置お]いと|置いて|抜き|外[しすせ]"
    r"|どうでも"
    r"|[仕し][方か]た?[がの]?な|しょうが|諦め|あきらめ|後回し|保留|放っ|ほっと|スルー|織り込"
    r"|ノータッチ|伏せ|禁句"
    r"|ナシ|なしで"
)
# These often go with a dismissal, and often with a plain remark.
MAKES_LIGHT = any_case(
    r"\b(?:leav(?:e|ing)|whatever|accept\w*|fine|free|cover(?:s|ed|ing)|pay(?:s|ing)|handl\w+"
    r"|deals?"
    r"|separate\w*|another|elsewhere|later|wait|settled|sorted|fixed|done|meh|stuck with|plenty"
    r"|approved|unavoidable|(?:its|their) own|next (?:year|month|quarter)|happy to|hell)\b"
    r"|[はも](?:もう)?(?:いい|ええ|結構|大丈夫)|別[でに途]|任せ|持ち|無料|定額|来年|済み|許容|我慢"
)
# A report, a complaint, a condition or a matter of degree is no instruction.
HEDGES = any_case(
    r"\b(?:not (?:\w+ )?(?:only|just)|(?:did|had|was|were)n['’]t|if|unless|sure|yet|wish|told"
    r"|small)\b"
    r"|\b(?:i|we) (?:have|need) to\b"
    r"|\bwant (?:the|any|more)\b|n['’]t (?:know|understand)|わから|分から|たくな|^you (?:never|do)"
    r"|\bdoes(?:n['’]t| not) (?:mention|include|consider|discuss)"
    r"|だけ[でじ]|かった|でした|たら|ないと|いけな|ように|までは|ていました"
)


def leaning(clause: str) -> int:
    """1 towards, -1 away, and 0 if the words do not tell."""
    heeds, shuns = HEEDING.search(clause), SHUNNING.search(clause)
    if len(DENIAL.findall(clause)) % 2 == 0:
        return -1 if shuns else int(bool(heeds))
    return -1 if heeds and not (shuns and _governs(clause, shuns)) else int(bool(shuns))


def _governs(clause: str, word: re.Match[str]) -> bool:
    """A denial comes just before its word in English, and just after it in Japanese."""
    start, end = word.span()
    near = clause[max(0, start - 20) : start] if word[0].isascii() else clause[end : end + 9]
    return bool(DENIAL.search(near))
