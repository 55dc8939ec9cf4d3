"""What a page is about: its name, where it stands, and the tabs that lead to more on it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from lawgit.analysis.places import Place, Places
from lawgit.model.codes import CFR, USC, Code
from lawgit.model.laws import LawId, is_law
from lawgit.model.parts import held_part
from lawgit.model.sections import Level
from lawgit.model.sequences import common_start
from lawgit.model.spelling import in_title_case, ordinal
from lawgit.names.bills import bill_sections
from lawgit.names.codes import opened_for
from lawgit.names.law_facts import law_facts
from lawgit.names.levels import kind_and_number
from lawgit.names.resolve import resolve
from lawgit.names.targets import (
    BillTarget,
    CodeTarget,
    GroupTarget,
    LawTarget,
    SectionTarget,
    Target,
)
from lawgit.report.bill_text import version_point
from lawgit.store.records import Observation
from lawgit.store.regulations import in_code
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link, address, named, question
from lawgit.views.html.blocks import Block, Page, gather
from lawgit.web.view import View


class Subject(NamedTuple):
    """`repo` is seen from its code. `name` is the one to put in an address.

    A bill's section has its whole path in the `target`, however it was typed.
    """

    repo: Repository
    target: Target
    name: str
    title: str
    subtitle: str
    crumbs: list[Link]
    tabs: list[Link]

    def view(
        self, tab: str, parts: Mapping[str, Iterable[Block]], aside: Sequence[Block] = ()
    ) -> View:
        editions = self.repo.statutes.official_editions
        page = Page(self.title, dict(gather(parts)), self.subtitle, editions, aside)
        return View(page, self.crumbs, self.tabs, tab)


def find_subject(repo: Repository, name: str, at: str | None = None) -> Subject:
    repo = opened_for(repo, name)
    return subject_of(repo, resolve(repo, name, at, gone=True))


def subject_of(repo: Repository, target: Target) -> Subject:
    if isinstance(target, CodeTarget):
        return _of_code(repo, target)
    return _of_law(repo, target) if isinstance(target, LawTarget) else _of_bill(repo, target)


def places_of(repo: Repository, target: CodeTarget) -> Places:
    return _places(repo.statutes, repo.code, tuple(target.observations.values()))


def level_label(level: Level) -> str:
    kind, number = kind_and_number(level)
    return f"{kind.capitalize()} {number}".strip()


def title_link(code: Code, title: str) -> Link:
    if code == CFR:
        return Link(f"{title} CFR", address("show", f"{title} CFR"))
    text = f"Title {title[:-1]} Appendix" if title.endswith("a") else f"Title {title}"
    return Link(text, address("show", f"title{title}"))


@lru_cache(maxsize=8)
def _places(repo: Repository, code: Code, observations: tuple[Observation, ...]) -> Places:
    return Places(in_code(repo, code), observations)


def _of_code(repo: Repository, target: CodeTarget) -> Subject:
    name, is_statute = target.name, repo.code == USC
    is_section = isinstance(target, SectionTarget)
    tabs = {
        "Text" if is_section else "Contents": question("show", name),
        "History": question("log", name),
    }
    if is_section:
        tabs |= {"Citations": question("refs", name), "Terms": question("define", name)}
    tabs["Regulations" if is_statute else "Statutes"] = question("authority", name)
    if is_statute:
        tabs["Bills"] = question("pending", name)
    if not is_section:
        tabs["Complexity"] = question("complexity", name, sections=True)
        tabs["Most cited"] = question("pagerank", name)
    title, subtitle, crumbs = name, in_title_case(target.heading), _crumbs(repo, target)
    if is_statute and not is_section and not isinstance(target, GroupTarget):
        title = title_link(USC, target.observation.title).text
    if isinstance(target, GroupTarget) and target.origins:
        law = next(iter(target.origins.values())).law
        is_held = (bill := repo.bill(str(law))) and bill.enacted_text
        tabs["As enacted"] = question("show" if is_held else "changes", str(law))
        title, subtitle, crumbs = _act_title(repo, name, law), "as amended", [Link("Acts", "/acts")]
    links = [Link(text, asked.address) for text, asked in tabs.items()]
    return Subject(repo, target, name, title, subtitle, crumbs, links)


def _act_title(repo: Repository, name: str, law: LawId | None) -> str:
    """By its name, even if it was asked for by its number."""
    title = name.removesuffix(" as amended").removeprefix("the ")
    title = title.replace(str(law), law_facts(repo, law).name or named(str(law)).text)
    return title[0].upper() + title[1:]


def _crumbs(repo: Repository, target: CodeTarget) -> list[Link]:
    """The levels that hold all of it."""
    key, places = target.observation.title, places_of(repo, target)
    title = title_link(repo.code, held_part(key).title if repo.code == CFR else key)
    crumbs = [Link(repo.code.name, "/"), title]
    entries = set(target.entries(repo))
    own: list[Place] = [place for place in places if place.entry in entries]
    if own:
        first, last = own[0], own[-1]
        shared = first.levels[: common_start(first.levels, last.levels)]
        for depth, level in enumerate(shared, 1):
            if level.label:
                name = places.name(first.title, first.levels[:depth])
                crumbs.append(Link(level_label(level), address("show", name), hint=level.heading))
    addresses = [crumb.address for crumb in crumbs]
    here = address("show", target.name)
    return crumbs[: addresses.index(here)] if here in addresses else crumbs


def _of_bill(repo: Repository, target: BillTarget) -> Subject:
    bill, point = target.bill, version_point(target)
    whole = target.name + point
    crumbs = [Link(f"{ordinal(bill.congress)} Congress", address("congress", str(bill.congress)))]
    name, subtitle = whole, bill.title
    if target.section:
        path, _, section = bill_sections(repo, target)[0]
        target = target._replace(section=path)
        name, subtitle = f"{target.name}/{path}{point}", in_title_case(section.heading)
        crumbs.append(Link(bill.title or named(whole).text, address("show", whole)))
    tabs = {"Text": question("show", name)}
    if not target.section:
        tabs["Versions"] = question("log", target.name)
    tabs["What it does to the Code"] = question("apply", name)
    if bill.law and not target.section:
        tabs["What the Code records"] = question("changes", bill.law)
    tabs["Where it came from"] = question("trajectory", name)
    if not bill.law and not is_law(target.name):
        tabs["What became of it"] = question("trajectory", name, fate=True)
    tabs["Citations"] = question("refs", name)
    links = [Link(text, asked.address) for text, asked in tabs.items()]
    return Subject(repo, target, name, named(name).text, subtitle, crumbs, links)


def _of_law(repo: Repository, target: LawTarget) -> Subject:
    name = target.name
    tabs = [
        Link("Contents", address("show", name)),
        Link("What the Code records", address("changes", name)),
    ]
    subtitle = law_facts(repo, target.act.law).name or ""
    return Subject(repo, target, name, named(name).text, subtitle, [Link("Acts", "/acts")], tabs)
