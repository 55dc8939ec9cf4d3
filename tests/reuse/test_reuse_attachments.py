import io
import json
import shutil
import textwrap

import docx
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from lawgit import CommentFiles, InputError

LETTER = (
    "I am writing to urge the Lighthouse Service to keep the lamp at Gull Point burning. Fishing "
    "crews depend on that light when the fog rolls in over the outer shoals."
)
ID = "LHS-2099-0001-000"
SCAN = None


def pdf(*pages):
    canvas = Canvas(stream := io.BytesIO())
    for text in pages:
        if text is SCAN:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 600, 800)
        for number, line in enumerate(textwrap.wrap(text or "Received 3 Feb", 60)):
            canvas.drawString(50, 800 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def word(text):
    document = docx.Document()
    document.add_paragraph(text)
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def read(*paths):
    files = CommentFiles(*paths)
    return {comment.id: " ".join(comment.text.split()) for comment in files}, files


def test_loose_documents_are_comments(cli, write, tmp_path):
    write("in/a.pdf", pdf(LETTER))
    write("in/b.DOCX", word(LETTER))
    folder = write("in/c.txt", LETTER).parent
    for given in folder, shutil.make_archive(tmp_path / "all", "zip", folder):
        assert read(given)[0] == dict.fromkeys("abc", LETTER)
    assert read(folder / "a.pdf")[0] == {"a": LETTER}
    assert cli("reuse", folder, "--campaigns", "--json").rows[0]["comments"] == 3


@pytest.mark.parametrize(
    "name", ["{}_attachment_1.pdf", "{}/attachment_1.pdf", "attachments/{}/attachment_1.pdf", "{}.pdf", "{}-A1.pdf"]
)  # fmt: skip
def test_attachments_join_their_rows(write, tmp_path, name):
    rows = f"Document ID,Comment\n{ID}1,See attached file(s)\n{ID}2,My view.\n{ID}3,Only this.\n"
    table = write("in/export.csv", rows)
    for number in "12":
        write("in/" + name.format(ID + number), pdf(LETTER))
    expected = {f"{ID}1": LETTER, f"{ID}2": f"My view. {LETTER}", f"{ID}3": "Only this."}
    for given in table, table.parent, shutil.make_archive(tmp_path / "all", "zip", table.parent):
        texts, files = read(given)
        assert (texts, files.warnings) == (expected, ["comments read with their attachments: 2"])


def test_a_record_gets_each_attachment_once_and_in_order(write):
    record = {"data": {"id": f"{ID}1", "attributes": {"comment": LETTER}}}
    folder = write(f"in/text/comments/{ID}1.json", json.dumps(record)).parents[2]
    for name, content in {
        "1.pdf": pdf(f"Dear Sir: {LETTER}"),
        "1.docx": word(f"Dear Sir: {LETTER}"),
        "10.pdf": pdf("Tenth."),
        "2.pdf": pdf(SCAN),
        "2_extracted.txt": "Second.",
    }.items():
        write(f"in/binary/comments_attachments/{ID}1_attachment_{name}", content)
    texts, files = read(folder)
    assert (texts, files.partial) == ({f"{ID}1": f"Dear Sir: {LETTER} Second. Tenth."}, False)


def test_attachments_of_rules_and_of_missing_rows(write):
    rows = (
        f"Document ID,Document Type,Comment\n{ID}1,Proposed Rule,\n{ID}2,Public Submission,Yes.\n"
    )
    table = write("in/export.csv", rows)
    write(f"in/{ID}1_content.pdf", pdf("The rule."))
    write(f"in/{ID}7_attachment_1.pdf", pdf("One."))
    write(f"in/{ID}7_attachment_2.pdf", pdf("Two."))
    assert read(table)[0] == {f"{ID}2": "Yes."}
    texts, files = read(table.parent)
    assert texts == {f"{ID}2": "Yes.", f"{ID}7": "One. Two."}
    assert "attachments with no row, read as comments: 1" in files.warnings


@pytest.mark.parametrize(
    ("ending", "content", "message"),
    [
        (".pdf", pdf(SCAN), "may be a scan"),
        (".pdf", pdf(LETTER)[:300], "damaged or cut short"),
        (".pdf", b"<html>Forbidden</html>", "damaged or cut short"),
        (".docx", word(""), "has no text"),
        (".jpg", b"\xff\xd8", "only .pdf, .docx and .txt"),
        ("_UNAVAILABLE", b"404", "could not be downloaded"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_attachment_is_reported(cli, write, ending, content, message):
    table = write("export.csv", f"id,text\n{ID}1,\n")
    file = write(f"{ID}1_attachment_1{ending}", content)
    result = cli("reuse", table, "--comments", "--json")
    assert (result.code, result.rows[0]["kind"]) == (3, "attachment")
    assert file.name in result.err and message in result.err
    with pytest.raises(InputError, match=message):
        read(file)


def test_scanned_pages_among_others_are_reported(write):
    texts, files = read(write("a.pdf", pdf(LETTER, SCAN, SCAN)))
    assert (texts, files.partial) == ({"a": LETTER}, True)
    assert files.warnings[0].startswith("skipped 2 of the 3 pages of")


def test_files_that_are_only_named_like_attachments(write):
    table = write(f"{ID}1_attachment_1.csv", "id,text\na,Yes.\nb,No.\n")
    assert read(table)[0] == {"a": "Yes.", "b": "No."}
    write("saved/attachment_1.pdf", pdf("One."))
    folder = write("saved/attachment_2.pdf", pdf("Two.")).parent
    assert read(folder)[0] == {"saved:1": "One.", "saved:2": "Two."}
