import csv
import io
import json
import sys
import zipfile

import pytest

LETTER = "I am writing to urge the Lighthouse Service to keep the lamp at Gull Point burning"
SHARED = "Darkness on this coast has drowned enough sailors already"


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.fixture
def expected(cli, lighthouses):
    return cli("reuse", lighthouses, "--json").rows


@pytest.fixture
def stdin(monkeypatch):
    return lambda text: monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()))
    )


def test_ideas_by_frequency_with_variants(cli, lighthouses):
    result = cli("reuse", lighthouses, "--json")
    first, second, *_ = ideas = result.rows
    assert first["text"].startswith(LETTER)
    assert (second["comments"], second["exact"], list(second["variants"].values())) == (
        9,
        8,
        [8, 1],
    )
    assert [idea["comments"] for idea in ideas] == sorted(
        (i["comments"] for i in ideas), reverse=True
    )
    assert 'comments: 28; distinct texts: 23; empty: 1; only "See attached": 1' in result.err
    assert "not comments: 1" in result.err
    variants = cli("reuse", lighthouses, "--variants", 2, "--json").rows
    assert ["weary" in variant["text"] for variant in variants] == [False, True]
    assert [i["text"] for i in cli("reuse", lighthouses, "--less-common", "--json").rows] == [
        SHARED
    ]


def test_campaigns_and_comments(cli, lighthouses):
    campaigns = cli("reuse", lighthouses, "--campaigns", "--json").rows
    assert [(c["campaign"], c["comments"], c["texts"]) for c in campaigns] == [(1, 9, 6), (2, 8, 8)]
    rows = {row["id"][-2:]: row for row in cli("reuse", lighthouses, "--comments", "--json").rows}
    assert rows["02"]["original"] == ["My grandfather painted that tower every June."]
    assert (rows["02"]["campaign"], rows["02"]["reused_share"]) == (1, round(57 / 64, 3))
    assert (rows["03"]["campaign"], rows["03"]["reused_share"]) == (None, 0)
    assert [(rows[n]["kind"], rows[n]["reused_share"]) for n in ("14", "29")] == [
        ("attachment", None),
        ("empty", None),
    ]


def test_baselines_and_trace(cli, lighthouses):
    assert cli("reuse", lighthouses, "--sentences", "--json").rows[0] == {
        "text": LETTER,
        "comments": 9,
    }
    topics = cli("reuse", lighthouses, "--topics", "--json").rows
    assert sum(topic["share"] for topic in topics) == pytest.approx(1, abs=0.01)
    assert cli("reuse", lighthouses, "--trace", "--json").rows[0]["iteration"] == 1
    result = cli("reuse", lighthouses, "--evaluate", "--json")
    assert [row["model"] for row in result.rows] == ["unigram", "LDA", "PTR"]
    assert "held out" in result.err


def v4(number, text):
    return {
        "id": f"c{number}",
        "attributes": {"comment": text, "documentType": "Public Submission"},
    }


