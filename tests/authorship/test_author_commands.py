import json
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lawgit.authorship.learning import Learner
from lawgit.authorship.methods import METHODS
from lawgit.authorship.model import AuthorModel
from lawgit.authorship.phrases import PhraseCounter, recurring_phrases
from lawgit.authorship.reading import read_opinions
from lawgit.authorship.signed import signed_opinions
from lawgit.work import silent


@pytest.fixture
def predict(cli, model):
    return lambda *arguments: cli("author", "predict", *arguments, "--model", model, "--json")


@settings(deadline=None, max_examples=40)
@given(st.lists(st.lists(st.sampled_from("abcd"), max_size=9), min_size=1, max_size=5))
def test_phrases_are_counted_as_a_plain_loop_would(texts):
    texts = [["a"], ["a"], *texts]
    plain = [
        Counter(" ".join(text[i : i + n]) for n in (1, 2, 3) for i in range(len(text) - n + 1))
        for text in texts
    ]
    phrases = recurring_phrases(texts, 2)
    assert phrases == sorted(p for p in set().union(*plain) if sum(p in c for c in plain) >= 2)
    counts = PhraseCounter(phrases).count(texts).toarray().tolist()
    assert counts == [[counter[phrase] for phrase in phrases] for counter in plain]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("authors", ["kagan,breyer", "Kagan,Breyer,Souter"])
def test_train_then_predict(cli, jsonl, write, signed, prose, tmp_path, method, authors):
    path = tmp_path / "m.json"
    options = ("--method", method, "--authors", authors)
    assert cli("author", "train", jsonl(signed), "-o", path, *options).code == 0
    for author in ("Kagan", "Breyer"):
        result = cli(
            "author", "predict", write("u.txt", prose(author, "new")), "-m", path, "--json"
        )
        (row,) = result.rows
        assert (row["author"], row["abstained"], row["trained_on"]) == (author, False, False)
        assert sum(row["probabilities"].values()) == pytest.approx(1, abs=1e-5)
        assert "not proof" in result.err


def test_folders_by_author_of_another_court(cli, write, prose, tmp_path):
    for folder, style in (("Mary Rowan", "Kagan"), ("Quill", "Breyer"), ("per_curiam", "Souter")):
        for number in range(5):
            write(f"court/{folder}/{number}.txt", prose(style, number))
    cli("author", "train", tmp_path / "files/court", "-o", tmp_path / "m.json")
    unsigned = write("u.txt", prose("Kagan", "new"))
    result = cli(
        "author", "predict", unsigned, "-m", tmp_path / "m.json", "--date", "1950-01-02", "--json"
    )
    assert list(result.rows[0]["probabilities"]) == ["Mary Rowan", "Quill"]


def test_candidates_are_those_who_sat(predict, jsonl, prose):
    path = jsonl([{"date": "2008-05-01", "text": prose("Kagan", "new")}])
    result = predict(path)
    assert set(result.rows[0]["probabilities"]) == {"Breyer", "Souter"}
    assert "Scalia" in result.err
    assert set(predict(path, "--date", "2012-01-09").rows[0]["probabilities"]) == {
        "Breyer",
        "Kagan",
    }
    assert predict(path, "--candidates", "kagan,Souter").rows[0]["author"] == "Kagan"
    assert predict(path, "--date", "2010-01-04").rows[0]["reason"] == "one candidate"
    assert predict(path, "--date", "1900-01-04").rows[0]["author"] is None
    assert "does not know 'Rowan'" in predict(path, "--candidates", "Rowan").err


def test_abstentions(predict, jsonl, prose):
    texts = [prose("Kagan", "new", 5), prose("Kagan", "a") + " " + prose("Breyer", "a")]
    rows = predict(jsonl([{"text": text} for text in texts]), "--min-probability", "0.95").rows
    assert [(row["abstained"], row["reason"]) for row in rows] == [
        (True, "too short"),
        (True, "unsure"),
    ]


def test_quotations_are_not_the_authors_style(predict, write, prose):
    path = write("u.txt", f"{prose('Kagan', 'new', 30)} “{prose('Breyer', 'new', 300)}”")
    assert predict(path).rows[0]["author"] == "Kagan"
    path = write("u.txt", f"{prose('Kagan', 'new', 3)} “{prose('Breyer', 'new', 300)}”")
    assert predict(path).rows[0]["reason"] == "too short"


