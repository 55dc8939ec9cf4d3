"""The CFR's two formats: words, paragraph levels, notes, and what is refused."""

import pytest
from invented_cfr import (
    bulk_ecfr,
    ecfr_part,
    ecfr_section,
    granule,
    note,
    paragraphs,
    part,
    section,
    volume,
)
from mirror import ERROR_PAGE

import lawgit
from lawgit.model.sections import provision_paths
from lawgit.model.textform import parse_section


@pytest.fixture
def read(load):
    """The rows of a part that holds these sections."""

    def rows(*body):
        return lawgit.show(load({"v.xml": volume(2180, part(1, *body))}), "9 CFR 1", notes=True)

    return rows


def paths_of(text):
    stored = "¶\n" + "".join(f"  {line}\n" for line in text.splitlines())
    return provision_paths(parse_section(stored).provisions)


LETTERS = [f"({letter}) Text." for letter in "abcdefgh"]
LEVELS = {
    "six levels": (
        ["(a) A:", "(1) B:", "(i) C:", "(A) D:", "(*1*) E:", "(*i*) F;", "(*ii*) G.", "(*2*) H.", "(2) I."],
        "(a)(1)(i)(A)(1)(ii) (a)(1)(i)(A)(2) (a)(2)",
    ),
    "italic letters": (["(a)(1)(i) A:", "(*a*) B;", "(*b*) C.", "(ii) D.", "(b) E."], "(a)(1)(i)(b) (a)(1)(ii) (b)"),
    "the letter i": ([*LETTERS, "(1) A.", "(2) B.", "(i) C.", "(j) D."], "(h)(2) (i) (j)"),
    "the numeral i": ([*LETTERS, "(1) A:", "(i) B;", "(ii) C.", "(i) D."], "(h)(1)(i) (h)(1)(ii) (i)"),
    "the letter i, last": ([*LETTERS, "(1) A.", "(2) B.", "(i) C."], "(h)(1) (h)(2) (i)"),
    "after a heading": (["(a) *Scope.* (1) A.", "(2) *Boats*—(i) B.", "(ii) C."], "(a)(2) (a)(2)(i) (a)(2)(ii)"),
    "after a question": (["(a) Who may skate? (1) Ducks.", "(2) Geese."], "(a) (a)(1) (a)(2)"),
    "a list in a sentence": (["(a) Bring: (1) skates, and (2) a hat.", "(b) Go."], "(a) (b)"),
    "a reserved range": (["(a) A.", "(b)-(h) [Reserved]", "(i) B.", "(j) C."], "(b) (i) (j)"),
    "definitions": (
        ["(a) Terms:", "*Boat* means:", "(1) A;", "(2) B.", "*Oar* means: (1) C;", "(2) D.", "(b) E."],
        "(a) (a)(1) (a)(2) (b)",
    ),
    "an example's labels": (
        ["(a) A.", f"<EXAMPLE>{paragraphs('(1) Facts.', '(2) Result.')}</EXAMPLE>", "(b) B."],
        "(a) (a) (b)",
    ),
    "flush words": (["(a) If:", "(1) A; or", "(2) B,", "<FP>it sinks.</FP>", "(b) C."], "(a)(2) (a) (b)"),
    "words within a list": (["(a)(1)(i) A.", "<FP>So.</FP>", "(ii) B."], "(a)(1) (a)(1)(ii)"),
}  # fmt: skip


@pytest.mark.parametrize("case", LEVELS)
def test_levels_are_inferred(read, case):
    lines, last = LEVELS[case]
    assert " ".join(paths_of(read(section("1.1", *lines))[0].text)).endswith(last)


