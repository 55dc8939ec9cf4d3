"""The entries under a section's "Amendments" heading."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lawgit.model.credits import LAW, cited_laws, matched_law, named_labels
from lawgit.model.labels import NUMERALS
from lawgit.model.laws import LawId
from lawgit.model.textform import LABEL, under_heading
from lawgit.model.typography import single_spaced

Path = tuple[str, ...]

_ENTRY = re.compile(
    r"\n +(?=\d{4}[—-](?!\d)|(?:Subsec|Par|Subpar|Cl|Subd)s?\.? ?(?:[(\[]|[A-Z])|Pub\. ?L\. \d"
    r"|Acts? [A-Z]\w+\.? \d|[A-Z][a-z]+ (?:undesignated )?pars?\. )"
)
_HEAD = re.compile(rf"(?:\d{{4}}[—-])?([^“\n]{{0,200}}?)(?:Acts? |(?:Joint )?Res\. )?(?={LAW})")
_ACT_BY_DATE = re.compile(r"(?:\d{4}[—-])?([^“\n]{0,200}?)Acts? ([A-Z]\w+\.? \d+, \d{4})")
_AUTHORITY = re.compile(r"(?:on authority of|pursuant to) (.*)")
_NEW_NAME = re.compile(r"(“[^“”]*”) substituted (?:in [^“]*?)?for (“[^“”]*”)")
_LAW = re.compile(LAW)
# All that stands between a law's name and the verb.
_CITATION = re.compile(
    r"(?:Pub\. ?L\.|\(\w+\)|[A-Z\d]\w*|[^a-z“]|\b(?:title|subtitle|div|ch|and|formerly)\b"
    r"|\bas (?:amended|added|renumbered)(?: and \w+)? by\b)*+"
)
_OWN_SECTION = re.compile(r"§§? ?(.*?)(?:,? and Pub|, as |,? *$)")


class Note(NamedTuple):
    """What one law did to some provisions; with no `paths`, to the section.

    `citation` and `words` are the parts of `text` before its verb and from there on. `law` is None
    for an entry that names none, such as one on an executive order.
    """

    law: LawId | None
    paths: tuple[Path, ...]
    citation: str
    words: str
    text: str
    year: str = ""
    is_on_heading: bool = False  # As a doubt: it gives a provision's words, but not its heading.

    @property
    def section(self) -> str:
        """The law's own section, which a note gives where the law has several that matter."""
        found = _OWN_SECTION.search(self.citation)
        return found[1] if found else ""

    @property
    def place_in_law(self) -> list[int]:
        """Orders a law's notes as its amendments were made."""
        first = re.match(rf"(?:.*?\[.*?§ ?)?(\d+)\w*((?:{LABEL})*)", self.section)
        if not first:
            return []
        labels = re.findall(r"\w+", first[2])
        return [int(first[1]), *(_ordinal(label, depth) for depth, label in enumerate(labels))]


@lru_cache(maxsize=32)
def amendment_notes(notes: str, credit: str = "") -> tuple[Note, ...]:
    """As printed: newest year first, and by provision within it.

    An old Act is often named by its date alone, and is then looked up in the `credit`.
    """
    found: list[Note] = []
    paths: tuple[Path, ...] = ()
    year = ""
    for entry in _ENTRY.split("\n" + "".join(under_heading(notes, "Amendments?")).rstrip("\n")):
        if not (entry := entry.replace("\n  ", "\n").strip()):
            continue
        law, target, start = _law_of(entry, credit)
        if target or entry[0].isdigit():  # A bare "Pub. L. …" goes on with the entry above.
            paths = _paths(target)
        year = entry[:4] if entry[:4].isdigit() else year
        citation = _CITATION.match(entry, start)
        assert citation
        found.append(Note(law, paths, citation[0], entry[citation.end() :], entry, year))
    return *found, *_changes_of_name(notes)


def _changes_of_name(notes: str) -> Iterator[Note]:
    """A law that renames an office wherever it is mentioned is noted under another heading."""
    for line in "".join(under_heading(notes, "Change of Name")).splitlines():
        authority = _AUTHORITY.search(line)
        for law in cited_laws(authority[1])[:1] if authority else ():
            pairs = [f"{new} for {old} wherever appearing" for new, old in _NEW_NAME.findall(line)]
            if pairs:
                yield Note(law, (), "", f"substituted {' and '.join(pairs)}", line.strip())


def pending_laws(notes: str) -> set[LawId]:
    """Those with an amendment that the editors hold back until it takes effect."""
    return set(
        cited_laws(
            "".join(under_heading(notes, "Amendments? of (?:sub)?(?:sec|par|cl|table|analysis).*"))
        )
    )


def effective_note(notes: str, law: LawId) -> str:
    """What the editors say of when a law's amendments took effect, word for word."""
    for block in under_heading(notes, "(?:Effective|Termination) .*Amendments?.*"):
        for entry in re.split(r"\n +(?=Amendments? by|Pub\. L\.|Section )", block):
            if cited_laws(entry[:100])[:1] == [law]:
                return single_spaced(entry)
    return ""


def laws_named(note: Note) -> list[LawId]:
    """Its own law, those that made the same amendment, and those that corrected or repealed it."""
    return cited_laws(note.citation) + cited_laws(note.words.partition("was repealed by")[2])[:1]


@lru_cache(maxsize=1 << 12)
def _paths(target: str) -> tuple[Path, ...]:
    return tuple(named_labels(re.split(r"\[|formerly", target)[0], roman=target.startswith("Cl")))


def _law_of(entry: str, credit: str) -> tuple[LawId | None, str, int]:
    """An entry's law, the words on what it is aimed at, and where the law's name starts."""
    head, by_date = _HEAD.match(entry), _ACT_BY_DATE.match(entry) if "Act" in entry[:80] else None
    if by_date and not (head and head.end() <= by_date.start(2)):
        date = cited_laws(f"{by_date[2]}, ch. 1")
        law = next((law for law in cited_laws(credit) if date and law.date == date[0].date), None)
        return law, by_date[1], by_date.start(2)
    if head and (named := _LAW.match(entry, head.end())):
        return matched_law(named), head[1], head.end()
    target = re.match(rf"(?:\d{{4}}[—-])?(\w+\. (?:{LABEL}|, | to )+)?", entry)
    assert target
    return None, target[1] or "", target.end()


def _ordinal(label: str, depth: int) -> int:
    if label.isdigit():
        return int(label)
    if depth >= 2 and label.lower() in NUMERALS:
        return NUMERALS.index(label.lower())
    return 26 * len(label) + ord(label[0].lower())
