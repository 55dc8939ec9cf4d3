import pytest

from lawgit.earmarks.extract import find_earmarks

RULE = "-" * 72
TITLE = """109th Congress           SENATE            Report

            DEPARTMENT OF DEFENSE APPROPRIATIONS BILL, 2006

                        [To accompany S. 9002]

"""
ADJUSTMENTS = f"""
                        [In thousands of dollars]
{RULE}
                                  2006 budget    Committee   Change from
Line             Item               estimate   recommended     estimate
{RULE}
   2 KITE RESEARCH                   10,000       13,500       +3,500
         Paper Sail Study:      ...........  ...........       +4,000
          Second Phase
         Program Reduction      ...........  ...........       -2,000
         Transfer from Line 9   ...........  ...........       +1,500
  14 BALLOON WORKS              ...........          700         +700
         Wicker Basket Lab      ...........  ...........         +700
{RULE}
"""
CONFERENCE = f"""
                EXPLANATION OF PROJECT LEVEL ADJUSTMENTS
                        [In thousands of dollars]
{RULE}
                             Budget       House      Senate   Conference
{RULE}
Kite Research...........     10,000      12,000      10,000       11,000
    Paper sail study....  .........       2,000           0        1,000
    String tests........  .........       3,000           0            0
{RULE}
"""
LIST = f"""
                         Upkeep of Balloons

                   COMMITTEE RECOMMENDED ADJUSTMENTS

                        [In thousands of dollars]
{RULE}
Line                      Item                            Recommendation
{RULE}
  40 Unspent Balances                                          -9,000
  50 Hangar Roof at Fort Wick                                   1,200
{RULE}
"""


def found(write, text, **options):
    rows = find_earmarks(write("r.txt", text), **options)
    return [(e.description, e.amount) for e in rows]


def test_increases_are_the_items_and_not_their_budget_lines(write):
    rows = find_earmarks(write("r.txt", TITLE + ADJUSTMENTS + LIST))
    assert [(e.description, e.account, e.amount) for e in rows] == [
        ("Paper Sail Study: Second Phase", "KITE RESEARCH", 4_000_000),
        ("Wicker Basket Lab", "BALLOON WORKS", 700_000),
        ("Hangar Roof at Fort Wick", "Upkeep of Balloons", 1_200_000),
    ]
    assert {(e.score_basis, e.topic) for e in rows} == {("increase", "Defense")}


def test_a_conference_grants_what_its_own_column_says(write):
    assert found(write, CONFERENCE) == [("Paper sail study", 1_000_000)]


@pytest.mark.parametrize(
    "statement, count",
    [
        ("Neither the bill nor this report contains any congressionally\ndirected spending.", 0),
        ("It does not contain any congressional earmarks that were not\nsent to conference.", 2),
        ("Neither the bill nor this report contains any limited tax benefits.", 2),
    ],
)
def test_a_committee_may_declare_that_it_has_none(write, statement, count):
    text = f"{TITLE}{ADJUSTMENTS}\n    {statement}\n"
    assert len(found(write, text)) == count
    assert ("Wicker Basket Lab", 700_000) in found(write, text, candidates=True)


def test_sums_in_a_sentence(write):
    text = """    For harbors, $90,000,000, of which $250,000 shall be awarded
to the St. Brendan Museum, Astoria, Oregon, for a wharf, $1.5 million

[[Page 118 STAT. 12]]

is for Heron Island Signal Tower, and $75,000 shall be available for a
grant to the City of Tulsa for a river taxi: Provided, That $2,000,000
shall be for salaries. The rest is for dredging.
"""
    rows = find_earmarks(write("r.txt", text))
    assert [(e.line, e.amount, e.description, e.state) for e in rows] == [
        (1, 250_000, "the St. Brendan Museum, Astoria, Oregon, for a wharf", "OR"),
        (2, 1_500_000, "Heron Island Signal Tower", None),
        (6, 75_000, "the City of Tulsa for a river taxi", "OK"),
    ]
    assert rows[2].recipient == "City of Tulsa"


@pytest.mark.parametrize(
    "sentence",
    [
        "The House proposed $500,000 for a pier in Orono, Maine.",
        "The bill rescinds $500,000 for a pier in Orono, Maine.",
        "It has $500,000, as requested, for a pier in Orono, Maine.",
        "It has $500,000 for grants to Alaska Native villages.",
        "It has $500,000 for schools in Lebanon.",
        "It has $500,000 for assistance for Georgia and Armenia.",
        "It has $500,000 for loans under title VI of the Pond Act.",
        "It has $900,000,000 for roads in Ohio.",
    ],
)
def test_sums_that_are_no_earmarks(write, sentence):
    assert found(write, f"    {sentence}\n") == []


def test_a_part_of_another_earmark_is_doubtful(write):
    text = "    It has $900,000 for ferries in Maine, of which $100,000 is for Orono, Maine.\n"
    rows = find_earmarks(write("r.txt", text))
    assert [(e.amount, e.amount_doubtful) for e in rows] == [(900_000, False), (100_000, True)]


def test_a_project_in_the_bill_and_in_its_explanation_counts_once(write, fixtures):
    bill = """    Provided, That $25,000 shall be awarded to the Wren Street Library, Dothan, Alabama, for a
reading room, and $25,000 shall be awarded to the Lark Lane Library, Mobile, Alabama, for a roof.
"""
    text = (fixtures / "earmarks/conference.txt").read_text() + "\n" + bill
    libraries = [name for name, amount in found(write, text) if amount == 25_000]
    assert libraries == [
        "the Wren Street Library in Dothan, Alabama for a reading room",
        "the Lark Lane Library, Mobile, Alabama, for a roof",
    ]


def test_a_series_with_each_sum_after_its_project(write):
    text = """    The increases are these: Kelp Research (Orono, ME), $90,000; moth traps (AK)-
-$135,000; and Clam Laboratory, Astoria, OR, $225,000.
"""
    assert found(write, text) == [
        ("Kelp Research (Orono, ME)", 90_000),
        ("moth traps (AK)", 135_000),
        ("Clam Laboratory, Astoria, OR", 225_000),
    ]


def test_an_overprinted_caption_takes_the_unit_of_the_other_adjustments(write):
    bare = """
      Adjustments to the budget activities are as follows:

    100  Unspent Balances.................................  -146,000
    200  Kite String Depot................................    25,000
"""
    (alone,) = find_earmarks(write("r.txt", TITLE + bare))
    assert (alone.amount, alone.amount_doubtful) == (25_000, True)
    last = find_earmarks(write("r.txt", TITLE + ADJUSTMENTS + bare))[-1]
    assert (last.amount, last.amount_doubtful) == (25_000_000, False)


def test_a_dash_after_the_sum_is_no_part_of_the_description(write):
    rows = found(write, "      $44,000--Elm School, Dothan, AL for maps;\n", candidates=True)
    assert rows == [("Elm School, Dothan, AL for maps", 44_000)]
