"""Tables with an opinion a row: CSV, TSV, JSON Lines or a JSON array."""

import re
from collections.abc import Iterable
from datetime import datetime

from lawgit.authorship.bylines import label_authors
from lawgit.authorship.opinion import PER_CURIAM, Opinion, case_key, opinion_type, term_of
from lawgit.authorship.splitting import trim_opinion
from lawgit.errors import InputError
from lawgit.model.dates import numeric_date, written_dates
from lawgit.readers.records import Column, Columns, Record

_TEXT = ("text", "opinion text", "plain text", "full text", "opinion", "body", "content")
_AUTHOR = ("author", "author name", "author str", "justice", "judge", "written by", "authors")
_DATE_FORMS = "%m %d %Y|%d %m %Y|%Y %m %d|%m %d %y|%d %m %y|%d %b %Y|%d %B %Y|%d %b %y".split("|")


def opinion_columns(text: str | None, author: str | None, labelled: bool) -> Columns:
    return {
        "text": Column(_TEXT, True, text, "--text-column"),
        "author": Column(_AUTHOR, labelled, author, "--author-column"),
        "authors": Column(("authors",)),
        "id": Column(("id", "opinion id")),
        "type": Column(("type", "opinion type", "category", "kind")),
        "case": Column(("case name", "case", "name", "title")),
        "case_id": Column(("case id", "cluster id")),
        "docket": Column(("docket", "docket number", "docket no")),
        "date": Column(("date", "decision date", "date filed", "date decided", "decided")),
        "term": Column(("term",)),
    }


def has_header(text: str, columns: Columns) -> bool:
    """Whether a file that its name does not explain is a table, and not one opinion."""
    for line in text[:2000].split("\n")[:5]:
        cells = re.split(r"[,;\t]", line)
        named = {column.find(cells) for column in columns.values()} - {None}
        if len(named) > 1 and all(len(cell.split()) <= 3 for cell in cells):
            return True
    return False


def table_opinions(records: Iterable[Record], file: str) -> list[Opinion]:
    records = list(records)
    dates = _dates(records, file)
    return [
        opinion
        for record in records
        for opinion in trim_opinion(_opinion(record, file, dates.get(record["date"])))
    ]


def _opinion(record: Record, file: str, date: str | None) -> Opinion:
    term = re.search(r"\b(?:OT)?(\d{4})\b", record["term"])
    is_per_curiam = opinion_type(record["author"]) == PER_CURIAM
    # Names repeat ("Smith v. United States"), so they mark a case only where nothing else does.
    keys = [record["case_id"], record["docket"]]
    return Opinion(
        id=record["id"] or f"{file}:{record.line}",
        text=record["text"],
        signed=label_authors(record["author"] or record["authors"]),
        type=PER_CURIAM if is_per_curiam else opinion_type(record["type"]),
        case=record["case"] or None,
        date=date,
        term=int(term[1]) if term else term_of(date),
        case_keys=tuple(filter(None, map(case_key, keys if any(keys) else [record["case"]]))),
    )


def _dates(records: list[Record], file: str) -> dict[str, str]:
    """ISO dates by their spelling. The column as a whole tells whether days or months lead."""
    dates: dict[str, str] = {}
    others: dict[str, int] = {}
    for record in records:
        text = record["date"]
        if date := numeric_date(text) or next(iter(written_dates(text.title())), None):
            dates[text] = date
        elif re.search(r"\d", text) and not re.fullmatch(r"\d{4}", text):
            others.setdefault(text, record.line)
    readings = {reading for form in _DATE_FORMS if (reading := _read_dates(others, form))}
    if others and len(readings) != 1:
        text, line = next(iter(others.items()))
        raise InputError(
            f"{file}: the dates, such as {text[:40]!r} on line {line}, cannot be read one way "
            "only. Write them like 2012-06-28."
        )
    return dates | dict(zip(others, next(iter(readings), ()), strict=True))


def _read_dates(texts: Iterable[str], form: str) -> tuple[str, ...] | None:
    try:
        fields = (" ".join(re.findall(r"[^\W_]+", text)[:3]) for text in texts)
        return tuple(datetime.strptime(text, form).date().isoformat() for text in fields)
    except ValueError:
        return None
