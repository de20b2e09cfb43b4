"""Which way the user wants a figure to go: by a limit, by a wish, or by common usage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from onscope.llm import Message
from onscope.talk.cues import any_case
from onscope.talk.grammar import is_question, noun_phrases, sentences
from onscope.talk.pastes import narrow, own_words
from onscope.talk.spelling import Lexicon
from onscope.words import NUMBER, terms

MESSAGES_BACK = 40
# "To cut the wait" is a wish. "It cuts the wait" and "should I cut it?" are not.
_TO = r"\b(?:to|how (?:do|can) (?:i|we)|help(?: me| us)?) "
_FOR = r"\b(?:for|wants?|needs?|like|to get|chasing) (?:an? |the )?(?:\w+ly |much )?"
_IT = r"(?P<what>[^,.;?]{1,40}?)"
WISHES = {
    True: any_case(
        rf"(?:{_TO}(?:raise|increase|boost|lift|grow|maximi[sz]e)|{_FOR}(?:more|high\w*|bigger))"
        rf" (?P<object>[^,.;?]+)|{_TO}(?:get|bring|push) {_IT} up\b"
        r"|(?P<subject>[^,.;?]+) (?:is|are) (?:\w+ )?too (?:low|small)"
        r"|(?P<theme>[^、。をが]+)[をが](?:もっと)?(?:上げ|増やし?|高め|伸ばし?)(?:たい|[るす]には)"
    ),
    False: any_case(
        rf"(?:{_TO}(?:lower|reduce|cut|halve|shrink|shorten|minimi[sz]e)|{_FOR}(?:less|fewer|low\w*"
        rf"|smaller|shorter)) (?P<object>[^,.;?]+)|{_TO}(?:get|bring|keep) {_IT} down\b"
        r"|(?P<subject>[^,.;?]+) (?:is|are) (?:\w+ )?too (?:high|big|long)"
        r"|(?P<theme>[^、。をが]+)[をが](?:もっと)?(?:下げ|減らし?|抑え|縮め)(?:たい|[るす]には)"
    ),
}
_FIGURE = rf"[$¥€£]?({NUMBER.pattern})"
LIMITS = {
    True: any_case(rf"\b(?:above|over|at least) {_FIGURE}|{_FIGURE}\w{{0,3}}?%?以上"),
    False: any_case(rf"\b(?:below|under|at most|within) {_FIGURE}|{_FIGURE}\w{{0,3}}?%?以[下内]"),
}
DEMANDS = any_case(r"\b(?:must|needs?|ha(?:s|ve) to|wants?|keep|target|goal|aim)\b|たい|必要|目標")
# Words whose direction goes without saying. Any other needs a word from the user.
USUALLY = {
    True: set(terms("throughput accuracy recall precision yield revenue profit hit conversion")),
    False: set(terms("latency error cost noise wait defect failure lag delay waste churn")),
}


@dataclass(frozen=True)
class Aim:
    up: bool | None = None
    limit: str = ""

    def is_met_by(self, value: float) -> bool:
        limit = float(self.limit.replace(",", ""))
        return value >= limit if self.up else value <= limit


def aim_for(key: str, topic: str, lexicon: Lexicon, messages: Sequence[Message]) -> Aim:
    """The latest limit, or else the latest wish. `key` is the topic's spelling in the data."""
    words = lexicon if topic else Lexicon({key: []})
    aims = [*_aims(topic or key, words, messages[-MESSAGES_BACK:])]
    usual = [Aim(up) for up, known in USUALLY.items() if known & set(terms(f"{key} {topic}"))]
    found = [aim for aim in aims if aim.limit] or aims or usual * (len(usual) == 1)
    return found[-1] if found else Aim()


def _aims(name: str, lexicon: Lexicon, messages: Sequence[Message]) -> Iterator[Aim]:
    was_asked = False
    for message in messages:
        is_users = message["role"] == "user"
        said = sentences(narrow(own_words(message["content"]))[:2000])
        for sentence in said:
            named = lexicon.find(sentence)
            # The assistant's "Below 18%." sets a limit too, if the user had asked for one.
            demands = DEMANDS.search(sentence) if is_users else was_asked
            if demands and (named == [name] or not (named or is_users)):
                for up, limit in LIMITS.items():
                    yield from (Aim(up, m[1] or m[2]) for m in limit.finditer(sentence))
            for up, wish in WISHES.items() if is_users else ():
                for match in wish.finditer(sentence):
                    about = noun_phrases(next(filter(None, match.groups())))
                    nearest = about[:1] if match["object"] else about[-1:]
                    if lexicon.find(" ".join(nearest)) == [name]:
                        yield Aim(up)
        was_asked = is_users and any(is_question(s) and lexicon.find(s) == [name] for s in said)
