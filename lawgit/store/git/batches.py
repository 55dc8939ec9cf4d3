"""Working through stored texts a batch at a time, on this machine's cores or on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from lawgit.store.git.process import Objects
from lawgit.work import Workers

Result = TypeVar("Result")
Texts = Iterable[tuple[str, str]]  # Each under the name by which it was asked for.


def over_texts(
    workers: Workers,
    objects: Objects,
    function: Callable[[Texts], Result],
    batches: Iterable[list[str]],
) -> Iterator[Result]:
    """A result for each batch of names, in order.

    Local workers read for themselves. A cluster's have no repository, and are sent the texts.
    """
    if workers.cluster:
        return workers.map(function, (list(objects.texts(names)) for names in batches))
    return workers.map(partial(_with_texts, objects.git_dir, function), batches)


def _with_texts(git_dir: str, function: Callable[[Texts], Result], names: list[str]) -> Result:
    with closing(Objects(git_dir)) as objects:
        return function(objects.texts(names))
