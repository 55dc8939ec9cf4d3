"""What a fetch is going to download, grouped as it will be imported."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lawgit.download.cache import Remote
from lawgit.model.parts import Part

USCODE = "https://uscode.house.gov"
GOVINFO = "https://www.govinfo.gov"


class Wanted(NamedTuple):
    """One thing, at the first of its addresses that has it.

    If it is `required`, its absence is a failure, which `advice` may explain. Else it is a gap in
    its edition if it has a `title`, and otherwise it was only a guess.
    """

    name: str
    remotes: tuple[Remote, ...]
    required: bool = True
    members: str = ""  # Picks the files of a zip.
    size: int | None = None  # If a listing gave it.
    title: str | None = None  # Of the Code; empty for all titles.
    advice: str = ""
    save_in: Path | None = None  # The folder for a file that is kept, not imported,
    save_as: str = ""  # and its name there, if not the site's.
    next_part: "Wanted | None" = None  # Asked for only if this one is there.
    part: Part | None = None  # Of the CFR: the only one to take from the file.

    @property
    def picked(self) -> str:
        """What is taken from the file, if not all."""
        return self.part.key if self.part else self.members


@dataclass
class Batch:
    """One import: an edition, or some bills. `beside` are files that describe them."""

    wanted: list[Wanted]
    edition: str | None = None
    beside: list[Path] = field(default_factory=list)


def changed_site(what: str, file: str) -> str:
    return (
        f"the site may have changed: lawgit does not find or recognise {what}. "
        f"Download {file} by hand, and `lawgit import` it."
    )
