"""History reaches another person with the hashes that importing the files would give."""

import functools
import random
import shutil
import signal
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from invented import KILLED, bill_body, bill_xml, git, refs, section, uslm

import lawgit
from lawgit.demo import FILES

OLD, NEW = uslm(section(1, "Ponds are public.")), uslm(section(1, "Ponds are private."))
PLAIN = "Title 99—PONDS\n\n§ 1. Ponds\n    Ponds are wet.\n"


@pytest.fixture
def make(write, tmp_path):
    def repository(name, files):
        lawgit.import_files([write(f"{name}/{k}", v) for k, v in files.items()], tmp_path / name)
        return tmp_path / name

    return repository


def text(path, name):
    with lawgit.Repository(path) as repo:
        return lawgit.show(repo, name)[0].text


@pytest.mark.parametrize("seed", range(4))
def test_overlapping_repositories_pulled_into_each_other_agree(seed, fixtures, tmp_path):
    files = sorted(
        p for folder in (FILES, fixtures / "released/sources") for p in folder.rglob("*.*")
    )
    files += [fixtures / "BILLS-200hr9ih.txt", fixtures / "BILLS-200hr9ih.xml"]
    lawgit.import_files(files, tmp_path / "all")
    random.Random(seed).shuffle(files)
    lawgit.import_files(files[:12], tmp_path / "a")
    lawgit.import_files(files[8:], tmp_path / "b")
    lawgit.pull(tmp_path / "b", tmp_path / "a")
    lawgit.pull(tmp_path / "a", tmp_path / "b")
    assert refs(tmp_path / "a") == refs(tmp_path / "b") == refs(tmp_path / "all")
    git(tmp_path / "a", "fsck", "--strict")
    assert lawgit.pull(tmp_path / "a", tmp_path / "b") == []


@pytest.mark.parametrize("way", ["bundle", "clone", "file URL", "http"])
def test_every_kind_of_source_gives_all_but_the_drafts(way, cli, demo_path, tmp_path, repo_path):
    theirs = shutil.copytree(demo_path, tmp_path / "theirs")
    secret = bill_xml(
        bill_body(
            "Section 3(b) of title 99, United States Code, is amended by striking “$6” and inserting “$77”."
        )
    )
    (tmp_path / "BILLS-200hr5ih.xml").write_text(secret)
    assert (
        cli("-C", theirs, "apply", tmp_path / "BILLS-200hr5ih.xml", "--branch", "secret").code == 0
    )
    blob = git(theirs, "rev-parse", "draft/secret:title99/3.txt").strip()
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cli("-C", theirs, "bundle", tmp_path / "bundle")
        git(tmp_path, "clone", theirs, "clone")
        git(theirs, "update-server-info")
        urls = {
            "file URL": theirs.as_uri(),
            "http": f"http://127.0.0.1:{server.server_port}/theirs",
        }
        result = cli("-C", repo_path, "pull", urls.get(way, tmp_path / way), "--json")
        server.shutdown()
    assert [row["name"] for row in result.rows][:6] == [
        *("198-40", "199-12", "200-3", "99 CFR@2185", "99 CFR@2187", "200s4")
    ]
    assert refs(repo_path) == refs(demo_path)
    git(tmp_path, "clone", "--mirror", "bundle", "unbundled")
    assert refs(tmp_path / "unbundled") == refs(demo_path)
    for copy in (repo_path, tmp_path / "unbundled"):
        assert blob not in git(copy, "cat-file", "--batch-all-objects", "--batch-check")


def test_only_what_is_gained_is_listed(make):
    mine, theirs = make("a", {"2002/t.xml": NEW}), make("b", {"2001/t.xml": OLD, "2002/t.xml": NEW})
    assert [(row.name, row.sections) for row in lawgit.pull(theirs, mine)] == [("2001", 1)]


def test_the_better_format_wins_whoever_has_it(make):
    plain, marked = make("a", {"2001/t.txt": PLAIN}), make("b", {"2001/t.xml": OLD})
    assert lawgit.pull(plain, marked) == []
    assert "your text of title 99 was replaced" in lawgit.pull(marked, plain)[0].warnings
    assert text(plain, "99usc1") == "Ponds are public."


def test_then_the_newer_reader(unpack_release):
    folder = unpack_release()
    lawgit.import_files("sources", "new.git")
    before = refs("new.git")
    assert (lawgit.pull("law.git", "new.git"), refs("new.git")) == ([], before)
    lawgit.pull("new.git", "law.git")
    lawgit.delete_draft(lawgit.Repository("law.git"), "ponds")
    assert refs(folder / "law.git") == before


def test_other_content_in_the_same_format_needs_replace(make, cli):
    mine, theirs = make("a", {"2001/t.xml": OLD}), make("b", {"2001/t.xml": NEW, "2002/t.xml": NEW})
    before = refs(mine)
    result = cli("-C", mine, "pull", theirs)
    assert (result.code, "--replace" in result.err, refs(mine)) == (2, True, before)
    assert cli("-C", mine, "pull", theirs, "--replace").code == 0
    assert refs(mine) == refs(theirs)


def test_a_bill_in_conflict_is_skipped(make, cli):
    mine = make("a", {"BILLS-200hr1ih.xml": bill_xml(bill_body("Rest."))})
    theirs = make("b", {f"BILLS-200hr{n}ih.xml": bill_xml(bill_body("Work.")) for n in (1, 2)})
    result = cli("-C", mine, "pull", theirs, "--json")
    assert (result.code, [row["name"] for row in result.rows]) == (3, ["200hr2"])
    assert text(mine, "200hr1") == "Rest."


def test_a_kill_at_any_point_leaves_the_old_history_or_the_new(make, tmp_path):
    mine, theirs = make("a", {"2001/t.xml": OLD}), make("b", {"2002/t.xml": NEW})
    both, outcomes = refs(make("c", {"2001/t.xml": OLD, "2002/t.xml": NEW})), set()
    for point in range(0, 200, 3):
        copy = shutil.copytree(mine, tmp_path / f"copy{point}")
        command = [sys.executable, "-c", KILLED, str(point), copy, "pull", theirs]
        if not (code := subprocess.run(command, start_new_session=True).returncode):
            break
        assert code == -signal.SIGKILL
        outcomes.add(refs(copy))
        lawgit.pull(theirs, copy)
        assert (refs(copy), text(copy, "99usc1")) == (both, "Ponds are private.")
    assert outcomes == {refs(mine), both}


def test_the_users_git_settings_play_no_part(demo_path, repo_path, write, monkeypatch):
    monkeypatch.setenv("HOME", str(write(".gitconfig", "[fetch\n").parent))
    for name in ("GIT_DIR", "GIT_OBJECT_DIRECTORY", "GIT_WORK_TREE", "GIT_NAMESPACE"):
        monkeypatch.setenv(name, "elsewhere")
    lawgit.pull(demo_path, repo_path)
    monkeypatch.undo()
    assert refs(repo_path) == refs(demo_path)


def test_a_bundle_replaces_nothing_but_a_bundle(cli, demo_path, write, tmp_path):
    notes = write("notes.txt", "Mine.")
    assert (cli("-C", demo_path, "bundle", notes).code, notes.read_text()) == (2, "Mine.")
    assert [cli("-C", demo_path, "bundle", tmp_path / "b").code for _ in range(2)] == [0, 0]
