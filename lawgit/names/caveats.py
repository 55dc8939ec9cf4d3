"""Notices that say what an answer at an edition rests on."""

from collections.abc import Iterable
from itertools import groupby

from lawgit.model.codes import CFR, USC
from lawgit.model.parts import held_part, part_of
from lawgit.rows import Notice, listed, plural
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository


def edition_caveats(edition: Edition, observations: Iterable[Observation]) -> list[str]:
    """For an answer that rests on a draft, or on titles carried over from earlier editions."""
    notices: list[str] = []
    if edition.base:
        text = f"{edition.label} is an unofficial draft on edition {edition.base}"
        notices.append(Notice(text, "draft"))
    carried: dict[str, list[str]] = {}
    for observation in observations:
        if observation.tree and observation.edition not in (edition.label, edition.base):
            carried.setdefault(observation.edition, []).append(observation.title)
    for observed, titles in carried.items():
        text = f"last observed in {observed}, not in {edition.base or edition.label}"
        notices.append(Notice(f"{name_titles(titles)} {text}", "carried"))
    return notices


def code_caveats(repo: Repository, edition: Edition) -> list[str]:
    """For an answer that rests on the whole Code."""
    titles = repo.titles_at(edition).values()
    if repo.code == CFR:
        days = sorted(seen.day for seen in titles if seen.tree)
        dated = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
        text = f"of the CFR, {plural(len(days), 'part')} held, as of {dated}; the rest is unknown"
        return [Notice(text, "coverage")]
    notices = edition_caveats(edition, titles)
    if len(titles) < USC.fewest_titles:
        text = f"only {len(titles)} title(s) of the Code are held at {edition.label}"
        notices.append(Notice(text, "coverage"))
    return notices


def level_caveats(sources: dict[str, str]) -> list[str]:
    """For titles that came without levels, by the edition that lent them some, if any did."""
    notices: list[str] = []
    for source in dict.fromkeys(sources.values()):
        titles = name_titles([title for title, own in sources.items() if own == source])
        lent = f"these are inferred from {source}, and a newer one is unknown"
        advice = "get an edition that has them with `lawgit fetch code --all-editions`"
        text = f"{titles} supplied without chapters: {lent if source else advice}"
        notices.append(Notice(text, "estimate"))
    return notices


def mixed_readers(histories: Iterable[list[Observation]]) -> list[str]:
    """For an answer that compares texts of a title which different readers made."""
    older = []
    for history in histories:
        newest = max((observation.reader for observation in history), default=0)
        older += [seen.edition for seen in history if seen.tree and seen.reader < newest]
    text = (
        f"an older reader made {listed(dict.fromkeys(older))}: lines that differ only as the "
        "readers do count as unchanged. Import or fetch those sources again to be sure"
    )
    return [Notice(text, "reader")] if older else []


def estimated_dates(editions: Iterable[Edition]) -> list[str]:
    labels = list(dict.fromkeys(edition.label for edition in editions if edition.estimated))
    return [Notice(f"estimated date: {', '.join(labels)}", "estimate")] if labels else []


def lone_edition(observations: int, name: str = "code") -> list[str]:
    typed = f'"{name}"' if " " in name else name
    text = f"only one edition is held; get older ones with `lawgit fetch {typed} --all-editions`"
    return [] if observations > 1 else [Notice(text, "coverage")]


def cut_short(observations: Iterable[Observation]) -> list[str]:
    text = "title {0.title} lost {0.removed} sections in {0.edition}: that source may be cut short"
    return [Notice(text.format(seen), "coverage") for seen in observations if seen.shrank]


def name_titles(titles: list[str]) -> str:
    """`title 12 was`, `titles 5, 12 were`; `12 CFR parts 200 to 219 were`."""
    if titles and part_of(titles[0]):
        return f"{_name_parts(titles)} {'were' if titles[1:] else 'was'}"
    if len(titles) == 1:
        return f"title {titles[0]} was"
    return f"titles {', '.join(titles)} were" if len(titles) <= 12 else f"{len(titles)} titles were"


def _name_parts(keys: list[str]) -> str:
    named = []
    for title, own in groupby(map(held_part, keys), lambda part: part.title):
        first, *others = own
        numbers = [part.number for part in (first, *others)]
        many = f"{len(numbers)} parts of {title} CFR ({numbers[0]} to {numbers[-1]})"
        few = f"{title} CFR parts {', '.join(numbers)}"
        named.append(many if len(numbers) > 8 else few if others else str(first))
    return listed(named, 6, "; ")
