"""The citation finder against the `<ref>` markup of the whole Code at 119-100.

    python benchmarks/citations_accuracy.py            recall, and precision on the labelled sample
    python benchmarks/citations_accuracy.py SEED       200 edges that the markup lacks, to label

Needs the standard repository in $LAWGIT_STANDARD.
"""

import os
import random
import re
import sys
from collections import Counter
from pathlib import Path

from harness import corpus, report
from lxml import etree

from lawgit import Repository
from lawgit.analysis.code_graph import CodeGraph
from lawgit.model.codes import SectionId
from lawgit.text.citations import CHAPTER

EDITION = "119-100"
LABELS = Path(__file__).with_name("citations_labels.tsv")
Pair = tuple[str, str]


def marked(path: Path) -> Counter[Pair]:
    """How often each section's statutory text links to each other section."""
    pairs: Counter[Pair] = Counter()
    for _, section in etree.iterparse(path, tag="{*}section"):
        if source := _section_in(section.get("identifier", "")):
            etree.strip_elements(section, "{*}notes", "{*}note", "{*}sourceCredit")
            targets = (_section_in(ref.get("href", "")) for ref in section.iter("{*}ref"))
            pairs.update((source, target) for target in targets if target not in (None, source))
            section.clear()
    return pairs


def _section_in(address: str) -> str | None:
    match = re.match(r"/us/usc/t(\d+)/s(\d[^/ ]*)", address.replace("–", "-"))
    return str(SectionId(match[1], match[2])) if match else None


def main() -> None:
    files = sorted((corpus() / "code/uslm" / EDITION).glob("usc??.xml"))
    markup = sum(map(marked, files), Counter())
    with Repository(os.environ["LAWGIT_STANDARD"]) as repo:
        graph = CodeGraph(repo, repo.editions[EDITION])
        sources = [name for name in graph.nodes if graph.observed(name) == EDITION]
        sources = [name for name in sources if not name.title.endswith("a")]
        links = [(str(s), link) for s, link in graph.links_from(sources) if link.kind != CHAPTER]
        found = Counter((source, str(link.target)) for source, link in links)
        edges = {
            (str(s), str(t)) for s in sources for t in graph.edges.get(s, ()) if graph.is_live(t)
        }
        unmarked = sorted(edges - markup.keys())
        if sys.argv[1:]:
            by_pair = {(source, str(link.target)): link for source, link in reversed(links)}
            for pair in random.Random(sys.argv[1]).sample(unmarked, 200):
                print(*pair, by_pair[pair].cited.provision, by_pair[pair].cited.text, sep="\t")
            return
    recalled, total = (markup & found).total(), markup.total()
    report("recall of marked citations, %", 100 * recalled / total, ">= 99", f"of {total:,}")
    labels = [line.split("\t") for line in LABELS.read_text().splitlines()[1:]]
    right = [label == "right" for _, _, label in labels]
    kept = sum((source, target) in edges for source, target, _ in labels)
    report(
        "precision of unmarked edges (model-labelled), %",
        100 * sum(right) / len(right),
        ">= 97",
        f"{len(right)} sampled of {len(unmarked):,}; {kept} are edges today",
    )


if __name__ == "__main__":
    main()
