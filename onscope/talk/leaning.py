"""Whether words lean towards a thing or away from it, whatever their order.

A word of heeding that is denied ("no interest") leans away, and so does a word of shunning that
is not ("falls outside"). Both are weak signs, which the weights put in their place.
"""

import re

from onscope.talk.cues import cue

DENIAL = cue(
    r"""not?, never, nobody, nothing, none, neither, cannot, dont, stop, quit, mistake, without,
    zero, hardly""",
    r"""n['’]t\b, (?<![方た])(?<![方う]が)な[いくし](?!か[もが心不]), ません, へん,
    [ぁ-ん](?<!ま)ず(?![っれつ]), [らわせ]ん[でしか。]""",
)
HEEDING = cue(
    r"""car(?:e|es|ing), minds?, worr\w+, interest\w*, counts?, consider\w*, speak, talk\w*,
    mention\w*, discuss\w*, advi[cs]e, hear, lectur\w+, matters?, importan\w+, necessary,
    relevan\w+, includ\w+, bother\w*, troubl\w+,
    concern\w*, sweat, fuss\w*, dwell, weigh, priorit\w+, issue,
    problem, object, account, needs?, wants?, think\w*, comment\w*, scope, agenda, factor, touch,
    bring, essential, critical, vital, remind\w*, business, job, question, asking, focus, goal,
    bearing, fazes?, difference, subject, rather, (?<=is )about$, (?<=are )about$, point, purpose,
    topic, place, department, remit, brief, headache, consequence, constraint""",
    r"""言及, 気に, 考え, 考慮, 心配, 重要, 重視, 大事, 大切, 問題, 必要, 構[わい], かま[わいへ],
    含め, 触れ, 材料, 困, 議論, 論点, 本題, 主題, 目的, 対象, 範囲, 知ったこと, 持ち出, 興味, 関心,
    関係, [言問][わい], 見[なまて], 扱, 評価, 検討, 優先, 入れ, 要[らり], い[らり](?=[なまん])""",
)
SHUNNING = cue(
    r"""ignor\w+, disregard\w*, omit\w*, overlook\w*, neglect\w*, forget\w*, skip, exclud\w+,
    parked, drop(?:ped)? (?:it|that|them|em), aside, irrelevant, immaterial, moot, refrain,
    defer\w*, postpon\w+, shelv\w+, spare (?:me|us), off (?:the|my|our) (?:list|agenda|plate|table),
    out of (?:it|this|your), who cares, so be it, live with, peace, unlimited,
    some(?:one|body) else, damned, go hang, screw, idc, resigned, non-\w+, cross\w* \w+ off, ditch,
    nix, let (?:it|that) go, given up, past caring, pretend, nor there, moving on from, veto\w*,
    rul\w+ out, cross\w* (?:off|out), strike, scratch(?! that| what), no-go, non-?starter,
    out of the (?:running|question|race), (?:is|are|'s) out$, meaningless, not a word,
    (?:falls?|lies?|is) outside (?:the|this|my|our), subject closed,
    \w+(?<!\bit)(?<!that)['’]s (?:problem|headache|job|call|business|department|lookout|worry)""",
    r"""控え(?!め), [他別]の?(?:部署|部門|チーム|担当|話|件|機会), 所管, 目をつ[ぶむ], 割り切,
    覚悟, 承知の, 不問, 不要, 無用, 見送, 除[いき外く], 省[いき], 脇に, 無視, 忘れ,
    [置お]いと(?!いた), 置いて(?!おいた), 抜き, 外[しすせ], どうでも, [仕し][方か]た?[がの]?な,
    しょうが, 諦め, あきらめ, 後回し, 保留, 放っ, ほっと, スルー, 織り込, ノータッチ, 伏せ, 禁句,
    ナシ, なしで, 却下, 無理, ノーカ, 脱落, 候補から, やめ[まてとる], パス(?![ワタポ]),
    消え(?:ま|た)""",
)
# These often go with a dismissal, and often with a plain remark.
MAKES_LIGHT = cue(
    r"""leav(?:e|ing), whatever, accept\w*, fine, free, cover(?:s|ed|ing), pay(?:s|ing), handl\w+,
    deals?, separate\w*, another, elsewhere, later, wait, settled, sorted, fixed, done, meh,
    stuck with, plenty, approved, unavoidable, (?:its|their) own, next (?:year|month|quarter),
    happy to, hell, pocket change, peanuts, negligible, trivial, cheap, future, can go,
    what it (?:likes|wants|is), anyway, regardless, locked, frozen, given, bygones, someday,
    overnight, happily, luckily, thankfully, gladly, rounding error,
    i can (?:take|handle|stand|bear|absorb), included in, bridge, shrug\w*, harmless, tolerable,
    acceptable, ok, okay, expected, bearable, worth it, to death, spare, abundant, no longer, gone,
    moved out, sunk""",
    r"""[はも](?:もう)?(?:いい|ええ|結構|大丈夫), 別[でに途], 任せ, 持ち, 無料, 定額, 来年, 済み,
    許容, 我慢, 結構, 誤差, 微々, なんて, 知らん, 好きなだけ, いくらでも, 平気, 潤沢, 余裕, 余っ,
    十分, 全額, 補助, タダ, 慣れ""",
)
HANDS_OVER = cue(
    r"""team, department, committee, board, legal, finance, hr, ops, marketing, management, boss,
    landlord, client, accountant, company, employer, vendor, colleague, insurance, some(?:one|body),
    theirs?""",
    r"""\w(?<!\bit)(?<!that)(?<!let)(?<!here)['’]s \w+$, 先方, 会社, 部署, [部課]が, 担当, 上司,
    業者, 経理, 人事, [親社]持ち, 側[でがの], 領分""",
)
OF_THE_TALK = cue(
    r"""please, pls, today, for now, here, thread, topic, conversation, discussion, review, talk,
    ticket, enough, i know, aware""",
    r"""話, 件, 今[回日は], 論点, 議題, ください, いったん, 一旦, 承知""",
)
# These speak for keeping a thing in view.
TROUBLE = cue(
    r"""hurts?, sore, ach\w+, pain\w*, kill\w+, hates?, angry, furious, upset, complain\w*,
    threat\w+, awful, terrible, unusable, unbearable, worse, worr\w+, scar\w+, barely, struggl\w+,
    broke\w*, dying, died, shock\w*, bites?, biting, mad, nuts, crazy, tight, run(?:s|ning)? out,
    nightmare, dread\w*, afraid, nervous, bad, serious, danger\w*, bleed\w*, blood\w*, sick, ill,
    tired, exhausted, cr(?:y|ied|ying), warn\w+, nag\w*, unhappy, annoy\w+, fail\w*, crash\w*,
    spik\w+, throb\w+, ruin\w+, police, paged, too (?:\w+),
    (?:is|are|'s) (?:\w+ ){0,2}(?:problem|bottleneck)""",
    r"""痛, つら, 辛, 困, 悩, 苦情, 怒, 心配, 不安, ひど, 限界, すぎ, だらけ, てしま, ちゃっ,
    てきた, てきま, 言われ, 驚, 厳し, カツカツ, ギリギリ, ぎりぎり, きつ, しんど, 怖, こわ, まずい,
    やば, そうにな, 足りな, 悲鳴, 泣""",
)
INSISTS = cue(
    r"""too, also, again, still, as (?:much|well), most, main, key, real, every, precious, crucial,
    own, must, wants?, needs?, watch\w*, back, in$, mind$""",
    r"""一番, いちばん, 肝心, たい, [^でて]も(?![うっ]), 込み, やはり, 譲れ""",
)
# A report, a complaint, a condition or a matter of degree is no instruction.
HEDGES = cue(
    r"""not (?:\w+ )?(?:only|just), (?:did|had|was|were)n['’]t, if, unless, sure, yet, wish, told,
    small""",
    r"""\b(?:i|we) (?:have|need) to\b, \bwant (?:the|any|more)\b, n['’]t (?:know|understand),
    わから, 分から, たくな, ^you (?:never|do),
    \bdoes(?:n['’]t| not) (?:mention|include|consider|discuss), だけ[でじ], かった, でした, たら,
    ないと, いけな, ように, までは, ていました""",
)


def leaning(clause: str) -> int:
    """1 towards, -1 away, and 0 if the words do not tell."""
    heeds, shuns = HEEDING.search(clause), SHUNNING.search(clause)
    if len(DENIAL.findall(clause)) % 2 == 0:
        return -1 if shuns else int(bool(heeds))
    return -1 if heeds and not (shuns and _governs(clause, shuns)) else int(bool(shuns))


def _governs(clause: str, word: re.Match[str]) -> bool:
    """A denial comes just before its word in English, and just after it in Japanese."""
    start, end = word.span()
    near = clause[max(0, start - 20) : start] if word[0].isascii() else clause[end : end + 9]
    return bool(DENIAL.search(near))
