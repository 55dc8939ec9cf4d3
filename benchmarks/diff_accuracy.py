"""`diff` on bills: whether paired sums have one purpose, and what typography explains.

python benchmarks/diff_accuracy.py            the figures
python benchmarks/diff_accuracy.py SEED       200 pairs of sums, to label
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from harness import corpus, report

import lawgit

LABELS = Path(__file__).with_name("diff_labels.tsv")
SAMPLE = 200
VERSION = "bills/data/113/bills/{}/text-versions/{}/document.txt"
# The House's bill and the Senate's, for 2014. None was read while the rules were written.
SPENDING_BILLS = {
    "housing": (("hr/hr2610", "rh"), ("s/s1243", "pcs")),
    "energy": (("hr/hr2609", "eh"), ("s/s1245", "pcs")),
    "agriculture": (("hr/hr2410", "rh"), ("s/s1244", "pcs")),
    "state": (("hr/hr2855", "rh"), ("s/s1372", "pcs")),
    "treasury": (("hr/hr2786", "rh"), ("s/s1371", "pcs")),
}
FORMATS_SAMPLE = slice(400, 800)  # The versions before these were read while writing the rules.
MAX_BYTES = 1_500_000


def amounts(bill: str) -> lawgit.Rows[lawgit.AmountChange]:
    old, new = (corpus() / VERSION.format(*version) for version in SPENDING_BILLS[bill])
    return lawgit.amount_changes(lawgit.diff_files(old, new))


def key(bill: str, row: lawgit.AmountChange) -> str:
    return f"{bill}\t{row.name}\t{row.old}\t{row.new}"


def draw(seed: int) -> None:
    paired = [(b, row) for b in SPENDING_BILLS for row in amounts(b) if row.status == "changed"]
    for bill, row in random.Random(seed).sample(paired, SAMPLE):
        print(key(bill, row), row.old_purpose or "=", row.purpose, sep="\t")


def labelled_sums() -> None:
    labels = [line.rsplit("\t", 1) for line in LABELS.read_text().splitlines()[1:]]
    total: Counter[str] = Counter()
    for bill in SPENDING_BILLS:
        rows = amounts(bill)
        paired = {key(bill, row) for row in rows if row.status == "changed"}
        verdicts = Counter(verdict for pair, verdict in labels if pair in paired)
        print(bill, dict(Counter(row.status for row in rows)), dict(verdicts))
        total += verdicts
    detail = f"{total.total()} of {len(labels)} labelled pairs are still made"
    report("paired sums with one purpose, %", 100 * total["same"] / total.total(), "98", detail)


def enrolled_and_laws() -> Iterator[tuple[Path, Path]]:
    for law in sorted(corpus().glob("bills/119/PLAW*.xml")):
        if bill := re.search(r"/us/bill/119/([a-z]+)/(\d+)", law.read_text()):
            yield law.with_name(f"BILLS-119{bill[1]}{bill[2]}enr.xml"), law


def texts_and_xml() -> list[tuple[Path, Path]]:
    files = sorted(corpus().glob("bills/data/113/bills/*/*/text-versions/*/document.xml"), key=str)
    files = [f for f in files if f.with_suffix(".txt").exists() and f.stat().st_size < MAX_BYTES]
    random.Random(1).shuffle(files)
    return [(file.with_suffix(".txt"), file) for file in files[FORMATS_SAMPLE]]


def typography(what: str, printings: list[tuple[Path, Path]]) -> None:
    counts: Counter[str] = Counter()
    for old, new in printings:
        try:
            rows = lawgit.diff_files(old, new)
        except lawgit.LawgitError:
            counts["unreadable"] += 1
            continue
        counts["pairs"] += 1
        counts["pairs that differ"] += bool(rows)
        counts["pairs with more than typography"] += not all(row.typographic for row in rows)
        counts["sections that differ"] += len(rows)
        counts["sections marked typographic"] += sum(row.typographic for row in rows)
    print(what, dict(counts))


if __name__ == "__main__":
    if sys.argv[1:]:
        draw(int(sys.argv[1]))
    else:
        labelled_sums()
        typography("enrolled bills and their laws", list(enrolled_and_laws()))
        typography("text and XML of one version", texts_and_xml())
