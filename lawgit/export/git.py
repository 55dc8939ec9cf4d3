"""`export git`: an ordinary repository, with a commit for each law."""

import os
from collections import defaultdict
from dataclasses import dataclass

from lawgit.errors import UnknownName
from lawgit.export.folders import empty_folder, filling
from lawgit.export.markdown import readme
from lawgit.export.pages import Page, pages_of
from lawgit.export.paths import file_paths
from lawgit.model.codes import USC
from lawgit.model.laws import LawId
from lawgit.model.typography import single_spaced
from lawgit.names.editions import find_edition
from lawgit.names.law_facts import law_facts
from lawgit.names.moments import law_dates
from lawgit.names.resolve import Name, resolve_text
from lawgit.names.targets import CodeTarget, name_notices
from lawgit.past.lives import Life, Lives, over_lives, spans_of
from lawgit.rows import Rows, listed
from lawgit.store.git.plain import Writer, head, writing
from lawgit.store.repository import Location, Repository, opened

# Orders commits: a day, and then a law's number, or an edition, which comes after that day's laws.
Place = tuple[str, bool, int, LawId | str]


@dataclass(frozen=True)
class Export:
    """`partial` counts the sections whose past has a provision in doubt."""

    folder: str
    sections: int
    laws: int
    commits: int
    partial: int
    commit: str


def export_git(repo: Location, folder: str | os.PathLike[str], *names: Name) -> Rows[Export]:
    """Write the Code, or these parts of it, into a new or empty folder: all, or nothing."""
    repo, folder = opened(repo), empty_folder(folder)
    lives, title, warnings = _named(repo, names)
    paths, notices = file_paths(repo, lives)
    with filling(folder) as made, writing(made) as writer:
        commits, partial = _write_pages(repo, writer, paths)
        laws = sum(isinstance(place[-1], LawId) for place in commits)
        _write_commits(repo, writer, commits, readme(title, _editions(lives), len(lives), laws))
    row = Export(str(folder), len(lives), laws, len(commits) + 1, partial, head(folder))
    return Rows(Export, [row], warnings + notices)


def _named(repo: Repository, names: tuple[Name, ...]) -> tuple[list[Life], str, list[str]]:
    lives = Lives(repo)
    if not names:
        titles = repo.titles_at(find_edition(repo))
        return list(dict.fromkeys(life for t in titles for life in lives.of_title(t))), USC.name, []
    targets = [resolve_text(repo, name, gone=True, amended=True) for name in names]
    code = [target for target in targets if isinstance(target, CodeTarget)]
    if any("@" in str(name) or target.provision for name, target in zip(names, code, strict=True)):
        raise UnknownName(
            "export takes whole sections, with all their past. Leave out any provision or @."
        )
    found = lives.of_spans(span for target in code for span in spans_of(repo, target, ever=True))
    if not found:
        raise UnknownName(f"no edition held has the text of {listed(names)}.")
    title = ", ".join(sorted({target.name for target in code}))
    return found, title, [notice for target in code for notice in name_notices(target)]


def _write_pages(
    repo: Repository, writer: Writer, paths: dict[Life, str]
) -> tuple[dict[Place, dict[str, int | None]], int]:
    """The files of each commit, and how many sections have doubts."""
    dates = law_dates(repo)
    commits: dict[Place, dict[str, int | None]] = defaultdict(dict)
    partial = 0
    for life, pages in over_lives(repo, pages_of, list(paths)):
        partial += any(page.is_partial for page in pages)
        latest: Place | None = None
        for page in pages:
            place = _place(repo, page, dates)
            files = commits[place]
            if latest is None or place < latest:  # Else a later text has this commit already.
                files[paths[life]] = None if page.text is None else writer.blob(page.text)
                latest = place
    return commits, partial


def _place(repo: Repository, page: Page, dates: dict[LawId, str]) -> Place:
    if page.enactment and (law := page.enactment.law):
        date = dates.get(law) or page.enactment.day or f"{page.enactment.date}-12-31"
        return date, False, law.number, law
    return repo.editions[page.edition].date, True, repo.editions[page.edition].place, page.edition


def _write_commits(
    repo: Repository, writer: Writer, commits: dict[Place, dict[str, int | None]], about: str
) -> None:
    places = sorted(commits)
    writer.commit(
        "Say what this repository holds\n",
        places[0][0],
        "lawgit",
        {"README.md": writer.blob(about)},
    )
    for done, place in enumerate(places, 1):
        date, *_, law = place
        files = dict(sorted(commits[place].items()))
        if isinstance(law, str):
            message = (
                f"Edition {law} ({date})\n\nSections that came or went with no law on record.\n"
            )
            writer.commit(message, date, "lawgit", files)
        else:
            name, bill, sponsor = law_facts(repo, law)
            trailers = {"Law": law, "Enacted": date, "Bill": bill, "Sponsor": sponsor}
            lines = [f"{law}{f': {name}' if name else ''} ({date})", ""]
            lines += (f"{key}: {value}" for key, value in trailers.items() if value)
            message = "".join(f"{single_spaced(line)}\n" for line in lines)
            writer.commit(message, date, sponsor or "United States Congress", files)
        repo.progress("Writing commits", done, len(places))


def _editions(lives: list[Life]) -> str:
    held = {edition for life in lives for each in life.sightings for edition in each[1:]}
    first, *later = sorted(held, key=lambda edition: edition.place)
    return " to ".join(f"{each.label} ({each.date})" for each in (first, *later[-1:]))
