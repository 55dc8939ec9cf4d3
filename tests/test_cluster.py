"""Imports and the index of bills on a Dask cluster on loopback."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from invented import refs

import lawgit
from lawgit import work
from lawgit.demo import FILES
from lawgit.importer import prepare
from lawgit.readers import files
from lawgit.store import bill_indexing
from lawgit.store.index import updating


@pytest.fixture(autouse=True)
def small_jobs(monkeypatch):
    monkeypatch.setattr(prepare, "_BATCH_BYTES", 1)
    monkeypatch.setattr(updating, "_BATCH", 2)
    monkeypatch.setattr(bill_indexing, "_WORDS_PER_JOB", 1)


def answers(repo):
    return [
        lawgit.log(repo, "title99"),
        lawgit.grep(repo, "pond"),
        lawgit.log(repo, "200hr7"),
        lawgit.trace_bill(repo, "PL200-3", every=True),
    ]


def test_the_same_hashes_with_no_shared_files(cluster, cli, demo_path, tmp_path, monkeypatch):
    """The paths are relative, and the workers started in another folder."""
    shutil.copytree(FILES, tmp_path / "sources")
    monkeypatch.chdir(tmp_path)
    options = "--scheduler", cluster.scheduler_address
    assert cli("-C", "law.git", "import", "sources", *options).code == 0
    assert refs("law.git") == refs(demo_path)
    here = cli("-C", demo_path, "trajectory", "PL200-3")
    assert cli("-C", "law.git", "trajectory", "PL200-3", *options) == here


@pytest.mark.parametrize("step", ["Reading", "Indexing sections", "Indexing bill sections"])
def test_a_worker_may_die(cluster, demo_path, repo_path, step):
    killed = []

    def kill(label, done, total):
        if label == step and 0 < done < total and not killed:
            killed.append(cluster.workers[0].pid)
            os.kill(killed[0], signal.SIGKILL)

    lawgit.import_files(FILES, repo_path, scheduler=cluster.scheduler_address, progress=kill)
    with lawgit.Repository(repo_path, kill) as repo:
        lawgit.index_bills(repo, scheduler=cluster.scheduler_address)
        assert killed and refs(repo_path) == refs(demo_path)
        assert answers(repo) == answers(demo_path)


def test_bad_files_are_named_as_they_are_here(cluster, write, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100_000)
    bills = sorted(Path(FILES).rglob("BILLS-*"))
    paths = [
        *bills,
        write("BILLS-200s90is.xml", "<bill>"),
        write("BILLS-200s91is.txt", "x" * 10**6),
    ]
    rows = lawgit.import_files(paths, tmp_path / "law.git", scheduler=cluster.scheduler_address)
    assert rows.partial and len(rows.warnings) == 2
    assert "200s90is.xml: line 1" in rows.warnings[0]
    assert "200s91is.txt: it is larger than the limit" in rows.warnings[1]


def test_another_lawgit_on_a_worker_is_refused(cluster, cli, repo_path, monkeypatch):
    monkeypatch.setattr(work, "_own_source", lambda: 0)
    result = cli("-C", repo_path, "import", FILES, "--scheduler", cluster.scheduler_address)
    assert result.code == 2 and "has another lawgit" in result.err
    assert not refs(repo_path)


def test_a_lost_cluster_changes_nothing(cluster, repo_path):
    def close(label, done, total):
        if done:
            cluster.close()

    with pytest.raises(lawgit.LawgitError, match="the cluster was lost"):
        lawgit.import_files(FILES, repo_path, scheduler=cluster.scheduler_address, progress=close)
    assert not refs(repo_path)
