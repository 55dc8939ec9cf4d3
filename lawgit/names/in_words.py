"""Editions, versions and moments as a page states them: spelled out, and with their dates."""

import os

from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, USC
from lawgit.model.laws import stored_id
from lawgit.model.spelling import spelled_id, spelled_version
from lawgit.names.codes import code_of
from lawgit.names.editions import find_edition
from lawgit.names.grammar import LawName, parse_name
from lawgit.names.moments import Moment, find_moment
from lawgit.names.resolve import resolve
from lawgit.names.targets import BillTarget
from lawgit.store.records import Edition, Version
from lawgit.store.regulations import in_code
from lawgit.store.repository import Repository


def edition_in_words(edition: Edition) -> str:
    if edition.base:
        return f"draft {edition.label}, on edition {edition.base} ({edition.date})"
    if edition.label == edition.date:
        return f"as of {edition.date}"
    return f"edition {edition.label} ({'about ' * edition.estimated}{edition.date})"


def version_in_words(version: Version) -> str:
    return f"{spelled_version(version.code)}, {'about ' * version.estimated}{version.date}"


def moment_in_words(moment: Moment) -> str:
    if moment.law:
        return f"just after {spelled_id(moment.law)} ({moment.date})"
    return f"as enacted through {moment.date}"


def time_in_words(moment: Moment | None, edition: Edition) -> str:
    """Of a text that is an edition's, unless it was asked of a moment."""
    return moment_in_words(moment) if moment else edition_in_words(edition)


def point_in_words(repo: Repository, name: str, point: str, is_cfr: bool = False) -> str:
    """A point of a name, or of a whole code; an empty one is the newest."""
    repo = in_code(repo, CFR if is_cfr or code_of(name) == CFR else USC)
    try:
        if name and repo.code == USC and isinstance(parse_name(name), LawName):
            target = resolve(repo, f"{name}@{point}", gone=True)
            if isinstance(target, BillTarget) and not target.edition:
                return f"{spelled_id(stored_id(target.name))}, {version_in_words(target.version)}"
        if moment := find_moment(repo, point):
            return moment_in_words(moment)
        if repo.code == CFR and not point:
            return "as last held"
        return edition_in_words(find_edition(repo, point or None))
    except UnknownName:
        return point or name


def file_in_words(path: str | os.PathLike[str]) -> str:
    return f"the file {os.path.basename(path)}"
