"""The "changes in existing law" print: its marks, its layout, its formats and its command."""

import io
import re
import shutil
import subprocess
import zipfile

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

import lawgit
from lawgit.amend.comparative.marking import marked
from lawgit.model.sections import Provision
from lawgit.text.editing.instructions import Anchor, Edit

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
PONDS = "of title 99, United States Code, is amended"
KITES = "of the Kite Act (98 U.S.C. 501) is amended"
FEE = f"Section 1(a) {PONDS} by striking ``$4,000'' and inserting ``$5,000''."
STARS = "* * *"


def page(result, **options):
    return html.fromstring(lawgit.comparative_print(result, "html", **options))


def body(result, **options):
    """The lines under the first law's name, in the committees' style, with _italics_ marked."""
    root = page(result, **options)
    for new in root.iter("ins"):
        new.text = f"_{new.text}_"
    lines = root.xpath("//*[@class='law leads'][1]/preceding-sibling::*[1]/following-sibling::*")
    texts = (line.text_content().strip().replace("__", "") for line in lines)
    return [STARS if text.startswith("*") else text for text in texts]


def word_text(content, dropped):
    """A document's paragraphs once the `ins` or the `del` changes are taken out, as Word would."""
    root = etree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml"))
    text = ""
    for paragraph in root.iter(f"{W}p"):
        runs = (run for run in paragraph.iter(f"{W}r") if run.getparent().tag != W + dropped)
        text += "".join(words for run in runs for words in run.itertext())
        if paragraph.find(f"{W}pPr/{W}rPr/{W}{dropped}") is None:
            text += "\n"
    return text


def pdf_text(content):
    pages = pypdfium2.PdfDocument(content)
    return " ".join(" ".join(each.get_textpage().get_text_range() for each in pages).split())


def test_lead_ins_stay_and_asterisks_stand_for_the_rest(amend):
    result = amend(f"Section 1(c)(1)(B) {PONDS} by striking ``green'' and inserting ``gold''.")
    assert body(result) == [
        "TITLE 99, UNITED STATES CODE",
        STARS,
        "CHAPTER 1—PONDS",
        "§ 1. Permits",
        STARS,
        "(c) Kinds.—",
        "(1) A permit is—",
        STARS,
        "(B) [green] _gold_; or",
        STARS,
    ]
    assert "(A) red;" in body(result, full=True)
    assert body(result, full=True).count(STARS) == 2


@pytest.mark.parametrize(
    ("instruction", "lines"),
    [
        (
            f"Section 2 {PONDS} by striking ``shall ring a bell'' and inserting ``shall carry a bell''.",
            ["Every ferry [shall ring a bell] _shall carry a bell_. The bell shall be brass."],
        ),
        (
            f"Section 2 {PONDS} by inserting ``a horn or'' after ``shall ring''.",
            ["Every ferry shall ring _a horn or _a bell. The bell shall be brass."],
        ),
        (
            f"Section 2 {PONDS} by striking ``ring'' and all that follows through ``shall be'' and inserting ``be''.",
            ["Every ferry shall [ring a bell. The bell shall be] _be_ brass."],
        ),
        (
            f"Section 1(c)(1) {PONDS} to read as follows:\n``(1) A permit is red.''.",
            [
                "[(1) A permit is—",
                "[(A) red;",
                "[(B) green; or",
                "[(C) blue.]",
                "_(1) A permit is red._",
            ],
        ),
        (
            f"Section 1(c)(1) {PONDS} by striking subparagraph (B) and redesignating subparagraph (C) as subparagraph (B).",
            ["[(B) green; or]", "[(C)] _(B)_ blue."],
        ),
        (
            f"Section 2 {PONDS} by striking ``shall ring'' and inserting ``shall--\n``(1) ring''.",
            ["Every ferry [shall ring] _shall—_", "_(1) ring_ a bell. The bell shall be brass."],
        ),
        (
            f"Section 2 {PONDS} to read as follows:\n``Sec. 2. Horns\n``Every ferry has a horn.''.",
            [
                "[§ 2. Bells",
                "[Every ferry shall ring a bell. The bell shall be brass.]",
                "_§ 2. Horns_",
                "_Every ferry has a horn._",
            ],
        ),
        (
            f"Section 1(c)(1) {PONDS}--\n(1) by redesignating subparagraphs (B) and (C) as subparagraphs (C) and (D); and\n(2) by striking subparagraph (D), as so redesignated.",
            ["[(B)] _(C)_ green; or", "[(C) blue.]"],
        ),
        (
            "Chapter 2 of title 99, United States Code, is repealed.",
            ["[CHAPTER 2—FERRIES", "[§ 20. Lamps", "[(a) A ferry carries a lamp."],
        ),
    ],
)
def test_the_marks_are_the_phrases_of_the_bill(amend, instruction, lines):
    assert "\n".join(lines) in "\n".join(body(amend(instruction)))


