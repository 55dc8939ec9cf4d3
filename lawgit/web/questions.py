"""The commands that an address can ask, and the rows that each gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

import lawgit
from lawgit.errors import LawgitError, UnknownName
from lawgit.names.files import HeldName
from lawgit.rows import Rows, listed
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import IN_QUERY, Question
from lawgit.web.messages import Asked

_FLAGS = "notes as-amended by-law words origin term broken sections story sources fate full"
_FIRST_OF_TWO = ("diff", "changes")  # Their first word is a path's first segment.
_BY_PATH = {path: verb for verb, path in IN_QUERY.items()}


class Command(NamedTuple):
    """`answer` takes the repository, the words, and the options by keyword."""

    answer: Callable[..., Rows[Any]]
    options: str = ""
    fewest_words: int = 1


def read_question(asked: Asked) -> Question:
    """Its words are never taken for files."""
    path, _, rest = asked.path.removeprefix("/api").removeprefix("/").partition("/")
    query = {name: value.strip() for name, value in asked.query}
    if any("\0" in text for text in (asked.path, *query.values())):
        raise LawgitError("an address cannot hold a null character.")
    verb, rest = _BY_PATH.get(path, path), rest.removesuffix("/")
    if verb in IN_QUERY:
        words = [query.pop("q", "") or rest, query.pop("in", "")]
    else:
        words = rest.split("/", 1) if verb in _FIRST_OF_TWO else [rest]
    options: dict[str, str] = {}
    for name, value in query.items():
        if name not in _FLAGS.split():
            options |= {name: value} if value else {}
        elif value.lower() not in ("0", "false", "no"):
            options[name] = ""
    return Question(verb, tuple(HeldName(word) for word in words if word), options)


def rows_of(repo: Repository, asked: Question) -> Rows[Any]:
    """Those that the command prints with `--json`."""
    if not (command := COMMANDS.get(asked.verb)):
        paths = (IN_QUERY.get(verb, verb) for verb in COMMANDS)
        raise UnknownName(f"there is no /api/{asked.verb}. Try {listed(paths, len(COMMANDS))}.")
    if unknown := [name for name in asked.options if name not in command.options.split()]:
        known = ", ".join([*command.options.split(), "format"])
        raise LawgitError(f"{asked.verb} takes no {listed(unknown)} here, only {known}.")
    if len(asked.words) < command.fewest_words:
        raise LawgitError(f"{asked.verb} needs a name or a phrase.")
    options = {name.replace("-", "_"): value or True for name, value in asked.options.items()}
    return command.answer(repo, *asked.words, **options)


def without_strays(asked: Question) -> Question:
    """A link that went through the mail may have gained options, which a page passes over."""
    known = COMMANDS[asked.verb].options.split()
    return asked._replace(options={k: v for k, v in asked.options.items() if k in known})


def congress_number(typed: str | None) -> int | None:
    if typed is not None and not (typed.isascii() and typed.isdigit() and len(typed) < 6):
        raise UnknownName(f"{typed} is no Congress. Give a number.")
    return None if typed is None else int(typed)


def _log(repo: Repository, name: str | None = None, by_law: bool = False, **more: Any) -> Rows[Any]:
    if by_law and name:
        return lawgit.log_by_law(repo, name, at=more.get("at"))
    if by_law:
        raise LawgitError("by-law needs a section or a chapter.")
    return lawgit.log(repo, name, **more)


def _diff(repo: Repository, points: str, name: str | None = None, **more: Any) -> Rows[Any]:
    old, dots, new = map(HeldName, points.partition(".."))
    if not dots:
        raise UnknownName("a redline is at /diff/A..B/NAME, like /diff/ih..enr/113hr83.")
    return lawgit.diff(repo, old, new or None, name, **more)


def _blame(
    repo: Repository, what: str, words: bool = False, origin: bool = False, **more: Any
) -> Rows[Any]:
    if words or origin:
        return (lawgit.blame_words if words else lawgit.blame_origin)(repo, what, at=more.get("at"))
    return (lawgit.blame_term if more.pop("term", False) else lawgit.blame)(repo, what, **more)


def _refs(repo: Repository, name: str, broken: bool = False, **more: Any) -> Rows[Any]:
    return (lawgit.broken_refs if broken else lawgit.refs)(repo, name, **more)


def _trajectory(
    repo: Repository, name: str, story: bool = False, sources: bool = False, fate: bool = False
) -> Rows[Any]:
    if sources or fate:
        return (lawgit.source_bills if sources else lawgit.bill_fate)(repo, name)
    return lawgit.trace_bill(repo, name, story=story)


def _member(repo: Repository, name: str | None = None, congress: str | None = None) -> Rows[Any]:
    number = congress_number(congress)
    if name:
        return lawgit.member_bills(repo, name, congress=number)
    if number is None:
        raise UnknownName("give a member's name, or else a Congress.")
    return lawgit.rank_members(repo, number)


def _function(name: str) -> Callable[..., Rows[Any]]:
    """Loaded only when it is asked."""

    def answer(*words: object, **options: object) -> Rows[Any]:
        rows: Rows[Any] = getattr(lawgit, name)(*words, **options)
        return rows

    return answer


COMMANDS = {
    "show": Command(_function("show"), "at notes as-amended"),
    "log": Command(_log, "at by-law code", 0),
    "diff": Command(_diff, "notes code"),
    "changes": Command(_function("changes")),
    "blame": Command(_blame, "at notes code term words origin"),
    "grep": Command(_function("grep"), "at notes code"),
    "define": Command(_function("define"), "at code"),
    "refs": Command(_refs, "at broken code"),
    "authority": Command(_function("authority"), "at"),
    "pending": Command(_function("pending")),
    "complexity": Command(_function("complexity"), "at sections"),
    "pagerank": Command(_function("pagerank"), "at"),
    "apply": Command(_function("apply"), "at"),
    "trajectory": Command(_trajectory, "story sources fate"),
    "member": Command(_member, "congress", 0),
    "status": Command(lambda repo, *_: lawgit.status(repo), "", 0),
}
