"""A docket as a map of topic clusters (the thesis's Figure 5-3), with its campaigns over time."""

import datetime
from collections.abc import Sequence
from itertools import combinations

import networkx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, DateFormatter, DayLocator, date2num
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch, Wedge
from matplotlib.patheffects import withStroke

from lawgit.errors import LawgitError
from lawgit.reuse.arrays import Floats
from lawgit.reuse.clusters import Cluster
from lawgit.reuse.docket import Docket
from lawgit.reuse.results import Campaign, CampaignDay
from lawgit.rows import abridged, plural
from lawgit.views.axes import QUIET, count_axis, footnote, headline
from lawgit.views.formats import printable
from lawgit.views.plotting import PALETTE, figure

COLOURS = PALETTE[:5]  # For the largest campaigns.
OTHER_CAMPAIGNS, NO_CAMPAIGN = "#707070", "#DCDCDC"
LABEL_WORDS, LABEL_POINTS, OPENING_CHARACTERS = 3, 8.5, 36
MAX_BARS = 150  # A longer docket is drawn by the week, or in longer steps.
# How the warnings start that bear on reading the picture.
CAVEATS = "clusters are estimated", "comments dated by their posting", "comments with no date"
# In inches, which are the map's units too.
WIDTH, MAP_HEIGHT, TIME_HEIGHT = 9, 5.6, 2.3
MAX_RADIUS, MIN_RADIUS, CIRCLES_AREA = 0.7, 0.04, 5.5
LETTER_WIDTH, LABEL_HEIGHT, GAP = 0.066, 0.32, 0.08


def plot_docket(docket: Docket) -> Figure:
    """The map of `docket.clusters()` and, where comments have dates, `docket.timeline()`."""
    clusters, campaigns = docket.clusters(), docket.campaigns()
    if not clusters:
        raise LawgitError("the comments share too few words to be drawn as clusters.")
    days = list(docket.timeline()) if docket.has_dates else []
    heights = [MAP_HEIGHT + 1, TIME_HEIGHT] if days else [MAP_HEIGHT + 1]
    with figure(WIDTH, sum(heights) + 0.6) as drawing:
        panels = drawing.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
        axes = panels[0].subplots()
        comments = round(docket.corpus.texts.weights.sum())
        title = f"{plural(comments, 'comment')} with text, clustered by topic"
        panels[0].suptitle(title, x=0.01, ha="left", fontweight="bold")
        _draw_map(axes, clusters)
        if campaigns:
            keys = _keys(campaigns)
            panels[0].legend(handles=keys, loc="outside lower center", ncols=2, fontsize=8.5)
        if days:
            _draw_days(panels[1].subplots(), days)
        notes = [
            "Each circle is a k-means cluster of LDA topic mixtures, labelled with its typical",
            "words and its number of comments, which sets its area. Lines join it to the five",
            "most alike.",
            "Colour marks its largest campaign." if campaigns else "No campaign was found.",
        ]
        caveats = [text for text in clusters.warnings if text.startswith(CAVEATS)]
        notes += [f"{text[0].upper()}{text[1:]}." for text in caveats]
        footnote(drawing, notes, abridged(printable(docket.source), 80))
    return drawing


def _colour(campaign: int | None) -> str:
    if campaign is None:
        return NO_CAMPAIGN
    return COLOURS[campaign - 1] if campaign <= len(COLOURS) else OTHER_CAMPAIGNS


def _keys(campaigns: Sequence[Campaign]) -> list[Patch]:
    keys = [
        Patch(color=colour, label=f"Campaign {row.campaign} ({row.comments:,}): “{_opening(row)}”")
        for row, colour in zip(campaigns, COLOURS, strict=False)
    ]
    return [
        *keys,
        *([Patch(color=OTHER_CAMPAIGNS, label="Other campaigns")] if len(campaigns) > 1 else []),
        Patch(color=NO_CAMPAIGN, label="No campaign"),
    ]


def _opening(campaign: Campaign) -> str:
    return abridged(printable(campaign.text[:200]), OPENING_CHARACTERS)


