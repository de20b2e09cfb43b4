"""Words that steer a talk: to one thing alone, on to the next, back, or out to the whole."""

import re


def any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ONLY = any_case(
    r"(?<!not )\b(?:focus\w*|concentrat\w+|zoom in|narrow\w*|st[iu]ck\w* (?:to"
    r"|with)(?<!stuck with)|only (?:\w+ ){0,2}"
    r"(?:about|at|on|in|want|need)|all i care|just care|^only (?:the|my|our)"
    r"|only(?=[.,!]|$)|purely|solely|confine\w*|restrict\w*"
    r"|^just \w+|\bi (?:just|simply) (?:want|need)|(?:everything|anything) (?:else"
    r"|except|but))\b"
    r"|だけ(?!で[なは]|じゃ|ど)|のみ|に絞|に集中|に注目|フォーカス|以外"
)
TURNS_TO = any_case(
    r"\b(?:let's (?:\w+ )?(?:look|start|work|talk|tune|turn|dig|do|get)|mov\w+ on|switch\w* to"
    r"|for now|today|right now|at the moment|first|start with|next up)\b"
    r"|まず|今は|今日は|今回は|とりあえず|次は|に移|を見(?:たい|ていき|ましょう)"
)
WIDENS = any_case(
    r"\b(?:overall|as a whole|big(?:ger)? picture|(?:whole|entire"
    r"|full) (?:system|chain|thing|picture"
    r"|pipeline|setup)|all (?:three|four|five|things considered|of (?:them|it|these)|the (?:metrics"
    r"|numbers|factors))|everything(?! else| except| but)"
    r"|end[- ]to[- ]end|side[- ]effects?|downsides?"
    r"|trade-?offs?|downstream|anything else|(?:step|zoom)\w* (?:back|out)|on balance"
    r"|every (?:factor|aspect|angle|metric|column|pro)|pros and cons|recap|the catch|all (?:in all"
    r"|told|together|that|this)"
    r"|(?:complete|full|comprehensive|holistic|rounded) (?:assessment|view|account|verdict|review"
    r"|evaluation|analysis|summary)|no(?:thing| \w+) (?:left out|omitted|excluded)|leave nothing"
    r"|altogether|both (?:problems|issues|things|sides)|the (?:whole )?lot)\b"
    r"|全体(?:と|で|的|を|像|の)|両方|両立|総合|まとめて(?:見|考|評価|判断|どう|、)|どれも"
    r"|ひっくるめ|トータル|全部|すべて|全て"
    r"|[3三4四]つ(?:とも|全)|副作用|トレードオフ|他に|ほかに"
)
COMMAND = any_case(r"/scope\s+(in|out|only|reset)\b:?\s*(.*)")
# Said of a matter on a to-do list, these close it.
CLOSES = any_case(
    r"\b(?:booked|solved|sorted|settled|done|decided|finished|ordered|resolved|handled|dealt with"
    r"|that (?:works|worked|did it)|(?:works?|passe?s?|match(?:es)?|fine|green|gone) now"
    r"|taken care of|(?:that's|that is) fixed|(?:go|going|went) with)\b"
    r"|(?:でき|[取撮]れ|[直治収][まりっ]{1,2}|終わ[りっ]|決ま[りっ]|決め|片付[きい]|済[みん]"
    r"|解決し|予約し|完了し)(?:ました"
    r"|[ただ](?!ら))|にします|済み"
)
MOVES_ON = any_case(
    r"\b(?:on ?to (?:the|my|our)|mov\w+ on|next(?: up|[,:])|switch\w* to)|^(?:\w+, )?now(?:[,:]"
    r"| for| about| my| our| the(?= \w+(?: \w+)?\.))"
    r"|\b(?:different|another|new|other|separate|unrelated|real) (?:\w+ )?(?:bug|problem|question"
    r"|thing|topic|issue|matter|headache|subject|note)|\banyway,"
    r"|次は|次に|に移|それより|続いて|続きまして|あとは|残るは|ところで(?!.*[か?])|別件|違う話"
    r"|話は?変わ"
)
RETURNS = any_case(
    r"\b(?:back (?:to|on)|return\w* to|revisit|after all|second thoughts?|earlier|(?:said"
    r"|mentioned) at the (?:start|beginning)"
    r"|(?:scratch|forget|ignore|undo) (?:that|what i)(?= said|,)"
    r"|take (?:it|that) back|changed my mind|i was wrong)\b|撤回|取り消"
    r"|やっぱり|やはり|さっき|先ほど|最初[にの](?:話|言)|に戻[るりっ]|話を戻"
)
DOUBTS = any_case(
    r"\b(?:worr\w+|nervous|scar(?:es|y)|alarm\w+|(?:concerns|bothers) me|last (?:column|number"
    r"|figure)|afford|do(?:es|ing)? to (?:my|our|the)|(?:what"
    r"|how) about (?:my|our|the))"
    r"|心配|不安|気にな|そういえば|ところで(?=.*[か?]。?$)"
)
# A question in these words may be about a side effect under another name.
HARM = any_case(
    r"\b(?:hurt|harm\w*|safe\w*|risk\w*|damag\w+|suffer\w*|wors\w+|bad for|won't|worth the"
    r"|complain\w*|pain\w*)\b|悪影響|負担|危|痛|傷[むみん]|苦情|悪化|(?:ない|ません)(?:か|\?)"
)
MONEY = any_case(
    r"\b(?:cost\w*|pric\w+|bills?|pay\w*|spend\w*|expens\w+|afford\w*|cheap\w*|budget|fees?"
    r"|money)\b"
    r"|費|[^時年世交]代|料金|送料|コスト|お金|値段|予算|高くつ|原価"
)
