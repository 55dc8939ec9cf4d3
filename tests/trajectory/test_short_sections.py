"""Sections with few phrases of their own, and bills that fill in a form."""

import pytest
from trajectory.travelling import SHORT_TITLE, pick, prose, status, version

from lawgit.trajectory.bill_texts import STOCK_BILLS
from lawgit.trajectory.fate import bill_fate
from lawgit.trajectory.origins import trace_bill

BEES, PONDS, FERRIES, KITES = (prose(seed) for seed in range(4))
WITHDRAWAL = (
    "Subject to rights already granted, {} and any marsh acquired under this Act are closed to all "
    "kinds of digging, dredging, damming and draining under the laws on public waters, and to "
    "every lease of peat, reed or gravel."
)
REPEAL = "Section {} of the Pond Improvement Act (99 U.S.C. 7) is amended by {}."


def law(*sections):
    votes = "h 2187-09-01", "s 2187-09-08"
    return version("200hr9enr", "2187-09-20", *sections) | status(
        "hr9", votes=votes, law=("7", "2187-09-15")
    )


def stock():
    files = {}
    for n in range(STOCK_BILLS):
        files |= version(
            f"200hr{100 + n}ih", "2187-01-02", WITHDRAWAL.format(prose(50 + n, 2)[:-1])
        )
    return files


@pytest.mark.parametrize(("place", "fate"), [("Elm Bay", "enacted"), ("Fern Hill", "pending")])
def test_a_section_of_stock_phrases_goes_by_its_neighbours_and_rare_words(load, place, fate):
    bill = version("200s4is", "2187-01-10", BEES, WITHDRAWAL.format("Elm Bay"), PONDS)
    repo = load(stock() | bill | law(KITES, [BEES, WITHDRAWAL.format(place), PONDS]))
    assert pick(bill_fate(repo, "200s4"), "fate") == [("enacted",), (fate,), ("enacted",)]


def test_it_is_not_found_far_from_its_neighbours(load):
    bill = version("200s4is", "2187-01-10", BEES, WITHDRAWAL.format("a pond"))
    others = [prose(seed) for seed in range(20, 28)]
    repo = load(stock() | bill | law(BEES, *others, [KITES, WITHDRAWAL.format("a pond")]))
    assert bill_fate(repo, "200s4")[1].fate == "pending"


def test_it_is_neither_new_nor_late_for_a_change_in_its_stock_phrases(load):
    text = WITHDRAWAL.format("the tidal flats of Elm Bay")
    repo = load(
        stock()
        | version("200s4is", "2187-01-10", [BEES, text.replace("the tidal flats", "tidal mud flats"), PONDS])
        | version("200s5is", "2187-03-10", BEES, text, PONDS)
    )  # fmt: skip
    assert pick(trace_bill(repo, "200s5/2"), "source_name") == [("200s4/1@is",)]


@pytest.mark.parametrize(
    ("enacted", "fate"),
    [
        (REPEAL.format(12, "striking subsection (c)"), "enacted"),
        (REPEAL.format(12, "adding at the end a new subsection on striking clocks"), "pending"),
    ],
)
def test_a_short_amendment_is_found_inside_a_long_section_by_what_it_does(load, enacted, fate):
    bill = version("200s4is", "2187-01-10", BEES, REPEAL.format(12, "striking subsection (c)"))
    others = [prose(seed) for seed in range(20, 28)]
    repo = load(bill | law(BEES, *others, [KITES, enacted, FERRIES]))
    assert bill_fate(repo, "200s4")[1].fate == fate


@pytest.mark.parametrize(("heading", "fate"), [("Bee Keeping Grants", "enacted"), ("Wasps", "pending")])  # fmt: skip
def test_a_section_that_lost_its_findings_is_enacted_under_its_heading(load, heading, fate):
    bill = version("200s4is", "2187-01-10", ("Bee Keeping Grants", [prose(9, 120), BEES]))
    assert pick(bill_fate(load(bill | law((heading, BEES))), "200s4"), "fate", "share") == [
        (fate, 0.4)
    ]


@pytest.mark.parametrize(("name", "fate"), [("Elm Bay Bees", "enacted"), ("Elm Bay Wasps", "pending")])  # fmt: skip
def test_a_short_title_is_enacted_in_another_year_but_not_under_another_name(load, name, fate):
    bill = version("200s4is", "2187-01-10", SHORT_TITLE.format("Elm Bay Bees"), BEES)
    repo = load(bill | law(SHORT_TITLE.format(name).replace("2187", "2188"), BEES))
    assert bill_fate(repo, "200s4")[0].fate == fate


@pytest.mark.parametrize(("name", "fate"), [("Elm Bay", "enacted"), ("Fern Hill", "pending")])
def test_a_coin_for_someone_else_is_not_this_bill(load, name, fate):
    def coin(place):
        design = f"The coin shall show {place}, and honour {place} so: {PONDS}"
        return SHORT_TITLE.format(f"{place} Coin"), BEES, design

    repo = load(version("200s4is", "2187-01-10", *coin("Elm Bay")) | law(*coin(name)))
    assert [row.fate for row in bill_fate(repo, "200s4")] == [fate] * 3


def test_one_section_on_another_subject_leaves_a_named_bill_alone(load):
    design = f"The coin shall show Elm Bay, and honour Elm Bay so: {PONDS} {FERRIES}"
    bill = version("200s4is", "2187-01-10", SHORT_TITLE.format("Elm Bay Coin"), design, BEES)
    assert bill_fate(load(bill | law(KITES, BEES)), "200s4")[2].fate == "enacted"
