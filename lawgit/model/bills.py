"""Bills and laws: what is known of them, the order of their versions, their sections' names."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lawgit.model.counts import Counts, count
from lawgit.model.dates import Dates, best_date, congress_start
from lawgit.model.laws import stored_id
from lawgit.model.sections import Level, Outline, Section, placed_sections
from lawgit.model.sources import FIRST_READER
from lawgit.model.textform import split_outline, split_section

LAW = "law"  # The version code of a law's own text.
DRAFT = "draft"  # That of a file which does not say which bill it is. It is never stored.
# Kinds of version: the bill's text, page-and-line edits to it, or a text that breaks off.
TEXT, AMENDMENTS, INCOMPLETE = "text", "amendments", "incomplete"
PREAMBLE = "Preamble"  # The heading given to the long title and the recitals.

# Stages in the chamber of origin and in the other one, with the chamber's letter left off.
_OWN_STAGES = "i ip as sc ri rt rf rd rc rh rs r pc cp at cd lt fp op e".split()
_OTHER_STAGES = "rd rf ri rt rc r pc cp at cd lt fp".split()
_SHORT_TITLE = re.compile(
    r"[Tt]his (?:Act|joint resolution) may be (?:cited|referred to) as (?:the )?“(.+?)”"
)


class Vote(NamedTuple):
    """A chamber's vote on the bill itself: passage, the other's amendment, a conference report."""

    date: str
    chamber: str  # "house" or "senate"
    passed: bool


class Status(NamedTuple):
    """What a metadata file says of a bill. Of several, the most lately updated is kept."""

    updated: str = ""
    title: str = ""
    sponsor: str = ""
    cosponsors: tuple[str, ...] = ()
    votes: tuple[Vote, ...] = ()


@dataclass
class VersionSource:
    tree: str
    format: str
    kind: str
    sponsor: str = ""
    commit: str = ""
    reader: int = FIRST_READER


@dataclass
class BillRecord:
    """A bill, or a law, whose only version is `law`. `link` is the bill's law or the law's bill."""

    name: str
    link: str | None = None
    status: Status = field(default_factory=Status)
    dates: dict[str, Dates] = field(default_factory=dict)
    versions: dict[str, VersionSource] = field(default_factory=dict)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "BillRecord":
        updated, title, sponsor, cosponsors, votes = data["status"]
        status = Status(updated, title, sponsor, tuple(cosponsors), tuple(Vote(*v) for v in votes))
        versions = {code: VersionSource(**source) for code, source in data["versions"].items()}
        return cls(data["name"], data["link"], status, data["dates"], versions)


class DatedVersion(NamedTuple):
    code: str
    date: str
    estimated: bool
    source: VersionSource


class BillSection(NamedTuple):
    """`path` names the section within its bill: `630`, `E/630`, or a slug of its headings."""

    path: str
    levels: tuple[Level, ...]
    section: Section


class StoredSection(NamedTuple):
    path: str
    number: str
    heading: str
    start: int  # Of its indented lines, in the stored text of its bill.
    end: int


def stage(bill: str, code: str) -> tuple[int, int, str]:
    """Where a version usually falls in a bill's life."""
    if code in ("enr", "renr", LAW):
        return 9, ("enr", "renr", LAW).index(code), code
    letters, repeat = re.findall(r"([a-z]+)(\d*)", code)[0]
    own = letters.endswith("h" if re.match(r"\d+h", bill) else "s")
    step = letters[:-1]
    if step in ("ea", "rea") or letters in ("pp", "pap"):
        return 3, 2 * int(repeat or 1) + own, code
    stages = _OWN_STAGES if own else _OTHER_STAGES
    return 1 if own else 2, stages.index(step) if step in stages else len(stages), code


def version_history(bill: BillRecord, law: BillRecord | None = None) -> list[DatedVersion]:
    """Versions by date, then stage, with the enrolled bill and the law last.

    An undated version goes where its stage puts it, and takes a neighbour's date as an estimate.
    """
    sources = {**bill.versions, **(law.versions if law else {})}
    dates = {code: best_date(bill.dates.get(code, {}))[0] for code in sources}
    enacted = best_date(bill.dates.get(LAW, {}))[0]
    if law:
        enacted = best_date(law.dates.get(LAW, {}))[0] or enacted
    if LAW in sources:
        dates[LAW] = enacted
    stages = {code: stage(bill.name, code) for code in sources}

    def place(code: str) -> tuple[bool, str, tuple[int, int, str]]:
        earlier = [dates[other] or "" for other in sources if stages[other] < stages[code]]
        final = stages[code][0] == 9
        return final, "" if final else dates[code] or max(earlier, default=""), stages[code]

    history: list[DatedVersion] = []
    first_known = min(
        filter(None, dates.values()), default=congress_start(stored_id(bill.name).congress)
    )
    for code in sorted(sources, key=place):
        date, floor = dates[code], history[-1].date if history else first_known
        if code == "enr" and (not date or date < floor):  # Its printed date can be a year early.
            events = [vote.date for vote in bill.status.votes] or [enacted or ""]
            date, floor = None, max(floor, *events)
        history.append(DatedVersion(code, date or floor, not date, sources[code]))
    return history


def short_title(stored: str) -> str:
    """The name that a bill's stored text gives itself, if any."""
    title = _SHORT_TITLE.search(stored[:20000])
    return title[1].rstrip(".") if title else ""


def printed_counts(stored: str) -> Counts:
    """The counts of a bill's stored text, without the marks of the text form."""
    return count(re.sub(r"(?m)\n(?:#+ |¶(?: Preamble$)?)", "\n", f"\n{stored}"))


def named_sections(outline: Outline) -> list[BillSection]:
    """Each section under the shortest path that tells it apart: its division, then its title."""
    placed = list(placed_sections(outline))
    names = [s.number or _slug(s.heading) or "text" for _, s in placed]
    paths = names
    for kinds in (("division",), ("division", "title")):
        repeats = Counter(paths)
        paths = [
            "/".join([*level_numbers(levels, kinds), name]) if repeats[path] > 1 else path
            for (levels, _), name, path in zip(placed, names, paths, strict=True)
        ]
    seen: Counter[str] = Counter()
    named = []
    for (levels, section), path in zip(placed, paths, strict=True):
        seen[path] += 1
        named.append(
            BillSection(path + (f"~{seen[path]}" if seen[path] > 1 else ""), levels, section)
        )
    return named


def stored_sections(stored: str) -> list[StoredSection]:
    """The sections of a bill's stored text, without the cost of parsing their lines.

    Not the long title and recitals, nor headings that have no text.
    """
    outline: Outline = []
    spans = []
    end = 0
    for item in split_outline(stored):
        if isinstance(item, Level):
            outline.append(item)
        else:
            number, heading, body, _ = split_section(item)
            start = stored.index(item, end) + item.find("\n") + 1
            outline.append(Section(number, heading))
            spans.append((start, end := start + len(body)))
    return [
        StoredSection(path, section.number, section.heading, start, end)
        for (path, _, section), (start, end) in zip(named_sections(outline), spans, strict=True)
        if start < end and section[:2] != ("", PREAMBLE)
    ]


def level_numbers(levels: tuple[Level, ...], kinds: tuple[str, ...] | None = None) -> list[str]:
    labels = (level.label.partition(" ") for level in levels)
    return [number for kind, _, number in labels if kinds is None or kind.lower() in kinds]


def _slug(heading: str) -> str:
    without_asides = re.sub(r"\([^)]*\)", "", heading.lower())
    return "-".join(re.findall(r"[a-z0-9]+", without_asides)[-12:])
