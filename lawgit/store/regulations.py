"""A repository as seen from the CFR, which has an index and a timeline of its own."""

from collections import defaultdict
from collections.abc import Container
from functools import cached_property

from lawgit.model.codes import CFR, Code
from lawgit.model.coverage import in_force
from lawgit.model.numbering import natural_order
from lawgit.model.parts import Part, held_part, revised_on
from lawgit.model.sections import Level, Section
from lawgit.store.records import Edition, Observation
from lawgit.store.repository import Repository
from lawgit.text.pairing import Entry

Slices = dict[Part, list[Observation]]  # By the whole part.


class RegulationsView(Repository):
    """Its titles are parts, by their keys. An edition is a year's volumes, or the eCFR of a day."""

    code = CFR

    def __init__(self, whole: Repository) -> None:
        self.path, self.git_dir, self.progress = whole.path, whole.git_dir, whole.progress
        self.objects, self._indexes, self.derived = whole.objects, whole._indexes, whole.derived
        self._whole, self._entries = whole, whole._entries
        self.catalog_commit = self.query("SELECT catalog FROM state")[0][0]
        is_in_step = self.catalog_commit == whole.catalog_commit
        self.law_state = whole.law_state if is_in_step else self.catalog_commit

    @property
    def statutes(self) -> Repository:
        return self._whole

    @cached_property
    def editions(self) -> dict[str, Edition]:
        """A year has the date of the last of its volumes."""
        rows = self.query("SELECT edition, max(day) FROM observation GROUP BY 1 ORDER BY 2, 1")
        return {label: self._days[day]._replace(label=label) for label, day in rows}

    def edition_of(self, observation: Observation) -> Edition:
        return self._days[observation.day]._replace(label=observation.edition)

    def on_day(self, day: str) -> Edition | None:
        """A day as an edition, whether or not a source is of it. None if all are later."""
        earlier = [edition for edition in self._days.values() if edition.date <= day]
        return earlier[-1]._replace(label=day, date=day) if earlier else None

    def includes(self, edition: Edition, observation: Observation) -> bool:
        if edition.label == edition.date:
            return observation.day <= edition.date
        revised = revised_on(held_part(observation.title).title, edition.label)
        return observation.edition == edition.label or observation.day <= revised

    def titles_at(self, edition: Edition, title: str | None = None) -> dict[str, Observation]:
        return self.latest(edition, self.observations(title))

    def latest(self, edition: Edition, observations: list[Observation]) -> dict[str, Observation]:
        """Of some parts' observations, the ones in force at an edition."""
        last = {seen.title: seen for seen in observations if self.includes(edition, seen)}
        keys = in_force((key, seen.day, seen.format) for key, seen in last.items())
        return {key: last[key] for key in sorted(keys, key=natural_order)}

    def entries(
        self, observation: Observation, among: Container[str] | None = None, crediting: str = ""
    ) -> list[Entry]:
        """In the source's order, in which an appendix may follow its subpart."""
        entries = super().entries(observation, among, crediting)
        outline = self.title_outline(observation) if entries[1:] else []
        places = {item.number: i for i, item in enumerate(outline) if isinstance(item, Section)}
        return sorted(entries, key=lambda entry: places.get(entry.number, 0))

    def levels_above(self, key: str) -> list[Level]:
        """The title, chapter and so on that a part was last seen in."""
        rows = self.query("SELECT levels FROM above WHERE title = ?", key)
        lines = rows[0][0].split("\n") if rows else []
        return [Level(i - len(lines), *line.partition("—")[::2]) for i, line in enumerate(lines)]

    def observations_in(self, title: str, part: str = "") -> list[Observation]:
        """Those of all parts of a title, or of all slices of a part: each one's oldest first."""
        key = f"{title}cfr{part}"
        rows = self.query(
            "SELECT * FROM observation WHERE draft = '' AND title BETWEEN ? AND ? "
            "ORDER BY title, seq",
            key,
            key + ("," if part else "~"),  # The comma follows the plus that opens a slice.
        )
        return [Observation(*row) for row in rows]

    @cached_property
    def _days(self) -> dict[str, Edition]:
        rows = self.query("SELECT date, place, hash FROM edition ORDER BY place")
        return {d: Edition(d, place, d, False, commit, None, False) for d, place, commit in rows}


def by_part(observations: dict[str, Observation]) -> Slices:
    slices = defaultdict(list)
    for key, seen in observations.items():
        slices[held_part(key).whole].append(seen)
    return dict(slices)


def regulations_of(repo: Repository) -> RegulationsView:
    return repo if isinstance(repo, RegulationsView) else RegulationsView(repo)


def in_code(repo: Repository, code: Code) -> Repository:
    return regulations_of(repo) if code == CFR else repo.statutes
