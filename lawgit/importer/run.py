"""`import_files`: read in parallel, commit once, and report."""

import os
from collections.abc import Iterable, Iterator
from functools import partial

from lawgit.errors import InputError
from lawgit.importer.merge import Merger, Options
from lawgit.importer.prepare import Failure, Prepared, prepare_all
from lawgit.importer.report import Imported, report
from lawgit.model.bills import INCOMPLETE
from lawgit.model.dates import typed_date
from lawgit.model.editions import checked_label
from lawgit.model.names import TitleName, parse_name
from lawgit.readers.documents import BillDocument, BillMetadata, TitleDocument
from lawgit.readers.files import Source, find_sources
from lawgit.readers.recognise import is_companion
from lawgit.rows import Rows
from lawgit.store.location import locate
from lawgit.store.memo import Memo
from lawgit.store.repository import Repository
from lawgit.store.transaction import transaction
from lawgit.work import Progress, batches, in_parallel, silent

_BATCH_BYTES = 4 << 20
_FILE_COST = 5000  # In bytes that would take as long to read.
PathLike = str | os.PathLike[str]


def import_files(
    paths: PathLike | Iterable[PathLike],
    repo: PathLike | None = None,
    *,
    edition: str | None = None,
    date: str | None = None,
    replace: bool = False,
    end_titles: Iterable[str] = (),
    progress: Progress = silent,
) -> Rows[Imported]:
    """Import files, folders and zips into the repository at `repo`, creating it if need be.

    A bad title stops the import and changes nothing. Among several bills a bad one is skipped:
    the result is then `partial`, and its warnings name the file.
    """
    options = Options(edition and checked_label(edition), date and typed_date(date), replace)
    ended = [_title(name) for name in end_titles]
    found = find_sources([paths] if isinstance(paths, str | os.PathLike) else paths)
    if not found and not ended:
        raise InputError("there are no files to import there.")
    return import_sources(found, locate(repo), options, progress, ended)


def import_sources(
    found: list[Source], path: str, options: Options, progress: Progress, ended: Iterable[str] = ()
) -> Rows[Imported]:
    sources = [source for source in found if not is_companion(source)] or found
    with transaction(path, progress) as changes:
        merger = Merger(changes, options)
        # Replacing a source can orphan blobs that the memo names.
        memo = Memo(path, None if options.replace else changes.catalog.commit)
        skipped = _merge_all(sources, merger, memo, progress)
        for title in ended:
            merger.end_title(title)
        merger.finish()
    memo.save(merger.to_remember, changes.catalog.commit)
    warnings = [f"skipped {failure}" for failure in skipped]
    if passed_over := len(found) - len(sources):
        warnings.append(f"passed over {passed_over} file(s) such as PDFs, images and stylesheets")
    with Repository(path, progress) as repository:
        return Rows(Imported, report(repository, merger), warnings, partial=bool(skipped))


def _title(name: str) -> str:
    parsed = parse_name(name) or parse_name(f"title{name}")
    if not isinstance(parsed, TitleName):
        raise InputError(f"{name!r} is not a title. Write it like title34.")
    return parsed.title


def _merge_all(sources: list[Source], merger: Merger, memo: Memo, progress: Progress) -> list[str]:
    """Returns what was skipped. An unknown file counts as a title if it lies among titles."""
    failures: list[Failure] = []
    title_folders = set()
    has_bills = False
    done, total = 0, sum(source.size for source in sources)
    largest_first = sorted(sources, key=lambda source: -source.size)
    progress("Reading", 0, total)
    for result in _read(largest_first, memo):
        progress("Reading", done := done + result.source.size, total)
        if isinstance(result, Failure):
            if result.is_code:
                raise InputError(f"{result.source.name}: {result.reason}")
            failures.append(result)
            continue
        try:
            merger.add(result)
        except InputError as error:
            failures.append(
                Failure(result.source, str(error).removeprefix(f"{result.source.name}: "), False)
            )
            continue
        has_bills |= isinstance(result.document, BillDocument | BillMetadata)
        if isinstance(result.document, TitleDocument):
            title_folders.add(os.path.dirname(result.source.name))
    for source, reason, is_code in sorted(failures):
        if not has_bills or (is_code is None and os.path.dirname(source.name) in title_folders):
            others = f" ({len(failures) - 1} more could not be read.)" if len(failures) > 1 else ""
            raise InputError(f"{source.name}: {reason}{others}")
    return [f"{source.name}: {reason}" for source, reason, _ in sorted(failures)]


def _read(sources: list[Source], memo: Memo) -> Iterator[Prepared | Failure]:
    """Cut-short bills come last, when it is known what the other files say of them."""
    cut_short = []
    for results in in_parallel(
        partial(prepare_all, memo=memo),
        batches(sources, lambda s: s.size + _FILE_COST, _BATCH_BYTES),
    ):
        for result in results:
            if isinstance(result, Prepared) and getattr(result.document, "kind", "") == INCOMPLETE:
                cut_short.append(result)
            else:
                yield result
    yield from cut_short
