import runpy
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from onscope.talk.following import Talk
from onscope.talk.inference import in_view, infer
from onscope.talk.pastes import pasted
from onscope.talk.weighing import WEIGHTS, weigh

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
SCORER = runpy.run_path(str(BENCHMARKS / "scope_inference.py"))
CHAIN = "A drives B and B drives C."


def out_after(*turns):
    return infer([{"role": "user", "content": turn} for turn in turns]).out_of_scope


def test_the_development_talks_keep_their_score():
    talks = SCORER["read_talks"](BENCHMARKS / "scope_talks" / "development.jsonl")
    marks = [(t, *SCORER["compare"](infer(t["messages"]).out_of_scope, t)) for t in talks]
    right = [not missed and not wrong for talk, missed, wrong in marks if talk["out_of_scope"]]
    assert sum(right) >= 0.89 * len(right)
    assert sum(bool(wrong) for _, _, wrong in marks) <= 0.015 * len(talks)


@pytest.mark.parametrize(
    ("name", "label", "is_same"),
    [
        ("monthly costs", "cost", True),
        ("gpu_mem", "GPU memory", True),
        ("GPUメモリ", "メモリ", True),
        ("program", "RAM", False),
        ("引", "引っ越し料金", False),
    ],
)
def test_the_scorer_takes_a_longer_or_shorter_name_and_no_other(name, label, is_same):
    assert SCORER["is_spelling_of"](name, [label]) is is_same


def test_a_dismissal_outlasts_a_traceback():
    assert out_after(CHAIN, "Ignore C.", "ValueError: bad value\nWhat is this?") == ["C"]


def test_what_the_assistant_brought_up_late_can_be_dismissed():
    talk = [("user", CHAIN), *[("assistant", "Good."), ("user", "And C?")] * 12]
    talk += [("assistant", "Mind the warranty."), ("user", "Ignore the warranty.")]
    assert infer([{"role": r, "content": text} for r, text in talk]).out_of_scope == ["warranty"]


def test_the_focus_moves_on_down_the_chain():
    turns = ["How does A affect B?", "Now let's move on to B and C.", "Does C follow B closely?"]
    assert out_after(CHAIN, *turns) == ["A"]


def test_two_side_effects_that_were_named_together_go_together():
    opening = "More infill makes the bracket stronger, and it raises print time and filament cost."
    turns = ["Which infill is strongest?", "Will the bracket hold 15 kg?"]
    assert out_after(opening, *turns) == ["print time", "filament cost"]


def test_a_topic_with_a_limit_stays():
    turns = ["What belt speed gives 900 an hour?", "Does the output hold on nights?"]
    opening = "Faster belts raise output, and output raises scrap."
    assert out_after(opening, *turns) == ["scrap"]
    assert out_after(opening, "Scrap can't go above 2 percent.", *turns) == []


def test_one_passing_question_excludes_nothing():
    assert out_after(CHAIN, "How does A affect B?") == []


def test_a_correction_beats_inference_and_lasts():
    focus = ["Let's look at A and B.", "A moved B."] * 3
    assert out_after(CHAIN, *focus) == ["C"]
    assert out_after(CHAIN, "/scope in C", *focus) == []
    assert out_after(CHAIN, "C still matters.", *focus) == []
    assert out_after(CHAIN, "/scope out B", "B went up.", "How is it overall?") == ["B"]
    assert out_after(CHAIN, "/scope only B, C") == ["A"]
    assert out_after(CHAIN, *focus, "/scope out B", "/scope reset") == []


def test_asking_about_a_topic_brings_it_back():
    assert out_after(CHAIN, "Ignore C.") == ["C"]
    assert out_after(CHAIN, "Ignore C.", "What about C now?") == []


KILN = "A hotter kiln makes the glaze glossier, but it burns more electricity."
ON_THE_GLAZE = ["The glaze is matte with the kiln at 1200.", "Does a hotter kiln help the glaze?"]


def test_a_chain_is_found_whatever_its_verbs():
    assert out_after(KILN, *ON_THE_GLAZE) == ["electricity"]


@pytest.mark.parametrize(
    "data",
    [
        "cache size | latency | cost\n256 | 12 ms | 100 USD\n512 | 9 ms | 200 USD",
        "cache size | latency | cost\nsmall | slow | 100\nlarge | fast | 200",
        "Cache 256MB / hits 80% / cost 100\nCache 512MB / hits 90% / cost 200",
        "Monday the hit rate was 80 and the cost was 100.",
    ],
)
def test_data_in_any_shape_brings_no_topic_back(data):
    talk = ["cache size -> hit rate -> cost", "Let's look at cache size and hit rate."]
    assert out_after(*talk, f"{data}\nIs it better?") == ["cost"]
    assert out_after(talk[0], "Ignore the cost.", f"{data}\nIs it better?") == ["cost"]


@pytest.mark.parametrize(
    "words",
    [
        "Electricity? Not my problem.",
        "The school pays for electricity. Leave it out.",
        "Please don't comment on electricity.",
        "We'll deal with electricity another day.",
        "Not another word about electricity.",
        "In electricity I have no interest.",
        "Never mind that last part.",
        "Only the glaze matters to me.",
    ],
)
def test_a_dismissal_finds_what_it_is_about(words):
    assert out_after(KILN, words) == ["electricity"]


