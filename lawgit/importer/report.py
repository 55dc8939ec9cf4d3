"""What an import tells its user."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lawgit.importer.records import Recorder
from lawgit.model.numbering import natural_order
from lawgit.model.parts import held_part
from lawgit.store.git.catalog import bill_path, edition_path, regulations_path
from lawgit.store.records import Bill, Edition
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Repository


@dataclass(frozen=True)
class Imported:
    """What was imported of an edition, or a bill at its latest text, as it is now held."""

    name: str
    sections: int
    words: int
    commit: str | None
    warnings: tuple[str, ...]


def report(
    repo: Repository, recorder: Recorder, changed_since: str | None = None
) -> list[Imported]:
    """A row for all that was touched, or only for what differs from an earlier catalog."""
    changed = repo.changed_since(changed_since) if changed_since else set()

    def is_listed(*paths: str) -> bool:
        return bool(paths) and (not changed_since or not changed.isdisjoint(paths))

    editions = [
        edition
        for label, edition in repo.editions.items()
        if label in recorder.editions and is_listed(edition_path(label))
    ]
    bills = [name for name in recorder.bills if is_listed(bill_path(name))]
    tables = [name for name, paths in recorder.tables.items() if is_listed(*paths)]
    parts = {(day, key) for day, key in recorder.parts if is_listed(regulations_path(day))}
    held = {name: b for b in repo.bills_named(bills) for name in (b.name, b.law)}
    return [
        *(_edition_row(repo, edition, recorder) for edition in editions),
        *(_regulations_rows(regulations_of(repo), parts, recorder) if parts else ()),
        *(
            _bill_row(name, held.get(name), sorted(recorder.bills[name]))
            for name in sorted(bills, key=natural_order)
        ),
        *(Imported(name, 0, 0, None, ()) for name in sorted(tables)),
    ]


def _edition_row(repo: Repository, edition: Edition, recorder: Recorder) -> Imported:
    warnings = list(recorder.editions[edition.label])
    sections = words = 0
    for title in sorted(t for label, t in recorder.supplied if label == edition.label):
        for own, following in pairwise([*repo.observations(title), None]):
            if own and own.edition == edition.label:
                sections, words = sections + own.sections, words + own.words
                # An older edition slotting in can show that the one after it had shrunk.
                is_news = following and (following.edition, title) not in recorder.supplied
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


def _regulations_rows(
    repo: Repository, parts: set[tuple[str, str]], recorder: Recorder
) -> Iterator[Imported]:
    """A row for each title and edition, named like `12 CFR@2019`."""
    groups = defaultdict(list)
    for seen in (seen for seen in repo.observations() if (seen.day, seen.title) in parts):
        groups[seen.day, int(held_part(seen.title).title), seen.edition].append(seen)
    for (day, title, edition), held in sorted(groups.items()):
        yield Imported(
            name=f"{title} CFR@{edition}",
            sections=sum(seen.sections for seen in held),
            words=sum(seen.words for seen in held),
            commit=repo.edition_of(held[0]).commit,
            warnings=tuple(recorder.part_warnings.pop((day, str(title)), ())),
        )


def _bill_row(name: str, bill: Bill | None, warnings: list[str]) -> Imported:
    if not bill or not bill.versions:
        return Imported(name, 0, 0, None, (*warnings, "metadata, but no text"))
    text = bill.latest_text or bill.versions[-1]
    return Imported(name, text.sections, text.counts.words, text.commit, tuple(warnings))
