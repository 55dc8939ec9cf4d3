"""Long jobs: spreading them over the cores, and reporting how far they are."""

import gc
import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from lawgit.errors import LawgitError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Called with a label, the work done and the work in all.
Progress = Callable[[str, int, int], None]

# Each worker may hold a whole title, so more of them cost memory faster than they save time.
MAX_WORKERS = 8
# Texts become millions of small tuples, with no cycles among them to collect.
GC_THRESHOLD = 100_000
CONNECT_SECONDS = 10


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


class Workers(ExitStack):
    """This machine's cores, which start when they are first needed, or a Dask cluster.

    Jobs carry all their data, so a lost one can run again anywhere.
    """

    cluster: tuple[Any, int] | None = None  # An executor, and how many jobs it runs at once.

    def map(
        self, function: Callable[[Item], Result], jobs: Iterable[Item], in_order: bool = True
    ) -> Iterator[Result]:
        """Results, with few jobs in flight. A lone local job runs in this process."""
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        if len(first) < 2 and not self.cluster:
            yield from map(function, first)
            return

        from concurrent.futures import as_completed

        executor, size = self.cluster or self._pool
        if self.cluster:
            function = partial(_if_same_lawgit, _own_source(), function)
        futures = (executor.submit(function, job) for job in chain(first, jobs))
        running = list(islice(futures, 2 * size))
        while running:
            running.remove(done := running[0] if in_order else next(as_completed(running)))
            running += islice(futures, 1)
            yield done.result()

    def connect(self, scheduler: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise LawgitError("--scheduler needs Dask: `pip install 'lawgit[cluster]'`.") from None
        try:
            client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
            self.enter_context(client).wait_for_workers(1, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise LawgitError(
                f"{scheduler}: no Dask scheduler with workers answers there ({error}). "
                "Give the address that `dask scheduler` prints, and start `dask worker`."
            ) from None
        self.enter_context(_cluster_failures(scheduler))
        # Data that is scattered ahead, as Dask advises, would be lost with its worker.
        warnings.filterwarnings("ignore", "Sending large graph", module="distributed")
        self.cluster = client.get_executor(pure=False), sum(client.nthreads().values())

    @cached_property
    def _pool(self) -> tuple[Any, int]:
        return self.enter_context(_process_pool())


@contextmanager
def open_workers(scheduler: str | None = None) -> Iterator[Workers]:
    with Workers() as workers:
        if scheduler:
            workers.connect(scheduler)
        yield workers


@contextmanager
def _cluster_failures(scheduler: str) -> Iterator[None]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    try:
        yield
    except KilledWorker:
        raise LawgitError(
            f"{scheduler}: a job killed each worker that took it, most likely for lack of memory. "
            "Give each worker 2 GiB for each of its threads."
        ) from None
    except CancelledError:
        raise LawgitError(f"{scheduler}: the cluster was lost. Run the command again.") from None


@cache
def _own_source() -> int:
    return crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.rglob("*.py")))))


def _if_same_lawgit(source: int, function: Callable[[Item], Result], job: Item) -> Result:
    """Another version would read the same file into another text, and nothing would show it."""
    if source != _own_source():
        raise LawgitError("a worker of the cluster has another lawgit. Install this one on each.")
    return function(job)


def in_parallel(function: Callable[[Item], Result], jobs: Iterable[Item]) -> Iterator[Result]:
    """Results as they finish."""
    with Workers() as workers:
        yield from workers.map(function, jobs, in_order=False)


def in_turns(function: Callable[[Item], Result], jobs: list[Item]) -> list[Result]:
    """Results in order, for work of a second or two, whose results are costly to send.

    This process takes jobs from the end, while workers start and take them from the front. They
    answer in files, since a busy process is slow to empty a pipe.
    """
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="lawgit-") as folder, _process_pool(spare=1) as (pool, _):
        files = [Path(folder, str(number)) for number in range(len(jobs))]
        futures = [pool.submit(_save, function, *task) for task in zip(jobs, files, strict=True)]
        own = []
        while futures and futures[-1].cancel():
            futures.pop()
            own.append(function(jobs[len(futures)]))
        return [pickle.loads(future.result().read_bytes()) for future in futures] + own[::-1]


def _save(function: Callable[[Item], object], job: Item, file: Path) -> Path:
    file.write_bytes(pickle.dumps(function(job)))
    return file


@contextmanager
def _process_pool(spare: int = 0) -> Iterator[tuple[Any, int]]:
    """An executor whose workers die with this process, and how many they are."""
    import loky  # Unlike multiprocessing, it inherits no locks and needs no __main__ guard.

    # It takes a large title in a worker's memory for a leak, and starts another worker.
    warnings.filterwarnings("ignore", "A worker", module="loky")
    workers = max(min(loky.cpu_count(), MAX_WORKERS) - spare, 1)
    pool = loky.ProcessPoolExecutor(workers, initializer=start_worker, initargs=(os.getpid(),))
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


def start_worker(parent: int) -> None:
    """In a new process: it ends when its parent does."""

    def die_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=die_with_parent, daemon=True).start()
