"""`fetch`: plan, say how much, download, and import."""

import re
import shutil
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from lawgit.download import bills
from lawgit.download.client import Client, Remote
from lawgit.download.code import CodeSite
from lawgit.download.ledger import Ledger
from lawgit.download.plan import USCODE, Batch, Wanted
from lawgit.earmarks import reference_files
from lawgit.errors import DownloadError, InputError, UnknownName
from lawgit.importer.merge import Options
from lawgit.importer.report import Imported
from lawgit.importer.run import PathLike, import_sources
from lawgit.model.names import BillName, SectionName, TitleName, is_law, parse_name, split_point
from lawgit.readers.files import find_sources
from lawgit.rows import Rows
from lawgit.store.location import locate
from lawgit.work import Progress, silent

MAX_SIZE_REQUESTS = 120
_TABLES = {
    "table3": Remote(f"{USCODE}/table3/table3-xml-bulk.zip", changes=True),
    "popularnames": Remote(
        f"{USCODE}/popularnames/popularnames.htm", rb"popular-name", changes=True
    ),
}


def fetch(
    names: str | Iterable[str] = (),
    repo: PathLike | None = None,
    *,
    editions: Iterable[str] = (),
    all_editions: bool = False,
    congress: int | None = None,
    mirror: str | None = None,
    per_minute: int | None = None,
    replace: bool = False,
    dry_run: bool = False,
    progress: Progress = silent,
    announce: Callable[[str], None] = lambda message: None,
) -> Rows[Imported]:
    """Download what `names` give and import it. One row for each edition or bill that was new.

    `announce` is told how much will be downloaded, before that starts.
    """
    path = locate(repo)
    with closing(Client(mirror, per_minute, progress)) as client:
        names = [names] if isinstance(names, str) else list(names)
        batches = _plan(client, names, list(editions), all_editions, congress)
        run = _Run(client, path, replace, progress)
        announce(run.estimate([wanted for batch in batches for wanted in batch.wanted]))
        for batch in [] if dry_run else batches:
            run.bring(batch)
    if not (run.found or dry_run):
        raise DownloadError(
            run.problems[0] if run.problems else f"the site does not have {' '.join(names)}."
        )
    return Rows(Imported, run.rows, run.problems + run.warnings, partial=bool(run.problems))


def _plan(
    client: Client, names: list[str], editions: list[str], all_editions: bool, congress: int | None
) -> list[Batch]:
    batches, titles = [], []
    whole_code = not names and bool(editions or all_editions)
    for typed in names:
        text, point = split_point(typed)
        name, word = parse_name(text), re.sub(r"[\W_]", "", text.lower()).replace("iii", "3")
        if word == "code" or isinstance(name, TitleName | SectionName):
            title = [name.title] if isinstance(name, TitleName | SectionName) else None
            if point:
                batches.append(CodeSite(client, title).edition(point))
            else:
                titles += title or []
                whole_code |= not title
        elif isinstance(name, BillName) and is_law(name.bill):
            batches.append(Batch([bills.plan_law(name.bill)]))
        elif isinstance(name, BillName):
            batches.append(bills.plan_bill(client, name.bill, point or name.version))
        else:
            batches.append(Batch(_plan_other(typed, word)))
    if titles or whole_code:
        site = CodeSite(client, None if whole_code else list(dict.fromkeys(titles)))
        batches += (
            site.all_editions()
            if all_editions
            else [*map(site.edition, editions)] or site.current()
        )
    if congress:
        batches.append(bills.plan_congress(client, congress))
    if not batches:
        raise UnknownName(
            "say what to fetch: code, title12, PL111-148, 113hr3979, or --congress N."
        )
    return batches


def _plan_other(typed: str, word: str) -> list[Wanted]:
    if word in _TABLES:
        return [Wanted(typed, (_TABLES[word],))]
    if word in reference_files.DOWNLOADS:
        folder = reference_files.folder()
        return [
            Wanted(name, (Remote(url, changes=True),), save_as=folder / name)
            for url, name in reference_files.DOWNLOADS[word]
        ]
    report = re.fullmatch(r"(?i)(?:crpt-)?(\d+[hse]rpt\d+(?:-pt\d+)?)", typed.strip())
    if not report:
        raise UnknownName(
            f"cannot fetch {typed!r}. Give code, title12, PL111-148, 113hr3979, CRPT-118srpt207, "
            "table3, popular-names, members or districts."
        )
    return [bills.plan_report(f"CRPT-{report[1].lower()}")]


