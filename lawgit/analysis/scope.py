"""From a typed name to the sections of the Code that it stands for."""

import re
from typing import NamedTuple

from lawgit.analysis.code_graph import CodeGraph, code_order
from lawgit.analysis.law_sections import LawSections
from lawgit.errors import AmbiguousName, UnknownName
from lawgit.history.editions import find_edition
from lawgit.history.lookup import BillTarget, SectionTarget, TitleTarget, resolve
from lawgit.history.short_titles import match_short_title, short_titles
from lawgit.model.credits import cited_laws
from lawgit.model.names import (
    VERSION_CODE,
    BillName,
    SectionName,
    TitleName,
    compact,
    congress_of,
    is_law,
    natural_order,
    parse_name,
    section_name,
    split_point,
)
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.short_titles import PART

CODE, TITLE, SECTION, LAW = "code", "title", "section", "law"


class Scope(NamedTuple):
    """`name` is the one that commands print. A bill's `kind` is LAW too."""

    kind: str
    name: str
    sections: list[str]
    laws: LawSections
    warnings: list[str]
    provision: str = ""

    @property
    def whole_warnings(self) -> list[str]:
        """For an answer that cannot be narrowed to a provision."""
        whole = f"the answer is for the whole of {self.name}, not {self.provision}"
        return self.warnings + [whole] * bool(self.provision)

    @property
    def graph(self) -> CodeGraph:
        return self.laws.graph


def find_scope(repo: Repository, text: str | None, at: str | None = None) -> Scope:
    """The whole Code for no name."""
    if text is None:
        graph = CodeGraph(repo, find_edition(repo, at))
        return Scope(CODE, "the Code", list(graph.nodes), LawSections(graph), graph.basis())
    return (_code_scope if is_code_name(text) else _law_scope)(repo, text, at)


def is_code_name(text: str) -> bool:
    return isinstance(parse_name(split_point(text)[0]), TitleName | SectionName)


def bill_and_edition(repo: Repository, text: str, at: str | None) -> tuple[str, Edition]:
    """After a bill's name, `@` gives its version or else the edition."""
    typed, point = split_point(text)
    if point and (point in repo.editions or not re.fullmatch(VERSION_CODE, point.lower())):
        return typed, find_edition(repo, point)
    return text.strip(), find_edition(repo, at)


def _law_scope(repo: Repository, text: str, at: str | None) -> Scope:
    """A law needs no text: the Code's credits say what it touched."""
    text, edition = bill_and_edition(repo, text, at)
    laws = LawSections(CodeGraph(repo, edition))
    typed = re.split("[@/]", text)[0]
    name = parse_name(typed)
    law, warnings = (name.bill, []) if isinstance(name, BillName) else _named_law(laws, typed)
    bill = repo.bill(law)
    if typed == text and (is_law(law) or not name) and not (bill and bill.enacted_text):
        law = _credited_name(laws, law)
        sections = laws.by_law[law]
    else:
        target = resolve(repo, text)
        assert isinstance(target, BillTarget)
        sections, notes = laws.of_text(target)
        warnings += notes
        is_enacted = target.version == target.bill.enacted_text
        law = (target.bill.law if is_enacted else None) or target.name
    return Scope(LAW, law, sorted(sections, key=code_order), laws, warnings + laws.graph.basis())


def _code_scope(repo: Repository, text: str, at: str | None) -> Scope:
    target = resolve(repo, text, at, gone=True)
    assert isinstance(target, TitleTarget | SectionTarget)
    graph, title = CodeGraph(repo, target.edition), target.observation.title
    if isinstance(target, TitleTarget):
        sections = graph.sections_of(title)
        return Scope(TITLE, f"title{title}", sections, LawSections(graph), graph.basis(title))
    typed, number = parse_name(split_point(text)[0]), target.entries[0].number
    if isinstance(typed, SectionName) and " " in number and number[0].isdigit():
        number = typed.number  # One of a group of stubs, such as "20 to 22".
    name, status = section_name(title, number), graph.status(title, number)
    warnings = [f"{name} is {status} in {target.edition.label}"] * (not graph.is_live(name))
    return Scope(
        SECTION, name, [name], LawSections(graph), warnings + graph.basis(), target.provision
    )


def _named_law(laws: LawSections, typed: str) -> tuple[str, list[str]]:
    """An Act by date and chapter, or a law by its short title."""
    if dated := cited_laws(re.sub(r",? Ch(?:apter|\.)? ?(?=\d)", ", ch. ", typed.title())):
        return dated[0], []
    if key := re.fullmatch(r"(\d{4}(?:-\d\d-\d\d)?)[:,](?:ch)?(\d+)", compact(typed).lower()):
        acts = sorted(a for a in laws.by_law if a.startswith(key[1]) and a.endswith(f"ch{key[2]}"))
        if len(acts) > 1:
            raise AmbiguousName(f"{typed} could be {', '.join(acts)}.")
        return acts[0] if acts else typed, []
    law, title, rank = match_short_title(laws.graph.repo, typed)
    is_part = f"the {title} is part of {law}, and the answer is for the whole law"
    return law, [is_part if rank == PART else f"{law} is the {title}"]


def _credited_name(laws: LawSections, law: str) -> str:
    """The law's name in the Code's credits: before 1957, not its number."""
    repo, edition = laws.graph.repo, laws.graph.edition
    if law in laws.by_law:
        return law
    if is_law(law) and congress_of(law) < 85:
        if act := next((t.law for t in short_titles(repo) if t.name == law), None):
            return _credited_name(laws, act)
        raise UnknownName(
            f"the Code does not name {law} by number. Give its short title, or its date and "
            "chapter, like 1935-08-14:ch531."
        )
    known = sorted({law, *(each for each in laws.by_law if each[:3] == law[:3])}, key=natural_order)
    place = known.index(law)
    near = [each for each in known[max(place - 1, 0) : place + 2] if each != law]
    raise UnknownName(
        f"no section held at {edition.label} credits {law}."
        + f" Nearest: {', '.join(near)}." * bool(near)
        + f" Get its text with `lawgit fetch {law}`." * is_law(law)
    )
