"""Stored names as a reader who has never used lawgit would write them."""

import re

from lawgit.model.dates import iso_date, printed_date
from lawgit.model.laws import BillId, LawId

BILL_TYPES = {
    "hr": "H.R.", "hres": "H. Res.", "hjres": "H.J. Res.", "hconres": "H. Con. Res.",
    "s": "S.", "sres": "S. Res.", "sjres": "S.J. Res.", "sconres": "S. Con. Res.",
}  # fmt: skip
# The Government Publishing Office's codes. Most are a stage and a chamber's letter.
_VERSIONS = {
    "enr": "enrolled",
    "renr": "re-enrolled",
    "law": "as enacted",
    "pp": "public print",
    "pap": "printed as passed",
    "as": "Senate amendment ordered printed",
    "sc": "sponsor changed",
    "sas": "sponsors added in Senate",
    "rhuc": "returned to House",
    "pwah": "printed with House amendment",
}
_STAGES = {
    "i": "introduced in {}",
    "r": "reported in {}",
    "e": "engrossed in {}",
    "ea": "engrossed {} amendment",
    "rea": "re-engrossed {} amendment",
    "rf": "referred in {}",
    "rd": "received in {}",
    "pc": "placed on {} calendar",
    "at": "agreed to in {}",
    "cp": "considered and passed in {}",
    "rc": "referral changed in {}",
    "rt": "referred to {} committee",
    "ri": "referred with instructions in {}",
    "ra": "referred with amendments in {}",
    "cd": "{} committee discharged",
    "fp": "failed passage in {}",
    "lt": "laid on table in {}",
    "ip": "indefinitely postponed in {}",
    "op": "ordered printed in {}",
    "hd": "held at {} desk",
    "as": "sponsors added in {}",
}
_CHAMBERS = {"h": "House", "s": "Senate"}
_SMALL_WORDS = frozenset("a an and as at by for from in of on or the to with".split())


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def spelled_id(name: BillId | LawId) -> str:
    """`H.R. 83 (113th)`, `Pub. L. 111-148`, `Act of Aug. 14, 1935, ch. 531`."""
    if isinstance(name, BillId):
        return f"{BILL_TYPES[name.type]} {name.number} ({ordinal(name.congress)})"
    if name.congress:
        return f"{'Priv.' if name.is_private else 'Pub.'} L. {name.congress}-{name.number}"
    if name.date:
        day = printed_date(name.date) if iso_date(*name.date.split("-")) else name.date
        return f"Act of {day}, ch. {name.number}"
    return "Revised Statutes"


def spelled_version(code: str) -> str:
    """`engrossed House amendment, no. 2 (eah2)`. An unknown code stays as it is."""
    match = re.fullmatch(r"([a-z]+)(?:(\d)(s)?)?", code)
    letters, number, is_star_print = match.groups() if match else ("", "", "")
    words = _VERSIONS.get(letters)
    if not words and letters[:-1] in _STAGES and letters[-1] in _CHAMBERS:
        words = _STAGES[letters[:-1]].format(_CHAMBERS[letters[-1]])
    if not words or code == "law":
        return words or code
    repeat = ", star print" if is_star_print else f", no. {number}" if number else ""
    return f"{words}{repeat} ({code})"


def in_title_case(heading: str) -> str:
    """For a heading that is all in capitals, as those of titles and chapters are."""
    if not heading.isupper():
        return heading

    def word(match: re.Match[str]) -> str:
        if re.fullmatch(r"[IVX]+|[^AEIOUY]{2,}|(?:[A-Z]\.)+[A-Z]", match[0]):
            return match[0]
        is_small = match.start() and match[0].lower() in _SMALL_WORDS
        return match[0].lower() if is_small else match[0].capitalize()

    return re.sub(r"(?:[A-Z]\.)+[A-Z]|[^\W\d]+(?:’\w+)?", word, heading)
