"""Which downloads a repository has already imported, so that a second run brings only the new."""

import json
from hashlib import file_digest
from pathlib import Path

from lawgit.download.cache import Remote
from lawgit.model.sources import READER
from lawgit.store.database import cache_folder
from lawgit.store.git.location import git_dir_of


class Ledger:
    """Disposable: without it, files are imported again, which changes nothing."""

    def __init__(self, repo_path: str) -> None:
        self._repo_path = repo_path
        try:
            file = self._file()
            self._stamps: dict[str, str] = json.loads(file.read_text()) if file else {}
        except (OSError, ValueError):
            self._stamps = {}

    def has(self, remote: Remote, members: str, file: Path | None = None) -> bool:
        """Whether this was imported before. Of a file that changes, only a download can tell."""
        stamp = self._stamps.get(_key(remote, members))
        return stamp is not None and (not remote.changes or (bool(file) and stamp == _stamp(file)))

    def record(self, imported: list[tuple[Remote, str, Path]]) -> None:
        self._stamps |= {_key(remote, members): _stamp(file) for remote, members, file in imported}
        if file := self._file():
            file.write_text(json.dumps(self._stamps))

    def _file(self) -> Path | None:
        git_dir = git_dir_of(self._repo_path)
        return Path(cache_folder(git_dir), "fetched.json") if git_dir else None


def _key(remote: Remote, members: str) -> str:
    """What an older reader imported counts as new, so fetching it again corrects it."""
    return f"{remote.url} {members} {READER}"


def _stamp(file: Path | None) -> str:
    if file is None:
        return ""
    with file.open("rb") as stream:
        return file_digest(stream, "sha1").hexdigest()
