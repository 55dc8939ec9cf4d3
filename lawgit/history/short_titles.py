"""Laws by their short titles, such as "Dodd-Frank"."""

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.counts import plain_words
from lawgit.store.repository import Repository


def short_titles(repo: Repository) -> list[tuple[str, str]]:
    """(law, short title) for every law whose short title is known."""
    return [(bill.law, bill.title) for bill in repo.bills(enacted=True) if bill.law and bill.title]


def find_short_title(repo: Repository, typed: str) -> str:
    wanted = " ".join(plain_words(typed))
    titles = [(law, title, " ".join(plain_words(title))) for law, title in short_titles(repo)]
    found = {law: title for law, title, words in titles if words == wanted} or {
        law: title for law, title, words in titles if wanted and f" {wanted} " in f" {words} "
    }
    if len(found) > 1:
        listed = [f"{law} ({title})" for law, title in found.items()]
        raise AmbiguousName(
            f"{typed!r} could be {'; '.join(listed[:10])}" + ("." if len(listed) <= 10 else "; …")
        )
    if not found:
        raise UnknownName(
            f"{typed!r} names nothing held. "
            "Names look like title12, 12usc1841, PL111-148 or 113hr3979."
        )
    return next(iter(found))
