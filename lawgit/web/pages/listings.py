"""The pages that are a command's rows, as a table or two."""

from typing import Any

import lawgit
from lawgit.errors import UnknownName
from lawgit.model.codes import USC
from lawgit.names.targets import BillTarget, SectionTarget
from lawgit.report import answers
from lawgit.rows import abridged
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, Question, address, named, question
from lawgit.views.html.blocks import Blocks, Missing, Note, Page
from lawgit.views.html.tables import table
from lawgit.web.pages.search import is_citation
from lawgit.web.questions import rows_of, without_strays
from lawgit.web.subjects import Subject, find_subject
from lawgit.web.view import View, Visit


def refs(visit: Visit) -> View:
    subject, asked = find_subject(visit.repo, visit.name, visit.at), without_strays(visit.asked)
    repo, rows = subject.repo, rows_of(visit.repo, asked)
    parts = {"It cites": answers.cited_table(repo, rows, asked)}
    if not isinstance(subject.target, BillTarget) and not visit.has("broken"):
        parts = {"It is cited by": answers.citing_table(repo, rows, asked)} | parts
    return subject.view("Citations", parts)


def authority(visit: Visit) -> View:
    subject = find_subject(visit.repo, visit.name, visit.at)
    repo, name = subject.repo, subject.name
    rows = answers.authority_table(repo, name, visit.at)
    if repo.code != USC:
        return subject.view("Statutes", {"The statutes that it rests on": rows})
    if not repo.has_regulations:
        missing = Missing('No part of the CFR is held. Get some with `lawgit fetch "12 CFR"`.')
        return subject.view("Regulations", {"": [missing]})
    parts = {"The regulations that rest on it": rows}
    if isinstance(subject.target, SectionTarget):
        parts["The regulations that cite it"] = _citing_regulations(subject, visit.at)
    return subject.view("Regulations", parts)


def _citing_regulations(subject: Subject, at: str | None) -> Blocks:
    source = question("refs", subject.name, code="cfr", at=at)
    yield from answers.citing_table(subject.repo, rows_of(subject.repo, source), source)


def pending(visit: Visit) -> View:
    def target(row: lawgit.Pending) -> Link:
        section = named(row.source).hint.partition("(")[0]
        return Link(row.target, address("apply", section or row.bill), hint="See what it would do")

    subject = find_subject(visit.repo, visit.name)
    columns, none = "source title target action sponsor date", "No bill held would change it."
    blocks = _table(visit, columns, none, target=target)
    return subject.view("Bills", {"The bills that would change it": blocks})


def define(visit: Visit) -> View:
    asked = without_strays(visit.asked)
    if len(asked.words) < 2 and not _is_section(visit):
        blocks = list(_definitions(visit.repo, asked))
        return View(Page(f"What “{visit.name}” means", {"": blocks}), query=visit.name)
    heading = f"What “{visit.name}” means here" if asked.words[1:] else "The terms that it uses"
    subject = find_subject(visit.repo, asked.words[-1])
    return subject.view("Terms", {heading: _definitions(visit.repo, asked)})


def _definitions(repo: Repository, asked: Question) -> Blocks:
    """A rebuilt text links here with its day, of which there may be no edition."""
    at = asked.options.get("at")
    try:
        rows = rows_of(repo, asked)
    except UnknownName as error:
        if not at:
            raise
        yield Note(f"These are today’s definitions, not those of {at}: {error}", "warning")
        asked, at = question("define", *asked.words), None
        rows = rows_of(repo, asked)
    cells = {
        "term": lambda row: Link(row.term),
        "defined_in": lambda row: named(row.section + row.provision, at),
        "holds_in": lambda row: Link(row.scope or "not stated"),
        "text": lambda row: abridged(row.text, 1000),
    }
    none = "No definition of it was found."
    yield from table(rows, "term defined_in holds_in text", asked, none, cells=cells)


def _is_section(visit: Visit) -> bool:
    return any(map(str.isdigit, visit.name)) and is_citation(visit.repo, visit.name)


def complexity(visit: Visit) -> View:
    subject = find_subject(visit.repo, visit.name, visit.at)
    blocks = _table(visit, "name heading words conditionals per_1000_words", "It has no sections.")
    return subject.view("Complexity", {"": blocks})


def pagerank(visit: Visit) -> View:
    subject = find_subject(visit.repo, visit.name, visit.at)
    blocks = _table(visit, "section heading score cited_by", "It has no sections.")
    lead = Note("Its sections, by how much the others lean on them.")
    return subject.view("Most cited", {"": [lead, *blocks]})


def status(visit: Visit) -> View:
    def name(row: lawgit.Holding) -> Link:
        if row.name.startswith("congress"):
            return Link(row.name, address("congress", row.name.removeprefix("congress")))
        return Link(row.name, "" if row.name in visit.repo.editions else address("show", row.name))

    columns = "name heading first_date last_date versions sections bills laws"
    blocks = _table(visit, columns, "Nothing.", name=name)
    return View(Page("What is held", {"": list(blocks)}))


def _table(visit: Visit, columns: str, if_empty: str, **cells: Any) -> Blocks:
    asked = without_strays(visit.asked)
    yield from table(rows_of(visit.repo, asked), columns, asked, if_empty, cells=cells)