def test_sections_and_their_evidence(predict, write, prose, tmp_path):
    text = f"JUSTICE KAGAN and JUSTICE BREYER, dissenting.\nI\n{prose('Kagan', 'a')}\nII\n{prose('Breyer', 'a')}"
    rows = predict(
        write("u.txt", text), "--sections", "--explain", "--plot", tmp_path / "p.svg"
    ).rows
    assert [row["section"] for row in rows] == [None, "I", "II"]
    assert [row["author"] for row in rows[1:]] == ["Kagan", "Breyer"]
    assert any("course" in phrase for phrase in rows[1]["evidence"])
    assert "part II" in (tmp_path / "p.svg").read_text()


def test_an_opinion_seen_in_training_is_flagged(predict, write, signed):
    result = predict(write("u.txt", "PER CURIAM.\n" + signed[0]["text"].replace(". ", ".\n")))
    assert result.rows[0]["trained_on"]
    assert "was trained on" in result.err


def test_tallies(predict, jsonl, prose):
    texts = [
        prose("Kagan", "a"),
        prose("Kagan", "b", 8),
        prose("Breyer", "a"),
        prose("Souter", "a"),
    ]
    rows = predict(jsonl([{"text": text} for text in texts]), "--group", "late=Kagan,Breyer").rows
    tallies = {row["name"]: (row["attributed"], row["likeliest"]) for row in rows}
    assert tallies == {"Kagan": (1, 2), "Breyer": (1, 1), "Souter": (1, 1), "late": (2, 3)}


def test_features(cli, model):
    rows = cli("author", "features", "breyer", "-m", model, "--top", 3, "--json").rows
    assert [(row["author"], row["share"], row["others_share"]) for row in rows] == [
        ("Breyer", 1, 0)
    ] * 3


@pytest.mark.parametrize("split", ["case", "term"])
def test_evaluate(cli, jsonl, signed, tmp_path, split):
    options = ("--split", split, "--folds", 2, "--plot", tmp_path / "p.png", "--json")
    rows = cli("author", "evaluate", jsonl(signed), "--by", "author", *options).rows
    assert [(row["group"], row["attributed"]) for row in rows[:2]] == [
        ("Breyer", {"Breyer": 8}),
        ("Kagan", {"Kagan": 8}),
    ]
    assert (rows[-1]["group"], rows[-1]["opinions"], rows[-1]["accuracy"]) == ("all", 24, 1)
    assert (tmp_path / "p.png").stat().st_size


def test_compare(cli, jsonl, signed, tmp_path):
    options = ("--compare", "--folds", 2, "--plot", tmp_path / "p.svg", "--json")
    rows = cli("author", "evaluate", jsonl(signed), *options).rows
    assert len(rows) == 18
    assert [row["accuracy"] for row in rows[-2:]] == [1, 1]
    assert {row["baseline"] for row in rows} == {0.3333}


def test_labels_unrelated_to_style_get_no_confident_answers(cli, jsonl, prose):
    rows = [{"author": ("Rowan", "Quill")[n % 2], "text": prose("Kagan", n)} for n in range(40)]
    trials = cli("author", "evaluate", jsonl(rows), "--folds", 2, "--json").rows
    assert sum(trial["abstained"] for trial in trials) >= 32


def test_held_out_cases_play_no_part_in_learning(jsonl, signed):
    def learnt(rows):
        corpus = signed_opinions(read_opinions(jsonl(rows)), (), silent)
        folds = corpus.folds(np.arange(24), 4)
        assert all(len(set(folds[corpus.cases == case])) == 1 for case in corpus.cases)
        learner = Learner(corpus, METHODS["ridge"])
        fit = learner.learn(np.arange(18))
        return (
            [learner.phrases[n] for n in fit.columns],
            fit.weights,
            learner.tested(np.arange(18), np.arange(18, 24))[1].calibration.logits(
                np.eye(3), np.full(3, 300)
            ),
        )

    changed = [{**row, "text": row["text"].replace("the", "a novel")} for row in signed[18:]]
    before, after = learnt(signed), learnt(signed[:18] + changed)
    assert before[0] == after[0]
    assert np.allclose(before[1], after[1], atol=1e-4)
    assert np.allclose(before[2], after[2], rtol=1e-2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[::3], "only one author, Souter"),
        (lambda rows: rows[:6], "too few opinions: at least two authors need 5"),
        (lambda rows: rows[:3] * 8, "too few opinions"),
        (lambda rows: [{**row, "case_id": 1} for row in rows], "too few cases"),
        (lambda rows: [{**row, "text": " "} for row in rows], "the text is empty"),
        (
            lambda rows: [{"author": "A", "words": "x"}],
            "no text column. Its columns are: author, words",
        ),
        (lambda rows: [{"text": "x"}], "no author column"),
        (
            lambda rows: [{**row, "author": "Per Curiam"} for row in rows],
            "no opinion has one known author",
        ),
    ],
)
def test_training_errors_name_the_cause(cli, jsonl, signed, tmp_path, change, message):
    result = cli("author", "train", jsonl(change(signed)), "-o", tmp_path / "m.json")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert not (tmp_path / "m.json").exists()


