"""Applying a defence authorisation act, against importing it. Needs $LAWGIT_STANDARD."""

import os
import sys
import tempfile
from pathlib import Path

from harness import LAWGIT, corpus, measure, report

REPEATS = 3

standard = os.environ.get("LAWGIT_STANDARD") or sys.exit("Set LAWGIT_STANDARD to the repository.")
enrolled = corpus() / "bills/data/113/bills/hr/hr3304/text-versions/enr/document.xml"
with tempfile.TemporaryDirectory() as folder:
    importing = min(
        measure([LAWGIT, "-C", Path(folder, str(run)), "import", enrolled])
        for run in range(REPEATS)
    )
applying = measure([LAWGIT, "-C", standard, "apply", "PL113-66", "--at", "113-21"], REPEATS)
report(
    "apply PL113-66 / import it into an empty repository",
    applying.wall / importing.wall,
    "<= 3",
    f"{applying.wall:.1f} s / {importing.wall:.1f} s; CPU {applying.cpu / importing.cpu:.2f}",
)
