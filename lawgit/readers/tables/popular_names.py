"""The Law Revision Counsel's table of Acts cited by popular name."""

import re
from collections import defaultdict

from lawgit.errors import InputError
from lawgit.model.dates import numeric_date
from lawgit.model.tables import LAW_NAMES, LawName, table_file
from lawgit.model.typography import unify
from lawgit.readers.documents import ReferenceTable
from lawgit.readers.markup import text_of
from lawgit.readers.tables.classifications import law_name, parse_page

_ENTRY = "popular-name-table-entry"


def read(page: str) -> ReferenceTable:
    laws: dict[str, set[str]] = defaultdict(set)
    other_names = []  # With the entry that each leads to.
    for entry in parse_page(page, "</div>", after=_ENTRY).iterfind(f".//div[@class='{_ENTRY}']"):
        name = unify(text_of(entry.find("p[@class='popular-name']")))
        for line in entry.iterfind("p[@content-type]") if name else ():
            kind, text = line.get("content-type"), unify(text_of(line))
            law = law_name(line.get("t3searchkey", ""), numeric_date(line.get("datekey")))
            if kind == "cite" and law:
                laws[name].add(law)
            elif kind == "see":
                other_names.append((name, re.sub(r"^See (?:the )?", "", text)))
            elif kind == "also-known-as":
                other_names.append((re.sub(r"^Also known as (?:the )?", "", text), name))
    if not laws:
        raise InputError("it lists no popular names. Save popularnames/popularnames.html.")
    # A "See" line can leave off the year.
    by_stem: dict[str, set[str]] = defaultdict(set)
    for name, named in laws.items():
        by_stem[re.sub(r"(?: of|,) \d{4}$", "", name)] |= named
    rows = [LawName(law, name) for name, named in laws.items() for law in named]
    rows += [
        LawName(law, name)
        for name, entry in other_names
        for law in laws.get(entry) or by_stem[entry]
    ]
    return ReferenceTable("popular names", table_file(LAW_NAMES, rows))
