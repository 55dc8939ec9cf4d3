"""Each kind of instruction, from a bill's words to the section's new text."""

import pytest

FIRST, SECOND = (f"Section {n} of title 99, United States Code, is amended" for n in (1, 2))
RING, BRASS = "Every ferry shall ring a bell.", "The bell shall be brass."


def new_text(result):
    assert [row.reason for row in result if row.status != "applied"] == []
    [difference] = result.differences
    return difference.new_text


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("by striking “brass” and inserting “tin”.", f"{RING} The bell shall be tin."),
        ("by striking out “Every” and inserting in lieu thereof “No”.", f"No{RING[5:]} {BRASS}"),
        (
            "by striking “bell” each place it appears and inserting “gong”.",
            "Every ferry shall ring a gong. The gong shall be brass.",
        ),
        (
            "by striking “bell” the second place it appears and inserting “gong”.",
            f"{RING} The gong shall be brass.",
        ),
        ("by inserting “, or tin” after “brass”.", f"{RING} The bell shall be brass, or tin."),
        (
            "by inserting before “brass” the following: “old”.",
            f"{RING} The bell shall be old brass.",
        ),
        (
            "by inserting “ loudly” before the period at the end of the first sentence.",
            f"Every ferry shall ring a bell loudly. {BRASS}",
        ),
        ("by striking the last sentence.", RING),
        (
            "in the first sentence, by striking “a bell” and inserting “twice”.",
            f"Every ferry shall ring twice. {BRASS}",
        ),
        (
            "by striking “ring” and all that follows and inserting “float.”.",
            "Every ferry shall float.",
        ),
        (
            "by striking “ring” and all that follows through “bell shall”.",
            "Every ferry shall be brass.",
        ),
        (
            "by striking “ring” and all that follows before the period and inserting “float”.",
            f"Every ferry shall float. {BRASS}",
        ),
        (
            "by adding at the end the following: “A ‘bell’ isn’t a horn.”.",
            f"{RING} {BRASS} A “bell” isn’t a horn.",
        ),
        (
            "by inserting after the first sentence the following: “Twice.”.",
            f"{RING} Twice. {BRASS}",
        ),
        (
            "by inserting “(a) In General.—” before “Every”, and by adding at the end the "
            "following:\n“(b) Size.—It shall be—\n“(1) big; and\n“(2) round.”.",
            f"(a) In General.—{RING} {BRASS}\n(b) Size.—It shall be—\n  (1) big; and\n  (2) round.",
        ),
        (
            "by striking “ring a bell.” and inserting the following: “do this:\n“(1) ring.\n“(2)”.",
            f"Every ferry shall do this:\n(1) ring.\n(2) {BRASS}",
        ),
        ("to read as follows:\n“SEC. 2. HORNS.\n“Ferries honk.”.", "Ferries honk."),
    ],
)
def test_edits_of_words(amend, words, expected):
    assert new_text(amend(f"{SECOND} {words}")) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (" by striking “$4” and inserting “$6”.", "costs $6, or $4,000 for"),
        (" in subsection (a), by striking the third sentence.", "for a club.\n(b)"),
        (
            "—\n(1) in subsection (b)—\n(A) in paragraph (1), by striking “and” at the end;\n"
            "(B) in paragraph (2), by striking the comma at the end and inserting “; and”; and\n"
            "(C) by adding at the end the following:\n“(3) count ducks,”.",
            "(1) issue permits;\n  (2) measure the ice; and\n  (3) count ducks,\n  unless the",
        ),
        (
            " by redesignating subparagraphs (A) through (C) of subsection (c)(1) as "
            "subparagraphs (B) through (D), respectively.",
            "(B) red;\n    (C) green; or\n    (D) blue.",
        ),
        (
            "—\n(1) by inserting after subsection (a) the following:\n“(b) Hours.—Noon.”; and\n"
            "(2) by redesignating subsections (b) and (c) as subsections (c) and (d).",
            "(b) Hours.—Noon.\n(c) Duties.—",
        ),
        (
            " in subsection (b)—\n(1) by redesignating paragraphs (1) and (2) as subparagraphs "
            "(A) and (B), respectively, and moving such subparagraphs 2 ems to the right; and\n"
            "(2) by striking “The Warden” and inserting “(1) The Warden”.",
            "(b) Duties.—\n  (1) The Warden shall—\n    (A) issue permits; and\n    (B) measure",
        ),
        (
            " in subsection (c)(1), by striking subparagraphs (A) and (B) and inserting the "
            "following:\n“(A) gold; or”.",
            "(1) A permit is—\n    (A) gold; or\n    (C) blue.",
        ),
        (
            " by amending subsection (c)(2) to read as follows:\n“(2) Ponds are—\n“(A) wet.”.",
            "  (2) Ponds are—\n    (A) wet.",
        ),
        (
            " in the matter preceding paragraph (1) of subsection (b), by striking “shall” and "
            "inserting “may”.",
            "The Warden may—",
        ),
        (
            " in subsection (b), in the matter following paragraph (2), by striking “the” and "
            "inserting “a”.",
            "measure the ice,\n  unless a pond",
        ),
        (
            " in the heading of subsection (b), by striking “DUTIES” and inserting “Jobs”.",
            "(b) Jobs.—",
        ),
        (" in subsection (b), by striking the heading and inserting “Work.—”.", "(b) Work.—The"),
        (" in the definition of “pond” in subsection (c), by striking “still”.", "means water."),
        (
            " by transferring subsection (a) so as to appear after subsection (c) and "
            "redesignating such subsection as subsection (d).",
            "still water.\n(d) In general.—No person",
        ),
        (
            " by striking “permit” each place it appears (other than in subsection (a)) and "
            "inserting “pass”.",
            "A pass is—",
        ),
        (
            " in subsection (b), by striking “and” at the end of paragraph (1), and by inserting "
            "“and” at the end of paragraph (2).",
            "(1) issue permits;\n  (2) measure the ice, and\n",
        ),
    ],
)
def test_edits_of_provisions(amend, words, expected):
    assert expected in new_text(amend(FIRST + words))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("by striking “be bronze”.", "text not found: “be bronze”; nearest: “be brass.”"),
        ("by striking “Bell”.", "text not found"),
        ("by striking “bell”.", "ambiguous: “bell” appears 2 times"),
        ("by striking “ell”.", "text not found"),
        ("by striking “ferry” at the end.", "text not found: “ferry” is not at the place given"),
        ("by striking subsection (q).", "no such provision: (q)"),
        ("by striking the third sentence.", "no such provision: sentence 3; there are 2"),
        ("by striking “ring” and all that follows through “horn”.", "text not found: “horn”"),
        ("by striking the rude words.", "not understood"),
        ("by striking “brass” where convenient.", "not understood"),
    ],
)
def test_nothing_is_guessed(amend, words, reason):
    result = amend(f"{SECOND} {words}")
    [row] = result
    assert (row.status, row.sections) == ("failed", ("99 USC 2",))
    assert row.reason.startswith(reason)
    assert result.partial
    assert not result.differences


def test_a_provision_takes_the_place_of_a_stub(amend):
    result = amend(
        "Section 20 of title 99, United States Code, is amended by inserting after subsection "
        "(a) the following:\n“(b) It is lit.”."
    )
    assert new_text(result) == "(a) A ferry carries a lamp.\n(b) It is lit.\n(c) The lamp is red."


def test_sections_are_added_renumbered_and_repealed(amend):
    result = amend(
        "Chapter 1 of title 99, United States Code, is amended—\n"
        "(1) by redesignating section 2 as section 3; and\n"
        "(2) by inserting after section 1 the following:\n“SEC. 2. OARS.\n“Oars are ash.”.",
        "Section 2 of such title, as added by section 1, is amended by striking “ash” and "
        "inserting “oak”.",
        "Chapter 2 of such title is repealed.",
    )
    assert [(d.section, d.status, d.old_section, d.new_text) for d in result.differences] == [
        ("99 USC 2", "added", None, "Oars are oak."),
        ("99 USC 3", "moved", "99 USC 2", f"{RING} {BRASS}"),
        ("99 USC 20", "repealed", "99 USC 20", None),
    ]
