"""From a question about a table to its answer, through the whole graph."""

import pytest

from onscope.graph import TOOLS
from onscope.testing import call
from onscope.tools.data import chart

SALES = """date,region,product,status,amount,revenue,price
2023-02-05,North,Pen,open,120,1200.50,9
2024-01-20,South,Ink,closed,80,700.25,4
2024-02-03,North,Ink,closed,45,300.00,4
2024-02-14,East,Pad,open,200,1900.10,5
2024-03-09,South,Pen,open,15,150.00,9
2024-03-28,South,Pad,shipped,140,1400.00,5
"""


@pytest.fixture
def shop(project):
    return project.write({"sales.csv": SALES})


def used(result):
    return [entry.tool for entry in result.ledger]


@pytest.mark.parametrize(
    ("goal", "answer"),
    [
        ("What is the total amount in sales.csv?", "SUM(amount): 600"),
        ("sales.csvの金額の合計は？", "SUM(amount): 600"),
        ("how many rows have status open", "COUNT(*): 3"),
        ("Which region has the highest revenue in sales.csv?", "region: South"),
        ("sales.csvで売上が一番高い地域は？", "region: South"),
        ("Which product has the lowest price in sales.csv?", "product: Ink\nMIN(price): 4"),
        ("Which product has the most rows in sales.csv?", "Ink | 2\nPad | 2\nPen | 2"),
        ("What is the average amount for the North region in sales.csv?", "AVG(amount): 82.5"),
        ("How many rows in sales.csv have an amount of at least 120?", "COUNT(*): 3"),
        ("sales.csvで金額が120未満の行は何件？", "COUNT(*): 3"),
        ("What is the total amount in February in sales.csv?", "SUM(amount): 365"),
        ("What is the total amount in February 2024 in sales.csv?", "SUM(amount): 245"),
        ("sales.csvの2024年2月の金額の合計は？", "SUM(amount): 245"),
        ("Show the top 2 regions by amount in sales.csv", "South | 235\nEast | 200\n\n"),
        ("Tell me the total amount per year in sales.csv", "2023 | 120\n2024 | 480"),
        ("Run `select max(price) from sales`", "max(price): 9"),
    ],
)
def test_a_plain_question_needs_no_model(shop, goal, answer):
    result = shop.run(goal)
    assert (result.status, shop.model.asked) == ("done", [])
    assert answer in result.answer and result.ledger[-1].args["sql"] in result.answer


@pytest.mark.parametrize(
    ("goal", "answer"),
    [
        ("How many rows in sales.csv are not open?", "3"),
        ("How many rows in sales.csv are open or shipped?", "4"),
        ("How many different products are in sales.csv?", "3"),
        ("sales.csvでopenではない行は何件？", "3"),
    ],
)
def test_a_question_beyond_a_draft_may_still_be_a_routine(shop, goal, answer):
    assert shop.run(goal).answer.partition("\n")[0] == answer


@pytest.mark.parametrize(
    "goal",
    [
        "What is the total amount before March in sales.csv?",
        "What is the total amount in sales.csv, refunds aside?",
    ],
)
def test_a_word_that_is_left_over_leaves_the_query_to_the_model(shop, goal):
    result = shop.run(goal, None, max_steps=2)
    assert used(result) == ["csv_parse"]
    asked = shop.model.asked[0]
    assert [option.name for option in asked.options] == ["sql_query"]
    assert "status (text): 'open', 'closed', 'shipped'" in asked.text


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ("SELECT * FROM sales WHERE status <> 'open'", "Use SELECT COUNT(*)"),
        ("SELECT COUNT(*) FROM sales", "leaves out status = 'open'"),
        ("SELECT COUNT(*) FROM sales WHERE state <> 'open'", "no such column"),
        ("SELECT COUNT(*) FROM sales WHERE status <> 'open' AND product = 'Pen'", "of 'pen'"),
    ],
)
def test_a_query_that_misses_the_question_is_sent_back(shop, wrong, told):
    right = "SELECT COUNT(*) FROM sales WHERE status <> 'open'"
    script = [call("sql_query", path="sales.csv", sql=sql) for sql in (wrong, right)]
    only_sql = [tool for tool in TOOLS if "pick" not in tool.does]
    result = shop.run("How many rows in sales.csv are not open?", *script, tools=only_sql)
    assert result.answer == f"COUNT(*): 3\n\nSQL (sales.csv): {right}"
    assert told in shop.model.asked[1].text


