"""The contents of a title, a chapter, a part or an Act."""

from collections import Counter
from collections.abc import Iterator

from lawgit.analysis.places import CHAPTER, PART, Place, Places
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, USC
from lawgit.model.credits import Origin
from lawgit.model.sections import LIVE
from lawgit.model.sequences import common_start
from lawgit.model.spelling import in_title_case, spelled_id
from lawgit.names.act_names import act_names
from lawgit.names.bills import not_held
from lawgit.names.in_words import time_in_words
from lawgit.names.laws import as_credited, credits_of
from lawgit.names.levels import Levels
from lawgit.names.targets import GroupTarget, LawTarget
from lawgit.past.scenes import Scene
from lawgit.rows import abridged, plural
from lawgit.text.pairing import Entry
from lawgit.views.html.addresses import Link, address, question
from lawgit.views.html.blocks import Block, Contents, Item, Missing, Note, Sentence, caveats
from lawgit.views.html.tables import facts
from lawgit.web.subjects import Subject, level_label, places_of
from lawgit.web.view import View

MAX_SECTIONS = 300  # A longer title lists only its chapters, or its parts.


def of_code(subject: Subject, scene: Scene, at: str | None) -> View:
    repo, target = subject.repo, scene.target
    entries = [each.entry for each in scene.sections]
    live = [entry for entry in entries if entry.status == LIVE]
    when = time_in_words(scene.moment, target.edition)
    counts = {"sections": len(live), "words": sum(entry.words for entry in live)}
    blocks: list[Block] = [facts({"text": Link(when), **counts}), *caveats(scene.notices)]
    if target.origins:
        items = list(_in_act_order(entries, [target.origins.get(e.id) for e in entries], at))
    else:
        places = places_of(repo, target)
        is_title = len(subject.crumbs) < 2 and not isinstance(target, GroupTarget)
        lowest = (PART if repo.code == CFR else CHAPTER) if is_title else ""
        items = list(_Listing(places, subject.name, at).of(entries, lowest))
        blocks += caveats(places.caveats() if is_title else ())
    blocks.append(Contents(items) if items else Note("It has no sections."))
    return subject.view("Contents", {"": blocks})


def of_amending_law(subject: Subject) -> View:
    """A law that has neither a text held nor sections of its own."""
    repo, target = subject.repo, subject.target
    assert isinstance(target, LawTarget)
    law, editions = as_credited(repo, target.act.law), repo.official_editions
    credited = credits_of(repo, editions[-1], law) if editions else []
    if not credited and not act_names(repo, "law = ?", str(law)):
        raise UnknownName(f"{not_held(repo, law)} No section held credits it.")
    blocks: list[Block] = [Missing(not_held(repo, law))]
    if names := dict.fromkeys(USC.cite(each.title, each.number) for each in credited):
        blocks.append(Note("The Code credits it in these sections. Each leads to its redline."))
        blocks.append(Contents([Item(Link(n, address("changes", str(law), n))) for n in names]))
    cited = f'"{spelled_id(law)}"' if law.congress else f'"{law.last_year}, ch. {law.number}"'
    search = Link("Find it in the Code’s notes", question("grep", cited, notes=True).address)
    blocks.append(Sentence([search], "actions"))
    return subject.view("Contents", {"": blocks})


class _Listing:
    def __init__(self, places: Places, own: str, at: str | None) -> None:
        self._places, self._own, self._at = places, own, at
        self._of = {place.entry.id: place for place in places}

    def of(self, entries: list[Entry], lowest: str) -> Iterator[Item]:
        """With a `lowest` kind of level, the sections inside those are only counted."""
        placed = [self._of[entry.id] for entry in entries if entry.id in self._of]
        lowest = lowest if len(placed) > MAX_SECTIONS else ""
        sizes = Counter(place.down_to(lowest) for place in placed)
        start, above = self._own_depth(placed), Levels()
        for entry in entries:
            place = self._of.get(entry.id)
            folded = place.down_to(lowest) if place else None
            levels = folded or place.levels if place else above
            for depth in range(max(start, common_start(above, levels)), len(levels)):
                count = sizes[folded] if folded and depth == len(levels) - 1 else 0
                yield self._level(place, levels[: depth + 1], depth - start, count)
            above = levels
            if not folded and (place or not lowest):
                yield _section(entry, f"§ {entry.number}", "", len(levels) - start, self._at)

    def _own_depth(self, placed: list[Place]) -> int:
        """How many levels lead down to the one that is listed."""
        levels, title = (placed[0].levels, placed[0].title) if placed else ((), "")
        names = [self._places.name(title, levels[: depth + 1]) for depth in range(len(levels))]
        return names.index(self._own) + 1 if self._own in names else 0

    def _level(self, place: Place | None, levels: Levels, depth: int, count: int) -> Item:
        level = levels[-1]
        name = self._places.name(place.title, levels) if place and level.label else ""
        link = Link(level_label(level), address("show", name, at=self._at) if name else "")
        remark = plural(count, "section") if count else ""
        return Item(link, in_title_case(level.heading), remark, depth, is_level=not count)


def _section(entry: Entry, label: str, remark: str, depth: int, at: str | None) -> Item:
    link = Link(label, address("show", str(entry.id), at=at), hint=str(entry.id))
    return Item(link, abridged(entry.heading, 200), remark, max(depth, 0))


def _in_act_order(
    entries: list[Entry], origins: list[Origin | None], at: str | None
) -> Iterator[Item]:
    above: tuple[str, ...] = ()
    for entry, origin in zip(entries, origins, strict=True):
        levels = tuple(each for each in origin.levels if each[0] != "§") if origin else above
        for depth in range(common_start(above, levels), len(levels)):
            text = levels[depth]
            yield Item(Link(text[0].upper() + text[1:]), depth=depth, is_level=True)
        above = levels
        label = f"§ {', '.join(origin.sections)}" if origin and origin.sections else "—"
        yield _section(entry, label, str(entry.id), len(levels), at)
