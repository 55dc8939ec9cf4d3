"""A docket on one page: its campaigns, its ideas, and comments with reused passages marked."""

import datetime
from typing import NamedTuple

import numpy as np

from lawgit.reuse.campaigns import NO_CAMPAIGN
from lawgit.reuse.docket import Docket
from lawgit.reuse.findings import Findings
from lawgit.reuse.results import CampaignDay, Piece
from lawgit.views.pages import render

CAMPAIGNS, IDEAS, SENTENCES, COMMENTS = 50, 200, 20, 200
MAX_CHARACTERS = 10_000  # Of one comment.


class Marked(NamedTuple):
    id: str
    campaign: int
    reused_share: float
    pieces: list[Piece]
    is_cut: bool


class Chart(NamedTuple):
    """A campaign's days, each with its place among the `span` days from `first` to `last`."""

    bars: list[tuple[int, CampaignDay]]
    first: str
    last: str
    span: int


def reuse_page(docket: Docket) -> str:
    """A docket's campaigns and ideas as a page, with the reused passages of comments marked."""
    findings, ideas, campaigns = docket.findings, docket.ideas(), docket.campaigns()
    texts = findings.texts
    less_common = docket.ideas(less_common=True)[:IDEAS]
    rare = {idea.idea for idea in less_common}
    common = [idea for idea in ideas[:IDEAS] if idea.idea not in rare]
    sample = np.sort(np.random.default_rng(0).permutation(len(texts))[:COMMENTS])
    examples = [_marked(findings, number) for number in findings.typical_texts[:CAMPAIGNS]]
    return render(
        "reuse.html",
        title="What the comments say",
        warnings=ideas.warnings[1:],
        census=ideas.warnings[0],
        reused_share=float(findings.reused_words @ texts.weights) / max(texts.total_words, 1),
        in_campaigns=int(texts.weights @ (findings.campaign_of_text != NO_CAMPAIGN)),
        idea_count=len(ideas),
        campaign_count=len(campaigns),
        campaigns=list(zip(campaigns, examples, strict=False)),
        charts=_charts(docket),
        boilerplate=docket.boilerplate(),
        common=common,
        less_common=less_common,
        listed={idea.idea for idea in common} | rare,
        comments=[_marked(findings, number) for number in sample],
        text_count=len(texts),
        sentences=docket.sentences()[:SENTENCES],
        topics=docket.topics()[:SENTENCES],
    )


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
        findings.corpus.first_id(number),
        int(findings.campaign_of_text[number]) + 1,
        findings.reused_words[number] / findings.texts.lengths[number],
        pieces,
        room < 0,
    )
