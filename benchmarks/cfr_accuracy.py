"""The CFR against its sources: words, inferred levels, diffs, formats, authority and Acts.

    python benchmarks/cfr_accuracy.py [STANDARD] [--list]

STANDARD is the standard repository, of which a copy is made; without it, Acts are not checked.
"""

import re
import shutil
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from harness import corpus
from lxml import etree

import lawgit
from lawgit.analysis.statutes import Statutes
from lawgit.model.numbering import as_range, natural_order
from lawgit.model.sections import provision_paths
from lawgit.model.textform import parse_section
from lawgit.text.citations import Cited

CFR = corpus() / "cfr"
VOLUMES = sorted(CFR.glob("cfr-annual-volumes/*.xml"))
PARTS = sorted(CFR.glob("cfr-parts-and-rules/parts/*.xml"))
ANSWERS = sorted(CFR.glob("ecfr-and-guides/api/*.xml"))
ECFR_DAY = "2026-07-29"
NOTES = {*"CITA EDNOTE EFFDNOT EFFDNOTP SECAUTH APPRO EXT-XREF XREF EAR SECTNO".split()}
LISTING = "--list" in sys.argv


def listed(*details):
    if LISTING:
        print("   ", *details)


def letters(text):
    return "".join(
        re.findall(r"[^\W_]", unicodedata.normalize("NFKC", text.replace("[image]", "")))
    )


def source_texts(file):
    """The title, the year and the text of each section and appendix in force, by plain XPath."""
    root = etree.parse(file).getroot()
    etree.strip_elements(root, "GID", "MID", "CONTENTS", "BMTR", with_tail=False)
    title = re.search(r"title-?(\d+)", file.name)[1]
    dated = root.findtext(".//REVISED") or root.findtext("FDSYS/DATE")
    at = re.search(r"\d{4}", dated)[0] if dated else ECFR_DAY
    for unit in root.iter("SECTION", "APPENDIX", "DIV8"):
        above = [each.tag for each in unit.iterancestors("PART", "REVTXT", "SUPERSED")]
        if "REVTXT" not in above and above[:1] != ["SUPERSED"]:
            text = " ".join("".join(c.itertext()) for c in unit if c.tag not in NOTES)
            yield title, at, re.sub(r"^\s*§+\s*\S+", "", text) if unit.tag == "DIV8" else text


def fidelity(repo):
    held, tally = {}, Counter()
    for file in VOLUMES + PARTS + ANSWERS:
        for title, at, text in source_texts(file):
            if (title, at) not in held:
                rows = lawgit.show(repo, f"{title} CFR", at=at)
                held[title, at] = {letters(row.heading + row.text) for row in rows}
            is_same = letters(text) in held[title, at]
            if not re.fullmatch(r"(?s)\s*(.{0,70}\[Reserved\])?\s*", text):
                tally[is_same] += 1
                if not is_same:
                    listed(file.name, " ".join(text.split())[:90])
    print(f"the source's letters and digits, in order: {tally[True]:,} of {tally.total():,}")


def levels(repo):
    by_title = defaultdict(Counter)
    for holding in lawgit.status(repo):
        for row in lawgit.show(repo, holding.name) if "CFR" in holding.name else ():
            stored = "¶\n" + "".join(f"  {line}\n" for line in row.text.splitlines())
            paths = set(provision_paths(parse_section(stored).provisions))
            cited = re.findall(r"[Pp]aragraph ((?:\(\w+\) ?)+) of this section", row.text)
            for path in cited if "." in row.section else ():
                by_title[holding.name][path.replace(" ", "") in paths] += 1
    whole = sum(by_title.values(), Counter())
    shares = {name: tally[True] / tally.total() for name, tally in by_title.items()}
    worst = min(shares, key=shares.get)
    print(
        f"“paragraph (…) of this section” that exist: {whole[True]:,} of {whole.total():,}, "
        f"{whole[True] / whole.total():.1%}; worst {worst}, {shares[worst]:.1%}"
    )


def diffs(repo):
    """Against a comparison of the sources' letters and digits, by section number."""

    def sections(year, title, volume):
        root = etree.parse(CFR / f"cfr-annual-volumes/CFR-{year}-title{title}-vol{volume}.xml")
        etree.strip_elements(root, "GID", "MID", "EFFDNOT", "EFFDNOTP", "BMTR", with_tail=False)
        texts = {
            f"{title} CFR {unit.findtext('SECTNO', '').lstrip('§').strip()}": letters(
                "".join("".join(c.itertext()) for c in unit if c.tag not in NOTES)
            )
            for unit in root.iter("SECTION")
        }
        return {name: text for name, text in texts.items() if text not in ("", "Reserved")}

    for title, volumes in (("12", (2, 4, 8)), ("17", (2,)), ("21", (1,))):
        rows = lawgit.diff(repo, "2019", "2020", f"{title} CFR")
        shown = {name for row in rows for name in (row.section, row.old_section)}
        for volume in volumes:
            old, new = (sections(year, title, volume) for year in (2019, 2020))
            differing = {name for name in old | new if old.get(name) != new.get(name)}
            others = (shown & {*old, *new}) - differing
            print(
                f"{title} CFR vol. {volume}: "
                f"diff lists {len(differing & shown)} of {len(differing)} "
                f"({len(differing & {*old} & {*new})} changed, {len(new.keys() - old)} added, "
                f"{len(old.keys() - new)} gone), and {len(others)} whose marks alone differ"
            )
            listed("missed", differing - shown, "others", others)


