"""The print as a PDF, in the STIX and DejaVu fonts that come with matplotlib."""

import io
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

import matplotlib
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph, SimpleDocTemplate

from lawgit.amend.comparative.lines import Line, Run
from lawgit.views.prints import layout
from lawgit.views.prints.layout import Print, Setting

SMALL_CAPITALS = 0.8  # Of the size of the capitals.
_ALIGNMENTS = {"left": TA_LEFT, "center": TA_CENTER, "justify": TA_JUSTIFY}
_SERIFS = {  # By whether they are bold, and italic.
    (False, False): "STIXGeneral",
    (True, False): "STIXGeneralBol",
    (False, True): "STIXGeneralItalic",
    (True, True): "STIXGeneralBolIta",
}
_ROMAN, _HEAVY, _FALLBACK = "STIXGeneral", "DejaVuSans-Bold", "DejaVuSerif"


def render(printed: Print) -> bytes:
    def add_footer(canvas: Any, document: Any) -> None:
        canvas.setFont(_font(_ROMAN).fontName, layout.FOOTER_SIZE)
        footer = f"{printed.footer} · {document.page}"
        canvas.drawCentredString(layout.PAGE_WIDTH / 2, layout.TOP_MARGIN / 2, footer)

    file = io.BytesIO()
    document = SimpleDocTemplate(
        file,
        pagesize=(layout.PAGE_WIDTH, layout.PAGE_HEIGHT),
        leftMargin=layout.SIDE_MARGIN,
        rightMargin=layout.SIDE_MARGIN,
        topMargin=layout.TOP_MARGIN,
        bottomMargin=layout.TOP_MARGIN,
        title=printed.title,
        author="lawgit",
        invariant=True,
    )
    paragraphs = [
        _paragraph(line, printed.is_tracked, layout.leads(printed.lines, index))
        for index, line in enumerate(printed.lines)
    ]
    document.build(paragraphs, onFirstPage=add_footer, onLaterPages=add_footer)
    return file.getvalue()


@cache
def _font(name: str) -> Any:
    font = TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf"))
    registerFont(font)
    return font


def _paragraph(line: Line, is_tracked: bool, leads: bool) -> Any:
    setting = layout.setting(line.kind, line.depth)
    style = ParagraphStyle(
        setting.name,
        fontName=_font(_ROMAN).fontName,
        fontSize=setting.size,
        leading=setting.size * layout.LINE_SPACING,
        alignment=_ALIGNMENTS[setting.align],
        spaceBefore=setting.before,
        spaceAfter=setting.after,
        leftIndent=setting.left,
        firstLineIndent=setting.first,
        backColor=f"#{layout.ALERT_SHADE}" if setting.is_shaded else None,
        keepWithNext=leads,
        allowWidows=False,
    )
    return Paragraph("".join(_markup(run, setting, is_tracked) for run in line.runs), style)


def _markup(run: Run, setting: Setting, is_tracked: bool) -> str:
    is_italic = run.state == "new" and not is_tracked
    font = _font(_HEAVY if run.state == "bracket" else _SERIFS[setting.is_bold, is_italic])

    def face(character: str) -> tuple[str, bool]:
        has_glyph = ord(character) in font.face.charToGlyph
        return (font if has_glyph else _font(_FALLBACK)).fontName, (
            run.is_heading and character.islower()
        )

    markup = ""
    for (name, is_small), characters in groupby(run.text, face):
        text, size = "".join(characters), setting.size * (SMALL_CAPITALS if is_small else 1)
        text = escape(text.upper() if is_small else text)
        markup += f'<font name="{name}" size="{size:g}">{text}</font>'
    if is_tracked and run.state == "struck":
        return f'<font color="#{layout.STRUCK_COLOUR}"><strike>{markup}</strike></font>'
    if is_tracked and run.state == "new":
        return f'<font color="#{layout.NEW_COLOUR}"><u>{markup}</u></font>'
    return markup
