"""The tables of `export tables`, and what each column holds."""

from typing import NamedTuple

TEXT, INTEGER, NUMBER, DATE, BOOLEAN = "string", "int64", "double", "date32", "bool"


class Column(NamedTuple):
    name: str
    type: str
    meaning: str


class Layout(NamedTuple):
    row: str
    columns: tuple[Column, ...]


def _layout(row: str, *columns: tuple[str, str, str]) -> Layout:
    return Layout(row, tuple(map(Column._make, columns)))


_CODE = "code", TEXT, "`USC` or `CFR`. Each has editions of its own"
_EDITION = "edition", TEXT, "A year, a release point such as `119-100`, or a day"
_DATE = "date", DATE, "The day through which that edition is current"
_ID = "The lasting id, as in `sections`"

TABLES = {
    "sections": _layout(
        "live section, in each edition that supplied its title",
        ("id", TEXT, "Lasts through renumbering and transfers: the number and edition of its "
         "first sighting, like `12 USC 1841@1994`. Importing an older edition can change it"),
        _CODE,
        _EDITION,
        _DATE,
        ("section", TEXT, "Its citation in that edition"),
        ("title", TEXT, "Its title's number"),
        ("chapter", TEXT, "Like `12 USC ch. 17`; empty where it is in none, or none is known"),
        ("chapter_inferred", BOOLEAN, "The source had no chapters, so another edition's were used"),
        ("heading", TEXT, "Its heading"),
        ("credit", TEXT, "Its source credit"),
        ("text_id", TEXT, "Its row in `texts`. It changes whenever the text or the credit does"),
        ("words", INTEGER, "In its heading and text"),
        ("conditionals", INTEGER, "Words such as “if” and “unless”"),
        ("restrictions", INTEGER, "“Shall”, “must”, “may not”, “required” and “prohibited”"),
        ("provisions", INTEGER, "Labelled provisions, at any depth"),
        ("depth", NUMBER, "The mean depth under the title of it and its provisions"),
        ("entropy", NUMBER, "Of its words, in bits"),
        ("readability", NUMBER, "Flesch reading ease"),
        ("defined_terms", INTEGER, "Distinct terms that it defines"),
        ("edges_out", INTEGER, "Live sections of its code that it cites"),
        ("edges_in", INTEGER, "Live sections of its code that cite it"),
        ("core", BOOLEAN, "It is in the core of its code"),
        ("pagerank", NUMBER, "In the graph of its code"),
        ("titles_held", INTEGER, "Titles, or parts of the CFR, in that graph"),
    ),
    "texts": _layout(
        "distinct text of a section",
        ("text_id", TEXT, "Git's name for the stored text"),
        ("text", TEXT, "A line for each provision, indented by depth, without heading or credit"),
    ),
    "citations": _layout(
        "section in `sections`, and section whose present text it cites",
        _CODE,
        _EDITION,
        _DATE,
        ("source_id", TEXT, _ID),
        ("source", TEXT, "The citing section"),
        ("target_id", TEXT, "The cited section's id, if it is live and held, exported or not"),
        ("target", TEXT, "The cited section. A regulation's may be in the US Code"),
        ("status", TEXT, "Of the target: `live`, `repealed`, `missing`, `unknown` and so on"),
    ),
    "credits": _layout(
        "section of the US Code, and law in its newest source credit",
        ("id", TEXT, _ID),
        ("law", TEXT, "As in `laws`"),
        ("enacted", DATE, "The day that this credit gives"),
        ("wrote", BOOLEAN, "It is the credit's first law, which wrote the section"),
    ),
    "laws": _layout(
        "law in `credits`; without names, each law held too",
        ("law", TEXT, "`PL111-148`, or before 1957 a date and chapter: `1935-08-14:ch531`"),
        ("congress", INTEGER, "For a numbered law"),
        ("enacted", DATE, "Its day"),
        ("name", TEXT, "Its short title, where one is known"),
        ("bill", TEXT, "Its bill, if that is held"),
        ("sections", INTEGER, "Its rows in `credits`"),
    ),
    "bills": _layout(
        "bill held, or law held without its bill",
        ("bill", TEXT, "Like `113hr83`"),
        ("congress", INTEGER, "Its Congress"),
        ("title", TEXT, "Its title"),
        ("sponsor", TEXT, "Where its status is held"),
        ("law", TEXT, "The law that it became"),
        ("enacted", DATE, "The day of that law"),
        ("versions", INTEGER, "Versions held"),
        ("first_date", DATE, "Of the oldest version held"),
        ("last_version", TEXT, "The newest whole text, like `enr`. The counts are of it"),
        ("last_date", DATE, "Of that version"),
        ("sections", INTEGER, "Its sections"),
        ("words", INTEGER, "Its words"),
        ("conditionals", INTEGER, "Its conditionals"),
    ),
    "editions": _layout(
        "edition in `sections`",
        _CODE,
        _EDITION,
        _DATE,
        ("date_estimated", BOOLEAN, "Its source gave no date"),
        ("sections", INTEGER, "Its rows in `sections`"),
    ),
}  # fmt: skip


def columns_markdown(level: str) -> str:
    """Under headings of a level, such as `##`."""
    parts = []
    for name, layout in TABLES.items():
        rows = (
            f"| `{column.name}` | {column.type} | {column.meaning} |" for column in layout.columns
        )
        table = "\n".join(["| column | type | holds |", "|---|---|---|", *rows])
        parts.append(f"{level} `{name}.parquet`\n\nA row for each {layout.row}.\n\n{table}")
    return "\n\n".join(parts)
