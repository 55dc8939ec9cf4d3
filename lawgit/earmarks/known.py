"""Lists of known earmarks, such as OMB's, and the documents that they cite."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from lawgit.earmarks.documents import Document, congress_for
from lawgit.earmarks.matching import Texts
from lawgit.model.typography import single_spaced
from lawgit.readers.records import Column, Record, read_records

_SHORT = (
    "short_description",
    "earmark_short_description",
    "project",
    "project_name",
    "description",
)
_FULL = ("earmark_description", "full_description", "purpose")
_RECIPIENT = ("recipient", "recipient_name")
_YEAR = ("enacted_year", "fiscal_year", "year")
_IDS = ("earmark_id", "earmark_code", "id")
# OMB cites each stage apart: House and Senate, committee and floor, then conference.
_STAGES = [
    f"{stage}{f}_cttn_reference_name" for stage in "hc hf sc sf c".split() for f in ("_f", "")
]
_CITES = (*_STAGES, "citation_reference", "citation", "document")
_COLUMNS = {name: Column((name,)) for name in _SHORT + _FULL + _RECIPIENT + _YEAR + _IDS + _CITES}
_COLUMNS["project or description"] = Column(_SHORT + _FULL, required=True)
_CITATION = re.compile(
    r"(?i)\b(?P<chamber>h|s)(?:ouse|enate|\.)? ?(?:conf(?:erence|\.)? ?)?"
    r"(?:rep(?:or)?t|rpt|rep)\.? ?"
    r"(?:no\. ?)?(?P<report>\d+[-–]\d+)"
    r"|\bcrpt-(?P<congress>\d+)(?P<letter>[hs])rpt(?P<number>\d+)"
    r"|\b(?:p\.? ?l\.?|pub(?:lic|\.)? ?l(?:aw|\.)?) ?(?:no\. ?)?(?P<law>\d+[-–]\d+)"
    r"|(?<![\w.])(?P<bill>(?:h\.? ?r|[hs]\.? ?j\.? ?res|s)\.? ?\d+)\b(?![-–]\d)"
)


class Known(NamedTuple):
    id: str
    texts: Texts
    fiscal_year: int | None
    cites: frozenset[str]


def read_known(path: Path) -> list[Known]:
    """One record an earmark: OMB repeats an earmark's row for each sponsor and recipient."""
    groups = defaultdict(list)
    for number, row in enumerate(read_records(path, _COLUMNS), 1):
        code = row["earmark_code"] and f"{row['earmark_code']} {_first([row], _SHORT)}"
        groups[row["earmark_id"] or code or row["id"] or str(number)].append(row)
    records = []
    for key, rows in groups.items():
        short, full, recipient, year = (
            _first(rows, names) for names in (_SHORT, _FULL, _RECIPIENT, _YEAR)
        )
        fiscal_year = int(digits[0]) if (digits := re.search(r"\d{4}", year)) else None
        cited = " ; ".join(single_spaced(row[name]) for row in rows for name in _CITES)
        records.append(
            Known(key, (short, full, recipient), fiscal_year, frozenset(citations(cited)))
        )
    return records


def _first(rows: list[Record], names: tuple[str, ...]) -> str:
    return single_spaced(next((row[name] for row in rows for name in names if row[name]), ""))


def citations(text: str) -> list[str]:
    """Reports, laws and bills, each in one spelling: hrpt110-434, pl110-161, hr2764."""
    names = []
    for cite in _CITATION.finditer(text):
        if cite["report"]:
            name = f"{cite['chamber']}rpt{cite['report']}"
        elif cite["number"]:
            name = f"{cite['letter']}rpt{cite['congress']}-{cite['number']}"
        else:
            name = f"pl{cite['law']}" if cite["law"] else re.sub("[. ]", "", cite["bill"])
        names.append(name.lower().replace("–", "-"))
    return names


def names_of(document: Document) -> set[str]:
    """What a list may call it: its own number, and the bill that it is or accompanies."""
    title = document.title_page
    names = citations(title)
    bills = [name for name in names if "-" not in name]
    own = citations(f"{Path(document.name).stem} {title[:200]}")
    if number := re.search(r"(?i)(house of rep|senate).{0,80}?\b(\d{2,3}-\d+)\b", title[:400]):
        own.append(f"{number[1][0].lower()}rpt{number[2]}")
    return {*own, *bills[:1]}


def cites(record: Known, document: Document, names: set[str]) -> bool:
    """A record that cites nothing readable may be in any document of its year."""
    if not record.cites:
        years = {record.fiscal_year, document.fiscal_year}
        return None in years or len(years) == 1
    congress = record.fiscal_year and congress_for(record.fiscal_year)
    # Bill numbers begin again in each Congress, and a year's bill may pass early in the next.
    is_contemporary = not congress or document.congress in (None, congress, congress + 1)
    return any("-" in name or is_contemporary for name in record.cites & names)
