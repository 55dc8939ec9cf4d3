"""The report on a title of the Code, or on a chapter, a range or an Act as amended."""

from lawgit.analysis.passages import shared_passages
from lawgit.analysis.size import TitleSize, size
from lawgit.history.diff import diff
from lawgit.history.log import EditionEntry, log
from lawgit.model.spelling import in_title_case
from lawgit.names.caveats import edition_caveats
from lawgit.names.in_words import edition_in_words
from lawgit.names.targets import CodeTarget, GroupTarget
from lawgit.report import shared
from lawgit.report.parts import Report, picture
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import question
from lawgit.views.html.blocks import Blocks, Note, caveats
from lawgit.views.html.redlines import redlines
from lawgit.views.html.tables import facts, table
from lawgit.views.size_plots import plot_passages, plot_turnover


def title_report(repo: Repository, target: CodeTarget) -> Report:
    title, at = target.observation, target.edition.label
    name = f"title{title.title}"
    parts = {
        "Summary": _summary(target),
        "Growth": _growth(repo, name, target),
        "History": _history(repo, name, target.edition.base or at),
        "Latest changes": _latest_changes(repo, name, target),
    }
    if title.sections:
        parts |= {
            "Network and core": shared.network(repo, name, at),
            "Sections by complexity": shared.complex_sections(repo, name, at),
            "Broken citations": shared.broken_citations(repo, name, at),
        }
    return Report(f"Title {title.title}", in_title_case(title.heading), parts)


def group_report(repo: Repository, target: GroupTarget) -> Report:
    name, at = target.name, target.edition.label
    parts = {
        "Sections by complexity": shared.complex_sections(repo, name, at),
        "History": _history(repo, name, target.edition.base or at),
        "Network and core": shared.network(repo, name, at),
        "Broken citations": shared.broken_citations(repo, name, at),
    }
    return Report(name[0].upper() + name[1:], in_title_case(target.heading), parts)


def _summary(target: CodeTarget) -> Blocks:
    edition, title = target.edition, target.observation
    yield from caveats(edition_caveats(edition, [title]))
    yield facts(
        {
            "text of": edition_in_words(edition),
            "sections": title.sections,
            "words": title.words,
            "conditionals": title.conditionals,
        }
        if title.tree
        else {"ended by edition": title.edition}
    )


def _growth(repo: Repository, name: str, target: CodeTarget) -> Blocks:
    at = target.edition.base or target.edition.label
    rows = size(repo, name, at=at)
    if len(rows) < 2:
        yield shared.no_history(name)
        return
    yield picture("Words conserved and added, by edition", plot_turnover(rows))
    columns = "edition date sections words conditionals words_added words_conserved words_removed"
    words = {row.edition: row.words for row in rows}

    def respaced(row: TitleSize) -> int | None:
        if row.since not in words:
            return None
        counted = (row.words_added or 0) - (row.words_removed or 0)
        return row.words - words[row.since] - counted or None

    source = question("size", name, at=at)
    yield from table(rows, f"{columns} respaced", source, cells={"respaced": respaced})


def _history(repo: Repository, name: str, at: str) -> Blocks:
    rows = log(repo, name, at=at)
    if len(rows) < 2:
        yield shared.no_history(name)
        return
    oldest = rows.pop()
    assert isinstance(oldest, EditionEntry)
    yield Note(f"Sections, by what each edition did to them. The oldest held is {oldest.edition}.")
    yield from table(
        rows, "edition date added removed changed moved laws", question("log", name, at=at)
    )


def _latest_changes(repo: Repository, name: str, target: CodeTarget) -> Blocks:
    """A draft's against its base; else those of the last edition that changed a section."""
    edition, title = target.edition, target.observation
    history = repo.observations(title.title)[: title.seq + 1]
    changing = [o for o in history if o.added or o.removed or o.changed or o.moved]
    if edition.base:
        old, new = edition.base, edition.label
    elif changing:
        old, new = history[changing[-1].seq - 1].edition, changing[-1].edition
    else:
        unchanged = Note("No section changed in the editions held.")
        yield unchanged if title.seq else shared.no_history(name)
        return
    differences, source = diff(repo, old, new, name), question("diff", f"{old}..{new}", name)
    yield facts(differences._basis)
    yield from caveats(differences.warnings)
    if not edition.base:
        passages = shared_passages(repo, size(repo, name, at=new, since=old)[0])
        yield picture(f"Dot plot of {old} and {new}", plot_passages(passages))
    yield from redlines(differences, source, "change")
