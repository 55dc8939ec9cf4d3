"""The front page, and the lists of Acts and of a Congress's bills."""

from lawgit.analysis.places import TITLE
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, USC
from lawgit.model.laws import LawId, law_id
from lawgit.model.numbering import natural_order
from lawgit.model.parts import held_part
from lawgit.model.spelling import in_title_case, ordinal
from lawgit.names.act_names import ActName, act_names
from lawgit.names.editions import find_edition
from lawgit.names.in_words import edition_in_words
from lawgit.names.levels import kind_and_number
from lawgit.rows import plural
from lawgit.store.records import Bill
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Repository
from lawgit.text.short_titles import MENTIONED, PART
from lawgit.views.html.addresses import Link, address, named, question
from lawgit.views.html.blocks import Block, Contents, Item, Note, Page, Sentence
from lawgit.web.questions import congress_number
from lawgit.web.subjects import title_link
from lawgit.web.view import View, Visit

MAX_ACTS = 500  # More are listed a letter at a time.


def home(visit: Visit) -> View:
    repo = visit.repo
    lead = Note(
        "Type a citation, an Act, a bill, a member or any phrase in the search box, or start "
        "below. Each section shows which law wrote each line, and how it read on any day."
    )
    parts: dict[str, list[Block]] = {"": [lead]}
    if repo.official_editions:
        parts[USC.name] = _titles(repo)
    if repo.has_regulations:
        parts[CFR.name] = [Contents(_titles_of_regulations(repo), "across")]
    if congresses := repo.congresses().values():
        items = [
            Item(
                Link(f"{ordinal(each.number)} Congress", address("congress", str(each.number))),
                f"{plural(each.bills, 'bill')}, {plural(each.laws, 'law')}",
            )
            for each in reversed(list(congresses))
        ]
        parts["Bills and laws"] = [Contents(items, "across")]
    return View(Page("Read the law", parts, editions=repo.official_editions))


def _titles(repo: Repository) -> list[Block]:
    edition = find_edition(repo)
    items = [
        Item(title_link(USC, title), "" if title.endswith("a") else in_title_case(seen.heading))
        for title, seen in repo.titles_at(edition).items()
        if seen.tree
    ]
    words = [
        Link(f"The newest text is {edition_in_words(edition)}. See "),
        Link("all editions", "/log"),
        Link(", or browse by "),
        Link("Act", "/acts"),
        Link("."),
    ]
    return [Sentence(words, "aside"), Contents(items, "across")]


def _titles_of_regulations(repo: Repository) -> list[Item]:
    view = regulations_of(repo)
    keys: dict[str, list[str]] = {}
    for key in view.titles_at(find_edition(view)):
        keys.setdefault(held_part(key).title, []).append(key)
    items = []
    for title in sorted(keys, key=natural_order):
        above = (level for key in keys[title] for level in view.levels_above(key))
        heading = next((each.heading for each in above if kind_and_number(each)[0] == TITLE), "")
        parts = plural(len({held_part(key).number for key in keys[title]}), "part")
        items.append(Item(title_link(CFR, title), in_title_case(heading), parts))
    return items


def acts(visit: Visit) -> View:
    by_letter: dict[str, list[Item]] = {}
    names = act_names(visit.repo, f"rank <= {PART} AND law != ''")
    best = {(name.words, name.law): name for name in reversed(names)}
    for (words, _), name in sorted(best.items()):
        initial = words[:1].upper() if words[:1].isalpha() else "0-9"
        by_letter.setdefault(initial, []).append(act_item(name))
    lead = Note("By the short titles in the Code’s notes, and in the laws held.", "aside")
    if len(best) <= MAX_ACTS:
        items = [item for own in by_letter.values() for item in own]
        return View(Page("Acts", {"": [lead, Contents(items)]}))
    letter = visit.name.upper() if visit.asked.words else "A"
    tabs = [Link(each, address("acts", each)) for each in by_letter]
    page = Page("Acts", {"": [lead, Contents(by_letter.get(letter, []))]})
    return View(page, tabs=tabs, tab=letter)


def act_item(name: ActName) -> Item:
    """An Act that is only part of a law is found by its name."""
    place = address("show", name.law if name.rank <= MENTIONED else name.name)
    law = named(name.law).text if name.law else name.place
    return Item(Link("", place, hint=name.law), name.name, law)


def congress(visit: Visit) -> View:
    number = congress_number(visit.name) or 0
    if number not in visit.repo.congresses():
        fetch = f"lawgit fetch --congress {number}"
        raise UnknownName(f"no bill of Congress {number} is held. Get them with `{fetch}`.")
    bills = [bill for bill in visit.repo.bills(number) if bill.versions]
    laws = {law_id(bill.law): bill for bill in bills if bill.law}
    is_bills = visit.asked.options.get("list") == "bills" or not laws
    if is_bills:
        items = [bill_item(bill) for bill in sorted(bills, key=lambda b: natural_order(b.name))]
    else:
        items = [_law_item(law, laws[law]) for law in sorted(laws)]
    page = Page(f"{ordinal(number)} Congress", {"": [Contents(items)]})
    return View(page, tabs=congress_tabs(number), tab="Bills" if is_bills else "Laws")


def congress_tabs(number: int) -> list[Link]:
    return [
        Link("Laws", address("congress", str(number))),
        Link("Bills", question("congress", str(number), list="bills").address),
        Link("Members", question("member", congress=number).address),
    ]


def bill_item(bill: Bill) -> Item:
    return Item(named(bill.name), bill.title, bill.sponsor)


def _law_item(law: LawId, bill: Bill) -> Item:
    link = named(str(law))
    link = link if bill.enacted_text else link._replace(address=address("show", bill.name))
    return Item(link, bill.title or named(bill.name).text, bill.enacted or "")