def test_an_empty_text_among_others_is_reported(predict, jsonl, prose):
    result = predict(jsonl([{"id": "a", "text": ""}, {"id": "b", "text": prose("Kagan", "a")}]))
    assert (result.code, [row["id"] for row in result.rows]) == (3, ["b"])
    assert "a: the text is empty" in result.err


def test_exclude(cli, jsonl, signed, tmp_path):
    train = ("author", "train", jsonl(signed), "-o", tmp_path / "m.json", "--json", "--exclude")
    assert {row["id"][0] for row in cli(*train, "Case 3").rows} == set("0124567")
    assert "no case has" in cli(*train, "case-9").err


def test_training_never_overwrites_another_file(cli, jsonl, signed):
    path = jsonl(signed)
    before = path.read_bytes()
    assert "is not a model" in cli("author", "train", path, "-o", path).err
    assert path.read_bytes() == before


def test_format_1_gives_the_answer_that_it_always_did(cli, write, fixtures):
    path = write("u.txt", 'It is plainly, of course, "plainly so". Justice Alito, 1 U. S. 2.')
    result = cli(
        "author", "predict", path, "-m", fixtures / "opinions/model-format-1.json", "--json"
    )
    lead = (2 * -1 + 1 * 0.2 + 1 * 0.4 + 3 * 1.8 + 1 * -0.6) / 4 - 0.2
    expected = 1 / (1 + math.exp(-lead * 4 * (10 / 1000) ** 0.5))
    assert result.rows[0]["probabilities"]["Quill"] == pytest.approx(expected, abs=1e-5)


def test_both_formats_open_and_are_saved_whole(model, fixtures, tmp_path):
    for path, number in ((fixtures / "opinions/model-format-1.json", 1), (model, 2)):
        AuthorModel.load(path).save(tmp_path / "copy.json")
        saved = json.loads((tmp_path / "copy.json").read_text())
        assert (saved["format"], saved) == (number, json.loads(path.read_text()))


def test_format_2_gives_the_answer_that_it_always_did(cli, write, fixtures):
    path = write("u.txt", "It is plainly so. " * 100)
    model = fixtures / "opinions/model-format-2.json"
    (row,) = cli("author", "predict", path, "-m", model, "--json").rows
    length = math.log(400 / 800)  # 800 is midway between 200 and 3,200, in logarithms.
    quill = (0.4 + 0.9 - (0.2 + 0.1 * length)) / 0.25
    rowan = (0.6 - 0.9 - (0.3 - 0.1 * length)) / 0.5
    lead = quill + (0.5 + 0.2 * length) - rowan - (-0.5 - 0.2 * length)
    assert row["probability"] == pytest.approx(1 / (1 + math.exp(-lead * 0.5 * 0.4**0.5)), abs=1e-5)
    assert row["likeness"] == pytest.approx(quill / (1.6 + (4 + length) / 3), abs=1e-3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "newer lawgit"),
        ({"norms": {}}, "damaged"),
        ({"kind": "other"}, "not a model"),
        ({"weights": [[1]]}, "damaged"),
        ({"phrases": None}, "damaged"),
    ],
)
def test_bad_models(cli, write, model, change, message):
    path = write("m.json", json.dumps(json.loads(model.read_text()) | change))
    assert message in cli("author", "features", "-m", path).err


@pytest.mark.corpus
def test_accuracy_on_the_papers_period(cli, corpus, tmp_path):
    trials = cli(
        *("author", "train", corpus / "texts/scotus-opinions/opinions-OT2005-2011.jsonl"),
        *("--authors", "Alito,Breyer,Ginsburg,Kagan,Kennedy,Roberts,Scalia,Sotomayor,Thomas"),
        *("--types", "majority,plurality,dissent", "--exclude", "11-393"),
        *("-o", tmp_path / "m.json", "--json"),
    ).rows
    answers = [trial["correct"] for trial in trials if not trial["abstained"]]
    assert np.mean([trial["correct"] for trial in trials]) >= 0.88
    assert len(answers) >= 0.75 * len(trials)  # From 5 folds, so from less text than `evaluate`.
    assert np.mean(answers) >= 0.95
    slip = corpus / "texts/scotus-raw/slip-pdf/11-393c3a2.pdf"
    rows = cli("author", "predict", slip, "-m", tmp_path / "m.json", "--json").rows
    assert [row["author"] for row in rows[:2]] == ["Roberts", "Ginsburg"]
