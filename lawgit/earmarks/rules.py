"""The candidates that rules score, and not the classifier: increases and sums in sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from lawgit.earmarks.amounts import MULTIPLIERS, SIX_DIGITS, UNSTATED
from lawgit.earmarks.candidates import (
    Candidate,
    Listing,
    mended,
    read_listings,
    table_doubts,
)
from lawgit.earmarks.directed import directed_scores
from lawgit.earmarks.documents import Document
from lawgit.earmarks.increases import Increase, read_increases
from lawgit.earmarks.layout import Layout
from lawgit.earmarks.scored import THRESHOLD
from lawgit.earmarks.sentences import sentence_mentions
from lawgit.earmarks.topics import StatedTopics

NAMED_INCREASE, OTHER_INCREASE = 0.8, 0.2


def rule_listings(document: Document) -> list[Listing]:
    return [*_increases(document), *_sentences(document)]


def all_candidates(document: Document) -> list[Candidate]:
    """Every row, item and sum in prose. A row that is an increase is given once, as that."""
    by_rule = [row for listing in rule_listings(document) for row in listing.candidates]
    taken = {row.line for row in by_rule}
    listed = [row for listing in read_listings(document) for row in listing.candidates]
    return [row for row in listed if row.line not in taken] + by_rule


def _increases(document: Document) -> Iterator[Listing]:
    topics = StatedTopics(document)
    tables = [
        (grid, layout, increases)
        for grid, layout in zip(document.grids, document.layouts, strict=True)
        if (increases := read_increases(grid, layout, topics.at(grid.first)))
    ]
    # GPO overprints the captions of some of these tables. The others tell the unit.
    units = Counter(layout.unit for _, layout, rows in tables if _has_unit(layout, rows))
    usual = "thousands" if 2 * units["thousands"] > units.total() else UNSTATED
    for grid, layout, increases in tables:
        if not _has_unit(layout, increases) and layout.unit in ("dollars", UNSTATED):
            layout = layout._replace(unit=usual, unit_doubtful=usual == UNSTATED)
        candidates = [
            Candidate(
                line=increase.line,
                description=mended(increase.description),
                account=mended(increase.budget_line) or document.headings.above(grid.first),
                amount=round(increase.figure * MULTIPLIERS.get(layout.unit, 1)),
                amount_doubtful=layout.unit_doubtful,
                rule_score=NAMED_INCREASE if increase.is_named else OTHER_INCREASE,
            )
            for increase in increases
        ]
        yield Listing(
            kind="table",
            line=grid.first,
            lead="",
            candidates=candidates,
            doubts=table_doubts(layout),
            basis="increase",
            topic="Defense",
        )


def _has_unit(layout: Layout, increases: Sequence[Increase]) -> bool:
    """Whether the table's unit is sure, and gives its increases a likely size."""
    typical = median(increase.figure for increase in increases) * MULTIPLIERS.get(layout.unit, 0)
    return not layout.unit_doubtful and typical >= SIX_DIGITS


def _sentences(document: Document) -> Iterator[Listing]:
    items = (item for items in document.lists for item in items)
    taken = document.table_lines | {at for item in items for at in range(item.line, item.end)}
    for mentions in sentence_mentions(document.lines, taken):
        scores = directed_scores(mentions)
        candidates = [
            Candidate(
                line=mention.line,
                description=mended(mention.description),
                recipient=mended(mention.recipient),
                account=document.headings.above(mention.line),
                amount=round(mention.amount),
                amount_doubtful=mention.is_part and score_before >= THRESHOLD,
                rule_score=score,
            )
            for mention, score, score_before in zip(mentions, scores, [0, *scores], strict=False)
        ]
        yield Listing(
            kind="prose", line=mentions[0].line, lead="", candidates=candidates, basis="sentence"
        )
