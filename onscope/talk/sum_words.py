"""The words by which a question asks for a sum, in English and Japanese."""

from onscope.talk.cues import any_case, cue

WHICH = cue(
    r"""which\w*, who, where(?! (?:do|does|are) (?:we|that|i) (?:stand|leave)), winner, wins, rank,
    best, worst, name the""",
    r"どちら, どっち, どれ(?![くぐだ]), どこ, どの(?![くぐ]), 誰, 一番, 最も",
)
TOTAL = cue(
    r"""total\w*, in all, all in, (?:al)?together, combined, sum, (?:add|tot)\w* (?:\w+ ){0,3}up,
    comes? to, between them, overall, net""",
    r"合計, 総[額数量], 合わせ, あわせ, 全部で, 合算, トータル, 足[しす]",
)
AVERAGE = cue(r"averag\w+, avg, (?:the|their|our|my) mean, ^mean", r"平均")
GAP = cue(
    r"""differen\w+, gap, apart, spread, margin, by how, sav(?:e|es|ing|ings), ahead, lead,
    how (?:much|many)(?: \w+)? (?:more|less|fewer|\w+er(?= than|\W*$| is| per))""",
    r"差, 違[いう], 節約, 浮[きく]",
)
_BY = "(?:the|our|my|of|over|under|within|on|from|to|above|below|off)"
_MARK = "(?:target|goal|limit|cap|quota|allowance|ceiling|threshold|sl[ao]|capacity)"
_NO_SPAN = r"(?! (?:an?|one|the (?:year|month|whole)|\d+ (?:year|month|week))\w*\b)"
AGAINST = cue(
    rf"""left(?:over)?, remain(?:s|der)?, remaining(?! (?:two|ones)), spare, headroom,
    room(?= is| do),
    (?:more|else) (?:\w+ )?(?:do|must) (?:we|i) (?:still )?(?:need|have),
    (?:need|have) to (?:cut|shave|trim),
    (?:miss|beat|hit|m[ae][kd]?e|against)\w* (?:quota|target|goal), short(?:fall)?, to go,
    still (?:need|have|to|owe|available|free)\w*, exceed\w*, overs[hp]\w+,
    (?:over|under) (?:or|by), (?:we|i|it) (?:\w+ )?(?:over|under){_NO_SPAN}, fits?, afford, enough,
    unused,
    {_BY} (?:\w+ )?{_MARK}, (?<!to )(?<!i )(?<!we )budget""",
    r"""残[りるっ高額](?!の?[2二]), 余[りるっ裕], 足り, 不足, 超[えす過], オーバー, 予算, 目標,
    上限, 収ま, あと[何いど]""",
)
HOW_MUCH = cue(
    r"""how (?:much|many|far|long), work out, calculate, comput\w+,
    what (?:\w+ ){1,3}(?:pay|owe|spend)\w*""",
    r"""いくら, いくつ, 何 ?(?:[個件人名円時分秒日回台枚本点箱]|[A-Za-z]), ど[れの][くぐ]らい,
    どれだけ, 計算""",
)
# Sums that are not done here. To answer with another one would be to answer wrongly.
OTHER_SUM = cue(
    r"""percent\w*, ratio, proportion, fraction, (?:what|\w+'s) share, times, median,
    multipl\w+, doubl\w+, hal(?:f|ve), twice, tax, vat, discount\w*, tip, weighted, second,
    how many \w+ (?:will|would|can|do) (?:it|that) (?:take|last)""",
    r"何 ?[%倍割], 割合, 比率, パーセント, 中央値, 税込, 割引, 半分, [2二]番",
)
# "Most hours" is the highest. "Most reliable" may be either end.
_OF_A_QUANTITY = r"(?! (?:better|sense|to)\b)(?! (?!expensive)\w+(?:ent|ant|ble|ive|cal|ous|ful)\b)"
BETWEEN = cue(
    r"than, between, differen\w+, other, apart, versus, vs, lead, runner-up", r"より, 差, 違"
)
LOW = cue(
    rf"""cheap\w+, (?:less|least){_OF_A_QUANTITY}, fewe\w+, more (?:affordable|economical),
    (?:low|small|short|light|quiet|cool|cold|near|soon|earli|slimm|lean)e(?:r|st),
    (?:expires?|due|runs? out|renew\w*) first,
    on (?:price|cost)""",
    r"安, 低[いく], 少な, 短[いく], 小さ, 軽[いく], 最[小少低短]",
)
HIGH = cue(
    rf"""(?:(?<!much )(?<!many )more|most){_OF_A_QUANTITY},
    (?:high|bigg|larg|long|heavi|dear|prici|costli|busi|great|hott|loud)e(?:r|st),
    top(?! up)""",
    r"高[いく], 多[いく], 長[いく], 大き, 重[いく], 最[大多高長]",
)
SLOW, FAST = (
    cue(r"slowe(?:r|st)", r"遅"),
    cue(r"(?:fast|quick)e(?:r|st)", r"速[いく], 早[いく], 最速"),
)
BEST = cue(
    r"""best, better, winner, wins?, strong\w+, take, pick, choose, go (?:with|for),
    sav(?:e|es|ing), hir\w+, gets the, recommend, book, buy, keep, use""",
    r"良[いくか], よ[いか], いい, 得, 選, にす[べれる], 勝, 優, 採用, 内定, おすすめ",
)
WORST = cue(
    r"worst, worse, weak\w+, fix, loser, f[au]rthest, behind, miss\w*, drop, cancel, cut, replace",
    r"悪, ワースト, 直す, やめ, 解約",
)
OVER, UNDER = (
    cue(r"over, above, exceed\w*", r"超, 上回, オーバー"),
    cue(r"short, behind", r"不足, 下回, 届"),
)
MORE_IS_BETTER = cue(
    r"""revenue, sales, sold, profit\w*, salar\w+, offers?, income, scor\w+, ratings?, yield\w*,
    accuracy, throughput, uptime, conversions?, sign-?ups?, votes, earn\w*, raised""",
    r"売上, 利益, 収[入量], 年収, 給[料与], 点数, スコア, 評価, 精度",
)
LESS_IS_BETTER = cue(
    r"""pric\w+, costs?, quot(?:e|es|ed), cheap\w*, fees?, rent, bills?, latency, errors?, defects?,
    delays?, wait\w*, fail\w+, downtime, complaints, churn, waste, \d+ ?ms""",
    r"価格, 料金, 費用, 見積, 値段, 家賃, 安, 遅延, レイテンシ, エラー, 不良, 待ち",
)
PRESSING = cue(r"first, urgent\w*", r"最初, 先に, 急")
TIME_LEFT = cue(r"(?:day|week|hour)s? (?:left|to go), due in, expir\w+", r"残り ?\d+日, 期限")
A_SPEED = any_case(r"\b\d*(?:[kmg]?bps|rps|qps|fps|mph|throughput|speeds?)\b|/s(?:ec)?\b|km/h|速度")
HOLDS = cue(
    r"""share, pool, ha(?:ve|s), got, holds?, under, below, within, at (?:most|least), max\w*,
    up to,
    set aside, spend, needs?, aim\w*, allow\w*, total, takes?, carr\w+, more than, raise, reach""",
    r"以[下内上], まで, 使え, 合わせて, 合計, あります, 必要",
)
REPLACES = cue(
    r"now, (?:raised|cut|lowered|changed|up|down|dropped|increased) to", r"になり, に[増減変上下]"
)
WANTS_ADVICE = cue(r"should, suggest, recommend", r"べき, すれば, したら, おすすめ")
WHAT_IS_LEFT = cue(
    r"(?:what\W?s|what is|is|are) (?:\w+ )?left(?! to), remains?, shortfall", r"残[りる高額]"
)
SAVES = cue(r"sav(?:e|es|ing|ings)", r"節約, 浮[きく]")
GIVES_UP = cue(r"cancel\w*, cut\w*, stop\w*, quit\w*, giv\w+ up, get rid", r"解約, やめ, 削, 減ら")
A_CHOICE = cue(
    r"""choos\w+, deciding, compar\w+, shortlist\w*, options, candidates, weighing, torn, pick\w*,
    \w+(?=\W \w+\W? or \w), comes? down to""",
    r"選[びぶん], 候補, 迷, 比較, 検討",
)
WHY = cue(
    r"why, explain, how (?:do|can|could|should|to), what (?:should|can) (?:i|we) do",
    r"なぜ, どうすれば",
)
ANNOUNCES = any_case(
    r"here|(?:thanks|these|this)\b|.*(?:です|ました)[。:]?$|(?:\S+ ){0,3}\S+:$(?<! up:)"
)
BY = any_case(r"\b(?:by|another|extra|already|spent|used) \W?\d|すでに|既に|追加")
