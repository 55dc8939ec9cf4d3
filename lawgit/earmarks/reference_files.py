"""The public files that name members and districts, and where `lawgit fetch` keeps them."""

from pathlib import Path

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
