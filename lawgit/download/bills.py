"""Where bills, laws and committee reports are, at govinfo."""

import json
import re
from pathlib import Path

from lawgit.download.client import Client, Remote
from lawgit.download.plan import GOVINFO, Batch, Wanted
from lawgit.errors import DownloadError, InputError, UnknownName
from lawgit.model.bills import LAW
from lawgit.model.names import BILL_ID, BILL_TYPES, VERSION_CODE
from lawgit.readers.bill_metadata import read_billstatus
from lawgit.readers.files import Source

# Tried where no status lists the versions, or for a Congress whose lists are incomplete.
_USUAL_VERSIONS = {
    "h": "ih rh eh rds rfs pcs rs eas eah pp enr".split(),
    "s": "is pcs rs es ats rfh rh eah eas enr".split(),
}
_FIRST_BULK_CONGRESS = 113
_MISSING_LAWS_IN_A_ROW = 3


def plan_law(name: str, required: bool = True) -> Wanted:
    congress, number = re.findall(r"\d+", name)
    package = f"PLAW-{congress}{'publ' if name.startswith('PL') else 'pvtl'}{number}"
    return Wanted(name, _renditions(package, "uslm"), required)


def plan_bill(client: Client, name: str, version: str | None) -> Batch:
    """Every version, or one, with the bill's status and the law that it became."""
    congress, bill_type, _ = re.findall(BILL_ID, name)[0]
    status = Remote(
        f"{GOVINFO}/bulkdata/BILLSTATUS/{congress}/{bill_type}/BILLSTATUS-{name}.xml", changes=True
    )
    file = client.get(status)
    listed, law = _read_status(file, name) if file else ([], None)
    guessed = ["enr"] * bool(law)
    if not listed or int(congress) < _FIRST_BULK_CONGRESS:
        guessed = _USUAL_VERSIONS[bill_type[0]]
    codes = [version] if version else dict.fromkeys(listed + guessed)
    wanted = [
        Wanted(
            name + code, _renditions(f"BILLS-{name}{code}", "xml"), bool(version) or code in listed
        )
        for code in codes
        if code != LAW
    ]
    if law and version in (None, LAW):
        wanted.append(plan_law(law, required=False))  # It is printed weeks after it is signed.
    return Batch(wanted + [Wanted(f"the status of {name}", (status,))] * bool(file))


def plan_congress(client: Client, congress: int) -> Batch:
    """All bills and their statuses. Before the bulk data begins: the statuses, and the laws."""
    wanted: list[Wanted] = []
    for bill_type in BILL_TYPES.split("|"):
        for folder in (f"BILLS/{congress}/1", f"BILLS/{congress}/2", f"BILLSTATUS/{congress}"):
            wanted += _listed(client, f"{folder}/{bill_type}")
    if congress < _FIRST_BULK_CONGRESS:
        number = last_found = 0
        while (number := number + 1) <= last_found + _MISSING_LAWS_IN_A_ROW:
            law = plan_law(f"PL{congress}-{number}")
            sizes = (client.size(remote) for remote in law.remotes)
            if (size := next((size for size in sizes if size is not None), None)) is not None:
                wanted.append(law._replace(size=size, required=False))
                last_found = number
    if not wanted:
        raise UnknownName(f"govinfo has no bills or laws of Congress {congress}.")
    return Batch(wanted)


def plan_report(package: str) -> Wanted:
    return Wanted(package, _renditions(package, "")[1:], save_as=Path(f"{package}.htm"))


def _renditions(package: str, xml_folder: str) -> tuple[Remote, ...]:
    base = f"{GOVINFO}/content/pkg/{package}"
    return Remote(f"{base}/{xml_folder}/{package}.xml"), Remote(
        f"{base}/html/{package}.htm", rb"(?i)<pre"
    )


def _read_status(file: Path, name: str) -> tuple[list[str], str | None]:
    source = Source(str(file), file.stat().st_size)
    try:
        law = read_billstatus(source).law
    except InputError as error:
        file.unlink()
        raise DownloadError(f"the status of {name}: {error}") from None
    codes = re.findall(rf"BILLS-{name}({VERSION_CODE})\b".encode(), source.read())
    return [code.decode() for code in codes], law


def _listed(client: Client, folder: str) -> list[Wanted]:
    """A bulk folder's files, or the one zip that holds them all."""
    listing = Remote(f"{GOVINFO}/bulkdata/json/{folder}", changes=True)
    file = client.get(listing)
    try:
        entries = json.loads(file.read_bytes())["files"] if file else []
        sizes = {entry["link"].rpartition("/")[2]: int(entry.get("size") or 0) for entry in entries}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise DownloadError(f"{client.address(listing)} is not a listing as expected.") from None
    names = [name for name in sizes if re.fullmatch(r"BILL[\w-]+\.(?:xml|zip)", name)]
    zips = [name for name in names if name.endswith(".zip")]
    changes = bool(zips) or "STATUS" in folder
    return [
        Wanted(
            name,
            (Remote(f"{GOVINFO}/bulkdata/{folder}/{name}", None, changes),),
            size=None if zips else sizes[name],
        )
        for name in zips or names
    ]
