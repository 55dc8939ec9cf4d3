"""From a bill's or law's id to its text, and to a section of that."""

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.bills import BillSection, level_numbers, named_sections
from lawgit.model.laws import BillId, LawId
from lawgit.names.grammar import compact
from lawgit.names.targets import BillTarget
from lawgit.rows import Notice, listed
from lawgit.store.records import Bill, Version
from lawgit.store.repository import Repository


def bill_target(repo: Repository, wanted: BillId | LawId, code: str | None) -> BillTarget:
    """A version of a bill. Without a `code`: a law as enacted, or a bill's last whole text."""
    name = str(wanted)
    notices: list[str] = []
    if isinstance(wanted, BillId) and not wanted.congress:
        name, notices = _newest(repo, wanted)
    bill = repo.bill(name)
    if bill is None or not bill.versions:
        raise UnknownName(not_held(repo, wanted))
    if code:
        version: Version | None = _find_version(bill, code)
    elif isinstance(wanted, BillId):
        version = bill.latest_text or bill.versions[-1]
    else:
        version = bill.enacted_text
    if version is None:
        raise UnknownName(not_held(repo, wanted))
    return BillTarget(name, bill, version, is_versioned=bool(code), notices=notices)


def not_held(repo: Repository, wanted: BillId | LawId) -> str:
    """The message for a text that is not held."""
    if not wanted.congress:
        return (
            f"the text of the Act {wanted} is not held. "
            "`core`, `impact`, `graph` and `similar` show its place in the Code."
        )
    bill, fetch = repo.bill(str(wanted)), f"Get it with `lawgit fetch {wanted}`."
    if bill and bill.versions:
        earlier = f"only earlier versions of {bill.name}"
        return f"the enacted text of {wanted} is not held, {earlier}. {fetch}"
    return f"the text of {wanted} is not held. {fetch}"


def _newest(repo: Repository, wanted: BillId) -> tuple[str, list[str]]:
    """For a bill of no stated Congress, the newest held that has its number."""
    bills = (repo.bill(str(wanted._replace(congress=n))) for n in reversed(repo.congresses()))
    held = [bill.name for bill in bills if bill and bill.versions]
    number = f"{wanted.type}{wanted.number}"
    if not held:
        raise UnknownName(
            f"no Congress held has a text of {number}. "
            f"Get it by its Congress, as in `lawgit fetch 118{number}`."
        )
    others = f"; also held: {listed(held[1:])}" if held[1:] else ""
    text = f"{number} is taken as {held[0]}, of the newest Congress held that has it{others}"
    return held[0], [Notice(text, "name")]


def _find_version(bill: Bill, code: str) -> Version:
    for version in bill.versions:
        if version.code == compact(code).lower():
            return version
    held = ", ".join(version.code for version in bill.versions)
    raise UnknownName(
        f"{bill.name} has no version {code} here, only {held}. "
        f"`lawgit fetch {bill.name}` gets them all."
    )


def bill_sections(repo: Repository, target: BillTarget) -> list[BillSection]:
    """The target's one section, or all the sections of its version."""
    if target.outline is not None:
        return named_sections(target.outline)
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
