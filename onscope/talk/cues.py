"""Words that steer a talk: to one thing alone, on to the next, back, or out to the whole."""

import re


def any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def cue(whole_words: str, anywhere: str) -> re.Pattern[str]:
    """Both are patterns between commas. Japanese has no word borders, and so goes in the second."""
    words, others = (re.sub(r",\s+", "|", each) for each in (whole_words, anywhere))
    return any_case(rf"\b(?:{words})\b|{others}")


ONLY = cue(
    r"""(?<!not )focus\w*, concentrat\w+, zoom in, narrow\w*,
    st[iu]ck\w* (?:to|with)(?<!stuck with), (?<!not )only (?:\w+ ){0,2}(?:about|at|on|in|want|need),
    (?<!not )all i (?:care|can think|want|need), (?:down to|between) (?=.* (?:and|or) ),
    (?<!not )just care, ^only \w+, (?:main|sole|only|real) (?:\w+ )?(?:goal|aim|interest|question),
    (?<!not )only(?=[.,!]|$), (?<!not )purely, (?<!not )solely, confine\w*, restrict\w*, ^just \w+,
    \bi (?:just|simply) (?:want|need), (?:everything|anything) (?:else|except|but)""",
    r"""だけ(?!で[なは]|じゃ|ど), のみ, に絞, に集中, に注目, フォーカス,
    以外(?![をで]|について), 頭がいっぱい, [二2]択, 最優先, 専念, に限[っり定]""",
)
TURNS_TO = cue(
    r"""let's (?:\w+ )?(?:look|start|work|talk|tune|turn|dig|do|get), mov\w+ on, switch\w* to,
    for now, today, right now, at the moment, first, start with, next up""",
    r"""まず, 今は, 今日は, 今回は, とりあえず, 次は, に移, を見(?:たい|ていき|ましょう)""",
)
WIDENS = cue(
    r"""overall, as a whole, big(?:ger)? picture,
    (?:whole|entire|full) (?:system|chain|thing|picture|pipeline|setup),
    all (?:three|four|five|things considered|of (?:them|it|these)|the (?:metrics|numbers|factors)),
    everything(?! else| except| but), end[- ]to[- ]end, side[- ]effects?, downsides?, trade-?offs?,
    downstream, anything else, (?:step|zoom)\w* (?:back|out), on balance,
    every (?:factor|aspect|angle|metric|column|pro), pros and cons, recap, the catch,
    all (?:in all|told|together|that|this),
    all (?:of )?(?:my|our|the|th[eo]se) (?:goals|aims|criteria|requirements|constraints|priorities),
    (?:complete|full|comprehensive|holistic|rounded) (?:assessment|view|account|verdict),
    (?:complete|full|comprehensive|holistic|rounded) (?:review|evaluation|analysis|summary),
    no(?:thing| \w+) (?:left out|omitted|excluded), leave nothing, altogether,
    (?:both|two) (?:problems|issues|things|sides|ends|fronts|counts), every (?:effect|thing),
    whole (?:story|lot|package), start to finish, of (?:them )?all(?=[?.]), across the board,
    in the round, good and the bad, net (?:effect|result|win), the (?:whole )?lot""",
    r"""全体(?:と|で|的|を|像|の), 両方, 両立, 総合, まとめて(?:見|考|評価|判断|どう|、), どれも,
    ひっくるめ, トータル, 全部, すべて, 全て, [3三4四]つ(?:とも|全), 副作用, トレードオフ, 他に,
    ほかに, デメリット, 損得, 通して, 一通り, ひととおり, 総括""",
)
COMMAND = any_case(r"/scope\s+(in|out|only|reset)\b:?\s*(.*)")
# Said of a matter on a to-do list, these close it.
CLOSES = cue(
    r"""booked, solved, sorted, settled, done, decided, finished, ordered, resolved, handled,
    dealt with, merged, shipped,
    that (?:works|worked|did it), (?:works?|passe?s?|match(?:es)?|fine|green|gone) now,
    taken care of, (?:that's|that is) fixed, (?:go|going|went) with""",
    r"""(?:でき|[取撮]れ|[直治収][まりっ]{1,2}|終わ[りっ]|決ま[りっ])(?:ました|た(?!ら)),
    (?:決め|片付[きい]|済[みん]|解決し|予約し|完了し)(?:ました|[ただ](?!ら)), にします, 済み""",
)
MOVES_ON = cue(
    r"""on ?to (?:the|my|our), mov\w+ on, next up, next(?=[,:]), switch\w* to,
    (?:different|another|new|other|separate|unrelated|real) (?:bug|problem|question|thing|topic),
    (?:different|another|new|other|separate|unrelated|real) (?:issue|matter|headache|subject|note),
    anyway(?=,), more (?:urgent|pressing|important)\w*, bigger (?:fish|problem|issue|worry),
    bigger \w+(?=:), ^oh[,!]? (?:also|wait), just (?:noticed|reali[sz]ed|found out),
    next (?:job|thing|item|problem), meanwhile, before that""",
    r"""^(?:\w+,[ ])?now(?:[,:]| for| about| my| our| the(?= \w+(?: \w+)?[.,])),
    それどころ, 今見たら, それはそうと, それはさておき, ちなみに別, 先に, 次は, 次に, に移,
    それより, 続いて, 続きまして, あとは, 残るは, ところで(?!.*[か?]), 別件, 違う話, 話は?変わ""",
)
RETURNS = cue(
    r"""back (?:to|on), return\w* to, revisit, after all, on second thoughts?, earlier,
    (?:said|mentioned) at the (?:start|beginning),
    (?:scratch|forget|ignore|undo) (?:that|what i)(?= said|,), take (?:it|that) back,
    changed my mind, i was wrong""",
    r"""撤回, 取り消, やっぱり, やはり, さっき, 先ほど, 最初[にの](?:話|言), に戻[るりっ],
    話を戻""",
)
DOUBTS = cue(
    r"""worr\w+, nervous, scar(?:es|y), alarm\w+, (?:concerns|bothers) me,
    last (?:column|number|figure), afford, do(?:es|ing)? to (?:my|our|the),
    (?:what|how) about (?:my|our|the)""",
    r"""心配, 不安, 気にな, そういえば, ところで(?=.*[か?]。?$)""",
)
GOAL = cue(
    r"""wants?, needs?, target, goal, aim\w*, trying, (?:i'd|would) (?:like|love), curious,
    understand, (?:under|below|above|past) \W?\d+\w*""",
    r"""たい, 目標, には[?、], 以[上下内]""",
)
DEED = any_case(
    r"^(?:\w+[,!] )?(?:i |we |i've |just )?(?:\w{3,}ed|did|sent|got|bought|rewrote|will do)\b"
    r"|^[^、]{0,14}(?:ました|[っし]た|ます)[。、!]"
)
# An order to make or change something, as against a question or a remark.
ORDERS_WORK = any_case(
    r"^(?:(?:please|now|then|and|also|ok|just|actually|(?:can|could) you),? )*(?:add|append|apply"
    r"|build|change|clean|commit|convert|copy|count|create|delete|deploy|edit|export|extract|filter"
    r"|find|fix|format|generate|group|implement|install|list|make|merge|move|open|parse|print|read"
    r"|refactor|remove|rename|replace|rewrite|run|save|set|show|sort|split|summari[sz]e|update"
    r"|write|zip) (?!aside|on\b|of\b)"
    r"|(?:作っ|書い|[消足直移残写探]し|並べ|数え|変え|開い|見せ|まとめ|[上下]げ|(?:一覧|よう|\d\w{0,2})にし"
    r"|(?:削除|追加|保存|実行|変換|変更|作成|修正|抽出|集計|更新|実装|設定)し)て(?:ください)?[。!]?$"
    r"|読んで(?:ください)?[。!]?$"
)
# Topics may be pointed at by their place in the chain or list.
LAST_TWO = cue(
    r"""(?:last|latter|those|other) two(?! days| weeks| months| years| runs)""",
    r"""(?:後ろ|後|あと|最後|残り|そ)の[2二]つ""",
)
FIRST_TWO = cue(
    r"""the first (?:two|link|half)(?! days| weeks| months| years| runs)""",
    r"""(?:最初|前)の[2二]つ, 前半""",
)
LAST_ONE = cue(
    r"""the latter, (?:the|that) (?:last|third|final) (?:one|part|bit|link|item|point)""",
    r"""後者, [3三]つ目, 最後の(?:は|点|項目|やつ)""",
)
SECOND_ONE = cue("the second (?:one|item)", "[2二]つ目")
PLACES = {
    LAST_TWO: slice(-2, None), FIRST_TWO: slice(2), LAST_ONE: slice(-1, None),
    SECOND_ONE: slice(1, 2),
}  # fmt: skip
MONEY = cue(
    r"""cost\w*, pric\w+, bills?, pay\w*, spend\w*, expens\w+, afford\w*, cheap\w*, budget, fees?,
    money, profit\w*, margins?, invoices?, wages?""",
    r"""費, [^時年世交]代, 料金, 送料, コスト, お金, 値段, 予算, 高くつ, 原価, 利益""",
)
