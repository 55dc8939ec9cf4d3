"""Remakes the three models in lawgit/earmarks/models from the corpus."""

import csv
import json
from pathlib import Path

from harness import corpus

from lawgit.earmarks.candidates import read_listings
from lawgit.earmarks.documents import DocumentReader
from lawgit.earmarks.linear import SHIPPED
from lawgit.earmarks.matching import train_matcher
from lawgit.earmarks.topics import topic_named, train_topics
from lawgit.earmarks.training import train_earmarks

DATA = corpus() / "earmarks"
LABELS = [DATA / "table-labels.json", Path(__file__).with_name("earmarks_labels.json")]
MATCHER_TEST = "CRPT-118srpt62.htm"


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return list(csv.DictReader(file, restval=""))


def fy2022_list() -> list[dict[str, str]]:
    return read_csv(DATA / "earmark-lists/bpc-fy2022-earmarks.csv")


def fields(row: dict[str, str]) -> tuple[str, str, str]:
    return row["project"], row["recipient"], row["location"]


def main() -> None:
    reports = [p for p in sorted(DATA.glob("senate-reports*/*")) if p.name != MATCHER_TEST]
    listings = [
        listing for document in DocumentReader(reports) for listing in read_listings(document)
    ]
    disclosed = [listing.candidates for listing in listings if listing.names_sponsors]
    train_matcher(disclosed).save(SHIPPED / "matcher.npz")

    rows = fy2022_list()
    topics = [str(topic_named(row["category"])) for row in rows]
    train_topics([fields(row) for row in rows], topics).save(SHIPPED / "topics.npz")

    names = {Path(t["file"]).name for p in LABELS for t in json.loads(p.read_text())["tables"]}
    files = [path for path in sorted(DATA.glob("*/*")) if path.name in names]
    print(*train_earmarks(*files, labels=LABELS, model=SHIPPED / "classifier.npz"), sep="\n")


if __name__ == "__main__":
    main()
