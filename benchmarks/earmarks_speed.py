"""The cost of `lawgit earmarks`, over every text report and as one report grows."""

import tempfile
from pathlib import Path

from harness import LAWGIT, corpus, measure, report

files = sorted(path for path in (corpus() / "earmarks").glob("*reports*/*"))
megabytes = sum(path.stat().st_size for path in files) / 1e6
cost = measure([LAWGIT, "earmarks", *files, "--csv"])
report(
    "earmarks over all text reports, MB a CPU second",
    megabytes / cost.cpu,
    ">= 1",
    f"{megabytes:.0f} MB",
)
report("its peak memory, GiB", cost.gib, "<= 1")

with tempfile.TemporaryDirectory() as folder:
    one = corpus() / "earmarks/reports-1996-2011/House Report 108-401.txt"
    ten = Path(folder, "ten.txt")
    ten.write_bytes(one.read_bytes() * 10)
    short, long = (measure([LAWGIT, "earmarks", path, "--csv"]) for path in (one, ten))
report(
    "a report ten times as long, times the CPU",
    long.cpu / short.cpu,
    "<= 12",
    f"{long.gib:.2f} GiB",
)
