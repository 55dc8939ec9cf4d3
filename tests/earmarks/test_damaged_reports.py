import re

import pytest

from lawgit.earmarks.extract import find_earmarks
from lawgit.earmarks.tables import find_tables

RULE = "-" * 64
BREAK = ["", "[[Page 138 STAT. 77]]", "", " "]
DASHED = f"""\
{RULE}
 State         Installation                             Amount
{RULE}
Maine.......  Heron Island Signal Station and        $3,000,000
               Boat Shed.
{RULE}
Ohio........  Wick Depot.........................      $500,000
{RULE}
Utah........  Salt Flat Range....................      $750,000
{RULE}""".split("\n")
DISCLOSURE = f"""
{RULE}
 Account        Project                  Amount   Requestor(s)
{RULE}
Harbors......  Elm Bay Pier Repair....     1,000  Ames
Harbors......  Gull Point Fog Signal..       234  Oke
Parks........  Fern Trail Bridge......        50  Oke
{RULE}
"""
BODY = f"""
                    [In thousands of dollars]
{RULE}
                Project                            Recommended
{RULE}
Elm Bay Pier Repair...........................           1,000
Gull Point Fog Signal.........................             234
{RULE}

"""


@pytest.fixture
def report(fixtures):
    return (fixtures / "earmarks/CRPT-118srpt900.htm").read_text()


@pytest.mark.parametrize("at", range(1, len(DASHED)))
def test_a_page_may_end_after_any_line_of_a_table(write, at):
    (table,) = find_tables(write("law.txt", "\n".join(DASHED[:at] + BREAK + DASHED[at:])))
    assert table.rows == [
        ["Maine", "Heron Island Signal Station and Boat Shed", "$3,000,000"],
        ["Ohio", "Wick Depot", "$500,000"],
        ["Utah", "Salt Flat Range", "$750,000"],
    ]
    assert table.last_line == len(DASHED) + len(BREAK)


def test_wrapped_rows_of_words_under_a_title_band(write):
    text = f"""{RULE}
            HARBOR WORKS (In Thousands of Dollars)
{RULE}
 State       Name              Estimated Costs
{RULE}
1. ME     Heron Island      Federal: $7,000
          Channel           Non-Federal: $2,000
{RULE}
2. OH     Wick Levee        Federal: $4,000
                            Non-Federal: $1,000
{RULE}
"""
    (table,) = find_tables(write("law.txt", text))
    assert (table.header, table.unit) == (["State", "Name", "Estimated Costs"], "thousands")
    assert table.rows == [
        ["1. ME", "Heron Island Channel", "Federal: $7,000 Non-Federal: $2,000"],
        ["2. OH", "Wick Levee", "Federal: $4,000 Non-Federal: $1,000"],
    ]


@pytest.mark.parametrize(
    "elsewhere",
    [
        BODY,
        "The Committee gives $1,284,000 for the works below.\n",
        "Harbors get $1,234,000 for named works.\n" + "\n" * 40,
    ],
)
def test_the_rest_of_the_report_gives_a_table_its_unit(write, elsewhere):
    path = write("r.txt", elsewhere + DISCLOSURE)
    assert [(e.amount, e.amount_doubtful) for e in find_earmarks(path)] == [
        (1_000_000, False),
        (234_000, False),
        (50_000, False),
    ]
    assert find_tables(path)[-1].unit == "thousands"


def test_a_total_that_is_printed_in_two_units_settles_nothing(write):
    rows = find_earmarks(write("r.txt", "Fees are $1,284 of the $1,284,000.\n" + DISCLOSURE))
    assert [e.amount_doubtful for e in rows] == [True] * 3


@pytest.mark.parametrize("command", ["tables", "earmarks"])
@pytest.mark.parametrize(
    "damage, message",
    [
        (lambda text: text[: text.index("Park Grants")], "cut short"),
        (lambda text: text[text.index("[Senate") : text.index("Park Grants") + 6], "cut short"),
        (lambda text: text[: text.index("DISCLOSURE")], "cut short"),
        (lambda text: re.sub(" +", " ", text), "squeezed"),
        (lambda text: re.sub("(?m)^ +", "", text), "indents"),
        (lambda text: text.replace("</pre>", "The following table has more:\n</pre>"), "announced"),
    ],
)
def test_a_damaged_copy_says_so(cli, write, report, command, damage, message):
    assert cli(command, write("whole.htm", report)).code == 0
    result = cli(command, write("damaged.htm", damage(report)))
    assert result.code == 3 and message in result.err