@pytest.mark.parametrize(
    "words",
    [
        "I can't afford to ignore electricity.",
        "I can't stop worrying about electricity.",
        "Electricity is not the only concern.",
        "The manual doesn't mention electricity.",
        "I didn't consider electricity.",
        "Electricity is no small concern.",
        "You never mention electricity.",
        "The electricity meter is outside.",
        "The electricity isn't steady, so the glaze is patchy.",
        "I have to deal with the electricity every day. The glaze is matte.",
        "My wife says electricity is irrelevant, I disagree.",
        "Some days I think who cares about electricity.",
    ],
)
def test_a_denied_dismissal_excludes_nothing(words):
    assert out_after(KILN, words, "What next?") == []


@pytest.mark.parametrize(
    "words",
    [
        "電気代はどうでもいい、とは言えません。",
        "電気代を後回しにするつもりはありません。",
        "電気代も軽く見ないでくださいね。",
        "「電気代は考えなくて大丈夫」と言われて、逆に怖くなりました。",
    ],
)
def test_a_quoted_or_rejected_dismissal_in_japanese_excludes_nothing(words):
    assert out_after("窯の温度を上げると艶が増えますが、電気代も上がります。", words) == []


@pytest.mark.parametrize(
    ("opening", "words", "out"),
    [
        ("I track latency, errors and cold starts.", "Everything except errors.", ["errors"]),
        ("指標は速度、メモリ、整合性です。", "メモリ以外を検討したいです。", ["メモリ"]),
        ("指標は速度、メモリ、整合性です。", "メモリは対象に含めないでください。", ["メモリ"]),
    ],
)
def test_an_exception_is_left_out(opening, words, out):
    assert out_after(opening, words) == out


@pytest.mark.parametrize(
    ("opening", "chain"),
    [
        ("Blur stems from vibration, and vibration hinges on speed.", "speed→vibration→blur"),
        ("賃金は投資に左右され、投資は税率で決まります。", "税率→投資→賃金"),
    ],
)
def test_a_chain_that_is_told_backwards_is_shown_forwards(opening, chain):
    scope = infer([{"role": "user", "content": opening}])
    assert in_view(scope.in_scope, scope.relations) == chain


def test_a_chain_that_is_told_backwards_narrows_like_any_other():
    opening = "Blur stems from vibration, and vibration hinges on wheel speed."
    turns = ["At which wheel speed is the vibration lowest?", "speed=6 vibration=9 blur=2\nGood?"]
    assert out_after(opening, *turns) == ["blur"]


def test_after_a_reset_the_earlier_words_weigh_nothing():
    assert out_after(KILN, "Never mind the electricity.", "/scope reset", "What next?") == []
    assert out_after(KILN, *ON_THE_GLAZE, "/scope reset", "Is the glaze safe?") == []


def test_a_doubt_under_another_name_reopens_the_talk():
    assert out_after(KILN, *ON_THE_GLAZE, "What will that do to my power bill?") == []


def test_a_side_effect_fades_as_the_talk_goes_on_without_it():
    elsewhere = ["What cone is best for porcelain?", "How long is the soak?"] * 2
    assert out_after(KILN, elsewhere[0]) == []
    assert out_after(KILN, "Thanks!", "Is it good?") == []
    assert out_after(KILN, *elsewhere) == ["electricity"]
    assert out_after(KILN, *elsewhere, "Is that going to be expensive?") == []
    assert out_after("My app is slow and the logs grow, but the tests pass.", *elsewhere) == []


@pytest.mark.parametrize("words", ["Electricity is in.", "Scratch what I said."])
def test_a_dismissal_can_be_taken_back_in_any_words(words):
    assert out_after(KILN, "Ignore electricity.", words) == []


@pytest.mark.parametrize("opening", [f"<b>{KILN}</b>&nbsp;", f"{KILN}\tmore"])
def test_stray_markup_changes_nothing(opening):
    assert out_after(opening, *ON_THE_GLAZE) == ["electricity"]


def test_a_finished_matter_is_left_and_can_come_back():
    talk = ["I have to paint the fence and mend the tap.", "The fence is done. On to the tap."]
    assert out_after(*talk) == ["fence"]
    assert out_after(*talk, "Does the fence need a second coat?") == []


def test_the_setting_of_a_talk_is_not_a_topic():
    opening = "I'm learning Spanish and I want to improve my listening before a trip to Madrid."
    assert out_after(opening, *["Is slow Spanish good for listening?"] * 3) == []


def test_what_a_program_should_skip_is_not_scope():
    opening = "My script reads the invoices and the receipts with json.load(file)."
    assert out_after(opening, "Skip the empty receipts.") == []


def test_steps_that_look_alike_are_not_data():
    assert pasted("Set port to 80 and workers to 2\nSet port to 81 and workers to 4") == []


