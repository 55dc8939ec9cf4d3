"""The commits and refs that a catalog implies. Equal catalogs give equal hashes."""

from collections.abc import Iterator

from lawgit.model.bills import LAW, BillRecord, version_history
from lawgit.model.codes import CFR, USC
from lawgit.model.coverage import Seen, in_force, parts_seen
from lawgit.model.editions import EditionRecord, TitleSource, in_order
from lawgit.model.laws import is_law
from lawgit.model.numbering import natural_order
from lawgit.model.parts import held_part
from lawgit.model.sequences import common_start
from lawgit.store.git.catalog import Catalog
from lawgit.store.git.layout import title_folder
from lawgit.store.git.location import CATALOG_REF
from lawgit.store.git.stream import Commit, Stream, encode_files, encode_removals


def write_commits(catalog: Catalog, stream: Stream, catalog_tree: str | None) -> dict[str, str]:
    """Write whatever was touched, and the catalog.

    Returns the refs to move, with an empty id for one that goes.
    """
    refs = _write_code(catalog, stream) if catalog.writes_code else {}
    if catalog.writes_regulations:
        refs |= _write_regulations(catalog, stream)
    for record in list(catalog.bills.values()):
        if record.link:
            catalog.bill(record.link)
    for name, record in list(catalog.bills.items()):
        if not (is_law(name) and record.link):
            refs |= _write_bill(record, catalog.bill(record.link) if record.link else None, stream)
    base = {"": catalog_tree} if catalog_tree else {}
    files = encode_removals(catalog.removed_files()) + encode_files(catalog.changed_files())
    commit = Commit("Catalog\n", "1970-01-01", base, files)
    catalog.commit = stream.write_history([commit])[0]
    refs |= {f"refs/heads/draft/{label}": "" for label in catalog.dropped_drafts()}
    return refs | {CATALOG_REF: catalog.commit}


def _message(subject: str, date: str, estimated: bool, **trailers: str) -> str:
    trailers = {"Date": date + (" (estimated)" if estimated else ""), **trailers}
    return f"{subject}\n\n" + "".join(
        f"{key}: {value}\n" for key, value in trailers.items() if value
    )


def _write_code(catalog: Catalog, stream: Stream) -> dict[str, str]:
    """The commits before the first edition that differs stay as they are."""
    editions, held = (in_order([*e.values()]) for e in (catalog.editions, catalog.held_editions))
    kept = [edition.commit for edition, _, _ in editions[: common_start(editions, held)]]

    def written(count: int, *then: Commit) -> list[str]:
        start = kept[:count]
        commits = _code_commits(editions[:count], len(start))
        return start + stream.write_history([*commits, *then], *start[-1:])

    refs = {}
    for (edition, _, _), commit in zip(editions, written(len(editions)), strict=True):
        edition.commit = refs[f"refs/tags/edition/{edition.label}"] = commit
        refs[f"refs/heads/{USC.branch}"] = commit
    for draft in catalog.drafts.values():
        place = [edition.label for edition, _, _ in editions].index(draft.base)
        (base,) = _code_commits(editions[: place + 1], place)
        changed = {title_folder(title): source.tree for title, source in draft.titles.items()}
        message = f"Unofficial: {', '.join(draft.bills)} applied to edition {draft.base}\n"
        draft.commit = written(place + 1, Commit(message, base.date, {**base.trees, **changed}))[-1]
        refs[f"refs/heads/draft/{draft.label}"] = draft.commit
    return refs


def _code_commits(editions: list[tuple[EditionRecord, str, bool]], start: int) -> Iterator[Commit]:
    """From a place on, among editions that are `in_order`."""
    sources: dict[str, TitleSource] = {}
    for place, (edition, date, estimated) in enumerate(editions):
        sources |= edition.titles
        if place >= start:
            subject = f"United States Code, edition {edition.label}"
            supplied = " ".join(sorted(edition.titles, key=natural_order))
            trees = {title_folder(title): s.tree for title, s in sources.items() if s.tree}
            yield Commit(_message(subject, date, estimated, Titles=supplied), date, trees)


def _write_regulations(catalog: Catalog, stream: Stream) -> dict[str, str]:
    records = [record for _, record in sorted(catalog.regulations.items())]

    def commits() -> Iterator[Commit]:
        last: dict[str, Seen] = {}
        for record, seen in zip(records, parts_seen(records), strict=True):
            last |= {each.key: each for each in seen}
            keys = in_force((key, day, source.format) for key, day, source in last.values())
            trees = {title_folder(key): tree for key in keys if (tree := last[key].source.tree)}
            titles = sorted({held_part(key).title for key in record.parts}, key=natural_order)
            subject = f"{CFR.name}, as of {record.date}"
            yield Commit(
                _message(subject, record.date, False, Titles=" ".join(titles)), record.date, trees
            )

    refs = {}
    for record, commit in zip(records, stream.write_history(commits()), strict=True):
        record.commit = refs[f"refs/tags/cfr-edition/{record.date}"] = commit
        refs[f"refs/heads/{CFR.branch}"] = commit
    return refs


def _write_bill(bill: BillRecord, law: BillRecord | None, stream: Stream) -> dict[str, str]:
    """`bill` is itself a law where the law's bill is unknown."""
    law_name = law.name if law else bill.name
    history = version_history(bill, law)
    commits = [
        Commit(
            _message(
                law_name if code == LAW else f"{bill.name} {code}",
                date,
                estimated,
                Kind=source.kind,
            ),
            date,
            {"": source.tree},
        )
        for code, date, estimated, source in history
    ]
    refs = {}
    for version, commit in zip(history, stream.write_history(commits), strict=True):
        version.source.commit = commit
        if not is_law(bill.name):
            refs[f"refs/heads/bill/{bill.name}"] = commit
        if is_law(law_name) and version.code in ("enr", LAW):
            refs[f"refs/tags/law/{law_name}"] = commit
    return refs
