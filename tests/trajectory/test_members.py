import json

import pytest
from invented import bill_xml
from trajectory.travelling import SHORT_TITLE, pick, prose, reworded, status, version

import lawgit
from lawgit.errors import UnknownName

BEES, PONDS, FERRIES, KITES, SLEDS, CANOES = (prose(seed) for seed in range(6))
VOTES = "h 2187-04-01", "s 2187-06-01", "h 2187-09-01", "s 2187-09-08"
OTTER = {"title": "Rep", "name": "Otter, Olivia P.", "state": "VA", "district": "2"}
OTHER_OTTER = {"title": "Rep", "name": "Otter, Olivia Q.", "state": "WV", "district": "1"}
HERON = {"title": "Sen", "name": "De la Garça, Christopher", "state": "NM"}
VOLE = {"title": "Rep", "name": "O'Vole, Val", "state": "MI", "district": "3"}


@pytest.fixture
def repo(load):
    """O'Vole's sled bill becomes law with Otter's bees and ferries in place of its own text."""
    omnibus = SHORT_TITLE.format("Everything"), BEES, FERRIES
    return load(
        version("200hr1ih", "2187-01-05", SHORT_TITLE.format("Bees"), BEES)
        | version("200hr2ih", "2187-01-06", FERRIES, prose(7), prose(8))
        | version("200hr3ih", "2187-01-07", CANOES)
        | version("200hres4eh", "2187-01-08", BEES)
        | version("200hr9ih", "2187-03-10", SHORT_TITLE.format("Sleds"), SLEDS)
        | version("200hr9eas", "2187-06-01", *omnibus)
        | version("200hr9enr", "2187-09-20", *omnibus)
        | version("200s5is", "2187-02-01", KITES)
        | version("200s5enr", "2187-09-20", reworded(KITES))
        | status("hr1", OTTER)
        | status("hr2", OTTER)
        | status("hr3", OTTER)
        | status("hres4", OTTER, ["h 2187-01-08"])
        | status("hr6", OTHER_OTTER)
        | status("hr7", VOLE | {"name": "Newt, Nan"})
        | status("hr9", VOLE, VOTES, ("7", "2187-09-15"))
        | status("s5", HERON, VOTES, ("8", "2187-09-15"))
    )


def legislator(id, first, last, state, party, chamber="rep"):
    term = {"type": chamber, "state": state, "party": party}
    return {
        "id": {"bioguide": id},
        "name": {"first": first, "last": last},
        "terms": [term | {"start": "2187-01-03", "end": "2189-01-03"}],
    }


@pytest.fixture
def members(tmp_path):
    path = tmp_path / "legislators-current.json"
    people = [
        legislator("O000001", "Liv", "Otter", "VA", "Whig"),
        legislator("O000002", "Olivia", "Otter", "WV", "Democrat"),
    ]
    path.write_text(json.dumps(people))
    return [path]


def test_text_enacted_inside_another_bill_counts(repo):
    rows = lawgit.member_bills(repo, "Otter of Virginia")
    assert pick(rows, "bill", "date", "fate", "enacted_in", "share", "law") == [
        ("200hr1", "2187-01-05", "enacted", ("PL200-7",), 1.0, None),
        ("200hr2", "2187-01-06", "partly enacted", ("PL200-7",), 0.333, None),
        ("200hr3", "2187-01-07", "pending", (), 0.0, None),
        ("200hres4", "2187-01-08", "adopted", (), None, None),
    ]
    assert rows[0].sections == ("PL200-7/2",)


def test_a_vehicle_earns_its_sponsor_no_text(repo):
    assert pick(
        lawgit.member_bills(repo, "ovole"), "fate", "law", "enacted_in", "introduced_as"
    ) == [("vehicle", "PL200-7", (), "Sleds Act of 2187")]


def test_a_vehicles_own_text_may_be_enacted_elsewhere(repo, load):
    repo = load(
        version("200s6enr", "2187-09-20", SLEDS) | status("s6", HERON, VOTES, ("9", "2187-09-15"))
    )
    assert pick(lawgit.member_bills(repo, "O’Vole"), "fate", "law", "enacted_in") == [
        ("enacted", "PL200-7", ("PL200-9",))
    ]


def test_metadata_alone_is_enough(load):
    repo = load(status("hr1", OTTER, VOTES, ("7", "2187-09-15")) | status("hr2", OTTER))
    rows = lawgit.member_bills(repo, "Otter")
    assert pick(rows, "fate", "enacted_in", "share") == [
        ("enacted", ("PL200-7",), None),
        ("pending", (), None),
    ]
    assert any("no text of 200hr1, 200hr2 is held" in warning for warning in rows.warnings)


def test_an_enrolled_bill_without_metadata_is_of_unknown_fate(load):
    form = "<form><action><action-desc><sponsor>Mr. Newt</sponsor></action-desc></action></form>"
    body = f"<legis-body><section><enum>1.</enum><text>{BEES}</text></section></legis-body>"
    repo = load(
        {"BILLS-200hr1ih.xml": bill_xml(form + body, "2187-01-05")}
        | version("200hr1enr", "2187-09-20", BEES)
    )
    assert pick(lawgit.member_bills(repo, "newt"), "member", "fate") == [("Mr. Newt", "unknown")]


