import shutil
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

import lxml.html
import pytest
from serving import serving

from lawgit.web.messages import Asked
from lawgit.web.replies import reply_to

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")


class Got(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def page(self):
        return lxml.html.fromstring(self.body.decode())

    @property
    def text(self):
        return " ".join(self.page.find(".//main").text_content().split())

    def links(self, within="//main"):
        """By their words, where they first lead."""
        return {a.text_content(): a.get("href") for a in reversed(self.page.xpath(f"{within}//a"))}


@pytest.fixture
def get(demo):
    """The reply to an address, made in this process: by default, from the demo."""

    def reply(address, repo=demo):
        parts = urlsplit(address)
        asked = Asked(unquote(parts.path), tuple(parse_qsl(parts.query)))
        status, _, body, headers = reply_to(asked, lambda: repo, lambda preview: None)
        return Got(status, body, dict(headers))

    return reply


@pytest.fixture(scope="module")
def server(demo_path):
    with serving(demo_path) as started:
        yield started


@pytest.fixture
def own_copy(demo_path, repo_path):
    """The demo without its caches, for a test that changes it or wants them cold."""
    return shutil.copytree(demo_path, repo_path, ignore=shutil.ignore_patterns("derived.*"))


@pytest.fixture
def audit():
    """What is wrong with an open page: it is too wide, or axe-core finds a serious fault."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: `make tools` gets it with npm")

    def faults(page):
        page.wait_for_selector("footer")
        page.evaluate(AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        return serious + ["too wide"] * page.evaluate(
            "document.documentElement.scrollWidth > innerWidth"
        )

    return faults
