"""What users stored with a release opens, whole, in every later one."""

import json
import shutil

import pytest
from every_command import FIXTURES
from invented import git, refs, section, uslm
from surface import json_rows

import lawgit

RELEASES = [file.parent.name for file in FIXTURES.glob("released/*/answers.json")]


def assert_same_answers(release, only=""):
    """Later releases may add fields."""
    answers = json.loads((FIXTURES / "released" / release / "answers.json").read_text())
    for line, rows in answers.items():
        if line.startswith(only):
            now = json_rows(line, "law.git")
            assert [{field: row[field] for field in rows[0]} for row in now] == rows, line


@pytest.mark.parametrize("with_caches", [True, False])
@pytest.mark.parametrize("release", RELEASES)
def test_it_gives_the_same_answers_and_stays_as_it_was(release, with_caches, unpack_release):
    folder = unpack_release(release)
    if not with_caches:
        shutil.rmtree(folder / "law.git/lawgit")
    before = refs("law.git")
    assert_same_answers(release)
    assert refs("law.git") == before


@pytest.mark.parametrize("release", RELEASES)
def test_it_takes_a_new_edition_and_keeps_all_that_it_had(release, unpack_release, write):
    unpack_release(release)
    before = set(refs("law.git").splitlines())
    lawgit.import_files(write("2190/t.xml", uslm(section(1, "Mills turn."), title=95)), "law.git")
    moved = {line.split()[-1] for line in before - set(refs("law.git").splitlines())}
    assert moved == {"refs/heads/main", "refs/heads/lawgit"}
    assert json_rows("show 95usc1", "law.git")[0]["text"] == "Mills turn."
    assert_same_answers(release, only=("show", "diff"))
    assert json_rows('core "Kite Act"', "law.git")  # Only a reference table knows that name.
    git("law.git", "fsck", "--strict")


def test_a_format_older_than_this_releases_opens(unpack_release, monkeypatch):
    unpack_release()
    monkeypatch.setattr("lawgit.store.git.location.FORMAT", 99)
    assert_same_answers("b754cf6", only="show")
