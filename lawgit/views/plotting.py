"""What every plot shares: the file types, the look, and a colour-blind safe palette."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

# Okabe and Ito's colours.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#F0E442", "#000000")
GREY = "#B0B0B0"
STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "savefig.dpi": 150,
    "text.parse_math": False,  # A dollar sign in a label is a dollar sign.
}


@contextmanager
def figure(path: str | os.PathLike[str], width: float = 9, height: float = 5.5) -> Iterator[Figure]:
    """A figure to draw on, saved when the block ends. Sizes are in inches."""
    with matplotlib.rc_context(STYLE):
        drawing = Figure(figsize=(width, height), layout="constrained")
        yield drawing
        drawing.savefig(path)
