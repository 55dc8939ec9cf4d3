"""Running git, cut off from the user's identity, configuration and hooks."""

import os
import subprocess
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, cast

from lawgit.errors import RepositoryError

EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"


def start(git_dir: str, *arguments: str) -> "subprocess.Popen[bytes]":
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
    command = ["git", f"--git-dir={git_dir}", "-c", f"core.hooksPath={os.devnull}", *arguments]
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
    return output.decode()


def stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError, ValueError), process:  # Leaving the block closes the pipes and waits.
        pass


def failure(git_dir: str, errors: bytes) -> RepositoryError:
    cause = errors.decode(errors="replace").strip().partition("\n")[0] or "it stopped"
    return RepositoryError(f"{git_dir}: git failed ({cause}). Is the disk full, or read-only?")


def list_files(git_dir: str, tree: str) -> dict[str, str]:
    """The blob at each path."""
    lines = run(git_dir, "ls-tree", "-r", "-z", tree).split("\0")[:-1]
    return {line[53:]: line[12:52] for line in lines}


def changed_files(git_dir: str, old: str, new: str) -> Iterator[tuple[str, str | None]]:
    """Each path that differs between two trees, with its new blob. An empty id is no tree."""
    if old != new:
        trees = old or EMPTY_TREE, new or EMPTY_TREE
        fields = run(git_dir, "diff-tree", "-r", "-z", "--no-renames", *trees).split("\0")
        for change, path in zip(fields[:-1:2], fields[1::2], strict=True):
            yield path, None if change.endswith("D") else change.split()[3]


class Objects:
    """Reads objects through one long-lived `git cat-file`."""

    def __init__(self, git_dir: str) -> None:
        self.git_dir = git_dir
        self._process = start(git_dir, "cat-file", "--batch")
        self._finish = weakref.finalize(self, stop, self._process)

    def find(self, name: str) -> tuple[str, bytes] | None:
        """The id and content of an object, which may be named as `tree:path`."""
        requests = cast(IO[bytes], self._process.stdin)
        replies = cast(IO[bytes], self._process.stdout)
        try:
            requests.write(f"{name}\n".encode())
            requests.flush()
            header = replies.readline().split()
        except BrokenPipeError:
            header = []
        if not header:
            raise failure(self.git_dir, self._process.communicate()[1])
        if header[-1] == b"missing":
            return None
        return header[0].decode(), replies.read(int(header[2]) + 1)[:-1]

    def text(self, name: str) -> str:
        found = self.find(name)
        if found is None:
            raise RepositoryError(
                f"{self.git_dir}: object {name} is missing. Check it with `git fsck`, "
                "or import the sources into a new repository."
            )
        return found[1].decode()

    def close(self) -> None:
        self._finish()
