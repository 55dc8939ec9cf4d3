"""What a fetch is going to download, grouped as it will be imported."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lawgit.download.client import Remote

USCODE = "https://uscode.house.gov"
GOVINFO = "https://www.govinfo.gov"


class Wanted(NamedTuple):
    """One thing, at the first of its addresses that has it.

    `members` picks the files of a zip. A thing that is only a guess is not `required`.
    """

    name: str
    remotes: tuple[Remote, ...]
    required: bool = True
    members: str = ""
    size: int | None = None  # If a listing gave it.
    save_as: Path | None = None  # For a file that is kept, not imported.


@dataclass
class Batch:
    """One import: an edition, or some bills. `beside` are files that describe them."""

    wanted: list[Wanted]
    edition: str | None = None
    beside: list[Path] = field(default_factory=list)
