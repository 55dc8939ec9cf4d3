"""The picture of `graph --by`: chapters, parts or titles in the colours of their communities."""

from collections import defaultdict
from typing import Any

import networkx
import numpy
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from lawgit.analysis.level_graph import communities
from lawgit.views.axes import footnote, headline, legend_below, title_case
from lawgit.views.network_layout import (
    label_nodes,
    network_source,
    ordered_part,
    spring_layout,
    subject,
)
from lawgit.views.plotting import GREY, PALETTE, figure

MAX_NODES = 600  # Past this, only the largest are drawn.
_STYLES = [(colour, marker) for marker in "os" for colour in PALETTE[:7]]
_OTHERS = len(_STYLES) + 1  # Communities from this number on are drawn alike.
_KEY_WIDTH = 48
_INNER_PULL, _OUTER_PULL = 2, 0.3  # An edge within a community pulls harder, to keep it together.


def plot_communities(network: networkx.DiGraph) -> Figure:
    kind, nodes = network.graph["by"], network.nodes
    joined = sorted((n for n, degree in network.degree if degree), key=lambda n: -nodes[n]["words"])
    shown = ordered_part(network, joined[:MAX_NODES])
    shown = ordered_part(shown, [name for name, degree in shown.degree if degree])
    notes = [
        f"A mark is a {kind}, with an area by its words; a line stands for citations.",
        "A community is drawn together, and named for its largest member.",
        f"Modularity {network.graph['modularity']:.2f}.",
    ]
    if len(shown) < len(network):
        notes.append(f"Drawn: the {len(shown):,} largest with citations, of {len(network):,}.")
    with figure(10, 10.5) as drawing:
        axes = drawing.subplots()
        headline(axes, f"Communities of {kind}s in {subject(network)}")
        axes.set_axis_off()
        if shown:
            pulls = {
                (a, b): count**0.5
                * (_INNER_PULL if nodes[a]["community"] == nodes[b]["community"] else _OUTER_PULL)
                for a, b, count in shown.edges(data="count")
            }
            places = spring_layout(shown, pulls)
            _draw(axes, network, shown, places)
            label_nodes(axes, places, {name: _short(name, shown) for name in shown})
            legend_below(axes, 0, ncols=3, fontsize=8)
        footnote(drawing, notes, network_source(network))
    return drawing


def _draw(
    axes: Axes, whole: networkx.DiGraph, shown: networkx.DiGraph, places: dict[str, Any]
) -> None:
    counts = numpy.array([count for *_, count in shown.edges(data="count")])
    lines = [(places[source], places[target]) for source, target in shown.edges]
    faint = min(0.5, 6 / len(lines) ** 0.5)
    widths = 0.3 + 4 * (counts / counts.max()) ** 0.6
    axes.add_collection(LineCollection(lines, color="#555555", linewidths=widths, alpha=faint))
    most = max(words for _, words in shown.nodes(data="words")) or 1
    names = {row.community: row.community_name or "" for row in communities(whole)}
    members = defaultdict(list)
    for name, community in shown.nodes(data="community"):
        members[min(community, _OTHERS)].append(name)
    for number, own in sorted(members.items()):
        if number == _OTHERS:
            (colour, marker), label = (GREY, "o"), "Other communities"
        else:
            colour, marker = _STYLES[number - 1]
            label = f"{number} {title_case(names[number], _KEY_WIDTH)}"
        sizes = [12 + 1400 * shown.nodes[name]["words"] / most for name in own]
        x, y = numpy.array([places[name] for name in own]).T
        style: dict[str, Any] = {"color": colour, "marker": marker, "edgecolors": "white"}
        axes.scatter(x, y, sizes, linewidths=0.4, zorder=2, **style)
        axes.scatter([], [], 50, label=label, **style)


def _short(name: str, network: networkx.DiGraph) -> str:
    heading = network.nodes[name]["heading"]
    return title_case(heading, 28) if heading else name
