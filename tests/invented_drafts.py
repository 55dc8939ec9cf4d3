"""An invented draft, and builders of the PDFs and Word documents that it may arrive in."""

from xml.sax.saxutils import escape

from mirror import zipped

CLAUSE = (
    "Be it enacted by the Senate and House of Representatives of the United States of America in "
    "Congress assembled,"
)
CLEAN = """\
SEC. 2. SKATING PERMITS.
(a) In general.—Section 2 of title 99, United States Code, is amended—
(1) in subsection (a), by striking “shall—” and inserting “may—”;
(2) by striking “fee” each place it appears in paragraphs (1), (2), and (3) of subsection (b); and
(3) by adding at the end the following:
“(d) Thin ice.—The Warden’s deputies shall close any community-owned pond, and—
“(1) post the word ‘closed’ for non-Federal visitors; and
“(2) keep long-term records of the thickness.”.
(b) Repeal.—Section 3 of title 99, United States Code, is repealed.
"""
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def pdf(*pages, trailer=""):
    """Each page is a content stream, with the fonts /R (Courier) and /B (its bold)."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier{}/Encoding/WinAnsiEncoding>>"
    resources = f"<</Font<</R {font.format('')}/B {font.format('-Bold')}>>>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources {resources}"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    text += (
        f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\n"
        f"startxref\n{len(text)}\n%%EOF\n"
    )
    return text.encode("ascii")


def shown(x, y, text, size=10, font="R"):
    """Text at a point. Letters between braces are small capitals."""
    runs = text.replace("}", "{").split("{")
    strings = (
        f"/{font} {size * 0.75 if index % 2 else size} Tf "
        f"<{(run.upper() if index % 2 else run).encode('cp1252').hex()}> Tj"
        for index, run in enumerate(runs)
    )
    return f"BT {x} {y} Td {' '.join(strings)} ET\n"


def typeset(lines, number, foot=""):
    """A page with numbered lines. A line that opens with ~ is struck through."""
    page = shown(300, 745, str(number)) + shown(150, 40, foot, 8)
    page += "1 g " + shown(25, 20, "set in white by the printer", 6) + "0 g "
    for index, line in enumerate(lines):
        y, text = 700 - 24 * index, line.lstrip("~ ")
        x = 150 + 6 * (len(line.lstrip("~")) - len(text))
        page += shown(140 - 6 * len(str(index + 1)), y, str(index + 1))
        page += shown(x, y, text, font="B" if text.startswith("SEC") else "R")
        if line.startswith("~"):
            page += f"{x} {y + 2.5} {6 * len(text)} 0.5 re f\n"
    return page


def paragraph(text, properties="", run=""):
    return (
        f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:rPr>{run}</w:rPr>"
        f'<w:t xml:space="preserve">{escape(text)}</w:t></w:r></w:p>'
    )


def docx(body, **parts):
    """`parts` are the content of such parts as `numbering` and `styles`."""
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped({f"word/{n}.xml": f"<w:{n} {WORD}>{xml}</w:{n}>" for n, xml in parts.items()})
