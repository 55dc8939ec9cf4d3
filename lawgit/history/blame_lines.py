"""The work behind `blame SECTION`, which is only loaded when its answer is not in the cache."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import dropwhile

from lawgit.history.edition_origins import edition_origins
from lawgit.names.law_facts import law_facts
from lawgit.names.moments import Moment
from lawgit.names.targets import CodeTarget
from lawgit.past.attribution import Attributed, attribute
from lawgit.past.lineage import events
from lawgit.past.lives import Lives, spans_of
from lawgit.past.revisions import Transition, transitions
from lawgit.store.records import Span
from lawgit.store.repository import Repository
from lawgit.text.notes.tree import line_paths, lines_of

Words = tuple[str, str | None, str | None, str | None, str | None]


def line_blames(repo: Repository, target: CodeTarget, span: Span) -> Iterator[tuple[object, ...]]:
    """For each line, the fields of a `LineBlame`."""
    facts = cache(partial(law_facts, repo))
    _, origins = edition_origins(repo, events(repo, target, span))
    for origin, line in zip(origins, _attributed(repo, target, span, False), strict=True):
        author, writer = line.changed_by, line.added_by
        known = facts(author and author.enactment.law)
        yield (
            origin.edition.label,
            " ".join(map(str, origin.laws)),
            origin.oldest,
            origin.editorial,
            " ".join(map(str, origin.earlier_laws)),
            author and author.law,
            author and author.section or None,
            known.name,
            author and author.enactment.day,
            writer and writer.law,
            known.bill,
            known.sponsor,
            " ".join(rival.law for rival in reversed(line.rivals)),
        )


def word_runs(repo: Repository, target: CodeTarget, span: Span) -> list[list[Words]]:
    """For each line, its runs: the text, the law, its day, its own section and its name."""
    facts = cache(partial(law_facts, repo))
    return [
        [
            (text, by.law, by.enactment.day, by.section or None, facts(by.enactment.law).name)
            if by
            else (text, None, None, None, None)
            for text, by in line.runs
        ]
        for line in _attributed(repo, target, span, True)
    ]


def lines_at(
    repo: Repository, target: CodeTarget, moment: Moment
) -> dict[tuple[str, str], Attributed]:
    """Each line that a section had at a moment, by its path and its words."""

    def is_later(step: Transition) -> bool:
        return not (step.enactment and moment.includes(step.enactment))

    lines = {}
    for life in Lives(repo).of_spans(spans_of(repo, target)):
        found = attribute(dropwhile(is_later, transitions(repo, life, is_thorough=False)))
        paths = line_paths(tuple(each.line for each in found))
        for path, each in zip(paths, found, strict=False):
            lines[path, each.line.text] = each
    return lines


def _attributed(
    repo: Repository, target: CodeTarget, span: Span, by_word: bool
) -> list[Attributed]:
    """Without the heading."""
    life = Lives(repo).of_spans([span])[0].until(target.edition)
    found = attribute(transitions(repo, life, is_thorough=False), by_word)
    return (found or [Attributed(line) for line in lines_of(repo.section(span.entry))])[1:]
