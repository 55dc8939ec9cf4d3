"""The bills that would amend a section, and where two bills clash."""

import shutil

import pytest

import lawgit
from lawgit.amend import aims

FIRST, SECOND = (f"Section {n} of title 99, United States Code, is amended" for n in (1, 2))
ADD_D = f"{FIRST} by adding at the end the following:\n“(d) Ice.—None.”."
NEW_SECTION = "Chapter 1 of title 99, United States Code, is amended by adding at the end the following:\n“Sec. 4. Ice\n“None.”."
IN_ACT = "Title I of the Kite Act (98 U.S.C. 501 et seq.) is amended by adding at the end the following:\n“SEC. 103. WIND.\n“None.”."
DRY = f"{FIRST} in subsection (b) by striking “dry” and inserting “wet”."
TIN = f"{SECOND} by striking “be brass” and inserting “be tin”."


@pytest.fixture
def held(ponds_path, tmp_path, bill):
    path = shutil.copytree(ponds_path, tmp_path / "law.git")
    kite = "Section 102 of the Kite Act is amended by striking “Warden” and inserting “Mayor”."
    bills = [bill(DRY, ADD_D, number=1), bill(kite, IN_ACT, number=2), bill(NEW_SECTION, number=3)]
    lawgit.import_files(bills, path)
    return path


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("99usc1", ["199hr1/1", "199hr1/2"]),
        ("99usc1(b)(1)", ["199hr1/1", "199hr1/2"]),
        ("99usc1(a)", ["199hr1/2"]),
        ("99usc2", []),
        ("98usc502", ["199hr2/1"]),
        ("title99/ch1", ["199hr1/1", "199hr1/2", "199hr3/1"]),
        ("title99/ch2", []),
        ("PL191-7", ["199hr2/1", "199hr2/2"]),
        ("title98", ["199hr2/1", "199hr2/2"]),
    ],
)
def test_pending(held, name, sources):
    assert [row.source for row in lawgit.pending(held, name)] == sources


def test_only_a_new_bill_is_read_for_the_index(held, bill, monkeypatch):
    (row,) = lawgit.pending(held, "98usc502", congress=199)
    assert (row.bill, row.version, row.target, row.action) == (
        "199hr2",
        "ih",
        "98 USC 502",
        "replace",
    )
    lawgit.import_files([bill(TIN, number=4)], held)
    read, parse = [], aims.read_instructions
    monkeypatch.setattr(aims, "read_instructions", lambda each: read.append(each) or parse(each))
    assert [row.bill for row in lawgit.pending(held, "99usc2")] == ["199hr4"]
    assert len(read) == 1


def test_a_congress_that_is_not_held_is_no_empty_answer(held):
    with pytest.raises(lawgit.UnknownName, match="no bill of Congress 150 is held"):
        lawgit.pending(held, "99usc1", congress=150)


@pytest.mark.parametrize(
    ("one", "other", "clashes"),
    [
        (TIN, f"{SECOND} by striking “brass” and inserting “gold”.", [("99 USC 2", "same words")]),
        (TIN, f"{SECOND} by striking “Every” and inserting “Each”.", []),
        (ADD_D, ADD_D, [("99 USC 1(d)", "same label")]),
        (ADD_D, DRY, []),
        (NEW_SECTION, NEW_SECTION, [("99 USC 4", "same label")]),
        (IN_ACT, IN_ACT, [("PL191-7 § 103", "same label")]),
        (f"{FIRST} by striking subsection (b).", DRY, [("99 USC 1(b)", "removed")]),
        (TIN, "Section 2 of title 99, United States Code, is repealed.", [("99 USC 2", "removed")]),
        (DRY, f"{FIRST} by redesignating subsection (b) as subsection (e).", [("99 USC 1(b)", "relabelled")]),
    ],
)  # fmt: skip
def test_conflicts(ponds_path, bill, one, other, clashes):
    rows = lawgit.conflicts(ponds_path, bill(one, number=1), bill(other, number=2))
    assert [(row.target, row.kind) for row in rows] == clashes
    assert {(row.first, row.second) for row in rows} <= {("199hr1/1", "199hr2/1")}


def test_an_instruction_that_fails_makes_the_answer_partial(ponds_path, bill):
    failing = bill(f"{SECOND} by striking “gong”.", number=2)
    rows = lawgit.conflicts(ponds_path, bill(TIN), failing)
    assert rows.partial and "1 instruction of 199hr2@ih failed" in rows.warnings[-1]
