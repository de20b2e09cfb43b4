"""The English wordings that put a topic out of scope, or keep it in."""

from onscope.talk.cues import any_case

NOT = (
    r"(?:\b(?:not|no|never|nobody|(?<!n't )stop|quit|cannot|without|zero)"
    r"|n't|\b(?:dont|doesnt|isnt))"
)
GAP = (
    r"(?: (?!(?:only|just|stop|help|sure|know|think|forget|ignore|if|but|and|small|minor|trivial"
    r"|have (?!to|any))\b)[\w']+){0,4}? "
)
START = (
    r"(?:^|\b(?:and|but|so) )(?:(?:please|pls|just|let's|lets|(?:we|i)(?:'ll|'m|'re|'d)?|you|can"
    r"|will"
    r"|should|could|for now|now|ok|also|actually|like|want|going|to|rather|\w+ly|try|go ahead) )*"
)
# The speaker refuses, and does so now: "the log doesn't mention it" and "I didn't" are reports.
REFUSING = (
    rf"(?!you (?:do|never)(?!.* (?:need|have) to)|not to mention)"
    rf"{START}(?:(?:i|we|there)(?:'s| is| am| are)? )?(?:\w+ly )?"
    r"(?:(?:do|would|could|need|should|wo)(?: not|n'?t)|not|no|nobody|no one|stop|quit"
    r"|(?:prefer |(?<=rather ))(?:you|we) did(?: not|n'?t))"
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
SPEECH = r"(?:word|peep|talk|mention|comment|remark|advice|lecture|suggestion|tip|more)s?"
ANOTHER_TIME = r"(?:(?:another|some other) (?:day|time|\w+ion|thread|meeting)|later|separately)"
# Each is (cue, whether what it is about follows it). These can mean nothing but scope.
PLAINLY_OUT = [
    (
        any_case(
            rf"{REFUSING}{GAP}{MINDING}\b(?: (?:about|in|into|with|by|on|at|up)\b)*|\bnever ?mind\b"
        ),
        True,
    ),
    (
        any_case(
            rf"{START}(?:ignor|forget|disregard|skip|park)\w*(?=.* for (?:now|today|the moment))"
        ),
        True,
    ),
    (any_case(rf"{START}(?:set|put|leav)\w* aside\b"), True),
    (any_case(r"\b(?:leav|keep|left)\w* (?P<what>.+?) out of (?:it|this)\b"), False),
    (any_case(rf"{NOT} (?:something|what) (?:i|we)(?:'m|'re)?{GAP}{MINDING}\b"), False),
    (
        any_case(
            rf"{NOT}{GAP}{AT_ISSUE}\b|\b(?:aside(?! from)|to one side|on hold|on the back ?burner"
            r"|out of (?:scope|the (?:picture|discussion|equation))|off (?:the table"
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
        any_case(
            rf"{START}(?:ignor(?:e|ing)|forget(?:ting)?|disregard|park(?:ing)?|shelve|exclude|skip"
            rf"|omit"
            r"|scrap|scratch(?! that| what)|leave out"
            r"|drop(?!.* (?:to|by) )|freeze|done with|enough (?:about|of|on"
            r"|with)"
            r"|spare me|(?:don't|do not) touch)\b(?: about\b)?"
            r"|\b(?:regardless of|who cares about|(?:can|will|'ll) live with|writ\w+ off"
            r"|giv\w+ up on)\b"
        ),
        True,
    ),
    (any_case(rf"^(?!.*(?:{NOT}|ignor|forget)).*\beverything (?:except|but|other than)\b"), True),
    (any_case(r"^no (?P<what>.+?) (?:comments?|advice|feedback|talk|suggestions|tips)\b"), True),
    (any_case(rf"(?:^no|^not|\bwithout){GAP}{SPEECH} (?:about|of|on)\b"), True),
    (any_case(r"^not (?:on|about|the)\b(?=(?: [\w-]+){1,3}$)"), True),
    (
        any_case(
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
        any_case(
            rf"{NOT}{GAP}(?:ignor|forget|exclud|drop|overlook|skip|disregard|neglect"
            rf"|los(?=e sight))\w*"
            r"(?: about| sight of)?|\b(?:i|we) (?:do|also|still) care about|\bkeep an eye on"
            r"|\bbring back|^factor in|\b(?:include|consider)(?=.* (?:too|again|as well))"
        ),
        True,
    ),
    (
        any_case(
            rf"(?:(?:^|\b(?<!n't )(?<!not ))(?:bring|put|add|take|keep) )(?P<what>.*?) "
            r"(?:back(?! ?burner)|into account"
            rf"|in (?:mind|scope|view))\b|{NOT} (?:leave|set|put) (?P<then>.*?) (?:out|aside)\b"
            r"|\b(?:is|are) (?:(?:still|back|also) )?(?:in scope|not out of scope|not irrelevant"
            r"|a hard limit)|\b(?:still|also) (?:important|relevant)|\b(?:still|also|does) matters?"
            r"|\bmatters? (?:too|again|as much|just as)|\b(?:must|has to|needs to) (?:stay|remain"
            r"|not(?! appear| be \w+ed))"
        ),
        False,
    ),
]
