"""A member's bills, and the members of a Congress."""

from lawgit.model.spelling import ordinal
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, Question, question
from lawgit.views.html.blocks import Block, Note, Page
from lawgit.views.html.tables import facts, table
from lawgit.web.pages.browsing import congress_tabs
from lawgit.web.questions import rows_of, without_strays
from lawgit.web.view import View, Visit


def member(visit: Visit) -> View:
    asked = without_strays(visit.asked)
    if not asked.words:
        return _ranking(visit.repo, asked)
    rows = rows_of(visit.repo, asked)
    known = {
        "party": rows[0].party,
        "state": rows[0].state,
        "measures sponsored": len(rows),
        "became law themselves": sum(bool(row.law) for row in rows),
        "with text in other laws": sum(bool(row.enacted_in and not row.law) for row in rows),
    }
    lead = Note("“Share” is how much of a bill’s text became law, in it or in another.", "aside")
    columns = "bill title date fate law enacted_in share"
    blocks: list[Block] = [facts(known), lead, *table(rows, columns, asked, facet="fate")]
    return View(Page(rows[0].member, {"": blocks}))


def _ranking(repo: Repository, asked: Question) -> View:
    rows, number = rows_of(repo, asked), int(asked.options["congress"])
    lead = Note(
        "Of a member’s bills, “laws” became law themselves, and “inside others” were mostly "
        "enacted in other bills. They are ranked by those enacted “anywhere”: either way.",
        "aside",
    )
    cells = {
        "rank": lambda row: row.rank_anywhere,
        "member": lambda row: Link(
            row.member, question("member", row.member, congress=number).address
        ),
    }
    columns = "rank member party bills laws inside_others anywhere partly words"
    page = Page(
        f"{ordinal(number)} Congress", {"": [lead, *table(rows, columns, asked, cells=cells)]}
    )
    return View(page, tabs=congress_tabs(number), tab="Members")
