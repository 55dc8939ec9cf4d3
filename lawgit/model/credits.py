"""The laws that source credits and amendment notes name."""

import re

from lawgit.model.dates import WRITTEN_DATE, written_dates
from lawgit.model.textform import LABEL

_LAW = re.compile(rf"Pub\. ?L\. (\d{{1,3}})-(\d+)|({WRITTEN_DATE}), ch\. (\d+)")
_NOTE_TARGET = re.compile(
    r"(?:\d{4}—)?(?:(?:Subsecs?|Pars?|Subpars?|Cls?|Subds?)\. ((?:\(|\[)[^.]*)\.|(?=Pub\. L\.|"
    r"Act ))"
)


def cited_laws(text: str) -> list[str]:
    """`PL111-148`; an Act from before 1957 by date and chapter, `1935-08-14:ch531`."""
    laws = []
    for match in _LAW.finditer(text):
        if match[1]:
            laws.append(f"PL{match[1]}-{match[2]}")
        else:
            laws += [f"{date}:ch{match[7]}" for date in written_dates(match[3])]
    return list(dict.fromkeys(laws))


def laws_gained(old_credit: str, new_credit: str) -> list[str]:
    old_entries = set(old_credit.split(";"))
    new = cited_laws(";".join(entry for entry in new_credit.split(";") if entry not in old_entries))
    return [law for law in new if not _cites(old_credit, law)]


def _cites(credit: str, law: str) -> bool:
    may_cite = law[0] != "P" or law[2:] in credit  # Spares most searches of a long credit.
    return may_cite and law in cited_laws(credit)


def laws_since(text: str, year: int) -> list[str]:
    """The cited laws that can date from `year` or later."""
    return [law for law in cited_laws(text) if last_year(law) >= year]


def last_year(law: str) -> int:
    """The year of an old Act, or the one in which a public law's Congress ended."""
    return 1789 + 2 * int(law[2:].partition("-")[0]) if law[0] == "P" else int(law[:4])


def enacting_laws(credit: str) -> list[str]:
    """The law that wrote the section: the one that added it, else the first in the credit."""
    first_entry = credit.partition(";")[0]
    return cited_laws(first_entry.rpartition("as added")[2])[:1]


def origin(credit: str) -> str:
    """The credit's first law and its section, which stay with a section when it is renumbered."""
    first_entry = credit.partition(";")[0].replace("formerly", "")
    section = re.search(r"§ ([\w-]+)", first_entry)
    return " ".join(cited_laws(first_entry)[:1] + ([section[1]] if section else []))


def amendment_notes(notes: str) -> list[tuple[str, list[str]]]:
    """(law, the provisions that it touched) for each entry under "Amendments", newest first.

    An entry that names no provision has none listed: it may have touched any.
    """
    entries: list[tuple[str, list[str]]] = []
    paths: list[str] = []
    in_amendments = False
    for line in notes.split("\n"):
        if not line.startswith(" "):
            in_amendments = line.lower() == "amendments"
        elif in_amendments and (match := _NOTE_TARGET.match(line := line.strip())):
            if match[1] or line[0].isdigit():  # A bare "Pub. L. …" goes on with the entry above.
                paths = _named_paths(match[1] or "")
            entries += [(law, paths) for law in cited_laws(line[match.end() :])[:1]]
    return entries


def _named_paths(target: str) -> list[str]:
    """`(b)(4), (5)` is (b)(4) and (b)(5); `(c) to (e)` is (c), (d) and (e)."""
    paths: list[list[str]] = []
    for joiner, chain in re.findall(rf"(to )?((?:{LABEL})+)", target):
        labels = re.findall(LABEL, chain)
        if paths:
            previous = paths[-1]
            alike = [i for i, label in enumerate(previous) if _kind(label) == _kind(labels[0])]
            roman = re.fullmatch(r"\((?:[ivx]+|[IVX]+)\)", labels[0])
            stem = previous[: alike[-1 if roman else 0]] if alike else previous[:-1]
            if joiner and len(previous) > len(stem):
                paths += [[*stem, label] for label in _between(previous[len(stem)], labels[0])]
            labels = stem + labels
        paths.append(labels)
    return ["".join(path) for path in paths]


def _kind(label: str) -> tuple[bool, bool]:
    return label[1].isdigit(), label[1].isupper()


def _between(first: str, last: str) -> list[str]:
    low, high = first.strip("()"), last.strip("()")
    if low.isdigit() and high.isdigit():
        return [f"({number})" for number in range(int(low) + 1, int(high))]
    numerals = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
    numerals = [numeral.upper() for numeral in numerals] if low.isupper() else numerals
    if low in numerals and high in numerals:
        return [f"({n})" for n in numerals[numerals.index(low) + 1 : numerals.index(high)]]
    return [f"({chr(code)})" for code in range(ord(low[0]) + 1, ord(high[0]))]
