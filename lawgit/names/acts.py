"""Acts by their short titles, popular names and initials: "Dodd-Frank", "ERISA"."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lawgit.errors import AmbiguousName, UnknownName
from lawgit.model.counts import plain_words
from lawgit.model.laws import LawId, law_id
from lawgit.names.act_names import ActName, act_names, loose_words, name_words
from lawgit.names.targets import Act
from lawgit.rows import Notice, listed
from lawgit.store.derived import Table
from lawgit.store.repository import Repository
from lawgit.store.words import sections_citing
from lawgit.text.short_titles import ALIAS, KNOWN_AS, MENTIONED, PART

FAR_MORE = 3  # One Act is preferred to another if the Code cites it this many times as often.
_LISTED, _SUGGESTED = 10, 3
_LIKENESS = 80  # Out of 100, for a name to be suggested.
# In daily use, though neither a law nor the Code's editors state them, nor are they plain initials.
_NICKNAMES = {
    "aca": "patient protection and affordable care act",
    "sox": "sarbanes oxley act of 2002",
    "exchange act": "securities exchange act of 1934",
    "advisers act": "investment advisers act of 1940",
}
_SECTION_NICKNAMES = {"foia": "5 USC 552", "freedom of information act": "5 USC 552"}


class NamedAct(NamedTuple):
    """An Act; or, for a name that stands for a place in the Code, its citation."""

    meaning: Act | str
    notices: list[str]


class _Cited(NamedTuple):
    words: str
    sections: int


_CITED = Table("act_cited", _Cited, __name__)


def find_act(
    repo: Repository, typed: str, has_sections: Callable[[Act], bool] | None = None
) -> NamedAct:
    """The Act that words name. Given `has_sections`, namesakes not in the Code are passed over."""
    words = name_words(typed)
    if re.fullmatch(r"(?i)(?:§+|sec(?:tion|\.)?) ?\d\S*", typed):
        raise UnknownName(f'{typed} of what? Add its title or Act, like "{typed} of title 42".')
    if found := match_act(repo, typed, has_sections):
        return found
    names = _holding(repo, words)
    if has_sections and words.endswith(" act"):  # Not the "Pond Act Amendments of 2190".
        names = [name for name in names if re.search(rf"{words}(?: of \d+)?$", name.words)]
    if names := [name for name in names if name.rank != ALIAS] or names:
        return _chosen(typed, names, has_sections)
    names = act_names(repo, "loose = ?", loose_words(words)) if words else []
    if names := names or _by_sponsors(repo, typed):
        return _taken_as(typed, _chosen(typed, names, has_sections).meaning)
    raise UnknownName(f"{typed!r} names nothing held. {_suggestions(repo, words)}")


def match_act(
    repo: Repository, typed: str, has_sections: Callable[[Act], bool] | None = None
) -> NamedAct | None:
    """The Act of that whole name; else of one that lacks only "Act" or a year; else by initials."""
    words = name_words(typed)
    if words in _NICKNAMES and (found := match_act(repo, _NICKNAMES[words], has_sections)):
        return _taken_as(typed, found.meaning)
    starting = act_names(repo, "words BETWEEN ? AND ?", words, f"{words} ~") if words else []
    for rest in ("", " act", r"(?: act)?(?: of| for fiscal year)? \d{4}"):
        if names := [n for n in starting if re.fullmatch(rest, n.words.removeprefix(words))]:
            return _chosen(typed, names, has_sections)
    if words in _SECTION_NICKNAMES:
        return _taken_as(typed, _SECTION_NICKNAMES[words])
    return _by_initials(repo, typed, has_sections) or _without_year(repo, typed, has_sections)


def is_in_a_name(repo: Repository, typed: str) -> bool:
    return bool(_holding(repo, name_words(typed)))


def _holding(repo: Repository, words: str) -> list[ActName]:
    return act_names(repo, "instr(' ' || words || ' ', ?)", f" {words} ") if words else []


def _by_sponsors(repo: Repository, typed: str) -> list[ActName]:
    """The "Dodd-Frank Act", or the "Stafford Act" for the "Robert T. Stafford … Act"."""
    match = re.fullmatch(r"(?i)(?:the )?(\w+(-\w+)*) act", typed)
    if not match:
        return []
    opening = "^" if match[2] else r"\b\w\. "
    names = _holding(repo, name_words(match[1]))
    return [name for name in names if re.search(rf"(?i){opening}{match[1]} ", name.name)]


def whole_names(repo: Repository) -> dict[LawId, str]:
    """The best name of each law that has a name for the whole of it."""
    names = act_names(repo, f"rank <= {MENTIONED} AND name NOT GLOB 'PL[0-9]*-*'")
    return {law_id(name.law): name.name for name in reversed(names)}


def _chosen(
    typed: str, names: list[ActName], has_sections: Callable[[Act], bool] | None
) -> NamedAct:
    """The one law that these names, best first, stand for."""
    by_law: dict[str, list[ActName]] = {}
    for name in names:
        by_law.setdefault(name.law or name.place, []).append(name)
    laws = [each for each in by_law.values() if each[0].law]
    places = [each for each in by_law.values() if not each[0].law]
    rivals = laws or places
    if places and has_sections and not any(has_sections(_act(each)) for each in laws):
        rivals = places
    if len(rivals) > 1 and len({name.words for name in names}) == 1:
        rivals = _bearers(rivals, has_sections)
    if len(rivals) > 1:
        raise _ambiguous(typed, [each[0] for each in rivals])
    best = rivals[0][0]
    return NamedAct(_act(rivals[0]), []) if best.law else _taken_as(typed, best.place)


def _bearers(
    rivals: list[list[ActName]], has_sections: Callable[[Act], bool] | None
) -> list[list[ActName]]:
    """Of laws with one name, the one that bears it beats any that holds it as a part.

    Of those that notes only say it means, the usual one beats a slip.
    """
    if has_sections:
        rivals = [each for each in rivals if has_sections(_act(each))] or rivals
    best = max(rivals[0][0].rank, KNOWN_AS)
    rivals = [each for each in rivals if each[0].rank <= best]
    counts = [sum(name.mentions for name in each) for each in rivals]
    usual = [
        each for each, count in zip(rivals, counts, strict=True) if count * FAR_MORE > max(counts)
    ]
    return usual or rivals


def _act(names: list[ActName]) -> Act:
    """The Act that these names mean. The editors' notes say best which part of its law it is."""
    best = names[0]
    same = [name for name in names if name.words == best.words]
    noted = [name for name in same if name.rank in (MENTIONED, ALIAS)]
    scopes: Counter[tuple[str, str]] = Counter()
    for name in noted or [best]:
        scopes[name.levels, name.sections] += name.mentions
    levels, sections = scopes.most_common(1)[0][0]
    is_part = best.rank == PART or bool(best.rank == ALIAS and (levels or sections))
    return Act(
        law_id(best.law), best.name, tuple(filter(None, levels.split(", "))), sections, is_part
    )


