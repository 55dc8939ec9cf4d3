"""From a typed name to the title, sections, bill or law that it means."""

from typing import NamedTuple

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.history.editions import find_edition, find_title
from lawgit.model.bills import AMENDMENTS, INCOMPLETE, BillSection, level_numbers, named_sections
from lawgit.model.labels import further_labels
from lawgit.model.names import (
    BillName,
    SectionName,
    TitleName,
    compact,
    covers,
    is_law,
    natural_order,
    parse_name,
    section_name,
    split_point,
)
from lawgit.model.sections import Section, provision_paths
from lawgit.store.records import Bill, Edition, Observation, Span, Version
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

_NOT_THE_TEXT = {
    AMENDMENTS: "a list of page-and-line amendments, not the bill's text",
    INCOMPLETE: "only a part of the text: its source is cut short",
}


class TitleTarget(NamedTuple):
    edition: Edition
    observation: Observation


class SectionTarget(NamedTuple):
    """`spans` has two items where two sections share the number."""

    edition: Edition
    observation: Observation
    spans: list[Span]
    provision: str

    @property
    def entries(self) -> list[Entry]:
        return [span.entry for span in self.spans]


class BillTarget(NamedTuple):
    """`name` is the law's where a law was asked for. `section` is the path that was typed."""

    name: str
    bill: Bill
    version: Version
    section: str | None

    @property
    def caveat(self) -> str | None:
        """Why this version is not the bill's whole text, if it is not."""
        reason = _NOT_THE_TEXT.get(self.version.kind)
        return reason and f"{self.name}@{self.version.code} is {reason}"


Target = TitleTarget | SectionTarget | BillTarget


def resolve(repo: Repository, text: str, at: str | None = None, gone: bool = False) -> Target:
    """With `gone`, a section that the edition no longer has is found where it last stood."""
    typed, point = split_point(text)
    name = parse_name(typed)
    if name is None:
        from lawgit.history.short_titles import find_short_title

        words, _, section = typed.partition("/")
        name = BillName(find_short_title(repo, words), None, section or None)
    if isinstance(name, BillName):
        return _bill_target(repo, name, point or name.version)
    edition = find_edition(repo, point or at)
    observation = find_title(repo, name.title, edition)
    if isinstance(name, TitleName):
        return TitleTarget(edition, observation)
    return SectionTarget(
        edition, observation, _find_spans(repo, name, observation, gone), name.provision
    )


def _find_spans(
    repo: Repository, name: SectionName, observation: Observation, gone: bool
) -> list[Span]:
    def current(spans: list[Span]) -> list[Span]:
        return [span for span in spans if span.first <= observation.seq < span.end]

    if spans := current(repo.spans_numbered(name.title, name.number, observation.line)):
        return spans
    held = [
        s for s in repo.spans_of_title(name.title, observation.line) if s.first <= observation.seq
    ]
    alike = [s for s in held if compact(s.entry.number).lower() == name.number.lower()]
    exact = [span for span in alike if span.entry.number == name.number]
    if len(numbers := sorted({span.entry.number for span in current(alike)})) > 1:
        raise AmbiguousName(
            f"{name.number} could be {', '.join(section_name(name.title, n) for n in numbers)}."
        )
    if spans := current(alike) or ((exact or alike)[-1:] if gone else []):
        return spans
    if stubs := [
        s for s in current(held) if " " in s.entry.number and covers(s.entry.number, name.number)
    ]:
        return stubs
    wanted = section_name(name.title, name.number)
    if alike:
        last = repo.observations(name.title)[alike[-1].end - 1].edition
        raise UnknownName(
            f"{wanted} is not in {observation.edition}. Try `{wanted}@{last}`, or its log."
        )
    numbers = sorted(
        {name.number, *(span.entry.number for span in current(held))}, key=natural_order
    )
    place = numbers.index(name.number)
    near = [
        section_name(name.title, n)
        for n in numbers[max(place - 1, 0) : place + 2]
        if n != name.number
    ]
    raise UnknownName(
        f"there is no {wanted} in {observation.edition}."
        + f" Nearest: {', '.join(near)}." * bool(near)
    )


def find_bill(repo: Repository, name: str) -> Bill:
    bill = repo.bill(name)
    if bill is None or not bill.versions:
        raise UnknownName(f"the text of {name} is not held. Get it with `lawgit fetch {name}`.")
    return bill


def find_version(bill: Bill, code: str) -> Version:
    for version in bill.versions:
        if version.code == compact(code).lower():
            return version
    held = ", ".join(version.code for version in bill.versions)
    raise UnknownName(
        f"{bill.name} has no version {code} here, only {held}. "
        f"`lawgit fetch {bill.name}` gets them all."
    )


def _bill_target(repo: Repository, name: BillName, code: str | None) -> BillTarget:
    bill = find_bill(repo, name.bill)
    if code:
        version: Version | None = find_version(bill, code)
    else:
        version = bill.enacted_text if is_law(name.bill) else bill.latest_text or bill.versions[-1]
    if version is None:
        raise UnknownName(
            f"the enacted text of {name.bill} is not held, only earlier versions of {bill.name}. "
            f"Get it with `lawgit fetch {name.bill}`."
        )
    return BillTarget(name.bill, bill, version, name.section)


def bill_sections(repo: Repository, target: BillTarget) -> list[BillSection]:
    """The target's one section, or all the sections of its version."""
    sections = named_sections(repo.bill_outline(target.version))
    if target.section is None:
        return sections
    typed = compact(target.section).lower().replace("§", "")
    *places, last = typed.split("/")
    found = [s for s in sections if compact(s.path).lower() == typed] or [
        s for s in sections if _is_named(s, last) and _lies_in(s, places)
    ]
    names = [f"{target.name}/{section.path}" for section in found]
    if len(found) > 1:
        raise AmbiguousName(
            f"{target.name}/{target.section} could be {', '.join(names[:20])}"
            + ("." if len(names) <= 20 else ", …")
        )
    if not found:
        raise UnknownName(
            f"{target.name}@{target.version.code} has no section {target.section}. "
            f"`lawgit complexity {target.name} --sections` lists them."
        )
    return found


def _is_named(section: BillSection, name: str) -> bool:
    if section.section.number:
        return compact(section.section.number).lower() == name
    return (
        name.replace("-", "") in section.path.rpartition("/")[2].replace("-", "")
        and not name.isdigit()
    )


def _lies_in(section: BillSection, places: list[str]) -> bool:
    numbers = iter(number.lower() for number in level_numbers(section.levels))
    return all(place in numbers for place in places)


def provision_indexes(section: Section, path: str, name: str) -> list[int]:
    """The lines of a provision and of all under it; all lines for an empty path."""
    paths = provision_paths(section.provisions)
    found = [i for i, p in enumerate(paths) if p.startswith(path)] or [
        i for i, p in enumerate(paths) if p.lower().startswith(path.lower())
    ]
    found = found or [
        i
        for i, line in enumerate(section.provisions)
        for label in further_labels(line.line)
        if paths[i].removesuffix(line.label) + label == path
    ]
    if not found and path and section.provisions:
        tops = [p for p in dict.fromkeys(paths) if p.count("(") == 1]
        raise UnknownName(
            f"{name} has no provision {path}." + f" It has {' '.join(tops)}." * bool(tops)
        )
    return found


def narrowed(section: Section, path: str, name: str) -> Section:
    """The section cut down to one provision."""
    if not path:
        return section
    lines = [section.provisions[i] for i in provision_indexes(section, path, name)]
    return section._replace(
        provisions=tuple(line._replace(depth=line.depth - lines[0].depth) for line in lines)
    )
