"""The signed opinions that a model can learn from, masked and grouped by case."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lawgit.authorship.bench import find_name, judge_name, justices, name_key, sitting, surname
from lawgit.authorship.leaks import fingerprint, without_leaks
from lawgit.authorship.methods import Array
from lawgit.authorship.opinion import PER_CURIAM, Opinion
from lawgit.errors import InputError
from lawgit.rows import listed
from lawgit.work import Progress

MIN_OPINIONS = 5
MAX_AUTHORS = 200


@dataclass(frozen=True)
class SignedOpinions:
    """`texts`, `labels` (places in `authors`) and `cases` have an entry for each opinion."""

    opinions: list[Opinion]
    texts: list[str]
    authors: list[str]
    labels: Array
    cases: Array
    warnings: list[str]

    @property
    def wrote(self) -> Array:
        return np.eye(len(self.authors), dtype=bool)[self.labels]

    @property
    def commonest_author(self) -> str:
        return self.authors[int(np.bincount(self.labels).argmax())]

    @property
    def is_supreme_court(self) -> bool:
        """Whether nearly all the opinions are by a justice who sat at the time."""
        fitting = sum(
            self.authors[label] in sitting(*opinion.period or ("0", "9"))
            for opinion, label in zip(self.opinions, self.labels, strict=True)
        )
        return fitting >= 0.8 * len(self.opinions)

    def folds(self, rows: Array, count: int) -> Array:
        """A fold for each of `rows`. Cases are dealt out whole, author by author."""
        leads: dict[int, tuple[int, int]] = {}
        for row in rows:
            key = (self.labels[row], zlib.crc32(self.texts[row][:2000].encode()))
            leads[self.cases[row]] = min(key, leads.get(self.cases[row], key))
        dealt = {case: n % count for n, case in enumerate(sorted(leads, key=leads.__getitem__))}
        return np.array([dealt[case] for case in self.cases[rows]])


def signed_opinions(
    opinions: Sequence[Opinion], only: Iterable[str], progress: Progress
) -> SignedOpinions:
    signed = [(opinion, name) for opinion in opinions if (name := _sole_author(opinion))]
    warnings = []
    if unsigned := len(opinions) - len(signed):
        warnings.append(f"left out {unsigned:,} per curiam, joint or unsigned opinions")
    spelling = _spellings({name for _, name in signed})
    names = _chosen(only, set(spelling.values()))
    signed = [(opinion, spelling[name]) for opinion, name in signed if spelling[name] in names]
    enough = _with_enough(Counter(name for _, name in signed))

    distinct: dict[tuple[str, str], tuple[Opinion, str, str]] = {}
    for done, (opinion, name) in enumerate(signed, 1):
        text = without_leaks(opinion.text, enough)
        distinct.setdefault((name, fingerprint(text)), (opinion, name, text))
        progress("Masking names", done, len(signed))
    if copies := len(signed) - len(distinct):
        warnings.append(f"left out {copies:,} repeated opinions")
    counts = Counter(name for name, _ in distinct)
    authors = _with_enough(counts)
    if few := [f"{name} ({n})" for name, n in sorted(counts.items()) if name not in authors]:
        warnings.append(f"left out authors of fewer than {MIN_OPINIONS} opinions: {listed(few)}")

    kept = [entry for entry in distinct.values() if entry[1] in authors]
    if not any(opinion.case_keys for opinion, _, _ in kept):
        warnings.append("no case, case_id or docket column: each opinion counts as its own case")
    return SignedOpinions(
        [opinion for opinion, _, _ in kept],
        [text for _, _, text in kept],
        authors,
        np.array([authors.index(name) for _, name, _ in kept]),
        _cases([opinion for opinion, _, _ in kept]),
        warnings,
    )


def _sole_author(opinion: Opinion) -> str | None:
    if opinion.type == PER_CURIAM or len(opinion.signed) > 1:
        return None
    return opinion.signed[0] if opinion.signed else judge_name(opinion.folder or "")


def _spellings(names: set[str]) -> dict[str, str]:
    """`Antonin Scalia` is `Scalia`, unless another full name has that surname."""
    families = defaultdict(list)
    for name in sorted(names):
        families[name_key(surname(name))].append(name)
    spelling = {}
    for key, family in families.items():
        is_one_person = len({name_key(name) for name in family} - {key}) <= 1
        for name in family:
            same = (other for other in family if is_one_person or name_key(other) == name_key(name))
            spelling[name] = (is_one_person and justices().get(key)) or min(same, key=len)
    return spelling


def _chosen(typed: Iterable[str], names: set[str]) -> set[str]:
    chosen = set()
    for name in typed:
        if not (found := find_name(name, names)):
            raise InputError(f"no opinion is by {name!r}. Found: {listed(sorted(names), 20)}.")
        chosen.add(found)
    return chosen or names


def _with_enough(counts: Counter[str]) -> list[str]:
    authors = sorted(name for name, count in counts.items() if count >= MIN_OPINIONS)
    if not counts:
        raise InputError(
            "no opinion has one known author. Give an author column, bylines, or a folder for "
            "each author."
        )
    if len(counts) == 1:
        raise InputError(f"only one author, {min(counts)}. Add opinions by at least one other.")
    if len(authors) < 2:
        found = listed(f"{name} {count}" for name, count in counts.most_common())
        raise InputError(
            f"too few opinions: at least two authors need {MIN_OPINIONS} different ones each. "
            f"Found: {found}."
        )
    if len(authors) > MAX_AUTHORS:
        raise InputError(f"more than {MAX_AUTHORS} authors. Choose some with --authors.")
    return authors


def _cases(opinions: list[Opinion]) -> Array:
    """A number for each opinion, shared by those that any chain of case keys links."""
    from scipy.cluster.hierarchy import DisjointSet

    links = DisjointSet(range(len(opinions)))
    first: dict[str, int] = {}
    for row, opinion in enumerate(opinions):
        for key in opinion.case_keys:
            links.merge(row, first.setdefault(key, row))
    return np.array([links[row] for row in range(len(opinions))])
