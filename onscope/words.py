"""Words as things to match on, in English and Japanese, in prose and in identifiers."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from snowballstemmer import stemmer

JAPANESE = re.compile(r"[ぁ-んァ-ヶ一-龥]")
LONGEST_WORD = 30  # letters
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-zà-öø-ÿ]+|\d+|[ァ-ヶー]{2,}|[一-龥々]+")
NUMBER = re.compile(r"(?<![A-Za-z\d_.])(?:(?<![\w-])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")
IDENTIFIER = re.compile(
    r"(?<![\w/.-])(?:\w+_\w+|[A-Za-z][a-z]+[A-Z]\w*|[A-Z]{4,}|\w+(?=\(\)))(?![\w/]|\.\w)", re.ASCII
)
DISPENSABLE = re.compile(r"\bdo without|\b(?:safe to|safely|(?:can|could) be) (?:delet|remov|drop)")

FILLER = frozenset(
    re.findall(
        r"\S+",
        """a about after again all also am an and any are as at be been before both but by can could
        d did do does each every finally for from had has have here how i if in inside into is it
        its just let ll m may me much must my need next now of on once one ones only onto or our
        out over please re s shall should so some such t than that the their them then there these
        they this those to under up us ve want was we were what when where which while who whom
        whose why will with within would you your
        何 内 中 下 私 教 全 各 次 後 前 方 事""",
    )
)
# Files are mostly written in English even where their users write Japanese.
GLOSSARY = dict(
    pair.split(":")
    for pair in re.findall(
        r"\S+",
        """ポート:port ホスト:host バージョン:version タイムアウト:timeout デバッグ:debug
        ログ:log レベル:level サーバー:server サーバ:server ユーザー:user パスワード:password
        名前:name データベース:database リトライ:retries 再試行:retries ライセンス:license
        タイトル:title 作者:author 著者:author 金額:amount 価格:price 値段:price
        数量:quantity 売上:sales 在庫:stock 点数:score スコア:score 重量:weight
        温度:temperature 気温:temperature 言語:language サイズ:size キー:key トークン:token
        コード:code メール:email 状態:status ステータス:status 件数:count 上限:limit
        キャッシュ:cache 通貨:currency 担当:owner テスト:test 費用:cost ワーカー:workers
        モード:mode テーマ:theme リージョン:region 天気:weather 電話:phone 住所:address
        アップロード:upload 有効期限:expires 期限:due 締切:due 締め切り:due 期日:due
        日付:date 未払い:unpaid 未納:unpaid 支払済:paid 支払い済:paid 下書き:draft 完了:done
        未完了:open 優先度:priority 家賃:rent 給与:salary 給料:salary 部署:department
        時間:hours 請求書:invoice 顧客:customer 取引先:client エラー:error 警告:warn
        食費:food 交通費:travel 科目:course 会社:company 職種:role 担当者:contact 都市:city
        部屋:room 泊数:nights 店:shop 誕生日:birthday 評価:rating ペット:pets 番号:number
        バッチ:batch 内線:extension メモリ:memory""",
    )
)
_GLOSSED = re.compile("|".join(sorted(GLOSSARY, key=len, reverse=True)))


def is_japanese(text: str) -> bool:
    return bool(JAPANESE.search(text))


def words(text: str) -> list[str]:
    """`maxRetries`, `max_retries` and "max retries" give the same two words."""
    found = (word.lower() for word in WORD.findall(unicodedata.normalize("NFKC", text)))
    return [word for word in found if word not in FILLER]


def terms(text: str) -> list[str]:
    """Words cut to their stems. Japanese has no spaces, so a run gives its pairs of letters."""
    found = []
    for word in words(text):
        if is_japanese(word):
            found += [word[at : at + 2] for at in range(max(1, len(word) - 1))]
            found += [_stem(GLOSSARY[known]) for known in _GLOSSED.findall(word)]
        else:
            found.append(_stem(word))
    return found


def negations(text: str) -> list[str]:
    """One word for each negated phrase: "is never read" gives "unread", 読まれていない 未読."""
    english = re.findall(r"(?:\b(?:not?|never|nothing|nobody)|n't)\b((?: \w+){1,6})", text.lower())
    japanese = re.findall(
        r"([一-龥]+)[ぁ-ん]{0,6}?(?:ない|なくな)", text.replace("いらない", "要らない")
    )
    english += re.findall(r"([a-z]+) ?されていない", text.lower())
    english += ["needed"] * bool(DISPENSABLE.search(text))
    negated = [f"un{word}" for phrase in english for word in phrase.split() if len(word) > 2]
    return negated + [f"未{word}" for word in japanese]


def overlap(text: str, wanted: Iterable[str]) -> int:
    return len(set(terms(text)).intersection(wanted))


def best_matches(texts: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """The texts that share the most terms with `wanted`; none if nothing is shared."""
    wanted = set(wanted)
    scores = {text: overlap(text, wanted) for text in texts}
    best = max(scores.values(), default=0)
    return [text for text, score in scores.items() if score == best > 0]


def contains(text: str, part: str) -> bool:
    """Whether `part` is in the text whole: 80 is not in 8080, nor `id` in `width`."""
    return bool(whole(part).search(text))


def whole(part: str) -> re.Pattern[str]:
    before = r"(?<![A-Za-z0-9_])" if re.match(r"\w", part, re.ASCII) else ""
    after = r"(?![A-Za-z0-9_])" if re.search(r"\w$", part, re.ASCII) else ""
    if re.fullmatch(r"[\d.]+", part):  # nor is 1.2 in 1.2.3, but it is in v1.2
        before, after = r"(?<!\d)(?<!\d\.)", r"(?!\.?\d)"
    return re.compile(before + re.escape(part) + after)


def clip(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if len(word) > LONGEST_WORD:
        return word  # a hash or an id has no ending to cut
    return str(stemmer("english").stemWord(word))  # a stemmer is not safe to share
