"""What is checked in an amended section, the rarer instructions, and effective dates."""

import pytest

from lawgit.text.amendatory.timing import effective_date

FIRST, SECOND = (f"Section {n} of title 99, United States Code, is amended" for n in (1, 2))
ADD = "by adding at the end the following:\n"


def new_text(result):
    assert [row.reason for row in result if row.status != "applied"] == []
    return result.code.amended()[0].finish().text


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        (f"{FIRST} by redesignating subsection (b) as subsection (c).", "2 provisions are labelled (c)"),
        (f"{FIRST} {ADD}“(e) Ice.—None.”.", "(e) now follows (c)"),
        (f"{FIRST} by striking subsection (b).", "(c) now follows (a)"),
        (f"{FIRST} in subsection (c)(1) {ADD}“(D) pink.”.", "(c)(1)(C) ends the sentence, but the list goes on"),
        (f"{FIRST} by striking subsection (c)(1)(C).", "(c)(1)(B) goes on, but nothing follows it"),
        (f"{SECOND} by inserting “be” before “brass”.", "the text now reads “bell shall be be”"),
        (f"{SECOND} by inserting “shall ring a bell” after “ferry”.", "the text now reads “ferry shall ring a bell shall ring a bell”"),
        (f"{SECOND} by inserting “(or tin” after “brass”.", "a parenthesis has lost its partner"),
        (f"{FIRST} {ADD}“(d) Ice.—None.”.", None),
        (f"{FIRST} by striking subsection (a) and redesignating subsections (b) and (c) as subsections (a) and (b), respectively.", None),
    ],
)  # fmt: skip
def test_warnings(amend, words, warning):
    result = amend(words)
    found = [text for row in result for text in row.warnings]
    assert warning in found if warning else not found
    assert not (warning and result.partial)


def test_twins_are_both_shown(amend):
    assert new_text(amend(f"{FIRST} {ADD}“(c) Ice.—None.”.")).count("\n(c) ") == 2


def test_a_title_that_the_bill_leaves_out_is_assumed_with_a_warning(amend):
    result = amend(
        f"{SECOND} by striking “Every”.",
        "Section 20(c) is amended by striking “red” and inserting “blue”.",
    )
    assert (result[1].sections, result[1].warnings) == (
        ("99 USC 20",),
        ("the bill names no law here: title 99 is assumed",),
    )


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (f"{FIRST} by striking subsection (a) and redesignating the succeeding subsections accordingly.", "(a) Duties"),
        (f"{FIRST} by inserting after subsection (a) the following:\n“(b) Ice.—None.”, and by redesignating subsequent subsections accordingly.", "(d) Kinds"),
        (f"{FIRST} by redesignating subsections (a) and (b) as subsections (b) and (a), respectively, and moving the subsections so as to appear in alphabetical order.", "dry.\n(b) In general"),
        (f"{FIRST} by redesignating the last subsection as subsection (d).", "(d) Kinds"),
        (f"{FIRST} in the matter preceding paragraph (1) in subsection (b) by striking “shall” and inserting “may”.", "The Warden may—"),
        (f"{FIRST} in subsection (c)(2), by inserting a paragraph heading, the text of which comprises the term defined in that paragraph.", "(2) Pond.—The term"),
        (f"{FIRST} by striking “$4” and “club” and inserting “$5” and “team”, respectively.", "$5, or $4,000 for a team"),
        (f"{FIRST} in subsection (a), by inserting “valid” before “permit” the first two places it appears.", "valid permit. A valid permit"),
        (f"{SECOND} in the sentence beginning “The bell”, by striking “shall” and inserting “may”.", "bell may be brass"),
        (f"{SECOND} by adding the following at the end: “It rings.”.", "brass. It rings."),
        (f"{SECOND} by striking the matter after “Every” and before “shall ring” and inserting “boat”.", "Every boat shall ring"),
        (f"{SECOND} by designating the first through second sentences as subsections (a) through (b), respectively.", "\n(b) The bell"),
        ("Section 2 of title 99, United States Code--\n(1) is amended by striking “brass” and inserting “tin”.", "be tin."),
        (f"{SECOND} by inserting before “Every ferry” the following:\n““Ferries are boats.”; and", "boats.\nEvery ferry"),
        ("Section 503(a) of title 98, United States Code, is amended by redesignating paragraph (2) as paragraph (3).", "or (3) cotton waxed as in paragraph (1)"),
        ("Section 503(a) of title 98, United States Code, is amended by inserting “(A)” after “paragraph (1)”.", "paragraph (1)(A) above"),
    ],
)  # fmt: skip
def test_rarer_instructions(amend, words, expected):
    assert expected in new_text(amend(words))


def test_labels_given_from_last_to_first_nest_by_their_series(amend):
    result = amend(
        "Section 1(a) of title 99, United States Code, is amended--\n"
        "(1) by striking “The U.S.” and inserting the following:\n“(2) Fee.—The U.S.”;\n"
        "(2) by striking “A permit” and inserting the following:\n“(B) Cost.—A permit”; and\n"
        "(3) by striking “No person” and inserting the following:\n“(1) Permits.—\n“(A) Need.—No person”."
    )
    lines = new_text(result).split("\n")[1:5]
    assert [line.partition(")")[0] for line in lines] == ["  (1", "    (A", "    (B", "  (2"]


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("take effect on the date of the enactment of this Act.", "2186-01-31"),
        ("take effect on the date that is 90 days after the date of enactment of this Act.", "2186-05-01"),
        ("take effect one month after the date of enactment.", "2186-02-28"),
        ("take effect on the first day of the first fiscal year beginning after the date of enactment of this Act.", "2186-10-01"),
        ("apply to taxable years beginning after December 31, 2186.", "2187-01-01"),
        ("apply to ferries built on or after July 4, 2186.", "2186-07-04"),
        ("take effect on the earlier of July 4, 2186, or the thaw.", None),
        ("take effect on the date of enactment of the Thaw Act.", None),
        ("apply only through July 4, 2186.", None),
        ("take effect 99999 years after the date of enactment.", None),
    ],
)  # fmt: skip
def test_effective_dates(words, day):
    assert effective_date(f"The amendments made by this section shall {words}", "2186-01-31") == day
