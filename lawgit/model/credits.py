"""Source credits: the laws that they name, and where a section comes from."""

import re
from functools import lru_cache
from typing import NamedTuple

from lawgit.model.dates import WRITTEN_DATE, written_dates
from lawgit.model.labels import label_range, same_series
from lawgit.model.laws import REVISED_STATUTES, LawId
from lawgit.model.numbering import SECTION_NUMBER
from lawgit.model.textform import LABEL

_NUMBERED_LAW = re.compile(r"Pub\. ?L\. (\d{1,3})-(\d+)")  # Alone, it is found many times quicker.
LAW = rf"{_NUMBERED_LAW.pattern}|({WRITTEN_DATE}) ?, ch\. (\d+)"
_ANY_LAW = re.compile(LAW)
_LEVEL = r"\b(div(?:\.|ision)|title|pt\.|part) (\w+)"
_LEVEL_KINDS = {"div.": "division", "pt.": "part"}
_PART = r" ?((?:\([^()]*(?:\([^()]*\)[^()]*)*\)|(?:-|, )(?=\()|\[part\])*)"


class Origin(NamedTuple):
    """Where a section stands in the Act that it belongs to, by the first entry of its credit.

    `levels` are like `division A` and `title III`; an Act that is itself a section of a law has
    that section among them, as `§ 101(f)`. `part` is set where the Code's section is only that much
    of the Act's: `(a)`, `(a)-(c)` or `(par.)`.
    """

    law: LawId | None = None  # None too where a law put the section straight into a title.
    levels: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()  # Several where the editors joined them.
    part: str = ""
    former: tuple[str, ...] = ()  # The numbers that it had before.
    added_by: LawId | None = None

    @property
    def section(self) -> str:
        return self.sections[0] if self.sections else ""


def cited_laws(text: str) -> list[LawId]:
    """Each once, in the order of the text."""
    found = (_ANY_LAW if ", ch. " in text else _NUMBERED_LAW).finditer(text)
    return list(dict.fromkeys(filter(None, map(matched_law, found))))


def matched_law(match: re.Match[str]) -> LawId | None:
    """The law in a match of a pattern that opens with `LAW`; None for a date that never was."""
    if match[1]:
        return LawId(int(match[1]), int(match[2]))
    return next((LawId(number=int(match[7]), date=date) for date in written_dates(match[3])), None)


def laws_gained(old_credit: str, new_credit: str) -> list[LawId]:
    old_entries = set(old_credit.split(";"))
    new = cited_laws(";".join(entry for entry in new_credit.split(";") if entry not in old_entries))
    return [law for law in new if not _cites(old_credit, law)]


def _cites(credit: str, law: LawId) -> bool:
    # The mark spares most searches of a long credit.
    mark = f"{law.congress}-{law.number}" if law.congress else ", ch. "
    return any(mark in entry and law in cited_laws(entry) for entry in credit.split(";"))


def laws_since(text: str, year: int) -> list[LawId]:
    """The cited laws that can date from `year` or later."""
    return [law for law in cited_laws(text) if law.last_year >= year]


def enacting_laws(credit: str) -> list[LawId]:
    """The law that wrote the section: the one that added it, else the first in the credit."""
    first_entry = credit.partition(";")[0]
    return cited_laws(first_entry.rpartition("as added")[2])[:1]


@lru_cache(maxsize=1 << 14)
def birthmark(credit: str) -> str:
    """The credit's first law and its first section, which a section keeps wherever it moves."""
    first_entry = credit.partition(";")[0]
    section = re.findall(r"§ ([\w-]+)", first_entry)
    return " ".join(map(str, cited_laws(first_entry)[:1] + section[:1]))


def read_origin(credit: str) -> Origin:
    return _read_first_entry(credit.partition(";")[0].lstrip("( "))


@lru_cache(maxsize=1 << 14)  # Editions of a title share nearly all their first entries.
def _read_first_entry(entry: str) -> Origin:
    place, _, addition = entry.partition("as added")
    named = re.match(LAW, place)
    law = matched_law(named) if named else REVISED_STATUTES if place.startswith("R.S.") else None
    place = re.split(
        r", (?:[A-Z]\w+\.? \d+, \d{4}|\d+A? Stat\.|as )", place[named.end() if named else 0 :]
    )[0]
    present, *earlier = place.split("formerly")
    if "§" not in present and earlier:  # "title XXV, formerly title XV, § 2510"
        present += "".join(earlier.pop(0).partition("§")[1:])
    levels, sections, part = read_place(present)
    former = tuple(number for words in earlier for number in read_place(words)[1])
    return Origin(law, levels, sections, part, former, next(iter(cited_laws(addition)), None))


def read_place(words: str) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """The levels, sections and part in `div. A, § 101(f) [title IV, § 402(a)]` or `§ 2[3]`."""
    levels = []
    # Brackets after a section hold a place in the Act that this section enacts.
    while nested := re.search(r"§ (\w+(?:\(\w+\))*) ?\[+(?=\d|§|title|div)", words):
        levels += [*_levels(words[: nested.start()]), f"§ {nested[1]}"]
        words = re.sub(r"^(?=\d)", "§ ", words[nested.end() :])
    before, _, after = words.partition("§")
    levels += _levels(before)
    if after.startswith("§"):
        listed = re.sub(r"\(\w+\)", "", after).replace("-", " ").partition("Stat")[0]
        numbers = re.findall(r"\d[\w.]*\b", listed.partition("title")[0])
        if span := re.match(r"§ (\d{1,4})-(\d{1,4})\b", after):
            numbers += map(str, range(int(span[1]) + 1, min(int(span[2]), int(span[1]) + 50)))
        return tuple(levels), tuple(numbers), "(part)" if "(" in after else ""
    section = re.match(rf" ?({SECTION_NUMBER}){_PART}", after)
    return tuple(levels), (section[1],) if section else (), section[2] if section else ""


def _levels(words: str) -> list[str]:
    return [
        f"{_LEVEL_KINDS.get(kind, kind)} {number}" for kind, number in re.findall(_LEVEL, words)
    ]


def named_paths(target: str) -> list[str]:
    """`(b)(4), (5)` is (b)(4) and (b)(5); `(c) to (e)` is (c), (d) and (e)."""
    return ["".join(labels) for labels in named_labels(target)]


def named_labels(target: str, roman: bool = False) -> list[tuple[str, ...]]:
    """The labels of each path. With `roman`, an outermost (i) is a clause, not a subsection."""
    paths: list[tuple[str, ...]] = []
    for joiner, chain in re.findall(rf"(to |through |(?<=\))-)?((?:{LABEL})+)", target):
        labels = tuple(re.findall(LABEL, chain))
        if paths:
            previous = paths[-1]
            stem = previous[: _level_of(labels, previous)]
            if joiner and len(previous) > len(stem):
                between = label_range(previous[len(stem)], labels[0], roman or len(stem) > 1)[1:-1]
                paths += [(*stem, label) for label in between]
            labels = stem + labels
        paths.append(labels)
    return paths


def _level_of(labels: tuple[str, ...], previous: tuple[str, ...]) -> int:
    """The level of the path before at which these labels go on."""
    alike = [i for i, label in enumerate(previous) if same_series(label, labels[0])]
    if not alike:
        return len(previous) - 1
    # In "(h)(1)(A)(ii), (i)(2)" the second is a subsection, since a paragraph follows it.
    is_subsection = labels[0] == "(i)" or (labels[1:] and labels[1][1].isdigit())
    return alike[0 if is_subsection else -1]
