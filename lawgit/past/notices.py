"""What an answer at a moment rests on."""

from collections.abc import Iterator

from lawgit.model.enactments import enactments
from lawgit.names.moments import Moment
from lawgit.past.bases import PARTIAL
from lawgit.past.standing import Standing
from lawgit.rows import Notice, abridged, plural
from lawgit.store.repository import Repository
from lawgit.text.notes.reading import effective_note, pending_laws

RECENT_YEARS = 1  # Besides the moment's own.


def scene_notices(
    repo: Repository, sections: list[Standing], titles: list[str], moment: Moment
) -> list[str]:
    notices: list[str] = []
    rebuilt = [each for each in sections if each.text]
    if len(sections) == 1 and rebuilt:
        text = f"rebuilt for {moment} from the amendment notes of edition {rebuilt[0].edition}"
        notices.append(Notice(f"{text}; dates are those of enactment", "rebuilt"))
    elif rebuilt:
        text = f"{len(rebuilt):,} of {plural(len(sections), 'section')} rebuilt for {moment}"
        notices.append(
            Notice(f"{text} from amendment notes; dates are those of enactment", "rebuilt")
        )
    if len(sections) > 1 and (partial := sum(each.basis == PARTIAL for each in sections)):
        notices.append(Notice(f"{plural(partial, 'section')} with provisions in doubt", "doubt"))
    ended = {repo.observations(title)[-1].edition for title in titles}
    for edition in (e for e in repo.editions.values() if e.label in ended and e.date < moment.date):
        text = f"laws after edition {edition.label} ({edition.date}) are not in this text"
        notices.append(Notice(f"{text}, as no later edition of it is held", "superseded"))
    return notices


def missing_notices(repo: Repository, titles: list[str], moment: Moment) -> list[str]:
    """For an answer about many sections, from before any edition of their title."""
    oldest = (repo.editions[repo.edition_observed(title, 0)] for title in titles)
    text = (
        "sections that were repealed or wholly replaced before the oldest edition held are missing"
    )
    return [Notice(text, "coverage")] if any(each.date > moment.date for each in oldest) else []


def effect_notices(repo: Repository, section: Standing, moment: Moment) -> Iterator[str]:
    """A law is in the text from its enactment. If that was recent, it may not yet have applied."""
    notes = repo.notes(section.entry)
    since, pending = str(int(moment.date[:4]) - RECENT_YEARS), pending_laws(notes)
    for law, date, *_ in enactments(section.entry.credit)[1:]:
        if law in pending:
            yield Notice(
                f"edition {section.edition} holds back some of {law} until it takes effect", "doubt"
            )
        elif law and date >= since and (said := effective_note(notes, law)):
            yield Notice(f"on when {law} took effect: {abridged(said)}", "rebuilt")