def test_laws_come_in_the_order_of_the_bill_under_their_own_numbers(amend):
    result = amend(
        f"Section 101(a) {KITES} by striking ``a tail'' and inserting ``a tail under section 201 of this Act''.",
        "Section 7 of the Internal Revenue Code of 1986 is amended by striking ``2'' and inserting ``3''.",
    )
    assert body(result) == [
        "KITE ACT",
        STARS,
        "TITLE I",
        STARS,
        "SEC. 101. TAILS.",
        "(98 U.S.C. 501)",
        "(a) A kite registered under section 502 of this title needs [a tail] _a tail under section 201 of this Act_ under this chapter.",
        STARS,
        "INTERNAL REVENUE CODE OF 1986",
        STARS,
        "SEC. 7. TAX ON SKATES.",
        "The tax is [2] _3_ percent.",
        STARS,
    ]


def test_a_section_added_to_an_act_has_no_provisional_number(amend):
    result = amend(
        "The Kite Act (98 U.S.C. 501 et seq.) is amended by inserting after section 102 the following:\n``SEC. 103. REELS.\n``A kite has a reel.''.",
        "Section 103 of the Kite Act is amended by striking ``spool'' and inserting ``drum''.",
    )
    assert any("-new-" in row.target for row in result)
    assert "-new-" not in page(result).text_content()
    assert body(result)[:5] == ["KITE ACT", STARS, "TITLE I", STARS, "_SEC. 103. REELS._"]
    assert body(result)[5].startswith("Incomplete")


def test_the_levels_that_a_bill_adds_are_new_matter(amend):
    sections = (
        "\n``SEC. 301. REELS.\n``A kite has a reel.\n``SEC. 302. KNOTS.\n``A string has a knot.''."
    )
    result = amend(
        f"The Kite Act (98 U.S.C. 501 et seq.) is amended by adding at the end the following:\n``TITLE III--GEAR{sections}",
        "Title 99, United States Code, is amended by adding at the end the following:\n``CHAPTER 3--BUOYS\n``Sec. 30. Buoys\n``A buoy floats.''.",
    )
    assert body(result) == [
        "KITE ACT",
        STARS,
        "_TITLE III—GEAR_",
        "_SEC. 301. REELS._",
        "_A kite has a reel._",
        "_SEC. 302. KNOTS._",
        "_A string has a knot._",
        STARS,
        "TITLE 99, UNITED STATES CODE",
        STARS,
        "_CHAPTER 3—BUOYS_",
        "_§ 30. Buoys_",
        "_A buoy floats._",
        STARS,
    ]


def test_a_section_renumbered_in_its_act_is_shown(amend):
    result = amend(
        "The Kite Act (98 U.S.C. 501 et seq.) is amended by redesignating section 102 as section 103."
    )
    assert "SEC. [102] _103_. REGISTER." in body(result)


