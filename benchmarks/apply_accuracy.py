"""Laws applied to one edition and scored against a later one. Needs $LAWGIT_STANDARD."""

import os
import re
import sys
from collections import Counter

from harness import corpus

import lawgit
from lawgit.amend.apply import apply
from lawgit.amend.check import check
from lawgit.model.bills import named_sections
from lawgit.text.amendatory.reading import read_instructions

# The titles that were positive law in 2014, and the Internal Revenue Code.
AS_ENACTED = "1 3 4 5 9 10 11 13 14 17 18 23 26 28 31 32 35 36 37 38 39 40 41 44 46 49 51".split()
END_OF_113 = (235, 287, *range(291, 297))
TRIALS = (
    (
        [f"PL113-{n}" for n in range(22, 291) if n not in END_OF_113],
        "113-21",
        "113-290not235not287",
    ),
    ([f"PL113-{n}" for n in END_OF_113], "113-290not235not287", "114-219"),
    (
        sorted(corpus().glob("bills/119/PLAW-119publ*.xml"), key=lambda p: int(p.stem[12:])),
        "114-219",
        "119-100",
    ),
)


def share(part, whole):
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def cause(row):
    """Why a section differs, as far as a rule can tell."""
    if row.result == "missed":
        return "no instruction reached it"
    if row.failed:
        return "an instruction failed"
    lines = [line.diff.segments for line in row.difference.redline if line.differs]
    texts = ["".join(text for _, text in segments) for segments in lines]
    if any(re.search(r"Repealed\. Pub", text) for text in texts):
        return "the codifiers left a stub"
    if any(re.search(r" \| |\[ \d", text) for text in texts):
        return "a table or footnote mark is laid out otherwise"
    return "other"


def score(repo, laws, at, against):
    result = apply(repo, *laws, at=at)
    rows = [row for row in check(result, against) if not row.other_laws]
    print(f"\n{len(laws)} laws applied to {at}, against {against}")
    print("  instructions:", dict(Counter(row.status for row in result)))
    print("  parsed:", share(sum(row.action != "unparsed" for row in result), len(result)))
    failures = Counter(row.reason.partition(":")[0] for row in result if row.status == "failed")
    print("  failures:", dict(failures.most_common()))
    for name, is_enacted in (("positive law and title 26", True), ("other titles", False)):
        group = [row for row in rows if (row.section.split()[0] in AS_ENACTED) == is_enacted]
        changed = [row for row in group if row.change == "changed"]
        whole = [row for row in changed if row.applied and not row.failed]
        early = [row for row in group if row.change == "none" and row.result != "same"]
        wrong = [row for row in changed if row.result != "same"]
        print(f"  {name}")
        print("    word for word:", share(len(changed) - len(wrong), len(changed)))
        print("    fully applied but wrong:", share(sum(row in wrong for row in whole), len(whole)))
        print("    causes:", dict(Counter(map(cause, wrong)).most_common()))
        print("    amended here, unchanged in the later edition:", len(early))


with lawgit.Repository(
    os.environ.get("LAWGIT_STANDARD") or sys.exit("Set LAWGIT_STANDARD.")
) as repo:
    for trial in TRIALS:
        score(repo, *trial)
    bills = [bill.name for bill in repo.bills(113) if bill.latest_text and not bill.law]
    outlines = (repo.bill_outline(repo.bill(name).latest_text) for name in bills[::5])
    actions = [i.edit.action for o in outlines for i in read_instructions(named_sections(o))]
    parsed = share(len(actions) - actions.count("unparsed"), len(actions))
    print(f"\nEvery fifth unenacted bill of the 113th Congress: parsed {parsed}")
