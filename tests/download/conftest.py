import time
from types import SimpleNamespace

import pytest
from invented import BECAME_LAW, bill_body, bill_xml, billstatus, law_page, section, uslm
from mirror import CURRENT, Mirror

from lawgit.download import client


@pytest.fixture
def waits(monkeypatch):
    """What the client would have slept."""
    slept = []
    monkeypatch.setattr(
        client, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: 0, time=time.time)
    )
    return slept


@pytest.fixture
def site(request, monkeypatch, repo_path, tmp_path, waits):
    """Three release points and a bill that became law. A test may ask for another layout."""
    mirror = Mirror(getattr(request, "param", CURRENT))
    lamps = [uslm(section(1, f"Lamps {verb}.", title=98), title=98) for verb in ("burn", "glow")]
    ponds = [uslm(section(1, text)) for text in ("Ponds freeze.", "A whistleblower may skate.")]
    mirror.add_release("199-1", "2185-02-01", {"98": lamps[0], "99": ponds[0]}, "98, 99")
    mirror.add_release("199-5", "2185-08-01", {"98": lamps[1], "99": ponds[0]}, "98")
    mirror.add_release("200-9", "2187-03-01", {"98": lamps[1], "99": ponds[1]}, "99")
    mirror.add_bulk(
        "BILLSTATUS/200/hr", {"BILLSTATUS-200hr7.xml": billstatus("ih", more=BECAME_LAW).encode()}
    )
    mirror.add_package("BILLS-200hr7ih", "xml", bill_xml(bill_body("Rest.")).encode())
    mirror.add_package("PLAW-200publ3", "html", law_page().encode())
    monkeypatch.setenv("LAWGIT_MIRROR", mirror.url)
    monkeypatch.setenv("LAWGIT_REPO", str(repo_path))
    monkeypatch.chdir(tmp_path)
    yield mirror
    mirror.close()
