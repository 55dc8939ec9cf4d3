"""However a draft arrives, it reads as its clean form does."""

import re
import textwrap

import pytest
from invented_drafts import CLAUSE, CLEAN, docx, paragraph, pdf, shown, typeset

import lawgit
from lawgit.model.textform import format_bill
from lawgit.readers.drafts.hyphens import Hyphens
from lawgit.readers.drafts.reading import read_draft

STORED = """\
SEC. 2. SKATING PERMITS
  (a) In general.—Section 2 of title 99, United States Code, is amended—
    (1) in subsection (a), by striking “shall—” and inserting “may—”;
    (2) by striking “fee” each place it appears in paragraphs (1), (2), and (3) of subsection (b); and
    (3) by adding at the end the following:
      “(d) Thin ice.—The Warden’s deputies shall close any community-owned pond, and—
      “(1) post the word ‘closed’ for non-Federal visitors; and
      “(2) keep long-term records of the thickness.”.
  (b) Repeal.—Section 3 of title 99, United States Code, is repealed.
"""  # noqa: E501
PRINTED = """\
SEC. 2. SKATING PER-
        MITS.
    (a) I{n general}.—Section 2 of title 99, United
States Code, is amended—
        (1) in subsection (a), by striking ‘‘shall—’’
    and inserting ‘‘may—’’;
        (2) by striking ‘‘fee’’ each place it ap-
    pears in paragraphs (1), (2), and
    (3) of subsection (b); and
        (3) by adding at the end the following:
    ‘‘(d) T{hin ice}.—The Warden’s deputies shall
close any community-owned pond, and—
        ‘‘(1) post the word ‘closed’ for non-
    Federal visitors; and
        ‘‘(2) keep long-
    term records of the thick-
    ness.’’.
    (b) R{epeal}.—Section 3 of title 99, United States
Code, is repealed.""".splitlines()
STRAIGHT = CLEAN.translate(str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "—": "--"}))
BARE = [re.sub("[{}]", "", line.strip()) for line in PRINTED]
FOOT = "G:\\M\\99\\ICE\\ICE_01.XML [Discussion Draft]\nMarch 3, 2187 (10:12 a.m.)\n2\n"
PASTED = "".join(f"{n % 8 + 1} {line}\n" + FOOT * (n % 8 == 7) for n, line in enumerate(BARE))


def wrapped(width, between="\n"):
    lines = (line for text in STRAIGHT.splitlines() for line in textwrap.wrap(text, width))
    return between.join(lines)


@pytest.fixture
def stored(write):
    return lambda content: format_bill(read_draft(write("ice", content)).outline)


