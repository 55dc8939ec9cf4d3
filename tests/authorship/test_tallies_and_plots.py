import pytest
from matplotlib.text import Text

import lawgit


@pytest.fixture
def unsigned(jsonl, prose):
    dated = [("Kagan", "2011-11-07"), ("Kagan", "2012-03-01"), ("Breyer", "2012-11-05")]
    rows = [{"date": date, "text": prose(name, date)} for name, date in dated]
    short = {"term": 2012, "text": prose("Kagan", "short", 8)}
    return jsonl([*rows, short, {"text": prose("Souter", "undated")}], "unsigned.jsonl")


def texts(drawing):
    drawing.draw_without_rendering()
    return [" ".join(text.get_text().split()) for text in drawing.findobj(Text)]


@pytest.mark.parametrize(
    ("by", "kagan", "left_out"),
    [
        ("term", {2011: (2, 2, 2), 2012: (0, 1, 2)}, "1 opinion with no term"),
        ("year", {2011: (1, 1, 1), 2012: (1, 1, 2)}, "2 opinions with no year"),
    ],
)
def test_a_tally_by_period(cli, model, unsigned, tmp_path, by, kagan, left_out):
    options = ("--by", by, "--group", "late=Kagan,Breyer", "--plot", tmp_path / "p.svg", "--json")
    result = cli("author", "predict", unsigned, "-m", model, *options)
    counts = {
        name: {
            row[by]: (row["attributed"], row["likeliest"], row["opinions"])
            for row in result.rows
            if row["name"] == name
        }
        for name in ("Kagan", "late")
    }
    assert counts["Kagan"] == kagan
    assert all(likeliest == opinions for _, likeliest, opinions in counts["late"].values())
    assert left_out in result.err
    drawn = (tmp_path / "p.svg").read_text()
    assert all(text in drawn for text in ("By group", "By author", "2012", "unsigned.jsonl;"))
    assert str(tmp_path) not in drawn


def test_a_tally_by_term_needs_terms(cli, model, write, prose):
    path = write("u.txt", prose("Kagan", "a"))
    result = cli("author", "predict", path, "-m", model, "--by", "term")
    assert result.code == 2
    assert "no opinion has a term" in result.err


@pytest.mark.parametrize("copies", [1, 4])
def test_plots_name_cases_and_stems(model, prose, copies):
    text, case = prose("Kagan", "a"), "HARBOR KITE CO., et al. v. WARDEN OF THE PORT, PETITIONER"
    opinions = [
        lawgit.Opinion("1", text, case=case, date="2012-03-01"),
        lawgit.Opinion("/home/clerk/slips/99-101.pdf#2", text),
    ]
    rows = lawgit.predict_authors(lawgit.AuthorModel.load(model), opinions * copies)
    drawn = texts(lawgit.plot_attributions(rows, source="slips"))
    assert {"Harbor Kite Co. v. Warden of the Port (2012)", "99-101#2"} <= set(drawn)
    assert any(text.endswith("Source: slips; drawn by lawgit.") for text in drawn)


def test_the_plot_of_trials_has_terms_and_the_baseline(jsonl, signed):
    trials = lawgit.evaluate_authors(lawgit.read_opinions(jsonl(signed)), folds=2)
    drawn = texts(lawgit.plot_author_trials(trials))
    assert {"2007", "2011", "D. The effect of abstaining"} <= set(drawn)
    assert any(text.endswith("(baseline 33.3%)") for text in drawn)
