"""Writing an ordinary repository, with a work tree, for people to use git on."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, cast

from lawgit.store.git import process as git
from lawgit.store.git.porcelain import create
from lawgit.store.git.stream import commit_time, encode_data


class Writer:
    """Give a file's texts one after another: each is then stored as a change to the last."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._marks = pipe, count(1)

    def blob(self, text: str) -> int:
        mark = next(self._marks)
        self._pipe.write(b"blob\nmark :%d\n%s" % (mark, encode_data(text)))
        return mark

    def commit(self, message: str, date: str, author: str, files: Mapping[str, int | None]) -> None:
        """A file without a blob is removed."""
        when = f"<lawgit@invalid> {commit_time(date)} +0000\n"
        name = " ".join(re.sub(r"[<>\x00-\x1f]", " ", author).split())
        head = f"commit refs/heads/main\nauthor {name} {when}committer lawgit {when}"
        lines = (
            f"M 100644 :{mark} {path}\n" if mark else f"D {path}\n" for path, mark in files.items()
        )
        self._pipe.write(head.encode() + encode_data(message) + "".join(lines).encode())


@contextmanager
def writing(folder: Path) -> Iterator[Writer]:
    """On leaving the block, the last commit is checked out."""
    git_dir = str(folder / ".git")
    create(Path(git_dir))
    git.run(git_dir, "config", "core.bare", "false")
    git.run(git_dir, "config", "--unset", "gc.auto")
    process = git.start(git_dir, "fast-import", "--quiet", "--done")
    try:
        yield Writer(cast(IO[bytes], process.stdin))
        errors = process.communicate(b"done\n")[1]
    except BrokenPipeError:
        errors = cast(IO[bytes], process.stderr).read()
    finally:
        git.stop(process)
    if process.returncode:
        raise git.failure(git_dir, errors)
    git.run(git_dir, f"--work-tree={folder}", "read-tree", "--reset", "-u", "HEAD")


def head(folder: Path) -> str:
    return git.run(str(folder / ".git"), "rev-parse", "HEAD").strip()