def formats(repo):
    """A section whose source note is the same in both was not amended, so should not differ."""
    tally = Counter()
    for part in ("21 CFR 11", "21 CFR 210", "21 CFR 211", "21 CFR 314", "23 CFR 771"):
        old, new = (
            {r.section: r for r in lawgit.show(repo, part, at=a)} for a in ("2020", ECFR_DAY)
        )
        differing = {row.section for row in lawgit.diff(repo, "2020", ECFR_DAY, part)}
        for name in (n for n in old if n in new and old[n].credit == new[n].credit):
            is_same = letters(old[name].text) == letters(new[name].text)
            kind = "differ in the sources' letters"
            if is_same:
                kind = "differ in marks" if name in differing else "same in diff"
                kind = "byte for byte" if old[name].text == new[name].text else kind
            tally[kind] += 1
            if kind != "byte for byte":
                listed(name, kind)
    print("unamended sections, yearly against eCFR:", dict(tally))


def parallel_table():
    """For each part: the title, the ends and the kind of each citation of the US Code."""
    text = (CFR / "ecfr-and-guides/parallel-table-2014.txt").read_text(errors="replace")
    table, title, cited, cfr = defaultdict(set), None, None, None
    for line in text[
        text.index("\n1 U.S.C.") : text.index("\nUnited States Statutes at Large\n")
    ].splitlines():
        if match := re.fullmatch(r"(\d+) U\.S\.C\.(.*)", line.strip()):
            title = None if match[2].strip() else match[1]
        elif title and line.startswith("  "):
            if match := re.match(r"  (\S.*?)\.{2,}", line):
                cited, line = match[1], line[match.end() :]
            if match := re.match(r"\s*(\d+) Parts? ", line):
                cfr, line = match[1], line[match.end() :]
            numbers = re.fullmatch(
                r"(\d[\w-]*?)(?:--(\d[\w-]*))?( et seq\.?| notes?)?", cited or ""
            )
            for part in re.findall(r"\d[\w-]*", line) if numbers else ():
                table[f"{cfr} CFR part {part}"].add((title, numbers[1], numbers[2] or numbers[1]))
    return table


def authority(repo):
    """Ranges are compared by overlap. The table leaves out 5 U.S.C. 301."""

    def meets(one, others):
        low, high = map(natural_order, one[1:])
        return any(
            title == one[0] and natural_order(first) <= high and low <= natural_order(last)
            for title, first, last in others
        )

    table = parallel_table()
    for at in ("2014", "2019"):
        ours = defaultdict(set)
        for title in {part.split()[0] for part in table}:
            try:
                rows = lawgit.authority(repo, f"{title} CFR", at=f"{at}-12-31")
            except lawgit.UnknownName:
                continue
            for row in (r for r in rows if r.section and int(r.observed) >= int(at) - 3):
                for code, number in re.findall(r"(\d+) U\.S\.C\. (\d[\w-]*)", row.text):
                    ours[row.part].add((code, *(as_range(number) or (number, number))))
        parts = [part for part in ours if part in table]
        own = [(c, part) for part in parts for c in ours[part] if c[:2] != ("5", "301")]
        theirs = [(c, part) for part in parts for c in table[part]]
        confirmed = sum(meets(c, table[part]) for c, part in own)
        missed = [(c, part) for c, part in theirs if not meets(c, ours[part])]
        print(
            f"authority of {len(parts)} parts held by {at}: "
            f"the table has {confirmed / len(own):.1%} of our {len(own):,}; "
            f"we have {1 - len(missed) / len(theirs):.1%} of its {len(theirs):,}"
        )
        listed(missed[:60])


def acts(repo):
    """Where a regulation gives both an Act's section and its place in the Code, do we agree?"""
    statutes, tally = Statutes.on(repo, "2019-01-01"), Counter()
    pattern = (
        r"[Ss]ection (\d+[A-Za-z]?)((?:\(\w+\))*) of the "
        r"((?:[A-Z][\w-]*,? |and |in |of )+?Act(?: of \d{4})?)"
        r" \((\d+) U\.S\.C\. (\d[\w-]*)(?:\(\w+\))*\)"
    )
    texts = (
        row.text
        for h in lawgit.status(repo)
        if "CFR" in h.name
        for row in lawgit.show(repo, h.name)
    )
    for number, path, act, title, own in {m for text in texts for m in re.findall(pattern, text)}:
        links = statutes.links_in_act(act, Cited("section", "", number, "", path, False, "", ""))
        outcome = (
            "not found" if not links else "same" if links[0].target[:2] == (title, own) else "other"
        )
        tally[outcome] += 1
        if outcome != "same":
            listed(outcome, number, path, act, title, own, *(link.target for link in links))
    print("an Act's section against the regulation's own citation of the Code:", dict(tally))


if __name__ == "__main__":
    standard = next((word for word in sys.argv[1:] if word != "--list"), None)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "law.git")
        if standard:
            shutil.copytree(standard, path)
        lawgit.import_files(VOLUMES + PARTS, path)
        lawgit.import_files(ANSWERS, path, date=ECFR_DAY)
        with lawgit.Repository(path) as repo:
            for check in (fidelity, levels, diffs, formats, authority, *[acts] * bool(standard)):
                check(repo)
