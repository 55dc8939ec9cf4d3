"""Where the yearly editions of the Code are: at govinfo, title by title."""

import re

from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.plan import GOVINFO, USCODE, Batch, Wanted

FIRST_YEAR = 1994
_LAST_TITLE = 54
# The first edition of each title that was enacted later. Title 53 is reserved.
_ENACTED = {"51": 2010, "52": 2014, "53": 9999, "54": 2014}
# uscode.house.gov had these archives until October 2026. They fill govinfo's gaps on a mirror.
_ARCHIVES = f"{USCODE}/download/annualhistoricalarchives"
_ARCHIVE_LIST = Remote(f"{_ARCHIVES}/downloadxhtml.shtml", rb"XHTML/\d{4}", changes=True)
_TITLE_PAGE = rb"documentid:"


def plan_year(year: str, titles: list[str] | None, required: bool) -> Batch:
    """Some titles, or all. A gap in the whole Code is reported, and is no failure."""
    numbers = titles or [str(number) for number in range(1, _LAST_TITLE + 1)]
    required = required and bool(titles)
    wanted = [
        _title(year, title, required)
        for title in numbers
        if required or _ENACTED.get(title, 0) <= int(year)
    ]
    if not titles:
        others = rf"{year}usc(?!(?:[0-4]\d|5[0-4])\.)\d+a?\.htm$"
        archive = Remote(f"{_ARCHIVES}/XHTML/{year}.zip")
        wanted.append(Wanted(f"the appendices of {year}", (archive,), False, others))
    return Batch(wanted, year)


def years_until(client: Client, year: int) -> list[str]:
    """Those before a year, unless the old list of archives is there to name them."""
    page = client.get(_ARCHIVE_LIST)
    listed = re.findall(rb"XHTML/(\d{4})", page.read_bytes()) if page else []
    return [str(n) for n in sorted(set(map(int, listed))) or range(FIRST_YEAR, year)]


def padded(title: str) -> str:
    return title.zfill(2 + title.endswith("a"))


def _title(year: str, title: str, required: bool) -> Wanted:
    package, archived = f"USCODE-{year}-title{title}", f"{year}usc{padded(title)}.htm"
    remotes = (
        Remote(f"{GOVINFO}/content/pkg/{package}/html/{package}.htm", _TITLE_PAGE),
        Remote(f"{_ARCHIVES}/XHTML/{year}/{archived}", _TITLE_PAGE),
        Remote(f"{_ARCHIVES}/XHTML/{year}.zip"),
    )
    return Wanted(f"title {title} of {year}", remotes, required, re.escape(archived), title=title)