class _Run:
    """Each batch is imported as soon as it is down, so an interrupted run keeps what it has."""

    def __init__(self, client: Client, path: str, replace: bool, progress: Progress) -> None:
        self._client, self._path, self._replace, self._progress = client, path, replace, progress
        self._ledger = Ledger(path)
        self.rows: list[Imported] = []
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self.found = False

    def estimate(self, things: list[Wanted]) -> str:
        things = [wanted for wanted in things if not self._is_held(wanted)]
        unknown = [wanted for wanted in things if wanted.size is None]
        listed = [
            w.size for w in things if w.size and not self._client.cache_file(w.remotes[0]).exists()
        ]
        # Asking for every size of a long plan would take minutes, so a sample stands for it.
        sample = unknown[:: len(unknown) // MAX_SIZE_REQUESTS + 1]
        asked: dict[Remote, int] = {}
        for done, wanted in enumerate(sample, 1):
            sizes = ((remote, self._client.size(remote)) for remote in wanted.remotes)
            asked |= [
                next(((r, size) for r, size in sizes if size is not None), (wanted.remotes[0], 0))
            ]
            self._progress("Asking for sizes", done, len(sample))
        scale = len(unknown) / (len(sample) or 1)
        files = len(listed) + round(scale * sum(map(bool, asked.values())))
        megabytes = (sum(listed) + scale * sum(asked.values())) / 1e6
        return (
            f"downloading about {megabytes:,.1f} MB in {files:,} file(s)"
            if files
            else "nothing large to download"
        )

    def bring(self, batch: Batch) -> None:
        new = []
        for wanted in batch.wanted:
            if self._is_held(wanted):
                self.found = True
            elif not (download := self._download(wanted)):
                self.problems += [f"the site does not have {wanted.name}."] * wanted.required
            elif wanted.save_as:
                self._save(download[1], wanted.save_as)
            elif self._ledger.has(download[0], wanted.members, download[1]):
                self.found = True
            else:
                new.append((wanted, *download))
        if new:
            self._import(batch, new)

    def _is_held(self, wanted: Wanted) -> bool:
        return any(self._ledger.has(remote, wanted.members) for remote in wanted.remotes)

    def _download(self, wanted: Wanted) -> tuple[Remote, Path] | None:
        return next(((r, file) for r in wanted.remotes if (file := self._client.get(r))), None)

    def _save(self, file: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
        self.rows.append(Imported(str(target), 0, 0, None, ()))
        self.found = True

    def _import(self, batch: Batch, new: list[tuple[Wanted, Remote, Path]]) -> None:
        sources = []
        for wanted, _, file in new:
            picked = [
                source
                for source in find_sources([file])
                if not source.members
                or re.search(wanted.members, source.members[-1], re.IGNORECASE)
            ]
            self.problems += [f"the site does not have {wanted.name}."] * (
                wanted.required and not picked
            )
            sources += picked
        try:
            options = Options(batch.edition, None, self._replace)
            rows = (
                import_sources(
                    sources + find_sources(batch.beside), self._path, options, self._progress
                )
                if sources
                else Rows(Imported)
            )
        except InputError as error:
            rows = Rows(Imported, [], [str(error)], partial=True)
        self.found |= bool(rows)
        self.rows += [row for row in rows if row.commit or not batch.beside]
        (self.problems if rows.partial else self.warnings).extend(rows.warnings)
        blamed = " ".join(rows.warnings) if rows.partial else ""
        for _, _, file in new:
            if str(file) in blamed and "--replace" not in blamed:
                file.unlink(missing_ok=True)  # Or a damaged download would be served for ever.
        if rows or not sources:
            self._ledger.record(
                [(r, w.members, file) for w, r, file in new if str(file) not in blamed]
            )
