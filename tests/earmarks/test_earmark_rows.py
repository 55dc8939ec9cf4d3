import json

import pytest

from lawgit.earmarks.extract import find_earmarks
from lawgit.earmarks.locating import locate
from lawgit.earmarks.members import split_sponsors
from lawgit.readers.reference_files import folder


@pytest.fixture
def senate(fixtures):
    return fixtures / "earmarks/CRPT-118srpt900.htm"


@pytest.fixture
def conference(fixtures):
    return fixtures / "earmarks/conference.txt"


def person(id, last, kind, state, start="2019-01-03", end="2025-01-03", district=None):
    term = {"type": kind, "state": state, "start": start, "end": end, "district": district}
    return {"id": {"bioguide": id}, "name": {"first": "Pat", "last": last}, "terms": [term]}


@pytest.fixture
def fetched():
    folder().mkdir(parents=True)
    people = [
        person("A1", "Ames", "sen", "ME"),
        person("A2", "Ames", "sen", "ME", "2017-01-03", "2023-01-03"),
        person("V1", "Van Dorn", "sen", "ME"),
        person("O1", "Oké", "sen", "OH"),
        person("O2", "Oke", "rep", "OH", district=9),
    ]
    (folder() / "legislators-current.json").write_text(json.dumps(people))
    areas = "ME,4473,2\nME,04101,1\nOH,43604,9\nOH,43617,5\nAK,99801,0\n"
    (folder() / "zccd-118.csv").write_text("state_abbr,zcta,cd\n" + areas)


def test_a_project_listed_twice_is_reported_at_its_disclosure(senate):
    rows = find_earmarks(senate)
    assert [(e.description, e.amount, e.sponsors, e.state) for e in rows] == [
        ("Pier 9 Repair and Ferry Landing", 1_250_000, ["Ames", "Van Dorn"], "ME"),
        ("Fog Signal Replacement", 400_000, ["Oke"], "OH"),
        ("=Fern Trail Bridge", 250_000, ["Hyde-Lark"], "AK"),
        ("Marsh Boardwalk", 100_000, ["Ames"], "ME"),
    ]
    first = rows[0]
    assert (first.recipient, first.account) == ("Elm Bay Port Authority", "Harbor Works")
    assert (first.fiscal_year, first.stage, first.topic) == (
        2025,
        "committee",
        "Interior-Environment",
    )
    repeats = [e.repeats for e in find_earmarks(senate, candidates=True) if e.repeats]
    assert repeats == [rows[0].line, rows[1].line]


def test_lists_and_prose_without_sponsors(conference):
    rows = find_earmarks(conference)
    assert [(e.kind, e.amount, e.state) for e in rows] == [
        ("table", 300_000, "ME"),
        ("table", 450_000, "OR"),
        ("table", 100_000, "MN"),
        ("table", 150_000, "MN"),
        ("table", 200_000, "OK"),
        ("prose", 25_000, "AL"),
        ("prose", 1_500_000, "WY"),
        ("prose", 75_000, "VT"),
        ("prose", 90_000, "PA"),
    ]
    assert rows[6].description == "the City of Laramie, Wyoming for a wind-proof bandstand"
    assert rows[8].description.endswith("for a greenhouse")
    assert rows[5].recipient == "Wren Street Library in Dothan, Alabama"
    assert {(e.stage, e.topic, e.account) for e in rows} == {
        ("conference", "Transportation-HUD", "Ferry Landings")
    }


def test_a_recipient_before_its_address_though_it_is_called_total(write):
    text = "Total Care Clinic, MD, for beds......   $50,000\nElm Depot, OH......................   70,000\n"
    rows = find_earmarks(write("r.txt", text), candidates=True)
    assert [e.recipient for e in rows] == ["Total Care Clinic", None]


def test_a_roll_call_names_no_sponsors(write):
    rule = "-" * 50
    votes = "".join(f"Mr. {name:.<20}        X   .......\n" for name in ("Ames", "Oke", "Lark"))
    assert not find_earmarks(
        write(
            "r.txt", f"{rule}\n   Representative             Yea     Nay\n{rule}\n{votes}{rule}\n"
        )
    )


def test_without_reference_data_a_note_says_how_to_get_it(cli, senate):
    result = cli("earmarks", senate, "--csv")
    assert result.code == 0 and ",'=Fern Trail Bridge," in result.out
    assert "lawgit fetch members" in result.err and "lawgit fetch districts" in result.err


