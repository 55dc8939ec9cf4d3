"""The print as a Word document, whose tracked changes can be accepted and rejected."""

import datetime
import io
import zipfile
from itertools import count, cycle, groupby
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Pt
from lxml import etree

from lawgit.amend.comparative.lines import Line, Run
from lawgit.views.prints import layout
from lawgit.views.prints.layout import Print

_CHANGE_TAGS = {"struck": "del", "new": "ins"}


def render(printed: Print) -> bytes:
    document = docx.Document()
    _set_page(document, printed)
    _add_styles(document)
    body = document.element.body
    writer = _Writer(printed)
    body[:0] = [
        writer.paragraph(line, layout.leads(printed.lines, index))
        for index, line in enumerate(printed.lines)
    ]
    properties = document.core_properties
    properties.title, properties.author, properties.comments = printed.title[:255], "lawgit", ""
    properties.created = properties.modified = datetime.datetime.fromisoformat(printed.date)
    return _saved(document)


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    named = {qn(f"w:{name}"): str(value) for name, value in attributes.items()}
    return etree.SubElement(parent, qn(f"w:{tag}"), named)


def _style_id(line: Line, depth: int) -> str:
    return layout.setting(line.kind, depth).name.replace(" ", "")


class _Writer:
    """Writes the XML itself, since python-docx knows no tracked changes."""

    def __init__(self, printed: Print) -> None:
        self._printed, self._ids = printed, count(1)
        # LibreOffice joins like changes of the same minute, and takes in the paragraph break
        # between them. So the time changes at each break that is kept.
        self._times = cycle([f"{printed.date}T12:00:00Z", f"{printed.date}T12:05:00Z"])
        self._time = next(self._times)

    def paragraph(self, line: Line, leads: bool) -> Any:
        is_tracked = self._printed.is_tracked
        paragraph = OxmlElement("w:p")
        properties = _add(paragraph, "pPr")
        _add(properties, "pStyle", val=_style_id(line, line.depth))
        if leads:
            _add(properties, "keepNext")
        if is_tracked and line.end in _CHANGE_TAGS:
            self._change(_add(properties, "rPr"), _CHANGE_TAGS[line.end])
        if is_tracked and line.old_depth is not None:
            former = _add(self._change(properties, "pPrChange"), "pPr")
            _add(former, "pStyle", val=_style_id(line, line.old_depth))
        for state, runs in groupby(line.runs, lambda run: run.state):
            tag = _CHANGE_TAGS.get(state) if is_tracked else None
            parent = self._change(paragraph, tag) if tag else paragraph
            for run in runs:
                self._run(parent, run)
        if line.end == "kept":
            self._time = next(self._times)
        return paragraph

    def _change(self, parent: Any, tag: str) -> Any:
        return _add(parent, tag, id=next(self._ids), author=self._printed.bills, date=self._time)

    def _run(self, parent: Any, run: Run) -> None:
        is_tracked = self._printed.is_tracked
        element = _add(parent, "r")
        properties = _add(element, "rPr")
        if run.state == "bracket":
            _add(properties, "rStyle", val="HeavyBracket")
        elif run.state == "new" and not is_tracked:
            _add(properties, "rStyle", val="NewMatter")
        if run.is_heading:
            _add(properties, "smallCaps")
        text = _add(element, "delText" if is_tracked and run.state == "struck" else "t")
        text.set(qn("xml:space"), "preserve")
        text.text = run.text


def _set_page(document: Document, printed: Print) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = Pt(layout.PAGE_WIDTH), Pt(layout.PAGE_HEIGHT)
    page.left_margin = page.right_margin = Pt(layout.SIDE_MARGIN)
    page.top_margin = page.bottom_margin = Pt(layout.TOP_MARGIN)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer.add_run(f"{printed.footer} · ")
    _add(_add(_add(footer._p, "fldSimple", instr="PAGE"), "r"), "t").text = "1"


def _add_styles(document: Document) -> None:
    styles = document.styles
    styles["Normal"].font.name = "Times New Roman"
    styles["Footer"].font.size = Pt(layout.FOOTER_SIZE)
    styles.add_style("New Matter", WD_STYLE_TYPE.CHARACTER).font.italic = True
    bracket = styles.add_style("Heavy Bracket", WD_STYLE_TYPE.CHARACTER).font
    bracket.name, bracket.bold = "Arial", True
    depths = range(layout.MAX_DEPTH + 2)
    for setting in dict.fromkeys(layout.setting(k, d) for k in layout.SETTINGS for d in depths):
        style = styles.add_style(setting.name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.quick_style = styles["Normal"], True
        style.font.size, style.font.bold = Pt(setting.size), setting.is_bold
        if setting.is_shaded:  # Before the rest, which python-docx then puts in their due order.
            shade = {"val": "clear", "color": "auto", "fill": layout.ALERT_SHADE}
            _add(style.element.get_or_add_pPr(), "shd", **shade)
        form = style.paragraph_format
        form.alignment = getattr(WD_ALIGN_PARAGRAPH, setting.align.upper())
        form.space_before, form.space_after = Pt(setting.before), Pt(setting.after)
        form.left_indent, form.first_line_indent = Pt(setting.left), Pt(setting.first)
        form.line_spacing, form.widow_control = 1.0, True
        if setting.rank:
            _add(style.element.pPr, "outlineLvl", val=setting.rank - 1)


def _saved(document: Document) -> bytes:
    """Packed again, without the time of day that python-docx gives each part."""
    stamped, plain = io.BytesIO(), io.BytesIO()
    document.save(stamped)
    with zipfile.ZipFile(stamped) as parts, zipfile.ZipFile(plain, "w") as archive:
        for name in parts.namelist():
            archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return plain.getvalue()
