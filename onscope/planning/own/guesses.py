"""Plain words that may be a value, as "saffron" is in "how much saffron is left?"."""

import re

from onscope.planning.own.catalogue import EMPTY_WORDS, Catalogue, stems
from onscope.planning.own.parameters import Parameter
from onscope.planning.own.thesaurus import alike, are_akin
from onscope.scope.english import VERB
from onscope.words import terms

MOST_GUESSES = 8
TOKEN = re.compile(r"[^\W\d_][\w'-]*|\S")
SMALL_TALK = re.compile(
    r"\w+(?:ly|n't|'ve|'re|'ll|'m)|got|left|still|right|today|current|thanks?|hi|hello|hey|call(?:ed)?"
    r"|named|look|really|quick|not|no|yet|very|more|less|whats|pls|many|units?|extra|remain\w*",
    re.IGNORECASE,
)


def guesses(parameter: Parameter, texts: list[str], tools: Catalogue) -> list[str]:
    """Runs of words that say nothing of the tools, from the first text that has any."""
    own = alike(*stems(f"{parameter.tool.name} {parameter.tool.description} {parameter.name}"))
    own = own.union(*(profile.name for profile in tools.profiles))
    runs = [_runs(text, own) for text in texts]
    strange = [[run for run in each if not set(terms(run)) & tools.known] for each in runs]
    found = next(filter(None, strange + runs), [])
    whole = " ".join(texts).lower()
    beside_its_name = [run for run in found if f"{run} {parameter.name}".lower() in whole]
    return (beside_its_name or found)[:MOST_GUESSES]


def _runs(text: str, own: set[str]) -> list[str]:
    """Each run, and then each word of them."""
    marked = (word if _may_be_a_value(word, own) else "\n" for word in TOKEN.findall(text))
    runs = [" ".join(run.split()).removesuffix("'s") for run in " ".join(marked).split("\n")]
    return list(dict.fromkeys([*filter(None, runs), *" ".join(runs).split()]))


def _may_be_a_value(word: str, own: set[str]) -> bool:
    said = set(terms(word)) - EMPTY_WORDS
    is_the_tools = any(are_akin(term, other) for term in said for other in own)
    is_plain = word.isascii() and not (VERB.fullmatch(word) or SMALL_TALK.fullmatch(word))
    return bool(said) and is_plain and not is_the_tools and not word.isdigit()
