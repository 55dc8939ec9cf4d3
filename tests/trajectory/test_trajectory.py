import sqlite3
from pathlib import Path

import pytest
from invented import bill_xml
from trajectory.travelling import EFFECTIVE, SHORT_TITLE, pick, prose, reworded, status, version

from lawgit.errors import LawgitError
from lawgit.store import bill_indexing
from lawgit.trajectory.bill_texts import STOCK_BILLS
from lawgit.trajectory.evidence import match_redlines
from lawgit.trajectory.fate import bill_fate
from lawgit.trajectory.gestation import congress_gestation, gestation
from lawgit.trajectory.origins import trace_bill
from lawgit.trajectory.sources import source_bills

BEES, PONDS, FERRIES, KITES, SLEDS, CANOES = (prose(seed) for seed in range(6))
VOTES = "h 2187-04-01", "s 2187-06-01", "h 2187-09-01", "s 2187-09-08"


@pytest.fixture
def omnibus(load):
    """H.R. 9 begins with ponds; the Senate adds bees, which go; the House adds the rest."""
    final = SHORT_TITLE.format("All"), PONDS, reworded(FERRIES), [KITES, prose(9), prose(10)], CANOES  # fmt: skip
    return load(
        version("199s1is", "2185-03-01", FERRIES)
        | version("200s4is", "2187-01-10", SHORT_TITLE.format("Bees"), BEES, EFFECTIVE)
        | version("200hr11ih", "2187-01-05", SHORT_TITLE.format("Bees"), SLEDS, EFFECTIVE)
        | version("200hr5ih", "2187-02-01", KITES, prose(11))
        | version("200hr5eh", "2187-03-01", KITES, prose(11))
        | version("200hr9ih", "2187-03-10", PONDS)
        | version("200hr9eh", "2187-04-01", PONDS)
        | version("200hr9eas", "2187-06-01", PONDS, BEES)
        | version("200hr9eah", "2187-09-01", *final)
        | version("200hr9enr", "2187-09-20", *final)
        | version("200s8is", "2187-10-01", CANOES)
        | status("hr9", "Vehicle, Val", VOTES, ("7", "2187-09-15"))
        | status("hr5", "Kite, Kay", ["h 2187-03-01"])
        | status("s1", "Ferry, Fay", congress=199)
    )


def test_each_section_has_its_earliest_appearance(omnibus):
    rows = trace_bill(omnibus, "200hr9")
    assert pick(rows, "match", "source_name", "source_sponsor", "added_in", "late") == [
        ("boilerplate", None, None, "eah", None),
        ("identical", "200hr9/1@ih", "Vehicle, Val", "ih", False),
        ("reworked", "199s1/1@is", "Ferry, Fay", "eah", True),
        ("partial", "200hr5/1@ih", "Kite, Kay", "eah", True),
        ("identical", "200hr9/5@eah", None, "eah", True),  # Not the vehicle's sponsor's.
    ]
    assert rows[3].share == pytest.approx(1 / 3, abs=0.01)
    assert pick(trace_bill(omnibus, "PL200-7/3"), "name", "source") == [("PL200-7/3", "199s1")]


def test_a_later_bill_is_an_appearance_but_no_source(omnibus):
    assert pick(trace_bill(omnibus, "200hr9/5@eah"), "match", "date") == [("new", "2187-09-01")]
    every = trace_bill(omnibus, "200hr9/5", every=True)
    assert pick(every, "source_name") == [("200hr9/5@eah",), ("200s8/1@is",)]
    assert pick(trace_bill(omnibus, "200hr9", since="October 1, 2187"), "source") == [("200s8",)]


def test_the_senates_first_amendment_is_not_late(omnibus):
    assert pick(trace_bill(omnibus, "200hr9/2@eas"), "added_in", "late") == [("eas", False)]


def test_late_is_unknown_without_the_passed_versions(load):
    repo = load(
        version("200hr9ih", "2187-03-10", PONDS) | version("200hr9enr", "2187-09-20", PONDS, BEES)
    )
    assert pick(trace_bill(repo, "200hr9"), "late") == [(False,), (None,)]


