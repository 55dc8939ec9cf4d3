"""The official sites as they were recorded: their saved pages, and the README against them."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from mirror import Mirror

import lawgit

pytestmark = pytest.mark.corpus
ROOT = Path(__file__).parent.parent.parent


def test_every_saved_page_is_read_or_refused_by_name(corpus, cli, repo_path):
    files = [f for f in (corpus / "sites/pages").rglob("*.*") if f.parent.name != "manifests"]
    results = {file.name: cli("-C", repo_path, "import", file) for file in files}
    refused = {name: result.err for name, result in results.items() if result.code}
    assert refused.keys() == {"error-page-head.html", "page_not_found.html"}
    assert all(name in message for name, message in refused.items())
    repo = lawgit.Repository(repo_path)
    assert [row.section for row in lawgit.show(repo, "119hr6028")] == ["", *map(str, range(1, 12))]
    assert lawgit.log(repo, "title26a")[0].words > 70_000
    dates = {point.label: point.date for point in repo.catalog().release_points}
    assert (dates["115-40u1"], dates["119-134"]) == ("2017-07-01", "2026-10-20")


def test_the_readme_from_nothing_to_its_answers(corpus, cli, monkeypatch):
    """The corpus's newest edition stands in for the one that the saved page names."""
    mirror = Mirror()
    for page in ("download.html", "priorreleasepoints.html"):
        mirror.files[f"/{page}"] = (corpus / "sites/pages/olrc-2026-10" / page).read_bytes()
    titles = [corpus / f"code/uslm/119-100/usc{n}.xml" for n in ("06", "12", "31")]
    mirror.add_zips("119-134", {file.stem[3:]: file.read_bytes() for file in titles})
    for title in ("06", "31"):
        page = (corpus / f"code/annual/1994/1994usc{title}.htm").read_bytes()
        mirror.add_package(f"USCODE-1994-title{int(title)}", "html", page)
    law = (corpus / "bills/laws/PLAW-111publ148.escaped.txt").read_bytes()
    mirror.add_package("PLAW-111publ148", "html", b"<html><body><pre>%s</pre></body></html>" % law)
    monkeypatch.setenv("LAWGIT_MIRROR", mirror.url)
    first_block = (ROOT / "README.md").read_text(encoding="utf-8").split("```sh\n")[1]
    lines = re.findall(r"(?m)^lawgit (.*)", first_block.partition("```")[0])
    results = [cli(*shlex.split(line, comments=True), "--json") for line in lines]
    mirror.close()
    assert [result.code for result in results] == [0] * len(lines)
    log, blame, complexity = (result.rows for result in results[-3:])
    assert (log[0]["edition"], log[0]["date"]) == ("119-134", "2026-10-20")
    assert (blame[0]["section"], blame[0]["edition"]) == ("31 USC 5328", "1994")
    assert complexity[0]["conditionals"] == 1997


def test_the_words_of_the_sources_are_stored(corpus):
    """What may be missing is a footnote's mark whose footnote is gone."""
    compare = runpy.run_path(str(ROOT / "benchmarks/fidelity.py"))["compare"]
    for pattern in (
        "code/uslm/119-100/usc2[1-6].xml",
        "code/annual/1994/*21.htm",
        "bills/119/PLAW*",
    ):
        results = [compare(path) for path in corpus.glob(pattern)]
        assert results
        assert [word for _, _, lost in results for word in lost if word not in "¹²³"] == []
