import sys

import invented_cfr as cfr
import pytest
from invented import section, uslm

import lawgit


def level(kind, number, *inside, heading="Ponds"):
    label = f"{kind.upper()} {number}—"
    return f'<{kind}><num value="{number}">{label}</num><heading>{heading}</heading>{"".join(inside)}</{kind}>'


def subsections(*texts):
    return "".join(
        f'<subsection><num value="{label}">({label})</num><content>{text}</content></subsection>'
        for label, text in zip("abcdef", texts, strict=False)
    )


TITLE = uslm(
    level(
        "chapter",
        1,
        section(1, "In this title, the term “pond” means still water."),
        level(
            "subchapter",
            "I",
            section(2, "In this chapter (other than subchapter II), the term “pond” means a mere."),
            section(
                3,
                subsections(
                    "A duck may swim in any pond.",
                    "In this subsection, the term “pond” includes a bath.",
                    "In this section and section 20 of this title, the term “duck” has the meaning given the term “bird” in section 21 of this title.",
                ),
            ),
        ),
        level("subchapter", "II", section(10, "Ponds freeze.")),
    ),
    level(
        "chapter",
        2,
        section(20, "The term “moat” means a ring of water.", heading="Definitions"),
        section(21, "In this chapter, the term “bird” has the meaning given in section 22 of this title."),
        section(22, "In this section, the term “bird” means a thing with wings."),
        section(23, "In this section, the term “reed” has the meaning given in section 9 of title 5. A moat is deep."),
        section(24, "In this section, the term “loop” has the meaning given in section 25 of this title."),
        section(25, "In this section, the term “loop” has the meaning given in section 24 of this title."),
    ),
)  # fmt: skip


@pytest.fixture
def repo(load):
    return load({"usc99.xml": TITLE}, edition="200-1", date="2187-01-01")


def places(rows):
    return [row.section.split()[-1] + row.provision for row in rows]


def test_every_definition_has_its_scope_and_the_places_that_it_names(repo):
    assert [(row.scope, row.applies_to) for row in lawgit.define(repo, "Ponds")] == [
        ("in this title", ("title99",)),
        ("in this chapter (other than subchapter II)", ("99 USC ch. 1", "not 99 USC ch. 1 subch. II")),
        ("in this subsection", ("99 USC 3(b)",)),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "governing"),
    [
        ("99usc3", ["3(b)", "2", "1"]),
        ("99usc3(a)", ["2", "1"]),
        ("99usc10", ["1"]),
        ("99usc20", ["1"]),
    ],
)
def test_those_that_govern_a_section_come_nearest_first(repo, name, governing):
    assert places(lawgit.define(repo, "pond", name)) == governing


def test_references_are_followed_through_another_term_and_a_chain(repo):
    rows = lawgit.define(repo, "duck", "99usc20")
    assert [(row.term, row.refers_to, row.via) for row in rows] == [
        ("duck", "99 USC 21", None),
        ("bird", "99 USC 22", "99 USC 3(c)"),
        ("bird", None, "99 USC 21"),
    ]


def test_a_reference_that_leads_nowhere_says_so_and_a_circle_ends(repo):
    assert "references not followed: 5 USC 9 (not held)" in lawgit.define(repo, "reed").warnings
    assert places(lawgit.define(repo, "loop", "99usc24")) == ["24", "25"]


def test_an_unstated_scope_is_presumed_and_marked(repo):
    (row,) = lawgit.define(repo, "moat", "99usc23")
    assert (row.scope, row.applies_to, row.inferred) == ("", ("99 USC ch. 2",), True)
    elsewhere = lawgit.define(repo, "moat", "99usc3")
    assert not elsewhere
    assert any("others are in 99 USC 20" in warning for warning in elsewhere.warnings)


def test_a_section_stands_for_the_terms_that_it_uses(repo):
    assert {row.term for row in lawgit.define(repo, "99usc23")} == {"reed", "moat"}


def test_a_prefix_and_a_chapter_narrow_the_list(repo):
    assert {row.term for row in lawgit.define(repo, "mo*")} == {"moat"}
    assert {row.term for row in lawgit.define(repo, "*", "title99/ch2")} == {"moat", "bird", "reed", "loop"}  # fmt: skip


def test_a_regulation_takes_its_meaning_from_the_statute(repo, load):
    definitions = cfr.section(
        "10.1", "In this part:", "*Bird* has the meaning given in 99 U.S.C. 22.", heading="Definitions."
    )  # fmt: skip
    part = cfr.part(10, definitions, cfr.section("10.2", "Count each bird."))
    both = load({"cfr.xml": cfr.volume(2187, part, day="October 1")})
    rows = lawgit.define(both, "bird", "9cfr10.2")
    assert [(row.section, row.applies_to) for row in rows] == [
        ("9 CFR 10.1", ("9 CFR part 10",)),
        ("99 USC 22", ("99 USC 22",)),
    ]


def test_a_near_miss_names_the_defined_term(repo):
    assert "terms like it that are defined: pond" in lawgit.define(repo, "pondd").warnings


def test_a_chapter_numbered_with_a_dash_is_a_chapter_of_its_own(load):
    text = (
        "Title 99—PONDS\n\nCHAPTER 2B—ICE\n\n§ 1. Ice\n    Ponds freeze.\n\nCHAPTER 2B–1—MUD\n\n"
        "§ 2. Mud\n    In this chapter, the term “pond” means mud.\n"
    )
    repo = load({"usc99.txt": text}, edition="200-1", date="2187-01-01")
    assert lawgit.define(repo, "pond")[0].applies_to == ("99 USC ch. 2B-1",)
    assert not lawgit.define(repo, "pond", "99usc1")


def test_the_command(repo, cli, monkeypatch):
    assert cli("-C", repo.path, "define", "swan").code == 1
    assert "no letter or digit" in cli("-C", repo.path, "define", "?").err
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    printed = cli("-C", repo.path, "define", "moat", "--color", "never").out
    assert printed.startswith("“moat”  99 USC 20  no scope stated: presumably 99 USC ch. 2\n")


@pytest.mark.corpus
def test_the_bank_holding_company_act_has_its_own_bank(standard):
    first = lawgit.define(standard, "bank", "12usc1843")[0]
    assert (first.section, first.provision, first.applies_to) == (
        "12 USC 1841",
        "(c)(1)",
        ("12 USC ch. 17",),
    )
