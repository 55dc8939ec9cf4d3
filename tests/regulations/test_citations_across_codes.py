"""Citations in and of regulations, `authority`, and the regulations in `impact`."""

import pytest
from invented import section as usc_section
from invented import uslm
from invented_cfr import note, part, section, volume

import lawgit
from lawgit.text.regulation_citations import find_in_regulation

FOUND = {
    "under § 1.4(a) of this part": ["cfr 1.4(a)"],
    "§§ 1.3(b)(2) and (3), 1.10, and 2.5 through 2.9": ["cfr 1.3(b)(2)", "cfr 1.10", "cfr 2.5-2.9"],
    "see § 1.501(c)(3)-1(b) and §§ 1.7-1.9": ["cfr 1.501(c)(3)-1(b)", "cfr 1.7-1.9"],
    "12 CFR part 217, 5 CFR 2.1(a) and 40 CFR parts 60 and 63": [
        "cfr12 217", "cfr5 2.1(a)", "cfr40 60", "cfr40 63",
    ],
    "parts 211 and 225 of this chapter": ["cfr 211", "cfr 225"],
    "section 7.2 of title 49, Code of Federal Regulations": ["cfr49 7.2"],
    "12 U.S.C. 1831p-l, 1844(b)": ["12 1831p-1", "12 1844(b)"],
    "section 8(b) of the Act": ["act:Act 8(b)"],
    "section 8 of the Pond Act (99 U.S.C. 8)": ["99 8"],
    "section 7 of the Act of May 3, 2175": [],
    "Section 4.2 of ASTM D 86, part 2 of the form, and 3 CFR 1986 Comp., p. 189": [],
}  # fmt: skip


@pytest.mark.parametrize("text", FOUND)
def test_citations_in_a_regulation(text):
    found = find_in_regulation(text, "1")
    assert [f"{c.title} {c.number}{c.path}{'-' * bool(c.last)}{c.last}" for c in found] == FOUND[
        text
    ]


def statute(*sections):
    lines = ["Title 95—RIVERS", "CHAPTER 1—SAFETY"]
    for number, own, text in sections:
        head = f"CHAPTER 2—FERRIES\n§ {number}" if number >= 200 else f"§ {number}"
        lines.append(
            f"{head}. Rule {own}\n    {text}\n(Pub. L. 190–7, § {own}, May 2, 2167, 281 Stat. {own}.)"
        )
    return "\n\n".join(lines) + "\n"


SHORT_TITLE = 101, 1, "This chapter may be cited as the “River Safety Act”."
LOCKS = 102, 8, "Locks shall open as section 1.2 of title 9, Code of Federal Regulations, provides."
WEIRS = "Weirs shall be painted white every spring by the keeper."


@pytest.fixture
def repo(load):
    load(
        {"a.txt": statute(SHORT_TITLE, LOCKS, (103, 9, WEIRS), (104, 10, "Kites fly."))},
        edition="2179",
    )
    later = statute(SHORT_TITLE, LOCKS, (201, 9, WEIRS))
    load(
        {"b.txt": later.replace("CHAPTER 2", "[§ 104. Repealed. Pub. L. 198–1]\n\nCHAPTER 2")},
        edition="2184",
    )
    subpart = f'<SUBPART><HD SOURCE="HED">Subpart B—Kites</HD>{note("AUTH", "Authority", "95 U.S.C. 104.")}'
    parts = (
        part(
            1,
            section("1.1", "*Act* means the River Safety Act (95 U.S.C. 101 *et seq.*)."),
            section(
                "1.2", "(a) Obey section 8 of the Act, § 1.1, § 1.7, 9 CFR part 2 and 12 CFR 5.1."
            ),
            subpart + section("1.3", "See § 1.2(a) and 95 U.S.C. 104.") + "</SUBPART>",
            authority="95 U.S.C. 102(a) 103, 102 note; Pub. L. No. 195-2. Section 1.2 is also issued under 5 U.S.C. 552.",
        ),
        part(2, section("2.1", "Obey section 8 of the Act."), authority="95 U.S.C. 101 *et seq.*"),
    )
    return load({"v.xml": volume(2180, *parts)})


