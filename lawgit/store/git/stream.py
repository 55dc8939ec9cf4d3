"""Writing objects, and no refs, through one `git fast-import`."""

import datetime
from collections.abc import Iterable, Mapping
from typing import IO, NamedTuple, cast

from lawgit.store.git import process as git

_SCRATCH = b"refs/lawgit/scratch"


class Commit(NamedTuple):
    """`trees` are placed by path, the root's being empty; `files` come from `encode_files`."""

    message: str
    date: str
    trees: Mapping[str, str]
    files: bytes = b""


def encode_files(files: Mapping[str, str], folder: str = "") -> bytes:
    """Files as the stream takes them, so that workers can do the encoding."""
    return b"".join(
        b"M 100644 inline %s%s\n%s" % (folder.encode(), path.encode(), encode_data(text))
        for path, text in files.items()
    )


def encode_tree(files: Mapping[str, str], blobs: Mapping[str, str] | None = None) -> bytes:
    """`blobs` are further files, by the id of a blob that the repository already has."""
    placed = "".join(f"M 100644 {blob} tree/{path}\n" for path, blob in (blobs or {}).items())
    return encode_files(files, "tree/") + placed.encode()


def encode_edited_tree(tree: str, files: Mapping[str, str | None]) -> bytes:
    """A stored tree with some files rewritten, and those without a text removed."""
    gone = "".join(f"D tree/{path}\n" for path, text in files.items() if text is None)
    written = encode_tree({path: text for path, text in files.items() if text is not None})
    return f"M 040000 {tree} tree\n{gone}".encode() + written


def encode_removals(paths: Iterable[str]) -> bytes:
    """Commands that delete files. Names are quoted byte by byte: a stray may have any name."""
    quoted = (
        b"".join(b"\\%03o" % byte for byte in path.encode(errors="surrogateescape"))
        for path in paths
    )
    return b"".join(b'D "%s"\n' % path for path in quoted)


def encode_data(text: str) -> bytes:
    data = text.encode()
    return b"data %d\n%s\n" % (len(data), data)


def commit_time(date: str) -> int:
    noon = datetime.datetime.fromisoformat(f"{date}T12:00+00:00").timestamp()
    return max(int(noon), 0)  # Git has no 1969.


def _commit_header(message: str, date: str) -> bytes:
    committer = b"committer lawgit <lawgit@invalid> %d +0000\n" % commit_time(date)
    return b"commit %s\nmark :1\n%s%sdeleteall\n" % (_SCRATCH, committer, encode_data(message))


class Stream:
    def __init__(self, git_dir: str) -> None:
        settings = ("-c", "pack.compression=1", "-c", "fastimport.unpackLimit=0")
        # Its deltas are against whichever blob came last, which costs time and saves nothing.
        self._process = git.start(
            git_dir, *settings, "fast-import", "--quiet", "--done", "--depth=0"
        )
        self._git_dir = git_dir
        self._in_scratch = False

    def write_tree(self, encoded: bytes) -> str:
        """Store the result of `encode_tree`. A tree can only be made in a commit: a throwaway."""
        if not self._in_scratch:
            self._send(b"reset %s\n" % _SCRATCH, _commit_header("scratch", "1970-01-01"))
            self._in_scratch = True
        return self._ask(b"deleteall\n", encoded, b'ls "tree"\n').split()[2]

    def write_history(self, commits: Iterable[Commit], parent: str = "") -> list[str]:
        """Store commits, each the parent of the next. `parent` is of an earlier import."""
        self._in_scratch = False
        self._send(b"reset %s\n" % _SCRATCH, f"from {parent}\n".encode() if parent else b"")
        ids = []
        for message, date, trees, files in commits:
            placed = "".join(f'M 040000 {tree} "{path}"\n' for path, tree in trees.items()).encode()
            ids.append(self._ask(_commit_header(message, date), placed, files, b"\nget-mark :1\n"))
        return ids

    def finish(self) -> None:
        errors = self._process.communicate(b"reset %s\n\ndone\n" % _SCRATCH)[1]
        if self._process.returncode:
            raise git.failure(self._git_dir, errors)

    def abandon(self) -> None:
        git.stop(self._process)

    def _send(self, *parts: bytes) -> None:
        pipe = cast(IO[bytes], self._process.stdin)
        try:
            pipe.writelines(parts)
            pipe.flush()
        except BrokenPipeError:
            raise self._failure() from None

    def _ask(self, *parts: bytes) -> str:
        self._send(*parts)
        reply = cast(IO[bytes], self._process.stdout).readline()
        if not reply:
            raise self._failure()
        return reply.decode().strip()

    def _failure(self) -> Exception:
        return git.failure(self._git_dir, cast(IO[bytes], self._process.stderr).read())
