"""What users do to a repository with plain git either works, or gets a message with its cause."""

import os
import shutil
import subprocess
import sys

import pytest
from invented import commit_file, git, refs, section, uslm

import lawgit

NEW = uslm(section(1, "Mills turn.", title=95), title=95)
APPLY = ("apply", "200hr7@ih", "--at", "199-12", "--branch")


@pytest.fixture
def own(demo_path, repo_path, monkeypatch):
    monkeypatch.setenv("LAWGIT_REPO", str(shutil.copytree(demo_path, repo_path)))
    return repo_path


def test_drafts_are_listed_and_deleted(own, cli, demo_path):
    assert cli("drafts").code == 1
    cli(*APPLY, "ponds")
    [row] = cli("drafts", "--json").rows
    assert (row["label"], row["base"], row["bills"]) == ("ponds", "199-12", ["200hr7@ih"])
    assert "The drafts are ponds" in cli("drafts", "--delete", "lakes").err
    assert cli("drafts", "--delete", "Ponds").code == 0
    assert refs(own) == refs(demo_path)
    assert cli("show", "99usc3@ponds").code == 2


@pytest.mark.parametrize("is_index_kept", [True, False])
def test_a_draft_whose_branch_was_deleted_is_dropped(own, cli, write, is_index_kept):
    cli(*APPLY, "ponds")
    git(own, "branch", "-D", "draft/ponds")
    git(own, "gc", "--prune=now")
    if not is_index_kept:
        (own / "lawgit/index.sqlite").unlink()
    assert [cli(*line).code for line in (["status"], ["blame", "permit is"], ["drafts"])] == [
        0,
        0,
        1,
    ]
    result = cli("import", write("2190/t.xml", NEW))
    assert (result.code, "draft ponds is dropped" in result.err) == (0, True)
    assert cli("drafts").err == ""


def test_a_branch_named_draft(own, cli):
    git(own, "branch", "draft", "main")
    before, result = refs(own), cli(*APPLY, "ponds")
    assert (result.code, refs(own)) == (2, before)
    assert "both refs/heads/draft and refs/heads/draft/ponds" in result.err


@pytest.mark.parametrize(
    "path", ["README.md", "editions/notes.txt", "bills/x.json", 'drafts/é "1"']
)
def test_a_stray_file_in_the_catalog_is_ignored_and_then_removed(own, cli, demo_path, path):
    commit_file(own, "lawgit", path, b"Mine.")
    assert cli("log", "title99").code == 0
    lawgit.pull(demo_path, own)
    assert refs(own) == refs(demo_path)


def test_a_record_that_was_edited_is_named(own, cli):
    commit_file(own, "lawgit", "editions/200-3.json", b"{}")
    assert "editions/200-3.json on the lawgit branch" in cli("log").err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--depth=1"], "shallow clone"),
        (["--depth=1", "--no-single-branch", "--no-tags"], "shallow clone"),
        (["--single-branch"], "without --single-branch"),
    ],
)
def test_a_partial_clone(cli, demo_path, tmp_path, options, cause):
    git(tmp_path, "clone", *options, demo_path.as_uri(), "copy")
    result = cli("-C", tmp_path / "copy", "log")
    assert (result.code, cause in result.err) == (2, True), result.err


def test_a_reftable_is_not_written(demo_path, tmp_path, write):
    git(tmp_path, "clone", "--mirror", demo_path, "copy")
    (tmp_path / "copy/reftable").mkdir()
    with pytest.raises(lawgit.RepositoryError, match="--ref-format=files"):
        lawgit.import_files(write("2190/t.xml", NEW), tmp_path / "copy")


def test_a_git_that_is_too_old(write, repo_path):
    (old_git := write("bin/git", "#!/bin/sh\necho git version 2.30.2\n")).chmod(0o755)
    command = [sys.executable, "-m", "lawgit", "-C", repo_path, "import", write("2190/t.xml", NEW)]
    environment = {**os.environ, "PATH": str(old_git.parent)}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (
        2,
        "lawgit: git 2.30 is too old. Install git 2.32 or later.\n",
    )
