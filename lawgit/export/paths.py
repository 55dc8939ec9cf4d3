"""Where each section's file lies: in a folder for its title, and one for its chapter."""

import re
from collections import Counter, defaultdict

from lawgit.errors import UnknownName
from lawgit.model.numbering import natural_order
from lawgit.model.sections import Level
from lawgit.names.caveats import name_titles
from lawgit.names.levels import Outline
from lawgit.past.lives import Life
from lawgit.rows import Notice
from lawgit.store.git.layout import section_file
from lawgit.store.records import Observation
from lawgit.store.repository import Repository

_SLUG_LENGTH = 48


def file_paths(repo: Repository, lives: list[Life]) -> tuple[dict[Life, str], list[str]]:
    """A section that is gone gives way to the one that now has its number."""
    by_observation = defaultdict(list)
    for life in lives:
        title = life.entry.title
        by_observation[title, life.sightings[-1].last].append(life)
    folders, flat = {}, set()
    for (title, edition), own in by_observation.items():
        observation = repo.titles_at(edition, title)[title]
        chapters = _chapters(repo, observation)
        if not chapters:
            flat.add(title)
        for life in own:
            folders[life] = _padded("title", title, 2), chapters.get(life.entry.file)
    # A chapter may have had several headings. Its folder has the newest.
    newest_last = sorted(
        lives, key=lambda life: (life.sightings[-1].last.place, life.entry.id.order)
    )
    headings = {
        (title, c.label.lower()): c for title, c in map(folders.__getitem__, newest_last) if c
    }
    paths, taken = {}, Counter[str]()
    for life in sorted(
        newest_last, key=lambda life: (-life.sightings[-1].last.place, life.entry.file)
    ):
        title, chapter = folders[life]
        folder = f"{title}/{_folder(headings[title, chapter.label.lower()])}" if chapter else title
        taken[key := f"{folder}/{life.entry.number}"] += 1
        paths[life] = (
            f"{folder}/{section_file(life.entry.number, taken[key]).removesuffix('.txt')}.md"
        )
    titles = name_titles(sorted(flat, key=natural_order))
    text = f"{titles} written without chapters, which no edition held gives"
    return paths, [Notice(text, "coverage")] if flat else []


def _chapters(repo: Repository, observation: Observation) -> dict[str, Level]:
    try:
        placed = Outline(repo, observation).place(repo.entries(observation))
    except UnknownName:
        return {}
    return {
        entry.file: level
        for entry, levels in placed.items()
        for level in levels
        if level.label.lower().startswith("chapter")
    }


def _folder(chapter: Level) -> str:
    words = "-".join(re.findall(r"[a-z0-9]+", chapter.heading.lower()))
    slug = words if len(words) <= _SLUG_LENGTH else words[:_SLUG_LENGTH].rpartition("-")[0]
    return f"{_padded('chapter', chapter.label.split()[-1], 3)}-{slug}".rstrip("-")


def _padded(kind: str, number: str, digits: int) -> str:
    """So that a forge lists 2 before 10."""
    plain = re.sub(r"[^a-z0-9-]", "", number.lower())
    return f"{kind}-" + re.sub(r"^\d+", lambda match: match[0].zfill(digits), plain)
