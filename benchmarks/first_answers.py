"""From the official files to a first answer, against a bare pass over the same files.

    python benchmarks/first_answers.py

About 10 minutes; needs an idle machine. Each is the median of three rounds.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from harness import LAWGIT, corpus, measure, report
from speed import BARE_PASS

SPLITTING = r"""
import pathlib, re, sys
for path in pathlib.Path(sys.argv[1]).rglob("document.txt"):
    re.findall(r"\w+", path.read_text(errors="replace"))
"""
ROUNDS = 3


def rounds(sources, bare, steps, repo):
    """For each step on a new repository, its costs, each with the bare pass of the same round."""
    found = [[] for _ in steps]
    for _ in range(ROUNDS):
        shutil.rmtree(repo, ignore_errors=True)
        for file in filter(Path.is_file, sources.rglob("*")):
            file.read_bytes()  # So that neither side waits for the disk.
        before = measure(bare).wall
        costs = [measure([LAWGIT, "-C", repo, *step]) for step in steps]
        passed = (before + measure(bare).wall) / 2
        for own, cost in zip(found, costs, strict=True):
            own.append((cost, passed))
    return found


def compare(what, target, *steps):
    ratios = [sum(cost.wall / bare for cost, bare in each) for each in zip(*steps, strict=True)]
    seconds = " + ".join(f"{median(cost.wall for cost, _ in step):.1f}" for step in steps)
    gib = max(cost.gib for step in steps for cost, _ in step)
    detail = f"{min(ratios):.2f} to {max(ratios):.2f}; {seconds} s; {gib:.2f} GiB"
    report(what, median(ratios), target, detail)


def code(repo):
    folder, law = corpus() / "code/uslm/119-100", corpus() / "bills/laws/PLAW-111publ148.txt"
    bare = [sys.executable, "-c", BARE_PASS, *folder.glob("*.xml")]
    steps = rounds(folder, bare, [["import", folder, law], ["complexity", "PL111-148"]], repo)
    compare("import the Code, and a first complexity / bare lxml pass", "4.5", *steps)


def bills(repo):
    folder, trajectory = corpus() / "bills/data/113", ["trajectory", "113hr3979"]
    steps = [["import", folder], trajectory, [*trajectory, "--html", repo.with_suffix(".html")]]
    *first, page = rounds(folder, [sys.executable, "-c", SPLITTING, folder], steps, repo)
    compare("import a Congress, and a first trajectory / splitting its words", "8", *first)
    compare("trajectory --html / the same", "0.5", page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        code(Path(temporary, "code.git"))
        bills(Path(temporary, "bills.git"))
