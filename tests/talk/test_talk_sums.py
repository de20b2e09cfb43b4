import pytest

from onscope import Agent
from onscope.testing import ScriptedModel

WEDDING = [
    "We're paying for flowers, catering and music. The budget is $5,000.", "Fine.",
    "My aunt is covering the music, so leave it out.", "Understood.",
]  # fmt: skip
COURIERS = [
    "We're deciding between Arrow, Bolt and Comet for shipping.", "What matters?",
    "Comet doesn't deliver to Wales.", "That leaves Arrow and Bolt.",
    "It comes down to price.", "Send the rates.",
]  # fmt: skip
SHOPS = [
    "渋谷店、新宿店、池袋店の売上を見ています。目標は合計500万円です。", "はい。",
    "池袋店は閉店するので対象外にしてください。", "承知しました。",
]  # fmt: skip
CLIENTS = [
    "I do work for Orla, Piet and Quinn at $40 an hour.", "Good.",
    "Forget Quinn, that one is billed separately.", "Noted.",
]  # fmt: skip
VANS = [
    "The depots are North, South and East. A van holds 40 crates.", "OK.",
    "East has its own carrier, so just North and South.", "Right.",
]  # fmt: skip
REPS = [
    "Ana, Ben and Cleo sell for me. The quota is 50 each.", "OK.",
    "Cleo moved to marketing.", "So Ana and Ben.",
]  # fmt: skip
CLUBS = [
    "Our clubs are chess, choir and drama.", "OK.", "The trip is for chess.", "When?",
    "In May, and drama comes as well.", "Book a bus for both.",
]  # fmt: skip
APPS = [
    "I subscribe to Dropkit, Newsy and Tunes.", "OK.",
    "Leave Tunes out of it. I'm cancelling the other two.", "Fine.",
]  # fmt: skip
COSTS = "flowers: $700\ncatering: $3,100\nmusic: $900\n"
RATES = "Arrow: $30/month\nBolt: $42/month\nComet: $25/month\n"


def run(project, turns, last, *script):
    roles = ["user", "assistant"] * len(turns)
    history = [{"role": r, "content": turn} for r, turn in zip(roles, turns, strict=False)]
    return project.agent(*script).run(last, history=history)


@pytest.mark.parametrize(
    "figures",
    [
        COSTS,
        "item,cost\nflowers,700\nmusic,900\ncatering,3100\n",
        "flowers,catering,music\n700,3100,900\n",
        "| item | cost |\n|---|---|\n| Flowers | $700 |\n| Catering | $3,100 |\n| Music | $900 |\n",
        "flowers=700 music=900 catering=3100\n",
        '{"flowers": 700, "catering": 3100, "music": 900}\n',
        "The flowers came to $700, the catering is $3,100 and the music costs $900. ",
        "It's $700 for flowers, $900 for music and $3.1k for catering. ",
        "Flowers, catering and music are 700, 3100 and 900. ",
        "1. Flowers - $700\n2. Catering - $3,100\n3. Music - $900\nTotal: $4,700\n",
        "flowers:\n  cost: 700\nmusic:\n  cost: 900\ncatering:\n  cost: 3100\n",
        "2026-05-01 flowers 300\n2026-05-02 music 900\n2026-05-03 flowers 400\n"
        "2026-05-04 catering 3100\n",
        "item,qty,unit price\nflowers,7,100\ncatering,62,50\nmusic,1,900\n",
        "ｆｌｏｗｅｒｓ：７００\nｃａｔｅｒｉｎｇ：３１００\nｍｕｓｉｃ：９００\n",
    ],
)
def test_any_layout_gives_the_total_of_what_is_in_scope(project, figures):
    result = run(project, WEDDING, figures + "What do we pay in total?")
    assert (result.status, result.usage.calls) == ("done", 0)
    assert result.answer.replace("$", "").startswith("Total: 3,800 (")
    assert "music" not in result.answer.lower()


