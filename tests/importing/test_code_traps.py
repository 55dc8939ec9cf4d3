"""Faults that other importers of the Code have had."""

import pytest
from invented import USLM, git, section, uslm

import lawgit

KITES = section(12, "Kites need tails.", "Kites")
FERRIES = section(12, "Ferries need bells.", "Ferries")


def changes(repo, old, new):
    return [(row.status, row.old_section, row.section) for row in lawgit.diff(repo, old, new)]


def test_two_sections_with_one_number_are_both_kept(write, repo_path, load):
    [row] = lawgit.import_files(write("2001/t.xml", uslm(KITES, FERRIES)), repo_path)
    assert "two sections numbered 12" in row.warnings[0]
    repo = load({"2002/t.xml": uslm(FERRIES)})
    shown = lawgit.show(repo, "99usc12@2001")
    assert [row.heading for row in shown] == ["Kites", "Ferries"]
    assert "2 sections have this number" in shown.warnings[0]
    assert [(row.status, row.heading) for row in lawgit.diff(repo, "2001", "2002")] == [
        ("removed", "Kites")
    ]
    assert lawgit.blame_section(repo, "99usc12")[0].edition == "2001"


def test_dashes_and_letters_in_numbers(load):
    numbers = ["41", "40b–10", "40aa", "40b", "40b–2", "40"]
    repo = load({"2001/t.xml": uslm(*(section(n, f"Text of {n}.") for n in numbers))})
    assert lawgit.show(repo, "99 USC 40b-2")[0].text == "Text of 40b-2."
    assert [row.section[7:] for row in lawgit.show(repo, "title99")] == [
        "40",
        "40b",
        "40b-2",
        "40b-10",
        "40aa",
        "41",
    ]


def test_numbers_that_differ_in_case_stay_apart(load, repo_path):
    repo = load({"2001/t.xml": uslm(section("5ab", "Lower."), section("5AB", "Upper."))})
    assert lawgit.show(repo, "99usc5AB")[0].text == "Upper."
    with pytest.raises(lawgit.AmbiguousName, match="5AB, 99 USC 5ab"):
        lawgit.show(repo, "99usc5Ab")
    paths = git(repo_path, "ls-tree", "-r", "--name-only", "main").lower().split()
    assert len(paths) == len(set(paths))


def test_a_section_quoted_in_a_note_is_no_section(load):
    quoted = '<section><num value="4"/><content>This Act ends in June.</content></section>'
    body = f"<content>Ponds are public.</content><notes><note><quotedContent>{quoted}</quotedContent></note></notes>"
    [row] = lawgit.show(load({"2001/t.xml": uslm(section(3, body))}), "title99", notes=True)
    assert (row.text, row.notes.strip()) == ("Ponds are public.", "This Act ends in June.")


def test_regenerated_ids_change_nothing(load, repo_path):
    template = '<section id="id-{}" identifier="/us/usc/t99/s5"><content>Gates{}stay shut.</content></section>'
    repo = load(
        {
            "2001/t.xml": uslm(template.format("a", " ")),
            "2002/t.xml": uslm(template.format("b", "  ")),
        }
    )
    assert changes(repo, "2001", "2002") == []
    assert git(repo_path, "diff", "edition/2001", "edition/2002") == ""


@pytest.mark.parametrize("title", ["99a", "99A"])
def test_an_appendix_stands_apart(load, title):
    appendix = (
        f'<uscDoc xmlns="{USLM}" identifier="/us/usc/t{title}"><appendix><section identifier="">'
        '<num value="3"/><content>Canoes are vessels.</content></section></appendix></uscDoc>'
    )
    repo = load({"2001/a.xml": appendix, "2001/t.xml": uslm(section(3, "Ponds are public."))})
    assert lawgit.show(repo, "99 U.S.C. App. 3")[0].text == "Canoes are vessels."
    assert lawgit.show(repo, "99 U.S.C. 3")[0].text == "Ponds are public."


