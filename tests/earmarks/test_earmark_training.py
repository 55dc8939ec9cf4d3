import json

import pytest
from every_command import FIXTURES

from lawgit.earmarks import linear
from lawgit.earmarks.extract import find_earmarks
from lawgit.earmarks.known import citations, read_known

OMB = (FIXTURES / "earmarks/known.csv").read_text()


@pytest.fixture
def report(fixtures):
    return fixtures / "earmarks/conference.txt"


def test_records_match_rows_of_the_documents_that_they_cite(cli, write, report):
    result = cli("earmarks", report, "--labels", write("omb.csv", OMB), "--json")
    amounts = [r["amount"] for r in result.rows]
    assert amounts == [300_000, 450_000, 200_000, 25_000, 100_000, None, None, None]
    assert "5 of 8" in result.err


def test_a_list_as_a_spreadsheet_saves_it(write):
    saved = "My list\r\n\r\nPROJECT\tFiscal year\r\nCafé pier\tFY2004\r\n\t\r\n".encode("utf-16")
    (record,) = read_known(write("list.txt", saved))
    assert (record.texts[0], record.fiscal_year) == ("Café pier", 2004)


def test_citations():
    text = "P.L. 110-161; S.Rept. 110-1; S. 1745 and H.J.Res. 2; CRPT-118srpt62; 5 U.S. 3"
    assert citations(text) == ["pl110-161", "srpt110-1", "s1745", "hjres2", "srpt118-62"]


def test_train_then_use_and_evaluate(cli, write, report, tmp_path):
    labels, model = write("omb.csv", OMB), tmp_path / "mine.npz"
    assert cli("earmarks", report, "--labels", labels, "--train", model).code == 0
    result = cli("earmarks", report, "--labels", labels, "--evaluate", "--model", model, "--json")
    assert result.rows[-1]["earmarks"] == 5 and result.rows[-1]["auc"] > 0.8
    assert "trained on conference.txt" in result.err
    assert b"heron" not in model.read_bytes().lower()
    assert max(e.amount for e in find_earmarks(report, model=model)) < 2_000_000


def test_training_overwrites_nothing_but_a_model(cli, write, report):
    labels = write("omb.csv", OMB)
    assert cli("earmarks", report, "--labels", labels, "--train", labels).code == 2
    assert labels.read_text() == OMB


def test_a_model_of_format_1_keeps_its_scores(fixtures, report):
    rows = find_earmarks(report, candidates=True, model=fixtures / "earmarks/format-1.npz")
    assert [e.score for e in rows] == pytest.approx(
        [0.76, 0.75, 0.62, 0.62, 0.72, 0.0, 0.62, 0.46, 0.37, 0.39, 0.15, 0.15, 0.16], abs=0.02
    )


def test_bad_models_and_labels(cli, write, report, fixtures, tmp_path, monkeypatch):
    assert "not a model" in cli("earmarks", report, "--model", write("m.npz", "x")).err
    assert "not a model" in cli("earmarks", report, "--model", linear.SHIPPED / "topics.npz").err
    unnamed = write("l.csv", "a,b\n1,2\n")
    assert "no project or description column" in cli("earmarks", report, "--labels", unnamed).err
    assert "not a file of labels" in cli("earmarks", report, "--labels", write("l.json", "[]")).err
    monkeypatch.setattr(linear, "FORMAT", 0)
    assert (
        "newer lawgit" in cli("earmarks", report, "--model", fixtures / "earmarks/format-1.npz").err
    )


def test_a_curve_for_each_family_of_features(cli, write, report, tmp_path):
    later = write("later.txt", report.read_text().replace("2004", "2005"))
    ranges = [
        {"file": name, "first_line": first, "last_line": last, "label": label}
        for name in ("conference.txt", "later.txt")
        for first, last, label in ((1, 44, "earmark"), (45, 99, "not_earmark"))
    ]
    options = report, later, "--labels", write("l.json", json.dumps({"tables": ranges})), "--roc"
    plot = tmp_path / "roc.svg"
    rows = cli("earmarks", *options, "--test-year", "2005", "--json", "--plot", plot).rows
    areas = {row["family"]: row["auc"] for row in rows}
    assert (areas["places"], areas["sponsors"], rows[0]["rows"]) == (1, 0.5, 12)
    assert "places: 1.000" in plot.read_text()
    assert "fiscal year 2004, 2005" in cli("earmarks", *options, "--test-year", "1999").err
    assert "5 tables" in cli("earmarks", *options).err
