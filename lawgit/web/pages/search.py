"""/search: a citation leads straight to its page, and other words to all that they may mean."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lawgit.errors import UnknownName
from lawgit.history.grep import Match
from lawgit.history.terms import Term
from lawgit.model.codes import USC
from lawgit.names.act_names import act_names, name_words
from lawgit.names.codes import code_of
from lawgit.names.grammar import CodeName, parse_name, split_point
from lawgit.names.members import find_person
from lawgit.names.regulation_grammar import is_regulation
from lawgit.names.resolve import resolve
from lawgit.names.sponsors import find_people
from lawgit.names.targets import SectionTarget
from lawgit.rows import plural
from lawgit.store.repository import Repository
from lawgit.text.short_titles import PART
from lawgit.views.html.addresses import Link, address, named, question
from lawgit.views.html.blocks import Blocks, Contents, Folded, Item, Note, Page, Sentence, gather
from lawgit.views.html.tables import table
from lawgit.web.pages.browsing import act_item, bill_item
from lawgit.web.questions import rows_of, without_strays
from lawgit.web.subjects import find_subject
from lawgit.web.view import Redirect, View, Visit

FIRST_NAMES = 3  # Of Acts, and of bills.
AROUND = 110  # Characters on each side of what is found.


def search(visit: Visit) -> View | Redirect:
    if not visit.asked.words:
        return Redirect("/")
    repo, typed = visit.repo, visit.name
    phrase = typed.strip('"“”')
    parts: dict[str, Blocks] = {}
    if phrase == typed and not visit.asked.words[1:]:
        if is_citation(repo, typed):
            return Redirect(address("show", typed))
        found = {
            "Go to": [*_named(repo, typed), *_member(repo, typed)],
            "Acts": _acts(repo, typed),
            "Bills": _bills(repo, typed),
        }
        parts = {heading: _listed(items) for heading, items in found.items() if items}
    if repo.official_editions or repo.has_regulations:
        parts["In the text"] = _in_the_text(visit, phrase)
    if not parts:
        parts[""] = iter([Note("Nothing was found.")])
    return View(Page(f"Search: {typed}", dict(gather(parts))), query=typed)


def is_citation(repo: Repository, typed: str) -> bool:
    """Whether or not it is held; or else a section of an Act, if that is."""
    name = split_point(typed)[0]
    parsed = parse_name(name)
    if is_regulation(name) or isinstance(parsed, CodeName) or not isinstance(parsed.law, str):
        return True
    if re.search(r"\d", name):
        with suppress(UnknownName):
            return isinstance(resolve(repo, typed, gone=True), SectionTarget)
    return False


def _named(repo: Repository, typed: str) -> Iterator[Item]:
    with suppress(UnknownName):
        subject = find_subject(repo, typed)
        yield Item(Link(subject.title, address("show", typed)), subject.subtitle)


def _member(repo: Repository, typed: str) -> Iterator[Item]:
    people = find_people(repo.sponsored_bills(), [])
    try:
        found = [find_person(typed, people)]
    except UnknownName:
        words = tuple(name_words(typed).split())
        found = [person for person in people if person.latest.surname == words]
    for person in found:
        name = person.latest.printed
        yield Item(Link(name, address("member", name)), "", plural(len(person.bills), "measure"))


def _acts(repo: Repository, typed: str) -> list[Item]:
    words = name_words(typed)
    where = f"rank <= {PART} AND law != '' AND instr(' ' || words || ' ', ?)"
    names = {name.words: name for name in reversed(act_names(repo, where, f" {words} "))}
    best = sorted(names.values(), key=lambda name: (-name.mentions, name.words))
    return list(map(act_item, best)) if words else []


def _bills(repo: Repository, typed: str) -> list[Item]:
    bills = sorted(repo.bills_titled(typed), key=lambda bill: (not bill.law, -bill.congress))
    return [bill_item(bill) for bill in bills if bill.versions]


def _listed(items: list[Item]) -> Blocks:
    """The first few, so that the text's own matches stay in sight."""
    yield Contents(items[:FIRST_NAMES])
    if rest := items[FIRST_NAMES:]:
        yield Folded(f"{len(rest):,} more", [Contents(rest)])


def _in_the_text(visit: Visit, phrase: str) -> Blocks:
    repo, asked = visit.repo, without_strays(visit.asked)
    asked = asked._replace(words=(phrase, *asked.words[1:]))
    if repo.has_regulations and not asked.words[1:]:
        asked.options.setdefault("code", "both" if repo.official_editions else "cfr")
    rows, pattern = rows_of(repo, asked), Term(phrase).pattern

    def place(row: Match) -> Link:
        if row.provision == "notes":
            return Link(f"{row.name}, notes", address("show", row.name, at=visit.at) + "#notes")
        path = row.provision if row.provision.startswith("(") else ""
        return named(row.name + path, visit.at)

    def words(row: Match) -> list[Link]:
        found = pattern.search(row.text)
        start, end = found.span() if found else (0, 0)
        before, after = row.text[:start], row.text[end:]
        before = before if len(before) < AROUND else "… " + before[-AROUND:].partition(" ")[2]
        after = after if len(after) < AROUND else after[:AROUND].rpartition(" ")[0] + " …"
        return [Link(before), Link(row.text[start:end], kind="found"), Link(after)]

    if any(code_of(row.name) == USC and row.provision != "notes" for row in rows):
        further = [
            Link("Which law brought it in?", question("blame", phrase, term=True).address),
            Link("How is it defined?", question("define", phrase).address),
        ]
        yield Sentence(further, "actions")
    none = "No section held has these words."
    yield from table(rows, "place text", asked, none, cells={"place": place, "text": words})
