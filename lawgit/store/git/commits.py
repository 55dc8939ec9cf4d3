"""The commits and refs that a catalog implies. Equal catalogs give equal hashes."""

from collections.abc import Iterator
from itertools import takewhile

from lawgit.model.bills import LAW, BillRecord, version_history
from lawgit.model.codes import CFR, USC
from lawgit.model.coverage import Seen, in_force, parts_seen
from lawgit.model.editions import EditionRecord, in_order
from lawgit.model.laws import is_law
from lawgit.model.numbering import natural_order
from lawgit.model.parts import held_part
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
    """The commits before the first that differs stay as they are."""
    commits, held = _code_commits(catalog.editions), _code_commits(catalog.held_editions)
    same = takewhile(
        lambda pair: pair[0] == pair[1], zip(commits.items(), held.items(), strict=False)
    )
    kept = [catalog.held_editions[label].commit for (label, _), _ in same]
    history = list(commits.values())

    def written(editions: int, *then: Commit) -> list[str]:
        start = kept[:editions]
        return start + stream.write_history([*history[len(start) : editions], *then], *start[-1:])

    refs = {}
    for label, commit in zip(commits, written(len(history)), strict=True):
        catalog.editions[label].commit = refs[f"refs/tags/edition/{label}"] = commit
        refs[f"refs/heads/{USC.branch}"] = commit
    for draft in catalog.drafts.values():
        base = commits[draft.base]
        changed = {title_folder(title): source.tree for title, source in draft.titles.items()}
        message = f"Unofficial: {', '.join(draft.bills)} applied to edition {draft.base}\n"
        applied = Commit(message, base.date, {**base.trees, **changed})
        draft.commit = written(list(commits).index(draft.base) + 1, applied)[-1]
        refs[f"refs/heads/draft/{draft.label}"] = draft.commit
    return refs


def _code_commits(editions: dict[str, EditionRecord]) -> dict[str, Commit]:
    """By label, oldest first."""
    commits = {}
    trees: dict[str, str] = {}
    for edition, date, estimated in in_order(list(editions.values())):
        trees = {**trees, **{title_folder(title): s.tree for title, s in edition.titles.items()}}
        supplied = " ".join(sorted(edition.titles, key=natural_order))
        message = _message(
            f"United States Code, edition {edition.label}", date, estimated, Titles=supplied
        )
        held = {path: tree for path, tree in trees.items() if tree}
        commits[edition.label] = Commit(message, date, held)
    return commits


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
