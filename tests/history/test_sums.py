import pytest
from hypothesis import given
from hypothesis import strategies as st

import lawgit


def sums(old, new):
    (row,) = lawgit.diff_texts(old, new)
    return [
        *row.amounts,
        *(f"-{a}" for a in row.amounts_removed),
        *(f"+{a}" for a in row.amounts_added),
    ]


def table(old, new):
    rows = lawgit.amount_changes(lawgit.diff_texts(old, new))
    return [(row.purpose, row.old, row.new, row.change) for row in rows]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "For herons, $30; for coots, $20; and for grebes, $10.",
            "For grebes, $10; for herons, $35; and for coots, $20.",
            ["$30 -> $35"],
        ),
        (
            "For herons, $30, for coots, $20, and for grebes, $10.",
            "For coots, $30, for grebes, $20, and for herons, $10.",
            ["$20 -> $30", "$10 -> $20", "$30 -> $10"],
        ),
        (
            "For birds, $90, of which $30 shall be for herons, $20 shall be for coots, and $10 shall be for grebes.",
            "For birds, $90, of which $25 shall be for coots and $30 shall be for herons.",
            ["$20 -> $25", "-$10"],
        ),
        (
            "For rushes, $700, of which $60 shall be for sickles.",
            "For rushes, $700: Provided, That no keeper may spend over $15 on a supper.",
            ["-$60", "+$15"],
        ),
        ("For herons, $30.", "For coots, $20.", ["-$30", "+$20"]),
        ("For heron grants, $30.", "For coot grants, $30.", ["-$30", "+$30"]),
        ("Barges, $1;\nBarges (AP), $2.", "Barges (AP), $3.", ["$2 -> $3", "-$1"]),
        ("The fee is $4.", "The fee is $6.", ["$4 -> $6"]),
        ("For weirs, $3 million.", "For weirs, $3 billion.", ["$3 million -> $3 billion"]),
        ("For weirs, $3 million.", "For weirs, $3,000,000.", []),
        (
            "For necessary expenses, $50.",
            "For necessary expenses of the Weir Service, $70.",
            ["$50 -> $70"],
        ),
        (
            "For weirs, including receptions not to exceed $25, $900.",
            "For weirs, $800, including receptions not to exceed $25.",
            ["$900 -> $800"],
        ),
        (
            "For locks; for hire of barges; and for rope; $900: Provided, That up to $5 is for tar.",
            "For locks; for hire of barges; $700: Provided, That up to $5 is for tar.",
            ["$900 -> $700"],
        ),
        (
            "For locks, $900: Provided, That not less than $40 shall be for dredging.",
            "For locks, $900: Provided, That not more than $70 shall be for dredging.",
            ["-$40", "+$70"],
        ),
        (
            "For locks, $900, of which $40 shall remain available until expended.",
            "For locks, $900, of which $70 shall be for dredging.",
            ["-$40", "+$70"],
        ),
        (
            "There is authorized $1 for fiscal year 2188, $2 for fiscal year 2189, and $3 for fiscal year 2190.",
            "There is authorized $4 for fiscal year 2189, $3 for fiscal year 2190, and $5 for fiscal year 2191.",
            ["$2 -> $4", "-$1", "+$5"],
        ),
        (
            "There is authorized $1 for fiscal year 2188.",
            "There is authorized $4 for fiscal year 2189.",
            ["$1 -> $4"],
        ),
        (
            "(a) Canals.—Funds are as follows:\n(1) For barges, $1.\n(b) Ponds.—Funds are as follows:\n(1) For barges, $2.",
            "(a) Ponds.—Funds are as follows:\n(1) For barges, $3.\n(b) Canals.—Funds are as follows:\n(1) For barges, $1.",
            ["$2 -> $3"],
        ),
        (
            "These are rescinded:\n“Barge Procurement, Canals”, 2188/2190, $5;\n“Oar Procurement, Ponds”, 2188/2190, $6.",
            "These are rescinded:\n“Barge Procurement, Canals”, 2189/2191, $7;\n“Oar Procurement, Ponds”, 2188/2190, $8.",
            ["$6 -> $8", "-$5", "+$7"],
        ),
        (
            "Projects:\nMarsh | Heron Point Ferry Landing | $5",
            "Projects:\nMarsh | Otter Point Ferry Landing | $7",
            ["-$5", "+$7"],
        ),
        (
            "Section 2 is amended by striking “$5” and inserting “$6”.",
            "Section 2 is amended by striking “$5” and inserting “$9”.",
            ["$6 -> $9"],
        ),
        (
            "For the care of ferrymen, $800, which shall become available next October.",
            "For the care of ferrymen, $20, which shall add to earlier grants; and, in addition, $800, which shall become available next October.",
            ["+$20"],
        ),
    ],
)
def test_sums_pair_by_what_they_are_for(old, new, expected):
    assert sums(old, new) == expected


