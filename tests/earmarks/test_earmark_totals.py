import json
from collections import Counter

import pytest

from lawgit.earmarks.chairs import changes, mean_effect
from lawgit.earmarks.extract import find_earmarks
from lawgit.earmarks.outside_lists import read_list_totals
from lawgit.errors import InputError

MEMBERS = """last_name,first_name,full_name,birthday,type,state,party,bioguide_id
Ames,Patricia,Pat Ames,1960-01-01,sen,ME,Independent,A1
Ames,Walter,Walter Ames,1930-01-01,sen,ME,Republican,A0
Van Dorn,Lee,Lee Van Dorn,1970-01-01,sen,ME,Republican,V1
Oke,Sam,Sam Oke,1955-01-01,sen,OH,Democrat,O1
Oke,Jo,Jo Oke,1950-01-01,sen,UT,Republican,O2
Hyde-Lark,Kim,Kim Hyde-Lark,1965-01-01,sen,AK,Democrat,H1
"""


@pytest.fixture
def senate(fixtures):
    return fixtures / "earmarks/CRPT-118srpt900.htm"


@pytest.fixture
def earlier(senate, write):
    """The year before, when the fog signal's row named no state."""
    text = senate.read_text().replace("2025", "2024").replace("Toledo, OH", "Lakeside..")
    return write("earlier.htm", text)


@pytest.fixture
def members(write):
    return "--reference", write("legislators-historical.csv", MEMBERS)


def test_years_have_rows_of_their_own_unless_asked(cli, senate, earlier):
    rows = cli("earmarks", senate, earlier, "--by", "state", "--state", "ME", "--json").rows
    assert [(r["fiscal_year"], r["amount"]) for r in rows] == [(2024, 1_350_000), (2025, 1_350_000)]
    assert list(rows[0])[:6] == "state stage chamber earmarks amount doubtful_amount".split()
    both = cli("earmarks", senate, earlier, "--by", "state", "--across-years", "--json").rows[0]
    assert (both["fiscal_years"], both["amount"]) == ([2024, 2025], 2_700_000)


def test_a_doubtful_sum_stays_out_of_the_amount(cli, senate, write, tmp_path):
    path = write("r.htm", senate.read_text().replace("  100,000  Ames", "(100,000)  Ames"))
    result = cli("earmarks", path, "--by", "state", "--json", "--plot", tmp_path / "p.svg")
    assert (result.rows[0]["amount"], result.rows[0]["doubtful_amount"]) == (1_250_000, 100_000)
    assert "1 doubtful" in result.err and "doubtful" in (tmp_path / "p.svg").read_text()


def test_a_sponsor_has_one_row_though_the_csv_has_namesakes(cli, senate, earlier, members):
    options = "--by", "sponsor", "--across-years", "--json"
    rows = cli("earmarks", senate, earlier, *members, *options).rows
    assert [(r["sponsor_name"], r["party"], r["earmarks"]) for r in rows] == [
        ("Pat Ames", "Independent", 4),
        ("Lee Van Dorn", "Republican", 2),
        ("Sam Oke", "Democrat", 2),
        ("Kim Hyde-Lark", "Democrat", 2),
    ]


def test_namesakes_who_sit_together_are_not_guessed(earlier, write):
    term = {"type": "sen", "start": "2021-01-03", "end": "2027-01-03"}
    people = [
        {
            "id": {"bioguide": state},
            "name": {"first": "Jo", "last": "Oke"},
            "terms": [term | {"state": state}],
        }
        for state in ("OH", "UT")
    ]
    reference = [write("legislators-current.json", json.dumps(people))]
    assert find_earmarks(earlier, sponsor="Oke", reference=reference)[0].sponsor_ids == []


def test_a_first_name_after_a_comma_is_no_second_sponsor(senate, write, members):
    path = write("r.htm", senate.read_text().replace("400,000  Oke", "400,000  Oke, Sam"))
    row = find_earmarks(path, reference=[members[1]])[1]
    assert (row.sponsors, row.sponsor_names) == (["Oke, Sam"], ["Sam Oke"])


def test_parties_add_up(cli, senate, members):
    rows = cli("earmarks", senate, *members, "--by", "party", "--json").rows
    assert [(r["party"], r["amount"]) for r in rows] == [
        ("Independent+Republican", 1_250_000),
        ("Democrat", 650_000),
        ("Independent", 100_000),
    ]
    result = cli("earmarks", senate, "--by", "party")
    assert result.code == 2 and "fetch members" in result.err


