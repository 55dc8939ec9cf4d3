"""govinfo's two ways of listing what it has: bulk folders, and sitemaps."""

import json
import re

from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.plan import GOVINFO, Wanted, changed_site
from lawgit.errors import DownloadError
from lawgit.model.dates import congress_start


def listed_files(client: Client, folder: str) -> dict[str, int]:
    """The size of each file in a bulk folder, or 0 where none is stated."""
    listing = Remote(f"{GOVINFO}/bulkdata/json/{folder}", changes=True)
    file = client.get(listing)
    try:
        entries = json.loads(file.read_bytes())["files"] if file else []
        return {entry["link"].rpartition("/")[2]: int(entry.get("size") or 0) for entry in entries}
    except (ValueError, LookupError, TypeError, AttributeError):
        client.discard(listing)
        what = f"the listing {client.address(listing)}"
        raise DownloadError(changed_site(what, f"the zip in bulkdata/{folder}")) from None


def bulk_files(client: Client, folder: str) -> list[Wanted]:
    """A bulk folder's bills, or the one zip that holds them all."""
    sizes = listed_files(client, folder)
    names = [name for name in sizes if re.fullmatch(r"BILL[\w-]+\.(?:xml|zip)", name)]
    zips = [name for name in names if name.endswith(".zip")]
    changes = bool(zips) or "STATUS" in folder
    return [
        Wanted(
            name,
            (Remote(f"{GOVINFO}/bulkdata/{folder}/{name}", changes=changes),),
            size=None if zips else sizes[name],
        )
        for name in zips or names
    ]


def sitemap_packages(client: Client, collection: str, congress: int) -> tuple[list[str], list[int]]:
    """A Congress's packages, such as `BILLS-111hr1ih`, and those of its years with no sitemap.

    The sitemaps go by year, and a Congress runs into January of a third.
    """
    first = int(congress_start(congress)[:4])
    packages, missing = [], []
    for year in range(first, first + 3):
        sitemap = Remote(f"{GOVINFO}/sitemap/{collection}_{year}_sitemap.xml", changes=True)
        text = file.read_bytes() if (file := client.get(sitemap)) else b""
        if b"</urlset>" not in text:
            client.discard(sitemap)
            missing += [year] if year < first + 2 else []
        packages += re.findall(rf"/({collection}-{congress}[a-z]+\d+\w*)".encode(), text)
    return sorted({package.decode() for package in packages}), missing
