"""What is in no other bill, what came in last, and what only repeats last year's."""

import pytest
from trajectory.travelling import SHORT_TITLE, pick, prose, reworded, status, version

import lawgit
from lawgit.trajectory.gestation import gestation
from lawgit.trajectory.origins import trace_bill
from lawgit.views.trajectory_story import story_text, summary_text

BEES, PONDS, FERRIES, KITES, SLEDS, CANOES = (prose(seed) for seed in range(6))
VOTES = "h 2187-04-01", "s 2187-06-01", "h 2187-09-01", "s 2187-09-08"


def annual(year):
    return SHORT_TITLE.format("Pond").replace("of 2187", f"for Fiscal Year {year}")


def funds(year):
    return "Funds", f"For fiscal year {year}, {FERRIES}"


@pytest.fixture
def repo(load):
    """H.R. 9 renews last year's funds and law, tries kites again, and gains bees and canoes late."""
    first = annual(2188), funds(2188), SLEDS, KITES, ("Ponds", PONDS)
    return load(
        version("199hr1ih", "2186-03-01", annual(2187), funds(2187), KITES)
        | version("199s2enr", "2186-09-01", SLEDS)
        | status(
            "s2", votes=["s 2186-08-01", "h 2186-08-02"], law=("3", "2186-09-02"), congress=199
        )
        | version("200s4is", "2187-01-10", SHORT_TITLE.format("Bees"), BEES)
        | version("200hr9ih", "2187-03-10", *first)
        | version("200hr9eh", "2187-04-01", *first)
        | version("200hr9eah", "2187-09-01", *first, BEES, CANOES)
        | version("200hr9enr", "2187-09-20", *first, BEES, CANOES)
        | status("hr9", votes=VOTES, law=("7", "2187-09-15"))
    )


def test_rows_say_what_is_elsewhere_and_what_recurs(repo):
    assert pick(trace_bill(repo, "200hr9"), "elsewhere", "recurring", "repeats") == [
        (None, None, None),
        (True, True, "199hr1/2@ih"),
        (True, True, "PL199-3/1"),
        (True, False, None),  # It failed last year, and has really been waiting.
        (False, False, None),
        (True, False, None),
        (False, False, None),
    ]


def test_the_story_begins_with_what_is_in_no_other_bill_and_came_last(repo):
    rows = trace_bill(repo, "200hr9", story=True)
    assert [row.section for row in rows] == ["7", "5", "6", "4", "2", "3", "1"]
    assert CANOES.startswith(rows[0].opening.removesuffix(" …")) and rows[1].opening is None
    text = story_text(rows, rows[:2], header=True, colour=False)
    assert text.startswith("In no other bill, and added after both chambers had passed it: 1 of 7")
    assert "\nIn no other bill: 1 of 7" in text and "In other bills" not in text


def test_a_pipe_keeps_the_bills_order_unless_asked(repo, cli, repo_path):
    plain, story = (
        cli("-C", repo_path, "trajectory", "200hr9", "--json", *flag) for flag in ([], ["--story"])
    )
    assert (plain.rows[0]["section"], story.rows[0]["section"]) == ("1", "7")
    assert "in no other bill held: 2 (1 late); recurring: 2" in plain.err


def test_the_summary_is_given_with_and_without_recurring_sections(repo):
    (row,) = gestation(repo, "200hr9")
    days = 556 + 182 + 241 + 7  # Kites, ponds, bees and canoes, to September 8.
    assert (row.nowhere_else, row.recurring, row.wt_without_recurring) == (2, 2, 0.75)
    assert row.ag_without_recurring == pytest.approx(days / 7 / 4, abs=0.01)
    assert row.ag > row.ag_without_recurring
    assert "Without the 2 recurring sections, that is 35.2 weeks and 75%." in summary_text(row)


def test_an_earlier_law_under_another_heading_is_only_a_form(load):
    repo = load(
        version("199s2enr", "2186-09-01", ("Sleds", SLEDS), ("Kites", KITES))
        | status(
            "s2", votes=["s 2186-08-01", "h 2186-08-02"], law=("3", "2186-09-02"), congress=199
        )
        | version("200s1is", "2187-01-10", BEES)
        | version("200s4is", "2187-01-10", ("Sleds", reworded(SLEDS)), ("Bees", reworded(KITES)))
    )
    assert pick(trace_bill(repo, "200s4"), "elsewhere", "recurring") == [
        (True, True),
        (True, False),
    ]


def test_a_lone_bill_is_not_said_to_be_in_no_other(load):
    repo = load(version("200s4is", "2187-01-10", BEES))
    assert pick(trace_bill(repo, "200s4"), "elsewhere", "recurring") == [(None, None)]
    assert gestation(repo, "200s4")[0].nowhere_else is None


def test_pictures_name_the_sources_and_explain_the_measures(repo):
    words = " ".join(
        text.get_text() for text in lawgit.plot_trajectory(repo, "200hr9").axes[0].texts
    )
    for shown in words, lawgit.trajectory_page(repo, "200hr9"):
        assert "199hr1: 2 sections" in shown and "Bees Act of 2187" in shown
        assert "had been before Congress" in shown and "over 12 weeks old (WT)" in shown


AMENDMENT = "Section 12(e)(1) of title 99, United States Code, is amended by striking “herons that nest inland” and inserting “{}”."


@pytest.mark.parametrize(
    ("inserted", "elsewhere", "has_near_miss"),
    [("all wading birds", True, False), ("all wading fowl", False, True)],
)
def test_a_section_that_many_bills_carry_is_not_called_new(
    load, inserted, elsewhere, has_near_miss
):
    """So many bills have its words that they are stock phrases, and the search passes them by."""
    files = {}
    for n in range(1, 23):
        carried = AMENDMENT.format("all wading birds").replace(
            "12(e)(1)", "12(e)(1)" if n == 1 else f"{n + 20}(f)(2)"
        )
        files |= version(f"200s{n}is", "2187-01-10", [prose(100 + n), carried])
    repo = load(files | version("200hr9ih", "2187-03-10", BEES, AMENDMENT.format(inserted)))
    row = trace_bill(repo, "200hr9")[1]
    assert (row.elsewhere, bool(row.near_miss)) == (elsewhere, has_near_miss)
    assert (row.source_name or row.near_miss) == "200s1/1@is"