@pytest.mark.parametrize(
    ("printed", "dollars"),
    [
        ("$2.5 million", 2_500_000),
        ("$1.1 Billion", 1_100_000_000),
        ("$12.50", 12.5),
        ("$.75", 0.75),
        ("-$4,000", -4000),
        ("$0", 0),
        ("$900 (reduced by $50) (increased by $5)", 855),
    ],
)
def test_a_sum_keeps_its_spelling_and_has_its_value(printed, dollars):
    rows = lawgit.diff_texts("For weirs, $1.", f"For weirs, {printed}.")
    assert rows[0].amounts == (f"$1 -> {printed}",)
    (row,) = lawgit.amount_changes(rows)
    assert (row.new_text, row.new, row.change) == (printed, dollars, dollars - 1)


def test_floor_amendments_that_cancel_change_no_sum():
    assert sums("For weirs, $90.", "For weirs, $90 (reduced by $5) (increased by $5).") == []


def test_a_misprinted_figure_has_no_value():
    rows = lawgit.amount_changes(lawgit.diff_texts("For weirs, $9,100.", "For weirs, $9,100,00."))
    assert [(row.new_text, row.new, row.change) for row in rows] == [("$9,100,00", None, None)]
    assert "misprinted" in rows.warnings[0]


def test_a_tables_unit_counts():
    text = "(In thousands of dollars)\nHeron Lock | ${}"
    assert table(text.format(5), text.format(7))[0][1:] == (5000, 7000, 2000)


def test_a_bare_item_is_named_by_what_leads_into_it():
    text = (
        "(1) Canals (300):\nFiscal year 2188:\n(A) Outlays, $1. Fiscal year 2189:\n(A) Outlays, ${}.\n"
        "(2) For locks, $90, of which $50 shall be for gates, of which ${} shall remain available until expended."
    )
    outlays, remaining = table(text.format(2, 4), text.format(3, 6))
    assert outlays[0].endswith("Fiscal year 2189: Outlays") and outlays[1:] == (2, 3, 1)
    assert remaining == ("For locks: shall remain available until expended", 4, 6, 2)


def test_sums_that_run_together_are_shown_in_their_sentence():
    text = "The toll is found by substituting “${}” for “$4” in each case."
    assert table(text.format(5), text.format(7)) == [
        ("The toll is found by substituting “$…” for “$4” in each case", 5, 7, 2)
    ]


PIECES = ["For ", "weirs", ", ", "; ", "$5", "$7,000", " million", " of which ", "“", "”", "(", ")"]
PIECES += [": Provided, That ", " shall be for ", " | ", "\n", " (reduced by ", ". ", "(a) ", ":"]


@given(*[st.lists(st.sampled_from(PIECES), max_size=25).map("".join)] * 2)
def test_what_is_listed_accounts_for_the_whole_change(old, new):
    def total(before, after):
        changes = [r.change for r in lawgit.amount_changes(lawgit.diff_texts(before, after))]
        return None if None in changes else sum(changes)

    parts = total("", old), total("", new), total(old, new)
    assert None in parts or parts[2] == parts[1] - parts[0]
