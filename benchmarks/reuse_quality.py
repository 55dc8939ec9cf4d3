"""How right `lawgit reuse` is: Kao's campaigns, planted ideas, and held-out likelihood.

python benchmarks/reuse_quality.py [campaigns] [planted] [likelihood]      # all by default
"""

import csv
import random
import sys
from collections import Counter
from pathlib import Path

from harness import corpus, report

from lawgit.reuse.docket import Docket
from lawgit.reuse.sources import CommentFiles

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "reuse"))
from planted import Planter, pairwise, recovery  # noqa: E402

SEED = 100  # The tests, and the choice of thresholds, use smaller ones.


def campaigns() -> None:
    path = corpus() / "texts/comments/fcc-17-108-labelled.csv"
    with path.open(encoding="utf-8", newline="") as file:
        rows = [(row["text"], row["campaign"]) for row in csv.DictReader(file)]
    samples = [random.Random(SEED + number).sample(rows, 400) for number in range(5)]
    for sample in *samples, rows:
        labels = [None if label == "-1" else label for _, label in sample]
        found = [row.campaign for row in Docket([text for text, _ in sample]).comments()]
        precision, recall, f1 = pairwise(labels, found)
        detail = f"F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f}"
        report(f"pairwise F1 on {len(sample)} comments", f1, ">= 0.97", detail)
    for label, _ in Counter(labels).most_common():
        ours = Counter(number for number, his in zip(found, labels, strict=True) if his == label)
        print(f"  Kao's {label}: {dict(ours)}")


def planted() -> None:
    for count, ideas, stop in (1000, 30, "."), (1000, 30, ""), (20_000, 300, "."):
        planter = Planter(ideas, SEED, stop=stop)
        texts, truth = zip(*(planter.comment() for _ in range(count)), strict=True)
        docket = Docket(texts)
        scores = recovery(planter, truth, docket.ideas(), docket.comments())
        detail = "ideas P {:.3f} R {:.3f}, uses P {:.3f} R {:.3f}".format(*scores)
        what = f"{ideas} ideas in {count:,} comments" + ", no punctuation" * (not stop)
        report(what, min(scores), ">= 0.95", detail)


def likelihood() -> None:
    docket = Docket(CommentFiles(corpus() / "texts/comments/ICEB-2015-0002.csv"))
    print(docket.evaluate().to_frame())


if __name__ == "__main__":
    parts = {"campaigns": campaigns, "planted": planted, "likelihood": likelihood}
    for part in sys.argv[1:] or parts:
        parts[part]()