def test_members_and_districts_of_the_right_congress(senate, conference, fetched):
    rows = find_earmarks(senate)
    assert [e.sponsor_ids for e in rows] == [["A1", "V1"], ["O1"], [], ["A1"]]
    assert [e.district for e in rows] == [2, None, 0, None]  # Toledo lies in two.
    assert {e.district for e in find_earmarks(conference)} == {None}


def test_a_representative_settles_a_divided_city(senate, write, fetched):
    house = write("house.htm", senate.read_text().replace("Senate Report", "House Report"))
    toledo = find_earmarks(house)[1]
    assert (toledo.sponsor_ids, toledo.district) == (["O2"], 9)


@pytest.mark.parametrize(
    "text, sponsors, found",
    [
        ("Depot (WA)", [], ("WA", "stated")),
        ("CA--Depot", [], ("CA", "stated")),
        ("Clinic, Washington, DC", [], ("DC", "stated")),
        ("Roads in West Virginia", [], ("WV", "stated")),
        ("Wyoming County Jail, NY", [], ("NY", "stated")),
        ("VA Hospital Roof", [], (None, None)),
        ("Levee, MO & KS", [], (None, None)),
        ("City of Tulsa", [], ("OK", "place")),
        ("City of Springfield", [], (None, None)),
        ("City of Springfield", ["VT"], ("VT", "place")),
        ("City of Dayton", [], (None, None)),
        ("Town of Nashville fire station", [], (None, None)),
        ("Town of Nashville fire station, Nash County", [], ("NC", "place")),
        ("Town of Garner sidewalks (NCDOT)", [], ("NC", "place")),
        ("Borough of Berwick", [], ("PA", "place")),
        ("Houston light rail", [], ("TX", "place")),
        ("Work described in Public Law 9-1", [], (None, None)),
        ("Food pantry", ["VT"], ("VT", "sponsor")),
    ],
)
def test_states(text, sponsors, found):
    assert locate((text, "", ""), sponsors) == found


@pytest.mark.parametrize(
    "cell, names",
    [
        ("Ames,Oke/ PVan Dorn", ["Ames", "Oke", "Van Dorn"]),
        ("Ames, Pat; Oke (OH)", ["Ames, Pat", "Oke (OH)"]),
        ("Ames, P., Oke", ["Ames, P.", "Oke"]),
    ],
)
def test_sponsors(cell, names):
    assert split_sponsors(cell) == names


def test_totals_keep_stages_apart(cli, senate, conference, tmp_path):
    rows = cli(
        "earmarks", senate, conference, "--by", "State", "--json", "--plot", tmp_path / "p.svg"
    ).rows
    assert [(r["stage"], r["amount"]) for r in rows if r["state"] == "ME"] == [
        ("committee", 1_350_000),
        ("conference", 300_000),
    ]
    assert "sponsor" not in rows[0] and (tmp_path / "p.svg").stat().st_size


def test_solo_and_shared_amounts(cli, senate):
    ames = cli("earmarks", senate, "--by", "sponsor", "--json").rows[0]
    assert (ames["sponsor"], ames["solo_amount"], ames["shared_amount"]) == (
        "Ames",
        100_000,
        1_250_000,
    )


@pytest.mark.parametrize(
    "chairs",
    [
        "congress,chamber,state\n117,senate,OH\n118,senate,ME\n",
        "Chairs\n\nState;Congress;Chamber\nOhio;117th;Senate\n;;\nmaine;118th;S\n",
    ],
)
def test_what_a_chair_is_worth(cli, senate, write, tmp_path, chairs):
    before = write(
        "before.htm", senate.read_text().replace("118", "117").replace("Bangor, ME", "Bangor, PA")
    )
    change, mean = cli(
        "earmarks",
        before,
        senate,
        "--chairs",
        write("c.csv", chairs),
        "--json",
        "--plot",
        tmp_path / "p.png",
    ).rows
    assert (change["state"], change["before"], change["after"]) == ("ME", 1, 2)
    assert mean["effect"] == round(1 + 1 / 48, 2)  # One of the 48 other states lost one.


@pytest.mark.parametrize(
    "options, message",
    [
        (["--plot", "p.png"], "--by"),
        (["--evaluate"], "--labels"),
        (["--roc"], "--labels"),
        (["--across-years"], "--by"),
        (["--compare", "list.csv", "--state", "ME"], "exclude"),
        (["--all", "--by", "year"], "exclude"),
        (["--reference", "nowhere"], "fetch members"),
    ],
)
def test_options_that_do_not_fit(cli, senate, options, message):
    result = cli("earmarks", senate, *options)
    assert result.code == 2 and message in result.err
