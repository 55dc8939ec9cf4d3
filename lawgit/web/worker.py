"""A process that answers one request at a time, from the repository as it now stands."""

import os
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic

from lawgit.store.git.location import catalog_commit
from lawgit.store.repository import Repository
from lawgit.web.messages import Asked, Preview, Reply, Stage
from lawgit.work import start_worker

# An open repository keeps a snapshot of the index, whose file cannot be tidied until it closes.
IDLE_SECONDS = 60
STAGE_SECONDS = 0.2  # Between two reports of progress.


class Worker:
    """The server's end. `wait_until_ready` and `ask` block."""

    def __init__(self, path: str) -> None:
        from loky.backend import get_context

        context = get_context("loky")
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=_work, args=(path, other_end, os.getpid()))
        self._process.start()
        other_end.close()
        self._is_ready = self._is_stopped = False

    @property
    def is_alive(self) -> bool:
        return not self._is_stopped and bool(self._process.is_alive())

    def wait_until_ready(self) -> None:
        with suppress(EOFError, OSError):
            self._is_ready = self._is_ready or self._pipe.recv()

    def ask(self, asked: Asked, hear: Callable[[Stage | Preview], None]) -> Reply | None:
        """None if the process ends first."""
        with suppress(EOFError, OSError):
            self._pipe.send(asked)
            while not isinstance(news := self._pipe.recv(), Reply):
                hear(news)
            return news
        return None

    def stop(self) -> None:
        self._is_stopped = True
        self._process.terminate()


def _work(path: str, pipe: Connection, server: int) -> None:
    start_worker(server)
    from lawgit.web.replies import reply_to

    reader = _Reader(path, pipe)
    with suppress(EOFError, BrokenPipeError):
        pipe.send(True)
        while True:
            if not pipe.poll(IDLE_SECONDS):
                reader.close()
            pipe.send(reply_to(pipe.recv(), reader.current, pipe.send))


class _Reader:
    def __init__(self, path: str, pipe: Connection) -> None:
        self._path, self._pipe = path, pipe
        self._repo: Repository | None = None
        self._reported = 0.0

    def current(self) -> Repository:
        if self._repo and catalog_commit(self._repo.objects) != self._repo.catalog_commit:
            self.close()
        self._repo = self._repo or Repository(self._path, self._report)
        return self._repo

    def close(self) -> None:
        if self._repo:
            self._repo.close()
        self._repo = None

    def _report(self, label: str, done: int, total: int) -> None:
        if done >= total or monotonic() - self._reported > STAGE_SECONDS:
            self._reported = monotonic()
            self._pipe.send(Stage(label, done, total) if done < total else Stage("Working", 0, 0))
