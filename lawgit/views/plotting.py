"""What every plot shares: the look, and a colour-blind safe palette."""

import io
import math
import threading
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from lawgit.errors import LawgitError

# Okabe and Ito's colours.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#F0E442", "#000000")
GREY = "#B0B0B0"
STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,  # A dollar sign in a label is a dollar sign.
}
_STYLE_IN_USE = threading.Lock()  # matplotlib has one set of settings for all threads.


class _Shown(Figure):
    """A notebook shows it even where pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        return png(self)


@contextmanager
def figure(width: float = 9, height: float = 5.5) -> Iterator[Figure]:
    """A figure, which is drawn on in lawgit's style inside the block. Sizes are in inches."""
    with _STYLE_IN_USE, matplotlib.rc_context(STYLE):
        yield _Shown(figsize=(width, height), dpi=150, layout="constrained")


def panel_grid(panels: int) -> tuple[int, int]:
    """The rows and columns for panels that stand two abreast."""
    across = min(panels, 2)
    return math.ceil(panels / across), across


def require_rows(rows: Sized) -> None:
    if not len(rows):
        raise LawgitError("there are no rows to plot.")


def png(drawing: Figure) -> bytes:
    file = io.BytesIO()
    drawing.savefig(file, format="png")
    return file.getvalue()