def test_both_formats_store_the_same_text(load):
    lines = (
        "(a) *Size.* (1) No pond exceeds 1<FR>1/2</FR> acres or 90 ft\n<SU>2</SU>.",
        "(2) CO<E T='52'>2</E>.",
    )
    table = (
        "<GPOTABLE><TTITLE>Fees</TTITLE><BOXHD><CHED>Boat</CHED><CHED>Fee<LI>(yearly)</LI></CHED></BOXHD>"
        "<ROW><ENT>Punt</ENT><ENT>$2</ENT></ROW></GPOTABLE>"
    )
    html = (
        "<DIV><P>Fees</P><TABLE><TR><TH>Boat\n</TH><TH>Fee<br/>(yearly)</TH></TR>"
        "<TR><TD>Punt</TD><TD>$2</TD></TR></TABLE></DIV>"
    )
    load({"v.xml": volume(2180, part(1, section("1.1", *lines, table)))})
    load({"bulk.xml": bulk_ecfr("Mar. 3, 2181", ecfr_part(1, ecfr_section("1.1", *lines, html)))})
    repo = load({"api.xml": ecfr_part(1, ecfr_section("1.1", *lines, html))}, date="2182-02-02")
    texts = {
        lawgit.show(repo, "9cfr1.1", at=at)[0].text for at in (2180, "2181-03-03", "2182-02-02")
    }
    assert texts == {
        "(a) Size.\n  (1) No pond exceeds 1 1/2 acres or 90 ft².\n  (2) CO2.\n"
        "    Fees\n    Boat | Fee (yearly)\n    Punt | $2"
    }


def test_a_page_break_and_a_footnote_leave_the_words_whole(read):
    line = 'No <PRTPAGE P="5"/>boat<SU>1</SU><FTREF/> may sink.'
    footnote = "<FTNT><P>\n<SU>1</SU>Or raft.</P></FTNT>"
    picture = "<GPH><GID>ER01JA80.001</GID></GPH>"
    assert (
        read(section("1.1", line, footnote, picture))[0].text
        == "No boat ¹ may sink.\n¹ Or raft.\n[image]"
    )


def test_text_not_in_force_is_a_note(read):
    coming = f"<REVTXT>{section('1.1', '(a) Boats may sail.')}</REVTXT>"
    pending = note(
        "EFFDNOTP", "Effective Date Note", "At 244 FR 9, Dec. 1, 2179, it was revised.", coming
    )
    rows = read(section("1.1", "(a) No boat may sail.", pending))
    assert [row.text for row in rows] == ["(a) No boat may sail."]
    assert "Boats may sail" in rows[0].notes
    assert "244 FR 9" in rows.warnings[-1]


def test_a_note_that_closes_too_late_keeps_no_part_out(load):
    swallowed = f"<SUPERSED>{section('1.1', 'Old.')}{part(2, section('2.1', 'Two.'))}</SUPERSED>"
    late = part(1, section("1.1", "New.", note("EFFDNOT", "Effective Date Note", swallowed)))
    rows = lawgit.show(load({"v.xml": volume(2180, late)}), "9 CFR", notes=True)
    assert [(row.text, "Old." in row.notes, "Two." in row.notes) for row in rows] == [
        ("New.", True, False),
        ("Two.", False, False),
    ]


def test_slips_in_the_markup_lose_no_section(load):
    lost = "<CONTENTS><SECTNO>2.1</SECTNO></CONTENTS>" + note("AUTH", "Authority", "99 U.S.C. 7.")
    joined = section("1.3", "Three.").replace(
        "<SECTION>", "<SECTION><SECTNO>§ 1.2</SECTNO><RESERVED>[Reserved]</RESERVED>"
    )
    body = (
        joined,
        "<P>Runs on.</P><SECTION/>",
        section("1.4", "Four.", lost),
        section("2.1", "Two."),
    )
    repo = load({"v.xml": volume(2180, part(1, *body))})
    assert [(row.section, row.text) for row in lawgit.show(repo, "9 CFR")] == [
        ("9 CFR 1.2", ""),
        ("9 CFR 1.3", "Three.\nRuns on."),
        ("9 CFR 1.4", "Four."),
        ("9 CFR 2.1", "Two."),
    ]
    assert [row.section for row in lawgit.authority(repo, "9 CFR part 2")] == ["99 USC 7"]


