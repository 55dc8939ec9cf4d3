"""The public files that name members and districts, and where `lawgit fetch` keeps them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from lawgit.errors import InputError

MEMBERS_FILE = re.compile(r"(?i)legislators.*\.(?:json|csv)")
DISTRICTS_FILE = re.compile(r"(?i)zccd-(\d+)(?:-(\d+))?\.csv")

_LEGISLATORS = "https://unitedstates.github.io/congress-legislators/"
_ZCCD = "https://raw.githubusercontent.com/OpenSourceActivismTech/us-zipcodes-congress/{}/zccd.csv"

DOWNLOADS: dict[str, tuple[tuple[str, str], ...]] = {
    # The JSON forms of legislators-current.yaml and legislators-historical.yaml. Unlike
    # legislators-current.csv and legislators-historical.csv, which are read too, they date terms.
    "members": (
        (_LEGISLATORS + "legislators-current.json", "legislators-current.json"),
        (_LEGISLATORS + "legislators-historical.json", "legislators-historical.json"),
    ),
    # The publisher overwrites one file at each redistricting, so a commit stands for a Congress.
    "districts": (
        (_ZCCD.format("437b5816d53c3ec6ea7e35be175078d8fb486a3a"), "zccd-116-117.csv"),
        (_ZCCD.format("bbd29d06989737efa393c764798b66506cd348df"), "zccd-118.csv"),
        (_ZCCD.format("f58fe9912b312c2b8ab9174d1eb7b830a25af039"), "zccd-119.csv"),
    ),
}


def folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("lawgit") / "reference"


def find_reference_files(paths: Sequence[str | os.PathLike[str]] = ()) -> list[Path]:
    """The lists of members and districts among files or folders; with none, those fetched."""
    found = []
    for path in map(Path, paths or [folder()]):
        files = sorted(path.iterdir()) if path.is_dir() else ([path] if path.exists() else [])
        known = [
            file
            for file in files
            if MEMBERS_FILE.fullmatch(file.name) or DISTRICTS_FILE.fullmatch(file.name)
        ]
        if paths and not known:
            raise InputError(
                f"{path}: no legislators-*.json, legislators-*.csv or zccd-CONGRESS.csv. "
                "Get them with `lawgit fetch members` and `lawgit fetch districts`."
            )
        found += known
    return found
