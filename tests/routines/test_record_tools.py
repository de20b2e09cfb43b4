"""The three tools, on files as people save them."""

import pytest

from onscope.tools.records.tool import compare_files, pick_records, save_records
from onscope.tools.workspace import Workspace

BINARY = {"a/x.png": b"\x89\0\0\1", "b/x.png": b"\x89\0\0\2"}


@pytest.fixture
def run(project):
    return lambda tool, files, **args: tool.run(args, Workspace(project.write(files).root))


@pytest.fixture
def edited(run):
    def edit(content, path="表.csv", **query):
        output = run(save_records, {path: content}, query={"paths": [path], **query}, to=path)
        assert output.ok, output.text
        return output.changes[0].data if output.changes else content.encode()

    return edit


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_edit_keeps_encoding_and_line_ends(edited, encoding, line_end):
    def saved(*lines):
        return line_end.join([*lines, ""]).encode(encoding)

    after = edited(saved("品名,数量", "りんご,10", "みかん,9"), order_by="数量")
    assert after == saved("品名,数量", "みかん,9", "りんご,10")


@pytest.mark.parametrize(
    ("layout", "large", "small"),
    [
        ("id,n\n{}\n{}", "a,10", "b,9"),
        ("id,n\r\n{}\n{}\n", "a,10", "b,9"),
        ("Stock list\n\nid,n\n{}\n\n,\n{}\n\n", "a,10", "b,9"),
        ("id,n\n{}\n{}\nTotal,19\n", "a,10", "b,9"),
        ("id,n\n{}\n{}\n", '"two\n\nlines, ""quoted""",10', " b , 9"),
        (",id,n\n{}\n{}\n", "0,a,10", "1,b,9"),
        ("id;n\n{}\n{}\n", "a;1.200", "b;9,5"),
        ("id\tn\n{}\n{}\n", "a\t5", "b\t(80)"),
        ("id,n\n{}\n{}\n", "a,01/02/2024", "b,25/01/2024"),
        ("id,n\nc,-7\n{}\n{}\nd,n/a\n", "a,1.5", "b,1.25"),
    ],
)
def test_a_sort_moves_rows_and_nothing_else(edited, layout, large, small):
    assert edited(layout.format(large, small), order_by="n") == layout.format(small, large).encode()


@pytest.mark.parametrize(
    ("path", "old", "query", "new"),
    [
        ("t.csv", "", {"order_by": "n"}, ""),
        ("t.csv", "id,n\n", {"order_by": "n"}, "id,n\n"),
        ("t.txt", "a\n\nb\n\na", {"unique": "@text"}, "a\n\nb\n"),
        ("t.csv", "id,mail\n1,\n2,\n3,x\n4,x\n", {"unique": "mail"}, "id,mail\n1,\n2,\n3,x\n"),
        ("t.csv", "id,n\na,1\n\nb,2\n", {"first": -1}, "id,n\n\nb,2\n"),
        ("t.csv", "id,n\na,1\n\nb,2\n", {"where": [{"op": "is", "values": [""], "negated": True}]},
         "id,n\na,1\nb,2\n"),
        ("T.CSV", 'Stock\nid;x;n\n"a;\nb";1;"2"\n\nc;3; 4\n', {"fields": ["id", "n"]},
         'Stock\nid;n\n"a;\nb";"2"\n\nc; 4\n'),
        ("t.json", '{"v": 1, "l": [{"a": 1, "b": 2}, {"b": 3}]}', {"fields": ["a"]},
         '{"v": 1, "l": [{"a": 1}, {}]}'),
    ],
)  # fmt: skip
def test_an_edit_leaves_the_rest(edited, path, old, query, new):
    assert edited(old, path, **query) == new.encode()


