"""What the pictures of networks share: where nodes go, their labels, and the caption."""

import re
from typing import Any

import networkx
import numpy
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from lawgit.views.axes import code_source, year_of
from lawgit.views.formats import printable

_LABELS = 25
_STEPS = 120


def subject(network: networkx.DiGraph) -> str:
    """`title 12, 2026`."""
    about = network.graph
    name = re.sub(r"^title(?=\d)", "title ", about["name"])
    return f"{name}, {year_of(about['edition'], about.get('date', about['edition']))}"


def network_source(network: networkx.DiGraph) -> str:
    about = network.graph
    codes = {"CFR" in title for _, title in network.nodes(data="title")}
    if len(codes) > 1:
        return f"United States Code and Code of Federal Regulations, at {about['edition']}"
    return code_source(any(codes), [(about["edition"], about.get("date", about["edition"]))])


def ordered_part(network: networkx.DiGraph, names: list[str]) -> networkx.DiGraph:
    """Unlike `subgraph`, it keeps the order of `names`, so a picture is the same at every run."""
    part = networkx.DiGraph()
    part.add_nodes_from((name, network.nodes[name]) for name in names)
    part.add_edges_from([e for e in network.out_edges(names, data=True) if e[1] in part])
    return part


def spring_layout(
    network: networkx.DiGraph, pulls: dict[tuple[str, str], float] | None = None
) -> dict[str, Any]:
    """Springs, with a pull to the centre that keeps small components near the large one.

    `pulls` gives the strength of each edge, where they differ.
    """
    count = len(network)
    networkx.set_edge_attributes(network, pulls or 1, "pull")
    ties = networkx.to_scipy_sparse_array(network, dtype=numpy.float32, weight="pull")
    ties = (ties + ties.T).tocoo()
    degree = numpy.maximum(numpy.bincount(ties.row, minlength=count), 1)
    strength = (degree[ties.row] * degree[ties.col]) ** -0.25  # Or hubs draw everything to them.
    strength = strength * ties.data if pulls else strength
    places = numpy.random.default_rng(0).normal(size=(count, 2)).astype(numpy.float32) * count**0.5
    for reach in numpy.geomspace(count**0.5, 0.05, _STEPS):
        x, y = places.T
        push = 1 / (numpy.subtract.outer(x, x) ** 2 + numpy.subtract.outer(y, y) ** 2 + 0.01)
        force = places * push.sum(axis=1, keepdims=True) - push @ places - places
        numpy.add.at(force, ties.row, 4 * strength[:, None] * (places[ties.col] - places[ties.row]))
        size = numpy.linalg.norm(force, axis=1, keepdims=True) + 1e-9
        places += force / size * numpy.minimum(size / 4, reach)
    return dict(zip(network, places, strict=True))


def label_nodes(axes: Axes, places: dict[str, Any], labels: dict[str, str]) -> None:
    """The first labels, as far as they do not overlap."""
    span = numpy.ptp(list(places.values()), axis=0)
    wanted = len(labels) if len(labels) <= 4 * _LABELS else _LABELS
    taken: list[tuple[Any, int]] = []
    for name, label in list(labels.items())[: 4 * _LABELS]:
        rooms = ((at, span * (0.004 * (len(label) + length) + 0.01, 0.025)) for at, length in taken)
        if len(taken) < wanted and all(
            (abs(places[name] - at) >= room).any() for at, room in rooms
        ):
            taken.append((places[name], len(label)))
            axes.annotate(
                printable(label),
                places[name],
                (0, 6),
                textcoords="offset points",
                ha="center",
                fontsize=9,
                path_effects=[withStroke(linewidth=3, foreground="white")],
            )
