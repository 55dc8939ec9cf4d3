"""From a request to its reply: a page, rows, a file to download, or what went wrong."""

import json
import logging
import re
from collections.abc import Callable

import lawgit
from lawgit.errors import LawgitError, RepositoryError, UnknownName
from lawgit.store.repository import Repository
from lawgit.views import formats
from lawgit.views.html.addresses import Question
from lawgit.web.messages import HTML, Asked, Preview, Reply
from lawgit.web.pages import bills, browsing, history, listings, members, search, showing, trouble
from lawgit.web.questions import read_question, rows_of
from lawgit.web.view import Redirect, View, Visit, served_page

_JSON = "application/json"
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_MAX_WARNINGS = 4000  # Characters, in a header.

PAGES: dict[str, Callable[[Visit], View | Redirect]] = {
    "": browsing.home,
    "acts": browsing.acts,
    "congress": browsing.congress,
    "grep": search.search,
    "show": showing.show,
    "blame": history.blame,
    "log": history.log,
    "diff": history.diff,
    "changes": history.changes,
    "apply": bills.apply,
    "trajectory": bills.trajectory,
    "member": members.member,
    "refs": listings.refs,
    "authority": listings.authority,
    "pending": listings.pending,
    "define": listings.define,
    "complexity": listings.complexity,
    "pagerank": listings.pagerank,
    "status": listings.status,
}


def reply_to(
    asked: Asked, current: Callable[[], Repository], preview: Callable[[Preview], None]
) -> Reply:
    repo = None
    try:
        repo = current()
        visit = Visit(repo, read_question(asked), preview)
        if asked.is_api:
            return _rows(repo, visit.asked)
        return _page(visit) if asked.is_page else _download(visit)
    except LawgitError as error:
        status = 404 if isinstance(error, UnknownName) else 400
        status, message = 503 if isinstance(error, RepositoryError) else status, str(error)
    except Exception:
        logging.getLogger(__name__).exception("lawgit failed on %r", asked.path)
        status, message = 500, "lawgit failed on this. The terminal that runs it has the details."
    if asked.is_api:
        return Reply(status, _JSON, json.dumps({"error": message}).encode() + b"\n")
    return _html(trouble.explained(repo, asked, status, message), status)


def _page(visit: Visit) -> Reply:
    if not (page := PAGES.get(visit.asked.verb)):
        raise UnknownName("there is no page at this address.")
    view = page(visit)
    if isinstance(view, Redirect):
        return Reply(303, HTML, b"", (("Location", view.address),))
    return _html(view)


def _html(view: View, status: int = 200) -> Reply:
    return Reply(status, HTML, served_page(view).encode(errors="replace"))


def _rows(repo: Repository, asked: Question) -> Reply:
    options = dict(asked.options)
    format = options.pop("format", "json")
    if format not in ("json", "csv"):
        raise LawgitError(f"the format is json or csv, not {format}.")
    rows = rows_of(repo, asked._replace(options=options))
    warnings = [str(text) for text in rows.warnings]
    while len(header := json.dumps(warnings)) > _MAX_WARNINGS:
        warnings[-2:] = ["more warnings are left out; the command prints them all"]
    headers = (("Lawgit-Warnings", header),)
    if format == "csv":
        body = formats.csv_text(rows, rows.columns, True).encode()
        return Reply(200, "text/csv; charset=utf-8", body, (*headers, _saved_as(asked, "csv")))
    return Reply(200, _JSON, formats.json_text(rows, rows.columns).encode(), headers)


def _download(visit: Visit) -> Reply:
    repo, asked = visit.repo, visit.asked
    if asked.verb == "report":
        body = lawgit.report_page(repo, visit.name, at=visit.at).encode()
        return Reply(200, HTML, body, (_saved_as(asked, "html"),))
    body = lawgit.comparative_print(lawgit.apply(repo, visit.name, at=visit.at), "docx")
    return Reply(200, _WORD, body, (_saved_as(asked, "docx"),))


def _saved_as(asked: Question, suffix: str) -> tuple[str, str]:
    name = re.sub(r"[^A-Za-z0-9]+", "-", " ".join([asked.verb, *asked.words]))[:80].strip("-")
    return "Content-Disposition", f'attachment; filename="{name}.{suffix}"'