def test_a_figure_is_written_to_a_file(shop):
    assert shop.run("Write the total amount in sales.csv to total.txt").status == "done"
    assert shop.read("total.txt") == "600\n"


def test_the_columns_are_an_answer_of_their_own(shop):
    result = shop.run("What columns does sales.csv have?")
    assert used(result) == ["csv_parse"] and "- revenue (number)" in result.answer


def test_a_doubtful_file_ends_the_run_with_the_cause(project):
    result = project.write({"a.csv": "k;amount\nx;1.200\n"}).run("Sum the amount in a.csv")
    assert result.status == "incomplete" and "two ways" in result.answer
    assert project.model.asked == []


@pytest.mark.parametrize(
    "goal",
    [
        "Show sales.csv",
        "Summarize sales.csv",
        "Where is the total amount computed?",
        "How many files are there?",
        "Add the line 'x' to sales.csv",
        "Create plot.py that makes a chart of sales.csv",
        "Show me the call graph",
        "How do I count rows in Python?",
        "Find the web search code",
    ],
)
def test_other_requests_see_none_of_these_tools(shop, goal):
    result = shop.run(goal, None, max_steps=2)
    seen = " ".join([*used(result), *(asked.text for asked in shop.model.asked)])
    assert not any(name in seen for name in ("csv_parse", "sql_query", "visualize", "run_python"))
    assert "web search is off" not in result.answer


def test_a_fork_without_the_data_tools_reads_the_file(shop):
    tools = [tool for tool in TOOLS if tool.group != "data"]
    assert used(shop.run("What is the total amount in sales.csv?", tools=tools)) == ["read_file"]


@pytest.mark.parametrize(
    ("goal", "image", "kind"),
    [
        ("plot revenue by month to chart.png", "chart.png", "bar"),
        ("Create a pie chart of amount by region in sales.csv", "chart.png", "pie"),
        ("Make a line chart of amount by month and save it as out/a.png", "out/a.png", "line"),
        ("sales.csvの地域別の金額をグラフにしてa.pngに保存して", "a.png", "bar"),
    ],
)
def test_a_chart_is_the_only_change_and_can_be_undone(shop, goal, image, kind):
    agent, before = shop.agent(), shop.snapshot()
    result = agent.run(goal)
    assert result.status == "done" and f"{image} is a {kind} chart" in result.answer
    after = shop.snapshot()
    assert after.pop(image).startswith(b"\x89PNG") and after == before
    agent.undo()
    assert shop.snapshot() == before


def test_japanese_labels_are_drawn_with_their_own_glyphs(project):
    project.write({"売上.csv": "地域,金額\n東京,5\n大阪,7\n".encode("cp932")})
    assert project.run("売上.csvの地域別の金額のグラフをa.svgに作って").status == "done"
    drawn = project.read("a.svg")
    assert "IPAexGothic" in drawn and "LastResort" not in drawn


def test_an_image_is_replaced_only_when_it_is_named(shop):
    shop.write({"chart.png": b"old"}).run("Plot amount by region")
    assert shop.snapshot()["chart.png"] == b"old" and "chart-2.png" in shop.snapshot()
    agent = shop.agent()
    assert agent.run("Plot amount by region to chart.png").changes[0].action == "edited"
    agent.undo()
    assert shop.snapshot()["chart.png"] == b"old"


@pytest.mark.parametrize(
    ("ending", "settings", "status"),
    [
        ("", {"read_only": True}, "incomplete"),
        ("", {"confirm": True}, "waiting"),
        (", but don't create any files", {}, "incomplete"),
    ],
)
def test_a_chart_follows_the_rules_for_changes(shop, ending, settings, status):
    before = shop.snapshot()
    assert shop.run(f"Plot amount by region to a.png{ending}", **settings).status == status
    assert shop.snapshot() == before


def test_what_a_chart_lacks_is_named(shop, monkeypatch):
    assert "name the CSV" in shop.run("Plot rainfall by week to a.png").answer
    monkeypatch.setattr(chart, "find_spec", lambda _: None)
    assert 'pip install ".[charts]"' in shop.run("Plot amount by region to a.png").answer
