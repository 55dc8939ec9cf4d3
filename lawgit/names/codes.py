"""Which code a question is about: the one that its name is in, or the one that was asked for."""

import re
from collections.abc import Callable
from typing import TypeVar

from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, USC, Code
from lawgit.names.grammar import split_point
from lawgit.names.moments import Point, typed_point
from lawgit.names.regulation_grammar import is_regulation
from lawgit.rows import Rows
from lawgit.store.regulations import in_code
from lawgit.store.repository import Location, Repository, opened

Row = TypeVar("Row")
_CHOICES = {"usc": [USC], "cfr": [CFR], "both": [USC, CFR]}


def chosen_codes(code: str) -> list[Code]:
    if found := _CHOICES.get(re.sub(r"[ .]", "", code.lower())):
        return found
    raise UnknownName(f"{code!r} is no code. Give usc, cfr or both.")


def code_of(name: object) -> Code:
    return CFR if isinstance(name, str) and is_regulation(split_point(name)[0]) else USC


def opened_for(repo: Location, name: object) -> Repository:
    """The repository, as seen from the code of a name."""
    return in_code(opened(repo), code_of(name))


def in_each_code(
    repo: Location, name: object, code: str | None, answer: Callable[[Repository], Rows[Row]]
) -> Rows[Row]:
    """The rows for a name; without one, those of the US Code, the CFR, or one after the other."""
    repo = opened(repo)
    *others, last = (answer(in_code(repo, each)) for each in _codes(name, code))
    if not others:
        return last
    return Rows(others[0].row_type, others[0] + last, others[0].warnings + last.warnings)


def in_one_code(repo: Location, name: object, code: str | None) -> Repository:
    """For an answer over editions, of which each code has its own."""
    first, *others = _codes(name, code)
    if others:
        raise UnknownName("each code has editions of its own. Give --code usc or --code cfr.")
    return in_code(opened(repo), first)


def _codes(name: object, code: str | None) -> list[Code]:
    codes = chosen_codes(code) if code else [USC]
    if name is not None and code and code_of(name) not in codes:
        raise UnknownName(f"{name} is not in the {codes[0].name}. Leave out --code.")
    return codes if name is None else [code_of(name)]


def point_in(repo: Repository, at: Point | None, code: str | None) -> Point | None:
    """Where both codes are asked about, an edition of only one means its date in the other."""
    if at is None or not code or len(chosen_codes(code)) < 2 or typed_point(at) in repo.editions:
        return at
    other = in_code(repo, CFR if repo.code == USC else USC).editions.get(typed_point(at))
    return other.date if other else at