def test_a_section_without_a_source_note_has_that_of_its_subpart_or_part(read):
    source = note("SOURCE", "Source", "243 FR 7, June 1, 2178, unless otherwise noted.")
    subpart = f'<SUBPART><HD SOURCE="HED">Subpart B—Boats</HD>{source}{section("1.2", "B.")}'
    rows = read(
        section("1.1", "A."),
        subpart,
        section("1.3", "C.", cita="244 FR 1, Jan. 2, 2179"),
        "</SUBPART>",
    )
    assert [row.through for row in rows] == ["240 FR 100", "243 FR 7", "244 FR 1"]


def test_appendices_and_interpretations_have_names_and_stand_outside_the_last_subpart(load):
    def appendix(heading, *lines):
        return f'<APPENDIX><HD SOURCE="HED">{heading}</HD>{paragraphs(*lines)}</APPENDIX>'

    body = (
        '<SUBPART><HD SOURCE="HED">Subpart A—General</HD>',
        section("1.1", "A."),
        appendix("Appendix I to Subpart A of Part 1—Maps", "North."),
        appendix("Appendix A-1 to Part 1—Forms", "(1) Name."),
        appendix(
            "Supplement I to Part 1—Official Interpretations",
            "<HD>Section 1.1</HD>",
            "1. *Scope.* All.",
        ),
        "</SUBPART>",
    )
    repo = load({"v.xml": volume(2180, part(1, *body))})
    names = ["9 CFR 1.1", "9 CFR 1 Subpt A App I", "9 CFR 1 App A-1", "9 CFR 1 Supp I"]
    assert [lawgit.show(repo, name)[0].section for name in names] == names
    assert [row.section for row in lawgit.show(repo, "9 CFR part 1, subpart A")] == names[:2]
    assert (
        lawgit.show(repo, "Supplement I to 9 CFR part 1")[0].text == "Section 1.1\n  1. Scope. All."
    )


def test_a_reserved_range_answers_for_its_numbers(load):
    reserved = "<SECTION><SECTNO>§§ 1.2-1.9</SECTNO><RESERVED>[Reserved]</RESERVED></SECTION>"
    repo = load({"v.xml": volume(2180, part(1, section("1.1", "A."), reserved))})
    assert [(r.section, r.status) for r in lawgit.show(repo, "9cfr1.5")] == [
        ("9 CFR 1.2 to 1.9", "reserved")
    ]


def test_the_date_is_the_contents_and_not_the_names(cli, write, repo_path):
    file = write("CFR-2181-title9-vol1.xml", volume(2180, part(1, section("1.1", "A."))))
    row = cli("-C", repo_path, "import", file, "--date", "2190-01-01", "--json").rows[0]
    assert row["name"] == "9 CFR@2180" and "--date does not apply" in row["warnings"][0]


WHOLE = volume(2181, part(1, section("1.1", "B.")))
REFUSED = {
    "cut short": WHOLE[: len(WHOLE) // 2],
    "ill-formed": WHOLE.replace("</SUBJECT>", "", 1),
    "error page": ERROR_PAGE,
    "Give --date": ecfr_part(1, ecfr_section("1.1", "B.")),
    "less than a part": ecfr_section("1.1", "B."),
    "whole part or volume": granule(2181, section("1.1", "B.")),
    "as of what day": WHOLE.replace("Revised as of January 1, 2181", ""),
    "no section": volume(2181),
    "Federal Register": "<RULE><PREAMB/></RULE>",
    "USLM": '<cfrDoc xmlns="http://schemas.gpo.gov/xml/uslm"/>',
    "--replace": volume(2180, part(1, section("1.1", "Other words."))),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_gets_a_message_and_changes_nothing(cli, load, write, repo_path, message):
    load({"old.xml": volume(2180, part(1, section("1.1", "A.")))})
    before = (repo_path / "packed-refs").read_text()
    good = write("good.xml", volume(2182, part(1, section("1.1", "C."))))
    result = cli("-C", repo_path, "import", good, write("bad.xml", REFUSED[message]))
    assert result.code == 2 and "bad.xml" in result.err and message in result.err
    assert (repo_path / "packed-refs").read_text() == before