def test_a_part_of_an_acts_section_says_so_and_an_unnamed_act_has_its_number(load, bill, titles):
    text = titles["usc98.txt"].replace("§ 102,", "§ 102(b),")
    instruction = "Section 102(b) of such Act (98 U.S.C. 502) is amended by striking ``keeps'' and inserting ``has''."
    with load({"usc98.txt": text}) as repo:
        lines = body(lawgit.apply(repo, bill(instruction)))
    assert lines[0] == "PUBLIC LAW 191-7"
    assert lines[4:6] == [
        "SEC. 102(b). REGISTER.",
        "(98 U.S.C. 502, which is only a part of this section)",
    ]


def test_what_is_not_shown_is_listed_first_and_marks_its_section(amend):
    result = amend(
        "Section 5 of title 90, United States Code, is repealed.",
        FEE,
        f"Section 1(b) {PONDS} by striking ``thaw''.",
    )
    root = page(result)
    assert (
        root.find_class("alert")[0].text_content() == "Not shown in this print: 2 of 3 instructions"
    )
    failed, outside = (item.text_content() for item in root.find_class("item"))
    quoted = root.find_class("instruction")[0].text_content()
    assert failed.startswith("1. Section 3 of the bill (99 USC 1(b)). Could not be carried out")
    assert "by striking “thaw”" in quoted
    assert "title 90 is not held" in outside
    assert body(result)[4].startswith("Incomplete: see item 1 ")


def test_a_bill_that_amends_nothing_says_so(amend):
    result = amend("Ponds are admired.")
    assert "No change in existing law is shown" in pdf_text(lawgit.comparative_print(result, "pdf"))


@pytest.fixture
def reworked(amend):
    return amend(
        FEE,
        f"Section 1(b) {PONDS} by striking ``shall--'' and all that follows through ``(2) measure'' and inserting ``may measure''.",
        f"Section 1(c)(1) {PONDS}--\n(1) by striking subparagraph (A);\n(2) in subparagraph (C), by striking the period and inserting ``; or''; and\n(3) by adding at the end the following:\n``(D) white.''.",
        f"Section 2 {PONDS} by striking ``shall ring'' and inserting ``shall--\n``(1) ring''.",
        "Section 20 of title 99, United States Code, is repealed.",
    )


def test_accepting_gives_the_new_text_and_rejecting_the_old(reworked):
    assert {row.status for row in reworked} == {"applied"}
    content = lawgit.comparative_print(reworked, "docx", full=True)
    accepted, rejected = word_text(content, "del"), word_text(content, "ins")
    for section in (change.section for change in reworked.changes):
        for text, version in ((rejected, section.old), (accepted, section.finish())):
            lines = [
                f"§ {version.number}. {version.heading}",
                *(p.line for p in version.provisions),
            ]
            assert ("\n".join(["", *lines, ""]) in text) == bool(version.provisions)
    assert "Lamps" not in accepted
    assert "\n\n" not in accepted + rejected


def test_insertions_on_both_sides_of_a_kept_break_differ_in_time(reworked):
    """Else LibreOffice joins them, and rejecting them takes the break too."""
    content = lawgit.comparative_print(reworked, "docx")
    root = etree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml"))
    times = {"".join(new.itertext()): new.get(f"{W}date") for new in root.iter(f"{W}ins")}
    assert times["; or"] != times["(D) white."]


PASSAGES = st.lists(
    st.text("ab (1).,—", min_size=1, max_size=12).map(str.strip).filter(bool), max_size=3
)


