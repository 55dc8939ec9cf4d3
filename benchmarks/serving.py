"""The web reader's speed, and its answers during an import. About 6 minutes, on a copy.

python benchmarks/serving.py STANDARD_REPOSITORY
"""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median

import httpx
import lxml.html
from harness import LAWGIT, corpus, report
from speed import NOTHING, next_edition, quickest

import lawgit

READERS, SECTIONS = 16, 40
LONG_JOBS = (
    "/member?congress=113",
    "/trajectory/113hr83",
    "/trajectory/113hr3979",
    "/apply/PL111-148",
)
_fresh = count()


def timed(client: httpx.Client, address: str, anew: bool = False) -> tuple[float, httpx.Response]:
    """`anew`, under an address that the server has kept no reply for."""
    start = time.perf_counter()
    response = client.get(address, params={"n": next(_fresh)} if anew else None)
    return time.perf_counter() - start, response.raise_for_status()


def sampled(path: Path) -> list[str]:
    rows = lawgit.pagerank(path)
    return [row.section for row in random.Random(0).sample(list(rows), SECTIONS)]


def warm_pages(client: httpx.Client, names: list[str], nothing: float) -> None:
    addresses = [f"/show/{name}" for name in names]
    report(
        "the very first section page / empty typer", timed(client, addresses[0])[0] / nothing, "-"
    )
    for label, target, anew in (
        ("first visit", "-", False),
        ("warm", "1", False),
        ("warm, but made anew", "-", True),
    ):
        ratios = [timed(client, address, anew)[0] / nothing for address in addresses[1:]]
        report(
            f"section page, {label} / empty typer",
            median(ratios),
            target,
            f"worst {max(ratios):.2f}",
        )
    timed(client, "/show/42usc1395ww")
    report(
        "42 USC 1395ww, warm / empty typer", timed(client, "/show/42usc1395ww")[0] / nothing, "1"
    )


def beside_long_jobs(client: httpx.Client, names: list[str]) -> None:
    def pages(is_done: Callable[[], bool]) -> list[float]:
        waits = []
        while not is_done() or len(waits) < len(names):
            waits.append(timed(client, f"/show/{names[len(waits) % len(names)]}", True)[0])
        return waits

    alone = median(pages(lambda: True))
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(timed, client, address) for address in LONG_JOBS]
        waits = pages(lambda: all(job.done() for job in jobs))
    longest = max(job.result()[0] for job in jobs)
    detail = (
        f"{len(waits)} pages; the longest wait is {max(waits) / longest:.2f} of the longest job"
    )
    report(f"a page beside {len(jobs)} long jobs / alone", median(waits) / alone, "-", detail)


def during_an_import(client: httpx.Client, path: Path) -> None:
    """Each answer must be the library's from before the import or from after it."""
    (folder := path.parent / "120-1").mkdir()
    source = (corpus() / "code/uslm/119-100/usc12.xml").read_text(encoding="utf-8")
    text = next_edition(source, random.Random(0), 0.5).replace("@119-100", "")
    (folder / "usc12.xml").write_text(text, encoding="utf-8")
    live = [row.section for row in lawgit.show(path, "title12") if row.status == "live"]
    names = random.Random(0).sample(live, SECTIONS)

    def texts() -> dict[str, list[str]]:
        return {name: lawgit.show(path, name)[0].text.split() for name in names}

    def read(seed: int) -> list[tuple[str, list[str], float]]:
        answers, rng = [], random.Random(seed)
        while importing.poll() is None:
            name = rng.choice(names)
            if rng.random() < 0.5:
                wait, response = timed(client, f"/api/show/{name}")
                answers.append((name, response.json()[0]["text"].split(), wait))
            else:
                wait, response = timed(client, f"/show/{name}", True)
                answers.append((name, _words(response), wait))
        return answers

    before, start = texts(), time.perf_counter()
    volumes = corpus() / "cfr/cfr-annual-volumes"
    lines = f"'{LAWGIT}' import '{volumes}'; '{LAWGIT}' import '{folder}' --date 2027-02-01"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    importing = subprocess.Popen(
        lines, shell=True, env=os.environ | {"LAWGIT_REPO": str(path)}, **quiet
    )
    with ThreadPoolExecutor(READERS) as pool:
        answers = [answer for own in pool.map(read, range(READERS)) for answer in own]
    took, after = time.perf_counter() - start, texts()
    wrong = sum(words not in (before[name], after[name]) for name, words, _ in answers)
    waits = [wait for *_, wait in answers]
    detail = f"of {len(answers):,}; the longest wait is {max(waits) / took:.2f} of the run"
    report(f"wrong answers to {READERS} readers during two imports", wrong, "0", detail)
    changed = [name for name in names if before[name] != after[name]]
    stale = sum(_words(timed(client, f"/show/{name}")[1]) != after[name] for name in changed)
    report("stale pages afterwards", stale, "0", f"of {len(changed)} sections that changed")


def _words(response: httpx.Response) -> list[str]:
    lines = lxml.html.fromstring(response.text).xpath("//div[@class='law text']//p")
    return " ".join(line.text_content() for line in lines).split()


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        uncached = shutil.ignore_patterns("derived.*")
        names = sampled(Path(sys.argv[1]))
        path = shutil.copytree(Path(sys.argv[1]), Path(work, "law.git"), ignore=uncached)
        nothing = quickest({"nothing": [sys.executable, "-c", NOTHING]})["nothing"]
        command = [LAWGIT, "-C", path, "serve", "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            try:
                with httpx.Client(base_url=address, timeout=900, trust_env=False) as client:
                    warm_pages(client, names, nothing)
                    beside_long_jobs(client, names)
                    during_an_import(client, path)
            finally:
                server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
