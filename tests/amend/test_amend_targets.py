"""Which section an instruction is aimed at."""

import pytest

from lawgit.errors import InputError

STRIKE = "is amended by striking “x”."


@pytest.mark.parametrize(
    ("texts", "targets"),
    [
        (
            [f"Paragraph (2) of section 1(b) of title 99, United States Code, {STRIKE}"],
            ["99 USC 1(b)(2)"],
        ),
        (
            ["Sections 1(c)(1) and (2) and 20 of title 99 are each amended by striking “x”."],
            ["99 USC 1(c)(1)", "99 USC 1(c)(2)", "99 USC 20"],
        ),
        (
            [
                f"(a) Section 1(c)(1) of title 99, United States Code, {STRIKE}\n"
                f"(b) Subparagraph (B) of such section {STRIKE}\n"
                f"(c) Subsection (a) of such section {STRIKE}\n"
                f"(d) Section 2 of such title, as amended by section 9 of the Bell Act (Public "
                f"Law 198-1; 297 Stat. 4), {STRIKE}"
            ],
            ["99 USC 1(c)(1)", "99 USC 1(c)(1)(B)", "99 USC 1(a)", "99 USC 2"],
        ),
        (
            [f"Title 99, United States Code, is amended as follows:\n(1) Section 2 {STRIKE}"],
            ["99 USC 2"],
        ),
        (
            [
                "The following sections of title 99, United States Code, are amended by striking "
                "“x”:\n(1) Section 2, relating to bells.\n(2) Section 20(a)."
            ],
            ["99 USC 2", "99 USC 20(a)"],
        ),
        (
            [
                "Except as otherwise expressly provided, whenever in this Act an amendment or "
                "repeal is expressed in terms of an amendment to, or repeal of, a section or other "
                "provision, the reference shall be considered to be made to a section or other "
                "provision of the Internal Revenue Code of 1986.",
                f"Section 7 {STRIKE}",
                f"Section 2 of title 99, United States Code, {STRIKE}",
            ],
            ["26 USC 7", "99 USC 2"],
        ),
        (
            [
                f"Section 101(a) of the Kite Act (98 U.S.C. 501(a)) {STRIKE}",
                f"Section 201 of such Act {STRIKE}",
                f"For ponds, $9: Provided, That section 2 of title 99, United States Code, {STRIKE}",
            ],
            ["98 USC 501(a)", "98 USC 503", "99 USC 2"],
        ),
        ([f"Section 102 of Public Law 191-7 {STRIKE}"], ["98 USC 502"]),
        ([f"Section 201 of the Kite Act {STRIKE}"], ["98 USC 503"]),
        ([f"Section 201 of the Kite Act (98 U.S.C. 502) {STRIKE}"], ["98 USC 503"]),
    ],
)
def test_targets(amend, texts, targets):
    assert [row.target for row in amend(*texts)] == targets


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Section 9 of the Kite Act (98 U.S.C. 501 note) {STRIKE}", "a note"),
        (f"Section 9 of Public Law 191-7 {STRIKE}", "no section of the Code is credited"),
        (f"Section 9 of this Act {STRIKE}", "the bill itself"),
        (f"Section 9 of title 12, United States Code, {STRIKE}", "title 12 is not held"),
        (
            "The table of sections for chapter 1 of title 99, United States Code, is amended by "
            "striking the item relating to section 2.",
            "a table of contents",
        ),
    ],
)
def test_outside(amend, text, reason):
    [row] = amend(text)
    assert row.status == "outside"
    assert row.reason.startswith(reason)


def test_a_section_of_no_named_law_fails(amend):
    [row] = amend(f"Section 2 {STRIKE}")
    assert (row.status, row.reason) == (
        "failed",
        "no target: the bill does not say which law is meant",
    )