def _taken_as(typed: str, meaning: Act | str, remark: str = "") -> NamedAct:
    return NamedAct(meaning, [Notice(f"{typed} is taken as {meaning}{remark}", "name")])


def _by_initials(
    repo: Repository, typed: str, has_sections: Callable[[Act], bool] | None
) -> NamedAct | None:
    match = re.fullmatch(r"(?:the )?([a-z&]{2,8})( act)?", typed.lower().replace(".", ""))
    if not match:
        return None
    letters = match[1].replace("&", "") + ("a" if match[2] else "")
    names = act_names(repo, "instr(initials, ?)", f" {letters} ")
    if not names and len(letters) > 3 and typed.isupper():  # RICO
        names = act_names(repo, "instr(initials, ?)", f" {letters}a ")
    if not names:
        return None

    def count() -> Iterator[_Cited]:
        for words in dict.fromkeys(name.words for name in names):
            printed = next(name.name for name in names if name.words == words)
            yield _Cited(words, sections_citing(repo, plain_words(printed)))

    cited = dict(_CITED.rows(repo, repo.law_state, count, detail=letters))
    ranked = sorted(names, key=lambda name: -cited[name.words])
    first = [name for name in names if name.words == ranked[0].words]
    laws = {name.law or name.place for name in first}
    others = [name for name in ranked if (name.law or name.place) not in laws]
    most = cited[first[0].words]
    if others and most < max(FAR_MORE * cited[others[0].words], 2):
        raise _ambiguous(typed, ranked)
    remark = f", which the Code cites far more often than the {others[0].name}" if others else ""
    return _taken_as(typed, _chosen(typed, first, has_sections).meaning, remark)


def _without_year(
    repo: Repository, typed: str, has_sections: Callable[[Act], bool] | None
) -> NamedAct | None:
    """The Act whose name has no year though one was typed: the "Social Security Act of 1935"."""
    match = re.fullmatch(r"(.*\bact) of (\d{4})", name_words(typed))
    names = act_names(repo, "words BETWEEN ? AND ?", match[1], f"{match[1]} of ~") if match else []
    names = [n for n in names if match and re.fullmatch(rf"{match[1]}(?: of \d+)?", n.words)]
    if not match or {name.words for name in names} != {match[1]}:
        return None
    act = _chosen(typed, names, has_sections).meaning
    if isinstance(act, str) or int(match[2]) < act.law.last_year - 2:
        return None
    return _taken_as(typed, act, f", {act.law}")


def _ambiguous(typed: str, names: list[ActName]) -> AmbiguousName:
    by_law = {name.law or name.place: name for name in reversed(names)}
    best = [name for name in names if by_law[name.law or name.place] is name]
    return AmbiguousName(f"{typed!r} could be {listed(map(_described, best), _LISTED, '; ')}.")


def _described(name: ActName) -> str:
    return f"{name.law or name.place} ({name.name})"


def _suggestions(repo: Repository, wanted: str) -> str:
    from rapidfuzz import fuzz

    def likeness(name: ActName) -> float:
        is_longer = len(name.words) > len(wanted)
        return (fuzz.partial_ratio if is_longer else fuzz.ratio)(wanted[:200], name.words)

    scored = (
        [(-likeness(name), len(name.words), name) for name in act_names(repo)] if wanted else []
    )
    alike = dict.fromkeys(
        _described(name) for score, _, name in sorted(scored) if -score >= _LIKENESS
    )
    if alike:
        return f"Did you mean {'; '.join(list(alike)[:_SUGGESTED])}?"
    return "Names look like title12, 12usc1841, PL111-148 or 113hr3979."