def test_ranges_and_groups_answer_for_their_members(load):
    stubs = (
        '<section status="repealed" identifier="/us/usc/t99/s20...22"><num value="20 to 22"/></section>'
        '<section status="omitted" identifier="/us/usc/t99/s30 /us/usc/t99/s30a"><num value="30, 30a"/></section>'
    )
    repo = load({"2001/t.xml": uslm(section(21, "Geese may land.")), "2002/t.xml": uslm(stubs)})
    assert lawgit.show(repo, "99usc21")[0].status == "repealed"
    assert lawgit.show(repo, "99usc30a")[0].status == "omitted"
    assert changes(repo, "2001", "2002") == [("repealed", "99 USC 21", "99 USC 21")]
    assert [row.status for row in lawgit.log(repo, "99usc21")] == ["repealed", "oldest"]


def test_a_bare_ampersand_is_repaired_and_reported(write, repo_path):
    [row] = lawgit.import_files(write("2001/t.xml", uslm(section(1, "Salt & pepper."))), repo_path)
    assert "repaired 1 bare ampersand" in row.warnings[0]
    assert lawgit.show(lawgit.Repository(repo_path), "99usc1")[0].text == "Salt & pepper."


def test_stray_end_tags_are_refused_with_file_and_line(load):
    broken = uslm(
        "\n",
        section(1, "<content>Salt & pepper.</content></quotedContent></p>"),
        section(2, "Vinegar."),
    )
    with pytest.raises(lawgit.InputError, match=r"t\.xml: line 2"):
        load({"2001/t.xml": broken})


def test_a_missing_or_shrunken_title_is_no_repeal(write, repo_path):
    nine = [section(n, f"Rule number {n} stands.") for n in range(1, 10)]
    lamps = uslm(section(1, "Lamps burn.", title=98), title=98)
    files = {
        "2001/a.xml": lamps,
        "2001/b.xml": uslm(*nine),
        "2002/b.xml": uslm(*nine[:5]),
        "2003/a.xml": lamps,
        "2003/b.xml": uslm(*nine),
    }
    rows = lawgit.import_files([write(*file) for file in files.items()], repo_path)
    assert any("title 99 lost 4 sections in 2002" in warning for warning in rows[1].warnings)
    repo = lawgit.Repository(repo_path)
    carried = lawgit.show(repo, "98usc1@2002")
    assert (carried[0].observed, carried.warnings) == (
        "2001",
        ["title 98 was last observed in 2001, not in 2002"],
    )
    assert [row.edition for row in lawgit.log(repo, "title98")] == ["2003", "2001"]
    assert lawgit.blame_section(repo, "99usc7")[0].edition == "2001"
    assert lawgit.blame_term(repo, "number 7")[0].edition == "2001"


def test_renumbering_and_a_reused_number(load):
    oil = "Lighthouses burn whale oil."
    repo = load(
        {
            "2001/t.xml": uslm(section(50, oil)),
            "2002/t.xml": uslm(section(50, "Drones carry lamps."), section(750, oil)),
        }
    )
    assert changes(repo, "2001", "2002") == [
        ("added", None, "99 USC 50"),
        ("moved", "99 USC 50", "99 USC 750"),
    ]
    assert lawgit.blame_term(repo, "whale oil")[0].edition == "2001"
    assert lawgit.blame_section(repo, "99usc750")[0].edition == "2001"
    assert [(row.edition, row.status) for row in lawgit.log(repo, "99usc50")] == [("2002", "added")]


def test_a_number_reused_after_a_title_ends_starts_anew(load):
    full = uslm(section(1, "Sailors get rum."))
    repo = load({"2001/t.xml": full, "2002/t.xml": uslm(), "2003/t.xml": full})
    assert [(row.edition, row.status) for row in lawgit.log(repo, "99usc1")] == [("2003", "added")]
    assert [(row.added, row.removed) for row in lawgit.log(repo, "title99")] == [
        (1, 0),
        (0, 1),
        (0, 0),
    ]


def test_dates_before_1970(load, repo_path):
    load({"a.xml": uslm(section(1, "Mules rest."))}, edition="1931", date="1931-04-02")
    repo = load({"b.xml": uslm(section(1, "Mules work."))}, edition="1958", date="1958-09-09")
    assert [row.date for row in lawgit.log(repo, "title99")] == ["1958-09-09", "1931-04-02"]
    assert lawgit.show(repo, "99usc1", at="1940-01-01")[0].text == "Mules rest."
    assert git(repo_path, "log", "--format=%at %(trailers:key=Date,valueonly)", "main").split() == [
        "0",
        "1958-09-09",
        "0",
        "1931-04-02",
    ]
    git(repo_path, "fsck", "--strict")
