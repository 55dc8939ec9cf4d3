"""log --by-law, changes, blame, and the counts by year."""

import pytest

import lawgit


def test_log_by_law(ponds):
    rows = lawgit.log_by_law(ponds, "99usc1")
    assert [(r.law, r.enacted, r.provisions, r.words_added, r.basis) for r in rows[:3]] == [
        ("PL198-2", "2183-03-03", ("(a)",), 1, "rebuilt"),
        ("PL195-6", "2177-07-07", ("(a)", "(b)(3)"), 5, "rebuilt"),
        ("PL190-4", "2167-06-06", ("(c)",), 5, "partial"),
    ]
    assert (rows[1].law_name, rows[1].law_section, rows[3].status) == ("Marsh Act", "8", "added")
    assert rows[0].effective == "Amendment by Pub. L. 198-2 effective at the thaw."
    assert [row.law for row in lawgit.log_by_law(ponds, "99usc1(b)")] == ["PL195-6", "PL180-1"]
    assert [row.law for row in lawgit.log_by_law(ponds, "99usc1@2170-01-01")] == [
        "PL190-4",
        "PL180-1",
    ]


def test_changes_shows_one_law_without_its_text(ponds, cli):
    rows = lawgit.changes(ponds, "Marsh Act")
    assert [(row.section, row.status) for row in rows] == [
        ("99 USC 1", "changed"),
        ("99 USC 2", "added"),
    ]
    text = cli("-C", ponds.path, "changes", "PL195-6", "99usc1(a)").out
    assert "The fee is $7 for each pond {+or marsh+}." in text
    assert "newts" not in text
    assert cli("-C", ponds.path, "changes", "PL195-7").code == 1


def test_blame_names_one_law_and_passes_over_a_closing_and(ponds):
    rows = lawgit.blame(ponds, "99usc1")
    assert [(row.provision, row.law, row.law_section, row.added_by) for row in rows] == [
        ("(a)", "PL198-2", "1", "PL180-1"),
        ("(b)", "PL180-1", "2", "PL180-1"),
        ("(b)(1)", "PL180-1", "2", "PL180-1"),
        ("(b)(2)", "PL180-1", "2", "PL180-1"),
        ("(b)(3)", "PL195-6", "8(b)", "PL195-6"),
        ("(c)", "PL190-4", "3", "PL190-4"),
    ]
    assert (rows[4].law_name, rows[4].enacted) == ("Marsh Act", "2177-07-07")


def test_blame_sees_through_the_editors(edition, noted):
    notes = ["2177—Subsec. (b). Pub. L. 195-6 added subsec. (b)."]
    for date, cited in (("2180-01-01", "section 4 of this title"), ("2187-01-01", "section 71")):
        repo = edition(
            date, noted("1", ["(a) Ducks swim.", f"(b) See {cited}."], ["PL195-6"], notes)
        )
    row = lawgit.blame(repo, "99usc1(b)")[0]
    assert (row.law, row.editorial) == ("PL195-6", True)
    assert [(run.text, run.law) for run in lawgit.blame_words(repo, "99usc1(b)")] == [
        ("(b) See section 71.", "PL195-6")
    ]


def test_blame_does_not_guess_past_a_law_that_has_no_note(edition, noted):
    lines = [f"({label}) Ducks number {count}." for count, label in enumerate("abcde")]
    notes = ["2167—Subsec. (e). Pub. L. 190-4 added subsec. (e)."]
    repo = edition("2187-01-01", noted("1", lines, ["PL190-4", "PL195-6"], notes))
    rows = lawgit.blame(repo, "99usc1")
    assert [row.law for row in rows] == [None] * 4 + ["PL190-4"]
    assert rows[4].doubtful_laws == ("PL195-6",)
    assert [notice.kind for notice in rows.notices] == ["doubt", "doubt"]


def test_blame_words(ponds, cli):
    assert [(run.text, run.law) for run in lawgit.blame_words(ponds, "99usc1(a)")] == [
        ("(a) The fee is ", "PL180-1"),
        ("$9 ", "PL198-2"),
        ("for each pond ", "PL180-1"),
        ("or marsh.", "PL195-6"),
    ]
    text = cli("-C", ponds.path, "blame", "99usc1(a)", "--words", "--color", "always").out
    assert "\x1b[32mor marsh.\x1b[0m" in text
    assert "PL195-6  2177-07-07  Marsh Act" in text


def test_blame_origin_finds_the_first_bill(demo):
    old, new = lawgit.blame_origin(demo, "99usc3")
    assert (old.law, old.source) == ("PL190-4", None)
    assert (new.law, new.bill, new.source, new.source_version) == (
        "PL200-3",
        "200hr7",
        "200hr7",
        "eh",
    )
    assert new.sponsor == new.source_sponsor == "Rep. Heron, Grey [ZZ-1]"


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("newts", ("PL195-6", "2177-07-07", "99 USC 1", "rebuilt", 1)),
        ("reeds", ("PL195-6", "2177-07-07", "99 USC 2", "partial", 2)),
        ("herons", ("PL180-1", "2147-05-05", "99 USC 1", "rebuilt", 1)),
        ("lapse", ("PL190-4", "2167-06-06", "99 USC 1", "partial", 1)),
        ("$7", ("PL180-1", "2147-05-05", "99 USC 1", "rebuilt", 0)),
    ],
)
def test_blame_term_goes_back_before_the_oldest_edition(ponds, term, expected):
    (row,) = lawgit.blame(ponds, term)
    assert (row.law, row.enacted, row.first_section, row.basis, row.count) == expected


def test_the_heading_of_a_restated_section_is_no_witness(edition, noted):
    notes = [
        "2177—Pub. L. 195-6 amended section generally. Prior to amendment, it related to fees."
    ]
    repo = edition("2187-01-01", noted("1", ["Ducks swim."], ["PL195-6"], notes, heading="Drones"))
    assert [(row.law, row.basis) for row in lawgit.blame(repo, "drones")] == [
        ("PL195-6", "partial")
    ]
    assert lawgit.show(repo, "99usc1@2170-01-01")[0].doubtful == ("heading", "text")


def test_counts_by_year(ponds):
    sizes = {row.year: row for row in lawgit.size_by_year(ponds)}
    assert (min(sizes), max(sizes)) == (2147, 2187)
    assert [(sizes[year].sections, sizes[year].doubtful) for year in (2166, 2167, 2177)] == [
        (1, 1),
        (1, 0),
        (2, 0),
    ]
    assert sizes[2187].words == lawgit.size(ponds)[0].words
    rows = lawgit.terms_by_year(ponds, "marsh")
    assert (rows[0].year, rows[0].count, rows[0].basis) == (2177, 2, "rebuilt")
    assert "since repealed" in rows.warnings[-1]
    assert lawgit.plot_years(rows).axes[0].lines[0].get_ydata()[0] == 2
