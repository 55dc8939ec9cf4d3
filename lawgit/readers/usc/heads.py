"""Section heads and notes of the Code, as every format writes them."""

import re
from collections.abc import Iterable

from lawgit.model.sections import Section, stub_status
from lawgit.model.typography import single_spaced, unify
from lawgit.text.structure import Paragraph, infer_provisions

_NUMBER = r"\d[\w–-]*(?:\.\d+(?=\.))?"
SECTION_HEAD = re.compile(
    rf"\[?\s*(§§?|Secs?\.|SEC\.|Rules?)\s*\[?({_NUMBER}(?:(?:\s*,\s*|\s+to\s+){_NUMBER})*)"
    r"(?:\s*[.\]]\s*|\s+(?=[A-Z“][a-z]* ?[a-z]+\b[^.]*$))(.*)",
    re.DOTALL,
)


def section_number(printed: str) -> str:
    """`1715z-13a` from `[§ 1715z–13a.`; a court rule keeps its word: `Rule 12.2`."""
    number = unify(single_spaced(printed)).strip("[]§. ")
    number = re.sub(r"(?i)^(?:secs?\.|section) ?", "", number)
    return re.sub(r" ?, ?", ", ", re.sub(r"(?i)^rules? ?", "Rule ", number)).replace(". ", " ")


def plan_number(heading: str) -> str:
    match = re.search(r"(?i)plan no\. (\w+) of (\d{4})", heading)
    return f"Plan {match[2]}-{match[1].upper()}" if match else ""


def section_heading(printed: str) -> str:
    heading = single_spaced(printed)
    if heading.count("]") > heading.count("["):
        heading = heading.removesuffix("]")
    return re.sub(r" (?=[,.])", "", heading).removesuffix(".") if stub_status(heading) else heading


def split_head(line: str) -> tuple[str, str] | None:
    """The number and heading of `§ 2. Name`."""
    match = SECTION_HEAD.match(line)
    if not match:
        return None
    return section_number(f"{match[1]} {match[2]}"), section_heading(match[3])


def format_notes(paragraphs: Iterable[Paragraph]) -> str:
    lines = ((single_spaced(text), is_heading) for text, _, is_heading in paragraphs)
    return "".join(f"{'' if is_heading else '  '}{text}\n" for text, is_heading in lines if text)


def unmarked_section(
    number: str, heading: str, body: list[Paragraph], credit: str, notes: list[Paragraph]
) -> Section:
    if stub_status(heading):  # Whatever stands under a stub is a note on it.
        body, notes = [], [p._replace(is_heading=False) for p in body] + notes
    return Section(
        number, heading, infer_provisions(body), single_spaced(credit), format_notes(notes)
    )


def title_number(printed: str, appendix: bool = False) -> str:
    number = printed.lower().lstrip("0")
    return number + "a" if appendix and not number.endswith("a") else number
