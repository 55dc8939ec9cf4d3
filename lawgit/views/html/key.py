"""The key at the foot of a page: each mark, term and edition that the page uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.editions import RELEASE_POINT, release_order
from lawgit.rows import listed
from lawgit.store.records import Edition
from lawgit.views.html.blocks import Contents, Facts, Missing, Note, Page, Redlines, Sentence, Table


class Meaning(NamedTuple):
    """`style` is the class that shows a mark on its `sample`."""

    sample: str
    text: str
    style: str = ""


# By the markup that makes each. A source's own text is escaped, so it cannot hold that.
_MARKS = {
    "<del>": Meaning("struck", "Words that were taken out.", "struck"),
    "<ins>": Meaning("inserted", "Words that were put in.", "inserted"),
    '<p class="gap"': Meaning("⋯", "Provisions that did not change are left out here."),
    ' class="term"': Meaning("term", "A defined term. It leads to the definition.", "term"),
    ' class="dead"': Meaning("cited", "A section that is repealed, omitted or moved.", "dead"),
    ' class="unheld"': Meaning("cited", "What is cited is not among the texts held.", "unheld"),
    '<div class="by"': Meaning(
        "margin",
        "The law or rule that last changed the words beside it. The darker its bar, the more "
        "recent it is.",
        "bar",
    ),
    "<mark data-idea": Meaning(
        "reused",
        "A passage that other comments have too. The small number is that of its idea.",
        "reused",
    ),
    ' class="doubt-mark"': Meaning(
        "?", "It may have read otherwise on that day. [...] stands for lost words.", "doubt-mark"
    ),
}
# By the words that lawgit itself puts on the page.
_TERMS = {
    r"~\d{4}-": Meaning("~", "An estimated date."),
    r"\bPL\d+-\d|Pub\. L\.": Meaning(
        "Pub. L., PL", "A public law, by its Congress and its number in that Congress."
    ),
    r"\d\d(?:hr|s|[hs](?:j|con)?res)\d|\(\d+(?:st|nd|rd|th)\)": Meaning(
        "H.R., S.",
        "A bill of the House or the Senate, with its Congress. 113hr83/5@eh is short for section "
        "5 of H.R. 83 of the 113th Congress, as engrossed in the House.",
    ),
    r"\d FR \d": Meaning("FR", "A rule, by its volume and page in the Federal Register."),
    r"engrossed": Meaning("engrossed", "The text as one chamber passed it."),
    r"enrolled": Meaning("enrolled", "The final text, as both chambers passed it."),
    r"\brebuilt": Meaning(
        "rebuilt",
        "No edition held has this text. It was made by undoing later amendments, as the editors’ "
        "notes describe them.",
    ),
    r"\bpartial\n|in doubt": Meaning(
        "partial",
        "Of a rebuilt text: some amendments could not be undone, so some words are in doubt. Of "
        "a match: the two sections share only a part.",
    ),
    r"\bobserved": Meaning("observed", "An edition that is held has this very text."),
    r"editorial": Meaning(
        "editorial", "A change by the Code’s editors, with no new law behind it."
    ),
    r"conditionals": Meaning("conditionals", "Words such as “if”, “unless” and “except”."),
    r"PageRank": Meaning(
        "PageRank",
        "How much the other sections lean on a section: it is higher the more sections cite it, "
        "and the more those are cited themselves.",
    ),
    r"\bcore\b": Meaning(
        "core", "The largest group of sections that all reach each other by citations."
    ),
    r"Jaccard": Meaning(
        "Jaccard",
        "The sections that two laws both touch, as a share of those that either touches: 0 for "
        "none, 1 for all.",
    ),
    r"respaced": Meaning(
        "respaced",
        "Words gained or lost only because two editions put spaces in different places. With "
        "these, the words added less those removed give the change in the total.",
    ),
    r"\breworked": Meaning(
        "identical, reworked", "The earlier bill has the section word for word, or with changes."
    ),
    r"(?i)\bboilerplate": Meaning("boilerplate", "Wording that is too common to have one source."),
    r"\blate\b": Meaning("late", "Added after both chambers had first passed the bill."),
    r"\bvehicle": Meaning("vehicle", "A bill whose number was used to carry other text."),
    r"\boutside\b": Meaning(
        "outside", "An instruction aimed at something other than the sections of the Code held."
    ),
}


def key_of(page: Page, html: str) -> list[Meaning]:
    words = "\n".join(dict.fromkeys(_own_words(page))) + "\n"
    marks = [meaning for markup, meaning in _MARKS.items() if markup in html]
    terms = [meaning for pattern, meaning in _TERMS.items() if re.search(pattern, words)]
    return [*marks, *terms, *_editions(words, {each.label: each for each in page.editions})]


def _editions(words: str, held: dict[str, Edition]) -> Iterator[Meaning]:
    """Those that are named for a law. A year explains itself."""
    found = re.finditer(rf"(?<!L\. )(?<![\w-])(edition )?({RELEASE_POINT})(?![\w-])", words)
    points = {match[2]: match for match in found if match[1] or match[2] in held}
    for label in sorted(points, key=lambda label: release_order(label) or ()):
        congress, last, skipped = points[label].group(3, 4, 5)
        text = "An edition of the Code"
        if edition := held.get(label):
            text += f", dated {'about ' * edition.estimated}{edition.date},"
        text += f" with the laws through Pub. L. {congress}-{last}"
        if skipped:
            text += f", but for {listed(f'{congress}-{law}' for law in skipped.split('not')[1:])}"
        yield Meaning(label, f"{text}.")


def _own_words(page: Page) -> Iterator[str]:
    """What the page says in lawgit's words, without the law's own."""
    yield from (page.title, page.subtitle, *page.parts)
    for block in page.blocks():
        if isinstance(block, Note | Missing):
            yield block.text
        elif isinstance(block, Sentence):
            yield from (word.text for word in block.words)
        elif isinstance(block, Contents):
            yield from (item.remark for item in block.items)
        elif isinstance(block, Facts):
            for label, words in block.items:
                yield from (label, *(word.text for word in words))
        elif isinstance(block, Redlines):
            yield from (word.text for item in block.items for word in item.remarks[0].words)
        elif isinstance(block, Table):
            for place, column in enumerate(block.columns):
                yield column.label
                if column.style not in ("prose", "number") and column.label != "heading":
                    yield from (word.text for row in block.rows for word in row.cells[place].words)
