import re

import pytest
from invented import section, uslm

CREDIT = "Pub. L. 180-1, § 2, May 5, 2147, 261 Stat. 9"
LAWS = {
    "PL190-4": "Pub. L. 190-4, § 3, June 6, 2167, 281 Stat. 7",
    "PL195-6": "Pub. L. 195-6, § 8, July 7, 2177, 291 Stat. 22",
    "PL198-2": "Pub. L. 198-2, § 1, Mar. 3, 2183, 297 Stat. 5",
}


def _markup(line):
    label = re.match(r"\((\w)\) ", line)
    if not label:
        return f"<content>{line}</content>"
    tag = "paragraph" if label[1].isdigit() else "subsection"
    inner = "chapeau" if line.endswith("—") else "content"
    return f"<{tag}><num>({label[1]})</num><{inner}>{line[label.end() :]}</{inner}></{tag}>"


def noted_section(number, lines, laws=(), notes=(), heading="Ponds", first=CREDIT, other=None):
    """USLM for a section with subsections and paragraphs, and notes under their headings."""
    body = "".join(map(_markup, lines)).replace("</subsection><paragraph>", "<paragraph>")
    body = re.sub("</paragraph>(?!<paragraph>)", "</paragraph></subsection>", body)
    credit = "; ".join([first, *(LAWS[law] for law in laws)])
    blocks = "".join(
        f"<note><heading>{title}</heading>{''.join(f'<p>{text}</p>' for text in texts)}</note>"
        for title, texts in {"Amendments": notes, **(other or {})}.items()
        if texts
    )
    plain = section(number, body, heading, credit)
    return plain.replace("</section>", f"<notes>{blocks}</notes></section>")


@pytest.fixture
def noted():
    return noted_section


@pytest.fixture
def edition(load):
    """Imports sections of title 99 as an edition of a date."""

    def add(date, *sections):
        return load({f"{date}/usc99.xml": uslm(*sections)}, edition=date[:4], date=date)

    return add


@pytest.fixture
def ponds(edition):
    """One edition, whose notes go back through three laws."""
    fees = noted_section(
        "1",
        [
            "(a) The fee is $9 for each pond or marsh.",
            "(b) The Warden may exempt—",
            "(1) herons;",
            "(2) otters; and",
            "(3) newts.",
            "(c) Fees lapse after a year.",
        ],
        ["PL190-4", "PL195-6", "PL198-2"],
        [
            "2183—Subsec. (a). Pub. L. 198-2 substituted “$9” for “$7”.",
            "2177—Subsec. (a). Pub. L. 195-6, § 8(a), inserted “or marsh” after “pond”.",
            "Subsec. (b)(3). Pub. L. 195-6, § 8(b), added par. (3).",
            "2167—Subsec. (c). Pub. L. 190-4 amended subsec. (c) generally. Prior to amendment, "
            "subsec. (c) related to refunds.",
        ],
        other={
            "Effective Date of 2183 Amendment": [
                "Amendment by Pub. L. 198-2 effective at the thaw."
            ],
            "Short Title of 2177 Amendment": [
                "Pub. L. 195-6, § 1, July 7, 2177, 291 Stat. 21, provided that: "
                "“This Act may be cited as the ‘Marsh Act’.”"
            ],
        },
    )
    reeds = noted_section(
        "2",
        ["Reeds in a marsh &lt;b&gt;stay&lt;/b&gt; *uncut*."],
        heading="Reeds",
        first=f"Added {LAWS['PL195-6']}",
        other={"Prior Provisions": ["A prior section 2 related to rushes."]},
    )
    return edition("2187-01-01", fees, reeds)
