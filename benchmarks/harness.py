"""Timing whole commands. Results are given as ratios from one run, since machines differ."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

LAWGIT = str(Path(sys.executable).with_name("lawgit"))


class Cost(NamedTuple):
    wall: float
    cpu: float
    gib: float  # Peak memory, over the command and all its children.


def corpus() -> Path:
    return Path(os.environ.get("LAWGIT_CORPUS") or sys.exit("Set LAWGIT_CORPUS to the corpus."))


def scored_words(text: str) -> list[str]:
    """Words and digits, without "of this section", "of this title" and the editors' brackets."""
    unscored = r"of this (?:section|title)|\[[^\]]*\]"
    return re.findall(r"[a-z0-9]+", re.sub(unscored, "", text.lower()))


def measure(command: list[object], repeats: int = 1) -> Cost:
    """The quickest of some runs. Exit codes 1 (nothing found) and 3 (done in part) are results."""
    return min(_run([str(part) for part in command]) for _ in range(repeats))


def _run(command: list[str]) -> Cost:
    peaks, done = [0], threading.Event()

    def watch(process: psutil.Process) -> None:
        while not done.wait(0.2):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peaks.append(sum(member.memory_info().rss for member in family))

    before, start = os.times(), time.perf_counter()
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    threading.Thread(target=watch, args=(process,), daemon=True).start()
    errors = process.communicate()[1].decode()
    wall, after = time.perf_counter() - start, os.times()
    done.set()
    if process.returncode not in (0, 1, 3) or "Traceback" in errors:
        sys.exit(f"{' '.join(command)} failed:\n{errors}")
    return Cost(wall, sum(after[2:4]) - sum(before[2:4]), max(peaks) / 2**30)


def report(what: str, value: float, target: str, detail: str = "") -> None:
    print(f"{what:<62}{value:8.2f}   target {target:<8}{detail}", flush=True)