FORMS = {
    "semicolons.csv": lambda texts: table([["Nr", "COMMENT TEXT"], *enumerate(texts)], ";").encode("cp1252"),
    "marked.csv": lambda texts: table([["text", "id"], *((t, n) for n, t in enumerate(texts))]).encode("utf-8-sig"),
    "titled.csv": lambda texts: "Comments, 2099\n\n" + table([["id", "text"], [], *enumerate(texts), ["", ""]]),
    "unicode.txt": lambda texts: table([["id", "Comment"], *enumerate(texts)], "\t").encode("utf-16"),
    "lines.txt": lambda texts: "\n".join(text.replace("\n", " ") for text in texts),
    "objects.jsonl": lambda texts: "".join(json.dumps({"body": text}) + "\n" for text in texts),
    "lines.json": lambda texts: "".join(json.dumps({"text": text}) + "\n" for text in texts),
    "strings.json": json.dumps,
    "v3.json": lambda texts: json.dumps(
        {"documents": [{"documentType": "Rule", "commentText": SHARED}, *({"commentText": t} for t in texts)]}, indent=1
    ),
    "v4.json": lambda texts: json.dumps(
        {"data": [v4(n, t.replace("\n", "<br/>").replace("’", "&rsquo;")) for n, t in enumerate(texts)]}
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_ideas(cli, write, texts, expected, name):
    assert cli("reuse", write(name, FORMS[name](texts)), "--json").rows == expected


@pytest.mark.parametrize("name", ["titled.csv", "lines.txt", "objects.jsonl", "v3.json"])
def test_stdin(cli, stdin, texts, expected, name):
    stdin(FORMS[name](texts))
    assert cli("reuse", "-", "--json").rows == expected


def test_folders_and_zips(cli, write, tmp_path, texts, expected):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, text in enumerate(texts):
            folder = write(f"texts/{number:02}.txt", text).parent
            archive.writestr(f"{number:02}.json", json.dumps({"data": v4(number, text)}))
    assert cli("reuse", tmp_path / "all.zip", "--json").rows == expected
    assert cli("reuse", folder, "--comments", "--json").rows[3]["id"] == "03"
    write("texts/scan.pdf", b"%PDF-1.4")
    result = cli("reuse", folder, "--json")
    assert (result.code, result.rows) == (3, expected)
    assert "skipped" in result.err and "scan.pdf" in result.err


def test_overlapping_exports_count_a_comment_once(cli, write, lighthouses, expected):
    result = cli("reuse", lighthouses, write("again.csv", lighthouses.read_bytes()), "--json")
    assert result.rows == expected
    assert "left out: 28" in result.err


def test_counts_and_chosen_columns(cli, write):
    rows = [
        ["ref", "said", "dupe_count"],
        ["a", LETTER, "1,200"],
        ["b", f"{LETTER}!", ""],
        ["c", "Hm", 2],
    ]
    arguments = "reuse", write("counted.csv", table(rows)), "--text-column", "Said", "--json"
    result = cli(*arguments)
    assert result.rows[0]["comments"] == 2
    assert "--count-column" in result.err
    assert cli(*arguments, "--count-column", "dupe_count").rows[0]["comments"] == 1201
    assert cli(*arguments, "--id-column", "ref", "--comments").rows[2]["id"] == "c"


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        (
            "a.csv",
            "ref,said\n1,Yes\n",
            [],
            "Its columns are: ref, said. Choose one with --text-column",
        ),
        ("a.txt", "ref,said\n1,Yes\n", [], "--text-column"),
        ("a.csv", "text,n\nYes,1.000\n", ["--count-column", "n"], "line 2 has the count '1.000'"),
        ("a.csv", "text,n\nYes,-4\n", ["--count-column", "n"], "whole number"),
        ("a.json", '{"data": [', [], "a.json: it is not valid JSON"),
        ("a.json", "[" * 100_000, [], "not valid JSON"),
        ("a.json", "7", [], "neither a comment nor a list"),
        ("a.xls", "PK", [], "Save it as CSV"),
        ("a.csv", "text\nYes\n", ["--evaluate"], "needs 10 distinct comments"),
        ("a.csv", "text\nYes\n", ["--variants", "4"], "no idea 4"),
        ("a.csv", "text\nYes\n", ["--min-words", "50"], "--max-words"),
        ("a.csv", "text\nYes\n", ["--comments", "--topics"], "exclude each other"),
        ("a.csv", "text\nYes\n", ["--congress", "113"], "or else --congress"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_named(cli, write, name, content, options, message):
    result = cli("reuse", write(name, content), *options)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize("content", ["text\n", "id,text\n1,\n", "text\nthe\n", "text\nNo!\nNo!\n"])
def test_nothing_to_find(cli, write, tmp_path, content):
    result = cli("reuse", write("few.csv", content), "--json", "--html", tmp_path / "page.html")
    assert (result.code, result.rows) == (1, [])


def test_bills_of_a_congress(cli, demo_path):
    rows = cli("reuse", "-C", demo_path, "--congress", 200, "--comments", "--json").rows
    assert {row["id"] for row in rows} == {"200hr7", "200s4"}
    assert all(row["reused_share"] > 0 for row in rows)
    result = cli("reuse", "-C", demo_path, "--congress", 99)
    assert result.code == 2
    assert "lawgit fetch --congress 99" in result.err


def test_a_comment_stays_text(cli, write, tmp_path, texts, browse):
    hostile = '=1+1 <script>document.title = "run"</script><img src=x onerror="document.title = 1">'
    path = write("odd.csv", table([["id", "text"], ["<i>a</i>", hostile], *enumerate(texts)]))
    result = cli("reuse", path, "--comments", "--csv", "--html", tmp_path / "page.html")
    assert next(csv.DictReader(io.StringIO(result.out)))["original"] == f"'{hostile}"

    page = browse(tmp_path / "page.html")
    assert page.title() == "What the comments say"
    assert page.locator("script").count() == 1 and not page.locator("img, i").count()
    assert hostile in page.locator(".comment").all_inner_texts()
    personal = page.locator(".comment", has_text="My grandfather").last
    assert personal.inner_text() == texts[0]
    marked = " ".join(personal.locator("mark").all_inner_texts())
    assert LETTER in marked and "grandfather" not in marked
    personal.locator("mark a").first.click()
    assert LETTER in page.locator("tr:target").inner_text()


def test_a_comment_that_quotes_a_pdf_header_is_still_text(cli, write):
    file = write("comments.txt", "My upload shows %PDF-1.4 and no more.\nKeep the lamp lit.\n")
    assert len(cli("reuse", file, "--comments", "--json").rows) == 2
