"""Whether an answer says only what the evidence shows."""

import re
from calendar import month_name
from itertools import combinations

from onscope.evidence.quotes import names_in
from onscope.evidence.recall import EXACT
from onscope.words import NUMBER, contains, is_japanese, terms

CALENDAR = set(month_name)  # a date may be said in words
QUOTED = re.compile(r"\"([^\"\n]+)\"|`([^`\n]+)`|(?<!\w)'([^'\n]+)'(?!\w)|「([^」\n]+)」")
CLAIMS_A_DEED = re.compile(
    r"\b(?:I(?:['’]ve| have)?|we(?:['’]ve| have)?|has been|have been|successfully)(?: \w+){0,3}? "
    r"(?:created|deleted|removed|moved|renamed|updated|changed|edited|sent|fixed|saved|trashed"
    r"|tidied|cleaned|deployed|booked|written|copied|ran|executed|completed)\b|\ball done\b"
    r"|^done\W*$"
    r"|(?:削除|作成|変更|移動|送信|整理|修正|保存|実行|完了)(?:いた)?しました",
    re.IGNORECASE,
)
GIVES_UP = re.compile(
    r"\bnot (?:found|specified|mentioned|provided|stated|given|available|listed|present)\b"
    r"|\b(?:can(?:not|['’]t)|unable to|(?:do|does)(?: not|n['’]t)) (?:find|access|provide|determine"
    r"|have (?:access|the ability|enough|real)|know|contain|specify|mention|say|help|assist)"
    r"|\bno (?:information|mention|such)\b|\bI(?:['’]m| am) sorry\b|見つかりません|わかりません"
    r"|分かりません|記載がありません",
    re.IGNORECASE,
)


def unsupported(answer: str, evidence: str) -> list[str]:
    """Numbers, paths, names and quotes in the answer that are not in the evidence."""
    answer = re.sub(r"(?m)^\s*\d+[.)] ", "", answer)  # the numbering of a list claims nothing
    known = {number.replace(",", "") for number in re.findall(r"\d+(?:[.,]\d+)*", evidence)}
    known |= _derived(known)
    lowered = evidence.lower()
    missing = [n for n in NUMBER.findall(answer) if n.lstrip("-").replace(",", "") not in known]
    missing = [number for number in missing if not contains(lowered, number)]
    quotes = [match[match.lastindex or 0].rstrip(".,") for match in QUOTED.finditer(answer)]
    names = [name for name in EXACT.findall(answer) if re.search(r"[\d_./@]", name)]
    names = [name for name in names if not re.fullmatch(r"[\d.,-]+[a-z]{0,2}|e\.g|i\.e", name)]
    missing += [text for text in quotes + names if text.lower() not in lowered]
    if not is_japanese(evidence):  # else the name may be a translation
        missing += [n for n in names_in(answer) if n.lower() not in lowered and n not in CALENDAR]
    return list(dict.fromkeys(missing))


def adds_nothing(answer: str, question: str, evidence: str) -> bool:
    """An echo of the question, or words that take nothing from the evidence."""
    if re.match(r"\W*(?:yes|no|はい|いいえ)\b", answer, re.IGNORECASE):
        return bool(
            re.match(
                r"(?i)(?:please|(?:can|could|would|will) you)\b(?!.*\b(?:if|whether)\b)", question
            )
        )
    new = set(terms(answer)) - set(terms(question))
    return not (new & set(terms(evidence)) if evidence else new)


def _derived(known: set[str]) -> set[str]:
    """Sums and differences of a few numbers. Among many, anything is the sum of some two."""
    numbers = [float(each) for each in known if each.count(".") < 2 and len(each) < 16]
    if len(numbers) > 6:
        return set()
    results = [sum(numbers)]
    for first, second in combinations(numbers, 2):
        results += [first + second, abs(first - second)]
    return {f"{result:.10g}" for result in results}
