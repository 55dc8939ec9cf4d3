"""How often "section 3 of the Pond Act" resolves to the section that the Code prints beside it.

    python benchmarks/act_names.py REPOSITORY [COMPILATIONS] [--edition LABEL] [--show]

The printed pairs are in the statutory text, which names are never resolved from. Acts are halved
by a hash of their names: rules were developed on the first half, whose misses `--show` lists.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from zlib import crc32

import lawgit
from lawgit.model.codes import SectionId
from lawgit.model.sections import LIVE
from lawgit.model.tables import ACT_SECTIONS, LAW_NAMES, ActSection, table_rows
from lawgit.names.editions import find_edition
from lawgit.names.resolve import resolve
from lawgit.readers.files import find_sources
from lawgit.readers.recognise import read_document

NAME = r"(?:[A-Z0-9][\w’.&-]*,? |(?:of|and|the|for|to|on|in|with|from|against|a|an) ){1,25}?Act"
YEAR = r"(?:(?: of|,| for Fiscal Year) \d{4})?"
PAIR = re.compile(
    rf"\b[Ss]ection (\d[\w.-]*)((?:\(\w+\))*) of the ({NAME}{YEAR})"
    r" [(\[](\d+) U\.S\.C\. (\d[\w-]*)(?:\(\w+\))*[)\]]"
)


def printed_pairs(repo, edition):
    """How often each pair is printed, and the edition's live sections."""
    pairs, live = Counter(), set()
    for title in repo.titles_at(edition).values():
        for entry in repo.entries(title):
            live |= {entry.id} if entry.status == LIVE else set()
            for section, provision, act, *cited in PAIR.findall(repo.read(entry.blob)):
                pairs[act, section + provision, SectionId(*cited)] += 1
    return pairs, live


def outcome(repo, edition, name, printed):
    try:
        found = [entry.id for entry in resolve(repo, name, edition.label).entries(repo)]
    except lawgit.UnknownName as error:
        return "unresolved", str(error)[:170]
    if printed not in found:
        return "wrong", ", ".join(map(str, found[:3]))
    return "right" if len(set(found)) == 1 else "among several", ""


def report(label, tally):
    total = sum(tally.values())
    kinds = ("right", "among several", "wrong", "unresolved")
    print(f"{label}: {total:,}; " + ", ".join(f"{k} {tally[k] / total:.2%}" for k in kinds))


def score_pairs(repo, edition, show):
    pairs, live = printed_pairs(repo, edition)
    tallies = {}
    for (act, section, printed), times in sorted(pairs.items()):
        result, detail = outcome(repo, edition, f"section {section} of the {act}", printed)
        half = "held-out" if crc32(act.lower().encode()) % 2 else "development"
        labels = ["all pairs"]
        if printed in live:
            labels += ["to a live section", f"to a live section, {half}"]
        for label in labels:
            tallies.setdefault(f"{label}, distinct", Counter())[result] += 1
            tallies.setdefault(f"{label}, as often as printed", Counter())[result] += times
        if show and detail and half == "development" and printed in live:
            print(result, times, f"{section} of the {act}", printed, detail, sep=" | ")
    for label in sorted(tallies):
        report(label, tallies[label])


def score_compilations(repo, edition, folder, show):
    """The repository must not hold them."""
    tally = Counter()
    for source in find_sources([folder]):
        files = read_document(source).files
        name, sections = (
            [row for path in files if path.startswith(kind) for row in table_rows(files[path])]
            for kind in (LAW_NAMES, ACT_SECTIONS)
        )
        for row in (row for row in map(ActSection._make, sections) if row.part == "text"):
            typed, printed = (
                f"section {row.section} of the {name[0][1]}",
                SectionId(row.title, row.number),
            )
            result, detail = outcome(repo, edition, typed, printed)
            tally[result] += 1
            if show and detail:
                print(result, typed, printed, detail, sep=" | ")
    report("compilations", tally)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("repository")
    parser.add_argument("compilations", nargs="?", type=Path)
    parser.add_argument("--edition")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    with lawgit.Repository(options.repository) as repository:
        at = find_edition(repository, options.edition)
        score_pairs(repository, at, options.show)
        if options.compilations:
            score_compilations(repository, at, options.compilations, options.show)
