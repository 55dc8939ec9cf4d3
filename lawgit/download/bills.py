"""Where bills and laws are, at govinfo."""

import re
from pathlib import Path

from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.listings import bulk_files, sitemap_packages
from lawgit.download.plan import GOVINFO, Batch, Wanted, changed_site
from lawgit.errors import DownloadError, InputError, UnknownName
from lawgit.model.bills import LAW
from lawgit.model.laws import BILL_TYPES, VERSION_CODE, BillId, LawId, law_id
from lawgit.model.numbering import natural_order
from lawgit.readers.bills.metadata import read_billstatus
from lawgit.readers.files import read_text
from lawgit.readers.markup import as_xml

# Tried where no status lists the versions, or for a Congress whose lists are incomplete.
_USUAL_VERSIONS = {
    "h": "ih rh eh rds rfs pcs rs eas eah pp enr".split(),
    "s": "is pcs rs es ats rfh rh eah eas enr".split(),
}
# The Congress with which govinfo's bills begin, then its statuses, then its bills in bulk.
FIRST_TEXTS, FIRST_STATUSES, FIRST_BULK = 103, 108, 113
_MISSING_LAWS_IN_A_ROW = 3
_MOST_LAWS = 999
_TEXTS_PER_IMPORT = 500  # Four minutes of downloading, at the usual pace.


def plan_law(law: LawId, required: bool = True) -> Wanted:
    package = f"PLAW-{law.congress}{'pvtl' if law.is_private else 'publ'}{law.number}"
    return plan_package(package, required)._replace(name=str(law))


def plan_package(package: str, required: bool = True) -> Wanted:
    """A version of a bill or a law: in XML, else as text. The oldest have text only."""
    base = f"{GOVINFO}/content/pkg/{package}"
    xml = Remote(f"{base}/{'uslm' if package.startswith('PLAW') else 'xml'}/{package}.xml")
    text = Remote(f"{base}/html/{package}.htm", rb"(?i)<pre|lbexBody", ending=rb"(?i)</(pre|html)>")
    congress = int(re.findall(r"\d+", package)[0])
    remotes = (xml, text) if congress >= FIRST_STATUSES else (text, xml)
    return Wanted(package.removeprefix("BILLS-"), remotes, required)


def plan_bill(client: Client, bill: BillId, version: str | None) -> list[Batch]:
    """Every version, or one, with the bill's status and the law that it became."""
    name, congress, bill_type = str(bill), bill.congress, bill.type
    status = Remote(
        f"{GOVINFO}/bulkdata/BILLSTATUS/{congress}/{bill_type}/BILLSTATUS-{name}.xml", changes=True
    )
    file = client.get(status)
    listed, law = _read_status(file, name) if file else ([], None)
    guessed = ["enr"] if law else []
    if not listed or congress < FIRST_BULK:
        guessed = _USUAL_VERSIONS[bill_type[0]]
    codes = [version] if version else dict.fromkeys(listed + guessed)
    wanted = [
        plan_package(f"BILLS-{name}{code}", required=bool(version) or code in listed)
        for code in codes
        if code != LAW
    ]
    if law and version in (None, LAW):
        wanted.append(
            plan_law(law_id(law), required=False)
        )  # It is printed weeks after it is signed.
    if file:
        wanted.append(Wanted(f"the status of {name}", (status,)))
    return [Batch(wanted)]


def plan_congress(client: Client, congress: int, problems: list[str]) -> list[Batch]:
    """All bills and their statuses. Before the bulk data begins, text by text, with the laws."""
    types = BILL_TYPES.split("|")
    folders = [f"BILLSTATUS/{congress}/{kind}" for kind in types if congress >= FIRST_STATUSES]
    texts: list[Wanted] = []
    if congress >= FIRST_BULK:
        folders += [f"BILLS/{congress}/{session}/{kind}" for session in (1, 2) for kind in types]
    elif congress >= FIRST_TEXTS:
        packages, missing = sitemap_packages(client, "BILLS", congress)
        problems += [
            changed_site(f"its sitemap of the bills of {year}", "each bill that you need")
            for year in missing
        ]
        texts = [plan_package(package) for package in sorted(packages, key=natural_order)]
        texts += _laws(client, congress)
    bulk = [wanted for folder in folders for wanted in bulk_files(client, folder)]
    if not texts and not bulk:
        raise UnknownName(
            f"govinfo lists no bills or laws of Congress {congress}. Its bills begin with the "
            f"{FIRST_TEXTS}rd."
        )
    starts = range(0, len(texts), _TEXTS_PER_IMPORT)
    return [*(Batch(texts[start : start + _TEXTS_PER_IMPORT]) for start in starts), Batch(bulk)]


def _laws(client: Client, congress: int) -> list[Wanted]:
    """Where a sitemap is missing, the numbers are tried in turn."""
    packages, missing = sitemap_packages(client, "PLAW", congress)
    if not missing:
        return [plan_package(package) for package in sorted(packages, key=natural_order)]
    laws, last_found = [], 0
    for number in range(1, _MOST_LAWS):
        if number > last_found + _MISSING_LAWS_IN_A_ROW:
            break
        law = plan_law(LawId(congress, number), required=False)
        offers = (client.offer(remote, patiently=True) for remote in law.remotes)
        if offer := next(filter(None, offers), None):
            laws.append(law._replace(size=offer.size))
            last_found = number
    return laws


def _read_status(file: Path, name: str) -> tuple[list[str], str | None]:
    try:
        text = read_text(file)
        law = read_billstatus(as_xml(text)).law
    except InputError as error:
        file.unlink()
        raise DownloadError(f"the status of {name}: {error}") from None
    return re.findall(rf"BILLS-{name}({VERSION_CODE})\b", text), law
