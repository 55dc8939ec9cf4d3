"""Sizes and terms beside those of "Law Is Code", and what they cost.

Run: python benchmarks/growth.py REPOSITORY (the standard one; the corpus in $LAWGIT_CORPUS)
"""

import sys
from pathlib import Path
from statistics import quantiles

from harness import LAWGIT, corpus, measure, report

import lawgit
from lawgit.analysis.new_terms import new_terms
from lawgit.analysis.size import size
from lawgit.model.counts import count_words

SHOWN = ("1", "9", "17", "35", "47")
# The thesis's table 3.2: the edition in which a word first stood.
FIRST_APPEARANCES = {
    "1994": "internet nafta stalking geospatial mentoring biodiesel nonoriginating databases "
    "empowerment countervailable",
    "2000": "tricare website y2k biobased hubzone bliley vento telehealth hass cbtpa",
    "2006": "servicemember pdp cafta darfur restyling nanotechnology safetea katrina pandemic "
    "atpdea",
}


def compare_sizes(repo: lawgit.Repository) -> None:
    lines = (corpus() / "code/misc/paper-authors/lengths_from_xhtml.txt").read_text().splitlines()
    theirs = {(year, title): int(words) for year, title, words in map(str.split, lines)}
    statute, whole = [], []
    print("edition title authors words with-notes")
    for row in size(repo, at="2012"):
        if authors := theirs.get((row.edition, row.title)):
            held = repo.titles_at(repo.editions[row.edition], row.title)[row.title]
            blobs = [blob for e in repo.entries(held) for blob in (e.blob, e.notes) if blob]
            words = count_words(" ".join([repo.title_notes(held), *map(repo.read, blobs)]))
            statute.append(row.words / authors)
            whole.append(words / authors)
            if words < 0.8 * authors or (row.edition in ("1994", "2011") and row.title in SHOWN):
                print(row.edition, row.title, authors, row.words, words)
    for label, ratios in (("statutory text", statute), ("with notes and credits", whole)):
        spread = " ".join(f"{q:.2f}" for q in (min(ratios), *quantiles(ratios), max(ratios)))
        print(f"{label} / the authors' count, {len(ratios)} pairs: min, quartiles, max {spread}")


def compare_with_diff(repo: lawgit.Repository) -> None:
    for title in ("title12", "title17", "title35"):
        rows = [row for row in size(repo, title) if row.since]
        diffs = (d for r in rows for d in lawgit.diff(repo, r.since, r.edition, title))
        ours, by_diff = sum(r.words_added for r in rows), sum(d.words_added for d in diffs)
        print(f"{title}: words added {ours}, by diff {by_diff}, ratio {ours / by_diff:.2f}")


def compare_terms(repo: lawgit.Repository) -> None:
    for edition, words in FIRST_APPEARANCES.items():
        for word in words.split():
            first = lawgit.blame_term(repo, word)[:1]
            print(edition, word, *(f"{o.edition} title {o.title} oldest={o.oldest}" for o in first))
    for edition in ("1998", "2002", "113-290", "114-219", "119-100"):
        print(edition, *(f"{row.term} ({row.count})" for row in new_terms(repo, edition)[:6]))


def time_commands(path: str, cache: str) -> None:
    command = [LAWGIT, "-C", path]
    for file in Path(cache).parent.glob(Path(cache).name + "*"):
        file.unlink()
    cold, log = measure([*command, "size"]), measure([*command, "log"], 3)
    diff = measure([*command, "diff", "113-21..113-290", "--stat"])
    report("first `size` of all editions / `diff` of one step", cold.wall / diff.wall, "none")
    for arguments in (["size"], ["terms", "whistleblower"], ["terms", "--new", "119-100"]):
        cost = measure([*command, *arguments], 3)
        report(f"`{' '.join(arguments)}` / `log`", cost.wall / log.wall, "none", str(cost))
    print("first size:", cold, "diff:", diff)


if __name__ == "__main__":
    with lawgit.Repository(sys.argv[1]) as repository:
        time_commands(sys.argv[1], repository.derived.path)
        compare_sizes(repository)
        compare_with_diff(repository)
        compare_terms(repository)