@given(PASSAGES, PASSAGES, st.text("ab .", max_size=3), st.text("ab .", max_size=3))
def test_any_marking_reads_as_both_texts(old, new, struck, inserted):
    sides = ([Provision(0, text=text) for text in side] for side in (old, new))
    lines = marked("text", *sides, [Edit("replace", anchor=Anchor(struck), matter=inserted)])
    for dropped, wanted in (("new", old), ("struck", new)):
        text = "".join(
            "".join(run.text for run in line.runs if run.state != dropped)
            + "\n" * (line.end != dropped)
            for line in lines
        )
        assert text.splitlines() == wanted


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_the_changes(reworked, tmp_path):
    (tmp_path / "print.docx").write_bytes(lawgit.comparative_print(reworked, "docx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "print.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    text = (tmp_path / "print.fodt").read_text(encoding="utf-8")
    assert re.search(r"<text:change-start [^>]*>\$5,000<text:change-end", text)
    assert "<text:deletion>" in text


def test_each_format_has_both_styles(amend):
    result = amend(FEE)

    def printed(format, style=None):
        return lawgit.comparative_print(result, format, style=style)

    assert "[$4,000] $5,000" in word_text(printed("docx", "committee"), "ins")
    assert "[$4,000] $5,000" in pdf_text(printed("pdf"))
    assert "or $4,000 $5,000 for" in pdf_text(printed("pdf", "tracked"))
    assert b"or <del>$4,000</del> <ins>$5,000</ins> for" in printed("html", "tracked")
    assert printed("docx") == printed("docx", "tracked")
    assert printed("pdf") == printed("pdf", "committee")
    assert {
        part.date_time[0] for part in zipfile.ZipFile(io.BytesIO(printed("docx"))).filelist
    } == {1980}
    for wrong in (("odt",), ("pdf", "plain")):
        with pytest.raises(lawgit.LawgitError, match=repr(wrong[-1])):
            printed(*wrong)


def test_a_bills_text_stays_text(amend):
    words = "<b>10³ µg &amp; § 5</b>"
    result = amend(f"Section 2 {PONDS} by striking ``brass'' and inserting ``{words}\x07\uffff''.")
    assert f"{words}." in page(result).text_content()
    assert f"{words}." in word_text(lawgit.comparative_print(result, "docx"), "del")
    assert f"{words}." in pdf_text(lawgit.comparative_print(result, "pdf"))


def test_the_page_needs_no_other_file(reworked, write, browse):
    shown = browse(write("print.html", lawgit.comparative_print(reworked, "html")))
    assert shown.locator("ins").first.evaluate("e => getComputedStyle(e).fontStyle") == "italic"


@pytest.mark.parametrize(
    "flags", [[], ["--json"], ["--stat"], ["--html", "page.html"], ["--branch", "fees"]]
)
def test_the_command_prints_beside_its_other_output(
    cli, ponds_path, bill, tmp_path, monkeypatch, flags
):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ponds_path, "law.git")
    command = [
        "-C",
        "law.git",
        "apply",
        bill(FEE, f"Section 2 {PONDS} by striking ``tin''."),
        *flags,
    ]
    plain, printing = cli(*command), cli(*command, "--print", "Print.PDF", "--style", "tracked")
    assert plain.code == printing.code == 3
    assert printing.out == (plain.out if flags[:1] in (["--json"], ["--stat"]) else "")
    text = pdf_text((tmp_path / "Print.PDF").read_bytes())
    assert "$4,000 $5,000" in text
    assert "fees" not in text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--print", "print.doc"], "must end in .docx, .pdf or .html"),
        (["--style", "tracked"], "Give --print"),
        (["--print", "print.pdf", "--style", "plain"], "plain"),
        (["--print", "missing/print.pdf"], "no folder missing"),
        (["--print", "folder.pdf"], "cannot be written"),
        (["--print", "print.html", "--html", "./print.html"], "would overwrite"),
        (["--print", "draft.docx"], "would overwrite"),
    ],
)
def test_a_print_that_cannot_be_made_is_refused_first(
    cli, ponds_path, tmp_path, monkeypatch, flags, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.pdf").mkdir()
    result = cli("-C", ponds_path, "apply", "draft.docx", *flags)
    assert result.code == 2
    assert message in result.err


def test_verbatim_keeps_the_bills_words_in_the_redline(cli, ponds_path, bill):
    path = bill(f"Section 101(a) {KITES} by inserting ``or section 201'' after ``a tail''.")
    assert "section 503 of this title" in cli("-C", ponds_path, "apply", path).out
    assert "section 201" in cli("-C", ponds_path, "apply", path, "--verbatim").out
