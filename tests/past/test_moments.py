"""show, grep, diff and complexity at a date or a law, and the notice of the other commands."""

import shlex

import pytest
from invented import section, uslm

import lawgit


def shown(repo, name, at=None):
    (row,) = lawgit.show(repo, name, at=at)
    return row


@pytest.mark.parametrize(
    ("at", "words", "basis", "through"),
    [
        ("2183-03-03", "$9 for each pond or marsh", "observed", "PL198-2"),
        ("2183-03-02", "$7 for each pond or marsh", "rebuilt", "PL195-6"),
        ("PL195-6", "$7 for each pond or marsh", "rebuilt", "PL195-6"),
        ("Pub. L. 195-7", "$7 for each pond or marsh", "rebuilt", "PL195-6"),
        ("July 6, 2177", "$7 for each pond.", "rebuilt", "PL190-4"),
    ],
)
def test_a_section_is_given_as_enacted_through_a_day_or_a_law(ponds, at, words, basis, through):
    row = shown(ponds, "99usc1", at)
    assert words in row.text
    assert (row.basis, row.through, row.doubtful) == (basis, through, ())
    assert row == shown(ponds, f"99usc1@{at}")
    assert ("198-2" in row.credit) == (through == "PL198-2")


def test_doubt_is_local(ponds, cli):
    row = shown(ponds, "99usc1@2150-01-01")
    assert (row.basis, row.doubtful) == ("partial", ("(c)",))
    assert "related to refunds" in row.doubts[0]
    assert shown(ponds, "99usc1(b)@2150-01-01").basis == "rebuilt"
    assert "(c) [...] [?]\n" in cli("-C", ponds.path, "show", "99usc1@2150-01-01").out
    with pytest.raises(lawgit.UnknownName, match=r"no note or edition held.*refunds"):
        lawgit.show(ponds, "99usc1(c)(1)@2150-01-01")


def test_a_provision_is_shown_without_its_sections_credit(ponds, cli):
    assert "Stat." in cli("-C", ponds.path, "show", "99usc1").out
    assert "Stat." not in cli("-C", ponds.path, "show", "99usc1(a)").out


def test_a_section_has_no_past_before_its_enactment(ponds):
    with pytest.raises(lawgit.UnknownName, match=r"enacted by PL195-6 on 2177-07-07.*rushes"):
        lawgit.show(ponds, "99usc2@2170-01-01")
    rows = lawgit.show(ponds, "title99@2170-01-01")
    assert [row.section for row in rows] == ["99 USC 1"]
    assert "coverage" in [notice.kind for notice in rows.notices]


def test_a_date_past_the_newest_edition_is_not_answered_in_silence(ponds):
    assert "superseded" in [n.kind for n in lawgit.show(ponds, "99usc1@2190-01-01").notices]
    with pytest.raises(lawgit.UnknownName, match="when PL201-1 was enacted"):
        lawgit.show(ponds, "99usc1@PL201-1")


def test_a_recent_laws_effective_date_is_quoted(ponds):
    assert "effective at the thaw" in " ".join(lawgit.show(ponds, "99usc1@2183-04-01").warnings)


def test_grep_finds_words_that_only_the_notes_still_have(ponds):
    for name in (None, "title99", "99usc1"):
        rows = lawgit.grep(ponds, "$7 for each pond", name, at="2170-01-01")
        assert [(row.provision, row.basis) for row in rows] == [("(a)", "rebuilt")]
        assert not lawgit.grep(ponds, "marsh", name, at="2170-01-01")


def test_complexity_counts_the_text_of_the_day(ponds):
    then, now = (lawgit.complexity(ponds, "99usc1", at=at)[0] for at in ("2170-01-01", None))
    assert (now.words - then.words, then.basis, now.basis) == (4, "rebuilt", "observed")
    assert lawgit.complexity(ponds, "title99@2170-01-01")[0].words == then.words


@pytest.mark.parametrize("name", [None, "title99", "99 USC 1 to 2"])
def test_diff_between_dates(ponds, name):
    rows = lawgit.diff(ponds, "2170-01-01", "2187", name)
    assert [(r.section, r.status, r.laws, r.amounts, r.basis) for r in rows] == [
        ("99 USC 1", "changed", ("PL195-6", "PL198-2"), ("$7 -> $9",), "rebuilt"),
        ("99 USC 2", "added", ("PL195-6",), (), "observed"),
    ]
    assert not lawgit.diff(ponds, "2168-01-01", "2170-01-01", name)


def test_a_change_that_cannot_be_shown_is_still_listed(edition, noted):
    repo = edition("2187-01-01", noted("1", ["Ducks swim."], ["PL195-6"]))
    (row,) = lawgit.diff(repo, "99usc1@2170-01-01", "99usc1@2180-01-01")
    assert (row.basis, row.doubts) == ("partial", ("No note says what PL195-6 changed.",))


