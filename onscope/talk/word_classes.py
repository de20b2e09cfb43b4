"""Words that name no thing, whatever the subject."""

import re

from onscope.words import FILLER


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _with_forms(verbs: str) -> frozenset[str]:
    return frozenset(
        form
        for verb in verbs.split()
        for stem in (verb.removesuffix("e"), verb + verb[-1])
        for form in (verb, verb + "s", stem + "ed", stem + "ing")
    )


def _with_degrees(adjectives: str) -> frozenset[str]:
    return frozenset(
        form
        for word in adjectives.split()
        for stem in (re.sub("y$", "i", word.removesuffix("e")), word + word[-1])
        for form in (word, stem + "er", stem + "est")
    )


CHANGES = _with_forms(
    """raise lower increase decrease reduce improve rise fall drop grow shrink climb change add cut
    boost double halve suffer worsen bump"""
) | word_set(
    """up down more less fewer higher bigger larger smaller longer shorter faster slower better
    worse rose fell grew darker hotter"""
)
# Seldom nouns, though their forms in -ing often are.
VERBS = frozenset(
    form
    for form in _with_forms(
        """eat settle create produce remove lose send buy sell learn teach arrive annoy ruin wreck
        kill attract encourage prevent require allow enable avoid threaten irritate disturb inflate
        bloat destroy generate consume deliver suggest recommend explain describe happen appear
        become begin continue remain fail complain solve hate enjoy prefer expect believe
        wonder notice understand remember ask speak shred sharpen soften weaken strengthen
        tighten widen deepen govern dictate extend expand accelerate suppose bother"""
    )
    if not form.endswith("ing")
) | word_set(
    "ate drew sent bought sold lost became began wrote broke said told thought found doing"
)
ADJECTIVES = _with_degrees(
    """big small large tiny huge long short tall wide narrow thick thin heavy strong weak quick slow
    tight loose sharp poor rich dirty loud quiet bright dense deep easy nice lovely great fine
    cheap stiff safe happy"""
) | word_set(
    """extra constant horrible awful terrible pretty overdue alive awake away further forever far
    course afterwards upon across behind beyond towards toward during until despite instead maybe
    perhaps"""
)
NEVER_IN_A_NAME = (
    FILLER
    | CHANGES
    | VERBS
    | ADJECTIVES
    | _with_forms(
        """go get make take look see try tune use want need think know seem keep let mean give say
        tell track watch measure compare choose consider care focus ignore forget leave help hope
        turn affect influence determine depend matter involve include monitor optimize optimise
        adjust tweak decide balance investigate bring come feel put shorten lengthen hurt cause
        push juggle"""
    )
    | word_set(
        """goes gone went got gave took kept whatever made being having not no nor very too quite
        either neither between against versus vs because since though although whether through via
        per without around like well today currently ultimately eventually directly indirectly
        mostly mainly really actually basically probably usually largely strongly finally still
        already other another thing things stuff everything anything something nothing rest else two
        three four five several many few good bad high low ok okay yes hi hello thanks he she him
        her his way bit lot relationship relation link effect effects setup side part aside
        alone altogether entirely completely anymore sort out first last whole right honestly
        frankly seriously simply totally never always even ever yet rather however anyway behind hmm
        ugh oh off monday tuesday wednesday thursday friday saturday sunday tomorrow yesterday
        tonight least most often whenever somehow lol tho btw"""
    )
)
JAPANESE_NON_NAMES = re.compile(
    r"(?:最近|一番|未満|今回|今日"
    r"|今|現在|最初|最後|最終的|一旦|当面|以下|以上|両方|全部|全体|関係|関係性|影響し?"
    r"|話|件|方"
    r"|[上下増減伸変決繋高低良悪多少見考気]|順|順番|私|僕|自分|他|次|結果|結果的|問題|流れ|構造"
    r"|構成|仕組み|システム|指標|要素|観点|間|的|[上下]がり|一方|反面|本件|議題|悩み|両立|場合"
    r"|(?:増加|減少|向上|低下|上昇|悪化|改善)し?"
    r"|[一-龥]い|他方|理解|左右し?"
    r"|決め|増え|減り|不安|課題|大変|圧迫|両方.*|心配|相談|\d.*)"
)
