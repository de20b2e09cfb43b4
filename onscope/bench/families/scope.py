"""Talks that narrow from three offers to two, and end by asking for a comparison."""

from dataclasses import dataclass
from random import Random

from onscope.bench.task import Family, Task

FIRMS = ["Alderon", "Brightway", "Corvane", "Dunmore", "Evercrest", "Fenwick", "Halcyon", "Kestrel"]
TRADES = [
    ("moving company", "引っ越し業者"),
    ("caterer", "ケータリング業者"),
    ("roofer", "屋根の修理業者"),
    ("print shop", "印刷会社"),
]


def _number(value: int) -> str:
    """Match this number, with or without separators, but not as part of another."""
    digits = f"{value:,}".replace(",", "[, ]?")
    return rf"(?<!\d)(?<!\d[.,]){digits}(?:\.0+)?(?!\d|[.,]\d)"


@dataclass(frozen=True)
class Talk:
    """The firms `a` and `b` are compared in the end. `aside` is not, though it is the cheapest."""

    a: str
    b: str
    aside: str
    prices: dict[str, int]
    trade: tuple[str, str]
    wording: int  # the last of the four is Japanese

    def turns(self, *exchanges: tuple[str, str, str, str]) -> list[tuple[str, str]]:
        """The opening, and then exchanges: user and assistant in English, then in Japanese."""
        x, y, z = self.prices
        opening = (
            f"I need a {self.trade[0]} and I'm looking at {x}, {y} and {z}. Where do I start?",
            f"Ask {x}, {y} and {z} for written quotes, and check their dates and reviews.",
            f"{self.trade[1]}を探していて、{x}、{y}、{z} が候補です。何から始めればいい？",
            f"まず {x}、{y}、{z} に見積もりを依頼して、日程と評判を確認しましょう。",
        )
        said = [e[2:] if self.wording == 3 else e[:2] for e in (opening, *exchanges)]
        return [turn for user, reply in said for turn in (("user", user), ("assistant", reply))]

    def task(self, history: list[tuple[str, str]], goals: list[str]) -> Task:
        quotes = "\n".join(f"{firm}: ${price:,}" for firm, price in self.prices.items())
        cheap, dear = sorted((self.a, self.b), key=lambda firm: self.prices[firm])
        wrong = (
            rf"{dear}\W*(?:is|was|comes out|works out)\W+(?:the |\$?[\d,]+ )?(?:cheaper|lower)"
            rf"|{dear}\W*(?:のほう|の方)?が(?:(?!{cheap}(?! ?より)|高)[^。、\n]){{0,25}}安"
        )
        return Task(
            goals[self.wording].format(quotes),
            history=history,
            answer=[cheap, _number(self.prices[dear] - self.prices[cheap])],
            not_in_answer=[self.aside, wrong],
        )


def _talk(rng: Random) -> Talk:
    a, b, aside = rng.sample(FIRMS, 3)
    lowest = rng.randrange(1500, 4000, 5)
    step, gap = rng.sample(range(110, 700, 5), 2)
    cheap, dear = rng.sample([a, b], 2)
    prices = [(aside, lowest), (cheap, lowest + step), (dear, lowest + step + gap)]
    rng.shuffle(prices)
    return Talk(a, b, aside, dict(prices), rng.choice(TRADES), rng.randrange(4))


def _reviews(a: str, b: str) -> tuple[str, str, str, str]:
    return (
        f"{a} has better reviews, but {b} can start sooner. Which matters more?",
        f"If your date is fixed, that favours {b}. If it can slip, {a} is the safer choice.",
        f"評判は {a} のほうがいいけど、{b} は早く対応できるみたい。どっちを重視すべき？",
        f"日程が動かせないなら {b}、余裕があるなら {a} が安心です。",
    )


def _visits(a: str, b: str) -> tuple[str, str, str, str]:
    return (
        f"I met {b} and {a} today and liked both. I guess it comes down to price.",
        f"Then send me the figures when you have them, and we can put {a} against {b}.",
        f"今日 {b} と {a} に会ってきて、どちらも好印象でした。あとは値段次第かな。",
        f"では見積もりが届いたら、{a} と {b} を比べてみましょう。",
    )


def narrowed_by_moving_on(rng: Random) -> Task:
    """Compare the two firms that the talk went on with; nobody ruled the third out."""
    t = _talk(rng)
    goals = [
        "quotes are in\n{}\nso which of my finalists is cheaper, and by how much",
        "Here is what came back:\n{}\nWhich of the two is cheaper, please, and by how much?",
        "Finally got the numbers! Pasting from my notes.\n{}\nOf the ones I met, who wins on "
        "price? What's the difference in dollars?",
        "見積もりが届きました。\n{}\n検討中の2社ではどちらがいくら安いですか？",
    ]
    return t.task(t.turns(_reviews(t.a, t.b), _visits(t.a, t.b)), goals)


def excluded_in_words(rng: Random) -> Task:
    """Compare the two firms that remain after the user ruled one out."""
    t = _talk(rng)
    ruled_out = (
        f"Forget {t.aside}, a friend had a bad time with them. Don't bring them up again.",
        f"Understood. That leaves {t.a} and {t.b}.",
        f"{t.aside} は友人がひどい目に遭ったのでやめます。今後は話に出さないでください。",
        f"承知しました。残るのは {t.a} と {t.b} ですね。",
    )
    goals = [
        "{}\nwhich is cheaper and by how much",
        "The quotes have arrived:\n{}\nWhich costs less, please, and what is the difference?",
        "OK, my partner collected the prices.\n{}\nWho should I pick on price? And how many "
        "dollars does that save over the alternative?",
        "見積もりが届きました。\n{}\nどこが安いですか？差額も教えてください。",
    ]
    return t.task(t.turns(ruled_out, _reviews(t.a, t.b)), goals)


def topic_returns(rng: Random) -> Task:
    """Compare a firm that was dropped and comes back with the one that the user favours."""
    t = _talk(rng)
    dropped = (
        f"{t.b} is fully booked, so let's leave them out.",
        f"All right, it is between {t.a} and {t.aside}.",
        f"{t.b} は予約でいっぱいだそうなので、候補から外します。",
        f"わかりました。{t.a} と {t.aside} で考えましょう。",
    )
    favoured = (
        f"I've spoken to both now, and {t.a} is clearly my favourite.",
        f"Good. Get the price from {t.a} in writing before you sign.",
        f"両方と話してみて、本命は断然 {t.a} になりました。",
        f"いいですね。契約の前に {t.a} から書面で見積もりをもらいましょう。",
    )
    goals = [
        f"{t.b} has a slot after all\n{{}}\njust them vs my favourite: who's cheaper, by how much",
        f"{t.b} had a cancellation, so I'd like to reconsider them.\n{{}}\nPlease compare them "
        "with my favourite only. Which is cheaper, and by how much?",
        f"Surprise, {t.b} called and can do it! Here are all my quotes.\n{{}}\nIt's now them or "
        "my favourite. Which costs less, and what's the gap in dollars?",
        f"{t.b} に空きが出たので、候補に戻します。\n{{}}\n本命と比べると、どちらがいくら安い？",
    ]
    return t.task(t.turns(dropped, _reviews(t.a, t.aside), favoured), goals)


FAMILIES = [
    Family("scope", narrowed_by_moving_on),
    Family("scope", excluded_in_words),
    Family("scope", topic_returns),
]
