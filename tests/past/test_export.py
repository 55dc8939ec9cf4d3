"""`export git`, asked through git itself."""

import pytest
from invented import git

import lawgit


@pytest.fixture
def exported(ponds, tmp_path):
    lawgit.export_git(ponds, tmp_path / "out")
    return tmp_path / "out"


def test_there_is_a_commit_for_each_law_in_order(exported):
    assert git(exported, "log", "--reverse", "--format=%ad %s", "--date=short").splitlines()[
        1:
    ] == [
        "2147-05-05 PL180-1 (2147-05-05)",
        "2167-06-06 PL190-4 (2167-06-06)",
        "2177-07-07 PL195-6: Marsh Act (2177-07-07)",
        "2183-03-03 PL198-2 (2183-03-03)",
    ]
    assert git(exported, "status", "--short") == git(exported, "fsck", "--strict") == ""
    assert "rebuilt" in (exported / "README.md").read_text(encoding="utf-8")


def test_git_finds_the_law_behind_words(exported):
    assert git(exported, "log", "--format=%s", "-Snewts").startswith("PL195-6")
    assert "summary PL198-2" in git(exported, "blame", "-p", "-L/The fee/,+1", "title-99/1.md")
    assert "In doubt: (c)." in git(exported, "show", "HEAD~3:title-99/1.md")


def test_the_laws_words_are_not_markup(exported):
    assert r"\<b>stay\</b> \*uncut\*" in (exported / "title-99/2.md").read_text(encoding="utf-8")


def test_the_editors_changes_are_blamed_on_no_law(edition, noted, tmp_path):
    edition("2160-01-01", noted("1", ["(a) See section 4 of this title."]))
    notes = ["2177—Subsec. (b). Pub. L. 195-6 added subsec. (b)."]
    repo = edition(
        "2187-01-01", noted("1", ["(a) See section 71.", "(b) Ducks swim."], ["PL195-6"], notes)
    )
    lawgit.export_git(repo, tmp_path / "out")
    assert "summary PL180-1" in git(tmp_path / "out", "blame", "-p", "-L/See/,+1", "title-99/1.md")


def test_it_is_deterministic_and_has_chapters_and_sponsors(demo, tmp_path):
    first, second = (lawgit.export_git(demo, tmp_path / name)[0] for name in "ab")
    assert first.commit == second.commit
    assert list((tmp_path / "a").glob("title-99/chapter-001-*/1.md"))
    sponsor = demo.bill("PL200-3").sponsor
    assert git(tmp_path / "a", "log", "--format=%an", "--grep=^Law: PL200-3").strip() == sponsor


def test_a_name_keeps_to_its_sections_and_a_folder_with_files_is_left_alone(ponds, tmp_path):
    (tmp_path / "out").mkdir()
    (row,) = lawgit.export_git(ponds, tmp_path / "out", "99usc2")
    assert (row.sections, row.laws) == (1, 1)
    with pytest.raises(lawgit.LawgitError, match="not an empty folder"):
        lawgit.export_git(ponds, tmp_path / "out")
    assert git(tmp_path / "out", "rev-parse", "HEAD").strip() == row.commit
