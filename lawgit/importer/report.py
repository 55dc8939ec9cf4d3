"""What an import tells its user."""

from dataclasses import dataclass
from itertools import pairwise

from lawgit.importer.merge import Merger
from lawgit.model.names import natural_order
from lawgit.store.records import Edition
from lawgit.store.repository import Repository


@dataclass(frozen=True)
class Imported:
    """The imported titles of an edition, or a bill at its latest text, as they are now held."""

    name: str
    sections: int
    words: int
    commit: str | None
    warnings: tuple[str, ...]


def report(repo: Repository, merger: Merger) -> list[Imported]:
    editions = [edition for label, edition in repo.editions.items() if label in merger.editions]
    bills = sorted(merger.bills, key=natural_order)
    return [
        *(_edition_row(repo, edition, merger) for edition in editions),
        *(_bill_row(repo, name, sorted(merger.bills[name])) for name in bills),
        *(Imported(name, 0, 0, None, ()) for name in sorted(set(merger.tables))),
    ]


def _edition_row(repo: Repository, edition: Edition, merger: Merger) -> Imported:
    warnings = list(merger.editions[edition.label])
    sections = words = 0
    for title in sorted(t for label, t in merger.supplied if label == edition.label):
        for own, following in pairwise([*repo.observations(title), None]):
            if own and own.edition == edition.label:
                sections, words = sections + own.sections, words + own.words
                # An older edition slotting in can show that the one after it had shrunk.
                is_news = following and (following.edition, title) not in merger.supplied
                warnings += [
                    f"title {title} lost {seen.removed} sections in {seen.edition}: "
                    "is that file cut short?"
                    for seen in (own, following if is_news else None)
                    if seen and seen.shrank
                ]
    if edition.label_estimated:
        warnings.append("the edition is estimated from its latest law; --edition sets it")
    if edition.estimated:
        warnings.append(f"the date {edition.date} is estimated; --date sets it")
    return Imported(edition.label, sections, words, edition.commit, tuple(warnings))


def _bill_row(repo: Repository, name: str, warnings: list[str]) -> Imported:
    bill = repo.bill(name)
    if not bill or not bill.versions:
        return Imported(name, 0, 0, None, (*warnings, "metadata, but no text"))
    text = bill.latest_text or bill.versions[-1]
    return Imported(name, text.sections, text.counts.words, text.commit, tuple(warnings))
