"""`diff` where either side is a date or a law, and so may be rebuilt."""

from collections.abc import Iterator

from lawgit.errors import UnknownName
from lawgit.history.differences import Difference, Side, compare, unshown, with_doubts, within
from lawgit.model.sections import LIVE
from lawgit.names.caveats import edition_caveats, name_titles
from lawgit.names.editions import find_edition
from lawgit.names.moments import find_moment
from lawgit.names.resolve import resolve_text
from lawgit.names.targets import BillTarget, SectionTarget
from lawgit.past.bases import PARTIAL, weakest
from lawgit.past.notices import missing_notices, scene_notices
from lawgit.past.scenes import Scene, find_scene, scene_of
from lawgit.past.standing import Standing
from lawgit.past.titles import title_sections
from lawgit.rows import Notice, Rows, plural
from lawgit.store.repository import Repository
from lawgit.text.pairing import CHANGED, SAME, Pair, pair_sections
from lawgit.text.provisions import narrowed
from lawgit.text.tokens import same_wording


def diff_moments(
    repo: Repository, name: str | None, old: str, new: str, notes: bool
) -> Rows[Difference]:
    """One name, or the whole Code, at two points."""
    provision = ""
    if name is None:
        (before, first), (after, second) = _whole_code(repo, old, new)
    else:
        scenes = _both(repo, name, old, new)
        provision = next(scene.target.provision for scene in scenes if scene)
        (before, first), (after, second) = (scene[1:3] if scene else ([], []) for scene in scenes)
    dates = [
        m.date if (m := find_moment(repo, p)) else find_edition(repo, p or None).date
        for p in (old, new)
    ]
    rows = list(_differences(repo, before, after, provision, dates))
    warnings = [notice for notice in first + second if getattr(notice, "kind", "") != "doubt"]
    if notes:
        warnings.append("notes are compared only between editions")
    return Rows(Difference, rows, warnings + doubt_notices(rows))


def diff_scenes(repo: Repository, old: str, new: str) -> Rows[Difference]:
    """Two sections, each at its own point."""
    scenes = [_scene(repo, name, may_be_empty=False) for name in (old, new)]
    if not all(isinstance(scene.target, SectionTarget) for scene in scenes):
        raise UnknownName("diff compares two sections, two bills, or one title at two editions.")
    sections = [(scene.sections[0], scene.target.provision) for scene in scenes]
    before, after = (_side(repo, *each) for each in sections)
    basis = weakest([each.basis_of(provision) for each, provision in sections])
    doubts = tuple(doubt for each, provision in sections for doubt in each.doubts_in(provision))
    is_same = same_wording(before.section, after.section) and not doubts
    rows = [] if is_same else [with_doubts(compare(CHANGED, before, after), basis, doubts)]
    return Rows(Difference, rows, scenes[0].notices + scenes[1].notices + doubt_notices(rows))


def doubt_notices(rows: list[Difference]) -> list[str]:
    partial = sum(row.basis == PARTIAL for row in rows)
    text = f"{plural(partial, 'section')} with provisions in doubt, where a change may not show"
    return [Notice(text, "doubt")] if partial else []


def _scene(repo: Repository, name: str, may_be_empty: bool = True) -> Scene:
    if scene := find_scene(repo, name, None, amended=True, may_be_empty=may_be_empty):
        return scene
    target = resolve_text(repo, name, amended=True)
    assert not isinstance(target, BillTarget)
    return scene_of(repo, target)


def _both(repo: Repository, name: str, old: str, new: str) -> list[Scene | None]:
    """A section need not be in an edition, but its title must."""
    points = sorted((old, new), key=lambda point: not find_moment(repo, point))
    scenes: dict[str, Scene | None] = {points[0]: (first := _scene(repo, f"{name}@{points[0]}"))}
    try:
        scenes[points[1]] = _scene(repo, f"{name}@{points[1]}")
    except UnknownName:
        if first.target.observation.title not in repo.titles_at(
            find_edition(repo, points[1] or None)
        ):
            raise
    return [scenes.get(old), scenes.get(new)]


def _whole_code(repo: Repository, *points: str) -> Iterator[tuple[list[Standing], list[str]]]:
    moments = [find_moment(repo, point) for point in points]
    editions = [
        find_edition(repo, None if m else p or None) for p, m in zip(points, moments, strict=True)
    ]
    held = [repo.titles_at(edition) for edition in editions]
    titles = [title for title in held[0] if title in held[1]]
    unknown = [title for title in held[0] | held[1] if title not in titles]
    left_out = [f"{name_titles(unknown)} left out, as not held in both"] if unknown else []
    for moment, edition, observations in zip(moments, editions, held, strict=True):
        if moment:
            sections = [each for title in titles for each in title_sections(repo, title, moment)]
            notices = scene_notices(repo, sections, titles, moment) + missing_notices(
                repo, titles, moment
            )
        else:
            seen = [observations[title] for title in titles]
            sections = [Standing(e, each.edition) for each in seen for e in repo.entries(each)]
            notices = edition_caveats(edition, seen)
        yield sections, notices + left_out


def _differences(
    repo: Repository,
    before: list[Standing],
    after: list[Standing],
    provision: str,
    dates: list[str],
) -> Iterator[Difference]:
    olds, news = ({each.entry: each for each in side} for side in (before, after))
    standing_of = olds | news
    pairs = pair_sections(olds, news, lambda entry: standing_of[entry].section(repo))
    for pair in sorted(pairs, key=lambda pair: next(e for e in (pair.new, pair.old) if e).id.order):
        old, new = (
            olds.get(pair.old) if pair.old else None,
            news.get(pair.new) if pair.new else None,
        )
        live = [each for each in (old, new) if each and each.entry.status == LIVE]
        forward = pair if dates[0] <= dates[1] else Pair(pair.status, pair.new, pair.old)
        laws = forward.laws(int(min(dates)[:4]))
        # Only the notes that lie between the two sides bear on what differs.
        shared = set(old.doubts) & set(new.doubts) if old and new and not laws else set()
        doubts = tuple(d for each in live for d in each.doubts_in(provision) if d not in shared)
        if not live or (pair.status == SAME and not doubts):
            continue
        sides = [_side(repo, each) if each and each in live else None for each in (old, new)]
        whole = compare(
            CHANGED if pair.status == SAME else pair.status,
            sides[0],
            sides[1],
            laws,
            live[-1].edition,
        )
        row = within(whole, provision) if provision else whole
        if not row and doubts:
            row = unshown(whole, provision)
        if row:
            yield with_doubts(row, weakest([each.basis_of(provision) for each in live]), doubts)


def _side(repo: Repository, standing: Standing, provision: str = "") -> Side:
    cite = str(standing.entry.id)
    standing.require(repo, provision)
    return Side(cite, cite + provision, narrowed(standing.section(repo), provision, cite))
