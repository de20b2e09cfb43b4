"""What a request hands to Python or to the web, read from its words."""

import ast
import re
import unicodedata

from onscope.scope.vocabulary import SEARCHES_THE_WEB, USES_PYTHON
from onscope.state import Want
from onscope.words import words

AROUND_A_QUERY = re.compile(
    r"^\W*(?:(?:please|can you|could you|for|about|on|and)\b\W*)*"
    r"|\s(?:online|on the (?:web|internet))\W*$"
    r"|(?:,|\band)? ?\b(?:tell|show|give) me\b"
    r"|(?:について|を)?\s*(?:(?:検索し|調べ|探し)て[ぁ-ん]*)?[\s.。?？]*$",
    re.IGNORECASE,
)
ARITHMETIC = re.compile(r"[(-]*\d[\d.]*\)*(?: ?(?:\*\*|//|[-+*/%]) ?[(-]*\d(?:[\d.]*\d)?\)*)+")
AROUND_A_SUM = re.compile(
    r"use|using|python|work|calculate|compute|evaluate|tell|value|result|exact(?:ly)?|find|write"
    r"|save|計算|求|使|結果|値"
)


def uses_python(want: Want) -> bool:
    names_a_program = any(path.endswith(".py") for path in [*want.sources, *want.targets])
    return bool(USES_PYTHON.search(want.clause)) and not names_a_program


def spelled_code(want: Want, question: str) -> str:
    """Code that the request gives, or a sum that is all it asks for."""
    fenced = re.findall(r"```(?:\w*\n)?(.+?)```|`([^`]+)`", want.clause, re.DOTALL)
    after_a_colon = re.findall(r"(?:python|code|snippet):\s*(.+)", want.clause, re.I | re.DOTALL)
    given = ["".join(groups) for groups in fenced] + after_a_colon
    question = unicodedata.normalize("NFKC", question)
    if sums := ARITHMETIC.findall(question):
        rest = words(question.replace(sums[0], " ", 1))
        given += sums[:1] * all(AROUND_A_SUM.fullmatch(word) for word in rest)
    return next((code.strip() for code in given if _is_code(code.strip())), "")


def searches_the_web(want: Want) -> bool:
    return not want.sources and bool(SEARCHES_THE_WEB.search(want.clause))


def asks_something(want: Want) -> bool:
    """Then it wants an answer, and not the list of results."""
    asks = re.search(r"\b(?:what|who|when|where|which|how|why)\b|[?？]|教えて", want.clause, re.I)
    return want.question and bool(asks)


def web_query(want: Want) -> str:
    """Only the user's own words leave the machine, never the content of a file."""
    rest = " ".join(SEARCHES_THE_WEB.sub(" ", want.clause).split())
    return AROUND_A_QUERY.sub("", rest).strip(" ,、") or want.clause


def _is_code(text: str) -> bool:
    """A lone name in backticks is something that the request talks about."""
    try:
        body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return any(not isinstance(getattr(each, "value", None), ast.Name) for each in body)
