"""The whole Code and a Congress on a Dask cluster on loopback, against this machine's own cores.

    python benchmarks/cluster.py

A worker is killed 20 seconds into the import, and another 5 seconds into the index of bills.
"""

import os
import signal
import sys
import tempfile
import threading
from pathlib import Path
from subprocess import run

from distributed import LocalCluster
from harness import LAWGIT, corpus, measure, report

TRAJECTORY = ["trajectory", "113hr3979"]


def main(folder, cluster):
    sources = [corpus() / "code/uslm/119-100", corpus() / "bills/data/113"]
    here, there = ([LAWGIT, "-C", folder / name] for name in ("here", "there"))
    for step, seconds in ((["import", *sources], 20), (TRAJECTORY, 5)):
        own = measure([*here, *step])
        threading.Timer(seconds, lambda: os.kill(cluster.workers[0].pid, signal.SIGKILL)).start()
        shared = measure([*there, *step, "--scheduler", cluster.scheduler_address])
        report(
            f"{step[0]}: cluster / own cores",
            shared.wall / own.wall,
            "none",
            f"{shared.wall:.0f} s",
        )
        report(f"{step[0]}: the client's GiB", shared.gib, "2")
    refs = {(folder / name / "packed-refs").read_bytes() for name in ("here", "there")}
    rows = {run([*each, *TRAJECTORY], capture_output=True).stdout for each in (here, there)}
    if len(refs) > 1 or len(rows) > 1:
        sys.exit("The hashes or the trajectory differ.")
    print("The hashes and the trajectory are the same.")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as temporary,
        LocalCluster(
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as started,
    ):
        main(Path(temporary), started)
