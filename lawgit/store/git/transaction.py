"""Changing a repository: under a lock, and all at once or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from lawgit.errors import RepositoryError
from lawgit.store.git import porcelain
from lawgit.store.git import process as git
from lawgit.store.git.catalog import Catalog
from lawgit.store.git.commits import write_commits
from lawgit.store.git.location import (
    CREATED_MARK,
    INCOMING_FOLDER,
    OWN_FOLDER,
    catalog_commit,
    git_dir_of,
)
from lawgit.store.git.refs import publish
from lawgit.store.git.stream import Stream
from lawgit.work import Progress, silent

MAX_PACKS = 20  # Small ones. Those of a whole Code or Congress would take minutes to join.
SMALL_PACK_BYTES = 16 << 20
_LEFTOVERS = (
    "objects/pack/tmp_*",
    "objects/pack/.tmp-*",
    "objects/pack/*.keep",
    "*.lock",
    "packed-refs.new",
    "fast_import_crash_*",
)


class Transaction(NamedTuple):
    """Write trees to `stream` and record them in `catalog`; the commits follow from that."""

    catalog: Catalog
    stream: Stream


@contextmanager
def transaction(path: str, progress: Progress = silent) -> Iterator[Transaction]:
    """Creates the repository if need be. An exception leaves its history as it was."""
    folder = Path(path)
    git.require_version()
    _claim(folder)
    with _locked(folder, progress):
        _clear_leftovers(folder)
        objects = git.Objects(path) if git_dir_of(path) else None
        commit = catalog_commit(objects) if objects else None
        if not objects or not commit:  # Also finishes a creation that was killed.
            porcelain.create(folder)
            objects = git.Objects(path)
        stream = Stream(path)
        try:
            catalog = Catalog(objects, commit)
            yield Transaction(catalog, stream)
            tree = objects.text(commit).split()[1] if commit else None
            refs = write_commits(catalog, stream, tree)
            stream.finish()
            publish(folder, refs)
        finally:
            stream.abandon()
            objects.close()
            _clear_leftovers(folder)
        _roll_up_packs(folder)


def start_borrowing(path: str, lender: str) -> None:
    """Make an empty folder a repository that reads the objects of another."""
    _claim(Path(path))
    porcelain.create(Path(path), borrowing=lender)


def _claim(folder: Path) -> None:
    """Make sure that the folder is lawgit's to write in: new, empty, its own, or a mirror."""
    if not folder.exists() or (
        folder.is_dir() and set(os.listdir(folder)) <= {OWN_FOLDER} and not any(folder.glob("*/*"))
    ):
        (folder / OWN_FOLDER).mkdir(parents=True, exist_ok=True)
        (folder / CREATED_MARK).touch()
    if (folder / CREATED_MARK).exists():
        return
    git_dir = git_dir_of(str(folder))
    if git_dir and (advice := git.clone_advice(git_dir)):
        raise RepositoryError(f"{folder} cannot be written. {advice}")
    if not git_dir or not catalog_commit(git.Objects(git_dir)):
        raise RepositoryError(
            f"{folder} is not a law repository, and not empty. Give -C a new folder."
        )
    if git_dir != str(folder) or folder.name == ".git":
        raise RepositoryError(
            f"{folder} is a plain clone, which is read-only. Make a copy with `git clone --mirror`."
        )
    (folder / OWN_FOLDER).mkdir(exist_ok=True)


@contextmanager
def _locked(folder: Path, progress: Progress) -> Iterator[None]:
    lock = FileLock(folder / OWN_FOLDER / "lock")  # The system frees it when its holder dies.
    try:
        lock.acquire(timeout=0)
    except Timeout:
        progress("Waiting for another import", 0, 1)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _roll_up_packs(folder: Path) -> None:
    """A pack that is larger than all the smaller ones together is left for a later turn."""
    packs = (index.with_suffix(".pack") for index in folder.glob("objects/pack/*.idx"))
    sizes = sorted((pack.stat().st_size, pack) for pack in packs if pack.exists())
    small = [(size, pack) for size, pack in sizes if size < SMALL_PACK_BYTES]
    if len(small) > MAX_PACKS:
        while len(small) > 2 and 2 * small[-1][0] > sum(size for size, _ in small):
            small.pop()
        porcelain.join_packs(folder, [pack for _, pack in small])


def _clear_leftovers(folder: Path) -> None:
    for pattern in _LEFTOVERS:
        for file in folder.glob(pattern):
            file.unlink(missing_ok=True)
    shutil.rmtree(folder / INCOMING_FOLDER, ignore_errors=True)
