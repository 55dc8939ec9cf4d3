"""Pictures of the citation graph: a network with its core marked, and the titles' cores."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import networkx
import numpy
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from lawgit.analysis.network import TitleCore
from lawgit.views.axes import code_source, footnote, headline, legend_below, title_case
from lawgit.views.community_plots import plot_communities
from lawgit.views.network_layout import (
    label_nodes,
    network_source,
    ordered_part,
    spring_layout,
    subject,
)
from lawgit.views.plotting import GREY, PALETTE, figure

MAX_NODES = 2500  # Past this, only the most cited are drawn.
_MAX_ARROWS = 150
_CORE, _PERIPHERY = PALETTE[3], PALETTE[0]


def plot_network(network: networkx.DiGraph) -> Figure:
    """Draws what `citation_graph` returns. Sections that no citation joins are only counted."""
    if "by" in network.graph:
        return plot_communities(network)
    with figure(10, 10) as drawing:
        axes = drawing.subplots()
        in_core = {name for name, is_in in network.nodes(data="core") if is_in}
        joined = [name for name, degree in network.degree if degree]
        joined.sort(key=lambda name: (name not in in_core, -network.in_degree[name]))
        shown = ordered_part(network, joined[:MAX_NODES])
        caption = f"{len(in_core):,} of {len(network):,} sections form the core"
        if len(joined) > MAX_NODES:
            caption += f"; only {MAX_NODES:,} are drawn, the core and the most cited first"
        elif alone := len(network) - len(joined):
            caption += f"; {alone:,} with no citation in or out are not drawn"
        headline(axes, f"The network of {subject(network)}")
        axes.set_axis_off()
        if shown:
            places = spring_layout(shown)
            _draw(axes, shown, places, in_core)
            label_nodes(axes, places, _labels(shown))
            legend_below(axes, 0, ncols=2, title="Larger: cited more often")
        footnote(drawing, [f"{caption}."], network_source(network))
    return drawing


def plot_title_cores(titles: Sequence[TitleCore]) -> Figure:
    """A bar for each row of `title_cores`: the title's sections, and those of its core."""
    with figure(9, 1.8 + 0.2 * len(titles)) as drawing:
        axes = drawing.subplots()
        names = [f"{title.title}  {title_case(title.heading, 45)}" for title in titles]
        axes.barh(names, [title.sections for title in titles], color=GREY, label="All sections")
        bars = axes.barh(names, [title.size for title in titles], color=_CORE, label="The core")
        axes.bar_label(bars, fmt="{:,.0f}", padding=2, fontsize=7)
        axes.set(xlabel="sections", ylim=(len(titles), -1))
        headline(axes, "The core of each title")
        axes.tick_params(axis="y", labelsize=8)
        axes.legend(loc="lower right")
        editions = Counter(title.observed for title in titles).most_common(1)
        is_regulation = any("CFR" in title.title for title in titles)
        footnote(drawing, [], code_source(is_regulation, [(label, label) for label, _ in editions]))
    return drawing


def _draw(axes: Axes, network: networkx.DiGraph, places: dict[str, Any], core: set[str]) -> None:
    if network.number_of_edges() <= _MAX_ARROWS:
        for source, target in network.edges:
            arrow = {"arrowstyle": "->", "color": "#777777", "shrinkA": 5, "shrinkB": 7}
            axes.annotate("", places[target], places[source], arrowprops=arrow, zorder=1)
    else:
        lines = [(places[source], places[target]) for source, target in network.edges]
        faint = min(0.5, 12 / len(lines) ** 0.5)
        axes.add_collection(LineCollection(lines, color="#555555", linewidth=0.35, alpha=faint))
    scale = min(40, 400 / len(network) ** 0.5)
    for label, colour, marker, names in (
        ("Periphery", _PERIPHERY, "s", [name for name in network if name not in core]),
        ("Core", _CORE, "o", [name for name in network if name in core]),
    ):
        if names:
            x, y = numpy.array([places[name] for name in names]).T
            sizes = [scale * (1 + network.in_degree[name]) ** 0.6 for name in names]
            style: dict[str, Any] = {"edgecolors": "white", "linewidths": 0.3, "zorder": 2}
            axes.scatter(x, y, sizes, color=colour, marker=marker, label=label, **style)


def _labels(network: networkx.DiGraph) -> dict[str, str]:
    """The most cited first."""
    is_one_title = len({title for _, title in network.nodes(data="title")}) == 1
    names = sorted(network, key=lambda name: -network.in_degree[name])
    return {name: f"§ {name.split(' ', 2)[-1]}" if is_one_title else name for name in names}
