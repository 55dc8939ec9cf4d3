"""For each line of a section, the law or rule to name beside it."""

from collections.abc import Sequence
from functools import cache, partial

from lawgit.history.blame_lines import lines_at
from lawgit.history.blame_section import ProvisionOrigin
from lawgit.model.codes import CFR
from lawgit.model.sections import Section, provision_paths
from lawgit.names.editions import edition_labels
from lawgit.names.law_facts import law_facts
from lawgit.names.moments import Moment
from lawgit.names.targets import SectionTarget
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, address, named, question
from lawgit.views.html.blocks import Margin


def of_origins(
    repo: Repository, target: SectionTarget, origins: Sequence[ProvisionOrigin]
) -> list[Margin]:
    """From the rows of `blame`."""
    if repo.code != CFR:
        return list(map(_of_law, origins))
    editions = edition_labels(target.all_observations(repo))
    return [_of_rule(row, editions) for row in origins]


def on_day(repo: Repository, target: SectionTarget, moment: Moment, text: Section) -> list[Margin]:
    lines, facts = lines_at(repo, target, moment), cache(partial(law_facts, repo))
    margins = []
    for path, provision in zip(provision_paths(text.provisions), text.provisions, strict=True):
        line = lines.get((path, provision.line))
        if line and line.changed_by and line.changed_by.enactment.law:
            law, date, *_ = line.changed_by.enactment
            rivals = [rival.law for rival in reversed(line.rivals)]
            margins.append(_by(str(law), date, facts(law).name, rivals, target.name))
        else:
            margins.append(_unnarrowed(target.name))
    return margins


def _of_law(row: ProvisionOrigin) -> Margin:
    if not row.law:
        return _unnarrowed(row.section)
    return _by(row.law, row.enacted or "", row.law_name, row.doubtful_laws, row.section)


def _by(law: str, date: str, name: str | None, rivals: Sequence[str], section: str) -> Margin:
    """A doubt about the law takes the place of its name."""
    link = Link(named(law).text, address("changes", law, section), hint=law)
    doubt = "; ".join(named(rival).text for rival in rivals)
    return Margin(link, date, f"or perhaps {doubt}" if doubt else name or "", 0)


def _unnarrowed(section: str) -> Margin:
    return Margin(Link("Not narrowed to one law", address("log", section)))


def _of_rule(row: ProvisionOrigin, labels: list[str]) -> Margin:
    """Only editions show what a rule changed, so it leads to the redline between two of them."""
    place = address("log", row.section)
    if not row.oldest and row.edition in labels[1:]:
        before = labels[labels.index(row.edition) - 1]
        place = question("diff", f"{before}..{row.edition}", row.section).address
    if row.law:
        return Margin(Link(row.law, place), row.enacted or "", "", 0)
    text = (
        "The editors" if row.editorial else "One of several rules" if row.laws else "No rule named"
    )
    return Margin(Link(text, place), "", ", ".join(row.laws))
