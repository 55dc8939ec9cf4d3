"""The same answer from this process, from the local pool and from a Dask cluster on loopback."""

import os
import signal
import socket
import sys

import pytest

from lawgit import work
from lawgit.reuse import assignment, building
from lawgit.reuse.docket import Docket


def answers(texts, **options):
    docket = Docket(texts, **options)
    return docket.ideas(), docket.comments(), docket.iterations()


@pytest.fixture
def job(planted, monkeypatch):
    """Texts and their answers from one shard. Later runs cut them into many."""
    planter = planted.Planter(10)
    texts = [planter.comment()[0] for _ in range(300)]
    expected = answers(texts)
    monkeypatch.setattr(assignment, "SHARD_WORDS", (4000, 4000))
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 50_000)
    return texts, expected


def test_the_local_pool(job):
    texts, expected = job
    assert answers(texts) == expected


def test_a_cluster_also_when_a_worker_is_killed(job, cluster):
    texts, expected = job
    address, victim, killed = cluster.scheduler_address, cluster.workers[0].pid, []
    assert answers(texts, scheduler=address) == expected

    def kill_between_passes(label, done, total):
        if label == "Finding ideas" and done == 1 and not killed:
            killed.append(victim)
            os.kill(victim, signal.SIGKILL)

    assert answers(texts, scheduler=address, progress=kill_between_passes) == expected
    assert killed


def test_a_scheduler_that_does_not_answer(cli, lighthouses, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(work, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        result = cli("reuse", lighthouses, "--scheduler", address)
    assert result.code == 2
    assert f"{address}: no Dask scheduler" in result.err


def test_dask_is_an_extra(cli, lighthouses, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert cli("reuse", lighthouses).code == 0
    assert "lawgit[cluster]" in cli("reuse", lighthouses, "--scheduler", "unused").err
