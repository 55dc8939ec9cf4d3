"""log, diff, changes and blame."""

from collections.abc import Iterable
from typing import Any

import lawgit
from lawgit.errors import UnknownName
from lawgit.model.bills import TEXT
from lawgit.model.codes import USC
from lawgit.model.spelling import in_title_case
from lawgit.names.editions import find_edition
from lawgit.names.in_words import version_in_words
from lawgit.names.targets import BillTarget, SectionTarget
from lawgit.report import answers
from lawgit.rows import Rows
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, Question, address, law_redline, named, question
from lawgit.views.html.blocks import Block, Blocks, Comparison, Contents, Item, Note, Page, Sentence
from lawgit.views.html.tables import table
from lawgit.views.pages import diff_blocks
from lawgit.web.questions import rows_of, without_strays
from lawgit.web.subjects import find_subject, title_link
from lawgit.web.view import Redirect, View, Visit


def log(visit: Visit) -> View:
    asked = without_strays(visit.asked)
    asked.options.pop("by-law", None)
    if not asked.words:
        blocks = list(_editions(rows_of(visit.repo, asked), asked, ""))
        return View(Page("Editions", {"": blocks}, editions=visit.repo.official_editions))
    subject = find_subject(visit.repo, visit.name, visit.at)
    repo, target, name = subject.repo, subject.target, subject.name
    if isinstance(target, BillTarget):
        texts = {v.code: version_in_words(v) for v in target.bill.versions if v.kind == TEXT}
        form = [Comparison(target.name, texts)] if len(texts) > 1 else []
        return subject.view("Versions", {"": [*answers.versions_table(repo, target), *form]})
    rows = rows_of(visit.repo, asked)
    parts: dict[str, Iterable[Block]] = {"": [Comparison(name, {})]}
    if isinstance(target, SectionTarget):
        heading = "The laws that wrote it" if repo.code == USC else "The rules in its source note"
        parts[heading] = answers.laws_table(repo, name, visit.at)
    parts["The editions held"] = _editions(rows, asked, name)
    return subject.view("History", parts)


def _editions(rows: Rows[Any], asked: Question, name: str) -> Blocks:
    before = {row.edition: older.edition for row, older in zip(rows, rows[1:], strict=False)}

    def redline(row: Any) -> Link | None:
        if old := before.get(row.edition):
            words = filter(None, (f"{old}..{row.edition}", name))
            return Link(f"since {old}", address("diff", *words))
        return None

    def edition(row: Any) -> Link:
        is_there = name and not (row.section and row.removed)
        place = address("show", row.section or name, at=row.edition)
        return Link(row.edition, place if is_there else "")

    counts = "status" if any(row.status for row in rows) else "added removed changed moved"
    cells = {"edition": edition, "redline": redline}
    return table(rows, f"edition date {counts} words laws redline", asked, cells=cells)


def diff(visit: Visit) -> View | Redirect:
    options = visit.asked.options
    if not visit.asked.words and {"from", "name"} <= set(options):  # The form of a Comparison.
        points = f"{options['from']}..{options.get('to', '')}"
        return Redirect(address("diff", points, options["name"]))
    if len(visit.asked.words) == 1 and ".." in visit.name:
        return _titles_to_compare(visit.repo, visit.name)
    blocks = list(_redlines(visit))
    name = visit.asked.words[1]
    try:
        subject = find_subject(visit.repo, name)
    except UnknownName:  # It may be in only one of the two.
        return View(Page(named(name).text, {"": blocks}))
    is_bill = isinstance(subject.target, BillTarget)
    return subject.view("Versions" if is_bill else "History", {"": blocks})


def _titles_to_compare(repo: Repository, points: str) -> View:
    """A redline of the whole Code is more than a browser can show."""
    old, _, new = points.partition("..")
    before, after = (repo.titles_at(find_edition(repo, each or None)) for each in (old, new))
    items = [
        Item(
            Link(title_link(USC, title).text, address("diff", points, f"title{title}")),
            in_title_case(seen.heading),
        )
        for title, seen in after.items()
        if title in before and before[title].tree != seen.tree
    ]
    blocks: list[Block] = [Note("The titles that differ:"), Contents(items, "across")]
    return View(Page(f"Changes, {points}", {"": blocks}, editions=repo.official_editions))


def changes(visit: Visit) -> View:
    blocks = list(_redlines(visit))
    law = find_subject(visit.repo, visit.name)
    if len(visit.asked.words) == 1:
        return law.view("What the Code records", {"": blocks})
    subject = find_subject(visit.repo, visit.asked.words[1])
    links = [
        Link("Read it just after this law", address("show", subject.name, at=law.name)),
        Link("All that this law changed", address("changes", law.name)),
        Link("The law", address("show", law.name)),
    ]
    blocks.insert(1, Sentence(links, "actions"))
    return subject.view("History", {"": blocks})


def _redlines(visit: Visit) -> Blocks:
    asked, is_full = without_strays(visit.asked), visit.has("full")
    rows = rows_of(visit.repo, asked)
    yield from diff_blocks(rows, asked, is_full)
    if rows:
        other = asked._replace(options=asked.options | ({} if is_full else {"full": ""}))
        text = "Only what changed" if is_full else "Show the unchanged provisions too"
        yield Sentence([Link(text, other.address)], "actions")


def blame(visit: Visit) -> View:
    asked = without_strays(visit.asked)
    asked.options.pop("words", None)
    rows = rows_of(visit.repo, asked)
    if rows.row_type is lawgit.TermOrigin:
        return _of_term(visit, asked, rows)
    subject = find_subject(visit.repo, visit.name, visit.at)
    cells = {
        "provision": lambda row: named(row.section + row.provision, visit.at),
        "law": lambda row: law_redline(row.law, row.section),
        "one_of": lambda row: () if row.law else row.laws,
        "or_perhaps": lambda row: row.doubtful_laws,
    }
    columns = "provision law law_name enacted sponsor one_of or_perhaps text"
    lead = Note("The law or rule that last changed the words of each provision.")
    blocks = table(rows, columns, asked, cells=cells, is_whole=True)
    return subject.view("Text", {"": [lead, *blocks]})


def _of_term(visit: Visit, asked: Question, rows: Rows[Any]) -> View:
    if not rows:
        raise UnknownName(f"{visit.name} is no section, and no text held has those words.")
    lead = Note(
        "The law that brought these words into each title. Where the basis is partial, the trail "
        "goes cold there, and they may be older."
    )
    blocks = table(rows, "title law law_name enacted first_section basis count", asked)
    uses = Sentence([Link("Where they stand now", question("grep", visit.name).address)], "actions")
    page = Page(f"How “{visit.name}” came into the law", {"": [lead, *blocks, uses]})
    return View(page, query=visit.name)
