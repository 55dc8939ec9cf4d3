import pytest
from invented import section, uslm

from lawgit.analysis.mentions import Mentions
from lawgit.model.codes import SectionId
from lawgit.model.sections import Provision, Section
from lawgit.model.spelling import in_title_case, spelled_version
from lawgit.names.editions import find_edition
from lawgit.views.html.addresses import named

DEFINITIONS = (
    "In this title, the term “Warden” means the Warden of Ponds. In this title, the term “bank” "
    "means the edge of a pond. In this title, the term “bank fee” means a toll. In this title, "
    "the term “State” means each State. In this title, “Skiff” means a small boat."
)


@pytest.fixture
def mentioned(load):
    """The linked words of a line in (a)(1) of section 9, with where they lead."""
    sections = [
        section(1, DEFINITIONS, "Definitions"),
        *(section(n, "Ponds.") for n in (2, 3, 4, 9)),
    ]
    repo = load({"usc99.xml": uslm(*sections)}, edition="2101")
    mentions = Mentions(repo, find_edition(repo), find_edition(repo))

    def find(text):
        lines = (
            Provision(0, "(a)"),
            Provision(1, "(1)", text=text),
            Provision(1, "(2)"),
            Provision(0, "(b)"),
        )
        found = mentions.in_section(Section("9", "", lines), SectionId("99", "9"))[1]
        return [(lines[1].line[m.start : m.end], m.name + m.provision) for m in found]

    return find


def test_each_item_of_a_list_is_a_link_of_its_own(mentioned):
    assert mentioned("See sections 2(a) and 3 to 4 of title 99.") == [
        ("2(a)", "99 USC 2(a)"),
        ("3 to 4", "99 USC 3 to 4"),
    ]
    assert mentioned("See 99 U.S.C. 99, 2.") == [("99", "99 USC 99"), ("2", "99 USC 2")]
    assert mentioned("See subsections (a)(2) and (b).") == [("(a)(2)", "(a)(2)"), ("(b)", "(b)")]


def test_a_provision_is_linked_only_where_it_is_surely_this_sections(mentioned):
    assert mentioned("Under paragraph (2) of this subsection.") == [("paragraph (2)", "(a)(2)")]
    for text in (
        "Under subsection (b) of the Pond Act.",
        "Under the Pond Act and subsection (b) thereof.",
        "Under such subsection (b).",
        "Under rule 5 (other than subsection (b)).",
        "Under subsection (z).",
    ):
        assert mentioned(text) == [], text


def test_a_term_is_linked_only_where_it_is_meant(mentioned):
    def words(text):
        return [each for each, _ in mentioned(text)]

    assert words("The Warden sets bank fees on banks, skiffs and States.") == [
        "Warden",
        "bank fees",
        "banks",
        "skiffs",
        "States",
    ]
    assert words("Banks shall state the fee.") == ["Banks"]
    assert words("The Warden of Mills, the Deputy Warden, a warden and the World Bank.") == []
    assert words("On the bank, fees are due.") == ["bank"]


@pytest.mark.parametrize(
    ("name", "text", "address"),
    [
        ("12 USC 1841(c)(1)", "12 USC 1841(c)(1)", "/show/12usc1841#p-c-1"),
        ("26 CFR 1.401(k)-1(a)", "26 CFR 1.401(k)-1(a)", "/show/26%20CFR%201.401(k)-1#p-a"),
        ("PL111-148", "Pub. L. 111-148", "/show/PL111-148"),
        ("1935-08-14:ch531", "Act of August 14, 1935, ch. 531", "/show/1935-08-14:ch531"),
        (
            "111hjres2/5(a)@eah2",
            "H.J. Res. 2 (111th) §\xa05(a), engrossed House amendment, no. 2 (eah2)",
            "/show/111hjres2/5@eah2#p-a",
        ),
        ("the Pond Act", "the Pond Act", ""),
    ],
)
def test_names_are_spelled_out(name, text, address):
    assert named(name)[:2] == (text, address)


def test_versions_and_headings():
    assert spelled_version("eh1s") == "engrossed in House, star print (eh1s)"
    assert spelled_version("pcs") == "placed on Senate calendar (pcs)"
    assert spelled_version("zz") == "zz"
    assert (
        in_title_case("THE U.S. FLAG AND VETERANS’ PONDS, PART IV")
        == "The U.S. Flag and Veterans’ Ponds, Part IV"
    )
