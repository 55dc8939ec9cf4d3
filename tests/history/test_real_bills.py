import pytest

import lawgit

pytestmark = pytest.mark.corpus


def test_the_veterans_division_is_paired_with_itself(standard):
    rows = lawgit.diff(standard, "eh", "eas", "113hr933")
    veterans = [row for row in rows if "Veterans Affairs" in "".join(row.under[:1])]
    assert len(veterans) > 100
    assert {(row.status, row.old_path[:2], row.amounts) for row in veterans} == {
        ("moved", "B/", ())
    }
    assert len([row for row in rows if (row.old_path or "").startswith("B/")]) == len(veterans)


def test_a_transferred_section_is_followed_into_a_new_title(standard):
    for name in ("2usc437d", "52usc30107"):
        (row,) = lawgit.diff(standard, "113-21", "114-219", name)
        assert (row.old_section, row.section) == ("2 USC 437d", "52 USC 30107")
