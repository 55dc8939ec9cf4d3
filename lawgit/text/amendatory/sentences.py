"""The amending sentences in a clause: "Section 5 of the Pond Act | is amended | by striking …"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawgit.text.amendatory.clauses import without_asides
from lawgit.text.amendatory.cursor import Cursor
from lawgit.text.amendatory.phrases import locations
from lawgit.text.amendatory.references import references
from lawgit.text.editing.instructions import HERE, Target, each_within

MAX_STARTS = 40  # How many commas and stops before a verb may open its subject.
_VERB = re.compile(
    r"\b(?:is|are|shall be)(?: (?:each|hereby|further|both|also))* "
    r"(amended|repealed|redesignated|"
    r"(?:transferred|moved)"
    r"(?= to (?:(?:sub)?(?:chapter|title|section|part) [\dA-Z(]|the end|appear)))\b"
)
_AMENDING = re.compile(
    r"\b(?:by (?:strik|insert|add|delet|re[dp]|amend|mov|transfer|substit|designat)"
    r"|to read|as follows)|“|[—:]\.?$|^$|^,? ?(?:in (?!accord)|strik|insert|add)"
)
_SUBJECT_START = re.compile(r"^|(?<=[,.:;] )(?!\d{4}\b)|(?<=—)|(?<=That )|(?<=, and )")
_OPENS_REFERENCE = re.compile(
    r"(?i)(?:sub)?(?:section|paragraph|clause|chapter|title|part)s? [\d(]"
)
CONTENTS = re.compile(
    r"(?i)\btables? of (?:\w+ )?(?:sections|contents|chapters|\w*parts|sub\w+)"
    r"|\banalysis\b|\bitems? relating to"
)
CODE_TITLE = re.compile(r"[Tt]itle (\d+), United States Code")
_LISTED = r"(?:each of )?the following\b(?:[\w ]*? of (?=the |title|such))?"
_LEAD_IN = r"each of|in(?= (?:sub)?section)|(?-i:That)(?= (?:sub)?sections? [\d(]| the)"
_NO_STATUTE = re.compile(
    r"Rules of the (?:House of Representatives|Senate)|Harmonized Tariff Schedule"
    r"|(?:District of Columbia|D\.C\.) (?:Official )?Code|Federal Rules of \w+(?: Procedure)?"
)
_STOP = re.compile(r"(?<=[a-z”⟩)])[.:;] ")
_EFFECTIVE = re.compile(r"(?i)(?:effective|as of|on|upon|beginning|subject to|if)\b.*")


class Subject(NamedTuple):
    """It has no `targets` if it was not understood. With `is_list`, they follow in sub-clauses."""

    start: int
    text: str
    targets: tuple[Target, ...] = ()
    is_list: bool = False
    effective: str = ""


class Sentence(NamedTuple):
    subject: Subject
    verb: str
    rest: str


def amending_sentences(clause: str, quotations: Sequence[str]) -> Iterator[Sentence]:
    """The sentences of a clause that amend: usually one, but a run of provisos has several."""
    text = without_asides(clause) if _VERB.search(clause) else ""
    verbs = list(_VERB.finditer(text))
    starts = [0, *(verb.end() for verb in verbs)]
    subjects = [
        _subject(text[start : verb.start()].rstrip(", "), quotations)
        for start, verb in zip(starts, verbs, strict=False)
    ]
    for index, (subject, verb) in enumerate(zip(subjects, verbs, strict=True), 1):
        end = verb.end() + subjects[index].start if index < len(verbs) else len(text)
        rest = text[verb.end() : end].strip()
        if verb[1] != "amended" and (when := _EFFECTIVE.match(rest.lstrip(", "))):
            subject = subject._replace(effective=when[0].rstrip("."))
        if _is_instruction(subject, verb[1], rest):
            yield Sentence(subject, verb[1], rest)


def _is_instruction(subject: Subject, verb: str, rest: str) -> bool:
    """As opposed to "the plan is amended every year" or "the dam is redesignated as …"."""
    if verb == "amended" and re.search(r"\b(?:until|unless|when|if) the [\w ]+$", subject.text):
        return False
    if verb == "amended" and not _AMENDING.search(rest.partition(": Provided")[0]):
        return False
    has_edits = verb == "amended" and re.search("“|[—:]$", rest)
    return bool(subject.targets or has_edits or _OPENS_REFERENCE.search(subject.text))


def _subject(text: str, quotations: Sequence[str]) -> Subject:
    """The longest reference that ends the text."""
    for start in [match.start() for match in _SUBJECT_START.finditer(text)][-MAX_STARTS:]:
        cursor = Cursor(text[start:], quotations)
        is_list = bool(cursor.take(_LISTED))
        cursor.take(_LEAD_IN)
        named = references(cursor)
        targets = each_within(locations(cursor) or HERE, named)
        lead = _STOP.split(text[:start])[-1]
        # After words that open like a reference, this would be only the tail of the subject.
        if (is_list or (named and not cursor.rest)) and not _OPENS_REFERENCE.match(lead):
            when = _EFFECTIVE.match(lead)
            return Subject(
                start, cursor.text, targets, is_list, when[0].rstrip(", ") if when else ""
            )
    words = _STOP.split(text)[-1]
    # "The funds in sections 4 and 5 of … are rescinded and those sections".
    if named_before := re.search(r"\b(sections? \d.*) and (?:those|such|that) sections?$", words):
        subject = re.split(r",? (?:as of|are|is) ", named_before[1])[0]
        return Subject(
            len(text) - len(words), words, tuple(references(Cursor(subject, quotations)))
        )
    return Subject(len(text) - len(words), words, _recognised(words))


def _recognised(words: str) -> tuple[Target, ...]:
    """The target of a subject that is plainly no section of the Code, such as a table."""
    if CONTENTS.search(words) and not _OPENS_REFERENCE.match(words):
        return (Target(title="".join(CODE_TITLE.findall(words)[:1]), is_contents=True),)
    if other := _NO_STATUTE.search(words):
        return (Target(act=other[0]),)
    if "under the heading" in words and "U.S.C." not in words:
        return (Target(act="a paragraph of an appropriations Act"),)
    return ()
