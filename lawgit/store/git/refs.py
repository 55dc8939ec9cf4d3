"""Moving refs all at once, in a time that hardly grows with how many there are."""

import os
from bisect import bisect_left
from pathlib import Path

from lawgit.errors import RepositoryError
from lawgit.store.git import process as git

_HEADER = b"# pack-refs with: sorted \n"


def publish(folder: Path, refs: dict[str, str]) -> None:
    """One rename moves them all. A ref with an empty id goes."""
    lines = _packed_lines(folder)
    moved = sorted((ref.encode(errors="surrogateescape"), commit) for ref, commit in refs.items())
    for ref, commit in moved:
        place = bisect_left(lines, ref, key=_name)
        is_held = place < len(lines) and _name(lines[place]) == ref
        lines[place : place + is_held] = [b"%s %s\n" % (commit.encode(), ref)] if commit else []
    for ref, commit in moved:
        if commit and (other := _clash(lines, ref)):
            shorter, longer = sorted(name.decode(errors="replace") for name in (ref, other))
            raise RepositoryError(
                f"{folder}: git cannot hold both {shorter} and {longer}. "
                "Rename or delete the branch or tag that you made, and try again."
            )
    with open(folder / "packed-refs.new", "wb") as file:
        file.write(b"".join([_HEADER, *lines]))
        file.flush()
        os.fsync(file.fileno())
    os.replace(file.name, folder / "packed-refs")


def _packed_lines(folder: Path) -> list[bytes]:
    """A line for each ref, in order. Loose refs would shadow the new file, so they are packed."""
    if any(file.is_file() for file in folder.glob("refs/**/*")):
        git.run(str(folder), "pack-refs", "--all")
    packed = folder / "packed-refs"
    lines = packed.read_bytes().splitlines(keepends=True) if packed.exists() else []
    if lines[:1] == [_HEADER]:
        return lines[1:]
    # Git's own file also says, after a "^", what each annotated tag points to.
    return sorted((line for line in lines if line[:1] not in b"#^"), key=_name)


def _name(line: bytes) -> bytes:
    return line[41:-1]


def _clash(lines: list[bytes], ref: bytes) -> bytes | None:
    """Git cannot have both `draft` and `draft/x`: a clone of such a repository fails."""

    def first_from(name: bytes) -> bytes:
        place = bisect_left(lines, name, key=_name)
        return _name(lines[place]) if place < len(lines) else b""

    if (below := first_from(ref + b"/")).startswith(ref + b"/"):
        return below
    while ref := ref.rpartition(b"/")[0]:
        if first_from(ref) == ref:
            return ref
    return None
