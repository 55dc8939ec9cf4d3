import pytest
from trajectory.travelling import EFFECTIVE, SHORT_TITLE, prose, reworded

from lawgit.trajectory import judge
from lawgit.trajectory.comparison import compare_texts

A, B, C = prose(1), prose(2), prose(3)
EXTENSION = "Section 9 of the Pond Act (99 U.S.C. 9) is amended by striking “September 30, {}” and inserting “September 30, 2190” in each place where it appears."
PAYGO = "The budgetary effects of this Act, for the purpose of complying with the Thrift Act, shall be as the Warden of Ponds last stated them."
SEVERABILITY = "If any provision of this Act, or its application to any {}, is held invalid, the remainder of this Act shall not be affected."


@pytest.mark.parametrize(
    ("a", "b", "match"),
    [
        (A, A, "identical"),
        (A, reworded(A, every=40), "identical"),
        (A, reworded(A), "reworked"),
        (A, B, "new"),
        (A, f"{B} {A} {C}", "partial"),
        (A, f"{A} {B}", "partial"),
        (f"{A} {prose(4, 300)}", f"{prose(5, 300)} {A}", "partial"),
        (f"{A} $4,000", f"{A} $4000", "identical"),
        (f"{A} $4,000", f"{A} $6,000", "reworked"),
        (EXTENSION.format(2187), EXTENSION.format(2188), "reworked"),
        (SHORT_TITLE.format("Pond"), SHORT_TITLE.format("Bees"), "boilerplate"),
        (EFFECTIVE, EFFECTIVE.replace(" by ", "\r\n  by "), "boilerplate"),
        (SEVERABILITY.format("pond"), SEVERABILITY.format("person"), "boilerplate"),
        (f"{prose(6, 12)} {EFFECTIVE}", f"{prose(7, 12)} {EFFECTIVE}", "new"),
        (PAYGO, PAYGO, "boilerplate"),
        ("", A, "new"),
        ("", "", "new"),
    ],
    ids=range(17),
)
def test_classes_either_way_round(a, b, match):
    assert compare_texts(a, b).match == compare_texts(b, a).match == match


def test_numbering_quoting_case_and_wrapping_do_not_count():
    bill = f"SEC. 2. (a) Under this Act, {A}\n(1) See subsection (a). {B}"
    folded = f"``Sec. 3104. (c) UNDER THIS SECTION, {A}\r\n  ``(A) See paragraph (1).\r\n{B}''."
    assert compare_texts(bill, folded).similarity == 1


def test_shares_say_which_holds_the_other():
    compared = compare_texts(A, f"{B} {A} {C} {prose(4)}")
    assert (compared.share_a, compared.share_b) == (1, 0.25)
    assert compared.jaccard == pytest.approx(0.25, abs=0.01)


def test_a_passage_too_long_to_align_is_compared_by_phrases(monkeypatch):
    monkeypatch.setattr(judge, "MAX_ALIGNED_WORDS", 100)
    monkeypatch.setattr(judge, "LCSseq", None)
    long = prose(1, 400)
    assert compare_texts(long, reworded(long, every=50)).match == "identical"
    assert compare_texts(long, prose(2, 400)).match == "new"
