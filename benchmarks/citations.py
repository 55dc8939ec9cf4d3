"""Speed of the citation commands, with warm caches, and of the finder against citeurl.

Needs the standard repository in $LAWGIT_STANDARD, and `pip install citeurl`.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from citations_accuracy import EDITION, marked
from citeurl import Citator
from harness import LAWGIT, corpus, measure, report

from lawgit import Repository, show
from lawgit.analysis.network import citation_graph
from lawgit.text.citations import BARE, THIS_TITLE, find_citations

STANDARD = os.environ["LAWGIT_STANDARD"]
TITLES = ("11", "13", "27", "35", "45")
NETWORKX = """
import sys, networkx
graph = networkx.DiGraph(line.rstrip().split("\\t") for line in open(sys.argv[1]))
if sys.argv[2] == "core":
    max(networkx.strongly_connected_components(graph), key=len)
else:
    networkx.pagerank(graph)
"""


def compare(what: str, target: str, ours: list[object], other: list[object], repeats: int) -> None:
    measure([LAWGIT, "-C", STANDARD, *ours])
    mine = measure([LAWGIT, "-C", STANDARD, *ours], repeats)
    theirs = measure([sys.executable, "-c", *other], repeats)
    report(what, mine.wall / theirs.wall, target, f"CPU {mine.cpu / theirs.cpu:.2f}")


def commands(repo: Repository) -> None:
    with tempfile.TemporaryDirectory() as folder:
        edges = Path(folder, "edges.tsv")
        edges.write_text("".join(f"{a}\t{b}\n" for a, b in citation_graph(repo).edges))
        for name in ("core", "pagerank"):
            compare(f"{name} / networkx alone", "<= 2", [name], [NETWORKX, edges, name], 3)


def finders(repo: Repository) -> None:
    citator = Citator()

    def ours(title: str, text: str) -> list[str]:
        return [
            f"{title if found.title in (THIS_TITLE, BARE) else found.title} USC {found.number}"
            for found in find_citations(text)
        ]

    def citeurl(title: str, text: str) -> list[str]:
        found = (cite for cite in citator.list_cites(text) if cite.template.name == "U.S. Code")
        return [f"{cite.tokens['title']} USC {cite.tokens['section']}" for cite in found]

    texts = [(t, s.section, s.text) for t in TITLES for s in show(repo, f"title{t}", at=EDITION)]
    files = (corpus() / f"code/uslm/{EDITION}/usc{title}.xml" for title in TITLES)
    markup = sum(map(marked, files), Counter())
    seconds = []
    for finder in (ours, citeurl):
        start = time.process_time()
        found = Counter((name, cite) for title, name, text in texts for cite in finder(title, text))
        seconds.append(time.process_time() - start)
        recall = 100 * (markup & found).total() / markup.total()
        report(f"recall of {finder.__name__}, %", recall, "", f"of {markup.total():,}")
    report("citeurl / the finder, CPU", seconds[1] / seconds[0], ">= 10")


if __name__ == "__main__":
    with Repository(STANDARD) as standard:
        commands(standard)
        finders(standard)