def test_the_papers_rule_finds_only_close_whole_sections(omnibus):
    rows = trace_bill(omnibus, "200hr9", method="paper")
    assert [row.source_version for row in rows] == [None, "ih", "eah", "eah", "eah"]


@pytest.mark.parametrize(("words", "kept", "found"), [(100, 88, True), (100, 87, False), (500, 375, True), (500, 374, False)])  # fmt: skip
def test_the_papers_thresholds_are_exact(load, words, kept, found):
    vocabulary = [f"word{n}" for n in range(words)]
    repo = load(
        version("200s1is", "2187-01-01", " ".join(vocabulary[:kept][::-1]))
        | version("200s2is", "2187-02-01", " ".join(vocabulary))
    )
    assert bool(trace_bill(repo, "200s2", method="paper")[0].source) == found


def test_summary_is_measured_to_the_final_vote(omnibus):
    (row,) = gestation(omnibus, "200hr9")
    days = 182 + 921 + 219 + 7  # From ih, 199s1, 200hr5 and eah to September 8.
    assert (row.sections, row.boilerplate, row.date, row.wt) == (5, 1, "2187-09-08", 0.75)
    assert row.ag == pytest.approx(days / 7 / 4, abs=0.01)
    assert gestation(omnibus, "200hr9", weeks=26)[0].wt == 0.5  # Exactly 26 is not older.
    assert congress_gestation(omnibus, 200) == [row]


def test_sources_say_how_much_was_taken_and_whether_it_had_passed(omnibus):
    rows = source_bills(omnibus, "200hr9")
    assert pick(rows, "source", "sponsor", "passed", "passed_in", "into") == [
        ("199s1", "Ferry, Fay", False, (), ("3",)),
        ("200hr5", "Kite, Kay", True, ("house",), ("4",)),
    ]
    assert rows[1].share == 0.5


def test_a_vehicle_that_is_a_source_earns_its_sponsor_no_credit(omnibus):
    assert pick(trace_bill(omnibus, "200s8"), "source", "source_sponsor") == [("200hr9", None)]
    assert pick(source_bills(omnibus, "200s8"), "source", "sponsor") == [("200hr9", None)]


def test_text_struck_from_a_vehicle_is_not_enacted(omnibus):
    row = bill_fate(omnibus, "200s4")[1]
    assert (row.fate, row.law) == ("dropped", None)
    assert (row.vehicle, row.entered_in, row.struck_in) == ("200hr9", "eas", "eah")
    assert "200s4" not in [row.source for row in source_bills(omnibus, "PL200-7")]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_text_gone_at_enrollment_and_a_bill_that_shares_only_formulas(load, method):
    repo = load(
        version("200s4is", "2187-01-10", SHORT_TITLE.format("Bees"), BEES, EFFECTIVE)
        | version("200hr11ih", "2187-01-05", SHORT_TITLE.format("Bees"), SLEDS, EFFECTIVE)
        | version("200hr9eas", "2187-06-01", PONDS, BEES)
        | version("200hr9enr", "2187-09-20", PONDS)
        | status("hr9", votes=VOTES, law=("7", "2187-09-15"))
    )
    fates = bill_fate(repo, "200s4", method=method)
    assert pick(fates, "fate", "entered_in", "struck_in")[1] == ("dropped", "eas", "enr")
    assert "enacted" not in [row.fate for row in fates]
    every = trace_bill(repo, "200s4", method=method, every=True)
    assert [row.source_name for row in every] == [None, "200hr9/2@eas", None]


def test_fate_names_the_law_and_watches_for_news(omnibus):
    assert pick(bill_fate(omnibus, "200hr5"), "fate", "law", "law_section", "match") == [
        ("enacted", "PL200-7", "4", "partial"),
        ("pending", None, None, None),
    ]
    assert pick(bill_fate(omnibus, "200hr5", since="2187-09-01"), "last_seen") == [
        ("200hr9/4@enr",)
    ]
    assert not bill_fate(omnibus, "200hr5", since="2187-09-21")
    assert bill_fate(omnibus, "200s8")[0].fate == "pending"  # It was law before S. 8 existed.


