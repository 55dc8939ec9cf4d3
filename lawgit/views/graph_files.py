"""A citation graph as GraphML, GEXF, DOT or CSV."""

import csv
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx

from lawgit.errors import LawgitError
from lawgit.views.formats import spreadsheet_cell


def write_graph(network: networkx.DiGraph, path: str | os.PathLike[str]) -> None:
    """What `citation_graph` returns, as a .graphml, .gexf, .dot or .csv file."""
    graph_writer(Path(path))(network)


def graph_writer(path: Path) -> Callable[[networkx.DiGraph], None]:
    """The writer for a file's extension, so that a wrong one can be refused before the work."""
    writers = {".graphml": _graphml, ".gexf": _gexf, ".dot": _dot, ".gv": _dot, ".csv": _csv}
    if path.suffix.lower() not in writers:
        raise LawgitError(f"{path}: a graph's name must end in .graphml, .gexf, .dot or .csv.")
    return partial(writers[path.suffix.lower()], path)


def _graphml(path: Path, network: networkx.DiGraph) -> None:
    plain = networkx.restricted_view(network, [], [])
    plain.graph = {k: v for k, v in network.graph.items() if k != "warnings"}  # It takes no lists.
    networkx.write_graphml(plain, path)


def _gexf(path: Path, network: networkx.DiGraph) -> None:
    networkx.write_gexf(network, path)


def _dot(path: Path, network: networkx.DiGraph) -> None:
    def quoted(value: object) -> str:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def listed(details: dict[str, object]) -> str:
        return ", ".join(f"{key}={quoted(value)}" for key, value in details.items())

    lines = [f"digraph {quoted(network.graph['name'])} {{"]
    lines += [f"  {quoted(name)} [{listed(details)}];" for name, details in network.nodes.items()]
    lines += [
        f"  {quoted(source)} -> {quoted(target)} [{listed(details)}];"
        for (source, target), details in network.edges.items()
    ]
    path.write_text("\n".join([*lines, "}\n"]), encoding="utf-8")


def _csv(path: Path, network: networkx.DiGraph) -> None:
    columns = ["count"] if "by" in network.graph else ["count", "provision", "text"]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("source", "target", *columns))
        writer.writerows(
            map(spreadsheet_cell, (*ends, *(details[column] for column in columns)))
            for ends, details in network.edges.items()
        )
