"""The JSON of CourtListener and of the Caselaw Access Project."""

import re
from dataclasses import replace
from typing import Any

from lawgit.authorship.bylines import label_authors
from lawgit.authorship.opinion import PER_CURIAM, Opinion, case_key, opinion_type, term_of
from lawgit.authorship.splitting import trim_opinion
from lawgit.model.dates import numeric_date

# Marked-up text first: it has paragraphs, and its footnotes can be told apart.
_TEXT_FIELDS = "xml_harvard html_columbia html_lawbox html plain_text html_with_citations".split()
_NOT_PROSE = "|".join(
    [
        *(f"//{tag}" for tag in "sup footnote footnotemark page-number script style".split()),
        "//*[contains(@class, 'footnote') or @class='star-pagination']",
        "//span[@class='num']",
    ]
)
_BLOCKS = ("p", "div", "center", "blockquote", "author", "h1", "h2", "h3", "h4", "pre")


def is_database_record(item: Any) -> bool:
    return isinstance(item, dict) and (
        "casebody" in item or len(item.keys() & {*_TEXT_FIELDS, "cluster", "author_str"}) > 1
    )


def database_opinions(item: dict[str, Any], default_id: str) -> list[Opinion]:
    whole = Opinion(_field(item, "id") or default_id, "")
    return _caselaw_access(item, whole) if "casebody" in item else _courtlistener(item, whole)


def html_text(markup: str) -> str:
    """Without footnotes and page numbers."""
    import lxml.html

    root = lxml.html.fromstring("<div>" + re.sub(r"<\?xml[^<>]*>", "", markup) + "</div>")
    for element in root.xpath(_NOT_PROSE):
        element.drop_tree()
    for element in root.iter(*_BLOCKS):
        element.text, element.tail = f"\n\n{element.text or ''}", f"\n\n{element.tail or ''}"
    for element in root.iter("br"):
        element.tail = f"\n{element.tail or ''}"
    return str(root.text_content()).replace("\x97", "—")  # A dash, left as its Windows-1252 byte.


def _caselaw_access(item: dict[str, Any], whole: Opinion) -> list[Opinion]:
    date = numeric_date(_field(item, "decision_date"))
    name = _field(item, "name_abbreviation") or _field(item, "name")
    whole = replace(whole, case=name or None, date=date, term=term_of(date), case_keys=(whole.id,))
    body = item["casebody"].get("data", item["casebody"])  # The API wraps it; the files do not.
    return [
        opinion
        for number, entry in enumerate(body["opinions"], 1)
        for opinion in trim_opinion(
            replace(
                whole,
                id=f"{whole.id}#{number}" if len(body["opinions"]) > 1 else whole.id,
                text=_field(entry, "text"),
                signed=label_authors(_field(entry, "author")),
                type=opinion_type(f"{_field(entry, 'author')} {_field(entry, 'type')}"),
            )
        )
    ]


def _courtlistener(item: dict[str, Any], whole: Opinion) -> list[Opinion]:
    name = next((name for name in _TEXT_FIELDS if _field(item, name).strip()), "plain_text")
    text = _field(item, name)
    date = numeric_date(_field(item, "date_filed"))
    slug = _field(item, "absolute_url").strip("/").rpartition("/")[2]
    whole = replace(
        whole,
        text=text if name == "plain_text" else html_text(text),
        signed=label_authors(_field(item, "author_str")),
        type=PER_CURIAM if item.get("per_curiam") else opinion_type(_field(item, "type")),
        case=_field(item, "case_name") or slug or None,
        date=date,
        term=term_of(date),
        case_keys=(case_key(_field(item, "cluster") or _field(item, "cluster_id") or whole.id),),
    )
    return trim_opinion(whole)


def _field(item: dict[str, Any], key: str) -> str:
    return str(item.get(key) or "").encode(errors="replace").decode()
