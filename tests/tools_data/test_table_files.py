"""Tables as people save them give the same answers as clean ones, or name the cause."""

import sqlite3
from contextlib import closing

import pytest

from onscope.tools.data import sql
from onscope.tools.data.query import csv_parse, sql_query
from onscope.tools.workspace import Workspace

CLEAN = "day,city,amount\n2024-01-25,東京,1200.5\n2024-02-03,Köln,-80\n2024-02-14,大阪,45\n"
ROWS = [("2024-01-25", "東京", 1200.5), ("2024-02-03", "Köln", -80), ("2024-02-14", "大阪", 45)]
HEADER, BODY = CLEAN.split("\n", 1)


def query(project, statement, path="t.csv"):
    return sql_query.run({"path": path, "sql": statement}, Workspace(project.root))


def rows(project, content):
    project.write({"t.csv": content})
    return sql.select(Workspace(project.root), "t.csv", "SELECT day, city, amount FROM t").rows


def database(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "decimal commas": CLEAN.replace(",", ";").replace("1200.5", "1.200,50"),
    "declared separator": "sep=|\n" + CLEAN.replace(",", "|"),
    "title": "Sales, first quarter\nExported: 2024-04-01\n\n" + CLEAN,
    "padded title": "Sales,,\n,,\n" + CLEAN,
    "group headings": "When and where,,Money\n" + CLEAN,
    "units": f"{HEADER}\n,,(EUR)\n{BODY}",
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "total": CLEAN + "Total,,1165.5\n",
    "Japanese total": CLEAN + "合計,,1165.5\n",
    "remark": CLEAN + "\nSource: the till\n",
    "header again": CLEAN.replace("2024-02-14", HEADER + "\n2024-02-14"),
    "money": CLEAN.replace("1200.5", '"$1,200.50"').replace("-80", "($80)"),
    "full width": CLEAN.replace(",45", ",４５").replace("-80", "▲80"),
    "spaces": CLEAN.replace(",", " , "),
    "day first": CLEAN.replace("2024-01-25", "25/01/2024").replace("2024-02-03", "3/2/2024"),
    "other dates": CLEAN.replace("2024-01-25", "2024年1月25日").replace("2024-02-03", "3 Feb 2024"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_reads_like_a_clean_one(project, name):
    assert rows(project, SAVED[name]) == ROWS


def test_shift_jis_with_spaces_and_japanese_in_its_name(project):
    project.write({"売上 2024.csv": "地域,売上 金額\r\n東京,5\r\n大阪,7\r\n".encode("cp932")})
    statement = 'SELECT SUM("売上 金額") AS n FROM 売上_2024'
    assert query(project, statement, "売上 2024.csv").text == "n: 12"


@pytest.mark.parametrize(
    ("content", "columns", "count"),
    [
        ("Ann,3\nBob,4\n", "column1 column2", 2),
        ("city,2023,2024\nOslo,1,2\n", "city 2023 2024", 1),
        (",a,b\n0,x,y\n1,z,w\n", "column1 a b", 2),
        ("name,role\nAnn,cook\nBob,\n", "name role", 2),
        ("Exported,2024-05-01\nname,n\nAnn,1\nBob,2\n", "name n", 2),
        ("name,n\nTotal,1\nShell,2\n", "name n", 2),
        ("name\nAnn\nBob; Jr\nCy\n", "name", 3),
        ("price\n1,5\n2,25\n", "price", 2),
        ("n,N\n1,2\n", "n N_2", 1),
    ],
)
def test_the_header_is_told_from_the_data(project, content, columns, count):
    project.write({"t.csv": content})
    result = sql.select(Workspace(project.root), "t.csv", "SELECT * FROM t")
    assert (" ".join(result.names), len(result.rows)) == (columns, count)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("k;v\na;1.200\nb;800\n", "'1.200' on line 2 can be read in two ways"),
        ("k,v\na,01/02/2024\nb,03/04/2024\n", "'01/02/2024' on line 2 can be read in two ways"),
        ("k,v\na,1\nb,about 2\nc,3\n", "'about 2' on line 3"),
        ("k,v\na,1\nb,1,200\nc,3\n", "Line 3 of t.csv has more cells"),
        ('k,v\na,1\n"b,2\nc,3\n', "a quote on line 3 is never closed"),
        (b"\x89PNG\0\0\xff\xd8\0\1", "binary"),
        ("\n", "empty"),
    ],
)
def test_a_doubtful_file_is_not_guessed_at(project, content, message):
    project.write({"t.csv": content})
    output = query(project, "SELECT SUM(v) FROM t")
    assert not output.ok and message in output.text


