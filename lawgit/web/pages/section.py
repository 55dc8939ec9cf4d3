"""A section of a code on some day, with the timeline of its amendments."""

from collections.abc import Iterator
from itertools import zip_longest

from lawgit.errors import UnknownName
from lawgit.history.log import EditionEntry, log
from lawgit.history.show import ShownSection, shown_section
from lawgit.model.codes import CFR
from lawgit.model.enactments import Enactment, enactments, first_enacted
from lawgit.model.laws import law_id
from lawgit.names.in_words import time_in_words
from lawgit.names.law_facts import law_facts
from lawgit.names.resolve import resolve
from lawgit.names.targets import SectionTarget
from lawgit.past.bases import OBSERVED
from lawgit.past.lives import Lives
from lawgit.past.scenes import Scene
from lawgit.report.section_text import SectionText
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, address, named, question
from lawgit.views.html.blocks import (
    Blocks,
    DayForm,
    Folded,
    Note,
    Prose,
    Sentence,
    Step,
    Timeline,
    caveats,
)
from lawgit.views.html.tables import facts
from lawgit.web.messages import Preview
from lawgit.web.subjects import Subject, places_of
from lawgit.web.view import View, Visit


def text(visit: Visit, subject: Subject, scene: Scene, at: str | None) -> View:
    repo, target = subject.repo, scene.target
    assert isinstance(target, SectionTarget)
    if not scene.sections:
        raise UnknownName(" ".join([f"{target.name} has no text there.", *scene.notices]))
    shown = shown_section(repo, scene, scene.sections[0], notes=True)
    if shown.basis in (None, OBSERVED):  # A rebuilt text is never shown without its marks.
        visit.preview(Preview(f"{shown.name} {shown.heading}", shown.text))
    blocks = [
        *_head(subject, scene, shown, at),
        *SectionText(repo, scene, at).words(),
        *_foot(subject.name, shown, at, is_edition=not (scene.moment or target.edition.base)),
    ]
    steps = _editions(repo, target) if repo.code == CFR else _laws(repo, target, shown, at)
    day = scene.moment.date if scene.moment else ""
    timeline = Timeline(list(steps), DayForm("On", address("show", subject.name), day))
    view = subject._replace(subtitle=shown.heading).view("Text", {"": blocks}, [timeline])
    return view._replace(neighbours=_neighbours(repo, target, at, day))


def _head(subject: Subject, scene: Scene, shown: ShownSection, at: str | None) -> Blocks:
    repo, target, place = subject.repo, scene.target, None
    if shown.act and shown.act_section:
        act = law_facts(repo, law_id(shown.act)).name or named(shown.act).text
        place = [Link(f"§ {shown.act_section} of "), Link(act, address("show", shown.act))]
    when = time_in_words(scene.moment, target.edition)
    today = [Link(". "), Link("Go to the newest", address("show", subject.name))] if at else []
    yield facts({"text": [Link(when), *today], "in its Act": place})
    yield from caveats(scene.notices)
    if at:
        yield Note("Terms are marked if they are defined today.", "caveat")


def _foot(name: str, shown: ShownSection, at: str | None, is_edition: bool) -> Blocks:
    if shown.notes:
        yield Folded("The editors’ notes", [Prose(shown.notes)], anchor="notes")
    source = question("show", name, at=at)
    links = [
        Link("Who wrote it, as a table", address("blame", name, at=at)),
        Link("Save it all as one page", address("report", name, at=at)),
    ]
    yield Sentence(
        [*(links if is_edition else ()), Link("JSON", f"/api{source.address}")], "actions"
    )
    yield Note(f"From `{source}`", "aside")


def _laws(
    repo: Repository, target: SectionTarget, shown: ShownSection, at: str | None
) -> Iterator[Step]:
    """From its newest credit, whichever text is shown."""
    newest = resolve(repo, str(target.spans[0].entry.id), gone=True) if at else target
    assert isinstance(newest, SectionTarget)
    laws: list[Enactment] = []
    for life in [] if newest.edition.base else Lives(repo).of_spans(newest.spans):
        laws += enactments(life.entry.credit) + enactments(life.stub.heading if life.stub else "")
    through = next(reversed(enactments(shown.credit or shown.heading)), None)
    for each in sorted(dict.fromkeys(laws), key=lambda each: each.order, reverse=True):
        law, is_dated = str(each.law or ""), each.law and (each.law.congress or each.law.date)
        place = address("show", target.name, at=law if is_dated else each.date)
        yield Step(
            date=each.date,
            link=Link(named(law).text or "An order", place),
            name=law_facts(repo, each.law).name or "",
            changes=address("changes", law, newest.name) if is_dated else "",
            is_shown=bool(through and through.key == each.key),
        )


def _editions(repo: Repository, target: SectionTarget) -> Iterator[Step]:
    """A regulation is known only as its editions had it."""
    rows = [row for row in log(repo, target.name) if isinstance(row, EditionEntry)]
    day = target.observation.day
    current = next((row for row in rows if row.date <= day), None)
    for row, before in zip_longest(rows, rows[1:]):
        points = f"{before.edition}..{row.edition}" if before else ""
        yield Step(
            date=row.date,
            link=Link(f"edition {row.edition}", address("show", target.name, at=row.edition)),
            name=", ".join(row.laws),
            changes=points and address("diff", points, target.name),
            is_shown=row is current,
        )


def _neighbours(
    repo: Repository, target: SectionTarget, at: str | None, day: str
) -> tuple[Link | None, Link | None]:
    """With a `day`, of those that were enacted by then."""
    entries = [place.entry for place in places_of(repo, target)]
    entries = [entry for entry in entries if not day or first_enacted(entry.credit) <= day]
    own = [index for index, entry in enumerate(entries) if entry.id == target.id]

    def link(index: int) -> Link | None:
        if not own or not 0 <= index < len(entries):
            return None
        entry = entries[index]
        return Link(f"§ {entry.number} {entry.heading}", address("show", str(entry.id), at=at))

    return link(min(own, default=0) - 1), link(max(own, default=0) + 1)
