"""`trajectory` against an exhaustive sparse-matrix join, at a tenth of a Congress and all of it."""

import os
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import LAWGIT, corpus, measure, report
from sklearn.feature_extraction.text import CountVectorizer

import lawgit
from lawgit.model.counts import plain_words
from lawgit.store.bill_sections import real_sections

BILL, CONGRESS = "113hr3979", 113
CACHE = "bill-sections.sqlite"


def section_texts(repo, version):
    sections = real_sections(repo.bill_outline(version))
    return [f"{named.section.heading}\n{named.section.text}" for named in sections]


def join_seconds(path):
    """Jaccard of each section of the bill with each distinct section, the matrix already built."""
    with lawgit.Repository(path) as repo:
        versions = {v.tree: v for bill in repo.bills(CONGRESS) for v in bill.versions}
        texts = {text for version in versions.values() for text in section_texts(repo, version)}
        wanted = section_texts(repo, repo.bill(BILL).latest_text)
    vectorizer = CountVectorizer(analyzer=plain_words, binary=True, dtype=np.float32)
    everything = vectorizer.fit_transform(texts).T.tocsr()
    sections = vectorizer.transform(wanted)
    sizes, other_sizes = np.asarray(sections.sum(1)), np.asarray(everything.sum(0))

    def join():
        start = time.perf_counter(), time.process_time()
        common = (sections @ everything).toarray()
        np.nonzero(common / (sizes + other_sizes - common) >= 0.75)
        return time.perf_counter() - start[0], time.process_time() - start[1]

    return min(join() for _ in range(3))


def costs(path):
    """Of building the index, of tracing the bill, of tracing every law, and of ranking members."""
    with lawgit.Repository(path) as repo:
        Path(repo.git_dir, "lawgit", CACHE).unlink(missing_ok=True)
        words = sum(v.counts.words for bill in repo.bills(CONGRESS) for v in bill.versions)
    command = [LAWGIT, "-C", path, "trajectory"]
    return words, {
        "first use": measure([*command, BILL]),
        BILL: measure([*command, BILL], repeats=3),
        "--congress": measure([*command, "--congress", CONGRESS]),
        "member --congress": measure([LAWGIT, "-C", path, "member", "--congress", CONGRESS]),
    }


def main(folder):
    bills = sorted((corpus() / f"bills/data/{CONGRESS}/bills").glob("*/*"))
    tenth = {*bills[::10], next(bill for bill in bills if f"{CONGRESS}{bill.name}" == BILL)}
    lawgit.import_files(sorted(tenth), folder / "tenth")
    whole = os.environ.get("LAWGIT_STANDARD")
    if whole:  # A copy, since the index is built again.
        shutil.copytree(whole, folder / "whole", ignore=shutil.ignore_patterns(f"{CACHE}*"))
    else:
        lawgit.import_files(bills, folder / "whole")
    (few_words, small), (words, large) = costs(folder / "tenth"), costs(folder / "whole")
    wall, cpu = join_seconds(folder / "whole")
    for name, target in ((BILL, "<= 1"), ("--congress", "<= 20")):
        cost = large[name]
        detail = f"{cost.wall:.1f} s against {wall:.1f} s; by CPU {cost.cpu / cpu:.2f}"
        report(f"trajectory {name} / the join", cost.wall / wall, target, detail)
    report("trajectory --congress, GiB", large["--congress"].gib, "<= 2")
    members, laws = large["member --congress"], large["--congress"]
    detail = f"{members.wall:.1f} s against {laws.wall:.1f} s; by CPU {members.cpu / laws.cpu:.2f}"
    report("member --congress / trajectory --congress", members.wall / laws.wall, "<= 3", detail)
    report("member --congress, GiB", members.gib, "<= 2")
    linear = f"<= {words / few_words:.1f}"
    for name, cost in large.items():
        detail = (
            f"{small[name].wall:.1f} s, {cost.wall:.1f} s; by CPU {cost.cpu / small[name].cpu:.2f}"
        )
        report(f"{name}: time, all / a tenth", cost.wall / small[name].wall, linear, detail)
        report(f"{name}: memory, all / a tenth", cost.gib / small[name].gib, linear)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
