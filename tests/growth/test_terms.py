import numpy as np
import pytest

import lawgit
from lawgit.analysis.new_terms import new_terms
from lawgit.analysis.terms import terms
from lawgit.analysis.timeline import find_timeline
from lawgit.views.term_plots import term_grid


def counts(rows):
    return [(row.edition, row.title, row.count) for row in rows]


def test_absence_is_a_zero_and_a_title_not_supplied_a_gap(code):
    rows = terms(code, "DRONES")
    assert counts(rows) == [
        ("2101", "98", 0),
        ("2101", "99", 0),
        ("2102", "99", 3),
        ("2103", "97", 1),
        ("2103", "98", 1),
        ("2103", "99", 3),
    ]
    titles, grid = term_grid(rows, find_timeline(code))
    assert titles == ["97", "98", "99"]
    np.testing.assert_equal(grid, [[np.nan, np.nan, 1], [0, np.nan, 1], [0, 3, 3]])


def test_phrases_prefixes_and_narrowing(code):
    assert counts(terms(code, "whale  oil")) == [("2101", "98", 1), ("2103", "98", 1)]
    assert counts(terms(code, "kite*", title="99", at="2102")) == [
        ("2101", "99", 2),
        ("2102", "99", 2),
    ]
    assert "not counted: kites" in terms(code, "kite").warnings
    assert not any("not counted" in warning for warning in terms(code, "kite", "kites").warnings)
    assert "not found: zeppelin" in terms(code, "kite", "zeppelin").warnings


def test_notes_count_only_when_asked_for(demo):
    assert not terms(demo, "amendments")
    assert terms(demo, "amendments", notes=True)[-1].count > 0


def test_new_words_rank_by_their_later_use_in_the_titles_held_before(code):
    rows = new_terms(code, "2102")
    first = rows[0]
    assert (first.term, first.count, first.first_count) == ("drones", 4, 3)
    assert (first.section, first.absent_in) == ("99 USC 8", "2101")
    assert {row.term for row in rows} == {"drones", "against", "and", "skiffs", "carry"}
    assert (
        "title 97 was not" in rows.warnings[0] and "title 98 was not supplied" in rows.warnings[1]
    )
    assert new_terms(code, "2102", at="2102")[0].count == 3


def test_a_word_of_a_title_first_held_is_not_new_nor_is_a_label(code):
    assert {row.term for row in new_terms(code, "2103")} == {"sonar", "do"}


@pytest.mark.parametrize(
    "arguments, says",
    [
        ([], "give terms"),
        (["kite", "--new", "2102"], "give terms"),
        (["--new", "2101"], "oldest edition held"),
        (["--new", "2103", "--at", "2102"], "later edition"),
        (["--new", "2102", "--notes"], "--new takes no"),
        (["§"], "no letter or digit"),
        (["kite", "--grid"], "--plot"),
        ([*"a the of in is be at may if".split(), "--plot", "x.png"], "room for 8"),
    ],
)
def test_terms_errors(code, cli, arguments, says):
    result = cli("-C", code.path, "terms", *arguments)
    assert result.code == 2 and says in result.err


def test_a_term_that_is_nowhere_is_an_empty_answer(demo_path, cli):
    result = cli("-C", demo_path, "terms", 'zeppelin" OR "pond', "--json")
    assert (result.code, result.rows) == (1, [])


@pytest.mark.parametrize("options, label", [([], "a lower bound"), (["--grid"], "not supplied")])
def test_term_plots(code, cli, tmp_path, options, label):
    path = tmp_path / "plot.svg"
    assert cli("-C", code.path, "terms", "drones", "kite*", "--plot", path, *options).code == 0
    assert label in path.read_text() and "“kite*”" in path.read_text()


@pytest.mark.corpus
def test_whistleblower(standard):
    rows = terms(standard, "whistleblower")
    titles = {e: [r.title for r in rows if r.edition == e and r.count] for e in ("1994", "113-21")}
    assert titles == {"1994": ["31"], "113-21": "2 5 6 7 15 18 22 26 31 42 49 50 51".split()}
    newest = {row.title: row.count for row in rows if row.edition == "119-100"}
    assert newest == {row.title: row.count for row in lawgit.blame_term(standard, "whistleblower")}


@pytest.mark.corpus
def test_new_words_agree_with_blame(standard):
    rows = new_terms(standard, "119-100")
    assert {"covid", "stablecoin"} <= {row.term for row in rows[:10]}
    for row in rows[::100]:
        origins = lawgit.blame_term(standard, row.term)
        assert {origin.edition for origin in origins} == {"119-100"}
        assert sum(origin.count for origin in origins) == row.count
