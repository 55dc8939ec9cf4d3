"""How well an edition's chapters are inferred from an earlier edition's, where both are known.

python benchmarks/inferred_levels.py REPOSITORY OLD NEW
"""

import sys
from collections import Counter

import lawgit
from lawgit.model.sections import LIVE, placed_sections
from lawgit.names.levels import Outline


def chapter(levels):
    return next(
        (level.label.lower() for level in levels if level.label.lower()[:7] == "chapter"), None
    )


def main(path, old, new):
    tally = Counter()
    with lawgit.Repository(path) as repo:
        before = repo.titles_at(repo.editions[old])
        for title, seen in repo.titles_at(repo.editions[new]).items():
            truth = {
                s.number: chapter(levels) for levels, s in placed_sections(repo.title_outline(seen))
            }
            held = title in before and any(
                chapter(levels) for levels, _ in placed_sections(repo.title_outline(before[title]))
            )
            if seen.edition != new or not held or not any(truth.values()):
                continue
            outline = Outline(repo, seen, [before[title]])
            known = {entry.number for entry in repo.entries(outline.source)}
            chapters = {chapter(levels) for levels in outline.levels}
            for entry, levels in outline.place(repo.entries(seen)).items():
                if entry.status == LIVE:
                    real, inferred = truth[entry.number], chapter(levels)
                    kind = (
                        "old numbers"
                        if entry.number in known
                        else "new numbers in an old chapter"
                        if real in chapters
                        else "new numbers in a new chapter"
                    )
                    tally[
                        kind,
                        "unplaced" if not inferred else "right" if inferred == real else "wrong",
                    ] += 1
    for (kind, result), count in sorted(tally.items()):
        print(f"{kind}, {result}: {count:,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
