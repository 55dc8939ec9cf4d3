"""Creating, fetching, packing and bundling, through GitPython. No quick question comes here."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lawgit.errors import InputError, RepositoryError
from lawgit.model.codes import USC
from lawgit.store.git import process as git

# Of the user's settings, only those that reach another machine play a part, and only in a fetch.
_NETWORK_SETTINGS = tuple(
    f"GIT_{start}" for start in "SSH SSL HTTP PROXY ASKPASS TERMINAL_PROMPT CONFIG_".split()
)
_PROTOCOLS = "file:git:http:https:ssh"  # Not ext::, which runs a command.
_QUIET_CONFIG = [f"core.hooksPath={os.devnull}", "gc.auto=0", "maintenance.auto=false"]


def create(folder: Path, borrowing: str | None = None) -> None:
    """An empty bare repository, which may read the objects of the one that it is `borrowing`."""
    folder.mkdir(parents=True, exist_ok=True)
    with _commands(folder) as commands:
        commands().init(bare=True, template="", object_format="sha1", initial_branch=USC.branch)
        commands().config("gc.auto", "0")
    if borrowing:
        objects = os.path.abspath(os.path.join(borrowing, "objects"))
        (folder / "objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")


def join_packs(folder: Path, packs: list[Path]) -> None:
    """Put the objects of some packs into one, in their place."""
    with tempfile.TemporaryFile() as names, _commands(folder) as commands:
        names.write("".join(f"{pack.name}\n" for pack in packs).encode())
        names.seek(0)
        joined = commands().pack_objects(
            "objects/pack/pack", stdin_packs=True, delta_base_offset=True, q=True, istream=names
        )
    for listing in folder.glob("objects/pack/multi-pack-index*"):  # It would name lost packs.
        listing.unlink()
    for pack in packs:
        if pack.stem != f"pack-{joined}":
            for suffix in (".idx", ".pack", ".rev", ".bitmap", ".mtimes"):
                pack.with_suffix(suffix).unlink(missing_ok=True)


def fetch(folder: Path, source: str, refspecs: Iterable[str]) -> None:
    """`source` is an absolute path or a URL. For a URL, the user's credentials and proxy apply."""
    with _commands(folder, for_network=not os.path.isabs(source)) as commands:
        status, _, errors = commands("transfer.fsckObjects=true", "fetch.unpackLimit=1").fetch(
            "--quiet",
            "--no-tags",
            "--no-recurse-submodules",
            "--",
            source,
            *refspecs,
            env={"GIT_ALLOW_PROTOCOL": _PROTOCOLS},
            with_exceptions=False,
            with_extended_output=True,
        )
    if status:
        raise InputError(
            f"it is out of reach, damaged, or no repository or bundle ({git.cause(errors)})."
        )


def copy_trees(folder: Path, trees: Iterable[str], lender: str) -> None:
    """Give the repository that `folder` borrows from whatever it lacks of these trees."""
    with tempfile.TemporaryFile() as wanted, _commands(folder) as commands:
        wanted.write("".join(f"{tree}\n" for tree in trees).encode())
        wanted.seek(0)
        pack = os.path.join(lender, "objects/pack/pack")
        commands().pack_objects(
            pack, revs=True, local=True, non_empty=True, window=0, q=True, istream=wanted
        )


def write_bundle(folder: Path, file: Path) -> None:
    with _commands(folder) as commands:
        commands().bundle("create", "--quiet", os.path.abspath(file), "--all")


@contextmanager
def _commands(folder: Path, for_network: bool = False) -> Iterator[Any]:
    """Gives a function from extra configuration to GitPython's commands for a bare repository."""
    git.require_version()
    own: Mapping[str, str] = {} if for_network else git.ISOLATION
    with _without_users_variables(_NETWORK_SETTINGS if for_network else ()):
        from git import Git, GitCommandError

        runner = Git(folder)
        runner.update_environment(GIT_DIR=".", **own)
        try:
            yield lambda *config: runner(c=[*_QUIET_CONFIG, *config])
        except GitCommandError as error:
            errors = error.stderr.strip().removeprefix("stderr: '").removesuffix("'")
            raise RepositoryError(
                f"{folder}: git failed ({git.cause(errors)}). Is the disk full, or read-only?"
            ) from None


@contextmanager
def _without_users_variables(kept: tuple[str, ...]) -> Iterator[None]:
    """GitPython passes on the whole environment, where GIT_OBJECT_DIRECTORY would misplace data."""
    names = [name for name in os.environ if name.startswith("GIT_") and not name.startswith(kept)]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)
