"""What a report is made of, beside the blocks of any page."""

from __future__ import annotations

from base64 import b64encode
from typing import TYPE_CHECKING, NamedTuple

from lawgit.views.html.blocks import Blocks, Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Report(NamedTuple):
    """The parts, by heading, are worked out only as they are read."""

    title: str
    subtitle: str
    parts: dict[str, Blocks]


def picture(description: str, drawing: Figure) -> Picture:
    from lawgit.views.plotting import png

    return Picture(description, b64encode(png(drawing)).decode())
