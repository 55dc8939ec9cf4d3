"""A bill's file, where a bill's name can stand."""

import os
import re
from hashlib import sha1

from lawgit.model.bills import LAW, TEXT, printed_counts, short_title
from lawgit.model.laws import is_law
from lawgit.model.sections import Section
from lawgit.model.sources import READER
from lawgit.model.textform import format_bill, parse_outline
from lawgit.names.targets import BillTarget
from lawgit.rows import Notice
from lawgit.store.records import Bill, Version

_FILE = re.compile(r"(?i)^-$|\.(?:xml|txt|html?|pdf|docx?|rtf|odt|md)$")


class HeldName(str):
    """A name that never means a file, whatever it looks like: it came from a stranger."""


def names_file(name: object) -> bool:
    """Whether this is `-`, a document's name, or a path. A file named `title12` hides nothing."""
    if isinstance(name, HeldName) or not isinstance(name, str):
        return isinstance(name, os.PathLike)
    return bool(_FILE.search(name)) or (os.sep in name and os.path.isfile(name))


def is_file(name: str | os.PathLike[str]) -> bool:
    """The same, where any file that exists is meant before a bill of its name."""
    return names_file(name) or (not isinstance(name, HeldName) and os.path.isfile(name))


def file_target(path: str | os.PathLike[str]) -> BillTarget:
    """A bill whose one version is this file, as if it were stored. With no date, that is empty."""
    from lawgit.readers.drafts.reading import read_draft

    document = read_draft(path)
    text = format_bill(document.outline)
    outline = parse_outline(text)
    version = Version(
        code=document.version,
        date=document.date or "",
        estimated=not document.date,
        kind=TEXT,
        format=document.format,
        commit="",
        tree=sha1(text.encode()).hexdigest(),
        reader=READER,
        sections=sum(isinstance(item, Section) for item in outline),
        counts=printed_counts(text),
    )
    is_enacted = document.version == LAW and is_law(document.name)
    bill = Bill(
        name=document.name,
        law=document.name if is_enacted else None,
        title=short_title(text),
        sponsor=document.sponsor,
        enacted=document.date if is_enacted else None,
        has_status=False,
        votes=(),
        versions=(version,),
    )
    notices: list[str] = [Notice(warning, "name") for warning in document.warnings]
    return BillTarget(document.name, bill, version, notices=notices, outline=outline)