def test_the_editors_line_on_a_repeal_comes_back(edition, noted):
    notes = [
        "2183—Subsecs. (b), (c). Pub. L. 198-2 redesignated subsec. (c) as (b).",
        "2177—Subsec. (b). Pub. L. 195-6 struck out subsec. (b) which related to swans.",
    ]
    lines = ["(a) Ducks swim.", "(b) Geese honk."]
    repo = edition("2187-01-01", noted("1", lines, ["PL195-6", "PL198-2"], notes))
    assert shown(repo, "99usc1@2180-01-01").text.splitlines()[1:] == [
        "(b) Repealed. Pub. L. 195-6, § 8, July 7, 2177, 291 Stat. 22.",
        "(c) Geese honk.",
    ]


def test_a_repealed_amendment_leaves_its_years_in_doubt(edition, noted):
    notes = [
        "2183—Subsec. (a). Pub. L. 198-2 repealed Pub. L. 195-6, § 8. See 2177 Amendment note below.",
        "2177—Subsec. (a). Pub. L. 195-6, which substituted “fly” for “swim”, was repealed by Pub. L. 198-2.",
    ]
    repo = edition("2187-01-01", noted("1", ["(a) Ducks swim."], ["PL195-6", "PL198-2"], notes))
    assert [shown(repo, "99usc1", at).basis for at in ("2170-01-01", "2180-01-01")] == [
        "rebuilt",
        "partial",
    ]
    assert lawgit.blame(repo, "99usc1")[0].law == "PL180-1"


def test_a_section_that_the_editions_do_not_pair_stands_once(edition, noted):
    edition("2160-01-01", noted("5", ["Ducks swim."]))
    notes = [
        "2177—Pub. L. 195-6 renumbered section 5 of this title as this section.",
        "Pub. L. 195-6 substituted “Geese honk all day long” for “Ducks swim”.",
    ]
    repo = edition(
        "2187-01-01", noted("9", ["Geese honk all day long."], ["PL195-6"], notes, heading="Geese")
    )
    for at in ("2160-01-01", "2170-01-01"):
        assert [(row.section, row.text) for row in lawgit.show(repo, "title99", at=at)] == [
            ("99 USC 5", "Ducks swim.")
        ]


def test_a_formula_that_two_acts_share_is_no_transfer(load, noted):
    words = ["If a part of this chapter is void, the rest stands."]
    ours = noted("1", words, heading="Separability")
    theirs = noted("1", words, heading="Separability", first="May 2, 1935, ch. 7, § 9, 49 Stat. 9")
    other = section("2", "Ponds freeze.")
    load({"a/usc99.xml": uslm(ours, other)}, edition="2160", date="2160-01-01")
    titles = {
        "b/usc99.xml": uslm(other),
        "b/usc98.xml": uslm(theirs.replace("t99", "t98"), title=98),
    }
    repo = load(titles, edition="2187", date="2187-01-01")
    assert [row.law for row in lawgit.log_by_law(repo, "98usc1")] == ["1935-05-02:ch7"]


def test_a_note_that_the_credit_lacks_is_not_passed_over(edition, noted):
    repo = edition(
        "2187-01-01",
        noted("1", ["(a) Pay $9."], [], ["2177—Subsec. (a). The sum was raised by order."]),
    )
    assert [shown(repo, "99usc1", at).basis for at in ("2170-01-01", "2180-01-01")] == [
        "partial",
        "observed",
    ]


def test_an_amendment_counts_from_its_enactment_though_an_edition_holds_it_back(edition, noted):
    notes = ["2177—Pub. L. 195-6 substituted “fly” for “swim”."]
    held_back = {
        "Amendment of Section": [
            "Pub. L. 195-6 provided that, after the thaw, this section is amended."
        ]
    }
    repo = edition("2178-01-01", noted("1", ["Ducks swim."], ["PL195-6"], notes, other=held_back))
    assert "holds back some of PL195-6" in " ".join(lawgit.show(repo, "99usc1@2178-01-01").warnings)
    assert lawgit.changes(repo, "PL195-6")[0].basis == "partial"
    repo = edition("2187-01-01", noted("1", ["Ducks fly."], ["PL195-6"], notes))
    assert shown(repo, "99usc1@2180-01-01").text == "Ducks fly."
    assert lawgit.blame(repo, "99usc1")[0].law == "PL195-6"


def test_a_number_means_the_section_that_had_it_then(edition, noted):
    first = "Pub. L. 180-1, May 5, 2147, 261 Stat. 9, § 5"
    renumbered = ["2177—Pub. L. 195-6 renumbered section 5 of this title as this section."]
    moved = noted("9", ["Ducks swim."], ["PL195-6"], renumbered, first=first)
    new = noted("5", ["Drones hum."], first="Added Pub. L. 198-2, Mar. 3, 2183, 297 Stat. 5")
    repo = edition("2187-01-01", new, moved)
    for name in ("99usc5", "99usc9"):
        row = shown(repo, name, "2170-01-01")
        assert (row.section, row.text) == ("99 USC 5", "Ducks swim.")
    assert shown(repo, "99usc5@2185-01-01").text == "Drones hum."


