"""Chapters, ranges, bills without a Congress, and pages of the Statutes."""

import re

import pytest
from invented import bill_text

import lawgit


def numbers(rows):
    return [row.section.rpartition(" ")[2] for row in rows]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("title95/ch2", "201 202 203"),
        ("95 USC ch. 1 subch. II", "111 112 113"),
        ("95 USC 102 to 111", "102 102a 111"),
        ("95 USC 112 et seq.", "112 113"),
    ],
)
def test_a_level_or_range_means_its_sections(waters_path, name, expected):
    assert numbers(lawgit.show(waters_path, name)) == expected.split()


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        (["show", "title95/ch9"], "Its chapters are 1, 2, 3"),
        (["show", "95 USC 111 to 101"], "runs backwards"),
        (["show", "95 USC 400 to 500"], "has no section in"),
        (["show", "99usc2.0"], "there is no 99 USC 2.0"),
        (["show", "PL200-3", "--at", "nonsense"], "no edition nonsense"),
        (["show", "H.R. 99"], "no Congress held has a text of hr99"),
        (["show", "301 Stat. 900"], "cites no law at 301 Stat. 900"),
        (["diff", "199-12..200-3", "95usc102@200-3"], "has a point of its own"),
    ],
)
def test_what_names_nothing_is_an_error_with_a_hint(ask, line, hint):
    result = ask(*line)
    assert (result.code, result.out) == (2, "")
    assert hint in result.err


def without_levels(text):
    newer = "§ 204. Flutes\n    Two whistles make a flute.\n(Pub. L. 195–6, § 9.)\n\n"
    text = text.replace("CHAPTER 3", f"{newer}CHAPTER 3").replace("through 200-3", "through 200-9")
    return re.sub(r"(?m)^(SUB)?CHAPTER .*\n", "", text)


def test_an_edition_without_levels_borrows_them_and_says_so(load, waters_text):
    rows = lawgit.show(
        load({"a.txt": waters_text, "b.txt": without_levels(waters_text)}), "95 USC ch. 2"
    )
    assert numbers(rows) == ["201", "202", "203", "204"]
    assert any(n.kind == "estimate" and "inferred from 200-3" in n for n in rows.notices)


def test_with_no_levels_to_borrow_the_answer_says_so(load, waters_text):
    with pytest.raises(lawgit.UnknownName, match="no edition held gives the chapters of title 95"):
        lawgit.show(load({"b.txt": without_levels(waters_text)}), "95 USC ch. 2")


def test_a_bill_without_a_congress_is_the_newest_held(load):
    repo = load(
        {f"{n}.txt": bill_text(f"SEC. 1. REST.\n\n    Rest {n}.", congress=n) for n in (199, 200)}
    )
    rows = lawgit.show(repo, "H.R. 7")
    assert rows[-1].name == "200hr7/1"
    assert "taken as 200hr7" in rows.warnings[0]
    assert "also held: 199hr7" in rows.warnings[0]
    assert lawgit.show(repo, "H.R. 7 (199th)")[-1].name == "199hr7/1"
