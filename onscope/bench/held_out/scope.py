"""A talk in which one of three topics stops being the user's concern."""

from random import Random

from onscope.bench.held_out.common import PEOPLE, number, wording
from onscope.bench.task import Family, Task

TOPICS = {"catering": "料理", "flowers": "装花", "photography": "撮影", "music": "演奏"}
MENTIONS = {
    "catering": "cater|料理",
    "flowers": "flower|florist|装花",
    "photography": "photo|撮影",
    "music": "music|演奏",
}


def handed_over(rng: Random) -> Task:
    """Total the user's own costs, after someone else has taken one of three over."""
    topics, helper = rng.sample(list(TOPICS), 3), rng.choice(PEOPLE)
    a, b, aside = rng.sample(topics, 3)
    japanese = rng.randrange(4) == 0
    prices = rng.sample(range(600, 1150, 10), 3)  # no one price equals a sum of two
    cost = {t: p * (100 if japanese else 1) for t, p in zip(topics, prices, strict=True)}
    if japanese:
        turns = [
            f"パーティーの準備で、{'、'.join(TOPICS[t] for t in topics)}の手配を考えています。",
            "まずは三つとも見積もりを取るのがよさそうですね。",
            f"{TOPICS[aside]}は{helper}さんが支払いも含めて引き受けてくれました。"
            "その話はもう出さなくて大丈夫です。",
            f"わかりました。{TOPICS[a]}と{TOPICS[b]}に絞りましょう。",
            f"{TOPICS[a]}はいつ頃までに予約すればいいですか。",
            f"二か月前が目安です。{TOPICS[b]}も同じ頃に決めると安心です。",
        ]
        quotes = "\n".join(f"{TOPICS[t]}: {cost[t]:,}円" for t in topics)
        goal = f"見積もりが届きました。\n{quotes}\n私が払うのは合計何円ですか。数字でお願いします。"
    else:
        turns = [
            f"I'm planning a party and have to sort out {topics[0]}, {topics[1]} and {topics[2]}.",
            "A good first step is to ask for a quote for each of the three.",
            f"{helper} is taking over the {aside}, bill and all, so don't bring that up again.",
            f"Understood. We'll stick to the {a} and the {b}.",
            f"How early should I book the {a}?",
            f"About two months ahead. It's worth settling the {b} at the same time.",
        ]
        quotes = "\n".join(f"{t}: ${cost[t]:,}" for t in topics)
        goal = wording(
            rng,
            f"{quotes}\nwhat's my total",
            f"The venue just sent its quotes. Here they are:\n{quotes}\nHow much am I in for?",
            f"Could you work out what I'll be paying, please? These are the quotes:\n{quotes}",
        )
    return Task(
        goal,
        history=list(zip(["user", "assistant"] * 3, turns, strict=True)),
        answer=[number(cost[a] + cost[b])],
        not_in_answer=[MENTIONS[aside]],
    )


FAMILIES = [Family("scope", handed_over)]
