"""What people download, save and join together."""

import datetime
import io
import json

import openpyxl
import pytest
from invented import bill_body, bill_text, bill_xml, law_page, section, uslm, xhtml
from mirror import ERROR_PAGE, NOT_FOUND, zipped

import lawgit
from lawgit.readers import records

BILL = bill_text("SEC. 1. ICE.\n\n    Ice is thick.")
PLAIN = "Title {}—PONDS\n\n§ 1. Ice\n    Ice is thick.\n\n"
ASCII = "-CITE-\n    {0} USC TITLE {0} - PONDS 01/05/2002\n-HEAD-\n    TITLE {0} - PONDS\n-End-\n-CITE-\n    {0} USC Sec. 1 01/05/2002\n-HEAD-\n    Sec. 1. Ice\n-STATUTE-\n      Ice is thick.\n-End-\n"
INDEX = "<html><head><title>\n Directory Contents</title></head></html>"
TABLE = "<html><head><title>United States Code Table VI</title></head></html>"
LONG_HEAD = (
    "<!DOCTYPE html><html><head><style>" + ".a{color:red}\n" * 5000 + "</style></head><body>"
)
STYLED = """<html><head><title>H. R. 7 (Reported-in-House)</title><style>.lbexAllcap {}</style></head>
<body class="lbexBody"><table><tr><td><div><span>200th CONGRESS</span><br><span>1st Session</span></div></td></tr></table>
<div><span class="lbexLegisNum">H. R. 7</span></div><div><span class="lbexSimplecap">May 26, 2187</span></div>
<div><b>A BILL</b></div><p>To fence ponds.</p><p><em>Be it enacted by all in Congress assembled,</em>
<p><span>SECTION 1.</span><span> <span class="lbexAllcap">Fences</span>.</span></p>
<p>(a) <span>In general</span>.&mdash;Chapter 1 is amended&mdash;<p><p>(1) by striking &ldquo;<a href="x">4 m<sup>2</sup></a>&rdquo;<span class="lbexTextStrikethrough"> twice</span>; and</p></p>
<p>(2) by adding:<p><span>&ldquo;SEC. 9. </span><span class="lbexAllcap">Gates</span>.</p><p>&ldquo;Gates shut.&rdquo;.</p></p></p>
<strike><p>SEC. 2. WEEDS.</p><p>Weeds go.</p></strike>
<div>TITLE I<br>PONDS</div><div>Pond Service</div><p>For expenses, $4.</p>
<p>Sec. 101. The sums are:</p><table><tr><td><p>Elm</p><p>Pond</p></td><td>$3</td></tr></table></p></body></html>"""
SAVED_AS_TEXT = """200th CONGRESS
1st Session

H. R. 7

May 26, 2187

*A BILL*

To fence ponds.

/Be it enacted by all in Congress assembled, /That these sums are
given:

TITLE I
PONDS

salaries and
expenses

For ice and/or snow (Public Law 200–3 <https://example.invalid/
a.pdf>), $4: /Provided,/ That none buy swans.

------------------------------------------------------------------------
"""


def docx(*paragraphs):
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    return zipped(
        {
            "word/styles.xml": "<styles/>",
            "word/document.xml": f'<w:document xmlns:w="w">{body}</w:document>',
        }
    )


def run(text, tag="t"):
    return f"<w:r><w:{tag}>{text}</w:{tag}></w:r>"


def xlsx(*sheets):
    workbook = openpyxl.Workbook()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def held(repo):
    return [row.name for row in lawgit.status(repo)]


@pytest.mark.parametrize("one", [PLAIN.format, ASCII.format, lambda title: xhtml(title, 2001)])
def test_two_titles_in_one_file(load, one):
    repo = load({"both": one(98) + one(99)}, edition="2001")
    assert [(row.name, row.sections) for row in lawgit.status(repo)] == [
        ("title98", 1),
        ("title99", 1),
    ]