def _draw_map(axes: Axes, clusters: Sequence[Cluster]) -> None:
    sizes = np.array([cluster.comments for cluster in clusters], float)
    scale = min(MAX_RADIUS / sizes.max() ** 0.5, (CIRCLES_AREA / np.pi / sizes.sum()) ** 0.5)
    radii = np.maximum(scale * np.sqrt(sizes), MIN_RADIUS)
    labels = [_label(cluster) for cluster in clusters]
    graph = networkx.Graph()
    graph.add_nodes_from(range(len(clusters)))
    graph.add_weighted_edges_from(
        (cluster.cluster - 1, other - 1, likeness)
        for cluster in clusters
        for other, likeness in cluster.nearest.items()
    )
    places = _layout(graph, radii, labels)
    for first, second, likeness in graph.edges(data="weight"):
        line = places[[first, second]].T
        axes.plot(*line, color="#BBBBBB", linewidth=0.3 + 2 * likeness, alpha=0.6, zorder=1)
    halo = [withStroke(linewidth=3, foreground="white")]
    for cluster, (x, y), radius, label in zip(clusters, places, radii, labels, strict=True):
        axes.add_patch(Circle((x, y), radius, color=NO_CAMPAIGN, zorder=2))
        for comments, colour in (
            (cluster.in_campaigns, OTHER_CAMPAIGNS),
            (cluster.in_campaign, _colour(cluster.campaign)),
        ):
            if comments:
                start = 90 - 360 * comments / cluster.comments
                axes.add_patch(Wedge((x, y), radius, start, 90, facecolor=colour, zorder=3))
        axes.add_patch(Circle((x, y), radius, fill=False, color=QUIET, linewidth=0.5, zorder=4))
        under = x, y - radius - 0.03
        axes.text(*under, label, ha="center", va="top", size=LABEL_POINTS, path_effects=halo)
    axes.set(xlim=(-WIDTH / 2, WIDTH / 2), ylim=(-MAP_HEIGHT / 2, MAP_HEIGHT / 2), aspect="equal")
    axes.set_axis_off()


def _label(cluster: Cluster) -> str:
    words = [printable(word)[:16] for word in cluster.keywords[:LABEL_WORDS]]
    lines = ", ".join(words[:2]), " ".join([*words[2:], f"({cluster.comments:,})"])
    return ("," * (len(words) > 2) + "\n").join(lines)


def _layout(graph: networkx.Graph, radii: Floats, labels: Sequence[str]) -> Floats:
    """A force layout, whose nodes are then pushed apart until no circle or label meets another."""
    letters = np.array([max(map(len, label.split("\n"))) for label in labels])
    # Half the width and height of the box around each circle and its label.
    widths = np.maximum(radii, letters * LETTER_WIDTH / 2)
    boxes = np.column_stack((widths, radii + LABEL_HEIGHT / 2)) + GAP
    room = np.array([WIDTH, MAP_HEIGHT]) / 2 - boxes
    places = np.array(list(networkx.spring_layout(graph, iterations=200, seed=0).values()))
    places -= (places.max(axis=0) + places.min(axis=0)) / 2
    places *= room.mean(axis=0) / np.maximum(np.abs(places).max(axis=0), 1e-9)
    for attempt in range(600):
        is_clear = True
        for a, b in combinations(range(len(places)), 2):
            apart = places[a] - places[b]
            overlap = boxes[a] + boxes[b] - np.abs(apart)
            if overlap.min() > 0:
                # Boxes that are jammed against the frame get out the other way.
                axis = int(overlap.argmin()) if attempt % 40 < 39 else int(overlap.argmax())
                push = np.copysign(overlap[axis] / 2 + 0.01, apart[axis])
                places[a, axis] += push
                places[b, axis] -= push
                is_clear = False
        places = np.clip(places, -room, room)
        if is_clear:
            break
    centres: Floats = places + [0, LABEL_HEIGHT / 2]
    return centres


def _draw_days(axes: Axes, days: Sequence[CampaignDay]) -> None:
    """Stacked bars of the campaigns' comments; the rest only where there is no campaign."""
    in_campaigns = [day for day in days if day.campaign]
    dates = [datetime.date.fromisoformat(day.date) for day in days]
    first, span = min(dates), (max(dates) - min(dates)).days + 1
    step = 1 if span <= MAX_BARS else 7 if span <= 7 * MAX_BARS else -(-span // MAX_BARS)
    stacks = {
        colour: np.zeros(-(-span // step)) for colour in (*COLOURS, OTHER_CAMPAIGNS, NO_CAMPAIGN)
    }
    for day, date in zip(days, dates, strict=True):
        if day.campaign or not in_campaigns:
            stacks[_colour(day.campaign)][(date - first).days // step] += day.comments
    below = np.zeros(len(stacks[NO_CAMPAIGN]))
    origin = date2num(first)  # type: ignore[no-untyped-call]
    middles = origin + step * np.arange(len(below)) + (step - 1) / 2
    for colour, heights in stacks.items():
        axes.bar(middles, heights, 0.85 * step, below, color=colour)
        below = below + heights
    headline(axes, "Campaigns over time" if in_campaigns else "Comments over time")
    count_axis(axes, {1: "comments a day", 7: "comments a week"}.get(step, f"in {step} days"))
    axes.set_ylim(top=1.05 * below.max())
    axes.set_xlim(middles[0] - 2 * step, middles[-1] + 2 * step)
    locator = DayLocator() if span < 5 else AutoDateLocator()  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(DateFormatter("%b %d\n%Y"))  # type: ignore[no-untyped-call]