def test_a_name_in_a_bills_text_joins_the_one_member_whom_it_fits(repo, load):
    form = "<form><action><action-desc><sponsor>Ms. Otter of West Virginia</sponsor></action-desc></action></form>"
    body = f"<legis-body><section><enum>1.</enum><text>{PONDS}</text></section></legis-body>"
    repo = load({"BILLS-200hr8ih.xml": bill_xml(form + body, "2187-01-05")})
    assert {row.bill for row in lawgit.member_bills(repo, "Otter, WV")} == {"200hr6", "200hr8"}
    repo = load({"BILLS-199hr8ih.xml": bill_xml(form + body, "2185-01-05")})
    rows = lawgit.member_bills(repo, "Olivia Q. Otter")
    assert len(rows) == 2 and "(House, Congress 199) are left out" in rows.warnings[1]


@pytest.mark.parametrize(
    ("typed", "bill"),
    [
        ("DE LA GARCA", "200s5"),
        ("delagarça", "200s5"),
        ("Sen. Chris de la Garça (D-NM)", "200s5"),
        ("Garça, Christopher Z.", "200s5"),
        ("Olivia Q. Otter", "200hr6"),
        ("otter [wv-1]", "200hr6"),
        ("Rep. Otter, Olivia P. [VA-2]", "200hr1"),
        ("Otter, Virginia", "200hr1"),
    ],
)
def test_names_as_users_type_them(repo, typed, bill):
    assert lawgit.member_bills(repo, typed)[0].bill == bill


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Olivia Otter", r"could be 2 members: Rep. Otter, Olivia P. \[VA-2\]; Rep. Otter, Olivia Q."),
        ("Otter (D)", "could be 2 members"),
        ("Sen. Otter", "Try one of: Rep. Otter"),
        ("Ottter", "Try one of: Rep. Otter"),
        ("New Mexico", "Try one of: Sen. De la Garça"),
        ("Badger", "no sponsor of a bill held is named Badger"),
        ("O000001", "lawgit fetch members"),
        (" ", "give a member's name"),
    ],
)  # fmt: skip
def test_namesakes_are_listed_and_never_guessed(repo, typed, message):
    with pytest.raises(UnknownName, match=message):
        lawgit.member_bills(repo, typed)


def test_the_members_list_adds_parties_ids_and_nicknames(repo, members):
    for typed in "o000001", "Liv Otter":
        row = lawgit.member_bills(repo, typed, reference=members)[0]
        assert (row.bill, row.party, row.bioguide_id) == ("200hr1", "Whig", "O000001")
    assert lawgit.member_bills(repo, "Otter (D)", reference=members)[0].bill == "200hr6"


def test_a_list_without_terms_does_not_choose_between_father_and_son(repo, tmp_path):
    path = tmp_path / "legislators-historical.csv"
    path.write_text(
        "last_name,first_name,birthday,type,state,party,bioguide_id\n"
        "O'Vole,Val,2110-01-01,rep,MI,Whig,V000001\n"
        "O'Vole,Val,2140-01-01,rep,MI,Tory,V000002\n"
        "de la Garça,Chris,2140-01-01,sen,NM,Tory,G000001\n"
    )
    rows = lawgit.rank_members(repo, 200, reference=[path])
    assert {row.state: row.party for row in rows if row.party} == {"NM": "Tory"}
    assert any("last term" in warning for warning in rows.warnings)


def test_members_are_ranked_both_ways(repo):
    rows = lawgit.rank_members(repo, 200)
    fields = (
        "state bills laws vehicles inside_others anywhere partly words rank_alone rank_anywhere"
    )
    assert pick(rows, *fields.split())[:2] == [
        ("VA", 3, 0, 0, 1, 1, 1, 160, 3, 1),
        ("NM", 1, 1, 0, 0, 1, 0, 69, 1, 1),
    ]
    assert pick(lawgit.rank_members(repo, 200, by="alone"), "laws", "vehicles")[:2] == [
        (1, 0),
        (1, 1),
    ]
    assert any("lawgit fetch members" in warning for warning in rows.warnings)


def test_the_command(repo, cli, repo_path, members):
    def run(*arguments):
        return cli("-C", repo_path, "member", *arguments)

    found = run("Olivia", "P.", "Otter", "--json", "--reference", *members)
    assert found.rows[0].items() >= {"title": "Bees Act of 2187", "enacted_in": ["PL200-7"]}.items()
    assert "the bills of Rep. Otter, Olivia P. [VA-2]" in found.err
    assert run("--congress", 200, "--by", "Alone", "-n", 1, "--json").rows[0]["state"] == "NM"
    for arguments, message in [
        ([], "give a member's name"),
        (["Otter"], "could be 2 members"),
        (["--congress", 150], "lawgit fetch --congress 150"),
        (["Newt", "--by", "alone"], "with no name"),
    ]:
        result = run(*arguments)
        assert result.code == 2 and message in result.err
