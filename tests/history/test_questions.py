"""log, blame, grep, show and complexity, on the demo's invented Code."""

import pytest
from invented import section, uslm

import lawgit
from lawgit.model.laws import LawId
from lawgit.text.notes.reading import amendment_notes


def test_log_of_a_title(demo):
    rows = lawgit.log(demo, "title99")
    assert [
        (r.edition, r.added, r.removed, r.changed, r.moved, r.laws, r.oldest) for r in rows
    ] == [
        ("200-3", 0, 0, 2, 0, ("PL200-3",), False),
        ("199-12", 1, 1, 1, 1, ("PL199-8",), False),
        ("198-40", 0, 0, 0, 0, (), True),
    ]
    assert list(rows.to_frame()["edition"]) == ["200-3", "199-12", "198-40"]


@pytest.mark.parametrize("name", ["99usc20", "99usc10"])
def test_log_follows_a_renumbering_from_either_number(demo, name):
    assert [(r.section, r.status) for r in lawgit.log(demo, name)] == [
        ("99 USC 20", "moved"),
        ("99 USC 10", "oldest"),
    ]


def test_log_and_blame_follow_a_transfer_between_titles(load):
    law, credit = "Every voter may bring a dog.", "Pub. L. 190–1, § 2, May 2, 2167, 281 Stat. 3"
    stays = section(1, "Ponds are public.")
    repo = load(
        {
            "2201/a.xml": uslm(stays, section(9, law, "Dogs", credit)),
            "2202/a.xml": uslm(stays),
            "2202/b.xml": uslm(section(101, law, "Dogs", credit, title=52), title=52),
        }
    )
    for name in ("52usc101", "99usc9"):
        assert [(r.section, r.status) for r in lawgit.log(repo, name)] == [
            ("52 USC 101", "moved"),
            ("99 USC 9", "oldest"),
        ]
    assert lawgit.blame_section(repo, "52usc101")[0].edition == "2201"


def test_blame_dates_a_term_between_two_observations(demo):
    rows = lawgit.blame_term(demo, "WhistleBlower")
    assert [(r.title, r.edition, r.absent_in, r.oldest, r.count) for r in rows] == [
        ("99", "199-12", "198-40", False, 2),
        ("98", "200-3", "198-40", False, 1),
    ]
    [kite] = lawgit.blame_term(demo, "kite")
    assert (kite.oldest, kite.absent_in, kite.count) == (True, None, 0)


def test_terms_are_whole_words_and_other_forms_are_mentioned(load):
    repo = load(
        {
            "2001/t.xml": uslm(
                section(1, "Whistleblowers and a whistle-blower pay $5,000 for health-care.")
            )
        }
    )
    rows = lawgit.blame_term(repo, "whistleblower")
    assert rows == []
    assert rows.warnings[0] == "not counted: whistleblowers, whistle-blower"
    assert lawgit.blame_term(repo, "whistle*")[0].count == 2
    assert lawgit.blame_term(repo, "health care").warnings[0] == "not counted: health-care"
    assert [len(lawgit.grep(repo, amount)) for amount in ("$5", "$5,000")] == [0, 1]


def test_notes_are_searched_only_when_asked(demo):
    assert lawgit.blame_term(demo, "substituted") == []
    assert lawgit.blame_term(demo, "substituted", notes=True)[0].edition == "199-12"
    assert {row.provision for row in lawgit.grep(demo, "substituted", notes=True)} == {"notes"}


def test_blame_names_the_law_behind_each_provision(demo):
    rows = {row.provision: row for row in lawgit.blame_section(demo, "99 U.S.C. § 2")}
    assert (rows["(a)"].laws, rows["(a)"].oldest) == (("PL190-4",), True)
    assert (rows["(b)(3)"].edition, rows["(b)(3)"].laws) == ("200-3", ("PL200-3",))
    assert (rows["(b)(2)"].laws, rows["(b)(2)"].earlier_laws) == (
        ("PL200-3",),
        ("PL190-4", "PL199-8"),
    )


def test_notes_name_the_laws_from_before_the_oldest_edition(repo_path):
    from lawgit.demo import FILES

    lawgit.import_files(FILES / "code/200-3", repo_path)
    rows = lawgit.blame_section(lawgit.Repository(repo_path), "99usc2(b)")
    assert [row.laws for row in rows] == [
        ("PL190-4",),
        ("PL190-4",),
        ("PL190-4", "PL199-8"),
        ("PL190-4", "PL200-3"),
    ]


@pytest.mark.parametrize(
    ("target", "paths"),
    [
        ("Subsec. (b)(4), (5).", ["(b)(4)", "(b)(5)"]),
        ("Subsecs. (c) to (e).", ["(c)", "(d)", "(e)"]),
        ("Subsecs. (a)(1), (b).", ["(a)(1)", "(b)"]),
        ("Subsec. (a)(1)(A)(i), (ii).", ["(a)(1)(A)(i)", "(a)(1)(A)(ii)"]),
    ],
)
def test_amendment_notes_name_provisions(target, paths):
    (note,) = amendment_notes(f"Amendments\n  2187—{target} Pub. L. 200-3 did it.\n")
    assert (note.law, list(map("".join, note.paths))) == (LawId(200, 3), paths)


def test_grep_finds_provisions(demo):
    assert [(r.section, r.provision) for r in lawgit.grep(demo, "below FREEZING")] == [
        ("99 USC 2", "(b)(2)")
    ]
    assert [r.name for r in lawgit.grep(demo, "honey", "PL200-3")] == ["PL200-3/3"]


@pytest.mark.parametrize(
    "name", ["99usc3(b)", "99 U.S.C. § 3(b)", "title99/3(b)", "99USC3(B)@200-3"]
)
def test_one_grammar_of_names(demo, name):
    assert lawgit.show(demo, name)[0].text.startswith("(b) Fee.—The fee for a permit is $6")


@pytest.mark.parametrize(
    "name", ["200hr7enr/3", "200-HR-7/3", "Pub. L. 200–3/3", "Pond Improvement/3"]
)
def test_names_of_a_bills_section(demo, name):
    assert lawgit.show(demo, name)[0].heading == "BEEKEEPING GRANTS"


def test_complexity_counts_each_conditional(demo):
    [row] = lawgit.complexity(demo, "99usc3")
    assert {term: n for term, n in row.by_term.items() if n} == {"if": 1, "but": 1, "unless": 1}
    assert lawgit.complexity(demo, "title99", sections=True)[0].section == "99 USC 3"
    assert [row.law for row in lawgit.congress_complexity(demo, 200)] == ["PL200-3"]
