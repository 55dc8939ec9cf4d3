"""`bundle`: a repository as one file."""

import os
import tempfile
from pathlib import Path

from lawgit.errors import InputError
from lawgit.store.git import porcelain
from lawgit.store.git.transaction import start_borrowing, transaction
from lawgit.store.repository import Location, opened


def bundle(repo: Location, path: str | os.PathLike[str]) -> None:
    """Write the repository, without its drafts, as a git bundle that `pull` reads."""
    repo = opened(repo)
    file = Path(path)
    if not file.parent.is_dir():
        raise InputError(f"{file}: its folder does not exist.")
    if file.exists() and not _may_replace(file):
        raise InputError(f"{file}: it exists and is not a bundle. Choose another name.")
    held = repo.catalog()
    # The refs are made anew, so that neither drafts nor commits of the user's own get in.
    with tempfile.TemporaryDirectory(prefix="lawgit-") as folder:
        start_borrowing(folder, repo.git_dir)
        with transaction(folder) as (catalog, _):
            catalog.editions, catalog.release_points = held.editions, held.release_points
            catalog.bills = {name: held.bill(name) for name in held.bill_names()}
            catalog.regulations, catalog.writes_regulations = held.regulations, True
            catalog.references = held.reference_files()
        repo.progress("Writing the bundle", 0, 1)
        with tempfile.TemporaryDirectory(prefix=".lawgit-", dir=file.parent) as beside:
            porcelain.write_bundle(Path(folder), Path(beside, "bundle"))
            os.replace(Path(beside, "bundle"), file)
        repo.progress("Writing the bundle", 1, 1)


def _may_replace(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return stream.read(15) in (b"", b"# v2 git bundle", b"# v3 git bundle")
