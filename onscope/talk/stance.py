"""Whether a sentence waves something off, wherever in it the thing is named.

A word of heeding that is denied ("no interest") dismisses, and so does a word of shunning that
is not ("falls outside"). It is a weak sign, so it is only applied to a known side effect.
"""

import re

from onscope.talk.cues import any_case
from onscope.talk.grammar import is_question
from onscope.talk.rulings import REPORTS

DENIAL = r"(?:\b(?:not|no|never|nobody|cannot|dont|stop|mistake|wrong|without)|n['’]t)\b"
BETWEEN = r"(?: (?:an?|any|to|be|so|very|at all|really|much|that|need|needs|have to|want|my|our))*"
HEEDING = (
    r"(?:care|mind|worry|worried|interest(?:s|ed)?|count|consider|speak|talk|mention|discuss"
    r"|advi[cs]e|hear|lectures?|matters?|important|necessary|relevant|include|bother\w*|concern\w*"
    r"|sweat|fuss\w*|dwell|weigh|priority|issue|problem|object|optimi[sz]e|account)"
)
UNHEEDED = any_case(
    rf"{DENIAL}{BETWEEN} {HEEDING}\b"
    r"|(?:言及|気に|考え|考慮|心配|重要|重視|問題|必要|構[わい]|かま[わい]|含め|触れ|判断材料)"
    r"(?:[はもに]|では|じゃ)?(?:し|あり|な[らり])?(?:な[いく]|ません)"
)
SHUNS = any_case(
    r"\b(?:ignore|disregard|omit|irrelevant|immaterial|moot|(?:falls?|lies?) outside|refrain"
    r"|defer(?:red)?|postponed?|shelved?|so be it|off (?:the|my|our) (?:list|agenda|plate)"
    r"|(?:i|we)(?: accept|(?:'m|'re| am| are) (?:fine|ok|okay) with)"
    r"|(?:separate|another|other) (?:team|committee|department|ticket|review))\b"
    r"|控え(?!め)|[他別]の?(?:部署|部門|チーム|担当)|所管|目をつ[ぶむ]|割り切|覚悟|承知の上|不問"
    r"|不要|無用|見送|除[いき]|省き|脇に|別で"
)
DENIED = any_case(rf"{DENIAL}|な[いく]|ません")
# A report, a complaint, a condition or a matter of degree is no instruction.
HEDGES = any_case(
    r"\b(?:only|just|(?:did|had|was|were)(?:n['’]t)?|if|unless|enough|sure|but|yet|told)\b"
    r"|^you (?:never|do)|\bdoes(?:n['’]t| not) (?:mention|include|count|consider|discuss)"
    r"|だけ|かった|でした|たら|なら(?!な)|わけ|ないと|いけ|けど|ように"
)
CLAUSE_BORDER = re.compile(r"[,;、]| and | so ")


def waves_off(sentence: str) -> bool:
    if is_question(sentence) or HEDGES.search(sentence) or REPORTS.search(sentence):
        return False
    votes = set()
    for clause in CLAUSE_BORDER.split(sentence):
        if UNHEEDED.search(clause):
            votes.add(len(DENIED.findall(clause)) == 1)
        elif SHUNS.search(clause):
            votes.add(not DENIED.search(clause))
        elif re.search(rf"(?i)\b{HEEDING}\b", clause):
            votes.add(False)  # "I don't mind a, b is the issue"
    return votes == {True}
