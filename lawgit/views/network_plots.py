"""Pictures of the citation graph: a network with its core marked, and the titles' cores."""

from collections.abc import Sequence
from string import capwords
from textwrap import shorten
from typing import Any

import networkx
import numpy
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from lawgit.analysis.network import TitleCore
from lawgit.views.plotting import GREY, PALETTE, figure

MAX_NODES = 2500  # Past this, only the most cited are drawn.
_LABELS = 25
_MAX_ARROWS = 150
_STEPS = 120
_CORE, _PERIPHERY = PALETTE[3], PALETTE[0]


def plot_network(network: networkx.DiGraph) -> Figure:
    """Draws what `citation_graph` returns. Sections that no citation joins are only counted."""
    with figure(10, 10) as drawing:
        axes = drawing.subplots()
        in_core = {name for name, is_in in network.nodes(data="core") if is_in}
        joined = [name for name, degree in network.degree if degree]
        joined.sort(key=lambda name: (name not in in_core, -network.in_degree[name]))
        shown = _part(network, joined[:MAX_NODES])
        caption = f"{len(in_core):,} of {len(network):,} sections form the core"
        if len(joined) > MAX_NODES:
            caption += f"; only {MAX_NODES:,} are drawn, the core and the most cited first"
        elif alone := len(network) - len(joined):
            caption += f"; {alone:,} with no citation in or out are not drawn"
        name, edition = network.graph["name"], network.graph["edition"]
        axes.set_title(f"The network of {name} at {edition}\n{caption}")
        axes.set_axis_off()
        if shown:
            places = _layout(shown)
            _draw(axes, shown, places, in_core)
            _label(axes, shown, places)
            drawing.legend(loc="outside lower center", ncols=2, title="Larger: cited more often")
    return drawing


def plot_title_cores(titles: Sequence[TitleCore]) -> Figure:
    """A bar for each row of `title_cores`: the title's sections, and those of its core."""
    with figure(9, 1.5 + 0.2 * len(titles)) as drawing:
        axes = drawing.subplots()
        names = [
            f"{title.title}  {shorten(capwords(title.heading), 45, placeholder='…')}"
            for title in titles
        ]
        axes.barh(names, [title.sections for title in titles], color=GREY, label="All sections")
        bars = axes.barh(names, [title.size for title in titles], color=_CORE, label="The core")
        axes.bar_label(bars, fmt="{:,.0f}", padding=2, fontsize=7)
        axes.set(title="The core of each title", xlabel="Sections", ylim=(len(titles), -1))
        axes.tick_params(axis="y", labelsize=8)
        axes.legend(loc="lower right")
    return drawing


def _part(network: networkx.DiGraph, names: list[str]) -> networkx.DiGraph:
    """Unlike `subgraph`, it keeps the order of `names`, so a picture is the same at every run."""
    part = networkx.DiGraph()
    part.add_nodes_from((name, network.nodes[name]) for name in names)
    part.add_edges_from([edge for edge in network.out_edges(names) if edge[1] in part])
    return part


def _layout(network: networkx.DiGraph) -> dict[str, Any]:
    """Springs, with a pull to the centre that keeps small components near the large one."""
    count = len(network)
    ties = networkx.to_scipy_sparse_array(network, dtype=numpy.float32)
    ties = (ties + ties.T).tocoo()
    degree = numpy.maximum(numpy.bincount(ties.row, minlength=count), 1)
    strength = (degree[ties.row] * degree[ties.col]) ** -0.25  # Or hubs draw everything to them.
    places = numpy.random.default_rng(0).normal(size=(count, 2)).astype(numpy.float32) * count**0.5
    for reach in numpy.geomspace(count**0.5, 0.05, _STEPS):
        x, y = places.T
        push = 1 / (numpy.subtract.outer(x, x) ** 2 + numpy.subtract.outer(y, y) ** 2 + 0.01)
        force = places * push.sum(axis=1, keepdims=True) - push @ places - places
        numpy.add.at(force, ties.row, 4 * strength[:, None] * (places[ties.col] - places[ties.row]))
        size = numpy.linalg.norm(force, axis=1, keepdims=True) + 1e-9
        places += force / size * numpy.minimum(size / 4, reach)
    return dict(zip(network, places, strict=True))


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


def _label(axes: Axes, network: networkx.DiGraph, places: dict[str, Any]) -> None:
    """The most cited sections, as far as their names do not overlap."""
    is_one_title = len({title for _, title in network.nodes(data="title")}) == 1
    room = numpy.ptp(list(places.values()), axis=0) * (0.06 if is_one_title else 0.12, 0.025)
    wanted = len(network) if len(network) <= 4 * _LABELS else _LABELS
    taken: list[Any] = []
    for name in sorted(network, key=lambda name: -network.in_degree[name])[: 4 * _LABELS]:
        if len(taken) < wanted and all((abs(places[name] - at) >= room).any() for at in taken):
            taken.append(places[name])
            axes.annotate(
                f"§ {name.split(' ', 2)[-1]}" if is_one_title else name,
                places[name],
                (0, 6),
                textcoords="offset points",
                ha="center",
                fontsize=9,
                path_effects=[withStroke(linewidth=3, foreground="white")],
            )
