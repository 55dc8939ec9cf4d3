"""Laying out the parts of the CFR for git."""

from collections import Counter
from dataclasses import replace

from lawgit.model.sections import LIVE, Section
from lawgit.readers.documents import PartDocument, Regulations
from lawgit.store.git.layout import title_files
from lawgit.store.git.stream import encode_tree


def lay_out(found: Regulations) -> tuple[Regulations, tuple[bytes, ...]]:
    """The document without its text, and the tree of each part."""
    trees = tuple(encode_tree(title_files(part.outline, part.notes)) for part in found.parts)
    warnings = found.warnings + [text for part in found.parts for text in _twins(part)]
    parts = [replace(part, outline=[], notes="") for part in found.parts]
    return replace(found, parts=parts, warnings=warnings), trees


def _twins(part: PartDocument) -> list[str]:
    sections = (item for item in part.outline if isinstance(item, Section))
    numbers = Counter(s.number for s in sections if s.status == LIVE and s.provisions)
    twins = ", ".join(number for number, times in numbers.items() if times > 1)
    return [f"{part.part} has two sections numbered {twins}; both are kept"] if twins else []
