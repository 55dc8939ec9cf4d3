"""Finding a law repository, and telling it from other folders."""

import os

from lawgit.errors import RepositoryError
from lawgit.store.git.process import Objects

FORMAT = 2
FORMAT_FILE = "lawgit-format"
CATALOG_REF = "refs/heads/lawgit"
OWN_FOLDER = "lawgit"  # In the git folder: the lock, the index, and the mark below.
CREATED_MARK = os.path.join(OWN_FOLDER, "created")
INCOMING_FOLDER = os.path.join(OWN_FOLDER, "incoming.git")  # What a pull has yet to check.


def git_dir_of(folder: str) -> str | None:
    for candidate in (os.path.join(folder, ".git"), folder):
        if all(
            os.path.exists(os.path.join(candidate, part)) for part in ("HEAD", "objects", "refs")
        ):
            return candidate
    return None


def catalog_commit(objects: Objects) -> str | None:
    """The catalog's commit; a plain clone keeps it as a remote branch."""
    for ref in (CATALOG_REF, "refs/remotes/origin/lawgit"):
        commit = objects.find(ref)
        if commit and (version := objects.find(f"{commit[0]}:{FORMAT_FILE}")):
            if not version[1].strip().isdigit() or int(version[1][:9]) > FORMAT:
                raise RepositoryError(
                    f"{objects.git_dir} was written by a newer lawgit. Upgrade lawgit to open it."
                )
            return commit[0]
    return None


def has_draft_branch(objects: Objects, label: str) -> bool:
    """Whether a draft still exists. Once its branch is deleted, `git gc` may take its texts."""
    return any(objects.find(f"refs/{kind}/draft/{label}") for kind in ("heads", "remotes/origin"))


def is_law_repository(folder: str) -> bool:
    git_dir = git_dir_of(folder)
    if git_dir is None:
        return False
    try:
        return os.path.exists(os.path.join(git_dir, CREATED_MARK)) or bool(
            catalog_commit(Objects(git_dir))
        )
    except RepositoryError:
        return False


def locate(path: str | os.PathLike[str] | None = None) -> str:
    """`path`, else $LAWGIT_REPO, else the law repository around here, else the user's own."""
    if chosen := path or os.environ.get("LAWGIT_REPO"):
        return os.path.abspath(os.path.expanduser(chosen))
    folder = os.getcwd()
    while not is_law_repository(folder):
        if folder == os.path.dirname(folder):
            from platformdirs import user_data_dir

            return os.path.join(user_data_dir("lawgit"), "law.git")
        folder = os.path.dirname(folder)
    return folder