def test_a_split_section_is_enacted_and_a_faint_one_is_a_near_miss(load):
    faint = " ".join(BEES.split()[:18]) + " " + prose(20, 62)
    repo = load(
        version("199s1is", "2185-03-01", [PONDS, FERRIES, KITES], BEES)
        | version("200hr9enr", "2187-09-20", PONDS, FERRIES, faint)
        | status("hr9", votes=VOTES, law=("7", "2187-09-15"))
    )
    assert pick(bill_fate(repo, "199s1"), "fate", "share", "near_miss") == [
        ("enacted", 0.667, None),
        ("dropped", 0.225, "PL200-7/3"),
    ]


def test_fate_warns_of_an_enrolled_bill_whose_law_is_unknown(load):
    repo = load(version("200s4is", "2187-01-10", BEES) | version("200hr9enr", "2187-09-20", BEES))
    assert "`lawgit fetch 200hr9`" in bill_fate(repo, "200s4").warnings[-1]


def test_boilerplate_is_learned_from_one_congress_but_not_from_reintroduction(load):
    files = {}
    for n in range(1, STOCK_BILLS + 1):
        files |= version(f"200hr{n}ih", f"2187-01-{n:02}", prose(100 + n), SLEDS)
        files |= version(f"{170 + n}s1is", f"{2127 + 2 * n}-02-01", BEES)
    repo = load(files)
    assert [row.match for row in trace_bill(repo, "200hr20")] == ["new", "boilerplate"]
    assert trace_bill(repo, "190s1")[0].source == "171s1"


def test_a_form_on_another_subject_is_no_source(load):
    def wilderness(place):
        text = f"{PONDS} The {place} Wilderness {reworded(BEES) if place == 'Elm Bay' else BEES}"
        return f"{place} Wilderness", f"{text} {place} {prose(place, 20)}"

    repo = load(
        version("200s1is", "2187-01-01", wilderness("Elm Bay"))
        | version("200s2is", "2187-02-01", wilderness("Fern Hill"))
        | version("200s3is", "2187-03-01", wilderness("Fern Hill"))
    )
    assert trace_bill(repo, "200s3")[0].source == "200s2"


def test_a_bill_folded_into_a_section_with_a_subject_of_its_own_is_found(load):
    repo = load(
        version("200s1is", "2187-01-01", PONDS, BEES)
        | version("200s2is", "2187-02-01", ("Elm Bay", [f"Elm Bay {KITES}", PONDS, BEES]))
    )
    assert pick(trace_bill(repo, "200s2"), "match", "source") == [("partial", "200s1")]
    assert source_bills(repo, "200s2")[0].share == 1


def test_unnumbered_appropriations_are_traced(load):
    def paragraph(amount):
        text = f"For necessary expenses of the Office of the Warden of Ponds, including the hire of two canoes and one sled, {amount}, to remain available until the thaw."
        body = f"<appropriations-small><header>Office of the Warden</header><text>{text}</text></appropriations-small>"
        return f"<legis-body><title><enum>I</enum><header>Ponds</header>{body}</title></legis-body>"

    repo = load(
        {
            "BILLS-200s1is.xml": bill_xml(paragraph("$900"), "2187-01-01"),
            "BILLS-200hr2ih.xml": bill_xml(paragraph("$750"), "2187-02-01"),
        }
    )
    rows = trace_bill(repo, "200hr2")
    assert pick(rows, "section", "match", "source") == [
        ("office-of-the-warden", "reworked", "200s1")
    ]
    assert match_redlines(repo, rows)[0].amounts == ("$900 -> $750",)


def test_a_partial_redline_shows_only_what_is_shared(omnibus):
    (difference,) = match_redlines(omnibus, trace_bill(omnibus, "200hr9/4"))
    assert difference.new_text == f"(a) {KITES}"


