"""The cost of `author train`, against a plain scikit-learn pipeline on the same n-grams."""

import sys
import tempfile

from harness import LAWGIT, corpus, measure, report

PLAIN = """
import json, sys
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

rows = [row for row in map(json.loads, open(sys.argv[1], encoding="utf-8")) if row["author"]]
words = CountVectorizer(
    ngram_range=(1, 3), lowercase=False, token_pattern=r"\\S+", binary=True, min_df=10
)
make_pipeline(words, LinearSVC()).fit([r["text"] for r in rows], [r["author"] for r in rows])
"""


def main() -> None:
    opinions = corpus() / "texts/scotus-opinions/opinions-OT2005-2011.jsonl"
    plain = measure([sys.executable, "-c", PLAIN, opinions])
    with tempfile.TemporaryDirectory() as folder:
        for method in ("ridge", "paper"):
            train = [LAWGIT, "author", "train", opinions, "-o", f"{folder}/model.json"]
            cost = measure([*train, "--method", method])
            detail = f"CPU {cost.cpu / plain.cpu:.2f}; {cost.wall:.0f} s against {plain.wall:.0f} s"
            report(
                f"author train, {method} / plain pipeline", cost.wall / plain.wall, "<= 2", detail
            )
            report(f"author train, {method}: GiB", cost.gib, "<= 2", f"plain {plain.gib:.2f}")


if __name__ == "__main__":
    main()
