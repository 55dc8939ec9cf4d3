import pytest
from invented import section, uslm

import lawgit
from lawgit.views.texts import marked_line


def marked(old, new):
    return [
        marked_line(line, False)
        for row in lawgit.diff_texts(old, new)
        for line in row.redline
        if line.differs
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('the "pond\'s" edge--at 1-2', "the “pond’s” edge—at 1–2"),
        ("(a) In General.--Ducks swim.", "(a) In general\nDucks swim."),
        ("(1)(A) ducks;\n(B) geese.", "(1)\n(A) ducks;\n(B) geese."),
        ("Fiance\u0301e", "Fiancée"),
        ("2½ yards", "2 1/2 yards"),
    ],
)
def test_typography_and_layout_are_no_change(old, new):
    assert marked(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "redline"),
    [
        ("Ask the state now.", "Ask the State now.", "Ask the [-state-]{+State+} now."),
        ("Pay $1,250.50 now.", "Pay $1,350.50 now.", "Pay [-$1,250.50-]{+$1,350.50+} now."),
        ("Ducks may swim.", "Ducks may not swim.", "Ducks may {+not+} swim."),
    ],
)
def test_words_are_marked_whole(old, new, redline):
    assert marked(old, new) == [redline]


def test_a_renumbered_provision_changes_only_its_label():
    assert marked(
        "(1) ducks may swim;\n(2) geese may land.",
        "(1) ducks may swim;\n(2) owls hoot;\n(3) geese may land.",
    ) == ["{+(2) owls hoot;+}", "([-2-]{+3+}) geese may land."]


def test_a_moved_provision_is_recognised():
    a, b, c = "Ducks may swim all day.", "Geese may land at noon.", "Owls may hoot at night."
    [line] = marked(f"(a) {a}\n(b) {b}\n(c) {c}", f"(a) {b}\n(b) {c}\n(c) {a}")[2:]
    assert line == f"([-a-]{{+c+}}) {a}  [moved from (a)]"


def test_between_editions(demo):
    rows = {row.section: row for row in lawgit.diff(demo, "198-40", "200-3", "title99")}
    assert [row.status for row in rows.values()] == [
        "changed",
        "changed",
        "repealed",
        "added",
        "moved",
    ]
    fee = rows["99 USC 3"]
    assert (fee.amounts, fee.laws, fee.editorial, fee.words_added) == (
        ("$4 -> $6",),
        ("PL200-3",),
        False,
        1,
    )
    assert rows["99 USC 4"].laws == ("PL199-8",)
    assert lawgit.diff(demo, "99usc3@198-40", "99usc3@200-3") == [fee]
    assert lawgit.diff(demo, "198-40", "200-3", "99usc3(a)") == []


def test_a_change_with_no_new_law_is_editorial_and_notes_need_asking(load):
    credit = "Pub. L. 190–1, May 2, 2167, 281 Stat. 3"
    noted = "<content>Same.</content><notes><note><p>{}</p></note></notes>"
    repo = load(
        {
            "2201/t.xml": uslm(
                section(1, "See subsection (b) of this section.", credit=credit),
                section(2, noted.format("Old.")),
            ),
            "2202/t.xml": uslm(
                section(1, "See subsection (b).", credit=credit), section(2, noted.format("New."))
            ),
        }
    )
    assert [(row.section, row.editorial) for row in lawgit.diff(repo, "2201", "2202")] == [
        ("99 USC 1", True)
    ]
    assert len(lawgit.diff(repo, "2201", "2202", notes=True)) == 2


def test_a_title_first_observed_later_is_not_added(load):
    repo = load(
        {
            "2001/a.xml": uslm(section(1, "A.")),
            "2002/b.xml": uslm(section(1, "B.", title=98), title=98),
        }
    )
    rows = lawgit.diff(repo, "2001", "2002")
    assert rows == []
    assert "title 98 was left out, as not held in 2001" in rows.warnings


def test_the_page_keeps_text_as_text(cli, write, tmp_path, browse):
    old, new = write("a.txt", "Pay now."), write("b.txt", "Pay <script>alert(1)</script> now.")
    assert cli("diff", old, new, "--html", tmp_path / "d.html").code == 0
    assert browse(tmp_path / "d.html").inner_text("ins") == "<script>alert(1)</script>"


@pytest.mark.parametrize("name", ["99usc3", "98usc501"])
@pytest.mark.parametrize("is_new_title", [False, True])
def test_a_sections_diff_follows_it_to_another_title(load, name, is_new_title):
    credit = "Pub. L. 190–4, § 3, May 2, 2167, 281 Stat. 12"
    text = "No warden shall turn back a traveller who carries a punt, a drake or ${} in coin."
    stays = {title: section(1, "Ponds freeze.", title=title) for title in (98, 99)}
    before = {"usc99.xml": uslm(stays[99], section(3, text.format(4), "Passage", credit))}
    if not is_new_title:
        before["usc98.xml"] = uslm(stays[98], title=98)
    load(before, edition="198-1", date="2183-02-01")
    moved = section(501, text.format(6), "Passage", credit, title=98)
    after = {"usc99.xml": uslm(stays[99]), "usc98.xml": uslm(stays[98], moved, title=98)}
    repo = load(after, edition="199-9", date="2185-08-01")
    (row,) = lawgit.diff(repo, "198-1", "199-9", name)
    assert (row.status, row.old_section, row.section) == ("moved", "99 USC 3", "98 USC 501")
    assert (row.amounts, row.words_added) == (("$4 -> $6",), 1)
    (back,) = lawgit.diff(repo, "199-9", "198-1", name)
    assert (back.status, back.old_section, back.section) == ("moved", "98 USC 501", "99 USC 3")
