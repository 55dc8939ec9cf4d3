"""Where the passes over a docket run: this machine's cores, or a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from lawgit.errors import LawgitError
from lawgit.work import process_pool

Job = TypeVar("Job")
Result = TypeVar("Result")

CONNECT_SECONDS = 10


class Workers(NamedTuple):
    """Jobs carry all their data, so a lost one can run again anywhere."""

    executor: Executor
    size: int
    is_local: bool

    def map(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Results in order, with few jobs in flight. A lone local job runs in this process."""
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        if self.is_local and len(first) < 2:
            yield from map(function, first)
            return
        running: deque[Future[Result]] = deque()
        for job in chain(first, jobs):
            running.append(self.executor.submit(function, job))
            if len(running) > 2 * self.size:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def open_workers(scheduler: str | None = None) -> Iterator[Workers]:
    with ExitStack() as stack:
        yield _cluster(scheduler, stack) if scheduler else _pool(stack)


def _pool(stack: ExitStack) -> Workers:
    pool, size = stack.enter_context(process_pool())
    return Workers(pool, size, is_local=True)


def _cluster(address: str, stack: ExitStack) -> Workers:
    try:
        from distributed import Client
    except ImportError:
        raise LawgitError("--scheduler needs Dask: `pip install 'lawgit[cluster]'`.") from None
    try:
        client = stack.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise LawgitError(
            f"{address}: no Dask scheduler with workers answers there ({error}). "
            "Give the address that `dask scheduler` prints, and start `dask worker`."
        ) from None
    return Workers(client.get_executor(pure=False), sum(client.nthreads().values()), is_local=False)
