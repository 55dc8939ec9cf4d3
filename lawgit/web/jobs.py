"""Requests as jobs for worker processes. Long ones cannot take the places of quick ones."""

import asyncio
import os
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Self

from lawgit.errors import RepositoryError
from lawgit.store.git.location import catalog_commit, git_dir_of
from lawgit.store.git.process import Objects
from lawgit.web.messages import Asked, Preview, Reply, Stage
from lawgit.web.worker import Worker

QUICK_PLACES = min((os.cpu_count() or 1) + 1, 6)
LONG_PLACES = 3  # Each may take a gigabyte or two.
LONG_SECONDS = 2.0
MAX_JOBS = 500
KEPT_BYTES = 128 << 20  # Of replies.
_TEXT = "text/plain; charset=utf-8"
_LOST = Reply(500, _TEXT, b"The work on this stopped, most likely for lack of memory.\n")
_BUSY = Reply(503, _TEXT, b"Too many requests are waiting. Try again in a minute.\n")

Key = tuple[Asked, str | None]  # With the commit of the catalog.


class Job:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.stage = Stage("Working", 0, 0)
        self.preview: Preview | None = None
        self.reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()

    async def ends_within(self, seconds: float) -> bool:
        return self.reply.done() or bool((await asyncio.wait([self.reply], timeout=seconds))[0])

    def hear(self, news: Stage | Preview) -> None:
        if isinstance(news, Stage):
            self.stage = news
        else:
            self.preview = news


class Jobs:
    """Readers who ask the same share one job, whose reply is kept until the next import."""

    def __init__(self, path: str) -> None:
        self._path, self._objects = path, Objects(git_dir_of(path) or path)
        self._running: dict[Key, tuple[Job, asyncio.Task[None]]] = {}
        self._done: OrderedDict[Key, Job] = OrderedDict()
        self._kept = 0
        self._quick, self._long = asyncio.Semaphore(QUICK_PLACES), asyncio.Semaphore(LONG_PLACES)
        self._threads = ThreadPoolExecutor(2 * (QUICK_PLACES + LONG_PLACES))
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    def __enter__(self) -> Self:
        self._idle.append(Worker(self._path))
        return self

    def __exit__(self, *details: object) -> None:
        for _, task in self._running.values():
            task.cancel()
        for worker in (*self._idle, *self._busy):
            worker.stop()
        self._objects.close()

    def start(self, asked: Asked) -> Job:
        key = asked, self._catalog()
        if key in self._done:
            self._done.move_to_end(key)
            return self._done[key]
        if key in self._running:
            return self._running[key][0]
        job = Job(key)
        if len(self._running) < MAX_JOBS:
            self._running[key] = job, asyncio.create_task(self._finish(job))
        else:
            job.reply.set_result(_BUSY)
        return job

    async def collect(self, job: Job) -> Reply:
        """A failure is kept only until someone has seen it."""
        reply = await asyncio.shield(job.reply)
        if reply.status >= 500 and self._done.get(job.key) is job:
            del self._done[job.key]
            self._kept -= len(reply.body)
        return reply

    def _catalog(self) -> str | None:
        with suppress(RepositoryError):  # A worker then meets it too, and says what is wrong.
            return catalog_commit(self._objects)
        return None

    async def _finish(self, job: Job) -> None:
        reply = await self._run(job)
        del self._running[job.key]
        job.reply.set_result(reply)
        self._done[job.key] = job
        self._kept += len(reply.body)
        while self._kept > KEPT_BYTES and len(self._done) > QUICK_PLACES + LONG_PLACES:
            self._kept -= len(self._done.popitem(last=False)[1].reply.result().body)

    async def _run(self, job: Job) -> Reply:
        """A job that proves long moves to a long place. If none is free, it starts again in one."""
        async with self._quick:
            worker = await self._take()
            attempt = asyncio.create_task(self._attempt(worker, job))
            await asyncio.wait([attempt], timeout=LONG_SECONDS)
        if attempt.done():
            return attempt.result()
        if not self._long.locked():
            async with self._long:
                return await attempt
        worker.stop()
        if (reply := await attempt) is not _LOST:
            return reply
        job.stage = Stage("Waiting for other long jobs to end", 0, 0)
        async with self._long:
            job.stage = Stage("Working", 0, 0)
            return await self._attempt(await self._take(), job)

    async def _take(self) -> Worker:
        self._idle = [worker for worker in self._idle if worker.is_alive]
        worker = self._idle.pop() if self._idle else Worker(self._path)
        self._busy.add(worker)
        await asyncio.get_running_loop().run_in_executor(self._threads, worker.wait_until_ready)
        return worker

    async def _attempt(self, worker: Worker, job: Job) -> Reply:
        loop, start = asyncio.get_running_loop(), monotonic()
        reply = await loop.run_in_executor(self._threads, worker.ask, job.key[0], job.hear)
        self._busy.remove(worker)
        if reply and monotonic() - start < LONG_SECONDS and len(self._idle) < QUICK_PLACES:
            self._idle.append(worker)
        else:  # Only its end gives back the memory of a long job.
            worker.stop()
            self._idle = self._idle or [Worker(self._path)]
        return reply or _LOST
