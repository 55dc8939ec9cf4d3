"""`import_files`: read in parallel, commit once, and report."""

import datetime
import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lawgit.errors import InputError, PartOfTitle
from lawgit.importer.merge import Merger, Options
from lawgit.importer.prepare import Failure, Job, Prepared, jobs, prepare_all
from lawgit.importer.report import Imported, report
from lawgit.importer.tally import Tally
from lawgit.model.bills import INCOMPLETE
from lawgit.model.codes import CFR, USC
from lawgit.model.dates import typed_date
from lawgit.model.editions import checked_label
from lawgit.names.grammar import CodeName, parse_name
from lawgit.readers.files import Source, find_sources
from lawgit.readers.recognise import is_companion
from lawgit.rows import Rows
from lawgit.store.git.location import locate
from lawgit.store.git.transaction import transaction
from lawgit.store.index.updating import index_now
from lawgit.store.memo import Memo
from lawgit.store.repository import Location, Repository, refresh
from lawgit.work import Progress, Workers, open_workers, silent

PathLike = str | os.PathLike[str]
Results = Iterator[Prepared | Failure]


def import_files(
    paths: PathLike | Iterable[PathLike],
    repo: Location = None,
    *,
    edition: str | int | None = None,
    date: str | datetime.date | None = None,
    replace: bool = False,
    end_titles: Iterable[str | int] = (),
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Rows[Imported]:
    """Import files, folders and zips into the repository at `repo`, creating it if need be.

    A bad title stops the import and changes nothing. Among several bills a bad one is skipped:
    the result is then `partial`, and its warnings name the file. `scheduler` is the address of a
    Dask cluster to do the work.
    """
    options = Options(
        checked_label(str(edition)) if edition else None,
        typed_date(date) if date else None,
        replace,
    )
    ended = [_title(name) for name in end_titles]
    found = find_sources([paths] if isinstance(paths, str | os.PathLike) else paths)
    if not found and not ended:
        raise InputError("there are no files to import there.")
    rows, notes, skipped, _ = import_sources(
        found, locate(repo), options, progress, ended, scheduler=scheduler
    )
    refresh(repo)
    warnings = [f"skipped {failure}" for failure in skipped] + notes
    return Rows(Imported, rows, warnings, partial=bool(skipped))


class Outcome(NamedTuple):
    rows: list[Imported]
    notes: list[str]
    skipped: list[Failure]
    titles: set[str]


def import_sources(
    found: list[Source],
    path: str,
    options: Options,
    progress: Progress,
    ended: Iterable[str] = (),
    as_fetched: bool = False,
    scheduler: str | None = None,
) -> Outcome:
    """`as_fetched`, a damaged title is skipped like a damaged bill, and only news gets a row."""
    sources = [source for source in found if not is_companion(source)] or found
    with open_workers(scheduler) as workers:
        with transaction(path, progress) as changes:
            merger, before = Merger(changes, options), changes.catalog.commit
            # Replacing a source can orphan blobs that the memo names.
            memo = Memo(path, None if options.replace else before)
            results = _with_progress(_read(sources, memo, workers), sources, progress)
            tally = _merge_all(results, merger, stops_at_title=not as_fetched)
            skipped = tally.skipped() if as_fetched else tally.skipped_or_refused()
            for title in ended:
                merger.end_title(title)
            merger.finish()
        memo.save(merger.to_remember, changes.catalog.commit)
        for code in (USC, CFR) if merger.parts else (USC,):
            index_now(path, code, workers, progress)
    notes = changes.catalog.lost_draft_warnings() + tally.notes()
    if passed_over := len(found) - len(sources):
        notes.append(f"passed over {passed_over} file(s) such as PDFs, images and stylesheets")
    with Repository(path, progress) as repository:
        rows = report(repository, merger, changed_since=before if as_fetched else None)
    return Outcome(rows, notes, skipped, {title for _, title in merger.supplied})


def _title(name: str | int) -> str:
    parsed = parse_name(str(name))
    if not isinstance(parsed, CodeName) or parsed.place:
        raise InputError(f"{name!r} is not a title. Write it like title34.")
    return parsed.title


def _merge_all(results: Results, merger: Merger, stops_at_title: bool) -> Tally:
    tally = Tally()
    for result in results:
        if isinstance(result, Prepared):
            try:
                merger.add(result)
            except InputError as error:
                result = Failure(result.source, error, False)
        elif stops_at_title and result.is_code and not isinstance(result.error, PartOfTitle):
            raise InputError(str(result))
        tally.add(result)
    return tally


def _with_progress(results: Results, sources: list[Source], progress: Progress) -> Results:
    unread = set(sources)
    done, total = 0, sum(source.size for source in sources)
    progress("Reading", 0, total)
    for result in results:
        if result.source in unread:
            unread.remove(result.source)
            progress("Reading", done := done + result.source.size, total)
        yield result


def _read(sources: list[Source], memo: Memo, workers: Workers) -> Results:
    """Cut-short bills come last, when it is known what the other files say of them."""
    cut_short, wanted = [], jobs(sources, memo)
    wanted = map(Job.packed, wanted) if workers.cluster else wanted
    for results in workers.map(prepare_all, wanted, in_order=False):
        for result in results:
            if isinstance(result, Prepared) and getattr(result.document, "kind", "") == INCOMPLETE:
                cut_short.append(result)
            else:
                yield result
    yield from cut_short