def test_a_title_and_its_appendix_on_one_page_that_opens_with_an_empty_item(load):
    title, appendix = xhtml(99, 2001), xhtml("99a", 2001).partition("<body>")[2]
    page = title.replace("</body></html>", f"<!-- documentid:99a_ -->{appendix}")
    assert held(load({"t.htm": page})) == ["title99", "title99a"]


def test_two_bills_in_one_file(load, write):
    repo = load({"BILLS-200hr7ih.txt": BILL + BILL.replace("H.R. 7", "H.R. 9")})
    assert [lawgit.show(repo, name)[0].text for name in ("200hr7", "200hr9")] == [
        "Ice is thick."
    ] * 2
    with pytest.raises(lawgit.InputError, match="several bills"):
        lawgit.apply(repo, write("two.txt", BILL * 2))
    with pytest.raises(lawgit.InputError, match="another bill follows"):
        load({"b.txt": BILL + BILL.partition("]\n")[2]})


def test_a_name_that_disagrees_with_the_text(write, repo_path):
    files = write("BILLS-200hr13ih.txt", BILL), write("PLAW-200publ4.htm", law_page())
    rows = lawgit.import_files(files, repo_path)
    assert "its name says 200hr13, but its text says 200hr7" in rows[0].warnings[0]
    assert "its name says PL200-4, but its text says PL200-3" in rows[1].warnings[0]


def test_pages_that_a_browser_saved_with_a_long_head(load, write, fixtures):
    repo = load(
        {"b.html": f'{LONG_HEAD}<pre style="x">{BILL.replace("<", "&lt;")}</pre></body></html>'}
    )
    assert lawgit.show(repo, "200hr7")[0].text == "Ice is thick."
    report = fixtures / "earmarks/CRPT-118srpt900.htm"
    saved = write(
        "r.html", LONG_HEAD + '<pre style="x">' + report.read_text().partition("<pre>")[2]
    )
    found = [
        [(e.amount, e.fiscal_year) for e in lawgit.find_earmarks(file)] for file in (saved, report)
    ]
    assert found[0] == found[1] != []


def test_a_bill_in_styled_xhtml(load):
    repo = load({"bill.html": STYLED})
    assert [(row.version, row.date) for row in lawgit.log(repo, "200hr7")] == [("rh", "2187-05-26")]
    assert [(row.heading, row.text.split("\n")) for row in lawgit.show(repo, "200hr7")] == [
        ("Preamble", ["To fence ponds."]),
        ("FENCES", ["(a) In general.—Chapter 1 is amended—", "  (1) by striking “4 m²”; and", "  (2) by adding:", "    “SEC. 9. GATES.", "    “Gates shut.”."]),
        ("Pond Service", ["For expenses, $4."]),
        ("", ["The sums are:", "Elm Pond | $3"]),
    ]  # fmt: skip
    with pytest.raises(lawgit.InputError, match="cut short"):
        load({"cut.html": STYLED[:-90]})


def test_such_a_page_saved_as_text(load):
    last = lawgit.show(load({"BILLS-200hr7rh.html": SAVED_AS_TEXT}), "200hr7")[-1]
    assert (last.heading, last.text) == (
        "salaries and expenses",
        "For ice and/or snow (Public Law 200-3), $4: Provided, That none buy swans.",
    )


