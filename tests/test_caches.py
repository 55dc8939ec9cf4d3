"""Caches follow the code that fills them, and heal."""

import gc
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lawgit
from lawgit.demo import FILES

# Between them, these fill every cache that a question reads.
QUESTIONS = [
    ["log", "title99"],
    ["grep", "substituted", "--notes"],
    ["impact", "99usc1"],
    ["size", "title99"],
    ["show", "Pond Improvement Act"],
    ["trajectory", "PL200-3"],
]
CACHES = ["index", "notes", "derived", "bill-sections"]
DAMAGE = {
    "garbage": lambda data: b"not a database" * 500,
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed inside": lambda data: data[:4096] + bytes(len(data) - 4096),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("cache", CACHES)
def test_a_damaged_cache_heals_within_the_command(cli, repo_path, cache, damage):
    lawgit.import_files(FILES, repo_path)
    answers = [cli("-C", repo_path, *question) for question in QUESTIONS]
    assert [answer.code for answer in answers] == [0] * len(QUESTIONS)
    file = repo_path / "lawgit" / f"{cache}.sqlite"
    for question, answer in zip(QUESTIONS, answers, strict=True):
        gc.collect()  # Closes every connection, so that the file is whole.
        whole = file.read_bytes()
        file.write_bytes(DAMAGE[damage](whole))
        assert cli("-C", repo_path, *question) == answer
        gc.collect()
        file.write_bytes(whole)


@pytest.mark.parametrize("damage", DAMAGE)
def test_an_import_heals_its_own_cache(cli, repo_path, damage):
    lawgit.import_files(FILES / "code/198-40", repo_path)
    gc.collect()
    for file in (repo_path / "lawgit").glob("*.sqlite"):
        file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert cli("-C", repo_path, "import", FILES).code == 0
    assert len(lawgit.log(repo_path, "title99")) == 3


def test_a_change_to_the_citation_finder_refreshes_the_graph(repo_path, tmp_path):
    lawgit.import_files(FILES, repo_path)
    package = tmp_path / "code/lawgit"
    shutil.copytree(Path(lawgit.__file__).parent, package, ignore=shutil.ignore_patterns("*.pyc"))

    def dependents():
        command = [sys.executable, "-B", "-m", "lawgit", "-C", repo_path, "impact", "99usc1"]
        result = subprocess.run(command, cwd=package.parent, capture_output=True, text=True)
        return result.stdout.splitlines()[1:]

    assert dependents()
    with open(package / "text/citations.py", "a") as finder:
        finder.write("\nstored_citations = lambda stored: []\n")
    assert not dependents()
