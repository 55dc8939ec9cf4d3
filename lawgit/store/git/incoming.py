"""Another law repository, fetched into quarantine beside one's own."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lawgit.errors import InputError, RepositoryError
from lawgit.store.git import porcelain
from lawgit.store.git.catalog import Catalog
from lawgit.store.git.inspection import Inspector
from lawgit.store.git.location import INCOMING_FOLDER, catalog_commit
from lawgit.store.git.process import Objects
from lawgit.work import Progress

# A plain clone has its branches under origin/. Drafts do not travel.
_REFSPECS = (
    "+refs/heads/*:refs/heads/*",
    "+refs/tags/*:refs/tags/*",
    "+refs/remotes/origin/*:refs/remotes/origin/*",
    "^refs/heads/draft/*",
    "^refs/remotes/origin/draft/*",
)
_URL = re.compile(r"(?:https?|ssh|git|file)://.+|\w[\w.-]*@\w[\w.-]*:(?!:).+")


def checked_source(source: str | os.PathLike[str]) -> str:
    """An absolute path, or a URL that git fetches from without running anything else."""
    source = os.fspath(source)
    if os.path.exists(path := os.path.expanduser(source)):
        return os.path.abspath(path)
    if not _URL.fullmatch(source):
        raise InputError(
            f"{source}: no such folder or file. Give a law repository's path, a bundle, "
            "or a URL (https, ssh or git)."
        )
    return source


class Incoming:
    """Its `catalog` has been checked. Its texts are checked as they are taken."""

    def __init__(self, folder: Path, objects: Objects, own: Objects, progress: Progress) -> None:
        self._folder, self._own, self._progress = folder, own, progress
        try:
            commit = catalog_commit(objects)
        except RepositoryError:
            raise InputError("a newer lawgit wrote it. Upgrade lawgit to pull it.") from None
        if not commit:
            raise InputError("it is no law repository, or a shallow or one-branch copy of one.")
        fetched = sum(pack.stat().st_size for pack in folder.glob("objects/pack/*.pack"))
        self._inspector = Inspector(objects, fetched, lambda name: bool(own.describe(name)))
        self._inspector.catalog(commit)
        self.catalog = Catalog(objects, commit, with_drafts=False)

    def take(self, titles: Iterable[str], bills: Iterable[str]) -> None:
        """Check the trees of titles and of bills, and copy them into one's own repository."""
        checks = [(self._inspector.title, tree) for tree in sorted(titles)]
        checks += [(self._inspector.bill, tree) for tree in sorted(bills)]
        for done, (check, tree) in enumerate(checks, 1):
            check(tree)
            self._progress("Checking texts", done, len(checks))
        porcelain.copy_trees(self._folder, (tree for _, tree in checks), self._own.git_dir)


@contextmanager
def incoming(path: str, source: str, progress: Progress) -> Iterator[Incoming]:
    """For use inside a transaction on `path`, whose lock guards the quarantine."""
    folder = Path(path, INCOMING_FOLDER)
    try:
        porcelain.create(folder, borrowing=path)
        progress("Fetching", 0, 1)
        porcelain.fetch(folder, source, _REFSPECS)
        progress("Fetching", 1, 1)
        with closing(Objects(str(folder))) as objects, closing(Objects(path)) as own:
            yield Incoming(folder, objects, own, progress)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
