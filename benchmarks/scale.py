"""The same work in the large repository and in the standard one. Needs an idle machine.

    python benchmarks/scale.py STANDARD_REPOSITORY LARGE_REPOSITORY [--only PART]

Make the large one with large.py. The imports go into copies, which take as much disk again.
"""

import argparse
import random
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from harness import LAWGIT, corpus, measure, report
from speed import NOTHING, WARM, next_edition, quickest

import lawgit

FIRST_ANSWERS = (
    "status",
    "trajectory 113hr3979",
    "complexity PL111-148",
    "blame whistleblower",
    "blame 42usc1395ww",
    "log",
    "show 'SSA 1886(d)'",
    "grep whistleblower",
    "diff 113-21..119-100",
    "changes PL111-148",
    "pagerank",
    "define 'financial institution'",
    "size",
    "report Dodd-Frank --html {work}/report.html",
    "trajectory 113hr3979 --html {work}/trajectory.html",
    "trajectory --congress 113",
    "member --congress 113",
)


def on(repo, line):
    return [LAWGIT, "-C", repo, *shlex.split(line)]


def memory(repos, work):
    """Where no cache is built yet, `status` builds the index, and `trajectory` that of bills."""
    for line in FIRST_ANSWERS:
        small, large = (measure(on(repo, line.format(work=work))) for repo in repos)
        detail = f"{large.wall:.1f} s; standard {small.wall:.1f} s, {small.gib:.2f} GiB"
        report(f"GiB: {line.partition(' {')[0]}", large.gib, "2", detail)


def questions(repos, work):
    for line in WARM:
        commands = {repo: on(repo, line) for repo in repos}
        walls = quickest({"nothing": [sys.executable, "-c", NOTHING], **commands})
        small, large = (walls[repo] for repo in repos)
        detail = f"to an empty command: {large / walls['nothing']:.2f}"
        report(f"{line}: large / standard", large / small, "1.5", detail)
    for bill in ("113hr3979", "113hr2646"):
        found = [len(lawgit.trace_bill(repo, bill, every=True)) for repo in repos]
        report(f"appearances of {bill}: large / standard", found[1] / found[0], "none")
        compare(f"trajectory {bill}", "3", repos, [f"trajectory {bill}"] * 5)


def imports(repos, work):
    repos = [shutil.copytree(repo, work / f"{number}.git") for number, repo in enumerate(repos)]
    text = (corpus() / "bills/data/113/bills/hr/hr100/text-versions/ih/document.txt").read_text()
    for number in range(9000, 9008):
        (work / f"{number}.txt").write_text(text.replace("R. 100", f"R. {number}") + str(number))
    lines = [f"import {work}/{number}.txt" for number in range(9000, 9008)]
    compare("one more bill", "1.5", repos, lines)

    titles, rng = sorted((corpus() / "code/uslm/119-100").glob("*.xml")), random.Random(0)

    def edition(number, titles):
        (folder := work / f"120-{number}").mkdir()
        for title in titles:
            text = next_edition(title.read_text(encoding="utf-8"), rng, 0.0025)
            (folder / title.name).write_text(text.replace("@119-100", ""), encoding="utf-8")
        return f"import {folder} --date 2027-02-{number:02}"

    first = edition(1, titles)  # It gives both the same Code to go on from.
    report("GiB: an edition unlike the last", max(measure(on(r, first)).gib for r in repos), "2")
    compare(
        "one more edition of the whole Code", "1.5", repos, [edition(n, titles) for n in (2, 3)]
    )
    one = [title for title in titles if title.name == "usc12.xml"]
    compare("one more edition of title 12", "1.5", repos, [edition(n, one) for n in range(4, 9)])


def compare(what, target, repos, lines):
    """The quickest of some commands in each, taken in turns."""
    rounds = [[measure(on(repo, line)) for repo in repos] for line in lines]
    small, large = map(min, zip(*rounds, strict=True))
    detail = f"{large.wall:.1f} s against {small.wall:.1f} s; {large.gib:.2f} GiB"
    report(f"{what}: large / standard", large.wall / small.wall, target, detail)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (memory, questions, imports)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", nargs=2)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in [parts[options.only]] if options.only else parts.values():
            part(options.repos, Path(folder))