def test_official_zips_with_their_stray_files(cli, write, repo_path):
    chapter = "<html><!-- documentid:98_-ch1 --></html>"
    yearly = {
        "2001usc99.htm": xhtml(99, 2001),
        "index.html": INDEX,
        "2001uscTable6.htm": TABLE,
        "usc.css": "a{}",
        "acts.htm": "<html>",
    }
    package = {
        "html/USCODE-2001-title98.htm": xhtml(98, 2001),
        "html/USCODE-2001-title98-chap1.htm": chapter,
        "mods.xml": "<mods/>",
    }
    result = cli(
        "-C",
        repo_path,
        "import",
        write("2001.zip", zipped(yearly)),
        write("p.zip", zipped(package)),
        "--json",
    )
    assert (result.code, result.rows[0]["sections"]) == (0, 2)
    for name in ("index.html", "2001uscTable6.htm", "acts.htm", "title98-chap1.htm", "mods.xml"):
        assert name in result.err
    broken = write(
        "2002.zip", zipped({"2002usc99.htm": xhtml(99, 2002), "2002usc98.htm": ERROR_PAGE})
    )
    assert cli("-C", repo_path, "import", broken).code == 2


@pytest.mark.parametrize("page", [ERROR_PAGE, NOT_FOUND])
def test_an_error_page_is_refused_by_name(load, page):
    with pytest.raises(lawgit.InputError, match=r"xml_usc99\.zip: it is the site's error page"):
        load({"xml_usc99.zip": page})


def test_linked_folders_are_followed_once(write, repo_path):
    folder = write("a/BILLS-200hr1ih.xml", bill_xml(bill_body("A."))).parent
    (folder / "more").symlink_to(write("b/t.xml", uslm(section(1, "A."))).parent)
    (folder / "loop").symlink_to(folder)
    rows = lawgit.import_files(folder, repo_path, edition="2001")
    assert [row.name for row in rows] == ["2001", "200hr1"]


def test_word_is_read_where_a_text_is_expected(write):
    tracked = f"{run('Ice is ')}<w:del>{run('thin', 'delText')}</w:del><w:ins>{run('thick')}</w:ins>{run('.')}"
    file = write("a.docx", docx(tracked, run("Skate.")))
    assert [opinion.text for opinion in lawgit.read_opinions(file)] == ["Ice is thick.\nSkate."]
    assert [comment.text for comment in lawgit.CommentFiles(file)] == ["Ice is thick.\nSkate.\n"]
    assert lawgit.diff_files(file, write("a.txt", "Ice is thick.\nSkate.\n")) == []


def test_excel_is_read_where_a_table_is_expected(write):
    rows = [
        ["My docket"],
        [],
        ["ID", "Comment", "Date"],
        [7.0, "No, not\nthis.", datetime.date(2187, 3, 4)],
    ]
    file = write("a.xlsx", xlsx([["Notes"]], rows, [["comment"], ["Yes, do."]]))
    assert [(c.id, c.text) for c in lawgit.CommentFiles(file)] == [
        ("7", "No, not\nthis."),
        ("2", "Yes, do."),
    ]
    assert next(records.read_records(file, records.required("date")))["date"] == "2187-03-04"


@pytest.mark.parametrize(
    ("content", "as_text", "as_table"),
    [
        (docx(run("A.")), None, "a Word document, where a table"),
        (
            zipped({"xl/workbook.xml": "<workbook/>"}),
            "an Excel workbook, where a text",
            "but damaged",
        ),
        (zipped({"ppt/presentation.xml": ""}), "a PowerPoint", "a PowerPoint"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), r"\.doc, \.xls", r"\.doc, \.xls"),
        (b"%PDF-1.7", "the PDF is damaged or cut short", "a PDF"),
    ],
)
def test_another_format_is_named(write, content, as_text, as_table):
    file = write("file", content)
    with pytest.raises(lawgit.InputError, match=as_table):
        list(records.read_records(file, records.required("text")))
    if as_text:
        with pytest.raises(lawgit.InputError, match=as_text):
            lawgit.diff_files(file, file)


def test_a_json_array_named_jsonl(write):
    file = write("a.jsonl", json.dumps([{"text": "Yes."}, {"text": "No."}], indent=1))
    assert [comment.text for comment in lawgit.CommentFiles(file)] == ["Yes.", "No."]
    assert [opinion.text for opinion in lawgit.read_opinions(file)] == ["Yes.", "No."]
