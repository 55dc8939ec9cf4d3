"""The speed of `apply` and `pending`, as ratios. Needs $LAWGIT_STANDARD.

    python benchmarks/apply.py [--pending]

`--pending` imports the 113th Congress anew, which takes some minutes.
"""

import os
import sys
import tempfile
from pathlib import Path

from harness import LAWGIT, corpus, measure, report

REPEATS = 3
EMPTY_TYPER = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
ADDITION = (
    "SEC. {0}. MORE.\nSection 1841(c) of title 12, United States Code, is amended by adding at the "
    "end the following:\n“({1}) A pond of class {0} is no bank.”.\n"
)


def compare(what, cost, base, target):
    detail = f"{cost.wall:.2f} s / {base.wall:.2f} s; CPU {cost.cpu / base.cpu:.2f}"
    report(what, cost.wall / base.wall, target, detail)


def applying(standard, folder):
    enrolled = corpus() / "bills/data/113/bills/hr/hr3304/text-versions/enr/document.xml"
    imports = ([LAWGIT, "-C", folder / str(run), "import", enrolled] for run in range(REPEATS))
    importing = min(map(measure, imports))
    cost = measure([LAWGIT, "-C", standard, "apply", "PL113-66", "--at", "113-21"], REPEATS)
    compare("apply PL113-66 / import it into an empty repository", cost, importing, "<= 3")
    costs = []
    for count in (450, 900):
        draft = folder / f"additions{count}.txt"
        draft.write_text("".join(ADDITION.format(n, n + 3) for n in range(1, count + 1)), "utf-8")
        costs.append(measure([LAWGIT, "-C", standard, "apply", draft], REPEATS))
    compare("900 additions to one section / 450", costs[1], costs[0], "<= 2")


def pending(folder):
    lawgit = [LAWGIT, "-C", folder / "congress"]
    measure([*lawgit, "import", corpus() / "code/plain/113-21"])
    importing = measure([*lawgit, "import", corpus() / "bills/data/113"])
    question = [*lawgit, "pending", "26usc45"]
    compare("the first `pending` / importing the Congress", measure(question), importing, "<= 1")
    empty = measure(EMPTY_TYPER, 10)
    compare("pending 26usc45 / an empty typer command", measure(question, 10), empty, "<= 2")
    measure([*lawgit, "import", next((corpus() / "bills/pending-119").glob("*.xml"))])
    compare("`pending` after one more bill / that import", measure(question), importing, "-")


standard = os.environ.get("LAWGIT_STANDARD") or sys.exit("Set LAWGIT_STANDARD to the repository.")
with tempfile.TemporaryDirectory() as work:
    applying(standard, Path(work))
    if "--pending" in sys.argv:
        pending(Path(work))