def test_a_doubtful_column_does_not_hold_up_the_others(project):
    project.write({"t.csv": "day,n\n01/02/2024,1\n03/04/2024,2\n"})
    assert query(project, "SELECT SUM(n) FROM t").text == "SUM(n): 3"


def test_what_was_left_out_or_might_be_missed_is_told(project):
    project.write({"t.csv": "status,n\nopen,1\nOPEN,2\nopen.,4\nTotal,7\n"})
    text = query(project, "SELECT SUM(n) FROM t WHERE status = 'open'").text
    assert text.startswith("SUM(n): 3\n") and "line 5" in text and "'open.'" in text


def test_codes_and_serial_dates(project):
    project.write({"t.csv": "zip,date,country\n00123,45296,NA\n00456,45297,NO\n"})
    result = sql.select(Workspace(project.root), "t.csv", "SELECT * FROM t LIMIT 1")
    assert result.rows == [("00123", "2024-01-05", "NA")]


@pytest.mark.parametrize(
    ("statement", "text"),
    [
        ("SELECT SUM(price) - 0.3 AS n FROM t", "n: 0"),
        ("SELECT MAX(qty) / 2 AS n FROM t", "n: 3.5"),
        ('SELECT qty FROM t WHERE "order" = "a/b"', "qty: 7"),
        ("SELECT SUM(qty) OVER (ORDER BY qty) AS n FROM t", "n\n2\n9"),
        ("SELECT SUM(qty) FROM t WHERE qty > 9", "No row matches."),
        ('SELECT city FROM t JOIN places USING ("order")', "city: Oslo"),
    ],
)
def test_queries(project, statement, text):
    project.write({"t.csv": "order,qty,price\na/b,7,0.1\nc,2,0.2\n"})
    project.write({"sub/places.tsv": "order\tcity\nc\tOslo\n"})
    assert query(project, statement).text == text


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ('SELECT SUM("amont") FROM t', "Use one of: day, city, amount"),
        ("SELECT * FROM sales", "Use FROM t"),
        ("SELECT SUM(city) FROM t", "Use a number column"),
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("", "empty"),
    ],
)
def test_an_error_says_what_to_do_next(project, statement, advice):
    output = query(project.write({"t.csv": CLEAN}), statement)
    assert not output.ok and advice in output.text


@pytest.mark.parametrize("path", ["t.csv", "t.db"])
@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM t",
        "CREATE TABLE u (a)",
        "PRAGMA user_version = 7",
        "ATTACH '{outside}/other.db' AS other",
        "VACUUM INTO '{outside}/other.db'",
        "SELECT load_extension('{outside}/other')",
    ],
)
def test_a_query_changes_nothing_and_stays_inside(project, path, statement):
    database(project.root / "t.db", "PRAGMA journal_mode=WAL; CREATE TABLE t AS SELECT 1 AS a")
    before = project.write({"t.csv": CLEAN}).snapshot()
    assert not query(project, statement.format(outside=project.root.parent), path).ok
    assert project.snapshot() == before
    assert list(project.root.parent.iterdir()) == [project.root]


def test_a_link_out_of_the_workspace_is_refused(project):
    (project.root.parent / "secret.csv").write_text(CLEAN)
    (project.root / "secret.csv").symlink_to("../secret.csv")
    assert "outside the workspace" in query(project, "SELECT * FROM secret", "secret.csv").text
    assert "no such table" in query(project.write({"t.csv": CLEAN}), "SELECT * FROM secret").text


def test_a_runaway_query_is_bounded(project, monkeypatch):
    monkeypatch.setattr(sql, "QUERY_SECONDS", 0.3)
    project.write({"t.csv": CLEAN})
    endless = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT {} FROM c"
    assert "was stopped" in query(project, endless.format("COUNT(*)")).text
    assert "too big" in query(project, "SELECT zeroblob(1000000000)").text
    monkeypatch.undo()
    assert query(project, endless.format("n")).text.endswith("[the first 50 of over 10000 rows]")


def test_a_database_shows_its_tables_and_what_is_still_in_its_log(project):
    with closing(sqlite3.connect(project.root / "a #1.db")) as writer:
        writer.executescript("PRAGMA journal_mode=WAL; CREATE TABLE pets AS SELECT 'cat' AS kind")
        described = csv_parse.run({"path": "a #1.db"}, Workspace(project.root))
    assert described.text == "Table pets. Columns:\n- kind (text): 'cat'"


def test_addresses_are_not_numbers_with_thousands_marks(project):
    project.write({"t.csv": 'ip,rupees\n198.51.100.204,"1,23,456"\n198.51.100.117,"2,00,000"\n'})
    result = sql.select(Workspace(project.root), "t.csv", "SELECT * FROM t LIMIT 1")
    assert result.rows == [("198.51.100.204", 123456)]