def test_a_section_is_repealed_with_its_item_in_the_contents(amend):
    result = amend(
        "Section 2 of title 99, United States Code, and the item relating to that section in the "
        "table of sections for chapter 1 of such title, are repealed."
    )
    assert [(row.status, row.sections) for row in result] == [
        ("applied", ("99 USC 2",)),
        ("outside", ()),
    ]


def test_a_repeal_in_part_is_not_taken_for_a_whole_one(amend):
    [row] = amend("Section 2 of title 99, United States Code, is repealed insofar as it is silly.")
    assert (row.status, row.reason) == ("failed", "not understood")


def test_an_acts_references_become_the_codes(amend):
    result = amend(
        "Section 101(a) of the Kite Act (98 U.S.C. 501(a)) is amended—\n"
        "(1) by striking “section 102” and inserting “section 201”; and\n"
        "(2) by inserting “ and section 102(b)” after “under this Act”."
    )
    assert result.differences[0].new_text == (
        "(a) A kite registered under section 503 of this title needs a tail under this chapter "
        "and section 502(b) of this title."
    )


def test_run_in_items_and_the_codifiers_headings(amend):
    result = amend(
        "Section 201(a) of the Kite Act (98 U.S.C. 503(a)) is amended—\n"
        "(1) in paragraph (1), by striking “cotton” and inserting “silk”; and\n"
        "(2) by striking “(a) String” and inserting “(a) Twine”."
    )
    assert result.differences[0].new_text == (
        "(a) Kinds.—Twine is (1) silk, or (2) cotton waxed as in paragraph (1) above."
    )


def test_an_acts_new_section_has_a_provisional_number(amend):
    result = amend(
        "Title I of the Kite Act (98 U.S.C. 501 et seq.) is amended by adding at the end the "
        "following:\n“SEC. 103. WIND.\n“Wind is free.”.",
        "Section 103 of such Act is amended by striking “free” and inserting “dear”.",
    )
    assert "provisional" in result[0].reason
    assert [(d.section, d.new_text) for d in result.differences] == [
        ("98 USC 502-new-103", "Wind is dear.")
    ]


def test_another_acts_section_number_is_left_alone(amend):
    result = amend(
        "Section 102 of the Kite Act (98 U.S.C. 502) is amended by striking “section 101” and "
        "inserting “section 201”."
    )
    assert result.differences[0].new_text.endswith("section 201 of the Wind Act.")


@pytest.mark.parametrize("part", ["Title I", "Sections 101 through 199"])
def test_repealing_part_of_an_act(amend, part):
    [row] = amend(f"{part} of the Kite Act (98 U.S.C. 501 et seq.) is repealed.")
    assert row.sections == ("98 USC 501", "98 USC 502")


def test_quoted_and_hypothetical_amendments_are_no_instructions(amend):
    result = amend(
        "Section 2 of title 99, United States Code, shall be applied—\n(1) by striking “brass”.",
        "Section 2 of title 99, United States Code, is amended by adding at the end the "
        "following: “Section 1 is amended by striking ‘skate’.”.",
    )
    assert [row.source for row in result] == ["199hr1/2"]


def test_effective_dates_are_quoted(amend):
    target = "ection 2 of title 99, United States Code, is amended by striking"
    result = amend(
        f"(a) S{target} “Every”.\n(b) Effective May 1, 2190, s{target} “brass”.\n(c) S{target} “ring”."
        "\n(d) The amendment made by subsection (a) shall take effect in spring."
    )
    assert [row.effective for row in result] == [
        "1(d): The amendment made by subsection (a) shall take effect in spring.",
        "Effective May 1, 2190",
        None,
    ]


@pytest.mark.parametrize(
    "words",
    [
        "paragraph (1) of " * 500 + "subsection (a)",
        ", in ".join(["paragraphs (1) through (900)"] * 4),
    ],
)
def test_absurd_clauses_are_refused(amend, words):
    with pytest.raises(InputError, match="199hr1@ih: one clause"):
        amend(f"Section 2 of title 99, United States Code, is amended in {words} by striking “x”.")
