"""Invented regulations in the real formats."""

import re


def paragraphs(*lines, italic='<E T="03">{}</E>'):
    """`*stars*` mark italics. A line that opens with a tag is taken as it is."""
    marked = (re.sub(r"\*(.+?)\*", lambda m: italic.format(m[1]), line) for line in lines)
    return "\n".join(
        line if re.match("<(?![EI][ >])", line) else f"<P>{line}</P>" for line in marked
    )


def section(number, *lines, heading="Rule.", cita=""):
    note = f"<CITA>[{cita}]</CITA>" if cita else ""
    head = f"<SECTNO>§\u2009{number}</SECTNO>\n<SUBJECT>{heading}</SUBJECT>"
    return f"<SECTION>{head}\n{paragraphs(*lines)}{note}</SECTION>\n"


def note(tag, heading, *lines):
    return f'<{tag}><HD SOURCE="HED">{heading}:</HD>{paragraphs(*lines)}</{tag}>'


def part(
    number, *body, heading="PONDS", authority="99 U.S.C. 2.", source="240 FR 100, May 5, 2175"
):
    return (
        f'<PART><EAR>Pt. {number}</EAR><HD SOURCE="HED">PART {number}—{heading}</HD>'
        f"<CONTENTS><SECTNO>{number}.1</SECTNO><SUBJECT>Rule.</SUBJECT></CONTENTS>"
        + note("AUTH", "Authority", authority)
        + note("SOURCE", "Source", f"{source}, unless otherwise noted.")
        + f"{''.join(body)}</PART>\n"
    )


def volume(year, *parts, title=9, cover="Parts 1 to 99", day="January 1"):
    return f"""<?xml version="1.0"?>
<CFRDOC><AMDDATE>Dec. 2, {year - 1}</AMDDATE><FMTR><TITLEPG><TITLENUM>Title {title}</TITLENUM>
<SUBJECT>Waters</SUBJECT><PARTS>{cover}</PARTS><REVISED>Revised as of {day}, {year}</REVISED>
</TITLEPG></FMTR><TITLE><CHAPTER><TOC><TOCHD><HD SOURCE="HED">CHAPTER I—WARDEN</HD></TOCHD></TOC>
{"".join(parts)}</CHAPTER></TITLE><BMTR>{section("0.1", "A finding aid.")}</BMTR></CFRDOC>"""


def granule(year, text, title=9, day="01-01"):
    return (
        f"<CFRGRANULE><FDSYS><CFRTITLE>{title}</CFRTITLE><VOL>1</VOL><DATE>{year}-{day}</DATE>"
        f"</FDSYS>{text}</CFRGRANULE>"
    )


def ecfr_section(number, *lines, heading="Rule.", cita=""):
    note = f'<CITA TYPE="N">[{cita}]\n</CITA>' if cita else ""
    body = paragraphs(*lines, italic="<I>{}</I>")
    return f'<DIV8 N="{number}" TYPE="SECTION"><HEAD>§ {number}   {heading}</HEAD>\n{body}{note}</DIV8>'


def ecfr_part(number, *body, title=9):
    path = f"{{&amp;quot;path&amp;quot;:&amp;quot;/on/_SUBSTITUTE_DATE_/title-{title}/part-{number}&amp;quot;}}"
    return (
        f'<DIV5 N="{number}" TYPE="PART" hierarchy_metadata="{path}"><HEAD>PART {number}—PONDS\n</HEAD>'
        "<AUTH><HED>Authority:</HED><PSPACE>99 U.S.C. 2.\n</PSPACE></AUTH><SOURCE><HED>Source:</HED>"
        f"<PSPACE>240 FR 100, May 5, 2175, unless otherwise noted.</PSPACE></SOURCE>{''.join(body)}</DIV5>"
    )


def bulk_ecfr(amended, *parts, title=9):
    return f"""<DLPSTEXTCLASS><HEADER><IDNO TYPE="title">\n{title}</IDNO></HEADER><TEXT><BODY><ECFRBRWS>
<AMDDATE>{amended}(fm)\n</AMDDATE><DIV1 N="1" TYPE="TITLE"><HEAD>Title {title}—Waters--Volume 1</HEAD>
<DIV3 N="I" TYPE="CHAPTER"><HEAD> CHAPTER I—WARDEN</HEAD>{"".join(parts)}</DIV3></DIV1></ECFRBRWS>
</BODY></TEXT></DLPSTEXTCLASS>"""
