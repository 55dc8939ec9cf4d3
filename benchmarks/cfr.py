"""Importing the CFR, as ratios from one run. About two minutes; needs an idle machine.

python benchmarks/cfr.py
"""

import re
import sys
import tempfile
from pathlib import Path

from harness import LAWGIT, corpus, measure, report

BARE = """
import sys
from lxml import etree
for path in sys.argv[1:]:
    for _, element in etree.iterparse(path):
        if element.tag == "SECTION":
            element.clear()
"""
VOLUMES = sorted(corpus().glob("cfr/cfr-annual-volumes/*.xml"))


def importing(files, rounds=3):
    def once():
        with tempfile.TemporaryDirectory() as folder:
            return measure([LAWGIT, "-C", Path(folder, "law.git"), "import", *files])

    return min(once() for _ in range(rounds))


def copies(folder, times):
    """The volumes of 2019 over and over, under new titles and with no text the same twice."""
    for copy in range(times):
        for index, file in enumerate(f for f in VOLUMES if "2019" in f.name):
            text = file.read_text(encoding="utf-8").replace("</SUBJECT>", f" {copy}</SUBJECT>")
            text = re.sub(r"<TITLENUM>.*<", f"<TITLENUM>Title {23 * copy + index + 1}<", text)
            (path := Path(folder, f"{copy}-{index}.xml")).write_text(text, encoding="utf-8")
            yield path


if __name__ == "__main__":
    bare, whole = measure([sys.executable, "-c", BARE, *VOLUMES], 5), importing(VOLUMES)
    detail = f"{whole.wall:.1f} s, {whole.cpu:.1f} s of CPU, {whole.gib:.2f} GiB"
    report("import of the volumes / bare iterparse", whole.wall / bare.wall, "<= 6", detail)
    with tempfile.TemporaryDirectory() as folder:
        once, four = (importing(list(copies(folder, times)), 2) for times in (1, 4))
    report("four times the volumes: time", four.wall / once.wall, "<= 4")
    report("four times the volumes: peak memory", four.gib / once.gib, "<= 4")
