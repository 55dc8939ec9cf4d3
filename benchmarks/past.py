"""The speed of answers from the rebuilt past.

python benchmarks/past.py STANDARD WORK
"""

import shlex
import sys
from pathlib import Path

from harness import LAWGIT, corpus, measure, report
from speed import NOTHING

ROUNDS = 9


def blame(standard: Path) -> None:
    """A first use has the index that an import leaves, and no other cache."""
    for line in ("blame 42usc1395ww", "blame whistleblower"):
        command, rounds = [LAWGIT, "-C", standard, *shlex.split(line)], []
        for _ in range(ROUNDS):
            for file in standard.glob("lawgit/derived.sqlite*"):
                file.unlink()
            rounds.append(
                [measure(c).wall for c in ([sys.executable, "-c", NOTHING], command, command)]
            )
        nothing, first, later = map(min, zip(*rounds, strict=True))
        report(f"{line}, first use / empty typer command", first / nothing, "5")
        report(f"{line}, later / empty typer command", later / nothing, "2")


def export(work: Path) -> None:
    repo = work / "code.git"
    imported = measure([LAWGIT, "-C", repo, "import", corpus() / "code/uslm/119-100"])
    exported = measure([LAWGIT, "-C", repo, "export", "git", work / "export"])
    detail = f"{exported.wall:.0f} s to {imported.wall:.0f} s"
    report("export of the whole Code / its import", exported.wall / imported.wall, "10", detail)
    report("export of the whole Code, GiB over all processes", exported.gib, "2")


if __name__ == "__main__":
    blame(Path(sys.argv[1]))
    export(Path(sys.argv[2]))
