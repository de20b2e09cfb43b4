import pytest

from onscope.state import Scope
from onscope.talk.spelling import Lexicon
from onscope.talk.withholding import Veil

VEIL = Veil(Scope(in_scope=["hit rate", "ヒット率"], out_of_scope=["monthly cost", "騒音"]))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("hit_rate=0.9 cost=1,200 size=4", "hit_rate=0.9 size=4"),
        ("cost=12 hit_rate=0.9", "hit_rate=0.9"),
        ("mode=fast cost=high hit_rate=0.9", "mode=fast hit_rate=0.9"),
        ("hit rate: 0.9, monthly cost: 12 USD", "hit rate: 0.9"),
        ("cost: before=1, after=2\nhit_rate: 3", "hit_rate: 3"),
        ("cost 100 -> 400\nhit rate 1 -> 2", "hit rate 1 -> 2"),
        ("hit_rate,cost,n\n1,2,3\n4,5,6", "hit_rate,n\n1,3\n4,6"),
        ("| hit | Cost ($) |\n|---|---|\n| 1 | 2 |", "| hit |\n|---|\n| 1 |"),
        ("metric\told\tnew\nhit rate\t1\t2\ncost\t3\t4", "metric\told\tnew\nhit rate\t1\t2"),
        ("run hit_rate cost\n1 0.8 20\n2 0.9 30", "run hit_rate\n1 0.8\n2 0.9"),
        ('{"a": {"hitRate": 1, "monthlyCosts": [2]}}', '{"a": {"hitRate": 1}}'),
        ('{"n": 1, "cost": 2}\n{"n": 3, "cost": 4}', '{"n": 1}\n{"n": 3}'),
        (
            '[{"name": "cost", "value": 2}, {"name": "n", "value": 1}]',
            '[{"name": "n", "value": 1}]',
        ),
        ("a.csv:1: n,cost\na.csv:7: x,9\nb.csv:2: y,8", "a.csv:1: n\na.csv:7: x\nb.csv:2: y,8"),
        (
            'a.csv:7: "x;y";9;1\n[columns of a.csv: n;cost;hits]',
            'a.csv:7: "x;y";1\n[columns of a.csv: n;hits]',
        ),
        ("cost:\n  cpu: 1\n  disk: 2\nhit_rate: 3", "hit_rate: 3"),
        ("[cost]\ncpu = 1\n[cache]\nsize = 2", "[cache]\nsize = 2"),
        ("110psi 31W cost 7/10", "110psi 31W"),
        ("4 shards 50min 200 cost", "4 shards 50min"),
        ("from 3 to 19 cost", ""),
        ("3人／16時10分／騒音43", "3人／16時10分"),
        ("20分 色差2.1 騒音3", "20分 色差2.1"),
        ("ヒット率＝９　騒音＝４７", "ヒット率＝９"),
        ("ヒット率 90%、騒音 47dB、温度 3", "ヒット率 90%、温度 3"),
    ],
)
def test_fields_lines_columns_and_keys_are_withheld(text, shown):
    assert VEIL.data(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        'Traceback (most recent call last):\n  File "a.py", line 1\n    cost()\nKeyError: cost',
        "12:00 ERROR cost service is down",
        "```python\ncost = 3\n```",
        "def cost(n):\n    return n",
        "bill.py:3: cost = 3",
    ],
)
def test_errors_and_code_stay_whole(text):
    assert VEIL.data(text) == text


def test_only_the_clause_goes():
    text = "The hit rate rose, but the cost did too. Costs scare me. Is it good?"
    assert VEIL.message(text).split() == ["The", "hit", "rate", "rose.", "Is", "it", "good?"]


def test_the_question_stays_apart_from_the_data():
    assert VEIL.message("Data: hit_rate=1, cost=2. Is it good?") == "Data: hit_rate=1 Is it good?"


def test_a_change_to_a_held_column_is_seen():
    before = "hit_rate,cost\n1,2\n"
    assert VEIL.disturbed(before, "hit_rate,cost\n7,2\n") == []
    assert VEIL.disturbed(before, "hit_rate,cost\n1,7\n") == ["monthly cost"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("hit_rate", ["hit rate"]),
        ("Hit-Rates", ["hit rate"]),
        ("ｈｉｔＲａｔｅ", ["hit rate"]),
        ("gpu_mem=3", ["GPU memory"]),
        ("gpu_clock=3", []),
        ("latency_ms", ["レイテンシ"]),
        ("ﾚｲﾃﾝｼ", ["レイテンシ"]),
        ("A and C", ["A", "C"]),
        ("A longer wait at 20°C in C++", []),
    ],
)
def test_spellings(text, found):
    names = ["hit rate", "GPU memory", "レイテンシ", "A", "C"]
    assert Lexicon({name: [] for name in names}).find(text) == found
