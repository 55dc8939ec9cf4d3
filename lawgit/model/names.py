"""The one grammar of names, and the order of titles and sections."""

import re
from typing import NamedTuple

BILL_TYPES = "hconres|sconres|hjres|sjres|hres|sres|hr|s"
BILL_ID = rf"(\d{{1,3}})({BILL_TYPES})(\d{{1,5}})"
VERSION_CODE = r"[a-z]{2,4}\d?s?"

_TITLE = r"(?:title0*(\d{1,2})(a(?:pp(?:endix)?)?)?|0*(\d{1,2})(a)?usc(?:a(?!pp))?(app(?:endix)?)?)"
_SECTION = r"[/,]?(?:§+|sec(?:tion)?)?((?:rule|plan)?\d[\w,-]*?)((?:\(\w+\))*)"


class TitleName(NamedTuple):
    title: str


class SectionName(NamedTuple):
    title: str
    number: str
    provision: str = ""


class BillName(NamedTuple):
    """A bill (`113hr83`), a law (`PL113-235`), or words that may be a short title."""

    bill: str
    version: str | None = None
    section: str | None = None  # As typed after the first slash: `E/630`.


Name = TitleName | SectionName | BillName


def compact(text: str) -> str:
    """Without the dots, spaces and kinds of dash that do not matter in a name."""
    return re.sub(r"[‐-―−]", "-", "".join(text.split()).replace(".", ""))


def split_point(text: str) -> tuple[str, str | None]:
    """`12usc1841@113-21` is a name and a point."""
    name, _, point = text.partition("@")
    return name.strip(), point.strip() or None


def parse_name(text: str) -> Name | None:
    typed = compact(text)
    if match := re.fullmatch(rf"{_TITLE}(?:{_SECTION})?", typed, re.IGNORECASE):
        title = (match[1] or match[3]) + ("a" if match[2] or match[4] or match[5] else "")
        return SectionName(title, match[6], match[7]) if match[6] else TitleName(title)
    head, _, section = text.partition("/")
    head = compact(head).lower()
    if match := re.fullmatch(r"(p|pub|public|pvt|priv|private)l(?:aw)?(?:no)?(\d+)-(\d+)", head):
        kind = "PVTL" if match[1] in ("pvt", "priv", "private") else "PL"
        return BillName(f"{kind}{int(match[2])}-{int(match[3])}", None, section or None)
    if match := re.fullmatch(rf"(?:bills)?{BILL_ID}({VERSION_CODE})?", head.replace("-", "")):
        return BillName(bill_name(*match.group(1, 2, 3)), match[4], section or None)
    return None


def bill_name(congress: str | int, bill_type: str, number: str | int) -> str:
    return f"{int(congress)}{compact(bill_type).lower()}{int(number)}"


def is_law(name: str) -> bool:
    return name.startswith("P")


def congress_of(name: str) -> int:
    return int(re.findall(r"\d+", name)[0])


def section_name(title: str, number: str) -> str:
    return f"{title[:-1]} USC App. {number}" if title.endswith("a") else f"{title} USC {number}"


def natural_order(number: str) -> tuple[tuple[int, int, str], ...]:
    """Orders titles, sections and laws: 40, 40b, 40b-2, 40b-10, 40z, 40aa, 41."""
    return tuple(
        (0, int(part), "") if part.isdigit() else (1, len(part), part.lower())
        for part in re.findall(r"\d{1,9}|[A-Za-z]+", re.split(r",| to ", number)[0])
    )


def covers(group: str, number: str) -> bool:
    """Whether a stub's number, such as `20 to 22` or `30, 30a`, includes a section's."""
    wanted = natural_order(number)
    for part in group.split(","):
        first, _, last = part.strip().partition(" to ")
        if natural_order(first) <= wanted <= natural_order(last or first):
            return True
    return False