@pytest.mark.parametrize(
    ("turns", "last", "expected"),
    [
        (WEDDING, COSTS + "Are we within budget?", "That leaves $1,200 ($5,000 - $3,800)."),
        (WEDDING, COSTS + "Add them up.", "Total: $3,800 (flowers 700 + catering 3,100)"),
        (
            WEDDING,
            COSTS + "And on average?",
            "Average: $1,900 ((flowers 700 + catering 3,100) / 2)",
        ),
        (WEDDING, COSTS + "What's the total, split between 4 people?", "$3,800 / 4 = $950"),
        (WEDDING, COSTS + "What's the biggest item?", "catering is higher, at $3,100"),
        (WEDDING, COSTS + "How far apart are they?", "a difference of $2,400"),
        (WEDDING, COSTS + "What do all three come to?", "Total: $4,700"),
        (
            [*WEDDING, "The budget is now $3,500.", "OK."],
            COSTS + "What's left?",
            "$300 over $3,500",
        ),
        ([*WEDDING, COSTS, "Got them."], "So what is the total?", "Total: $3,800"),
        (COURIERS, RATES + "Who do we go with?", "Arrow is lower, at $30, against $42 for Bolt"),
        (COURIERS, RATES + "What does the cheaper one save us a year?", "$12 × 12 = $144"),
        (COURIERS, "Arrow 30, Bolt 30, Comet 25. Which is cheaper?", "Arrow, Bolt are level"),
        (
            COURIERS,
            "name,price,days\nArrow,30,5\nBolt,42,2\nComet,25,1\nWhich takes fewer days?",
            "Bolt is lower, at 2, against 5",
        ),
        (
            COURIERS,
            "Arrow: base 30, fuel 19\nBolt: base 42, fuel 3\nComet: base 9, fuel 1\nCheapest?",
            "Bolt: 42 + 3 = 45. Arrow: 30 + 19 = 49. Bolt is lower",
        ),
        (SHOPS, "渋谷店 4万5千円、新宿店 1万200円、池袋店 9万円。合計は？", "合計: 55,200円"),
        (VANS, "East 9, North 22, South 31. What is left over?", "13 over 40 (53 - 40)"),
        (REPS, "Ana 44\nBen 57\nCleo 2\nWho is short, by how many?", "Ana: 44. That is 6 under 50"),
        (APPS, "Dropkit 9 days left\nNewsy 4 days left\nWhich goes first?", "Newsy is lower"),
        (CLUBS, "chess 12\nchoir 30\ndrama 7\nHow many are coming in all?", "Total: 19 ("),
        (
            APPS,
            "Dropkit $9/month, Newsy $4/month, Tunes $7/month. Yearly saving?",
            "$13 × 12 = $156",
        ),
        (CLIENTS, "Orla 12h, Piet 8h, Quinn 5h. How much do I invoice?", "20h × $40 = $800"),
        (
            SHOPS,
            "渋谷店は210万円、新宿店は240万円、池袋店は90万円でした。目標まであといくら？",
            "500,000円",
        ),
        (SHOPS, "店舗,売上\n渋谷店,210\n新宿店,240\n池袋店,90\n平均を出して", "平均: 225"),
        (SHOPS, "渋谷店 210\n新宿店 240\n池袋店 290\n一番良かったのはどこ？", "新宿店 が高く"),
    ],
)
def test_code_does_the_sum_and_shows_its_working(project, turns, last, expected):
    result = run(project, turns, last)
    assert expected in result.answer
    assert (result.status, result.usage.calls) == ("done", 0)


@pytest.mark.parametrize(
    ("turns", "last"),
    [
        (WEDDING, COSTS + "What percentage of the total is that?"),
        (WEDDING, COSTS + "How much is that per person?"),
        (WEDDING, "flowers: $700\ncatering: €3,100\nmusic: $900\nWhat's the total?"),
        (WEDDING, COSTS + "cake: $200\nWhat's the total?"),
        ([*WEDDING, "We get 10% off everything.", "Nice."], COSTS + "What's the total?"),
        ([*WEDDING, "We already spent $400.", "OK."], COSTS + "How much is left?"),
        ([*WEDDING, COSTS, "OK.", "The flowers are really 750.", "OK."], "What's the total?"),
        (SHOPS, "渋谷店 210\n新宿店 240\n池袋店 90\n目標まであといくら？"),
        (COURIERS, RATES + "How much will we pay?"),
        (COURIERS, RATES + "How much is left over?"),
        (COURIERS, RATES + "Which is more dependable, and by how much?"),
        ([*COURIERS[:2], "Comet never called.", "Hm."], RATES + "Which is cheapest?"),
        (CLIENTS, "Orla 1:30\nPiet 2:45\nQuinn 0:20\nOrla had 2 calls and 3 mails. Total time?"),
    ],
)
def test_a_sum_in_doubt_is_not_done(project, turns, last):
    assert run(project, turns, last, "It is 700.", "It is 30.").status == "incomplete"


def test_the_user_is_told_what_was_not_counted(project):
    events = run(project, COURIERS, RATES + "Which is cheaper?").events
    assert any("/scope in" in event.detail and "comet" in event.detail.lower() for event in events)


def test_another_question_is_left_to_the_model(project):
    turns = [*COURIERS, RATES, "Got them."]
    assert run(project, turns, "Which day should I call them?", "Monday.").answer == "Monday."


def test_a_matter_of_judgement_is_left_to_the_model(project):
    last = "name,price,days\nArrow,30,5\nBolt,42,2\nComet,25,1\nWhich would suit us?"
    result = run(project, COURIERS, last, "Bolt, since it takes 2 days.")
    assert (result.status, result.answer) == ("done", "Bolt, since it takes 2 days.")


def test_an_empty_reply_is_not_done(project):
    assert run(project, COURIERS, "Why do you think that is?", "…", "…").status == "incomplete"


@pytest.mark.parametrize(
    "job",
    ["Ticket T7 is on hold, reopen it", "T7 and T8 are on hold, reopen whichever has a reply"],
)
def test_a_first_message_for_the_users_tools_is_a_task(tmp_path, job):
    def reopen_ticket(ticket_id: str) -> str:
        """Reopen a ticket."""
        return f"{ticket_id} is open"

    model = ScriptedModel(lambda asked: None if asked.schema else "…")
    result = Agent([reopen_ticket], model=model, workspace=tmp_path, yes=True).run(job)
    assert not result.scope.out_of_scope
    assert result.status == "incomplete" or "is open" in result.answer