@pytest.mark.parametrize(
    ("files", "to", "append", "new"),
    [
        ({"a.csv": "id,n\na,1", "b.csv": "", "c.csv": "id;n\nb;2,5\n"}, "new.csv", False,
         'id,n\na,1\nb,"2,5"\n'),
        ({"a.csv": "id,n\na,1\n", "to.csv": "n;id\n2;b\n\n3;c"}, "to.csv", True,
         "n;id\n2;b\n\n3;c\n1;a\n"),
        ({"a.json": '[{"a": "=1+1", "b": ["é"]}]'}, "new.csv", False, 'a,b\n\'=1+1,"[""é""]"\n'),
        ({"a.csv": 'id,n\n"a\nb|",1\n'}, "new.md", False,
         "| id | n |\n| --- | --- |\n| a<br>b\\| | 1 |\n"),
    ],
)  # fmt: skip
def test_records_take_the_form_of_their_new_file(run, files, to, append, new):
    query = {"paths": [path for path in files if path != to]}
    assert run(save_records, files, query=query, to=to, append=append).changes[0].after == new


@pytest.mark.parametrize(
    ("files", "query", "cause"),
    [
        ({"t.csv": 'id,n\n"a,1\nb,2\n'}, {}, "quote on line 2"),
        ({"t.csv": "id,n\na,1\nb,2,3\nc,4\n"}, {}, "Line 3"),
        ({"t.csv": "id;n\na;1.200\nb;9\n"}, {"order_by": "n"}, "'1.200'"),
        ({"t.csv": "id,n\na,1\n"}, {"fields": ["size"]}, "no column size"),
        ({"t.csv": "id,n\na,1\n"}, {"figure": "count"}, "would overwrite"),
        ({"t.yaml": "- a: 1\n  b: 2\n"}, {"fields": ["a"]}, "CSV, TSV and JSON"),
        ({"t.csv": "id,n\na,1\n", "u.csv": "id,m\nb,2\n"}, {}, "same format and columns"),
        ({"t.txt": "a\n", **BINARY}, {"paths": ["a/"], "unit": "files"}, "a/x.png is binary"),
    ],
)
def test_what_would_lose_data_is_refused(run, files, query, cause):
    output = run(save_records, files, query={"paths": [*files], **query}, to=next(iter(files)))
    assert not output.ok
    assert cause in output.text


def test_a_row_of_totals_is_not_added_again_and_is_told(run):
    query = {"paths": ["t.csv"], "figure": "total", "fields": ["n"]}
    text = run(pick_records, {"t.csv": "id;n\na;1.200\nb;0,5\nTotal;1.200,5\n"}, query=query).text
    assert text.startswith("1200.5\n")
    assert text.endswith("line 4.")


@pytest.mark.parametrize("negated", [True, False])
def test_a_binary_file_neither_has_nor_lacks_a_text(run, negated):
    where = [{"op": "is", "values": [""], "negated": negated}]
    query = {"paths": ["a/"], "unit": "files", "where": where, "figure": "count"}
    text = run(pick_records, BINARY, query=query).text
    assert text.startswith("0\n")
    assert "a/x.png" in text


@pytest.mark.parametrize(
    ("limit", "cause"), [("MOST_FILES", "3 files; the limit is 2"), ("MOST_CHARS", "MB of text")]
)
def test_past_a_limit_it_refuses(run, monkeypatch, limit, cause):
    monkeypatch.setattr(f"onscope.tools.records.sheet.{limit}", 2)
    output = run(pick_records, {f"d/{n}.txt": "x" for n in range(3)}, query={"paths": ["d/"]})
    assert not output.ok
    assert cause in output.text


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"a": "x\n", "b": "x\n"}, "a and b are the same."),
        ({"a": "x\ny\n", "b": "x\nz\n"}, "only in a: y\nonly in b: z"),
        ({"a": "k: 1\nk: 3\n", "b": "k: 2\nk: 3\n"}, "only in a: k: 1\nonly in b: k: 2"),
        ({"a": "x\ny\n", "b": "y\nx\n"}, "in the order of their lines"),
        ({"a": "x\n", "b": "x\r\n"}, "how they are saved"),
        ({"a": "x\n" * 203, "b": ""}, "[3 more not shown]"),
        (BINARY, "x.png: differs"),
    ],
)
def test_a_difference_is_never_hidden(run, files, told):
    first, second = (path.removesuffix("x.png") for path in files)
    assert told in run(compare_files, files, first=first, second=second).text
