import io
import sys
import tracemalloc

import pytest

from lawgit.errors import InputError
from lawgit.readers import records
from lawgit.readers.records import Column, read_records

COLUMNS = {
    "text": Column(("text", "comments", "data.comment"), required=True, option="--text-column"),
    "id": Column(("id", "document id")),
}
CLEAN = 'id,text\n1,"Café, “two”\nlines"\n2,plain\n'
ROWS = [{"id": "1", "text": "Café, “two”\nlines"}, {"id": "2", "text": "plain"}]
SEMICOLONS = 'id;text\n1;"Café, “two”\nlines"\n2;plain\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "Comments\nSaved in May, by us\n\n" + CLEAN,
        "Comments,\n" + CLEAN.replace("\n2", "\n\n,\n2"),
        CLEAN.replace("id,text", "Document_ID, TEXT "),
        '\n{"id": 1, "Text": "Café, “two”\\nlines"}\n\n{"data": {"comment": "plain"}, "id": 2}',
    ],
)
def test_every_way_of_saving_gives_the_same_rows(write, content):
    assert list(read_records(write("t.csv", content), COLUMNS)) == ROWS


def test_stdin_and_line_numbers(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"Title\n{CLEAN}".encode())))
    assert [record.line for record in read_records("-", COLUMNS)] == [3, 5]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_long_field_with_its_first_accent_far_into_the_file(write, encoding):
    text = "word " * 500_000 + "café"
    path = write("t.csv", f"text\r\nfirst\r\n{text}\r\n".encode(encoding))
    assert [record["text"] for record in read_records(path, COLUMNS)] == ["first", text]


def test_unquoted_files_keep_their_quotes_and_commas(write):
    assert (
        next(read_records(write("t.tsv", 'id\ttext\n1\t"No" to it\n'), COLUMNS))["text"]
        == '"No" to it'
    )
    assert (
        next(read_records(write("t.csv", "text\nyes, and no\n"), COLUMNS))["text"] == "yes, and no"
    )


def test_the_users_choice_wins(write):
    columns = {"text": Column(("text",), choice="ID")}
    assert [record["text"] for record in read_records(write("t.csv", CLEAN), columns)] == ["1", "2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("A title\nid;body\n1;x\n", "t.csv: it has no text column. .*: id, body. .*--text-column"),
        ('{"id": 1, "body": "x"}\n', "no text column. .*: id, body"),
        ("", "empty"),
        ('id,text\n1,"open\n2,b\n', "line 2 .*quotes"),
        ("id,text\n1,a,b\n", "line 2 has 3 fields"),
        ('{"text": "a"}\n{"text": \n', "line 2 is not"),
    ],
)
def test_errors_name_the_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        list(read_records(write("t.csv", content), COLUMNS))


def test_a_large_file_is_not_held_in_memory(write, monkeypatch):
    monkeypatch.setattr(records, "_BLOCK_BYTES", 1 << 16)
    list(read_records(write("small.csv", CLEAN), COLUMNS))
    path = write("t.csv", "id,text\n" + f"1,{'word ' * 2000}\n" * 800)
    tracemalloc.start()
    count = sum(1 for _ in read_records(path, COLUMNS))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 800
    assert peak < path.stat().st_size / 3
