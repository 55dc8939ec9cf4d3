"""The opinions that lawgit finds in the corpus's raw files, against the corpus's index."""

import csv
from collections import Counter
from pathlib import Path

from harness import corpus

from lawgit.authorship.opinion import Opinion
from lawgit.authorship.reading import read_opinions

RAW = corpus() / "texts/scotus-raw"
INDEX = corpus() / "texts/scotus-opinions/index.csv"
# The index has no footnote calls, headings or page marks, and joins broken words in its own way.
WORDS_SHARE, WORDS_SLACK = 0.04, 15


def indexed(file: Path, index: list[dict[str, str]]) -> list[dict[str, str]]:
    """Slip opinions are named for their docket, and the others for their volume and page."""
    if file.parent.parent.name == "by-author":
        return [row for row in index if row["source_path"].endswith(f"/thecase{file.stem}")]
    rows = [row for row in index if Path(row["source_path"]).stem == file.stem]
    in_term = [row for row in rows if file.parent.name == f"OT{row['term']}"]
    return in_term or rows


def agrees(opinion: Opinion, row: dict[str, str]) -> bool:
    author = opinion.signed[0] if len(opinion.signed) == 1 else ""
    if not opinion.signed and opinion.type != "per_curiam":
        author = opinion.folder or ""
    words = int(row["words"])
    is_as_long = abs(len(opinion.text.split()) - words) <= WORDS_SHARE * words + WORDS_SLACK
    return (author, opinion.type) == (row["author"], row["type"]) and is_as_long


def main() -> None:
    index = list(csv.DictReader(INDEX.read_text("utf-8").splitlines()))
    totals: Counter[str] = Counter()
    for file in sorted(path for path in RAW.rglob("*") if path.is_file()):
        opinions, rows = read_opinions(file), indexed(file, index)
        if not rows:
            totals["files that the index lacks"] += 1
            continue
        missed = [row["id"] for row in rows if not any(agrees(o, row) for o in opinions)]
        extra = [o.id for o in opinions if not any(agrees(o, row) for row in rows)]
        totals.update(files=1, indexed=len(rows), missed=len(missed), extra=len(extra))
        if missed or extra:
            print(f"{file.relative_to(RAW)}: missed {missed}, extra {len(extra)}")
    print(dict(totals))


if __name__ == "__main__":
    main()
