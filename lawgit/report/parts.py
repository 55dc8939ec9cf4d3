"""What a report is made of, beside the blocks of any page."""

from base64 import b64encode
from typing import NamedTuple

from matplotlib.figure import Figure

from lawgit.views.html.blocks import Blocks, Picture
from lawgit.views.plotting import png


class Report(NamedTuple):
    """The parts, by heading, are worked out only as they are read."""

    title: str
    subtitle: str
    parts: dict[str, Blocks]


def picture(description: str, drawing: Figure) -> Picture:
    return Picture(description, b64encode(png(drawing)).decode())
