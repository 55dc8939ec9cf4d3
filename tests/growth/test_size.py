import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import section, uslm

import lawgit
from lawgit.analysis.passages import RUN_WORDS, shared_passages
from lawgit.analysis.size import size
from lawgit.analysis.timeline import find_timeline
from lawgit.analysis.turnover import changed_words
from lawgit.model.counts import count_words
from lawgit.text import alignment
from lawgit.views.size_plots import growth_bands


def changes(rows):
    return [
        (r.edition, r.title, r.words, r.words_added, r.words_conserved, r.words_removed, r.since)
        for r in rows
    ]


def test_a_title_that_was_not_supplied_has_no_row_and_a_first_one_adds_nothing(code):
    rows = size(code)
    assert changes(rows) == [
        ("2101", "98", 8, None, None, None, None),
        ("2101", "99", 31, None, None, None, None),
        ("2102", "99", 39, 8, 31, 0, "2101"),  # The renumbered section is conserved.
        ("2103", "97", 7, None, None, None, None),
        ("2103", "98", 11, 3, 8, 0, "2101"),
        ("2103", "99", 30, 4, 26, 13, "2102"),
    ]
    assert [row.conditionals for row in rows if row.title == "99"] == [2, 2, 1]
    assert "totals do not compare" in rows.warnings[0]
    assert changes(size(code)) == changes(rows)  # From the cache.


def test_since_compares_two_editions_directly(code):
    rows = size(code, since="2101")
    assert changes(rows)[1] == ("2103", "99", 30, 12, 18, 13, "2101")
    assert rows.warnings == ["title 97 was left out, as not held in 2101"]
    carried = size(code, "title98", since="2102")
    assert carried[0].since == "2101" and "last observed in 2101" in carried.warnings[0]


def test_an_edition_that_slots_in_is_not_hidden_by_the_cache(code, load):
    size(code)
    lamps = section(1, "Lamps burn whale oil, except at sea. Drones do.", "Lamps", title=98)
    repo = load({"late/usc98.xml": uslm(lamps, title=98)}, edition="2102")
    assert [row.words_added for row in size(repo, "title98")] == [None, 2, 1]


def test_an_ended_title_is_listed_once(load):
    for label, sections in (
        ("2101", [section(1, "Ponds are public.")]),
        ("2102", []),
        ("2103", []),
    ):
        repo = load({f"{label}/usc99.xml": uslm(*sections)}, edition=label)
    assert changes(size(repo))[1:] == [("2102", "99", 0, 0, 0, 3, "2101")]


def test_another_format_of_the_same_law_adds_no_words(load, fixtures):
    for label, name in (("2101", "uslm.xml"), ("2102", "plain.txt"), ("2103", "xhtml.htm")):
        repo = load({name: (fixtures / "title97" / name).read_bytes()}, edition=label)
    assert [(row.words_added, row.words_removed) for row in size(repo)[1:]] == [(0, 0)] * 2


@pytest.mark.parametrize("max_pairs", [alignment.MAX_EXACT_PAIRS, 0])
@pytest.mark.parametrize(
    "old, new, expected",
    [
        (["The fee is $4."], ["The fee is $6,000 a year."], (3, 1)),
        (["(a) Fees.—None."], ["(a) FEES", "None"], (0, 0)),
        (["one two", "three four"], ["three four", "one two"], (0, 0)),
        (["a café"], ["a cafe"], (0, 0)),
        (["x | y"], ["x | z | w | y"], (2, 0)),
    ],
)
def test_changed_words(old, new, expected, max_pairs, monkeypatch):
    monkeypatch.setattr(alignment, "MAX_EXACT_PAIRS", max_pairs)
    assert changed_words(old, new) == expected


LINES = st.lists(st.lists(st.sampled_from("abc"), min_size=1).map(" ".join), max_size=5)


@given(LINES, LINES)
def test_both_sides_conserve_the_same_words(old, new):
    added, removed = changed_words(old, new)
    assert count_words(" ".join(new)) - added == count_words(" ".join(old)) - removed >= 0


def test_the_stack_has_gaps_and_only_whole_editions_compare(code):
    line = find_timeline(code)
    assert [edition.label for edition in line.whole_editions()] == ["2103"]
    bands = {band.label: list(band.values) for band in growth_bands(line, line.editions, "words")}
    assert bands["99"] == [31, 39, 30] and math.isnan(bands["98"][1])


def test_dots_leave_the_diagonal_by_the_words_inserted(load):
    text = " ".join(f"w{number}" for number in range(30))
    load({"a.xml": uslm(section(2, text))}, edition="2101")
    repo = load(
        {"b.xml": uslm(section(1, "five new words come first"), section(2, text))}, edition="2102"
    )
    _, old, new = shared_passages(repo, size(repo, "title99", since="2101")[0])
    assert sorted(zip(old.dots, new.dots, strict=True)) == [
        (n, n + 5) for n in range(31 - RUN_WORDS)
    ]
    assert new.sections == [(0, "1"), (5, "2")]


@pytest.mark.parametrize("typed", ["title99", "99", "99 U.S.C.", "Title 99", " TITLE99 "])
def test_a_title_as_users_type_it(code, cli, typed):
    assert [row["words"] for row in cli("-C", code.path, "size", typed, "--json").rows] == [
        31,
        39,
        30,
    ]


@pytest.mark.parametrize(
    "arguments, says",
    [
        (["title96"], "lawgit fetch title96"),
        (["99usc1"], "not a title"),
        (["ponds"], "not a title"),
        (["--at", "2100"], "lawgit fetch code --edition 2100"),
        (["--since", "2103", "--at", "2101"], "older one first"),
        (["title97", "--since", "2101"], "lawgit fetch title97 --edition 2101"),
        (["--since", "2101", "--plot", "x.png"], "one title"),
        (["--plot", "x.gif"], ".png, .svg or .pdf"),
        (["--conditionals"], "--plot"),
    ],
)
def test_size_errors(code, cli, arguments, says):
    result = cli("-C", code.path, "size", *arguments)
    assert result.code == 2 and says in result.err and not result.out


@pytest.mark.parametrize(
    "arguments, label",
    [
        ([], "Words in 2 titles of the US Code"),
        (["--at", "198-40"], "Words in 2 titles of the US Code"),
        (["title99", "--conditionals"], "Conditionals in title 99"),
        (["title99"], "conserved"),
        (["title99", "--since", "198-40"], "2184, word by word"),
    ],
)
def test_size_plots(demo_path, cli, tmp_path, arguments, label):
    assert cli("-C", demo_path, "size", *arguments, "--plot", tmp_path / "plot.svg").code == 0
    assert label in (tmp_path / "plot.svg").read_text()


@pytest.mark.corpus
def test_words_added_agree_with_diff(standard):
    rows = size(standard, "title17", at="2012")
    assert len(rows) == 19 and not rows.warnings
    differences = (
        d for r in rows[1:] for d in lawgit.diff(standard, r.since, r.edition, "title17")
    )
    by_diff = sum(difference.words_added for difference in differences)
    assert sum(row.words_added for row in rows[1:]) == pytest.approx(by_diff, rel=0.1)
