"""How often `apply` gives the words of the next edition, and whether it warns when it does not.

    python benchmarks/apply_accuracy.py STANDARD WORK [113] [113-end] [117-118] [119] [pending]

STANDARD is the standard repository. The one for the later Congresses is built in the folder WORK.
`--show` lists the misses of the laws and bills that the rules were developed on. Every fourth one,
from number 3, is held out, but for two that `is_read` names.
"""

import argparse
import csv
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from harness import corpus, scored_words

import lawgit
from lawgit.amend.check import check
from lawgit.history.differences import Side, compare
from lawgit.model.codes import USC, SectionId
from lawgit.model.credits import laws_gained
from lawgit.model.laws import law_id, stored_id
from lawgit.model.sections import Section
from lawgit.model.textform import format_section
from lawgit.readers.usc import plain
from lawgit.store.drafts import store_draft
from lawgit.views.texts import redline_text

END_OF_113 = (235, 287, *range(291, 297))
PARTS = ["113", "113-end", "117-118", "119", "pending"]
UNREAD = ("not understood", "not supported", "no target")


class Scored(NamedTuple):
    id: SectionId
    is_positive: bool
    is_developed_on: bool
    ours: Section | None
    theirs: Section
    rows: list

    @property
    def is_right(self):
        return bool(self.ours) and words(self.ours) == words(self.theirs)

    @property
    def is_whole(self):
        return bool(self.rows) and all(row.status == "applied" for row in self.rows)

    @property
    def is_warned(self):
        return any(row.warnings for row in self.rows)


def words(section):
    return scored_words(f"{section.heading} {section.text}")


def share(part, whole):
    return f"{part / max(whole, 1):.1%} ({part:,} of {whole:,})"


def scored(result, truths, is_developed_on):
    """`truths` has the later text of each section, and the laws that amended it."""
    rows = defaultdict(list)
    for row in result:
        for name in row.sections:
            rows[name].append(row)
    for section, (theirs, laws) in truths.items():
        live = result.code.title(section.title).live(section.number)
        yield Scored(
            id=section,
            is_positive=USC.is_enacted(section.title, result.code.edition.date),
            is_developed_on=all(map(is_developed_on, laws)),
            ours=live[0].finish() if live else None,
            theirs=theirs,
            rows=rows[str(section)],
        )


def is_read(law):
    return law.number % 4 != 3 or str(law) in ("PL113-79", "119s1531")


def between(repo, laws, at, against, is_developed_on):
    """The sections whose words changed, and whose credit gained only these laws."""
    result = lawgit.apply(repo, *laws, at=at)
    tell_instructions(result)
    titles = [repo.titles_at(repo.editions[label]) for label in (at, against)]
    truths = {}
    for row in check(result, against):
        if row.change == "changed" and not row.other_laws:
            title, appendix, number = re.fullmatch(r"(\d+) USC (App\. )?(.*)", row.section).groups()
            section = SectionId(title + "a" * bool(appendix), number)
            old, new = (
                repo.section(repo.spans_at(each[section.title], number)[0].entry) for each in titles
            )
            truths[section] = new, laws_gained(old.credit, new.credit)
    return list(scored(result, truths, is_developed_on))


def paired_sections(law, side):
    found = {}
    for path in (corpus() / "amendments/amendment-pairs" / law / side).glob("usc*.txt"):
        for title in plain.read(path.read_text(encoding="utf-8")):
            sections = (item for item in title.outline if isinstance(item, Section))
            found |= {SectionId(title.title, s.number): s for s in sections}
    return found


def newest(work):
    if not (work / "newest").exists():
        sources = ["code/uslm/119-100", "code/misc/releasepoints/releasepoints.json"]
        lawgit.import_files([corpus() / source for source in sources], work / "newest")
    return lawgit.Repository(work / "newest")


def put_back(repo, pairs, draft):
    """A draft of 119-100 in which these sections are as they were before their laws."""
    edition = repo.editions["119-100"]
    titles, files = repo.titles_at(edition), defaultdict(dict)
    earlier = {law: paired_sections(law, "before") for law in {pair["law"] for pair in pairs}}
    for pair in pairs:
        title, old = titles[pair["title"]], earlier[pair["law"]].get(pair["id"])
        for span in repo.spans_at(title, pair["section"]):
            files[title][span.entry.file] = old and format_section(old)
            files[title][f"notes/{span.entry.file}"] = None
    store_draft(repo, draft, edition, [], files)


