"""The repository's promises: the same hashes, all or nothing, and a cache that mends itself."""

import os
import random
import resource
import signal
import subprocess
import sys

import pytest
from invented import KILLED, bill_body, bill_xml, git, refs, section, uslm

import lawgit
from lawgit.demo import FILES
from lawgit.readers.usc import uslm as uslm_reader
from lawgit.store import database
from lawgit.store.git import transaction

OLD, NEW = uslm(section(1, "Ponds are public.")), uslm(section(1, "Ponds are private."))
GOLDEN = [
    "27dba4fd6533f83c14bbc33a441c509ca45dbf24",
    "8d5b2ed75981c748bd72421805c987aa5b8d45fc",
    "b33683b19c239fda9b75089937e3463a1a714629",
]


def editions(path):
    with lawgit.Repository(path) as repo:
        return [row.edition for row in lawgit.log(repo)]


def command(repo_path, *arguments):
    return [sys.executable, "-m", "lawgit", "-C", repo_path, *arguments]


@pytest.mark.parametrize("seed", range(3))
def test_any_import_order_gives_the_same_hashes_and_answers(seed, demo_path, demo, repo_path):
    files = sorted(path for path in FILES.rglob("*") if path.is_file())
    random.Random(seed).shuffle(files)
    for start in range(0, len(files), seed + 1):
        lawgit.import_files(files[start : start + seed + 1], repo_path)
    assert refs(repo_path) == refs(demo_path)
    repo = lawgit.Repository(repo_path)
    assert lawgit.log(repo) == lawgit.log(demo)
    assert lawgit.blame_section(repo, "99usc2") == lawgit.blame_section(demo, "99usc2")
    git(repo_path, "fsck", "--strict")


def test_the_format_is_pinned(fixtures, repo_path):
    """These hashes change only with the version of the format or of the readers."""
    lawgit.import_files(
        [fixtures / "title97/xhtml.htm", fixtures / "BILLS-200hr9ih.xml"], repo_path
    )
    assert git(repo_path, "rev-parse", "main", "bill/200hr9", "lawgit").split() == GOLDEN


def test_the_users_git_settings_play_no_part(demo_path, repo_path, write, monkeypatch):
    monkeypatch.setenv(
        "HOME", str(write(".gitconfig", "[core]\nautocrlf = true\n[fastimport\n").parent)
    )
    for name in ("GIT_DIR", "GIT_OBJECT_DIRECTORY", "GIT_COMMITTER_NAME"):
        monkeypatch.setenv(name, "elsewhere")
    lawgit.import_files(FILES, repo_path)
    monkeypatch.undo()
    assert refs(repo_path) == refs(demo_path)


def test_the_best_source_is_kept_and_equal_rank_needs_replace(load, repo_path):
    load({"2001/t.xml": OLD})
    before = refs(repo_path)
    load({"2001/t.xml": OLD, "2001/t.txt": "Title 99—PONDS\n\n§ 1. Ponds\n    Ponds are wet.\n"})
    assert refs(repo_path) == before
    with pytest.raises(lawgit.InputError, match="--replace"):
        load({"2001/t.xml": NEW})
    assert (
        lawgit.show(load({"2001/t.xml": NEW}, replace=True), "99usc1")[0].text
        == "Ponds are private."
    )


def test_release_points_order_by_law_number(load, repo_path):
    labels = ["200-9", "200-10not7not8", "200-10not8", "200-10", "200-10u1"]
    repo = load({f"{label}/t.xml": OLD for label in reversed(labels)})
    assert editions(repo_path) == labels[::-1]
    assert lawgit.show(repo, "99usc1@200-10")[0].observed == "200-10"


def test_ending_a_title(load, repo_path):
    load({"2001/t.xml": OLD})
    repo = load({}, edition="2002", end_titles=["title99"])
    assert [(row.edition, row.removed) for row in lawgit.log(repo, "title99")] == [
        ("2002", 1),
        ("2001", 0),
    ]


def test_a_foreign_repository_is_never_written(tmp_path, write):
    git(tmp_path, "init", "--bare", "other.git")
    with pytest.raises(lawgit.RepositoryError, match="not a law repository"):
        lawgit.import_files(write("2001/t.xml", OLD), tmp_path / "other.git")


def test_a_plain_clone_answers_and_a_mirror_can_be_written(
    demo_path, demo, tmp_path, write, monkeypatch
):
    git(tmp_path, "clone", demo_path, "plain")
    git(tmp_path, "clone", "--mirror", demo_path, "mirror")
    monkeypatch.chdir(tmp_path / "plain/title99")
    assert lawgit.log(lawgit.Repository(), "PL200-3") == lawgit.log(demo, "PL200-3")
    file = write("2190/t.xml", NEW)
    with pytest.raises(lawgit.RepositoryError, match="read-only"):
        lawgit.import_files(file)
    lawgit.import_files(file, tmp_path / "mirror")
    assert editions(tmp_path / "mirror")[:2] == ["2190", "200-3"]


