"""Long jobs: spreading them over the cores, and reporting how far they are."""

import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from lawgit.errors import LawgitError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Called with a label, the work done and the work in all.
Progress = Callable[[str, int, int], None]

# Each worker may hold a whole title, so more of them cost memory faster than they save time.
MAX_WORKERS = 8
# Texts become millions of small tuples, with no cycles among them to collect.
GC_THRESHOLD = 100_000


def silent(label: str, done: int, total: int) -> None:
    """The `Progress` of a caller who wants none."""


def batches(items: Iterable[Item], size: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    """Runs of items whose sizes add up to about `limit`."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def in_parallel(function: Callable[[Item], Result], jobs: Iterable[Item]) -> Iterator[Result]:
    """Results as they finish, with few jobs in flight. A lone job runs in this process."""
    jobs = iter(jobs)
    first = list(islice(jobs, 2))
    if len(first) < 2:
        yield from map(function, first)
        return

    from concurrent.futures import FIRST_COMPLETED, wait

    jobs = chain(first, jobs)
    with process_pool() as (pool, workers):
        running = {pool.submit(function, job) for job in islice(jobs, 2 * workers)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= {pool.submit(function, job) for job in islice(jobs, len(done))}
            while done:
                yield done.pop().result()


@contextmanager
def process_pool() -> Iterator[tuple[Any, int]]:
    """An executor whose workers die with this process, and how many they are."""
    import loky  # Unlike multiprocessing, it inherits no locks and needs no __main__ guard.

    # It takes a large title in a worker's memory for a leak, and starts another worker.
    warnings.filterwarnings("ignore", "A worker", module="loky")
    workers = min(loky.cpu_count(), MAX_WORKERS)
    pool = loky.ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(os.getpid(),))
    try:
        yield pool, workers
        pool.shutdown()
    except loky.BrokenProcessPool:
        raise LawgitError(
            "a worker process was killed, most likely for lack of memory. Try again, with "
            "LOKY_MAX_CPU_COUNT=1 for fewer workers."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker(parent: int) -> None:
    def die_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=die_with_parent, daemon=True).start()
