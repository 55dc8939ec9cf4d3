"""From a page to its HTML, which needs no other file."""

import re
from collections.abc import Callable

from markupsafe import Markup

from lawgit.views.html.blocks import Custom, Page, Redlines, Table, Text
from lawgit.views.html.key import key_of
from lawgit.views.html.shell import asset, render, shell


def mailed_page(page: Page) -> str:
    """A file that stands alone: its links lead only to places in it."""
    return framed("base.html", page, _within(page), is_served=False)


def framed(
    template: str, page: Page, href: Callable[[str], str], is_served: bool, **values: object
) -> str:
    """`href` gives the link for an address, or nothing if there is none."""
    body = render("parts.html", page=page, href=href, is_served=is_served)
    custom = (
        name for block in page.blocks() if isinstance(block, Custom) for name in block.scripts
    )
    script = "".join(map(asset, dict.fromkeys(["page.js", *custom])))
    return render(
        template,
        page=page,
        body=Markup(body),
        key=key_of(page, body),
        **shell(script),
        **values,
    )


def _within(page: Page) -> Callable[[str], str]:
    anchors: dict[str, str] = {}
    for block in page.blocks():
        if isinstance(block, Text) and block.address:
            for line in (line for _, lines in block.runs for line in lines if line.anchor):
                anchors[f"{_timeless(block.address)}#{line.anchor}"] = line.anchor
        elif isinstance(block, Table | Redlines):
            for each in block.rows if isinstance(block, Table) else block.items:
                if each.address:
                    anchors.setdefault(_timeless(each.address), each.anchor)

    def href(address: str) -> str:
        if address.startswith("#"):
            return address
        place = _timeless(address)
        anchor = anchors.get(place) or anchors.get(place.partition("#")[0])
        return f"#{anchor}" if anchor else ""

    return href


def _timeless(address: str) -> str:
    return re.sub(r"[?&]at=[^&#]*", "", address)