def test_sparing_a_path_dismisses_no_topic():
    assert out_after(KILN, "The electricity is dear.", "Leave tests/ alone.") == []
    assert out_after(CHAIN, "Set C to 6 in app.ini", "leave tests/ alone") == []


@pytest.mark.parametrize(
    ("words", "out"),
    [
        ("Park the last two.", ["revenue", "payback"]),
        ("That last one is meaningless. Leave it aside.", ["payback"]),
        ("Is the last one good?", []),
    ],
)
def test_a_topic_can_be_pointed_at_by_its_place(words, out):
    assert out_after("Tilt -> output -> revenue -> payback", words) == out


def test_options_narrow_to_those_that_are_still_discussed():
    opening, offers = "I'm comparing Acme, Bolt and Crest.", "Acme: 5\nBolt: 3\nCrest: 4\nWhich?"
    turns = ["Is Acme quicker than Crest?", "Does Crest deliver as far as Acme?"]
    assert out_after(opening, *turns, offers) == ["bolt"]
    assert out_after(opening, "Cross off Acme.", offers) == ["acme"]
    assert out_after(opening, "Is Acme quick?", offers) == []


@pytest.mark.parametrize(
    ("data", "spellings"),
    [
        ("kiln=1200 glaze=4 kwh=31\nkiln=1260 glaze=8 kwh=48", {"electricity": ["kwh"]}),
        ("kiln,glaze,meter\n1200,4,31\n1260,8,48", {"electricity": ["meter"]}),
        ("1200C, gloss 4, 31 kWh\n1260C, gloss 8, 48 kWh", {"electricity": ["kWh"]}),
        ("kiln=1200 hours=6 glaze=4\nkiln=1260 hours=6 glaze=8", {}),
        ("1200C gloss 4\n1260C gloss 8", {}),
    ],
)
def test_a_last_field_under_no_known_name_is_taken_for_the_side_effect(data, spellings):
    turns = [KILN, "Ignore electricity.", f"{data}\nBetter?"]
    scope = infer([{"role": "user", "content": turn} for turn in turns])
    assert scope.spellings == spellings
    assert ("is taken to measure electricity" in scope.reason) == bool(spellings)


@pytest.mark.parametrize(
    ("turn", "out"),
    [
        ("I'd rather you didn't mention the electricity.", ["electricity"]),
        ("My sister is paying the electricity this year, so leave it out.", ["electricity"]),
        ("Does the glaze run right out of it?", []),
    ],
)
def test_a_dismissal_is_told_from_the_same_words_in_another_sense(turn, out):
    assert out_after(KILN, turn) == out


def test_what_was_put_aside_earlier_comes_back_when_it_is_asked_about():
    opening = "加湿器の時間で収量が変わりますが、電気代もかかります。"
    back = "さっき置いといた電気代ですが、元は取れますか。"
    assert out_after(opening, "電気代はいったん置いといて、何時間がいいですか。", back) == []


JOBS = [
    [
        "In app.ini, raise the pool size and the retry count, and lower the timeout.",
        "Make the pool size 20.", "Actually make the pool size 30.",
    ],
    ["Write a function that parses dates in parse.py. Ignore blank lines.", "Add a test for it."],
    ["a.log のエラーと警告を数えて。", "エラーを一覧にして。", "エラーを時間ごとにまとめて。"],
    ["日付を読む関数を書いて。空行とコメントは無視して。", "テストも足して。"],
]  # fmt: skip


@pytest.mark.parametrize("turns", JOBS)
def test_working_on_one_part_of_a_job_excludes_no_other_at_any_turn(turns):
    assert [name for end in range(len(turns)) for name in out_after(*turns[: end + 1])] == []


def test_a_part_of_a_job_can_be_dismissed():
    job = "Summarise the revenue, the refunds and the churn in report.csv."
    assert out_after(job, "Never mind the churn.") == ["churn"]


def test_scope_only_needs_no_chain_and_spares_the_scenery():
    opening = "On Monday I raised the cache size and the hit rate improved, but the cost went up."
    assert out_after(opening, "/scope only hit rate") == ["cache size", "cost"]


def test_half_width_katakana_is_read():
    assert out_after("ｺｽﾄと速度を見ています。", "ｺｽﾄは無視して") == ["コスト"]


@pytest.mark.parametrize("turn", ["Thanks.", "Why?", "ありがとう。"])
def test_a_turn_with_nothing_in_it_changes_no_odds(turn):
    def odds(*turns):
        talk = Talk([{"role": "user", "content": each} for each in turns])
        return [each.log_odds for each in weigh(talk).values()]

    assert odds(KILN, *ON_THE_GLAZE, turn) == odds(KILN, *ON_THE_GLAZE)


def test_the_weights_know_the_signs_that_the_code_gives():
    """The network passes over a clue that it does not know, so a renamed sign would go unseen."""
    talks = SCORER["read_talks"](BENCHMARKS / "scope_talks" / "development.jsonl")[::4]
    seen = Counter(s for t in talks for own in Talk(t["messages"]).signs().values() for s in own)
    known = np.load(WEIGHTS)["clues"].tobytes().decode().split("\n")
    assert {f"sign: {sign}" for sign, count in seen.items() if count > 5} <= set(known)
