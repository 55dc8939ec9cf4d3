import random

import pytest

import lawgit
from lawgit.authorship.methods import METHODS


def faint_prose(author, seed):
    """Two authors with one vocabulary, who differ a little in how often they use each word."""
    tastes, common = random.Random(author), random.Random("common")
    weights = [common.lognormvariate(0, 1) * tastes.lognormvariate(0, 0.25) for _ in range(600)]
    words = ["".join("kitesandpr"[int(digit)] for digit in f"{n:03}") for n in range(600)]
    return " ".join(random.Random(f"{author}{seed}").choices(words, weights, k=600))


def opinions(author, seeds):
    return [lawgit.Opinion(f"{author}{n}", faint_prose(author, n), (author,)) for n in seeds]


@pytest.mark.parametrize("method", METHODS)
def test_an_author_with_little_text_keeps_their_own(method):
    corpus = opinions("Rowan", range(51)) + opinions("Quill", range(14))
    model, _ = lawgit.train_authors(corpus, method=method)
    for author in ("Rowan", "Quill"):
        rows = lawgit.predict_authors(model, opinions(author, range(100, 160)))
        assert sum(row.author == author for row in rows) >= 42


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_the_baseline_stands_beside_accuracy(cli, jsonl, signed, tmp_path, command):
    path = jsonl([row for row in signed if row["author"] == "Breyer" or row["id"] < "6"])
    options = ("-o", tmp_path / "m.json") if command == "train" else ("--folds", 3)
    result = cli("author", command, path, *options, "--json")
    assert "100.0% of 20 opinions were attributed rightly (baseline 40.0%" in result.err
    assert [row["actual"] for row in result.rows if row["baseline_correct"]] == ["Breyer"] * 8


def test_the_baseline_by_group(cli, jsonl, signed):
    rows = cli("author", "evaluate", jsonl(signed[1:]), "--folds", 2, "--by", "type", "--json").rows
    assert {row["group"]: row["baseline"] for row in rows} == {
        "dissent": 0,
        "majority": 1,
        "all": 0.3478,
    }


@pytest.mark.parametrize(
    ("byline", "author", "reason"),
    [
        ("JUSTICE GORSUCH, dissenting.", None, "unknown signer"),
        ("JUSTICE GORSUCH and JUSTICE KAGAN, dissenting.", "Kagan", "unknown signer"),
        ("JUSTICE KAGAN, with whom JUSTICE GORSUCH joins, dissenting.", "Kagan", None),
    ],
)
def test_a_signer_whom_the_model_does_not_know(cli, write, model, prose, byline, author, reason):
    path = write("u.txt", f"{byline}\n{prose('Kagan', 'new')}")
    result = cli("author", "predict", path, "-m", model, "--explain", "--json")
    (row,) = result.rows
    assert (row["author"], row["reason"], row["abstained"]) == (author, reason, bool(reason))
    assert ("does not know Gorsuch, who signed" in result.err) == bool(reason)


@pytest.mark.parametrize("label", ["Elena Kagan", "KAGAN, J.", "Disputed", "Per Curiam"])
def test_labels_that_name_no_stranger(cli, jsonl, model, prose, label):
    path = jsonl([{"author": label, "text": prose("Kagan", "new")}])
    assert cli("author", "predict", path, "-m", model, "--json").rows[0]["reason"] is None


@pytest.mark.parametrize("authors", [("Kagan", "Breyer"), ()])
def test_a_style_that_the_model_does_not_know(jsonl, signed, prose, authors):
    model, _ = lawgit.train_authors(lawgit.read_opinions(jsonl(signed)), authors=authors)
    texts = [lawgit.Opinion(name, prose(name, "new")) for name in ("Gorsuch", "Kagan")]
    stranger, known = rows = lawgit.predict_authors(model, texts, min_probability=0)
    assert (stranger.abstained, stranger.reason, known.reason) == (True, "unfamiliar style", None)
    assert stranger.likeness < 1 < known.likeness
    assert "close enough to Gorsuch: the author may be someone" in rows.warnings[0]


def test_a_model_of_format_1_says_what_it_cannot_do(cli, write, fixtures):
    path = write("u.txt", "It is plainly so. " * 100)
    model = fixtures / "opinions/model-format-1.json"
    result = cli("author", "predict", path, "-m", model, "--json")
    assert (result.rows[0]["likeness"], result.rows[0]["abstained"]) == (None, False)
    assert "cannot tell an unfamiliar style" in result.err