@pytest.mark.parametrize("is_first", [True, False])
def test_a_kill_at_any_point_leaves_the_old_history_or_the_new(is_first, tmp_path, write):
    old, new = write("2001/t.xml", OLD), write("2002/t.xml", NEW)
    outcomes = set()
    for point in range(0, 100, 1 + is_first):
        path = tmp_path / f"law{point}.git"
        if not is_first:
            lawgit.import_files(old, path)
        killed = subprocess.run(
            [sys.executable, "-c", KILLED, str(point), path, "import_files", new],
            start_new_session=True,
        )
        if killed.returncode == 0:
            break
        assert killed.returncode == -signal.SIGKILL
        if not is_first:
            outcomes.add(tuple(editions(path)))
        lawgit.import_files([old, new], path)
        assert editions(path) == ["2002", "2001"]
        git(path, "fsck", "--strict")
    assert point > 8
    assert is_first or outcomes == {("2001",), ("2002", "2001")}


@pytest.mark.parametrize("limit", [0, 2_000, 60_000])
def test_a_full_disk(limit, load, write, repo_path):
    load({"2001/t.xml": OLD}).close()
    rng = random.Random(0)
    big = write(
        "2002/t.xml", uslm(*(section(n, f"{rng.getrandbits(200):x}.") for n in range(1, 400)))
    )

    def cap_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    result = subprocess.run(
        command(repo_path, "import", big), preexec_fn=cap_file_size, capture_output=True, text=True
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert editions(repo_path) in (["2001"], ["2002", "2001"])
    lawgit.import_files(big, repo_path)
    assert editions(repo_path) == ["2002", "2001"]


def test_imports_at_once_all_land(write, repo_path):
    files = [write(f"BILLS-200hr{n}ih.xml", bill_xml(bill_body(f"Rule {n}."))) for n in (1, 2, 3)]
    imports = [
        subprocess.Popen(command(repo_path, "import", file), stdout=subprocess.DEVNULL)
        for file in files
    ]
    assert [process.wait() for process in imports] == [0, 0, 0]
    assert lawgit.status(lawgit.Repository(repo_path))[0].bills == 3


def test_a_query_during_an_import_sees_the_old_history(load, write, repo_path):
    opened, seen = load({"2001/t.xml": OLD}), []

    def query(label, done, total):
        if label == "Reading":
            seen.append(editions(repo_path))

    lawgit.import_files(write("2002/t.xml", NEW), repo_path, progress=query)
    assert seen == [["2001"], ["2001"]]
    assert lawgit.show(opened, "99usc1")[0].text == "Ponds are public."


@pytest.mark.parametrize("damage", ["deleted", "garbage", "cut short", "holed"])
def test_a_damaged_index_is_rebuilt(damage, demo, repo_path):
    lawgit.import_files(FILES, repo_path)
    index = repo_path / "lawgit/index.sqlite"
    data = index.read_bytes()
    index.unlink()
    remains = {
        "garbage": b"junk" * 999,
        "cut short": data[:9000],
        "holed": data[:12288] + bytes(len(data) - 12288),
    }
    if damage in remains:
        index.write_bytes(remains[damage])
    assert lawgit.blame_term(lawgit.Repository(repo_path), "pond") == lawgit.blame_term(
        demo, "pond"
    )


def test_a_read_only_repository_keeps_its_index_elsewhere(load, repo_path, tmp_path, monkeypatch):
    load({"2001/t.xml": OLD}).close()
    (repo_path / "lawgit/index.sqlite").unlink()
    before = sorted(repo_path.rglob("*"))
    # Permissions would not stop root, who runs some test machines.
    monkeypatch.setattr(database.os, "access", lambda path, mode: mode != os.W_OK)
    assert editions(repo_path) == ["2001"]
    assert sorted(repo_path.rglob("*")) == before
    assert list(tmp_path.glob("xdg-cache/**/index.sqlite"))


def test_packs_are_rolled_up(load, repo_path, monkeypatch):
    monkeypatch.setattr(transaction, "MAX_PACKS", 3)
    for year in range(2001, 2009):
        load({f"{year}/t.xml": uslm(section(1, f"It is {year}."))})
    assert len(list(repo_path.glob("objects/pack/*.pack"))) <= 4
    assert len(editions(repo_path)) == 8
    git(repo_path, "fsck", "--strict")


def test_a_newer_format_is_refused(load, repo_path, monkeypatch):
    monkeypatch.setattr("lawgit.store.git.catalog.FORMAT", 3)
    with pytest.raises(lawgit.RepositoryError, match="newer lawgit"):
        load({"2001/t.xml": OLD})


def test_remembered_sections_give_the_same_hashes(fixtures, write, tmp_path, monkeypatch):
    first = (fixtures / "title97/uslm.xml").read_text(encoding="utf-8")
    second = first.replace("id-1", "id-2").replace(
        "</chapter>", section(9, "Pears & plums.") + "</chapter>"
    )
    files = [write("2201/t.xml", first), write("2202/t.xml", second)]
    lawgit.import_files(files, tmp_path / "together")
    lawgit.import_files(files[0], tmp_path / "apart")
    laid_out, lay_out = [], uslm_reader._section
    monkeypatch.setattr(uslm_reader, "_section", lambda e: laid_out.append(1) or lay_out(e))
    lawgit.import_files(files[1], tmp_path / "apart")
    assert len(laid_out) == 1
    assert refs(tmp_path / "apart") == refs(tmp_path / "together")