FORMS = {
    "clean": CLEAN,
    "straight quotes": STRAIGHT,
    "GPO's quotes": STRAIGHT.replace(' "', " ``").replace('\n"', "\n``").replace('"', "''"),
    "a quote curled the wrong way": CLEAN.replace("—”", "—“"),
    "spaced dashes": CLEAN.replace(".—", ". - ").replace("amended—", "amended –"),
    "tabs": re.sub(r"(?m)^(“?\(\w\)) ", r"\t\1\t", CLEAN),
    "blank lines": CLEAN.replace("\n", "\n\n"),
    "a head that runs in": CLEAN.replace("PERMITS.\n", "PERMITS. "),
    "a head in lower case": CLEAN.replace("SEC. 2.", "Section 2."),
    "GPO's marks": wrapped(70).replace("\n", "\n<DELETED>(a) Old.</DELETED>\n", 1) + "\n  <all>\n",
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "double-spaced": wrapped(60, "\n\n"),
    **{f"wrapped at {width}": wrapped(width) for width in range(40, 90, 3)},
    "pasted": PASTED,
    "pasted from a browser": re.sub(r"ap-\n", "ap", PASTED),
    "pasted with numbers last": "".join(f"{line} {n}\n" for n, line in enumerate(BARE, 1)),
    "Word": docx("".join(map(paragraph, STRAIGHT.splitlines()))),
    "PDF": pdf(typeset(PRINTED[:7], 1, "Ice, draft 3"), typeset(PRINTED[7:], 2, "Ice, draft 3")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_one(stored, form):
    assert stored(FORMS[form]) == STORED


def test_struck_text_is_left_out_of_a_pdf_and_underlined_text_is_not(write):
    page = typeset(["~SEC. 2. OLD.", "~    Section 1 of title 99 is repealed.", *PRINTED], 1)
    draft = read_draft(write("a.pdf", pdf(page + "150 650 200 0.5 re f")))
    assert format_bill(draft.outline) == STORED
    assert "struck-through text is left out" in draft.warnings[0]


def test_a_word_struck_in_a_pdf_leaves_no_space(stored):
    page = shown(100, 700, "The “old fee” is $4.") + "130 702.5 24 0.5 re f"
    assert stored(pdf(page)) == "¶\n  The “fee” is $4.\n"


def title_page(number):
    lines = ["200TH CONGRESS", f"1ST SESSION {number}", "March 3, 2187", "A BILL", "To mind ice."]
    lines += textwrap.wrap(CLAUSE, 60)
    return "".join(shown(150, 700 - 24 * index, line) for index, line in enumerate(lines))


@pytest.mark.parametrize(
    ("number", "foot", "identity"),
    [
        ("H. R. 7", "•HR 7 RH", ("200hr7", "rh", "2187-03-03")),
        ("H. R. ll", "", ("ice", "draft", None)),
        ("H. R. 7", "", ("ice", "draft", None)),
    ],
)
def test_a_pdf_is_the_bill_that_it_says_it_is(write, number, foot, identity):
    draft = read_draft(write("ice.pdf", pdf(title_page(number), typeset(PRINTED, 2, foot))))
    assert (draft.name, draft.version, draft.date) == identity
    assert format_bill(draft.outline) == f"¶ Preamble\n  To mind ice.\n\n{STORED}"


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("the Secre-", "tary", "the Secretary"),
        ("a cost-", "effective way", "a cost-effective way"),
        ("a 12-", "month term", "a 12-month term"),
        ("policy-de-", "termining", "policy-determining"),
        ("low-", "and middle-income", "low- and middle-income"),
        ("of col-", "or, and", "of color, and"),
        ("an ice-boat or ice-", "boat", "an ice-boat or ice-boat"),
        ("section 5(a)", "(1) of", "section 5(a)(1) of"),
    ],
)
def test_a_hyphen_at_a_lines_end(above, below, joined):
    assert Hyphens(["by strik-", "ing", above, below]).joined([above, below]) == joined


def test_a_text_that_breaks_no_word_keeps_its_hyphens():
    lines = ["a frost-", "proof hut"]
    assert Hyphens(lines).joined(lines) == "a frost-proof hut"


REPEAL = "Section 3 of title 99, United States Code, is repealed"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (REPEAL, f"¶\n  {REPEAL}\n"),
        (
            f"{REPEAL}.\nSEC. 5. ICE.\nIt is cold.",
            f"¶\n  {REPEAL}.\n\nSEC. 5. ICE\n  It is cold.\n",
        ),
        (f"{REPEAL}.\n{REPEAL}.", f"SEC. 1.\n  {REPEAL}.\n\nSEC. 2.\n  {REPEAL}.\n"),
        (f"4) {REPEAL}.\n5) {REPEAL}.", f"SEC. 4.\n  {REPEAL}.\n\nSEC. 5.\n  {REPEAL}.\n"),
        (
            "Section 2 is amended:\n- by striking 'a'; and\n- by striking 'b'.",
            "¶\n  Section 2 is amended:\n  (1) by striking “a”; and\n  (2) by striking “b”.\n",
        ),
        (f"øSEC. ll01. ICE.\n{REPEAL}.¿", f"SEC. __01. ICE\n  {REPEAL}.\n"),
        (
            f"Strike all after the enacting clause and insert the following:\nSEC. 1. ICE.\n{REPEAL}.",
            f"SEC. 1. ICE\n  {REPEAL}.\n",
        ),
        (
            "Section 3 of\nPublic Law 200-3\nis repealed.",
            "¶\n  Section 3 of Public Law 200-3 is repealed.\n",
        ),
        ("Section 3 of\ntitle 99\nis repealed.", "¶\n  Section 3 of title 99 is repealed.\n"),
    ],
)
def test_a_draft_needs_no_title_page_and_no_sections(stored, typed, expected):
    assert stored(typed) == expected


