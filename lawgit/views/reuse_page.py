"""A docket on one page: its campaigns, its ideas, and comments with reused passages marked."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lawgit.reuse.campaigns import NO_CAMPAIGN
from lawgit.reuse.docket import Docket
from lawgit.reuse.findings import Findings
from lawgit.reuse.results import Campaign, CampaignDay, Idea, Piece
from lawgit.rows import plural
from lawgit.views.html.addresses import Link, with_commas
from lawgit.views.html.blocks import (
    Block,
    Blocks,
    Cell,
    Custom,
    Folded,
    Note,
    Page,
    Sentence,
    caveats,
    gather,
)
from lawgit.views.html.rendering import mailed_page
from lawgit.views.html.tables import facts, table

CAMPAIGNS, IDEAS, SENTENCES, COMMENTS = 50, 200, 20, 200
OPEN_CAMPAIGNS = 5
OF_EACH_CAMPAIGN = 3  # Comments, beside those chosen at random.
LINKED = 6  # Comments, from each campaign.
MAX_CHARACTERS = 30_000  # Of one comment.


class Marked(NamedTuple):
    number: int
    id: str
    campaign: int
    reused_share: float
    pieces: list[Piece]
    left_out: int  # Characters.


class Chart(NamedTuple):
    """A campaign's days, each with its place among the `span` days from `first` to `last`."""

    bars: list[tuple[int, CampaignDay]]
    first: str
    last: str
    span: int


def reuse_page(docket: Docket) -> str:
    """A docket's campaigns and ideas as a page, with the reused passages of comments marked."""
    less_common = docket.ideas(less_common=True)[:IDEAS]
    rare = {idea.idea for idea in less_common}
    common = [idea for idea in docket.ideas()[:IDEAS] if idea.idea not in rare]
    listed, comments = rare | {idea.idea for idea in common}, _chosen(docket.findings)
    parts = {
        "": _summary(docket),
        "Campaigns": _campaigns(docket, comments, listed),
        "The commonest ideas of campaigns": _ideas(common, _ON_WORDINGS),
        "Less common ideas": _ideas(list(less_common), "Those used mostly outside any campaign."),
        "Comments": _comments(docket, comments, listed),
    }
    if docket.boilerplate():
        parts["Ignored passages"] = _ignored(docket)
    parts["Baselines"] = _baselines(docket)
    return mailed_page(Page("What the comments say", dict(gather(parts))))


_ON_WORDINGS = (
    "An idea is a passage that several comments share. A wording can differ from its idea in "
    "meaning: read them before quoting a count. Exact uses are word for word; negated ones add "
    "or drop a word such as “not” or “oppose”."
)


def _summary(docket: Docket) -> Blocks:
    findings, ideas = docket.findings, docket.ideas()
    texts, (census, *warnings) = findings.texts, ideas.warnings
    share = float(findings.reused_words @ texts.weights) / max(texts.total_words, 1)
    yield Note(f"{census[0].upper()}{census[1:]}.")
    yield facts(
        {
            "words in reused passages": f"{share:.0%}",
            "ideas": len(ideas),
            "campaigns": findings.campaign_count,
            "comments in campaigns": int(
                texts.weights @ (findings.campaign_of_text != NO_CAMPAIGN)
            ),
        }
    )
    yield from caveats(warnings)


def _campaigns(docket: Docket, comments: list[Marked], listed: set[int]) -> Blocks:
    findings, charts, campaigns = docket.findings, _charts(docket), docket.campaigns()[:CAMPAIGNS]
    lead = f"The largest {len(campaigns)}, each with its most typical comment."
    yield Note(f"A campaign is a form letter that many sent. {lead}" if campaigns else "None.")
    for campaign, example in zip(campaigns, findings.typical_texts, strict=False):
        number = campaign.campaign
        blocks: list[Block] = []
        if number in charts:
            blocks.append(Custom("days.html", {"campaign": campaign, "chart": charts[number]}))
        blocks.append(_comment(_marked(findings, example), listed))
        own = [each for each in comments if each.campaign == number][:LINKED]
        links = with_commas(Link(each.id, f"#comment-{each.number}") for each in own)
        blocks.append(Sentence([Link("Some of its comments: "), *links], "aside"))
        yield Folded(_label(campaign), blocks, number <= OPEN_CAMPAIGNS, f"campaign-{number}")


