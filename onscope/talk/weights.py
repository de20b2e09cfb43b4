"""What each sign counts for, in log-odds. `benchmarks/scope_fit.py` fits the sizes.

It never turns a weight round: whether a sign speaks for or against is decided here.
"""

# The user's last words on the topic lean away from it.
DISMISSED = {
    "prior": -0.0,
    "plain": 0.3,  # a wording that can mean nothing but scope
    "dismissal": 1.4,  # a wording that a request may also use: "skip"
    "leans away": 1.1,  # in any of the words on it
    "made light of": 1.2,
    "pointed at": 1.0,  # "leave that out"
    "shunned": 0.9,  # in the very clause that names it
    "then others": 1.1,
    "only others": 1.0,
    "measured": 1.2,
    "echoed": 0.8,
    "laid out": 1.3,  # in a plain chain or list
    "listed": 1.2,
    "last of note": 0.7,  # nothing after it is measured, linked or listed
    "after another": 0.8,
    "read out": 1.1,  # it recurs among figures only
    "late": -1.0,  # it came up in passing
    "code": -1.0,
    "cause": -1.0,
    "worked on": -1.0,
    "hedged": -0.9,
    "figure": -1.0,
    "moves": -0.8,
    "asked": -1.0,
    "returned to": -1.0,
    "some of them": -0.9,
}
# The user has gone on without it.
FADED = {
    "prior": -6.5,
    "last of note": 2.1,
    "ends its clause": 0.5,
    "after a change": 1.4,
    "after a but": 0.7,
    "effect": 0.4,
    "laid out": 1.2,
    "measured": 1.0,
    "last key": 1.5,  # it is the last that the pasted data measures
    "echoed": 0.7,
    "causal": 1.2,
    "money": 0.9,
    "one of a pair": 0.7,
    "compound": 1.5,
    "two turns in words": 1.2,
    "a stray question": -0.6,  # which may mean it in other words
    "two others named": 0.6,
    "all others named": 0.2,
    "only others": 1.1,
    "turns to others": 0.3,
    "moves on": 0.4,
    "another matter": 0.6,  # the user took up one that the opening set apart
    "left after work": 2.1,
    "left for another": 1.9,
    "settled": 2.2,  # it was in hand when the user said that something was done
    "closed": 1.0,
    "dismisses something": 1.4,
    "waves something off": 0.2,
    "waved off as money": 1.1,
    "read out": 1.9,
    "cause": -1.1,
    "no key": -0.8,
    "before a key": -0.7,
    "in a question": -1.7,
    "a setting": -0.8,
    "one kanji": -1.4,
    "one of many": -1.3,
    "unmoved": -1.9,  # "but the tests pass"
    "a link": -0.7,  # the opening names it twice
    "about a file": -1.2,
    "more follows": -1.7,  # a later clause tells of another change
    "late": -1.4,
    "code": -1.4,
    "only the knob named": -1.2,
    "worked on": -1.0,
    "akin": -1.0,  # a later word has the same root
    "asks of harm": -0.8,
    "asks of money": -1.2,
    "another dismissed": -2.4,
    "heeded": -1.0,
}
