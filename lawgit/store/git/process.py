"""Running git, cut off from the user's identity, configuration and hooks."""

import os
import re
import subprocess
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import IO, cast

from lawgit.errors import RepositoryError

TREE_ENTRY = re.compile(rb"(\d+) ([^\0]+)\0(.{20})", re.DOTALL)  # Mode, name and id.
_RAW_ENTRY = re.compile(rb"[^\0]+\0.{20}", re.DOTALL)
OLDEST_GIT = (2, 32)  # It brought GIT_CONFIG_GLOBAL and `pack-objects --stdin-packs`.
ISOLATION = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
# Left alone, each process maps every pack that it reads from, which may be gigabytes.
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.packedGitLimit=256m",
    "core.packedGitWindowSize=32m",
)


def start(git_dir: str, *arguments: str) -> "subprocess.Popen[bytes]":
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= ISOLATION
    settings = (part for setting in _SETTINGS for part in ("-c", setting))
    command = ["git", f"--git-dir={git_dir}", *settings, *arguments]
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, stderr=pipe)
    except FileNotFoundError:
        raise RepositoryError("git is not installed. Install it, then try again.") from None


def run(git_dir: str, *arguments: str) -> str:
    process = start(git_dir, *arguments)
    output, errors = process.communicate()
    if process.returncode:
        raise failure(git_dir, errors)
    return output.decode(errors="surrogateescape")


def stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError, ValueError), process:  # Leaving the block closes the pipes and waits.
        pass


@cache
def require_version() -> None:
    printed = start(os.curdir, "version").communicate()[0].decode(errors="replace")
    version = re.search(r"(\d+)\.(\d+)", printed)
    if version and (int(version[1]), int(version[2])) < OLDEST_GIT:
        raise RepositoryError(
            f"git {version[0]} is too old. Install git {OLDEST_GIT[0]}.{OLDEST_GIT[1]} or later."
        )


def cause(errors: str) -> str:
    return errors.strip().partition("\n")[0] or "it stopped"


def failure(git_dir: str, errors: bytes) -> RepositoryError:
    require_version()
    advice = clone_advice(git_dir) or "Is the disk full, or read-only?"
    return RepositoryError(
        f"{git_dir}: git failed ({cause(errors.decode(errors='replace'))}). {advice}"
    )


def clone_advice(git_dir: str) -> str | None:
    """What to do about a kind of clone that lawgit cannot fully use, if this is one."""
    if os.path.exists(os.path.join(git_dir, "shallow")):
        return "It is a shallow clone, which lacks older texts. Clone it again without --depth."
    if os.path.exists(os.path.join(git_dir, "reftable")):
        return (
            "It keeps its refs in a reftable, which git reads from 2.45 on and lawgit cannot "
            "write. Clone it again with --ref-format=files."
        )
    return None


class Objects:
    """Reads objects through one long-lived `git cat-file`, at which threads take turns."""

    def __init__(self, git_dir: str) -> None:
        self.git_dir = git_dir
        self._lock = threading.Lock()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._finish = weakref.finalize(self, _stop_all, self._processes)
        self._contents = self._start("--batch")

    def find(self, name: str) -> tuple[str, bytes] | None:
        """The id and content of an object, which may be named as `tree:path`."""
        with self._lock:
            self._ask(self._contents, [name])
            return self._next_object()

    def describe(self, name: str) -> tuple[str, int] | None:
        """The type and size of an object, without reading it."""
        with self._lock:
            self._ask(self._headers, [name])
            header = self._next_header(self._headers)
        return (header[1], int(header[2])) if header else None

    def text(self, name: str) -> str:
        return self._content(name).decode()

    def texts(self, blobs: list[str]) -> Iterator[tuple[str, str]]:
        """Asked for many at a time, but no more than a pipe holds while git waits to answer."""
        for start in range(0, len(blobs), 100):
            asked = blobs[start : start + 100]
            with self._lock:
                self._ask(self._contents, asked)
                found = [self._next_object() for _ in asked]
            for blob, reply in zip(asked, found, strict=True):
                yield blob, reply[1].decode() if reply else self.text(blob)

    def changed_files(self, old: str, new: str) -> Iterator[tuple[str, str | None]]:
        """Each path that differs between two trees, with its new blob. An empty id is no tree."""
        if old == new:
            return
        before, after = (
            set(_RAW_ENTRY.findall(self._content(t) if t else b"")) for t in (old, new)
        )
        gone, come = (dict(map(_entry, raw)) for raw in (before - after, after - before))
        for name in sorted({name for name, _ in gone.items() ^ come.items()}):
            if name.endswith("/"):
                inner = self.changed_files(gone.get(name, ""), come.get(name, ""))
                yield from ((name + path, blob) for path, blob in inner)
            else:
                yield name, come.get(name)

    def entries(self, tree: str) -> dict[str, str]:
        """The id under each name. A folder's name ends in a slash."""
        return dict(map(_entry, _RAW_ENTRY.findall(self._content(tree) if tree else b"")))

    def _content(self, name: str) -> bytes:
        found = self.find(name)
        if found is None:
            advice = "Check it with `git fsck`, or import the sources into a new repository."
            raise RepositoryError(
                f"{self.git_dir}: object {name} is missing. {clone_advice(self.git_dir) or advice}"
            )
        return found[1]

    def close(self) -> None:
        self._finish()

    @cached_property
    def _headers(self) -> "subprocess.Popen[bytes]":
        return self._start("--batch-check")

    def _start(self, mode: str) -> "subprocess.Popen[bytes]":
        self._processes.append(start(self.git_dir, "cat-file", mode))
        return self._processes[-1]

    def _ask(self, process: "subprocess.Popen[bytes]", names: list[str]) -> None:
        requests = cast(IO[bytes], process.stdin)
        try:
            requests.write("".join(f"{name}\n" for name in names).encode())
            requests.flush()
        except BrokenPipeError:
            raise failure(self.git_dir, process.communicate()[1]) from None

    def _next_object(self) -> tuple[str, bytes] | None:
        if not (header := self._next_header(self._contents)):
            return None
        return header[0], cast(IO[bytes], self._contents.stdout).read(int(header[2]) + 1)[:-1]

    def _next_header(self, process: "subprocess.Popen[bytes]") -> list[str] | None:
        header = cast(IO[bytes], process.stdout).readline().decode().split()
        if not header:
            raise failure(self.git_dir, process.communicate()[1])
        return None if header[-1] == "missing" else header


def _entry(raw: bytes) -> tuple[str, str]:
    mode, _, name = raw[:-21].partition(b" ")
    return name.decode(errors="surrogateescape") + "/" * (mode == b"40000"), raw[-20:].hex()


def _stop_all(processes: "list[subprocess.Popen[bytes]]") -> None:
    for process in processes:
        stop(process)
