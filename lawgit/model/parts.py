"""The parts of the CFR, and the numbers of their sections and appendices.

What the store calls a title, the unit that an edition supplies, is in the CFR a part.
"""

import re
from functools import cache
from typing import NamedTuple

PART_NUMBER = r"\d{1,5}[a-z]?(?:-\d{1,4}(?=\.\d|$|[\s—]))?"
# 1026.2, 1.501(c)(3)-1, 1.401(a)(4)-1T, 240.10b-5, 240.15c3-1a.
SECTION_NUMBER = (
    r"\d{1,5}[a-z]?(?:-\d{1,4})?\.\d{1,6}[A-Za-z]{0,4}(?:\d{1,3}[A-Za-z]?)?"
    r"(?:(?: ?\(\w{1,4}\)){0,4}-\d{1,4}[A-Za-z]{0,2}(?!\.?\d))?"
)
PART_KEY = r"([1-9]\d?)cfr(\d{1,5}[a-z]?(?:-\d{1,4})?)(?:\+(\d{1,7})-(\d{1,7})([a-z]{0,20}))?"
# Places in a part, beyond any number after a section's dot.
LAST_SECTION, APPENDICES = 999_999, 1_000_000
# The parts that fill several volumes. A file of a part from the first of them does not say so.
LONG_PARTS = {("26", "1"), ("29", "1910"), ("40", "52"), ("40", "60"), ("40", "63"), ("50", "17")}
APPENDIX_WORDS = {
    "appendix": "App", "appendices": "App", "appendixes": "App", "app": "App", "appx": "App",
    "supplement": "Supp", "supp": "Supp", "figure": "Fig", "fig": "Fig", "fg": "Fig",
    "table": "Table", "schedule": "Sched", "sched": "Sched", "exhibit": "Exh", "exh": "Exh",
    "annex": "Annex", "attachment": "Att", "att": "Att", "sfar": "SFAR",
}  # fmt: skip
_APPENDIX = re.compile(
    rf"(?i)\b({'|'.join(APPENDIX_WORDS)})\b\.?(?: (?:No\. ?)?(?!(?:to|of)\b)(\w[\w-]{{0,11}})\b)?"
)
_SUBPART = re.compile(r"(?i)\bs(?:ubparts?|u?bpts?)\.? (\w[\w-]{0,11})")


class Part(NamedTuple):
    """A part, or the slice of a long one that a volume has: its sections from `first` to `last`.

    `paragraphs` tells apart the volumes that divide one section.
    """

    title: str
    number: str
    first: int = 0
    last: int = APPENDICES
    paragraphs: str = ""

    def __str__(self) -> str:
        if not self.is_slice:
            return f"{self.title} CFR part {self.number}"
        end = "end" if self.last >= LAST_SECTION else f"{self.number}.{self.last}"
        held = "appendices" if self.first == APPENDICES else f"{self.number}.{self.first} to {end}"
        return f"{self.whole} ({held})"

    @property
    def key(self) -> str:
        """Its name in the catalog and the index: `12cfr1026`, `26cfr1+501-640`."""
        held = f"+{self.first}-{self.last}{self.paragraphs}" if self.is_slice else ""
        return f"{self.title}cfr{self.number}{held}"

    @property
    def whole(self) -> "Part":
        return Part(self.title, self.number)

    @property
    def is_slice(self) -> bool:
        return (self.first, self.last) != (0, APPENDICES)

    def covers(self, number: str) -> bool:
        return self.first <= place_in_part(number) <= self.last

    def overlaps(self, other: "Part") -> bool:
        return self[:2] == other[:2] and self.first <= other.last and other.first <= self.last


@cache
def part_of(key: str) -> Part | None:
    """None for a title of the US Code."""
    match = re.fullmatch(PART_KEY, key)
    if not match or not match[3]:
        return match and Part(match[1], match[2])
    return Part(match[1], match[2], int(match[3]), int(match[4]), match[5])


def held_part(key: str) -> Part:
    part = part_of(key)
    assert part, key
    return part


def part_number(section: str) -> str:
    """`1026` of `1026.2` and of `1026 App A`."""
    return re.split(r"[. ]", section, maxsplit=1)[0]


def is_appendix(number: str) -> bool:
    return number[len(part_number(number)) :].startswith(" ")


def place_in_part(number: str) -> int:
    """The figure after the dot, by which volumes divide a part."""
    if is_appendix(number):
        return APPENDICES
    figure = re.match(r"\d{1,6}", number.partition(".")[2])
    return int(figure[0]) if figure else 0


def appendix_number(part: str, words: str) -> str | None:
    """`24 Subpt E App I`, from "Appendix I to Subpart E" or "Subpt. E, App. I"."""
    found = _APPENDIX.search(re.sub(r"(?i)special federal aviation regulation", "SFAR", words))
    if not found:
        return None
    subpart = _SUBPART.search(words)
    within = f"Subpt {subpart[1].upper()}" if subpart else ""
    own = APPENDIX_WORDS[found[1].lower()], (found[2] or "").upper()
    return " ".join(filter(None, (part, within, *own)))


def revised_on(title: str, year: str) -> str:
    """The day as of which a title's yearly volumes are revised."""
    quarter = sum(int(title) > last for last in (16, 27, 41))
    return f"{year}-{3 * quarter + 1:02}-01"
