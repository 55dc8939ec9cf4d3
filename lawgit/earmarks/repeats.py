"""Finding the projects that a document gives twice, so that each is counted once."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from lawgit.earmarks.scored import THRESHOLD, Scored

LEAST_OVERLAP = 0.6  # Of the shorter text's words, for two rows to be one project.
LEAST_RARE_OVERLAP = 0.75  # The same for a sum in prose, with each word weighed by its rarity.
MAX_RIVALS = 400


def mark_repeats(rows: Sequence[Scored], official: set[int]) -> None:
    """`official` has the first lines of the tables that every other mention gives way to."""
    _mark_listed_twice(rows, official)
    _mark_mentioned_again(rows)


def _words(row: Scored) -> list[str]:
    return re.findall(r"\w+", row.candidate.text.lower())


def _mark_listed_twice(rows: Sequence[Scored], official: set[int]) -> None:
    """A row repeats one of an `official` table that has its amount and nearly its words, or an
    identical one of any other list."""
    identical: dict[tuple[object, ...], Scored] = {}
    by_amount: dict[int | None, list[tuple[set[str], Scored]]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.listing.line not in official):
        c, is_official = row.candidate, row.listing.line in official
        if row.score < THRESHOLD and (c.amount not in by_amount or row.basis == "sentence"):
            continue
        words = _words(row)
        if not is_official and (twin := _most_alike(set(words), by_amount.get(c.amount, []))):
            row.repeats, row.score = twin.candidate.line, twin.score
        elif row.score >= THRESHOLD and row.basis not in ("sentence", "increase"):
            first = identical.setdefault((c.amount, c.sponsors, c.account, "".join(words)), row)
            if first.listing is not row.listing:
                row.repeats = first.candidate.line
            elif is_official:
                by_amount[c.amount].append((set(words), row))


def _most_alike(words: set[str], rivals: Sequence[tuple[set[str], Scored]]) -> Scored | None:
    best, most = None, (LEAST_OVERLAP, 0)
    for others, row in rivals[:MAX_RIVALS]:
        shared = len(words & others)
        overlap = shared / max(3, min(len(words), len(others))), shared
        if overlap > most:
            best, most = row, overlap
    return best


def _mark_mentioned_again(rows: Sequence[Scored]) -> None:
    """A sum in prose repeats a listed row, or an earlier sentence, with its amount and its rarer
    words. A conference report prints the bill, and then explains it."""
    earmarks = [(row, set(_words(row))) for row in rows if row.is_earmark]
    counts = Counter(word for _, words in earmarks for word in words)
    rarity = {word: math.log(1 + len(earmarks) / count) for word, count in counts.items()}

    def weight(words: set[str]) -> float:
        return math.fsum(rarity[word] for word in words)

    holders: dict[tuple[int | None, str], list[int]] = defaultdict(list)
    for at in sorted(range(len(earmarks)), key=lambda at: earmarks[at][0].basis == "sentence"):
        row, words = earmarks[at]
        keys = [(row.candidate.amount, word) for word in words]
        if row.basis == "sentence":
            rivals = {r for key in keys if len(holders[key]) <= MAX_RIVALS for r in holders[key]}
            overlaps = [
                (weight(words & others) / min(weight(words), weight(others)), rival.candidate.line)
                for rival, others in map(earmarks.__getitem__, rivals)
                if rival.listing is not row.listing and len(words & others) > 1
            ]
            overlap, line = max(overlaps, default=(0, None))
            if overlap >= LEAST_RARE_OVERLAP:
                row.repeats = line
                continue
        for key in keys:
            holders[key].append(at)