def paired(repo, congresses, is_developed_on):
    with open(corpus() / "amendments/amendment-pairs/index.tsv", encoding="utf-8") as file:
        pairs = [
            row | {"id": SectionId(row["title"], row["section"])}
            for row in csv.DictReader(file, delimiter="\t")
            if row["law"].startswith(congresses) and row["after against 119-100"] != "amended again"
        ]
    if (draft := f"before{congresses[0]}") not in repo.editions:
        put_back(repo, pairs, draft)
    found = []
    for law in dict.fromkeys(pair["law"] for pair in pairs):
        after, laws = paired_sections(law, "after"), [law_id(f"PL{law}")]
        truths = {
            pair["id"]: (after[pair["id"]], laws)
            for pair in pairs
            if (pair["law"], pair["kind"], pair["after against 119-100"])
            == (law, "amended", "same words")
        }
        if truths:
            path = corpus() / f"bills/119/PLAW-119publ{law[4:]}.xml"
            rough = corpus() / "amendments/amendment-pairs" / law / "law.txt"
            result = lawgit.apply(repo, rough if rough.exists() else path, at=draft)
            found += scored(result, truths, is_developed_on)
    return found


def tell_instructions(rows):
    print("  instructions:", dict(Counter(row.status for row in rows)))
    failures = Counter(row.reason.partition(":")[0] for row in rows if row.status == "failed")
    print("  failures:", dict(failures.most_common()))
    print(f"  {', '.join(UNREAD)}:", share(sum(failures[each] for each in UNREAD), len(rows)))


def tell(sections, show):
    for name, is_positive in (("positive law and title 26", True), ("other titles", False)):
        group = [each for each in sections if each.is_positive == is_positive]
        print(f"  {name}")
        held_out = [each for each in group if not each.is_developed_on]
        for part, some in (("all", group), ("held out", held_out)):
            whole = [each for each in some if each.is_whole]
            quiet = [each for each in whole if not each.is_warned]
            print(
                f"    {part:<9}word for word {share(sum(s.is_right for s in some), len(some))};",
                f"wrong in silence {share(sum(not s.is_right for s in quiet), len(quiet))};",
                f"warned {share(sum(s.is_warned for s in some), len(some))}",
            )
    for each in sections if show else ():
        if each.is_developed_on and not each.is_right:
            print(f"\n== {each.id}", "warned" * each.is_warned, "not reached" * (not each.rows))
            for row in each.rows:
                for remark in [row.reason] if row.status == "failed" else row.warnings:
                    print(f"  {row.source}: {row.target}: {remark}")
            if each.ours:
                sides = (Side("", "", section) for section in (each.ours, each.theirs))
                print(redline_text([compare("changed", *sides)], False, False))


def pending_bills(repo, show):
    rows = defaultdict(list)
    for path in sorted((corpus() / "bills/pending-119").rglob("*.xml")):
        bill = stored_id(re.search(r"119[a-z]+\d+", path.stem)[0])
        rows["developed on" if is_read(bill) else "held out"] += lawgit.apply(repo, path)
    for part, some in (("all", sum(rows.values(), [])), ("held out", rows["held out"])):
        print(f" {part}")
        tell_instructions(some)
    for row in rows["developed on"] if show else ():
        if row.status == "failed" and row.reason.startswith(UNREAD):
            print(f"\n== {row.source}: {row.target}: {row.reason}\n  {row.instruction[:500]}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("standard")
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    standard = lawgit.Repository(options.standard)
    for part in options.parts:
        print(f"\n{part}")
        if part == "113":
            laws = [f"PL113-{n}" for n in range(22, 291) if n not in END_OF_113]
            tell(between(standard, laws, "113-21", "113-290not235not287", is_read), options.show)
        elif part == "113-end":
            laws = [f"PL113-{n}" for n in END_OF_113]
            tell(between(standard, laws, "113-290not235not287", "114-219", bool), options.show)
        elif part == "119":
            tell(paired(newest(options.work), ("119",), is_read), options.show)
        elif part == "117-118":
            tell(paired(newest(options.work), ("117", "118"), bool), options.show)
        else:
            pending_bills(newest(options.work), options.show)


if __name__ == "__main__":
    main()