RESTATED = "2183—Subsec. (a). Pub. L. 198-2 amended subsec. (a) generally. Prior to amendment, it related to fees."


def between_editions(edition, noted, note):
    edition("2160-01-01", noted("1", ["(a) The fee is $4.", "(b) Ducks swim."]))
    lines, laws = ["(a) Ponds are free.", "(b) Ducks swim."], ["PL195-6", "PL198-2"]
    return edition("2187-01-01", noted("1", lines, laws, [RESTATED, f"2177—{note}"]))


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Subsec. (b). Pub. L. 195-6 substituted “swim” for “wade”.", "(a) The fee is $4."),
        ("Subsec. (a). Pub. L. 195-6 substituted “$6” for “$4”.", "(a) The fee is $6."),
    ],
)
def test_an_older_edition_fills_in_what_a_note_only_describes(edition, noted, note, text):
    row = shown(between_editions(edition, noted, note), "99usc1(a)@2180-01-01")
    assert (row.text, row.basis) == (text, "rebuilt")


def test_a_laws_own_text_fills_in_what_its_note_only_describes(edition, noted, load):
    repo = between_editions(edition, noted, "Subsec. (a). Pub. L. 195-6 raised the fee.")
    assert shown(repo, "99usc1(a)@2180-01-01").basis == "partial"
    repo = load(law_that("is amended by striking “$4” and inserting “$6”."))
    row = shown(repo, "99usc1(a)@2180-01-01")
    assert (row.text, row.basis) == ("(a) The fee is $6.", "rebuilt")


def test_a_laws_own_text_says_where_its_words_went(edition, noted, load):
    note = "2177—Subsec. (a). Pub. L. 195-6 inserted provisions on geese."
    edition("2187-01-01", noted("1", ["(a) Ducks and geese swim."], ["PL195-6"], [note]))
    repo = load(law_that("is amended by inserting “and geese” after “Ducks”."))
    row = shown(repo, "99usc1@2170-01-01")
    assert (row.text, row.basis) == ("(a) Ducks swim.", "rebuilt")


def law_that(amends):
    text = f"SEC. 8. FEES.\n\n    Section 1(a) of title 99, United States Code, {amends}\n"
    head = "Public Law 195-6\n195th Congress\n\nAn Act\n\n    Be it enacted by the Senate and House of Representatives of the \nUnited States of America in Congress assembled,\n\n"
    quoted = text.replace("“", "``").replace("”", "''")
    return {"PLAW-195publ6.txt": f"{head}{quoted}\n    Approved July 7, 2177.\n"}


def test_a_repealed_section_lasts_until_its_repeal(edition, noted):
    edition("2160-01-01", noted("1", ["Ducks swim."]), noted("2", ["Geese honk."], heading="Geese"))
    stub = section("1", "<content/>", "Repealed. Pub. L. 195-6, § 8, July 7, 2177, 291 Stat. 22")
    repo = edition("2187-01-01", stub, noted("3", ["Swans glide far away."], heading="Swans"))
    before, after = (shown(repo, "99usc1", at) for at in ("2177-07-06", "2177-07-07"))
    assert (before.text, before.basis, after.status) == ("Ducks swim.", "observed", "repealed")
    assert "nothing held says when" in shown(repo, "99usc2@2170-01-01").doubts[0]
    assert [row.status for row in lawgit.changes(repo, "PL195-6")] == ["repealed"]


def test_a_draft_that_is_labelled_like_a_law_wins(demo_path, tmp_path):
    lawgit.pull(demo_path, repo := tmp_path / "copy")
    lawgit.apply(repo, "PL200-3", branch="PL200-3")
    assert "draft" in [notice.kind for notice in lawgit.show(repo, "99usc3@PL200-3").notices]


@pytest.mark.parametrize(
    "line",
    [
        "log", "log title99", "blame 99usc2", "blame pond", "size", "size title99", "terms pond",
        "refs 99usc2", "refs --broken", "impact 99usc1", "core", "core --titles", "pagerank",
        "pagerank title99", "similar PL200-3", "apply PL200-3 --check 200-3", "complexity --congress 200",
        "complexity PL200-3", "size --by-year", "terms --new 199-12",
    ],
)  # fmt: skip
def test_a_command_that_works_on_editions_says_which_it_used(cli, demo_path, line):
    result = cli("-C", demo_path, *shlex.split(line), "--at", "2187-08-01")
    assert "the answer is from edition 199-12" in result.err
    assert "in between" in result.err