def test_a_recipient_is_one_within_its_state_however_it_is_spelled(cli, write):
    text = """      1. $25,000 to the City of Clinton, Iowa for a pier;
      2. $30,000 to City Of Clinton, IA for a ramp; and
      3. $40,000 to the City of Clinton, Utah for a well.
"""
    rows = cli("earmarks", write("r.txt", text), "--by", "recipient", "--json").rows
    assert [(r["recipient"], r["state"], r["amount"]) for r in rows] == [
        ("City of Clinton", "IA", 55_000),
        ("City of Clinton", "UT", 40_000),
    ]


@pytest.mark.parametrize(
    "options, amounts",
    [
        (["--state", "maine"], [1_250_000, 100_000]),
        (["--state", "oh", "--state", "Alaska"], [400_000, 250_000]),
        (["--sponsor", "van dorn"], [1_250_000]),
        (["--sponsor", "Sen. Pat Ames"], [1_250_000, 100_000]),
        (["--sponsor", "Oke, Sam"], [400_000]),
        (["--sponsor", "h1"], [250_000]),
        (["--sponsor", "Jo Oke"], []),
        (["--recipient", "ELM BAY"], [1_250_000]),
        (["--recipient", "El"], []),
        (["--state", "ME", "--recipient", "heron"], [100_000]),
    ],
)
def test_filters(cli, senate, members, options, amounts):
    result = cli("earmarks", senate, *members, *options, "--json")
    assert [r["amount"] for r in result.rows] == amounts
    assert result.code == (0 if amounts else 1)


def test_filters_say_what_they_cannot_tell(cli, earlier):
    assert "1 row(s) of no known state" in cli("earmarks", earlier, "--state", "OH").err
    assert "surname alone" in cli("earmarks", earlier, "--sponsor", "Sam Oke").err
    assert cli("earmarks", earlier, "--state", "Atlantis").code == 2


def test_totals_beside_a_list(cli, senate, write, tmp_path):
    watchdog = write("watchdog.csv", "Year,Earmarks,Amount ($ millions)\nFY2024,7,1.5\n2025,9,2\n")
    result = cli("earmarks", senate, "--compare", watchdog, "--json", "--plot", tmp_path / "p.svg")
    assert [
        (r["fiscal_year"], r["earmarks"], r["list_earmarks"], r["list_amount"]) for r in result.rows
    ] == [
        (2024, None, 7, 1_500_000),
        (2025, 4, 9, 2_000_000),
    ]
    assert "watchdog" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "project,amount\nPier,1000000\nRamp,250000\n",
        'Projects\n\nFiscal Year,Project,Amount\n2025,Pier,"$1,000,000"\n2025,Ramp,$0.25 million\n,Total,1250000\n',
        "fy;project;amount\n2025;Pier;1.000.000\n2025;Ramp;250000,00\n",
        "earmark_id,enacted_year,amount\n7,2025,1000000\n7,2025,1000000\n8,2025,250000\n",
    ],
)
def test_a_list_of_projects_as_users_save_it(write, text):
    totals, _ = read_list_totals(write("list-fy2025.csv", text))
    assert [total[1:] for total in totals] == [(2025, 2, 1_250_000)]


@pytest.mark.parametrize(
    "text, message",
    [
        ("project,amount\nPier,5\n", "no column of years"),
        ("year,amount\n2024-25,5\n", "line 2 has the year"),
        ("year,amount\n2024,1.250\n", "line 2 has the figure"),
        ("year,colour\n2024,red\n", "no column named"),
    ],
)
def test_a_list_that_cannot_be_read(write, text, message):
    with pytest.raises(InputError, match=message):
        read_list_totals(write("list.csv", text))


def test_the_error_of_a_chairs_effect():
    counts = {1: Counter(), 2: Counter(ME=4), 3: Counter(ME=4, UT=10)}
    chairs = {("senate", 1): "OH", ("senate", 2): "ME", ("senate", 3): "UT"}
    mean = mean_effect(list(changes(counts, chairs, None)))
    assert (mean.effect, mean.standard_error) == (7, pytest.approx(3))
    counts[2]["AL"] = 48  # The other states gain 1 on average, with a variance of 48.
    first = next(changes(counts, chairs, None))
    assert (first.effect, first.standard_error) == (3, pytest.approx(7))
