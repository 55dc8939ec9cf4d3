"""`fetch`: plan, say how much, download, and import."""

from collections.abc import Callable, Iterable
from contextlib import closing

from lawgit.download.client import Client
from lawgit.download.delivery import Delivery
from lawgit.download.estimate import estimate
from lawgit.download.planner import Planner
from lawgit.errors import DownloadError
from lawgit.importer.report import Imported
from lawgit.rows import Rows
from lawgit.store.git.location import locate
from lawgit.store.repository import Location, refresh
from lawgit.work import Progress, silent


def fetch(
    names: str | Iterable[str] = (),
    repo: Location = None,
    *,
    editions: Iterable[str | int] = (),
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

    `announce` is told how much will be downloaded, before that starts. A name that fails makes the
    result `partial`; it is an error only if all fail.
    """
    path = locate(repo)
    with closing(Client(mirror, per_minute, progress)) as client:
        planner = Planner(client, congress)
        planner.plan(
            [names] if isinstance(names, str) else list(map(str, names)),
            list(map(str, editions)),
            all_editions,
        )
        problems = [*map(str, planner.errors), *planner.problems]
        if not planner.requests:
            raise type(planner.errors[0])(" ".join(dict.fromkeys(problems)))
        delivery = Delivery(client, path, replace, progress)
        batches = [batch for request in planner.requests.values() for batch in request]
        things = [w for batch in batches for w in batch.wanted if not delivery.is_held(w)]
        announce(estimate(client, things, progress))
        for name, request in [] if dry_run else planner.requests.items():
            before = delivery.found, len(delivery.problems)
            for batch in request:
                delivery.bring(batch)
            if (delivery.found, len(delivery.problems)) == before:  # It was all guesses.
                delivery.problems.append(f"the site does not have {name}.")
    refresh(repo)
    problems = list(dict.fromkeys(problems + delivery.problems))
    if not (delivery.found or dry_run):
        raise DownloadError(" ".join(problems[:3]))
    warnings = problems + delivery.gaps() + planner.warnings + delivery.warnings
    return Rows(Imported, delivery.rows, warnings, partial=bool(problems))