def test_refs_lead_into_both_codes_and_come_from_both(repo):
    assert [(r.source, r.target, r.status) for r in lawgit.refs(repo, "9cfr1.2")] == [
        ("9 CFR 1.2", "95 USC 102", "live"),
        ("9 CFR 1.2", "9 CFR 1.1", "live"),
        ("9 CFR 1.2", "9 CFR 1.7", "missing"),
        ("9 CFR 1.2", "9 CFR part 2", "live"),
        ("9 CFR 1.2", "12 CFR 5.1", "unknown"),
        ("95 USC 102", "9 CFR 1.2", "live"),
        ("9 CFR 1.3", "9 CFR 1.2", "live"),
    ]


def test_the_act_is_nothing_where_the_part_does_not_define_it(repo):
    assert [(r.source, r.direction) for r in lawgit.refs(repo, "9 CFR part 2")] == [
        ("9 CFR 1.2", "in")
    ]


def test_a_statute_is_taken_as_it_stood_when_the_regulation_was_printed(repo):
    assert [row.target for row in lawgit.broken_refs(repo, code="cfr")] == ["9 CFR 1.7"]


def test_a_statutes_refs_take_in_regulations_when_asked(repo):
    assert not lawgit.refs(repo, "95usc102")
    rows = lawgit.refs(repo, "95usc102", code="cfr")
    assert [(r.source, r.target) for r in rows] == [
        ("95 USC 102", "9 CFR 1.2"),
        ("9 CFR 1.2", "95 USC 102"),
    ]
    assert [row.section for row in lawgit.core(repo, code="both")] == ["95 USC 102", "9 CFR 1.2"]


def test_the_authority_of_a_part_is_flagged_where_it_was_repealed_or_moved(repo):
    rows = lawgit.authority(repo, "9 CFR part 1")
    assert [(r.section or r.law, r.status, r.moved_to, r.within) for r in rows] == [
        ("95 USC 102", "live", None, None),
        ("95 USC 103", "renumbered", "95 USC 201", None),
        ("95 USC 102", "unknown", None, None),
        ("PL195-2", None, None, None),
        ("5 USC 552", "unknown", None, "Section 1.2"),
        ("95 USC 104", "repealed", None, "Subpart B"),
    ]
    assert {r.status for r in lawgit.authority(repo, "9 CFR part 1", at=2180)} == {
        "live",
        "unknown",
        None,
    }


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("95usc102", [(1, "95 USC 102"), (2, "95 USC 102")]),
        ("section 8 of the River Safety Act", [(1, "95 USC 102"), (2, "95 USC 102")]),
        ("95usc201", [(1, "95 USC 103")]),
        ("95usc103", [(1, "95 USC 103")]),
        ("5usc552", [(1, "5 USC 552")]),
        ("PL195-2", [(1, None)]),
        ("River Safety Act", [(1, "95 USC 102"), (1, "95 USC 103"), (2, "95 USC 101")]),
    ],
)
def test_the_parts_that_rest_on_a_statute(repo, name, expected):
    rows = lawgit.authority(repo, name)
    assert [(row.part, row.section) for row in rows] == [
        (f"9 CFR part {n}", s) for n, s in expected
    ]


def test_the_impact_of_a_bill_reaches_regulations(demo):
    def reached(**options):
        rows = lawgit.impact(demo, "200hr7@ih", **options)
        return {row.section: (row.depth, row.via) for row in rows}

    regulations = reached(code="cfr")
    assert regulations == {
        "99 CFR 10.1": (1, "99 USC 3"),
        "99 CFR part 10": (1, "99 USC 2"),
        "99 CFR 10.2": (2, "99 CFR 10.1"),
        "99 CFR 10 App A": (3, "99 CFR 10.2"),
    }
    assert reached() == reached(code="usc") | regulations


def test_a_tax_regulation_cites_the_tax_code_by_bare_numbers(load):
    load(
        {"usc26.xml": uslm(usc_section(501, "Ponds are exempt.", title=26), title=26)},
        edition="2179",
    )
    text = section("1.501-1", "See section 501(c). See too section 501 of the Code.")
    repo = load({"v.xml": volume(2180, part(1, text), title=26, day="April 1")})
    rows = lawgit.refs(repo, "26 CFR 1.501-1")
    assert [(row.target, row.inferred) for row in rows] == [
        ("26 USC 501", True),
        ("26 USC 501", False),
    ]
