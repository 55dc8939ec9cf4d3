"""The 113th Congress."""

import pytest

import lawgit
from lawgit.model.counts import plain_words
from lawgit.store.bill_sections import real_sections
from lawgit.trajectory.origins import trace_bill

pytestmark = pytest.mark.corpus


# A section, its source and Jaccard by the paper's rule, and its match and source by default.
KNOWN = {
    "113hr3979": [
        ("3095", "113hr2646/3@ih", 1.00, "identical", "113hr2646/3@ih"),
        ("3066", "113s159/3@is", 0.89, "identical", "113s159/3@is"),
        ("3024", "113hr4873/2@ih", 0.81, "reworked", "113s1341/2@is"),
    ],
    "113hr83": [("B/703", "113hr2996/3@rh", 0.99, "reworked", "113s1468/3@is")],
    "113hr2642": [("12406", "113s913/6@is", 0.90, "identical", "113s913/6@is")],
}


@pytest.mark.parametrize("bill", KNOWN)
def test_known_trajectories(standard, bill):
    paper = {row.name: row for row in trace_bill(standard, bill, method="paper")}
    default = {row.name: row for row in trace_bill(standard, bill)}
    for section, *expected in KNOWN[bill]:
        a, b = paper[f"{bill}/{section}"], default[f"{bill}/{section}"]
        assert [a.source_name, round(a.jaccard, 2), b.match, b.source_name] == expected


def test_a_form_is_not_taken_for_the_source(standard):
    rows = {row.section: row.source for row in trace_bill(standard, "113hr3979")}
    assert [rows[n] for n in ("3055", "3064", "3093")] == ["113hr627", "113hr433", "113hr503"]


def test_a_withdrawal_in_stock_phrases_was_enacted(standard):
    row = lawgit.bill_fate(standard, "113hr687/7")[0]
    assert (row.fate, row.law_name) == ("enacted", "PL113-291/3003")


def test_a_rider_stands_out_and_last_years_sections_are_marked(standard):
    rows = trace_bill(standard, "113hr83", story=True)
    assert "113hr83/N/101" in [row.name for row in rows[:100] if row.elsewhere is False]
    rows = {row.section: row for row in trace_bill(standard, "113hr3979")}
    assert (rows["101"].repeats, rows["3095"].recurring) == ("PL113-66/101", False)


def test_a_members_bill_is_found_in_a_law_but_not_in_anothers_coin(standard):
    rows = {row.bill: row for row in lawgit.member_bills(standard, "Hultgren")}
    assert (rows["113hr992"].fate, rows["113hr992"].enacted_in) == ("enacted", ("PL113-235",))
    assert {row.fate for row in lawgit.bill_fate(standard, "113hr2866")} == {"dropped"}


def test_the_papers_method_equals_a_brute_force_join(corpus, repo_path):
    folders = sorted((corpus / "bills/data/113/bills").glob("*/*"))
    related = "hr2646 s1275 s159 hr696 hr4873 s1341 hr5476 hr2996 s1468 s47 hr11".split()
    lawgit.import_files({*folders[::40], *(f for f in folders if f.name in related)}, repo_path)
    with lawgit.Repository(repo_path) as repo:
        bills, sections = repo.bills(), {}
        for bill in bills:
            for version in bill.versions:
                for path, _, section in real_sections(repo.bill_outline(version)):
                    words = plain_words(f"{section.heading} {section.text}")
                    sections[f"{bill.name}/{path}@{version.code}"] = len(words), set(words)
        pairs = 0
        for bill in [b for b in bills if b.name[3:] in related] + bills[::10]:
            rows = trace_bill(repo, bill.name, method="paper", every=True)
            code = bill.latest_text.code
            for name in {row.name for row in rows if row.match != "boilerplate"}:
                length, words = sections[f"{name}@{code}"]
                expected = {
                    other
                    for other, (_, others) in sections.items()
                    if len(words & others) / len(words | others) >= (0.88 if length < 500 else 0.75)
                    and not (other.startswith(f"{bill.name}/") and other.endswith(f"@{code}"))
                }
                assert {r.source_name for r in rows if r.name == name and r.source} == expected
                pairs += len(expected)
    assert pairs > 200