def level(depth, style, pattern):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def numbered(style):
    def item(text, depth):
        return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="4"/></w:numPr>')

    lines = [re.sub(r"^(?:SEC\. 2\.|\(\w\)) ", "", line) for line in CLEAN.splitlines()]
    body = paragraph(lines[0], '<w:pStyle w:val="Head"/>') + item(lines[1], 1)
    body += item("Gone.", 2).replace("</w:pPr>", "<w:rPr><w:del/></w:rPr></w:pPr><w:del>")
    body = body.removesuffix("</w:p>") + "</w:del></w:p>"
    body += "".join(item(line, 2) for line in lines[2:5]) + "".join(map(paragraph, lines[5:8]))
    body += paragraph("Section 9 is repealed.", run="<w:strike/>") + item(lines[8], 1)
    levels = level(0, "decimal", "SEC. %1.") + level(1, style, "(%2)") + level(2, "decimal", "(%3)")
    return docx(
        body,
        styles='<w:style w:styleId="Head"><w:pPr><w:numPr><w:numId w:val="4"/></w:numPr></w:pPr>'
        "</w:style>",
        numbering=f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="4"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0">'
        '<w:startOverride w:val="2"/></w:lvlOverride></w:num>',
    )


def test_words_automatic_numbers_are_spelled_out(write):
    draft = read_draft(write("a.docx", numbered("lowerLetter")))
    assert format_bill(draft.outline) == STORED
    assert [warning.rpartition(": ")[2] for warning in draft.warnings] == [
        "its tracked changes are read as accepted",
        "struck-through text is left out",
    ]


def test_diff_sees_words_automatic_numbers(write):
    files = write("a.docx", numbered("lowerLetter")), write("b.docx", numbered("upperLetter"))
    assert [row.section for row in lawgit.diff_files(*files)] == ["2"]


SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf(SCAN), "it is a scan"),
        (pdf(SCAN + shown(50, 20, "Received March 3")), "it is a scan"),
        (pdf(typeset(PRINTED, 1), trailer=LOCK), "encrypted"),
        (pdf(typeset(PRINTED, 1))[:300], "damaged"),
        (pdf(shown(99, 740, "PUBLIC LAW 200–3—MAY 2, 2187 301 STAT. 5")), "slip law"),
        (numbered("ideographDigital"), "automatic numbering"),
        (b"", "empty"),
        ("<html><title>Page Not Found</title></html>", "error page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(write, content, message):
    with pytest.raises(lawgit.InputError, match=f"ice: .*{message}"):
        read_draft(write("ice", content))


def test_a_scanned_page_among_others_is_named(write):
    (warning,) = read_draft(write("a.pdf", pdf(typeset(PRINTED, 1), SCAN))).warnings
    assert "page 2: scanned" in warning


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["116hr1500ih", "116hr1500rh", "116hr1500eh", "117hr100ih"])
def test_a_real_pdf_has_the_sections_and_words_of_its_xml(corpus, write, name):
    path = corpus / f"bills/bill-pdfs/BILLS-{name}.pdf"
    printed = read_draft(write("renamed.pdf", path.read_bytes()))
    marked = read_draft(path.with_suffix(".xml"))
    assert (printed.name + printed.version, printed.date) == (name, marked.date)
    texts = (format_bill(bill.outline).lower().splitlines() for bill in (printed, marked))
    assert [line.split() for line in next(texts)] == [line.split() for line in next(texts)]
