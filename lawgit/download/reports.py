"""Where committee reports are, at govinfo, and which of them are on appropriations."""

from pathlib import Path

from lawgit.download.bills import FIRST_STATUSES
from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.listings import bulk_files
from lawgit.download.plan import GOVINFO, Batch, Wanted
from lawgit.errors import InputError, UnknownName
from lawgit.model.numbering import natural_order
from lawgit.readers.bills.metadata import appropriations_reports
from lawgit.readers.files import UNREADABLE, find_sources
from lawgit.readers.markup import as_xml

_MOST_PARTS = 40


def plan_report(package: str, part: str | None = None) -> Wanted:
    """One part, or all of a report. The bare name of one in parts may lead to its first part."""
    if part:
        return Wanted(f"{package}-pt{part}", (_remote(package, f"-pt{part}"),), save_in=Path())
    later = None
    for number in range(_MOST_PARTS, 1, -1):
        later = plan_report(package, str(number))._replace(required=False, next_part=later)
    first = _remote(package, "-pt1"), _remote(package, "")
    return Wanted(package, first, save_in=Path(), next_part=later)


def plan_appropriations(client: Client, congress: int, problems: list[str]) -> list[Batch]:
    """Those on each measure that an Appropriations Committee reported, as its status lists them."""
    if congress < FIRST_STATUSES:
        raise UnknownName(
            f"the statuses that list a bill's reports begin with the {FIRST_STATUSES}th Congress. "
            "Fetch older reports by number, like CRPT-107hrpt593."
        )
    packages = set()
    for kind in ("hr", "s", "hjres", "sjres"):
        for wanted in bulk_files(client, f"BILLSTATUS/{congress}/{kind}"):
            if not (file := client.get(wanted.remotes[0])):
                problems.append(f"the site does not have {wanted.name}, so reports may be missing.")
            for source in find_sources([file] if file else []):
                try:
                    if b"sap00" in source.read():
                        packages |= set(appropriations_reports(as_xml(source.text())))
                except (InputError, *UNREADABLE) as error:
                    problems.append(f"skipped {source.name}: {error}")
    if not packages:
        raise UnknownName(f"govinfo lists no appropriations reports of Congress {congress}.")
    return [Batch([plan_report(package) for package in sorted(packages, key=natural_order)])]


def _remote(package: str, part: str) -> Remote:
    url = f"{GOVINFO}/content/pkg/{package}/html/{package}{part}.htm"
    return Remote(url, rb"(?i)<pre[ >]", ending=rb"(?i)</pre>")
