"""Differences as blocks: an index of the sections, then every redline."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from lawgit.history.differences import Difference
from lawgit.rows import abridged
from lawgit.views.html.addresses import Link, Question, named, spelled_path
from lawgit.views.html.blocks import Blocks, Note, Redline, Redlines, Sentence
from lawgit.views.html.tables import table
from lawgit.views.texts import summary

_OF_DIFFERENCE = ("heading", "words_added", "words_removed", "laws")


def redlines(
    differences: Sequence[Difference],
    source: Question | None,
    prefix: str,
    whole: bool = False,
    is_alone: bool = False,
) -> Blocks:
    """`prefix` opens their anchors. With `is_alone`, the page has no other redlines."""
    items = [redline(row, f"{prefix}-{place}") for place, row in enumerate(differences, 1)]
    return indexed(items, source, prefix, whole, is_alone)


def indexed(
    items: list[Redline], source: Question | None, anchor: str, whole: bool, is_alone: bool = False
) -> Blocks:
    if len(items) == 1:
        only = items[0]._replace(address=source.address) if source else items[0]
        yield Redlines([only], whole, has_addresses=is_alone)
        yield from [Note(f"From `{source}`", "aside")] if source else []
        return
    yield from table(
        items,
        "section heading change words_added words_removed laws",
        source,
        "No differences.",
        cells={
            "section": lambda item: item.title._replace(address=f"#{item.anchor}"),
            "change": _change,
            **{name: attrgetter(f"difference.{name}") for name in _OF_DIFFERENCE},
        },
        facet="change",
        anchor=anchor,
        is_whole=True,
    )
    yield Redlines(items, whole, anchor)


def redline(row: Difference, anchor: str, *remarks: Sentence) -> Redline:
    laws = [word for law in row.laws for word in (Link("; "), named(law))]
    bare = replace(row, laws=(), amounts_added=(), amounts_removed=())
    said = Sentence([Link(summary(bare)), *laws], "aside")
    doubts = (Sentence([Link(f"In doubt: {abridged(text)}")], "warning") for text in row.doubts)
    return Redline(row, anchor, _title(row), remarks=[said, *remarks, *doubts])


def _title(row: Difference) -> Link:
    """A bill's section is no link, since its name does not say which version has it."""
    link = named(row.name)
    if link.hint and "/" in row.name:
        return Link(spelled_path(row.name.partition("/")[2]), hint=row.name)
    return link


def _change(item: Redline) -> str:
    row = item.difference
    mark = "typography only" if row.typographic else "editorial" if row.editorial else ""
    return ", ".join(filter(None, (row.status, mark, "in doubt" * bool(row.doubts), item.flag)))