def test_a_lone_bill_has_no_figures_and_says_what_to_fetch(load):
    rows = gestation(load(version("200s4is", "2187-01-10", BEES)), "200s4")
    assert (rows[0].wt, rows[0].ag) == (None, None)
    assert any("`lawgit fetch --congress 200`" in warning for warning in rows.warnings)


def test_an_undated_bill_has_no_figures_and_never_beats_a_dated_source(load):
    repo = load(
        version("200s1is", "", BEES)
        | version("200s2is", "2187-05-01", BEES)
        | version("200s3is", "2187-06-01", BEES)
    )
    rows = gestation(repo, "200s1")
    assert rows[0].ag is None
    assert any("has no date" in w and "lawgit fetch 200s1" in w for w in rows.warnings)
    assert trace_bill(repo, "200s3")[0].source == "200s2"
    guessed = trace_bill(repo, "200s2")
    assert guessed[0].date_estimated and "200s1: no date" in guessed.warnings[-1]


def test_a_bill_with_no_sections_says_so(load):
    form = "<form><official-title>To do something, some day.</official-title></form>"
    body = "<legis-body><section><enum>1.</enum><header>Reserved</header></section></legis-body>"
    repo = load({"BILLS-200s4is.xml": bill_xml(form + body, "2187-01-10")})
    with pytest.raises(LawgitError, match="no sections to trace.*lawgit fetch 200s4"):
        trace_bill(repo, "200s4")


def test_the_index_reads_only_new_versions(load, monkeypatch):
    assert trace_bill(load(version("200s2is", "2187-02-01", BEES)), "200s2")[0].match == "new"
    repo = load(version("200s1is", "2187-01-01", BEES, PONDS))
    read, split = [], bill_indexing.stored_sections
    monkeypatch.setattr(bill_indexing, "stored_sections", lambda t: read.append(t) or split(t))
    assert trace_bill(repo, "200s2")[0].source == "200s1"
    assert read == [repo.read(repo.bill("200s1").versions[0].tree + ":bill.txt")]


def test_a_replaced_version_leaves_the_index(load):
    repo = load(version("200s1is", "2187-01-01", BEES) | version("200s2is", "2187-02-01", BEES))
    assert trace_bill(repo, "200s2")[0].source == "200s1"
    repo = load(version("200s1is", "2187-01-01", PONDS), replace=True)
    assert trace_bill(repo, "200s2")[0].match == "new"


def test_a_damaged_index_is_rebuilt(omnibus):
    rows, path = trace_bill(omnibus, "200hr9"), f"{omnibus.git_dir}/lawgit/bill-sections.sqlite"
    db = sqlite3.connect(path)
    db.execute("DROP TABLE wording")
    db.close()
    assert trace_bill(omnibus, "200hr9") == rows
    Path(path).write_bytes(b"rubbish" * 1000)
    assert trace_bill(omnibus, "200hr9") == rows


def test_boilerplate_is_enacted_only_along_with_the_bills_own_text(load):
    repo = load(
        version("200s4is", "2187-01-10", BEES, EFFECTIVE)
        | version("200s5is", "2187-01-10", KITES, EFFECTIVE)
        | version("200hr9enr", "2187-09-20", BEES, EFFECTIVE)
        | status("hr9", votes=VOTES, law=("7", "2187-09-15"))
    )
    assert pick(bill_fate(repo, "200s4"), "law_name") == [("PL200-7/1",), ("PL200-7/2",)]
    assert pick(bill_fate(repo, "200s5"), "fate") == [("pending",), ("pending",)]


def test_a_few_shared_words_count_only_between_related_bills(load):
    few = prose(30, 9)
    repo = load(
        version("200s1is", "2187-01-01", few, PONDS)
        | version("200s2is", "2187-02-01", few, BEES)
        | version("200s3is", "2187-03-01", few, BEES, prose(31, 10))
        | version("200s4is", "2187-01-01", prose(31, 10))
    )
    assert pick(trace_bill(repo, "200s3"), "source") == [("200s2",), ("200s2",), ("200s4",)]