def _label(campaign: Campaign) -> str:
    counts = [plural(campaign.comments, "comment"), f"{campaign.texts:,} distinct"]
    counts += [plural(campaign.submitters, "submitter")] if campaign.submitters else []
    counts.append(f"{campaign.reused_share:.0%} reused")
    return f"Campaign {campaign.campaign}: {', '.join(counts)}. Example: {campaign.example}"


def _to_campaign(number: int, text: str) -> Link:
    return Link(text, f"#campaign-{number}" if number <= CAMPAIGNS else "")


def _ideas(ideas: Sequence[Idea], lead: str) -> Blocks:
    def text(idea: Idea) -> Cell:
        wordings = [f"{count:,} × {words}" for words, count in idea.variants.items()]
        more = (plural(idea.wordings, "wording"), wordings) if idea.wordings > 1 else None
        return Cell([Link(idea.text)], None, more)

    def campaign(idea: Idea) -> Cell | None:
        number = idea.campaign
        return Cell([_to_campaign(number, str(number))], number) if number else None

    yield Note(lead, "aside")
    yield from table(
        ideas,
        "idea text comments exact negated campaign",
        None,
        cells={"text": text, "campaign": campaign},
        place=lambda _, idea: (f"idea-{idea.idea}", ""),
    )


def _comments(docket: Docket, comments: list[Marked], listed: set[int]) -> Blocks:
    yield Note(
        f"{len(comments):,} of the {len(docket.findings.texts):,} distinct texts: a random choice, "
        "and some from each campaign above.",
        "aside",
    )
    for each in comments:
        words = [Link(each.id, anchor=f"comment-{each.number}", kind="comment-id")]
        words.append(Link(f": {each.reused_share:.0%} reused"))
        if each.campaign:
            words += [Link(", "), _to_campaign(each.campaign, f"campaign {each.campaign}")]
        yield Sentence(words, "aside comment-head")
        yield _comment(each, listed)


def _comment(comment: Marked, listed: set[int]) -> Custom:
    return Custom("comment.html", {"comment": comment, "listed": listed})


def _ignored(docket: Docket) -> Blocks:
    yield Note("These were cut from the comments first, and count in no idea or campaign.", "aside")
    yield from table(list(docket.boilerplate()), "comments place text", None)


def _baselines(docket: Docket) -> Blocks:
    yield Note("For comparison, the sentences that comments most often share word for word:")
    yield from table(list(docket.sentences()[:SENTENCES]), "comments text", None)
    yield Note("And the largest topics that a standard topic model (LDA) finds:")
    yield from table(list(docket.topics()[:SENTENCES]), "share keywords", None)


def _chosen(findings: Findings) -> list[Marked]:
    shuffled = np.random.default_rng(0).permutation(len(findings.texts))
    campaigns = findings.campaign_of_text[shuffled]
    shown = range(min(findings.campaign_count, CAMPAIGNS))
    of_each = (shuffled[campaigns == number][:OF_EACH_CAMPAIGN] for number in shown)
    numbers = np.unique(np.concatenate([shuffled[:COMMENTS], *of_each]))
    return [_marked(findings, number) for number in numbers]


def _charts(docket: Docket) -> dict[int, Chart]:
    """By campaign. All run from the docket's first day to its last."""
    if not docket.has_dates:
        return {}
    days, parsed = docket.timeline(), datetime.date.fromisoformat
    first, last = min(day.date for day in days), max(day.date for day in days)
    span = (parsed(last) - parsed(first)).days + 1
    charts: dict[int, Chart] = {}
    for day in days:
        if day.campaign and day.campaign <= CAMPAIGNS:
            chart = charts.setdefault(day.campaign, Chart([], first, last, span))
            chart.bars.append(((parsed(day.date) - parsed(first)).days, day))
    return charts


def _marked(findings: Findings, number: int) -> Marked:
    pieces, room = [], MAX_CHARACTERS
    for piece in findings.pieces(number):
        if room > 0:
            pieces.append(piece._replace(text=piece.text[:room]))
        room -= len(piece.text)
    return Marked(
        int(number),
        findings.corpus.first_id(number),
        int(findings.campaign_of_text[number]) + 1,
        findings.reused_words[number] / findings.texts.lengths[number],
        pieces,
        max(-room, 0),
    )
