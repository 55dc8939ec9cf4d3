"""The paper's figures, at the release point that it measured."""

import pytest

import lawgit
from lawgit.analysis.complexity import complexity
from lawgit.analysis.network import core, pagerank
from lawgit.analysis.refs import refs
from lawgit.analysis.similar import code_sections, similar

pytestmark = pytest.mark.corpus
AT = "113-290not235not287"


@pytest.mark.parametrize(
    ("title", "paper", "within"), [(26, 1037, 0.05), (12, 279, 0.1), (20, 234, 0.1), (42, 873, 0.2)]
)
def test_cores(standard, title, paper, within):
    assert len(core(standard, f"title{title}", at=AT)) == pytest.approx(paper, rel=within)


@pytest.mark.parametrize(("title", "paper"), [(12, "1841 1818 1709 1813"), (26, "501 1 170 401")])
def test_pagerank(standard, title, paper):
    top = {row.section for row in pagerank(standard, f"title{title}", at=AT)[:6]}
    assert top >= {f"{title} USC {number}" for number in paper.split()}


def test_the_edges_of_37_usc_329(standard):
    assert {(row.source, row.target) for row in refs(standard, "37usc329", at=AT)} == {
        ("37 USC 329", "37 USC 303a"),
        ("37 USC 329", "10 USC 101"),
        ("10 USC 641", "37 USC 329"),
    }


def test_coupling(standard):
    assert complexity(standard, "PL111-148", at=AT)[0].coupling == pytest.approx(251, rel=0.15)


def test_the_laws_most_like_dodd_frank(standard):
    top = {row.law for row in similar(standard, "Dodd-Frank", at=AT)[:5]}
    assert top >= {"PL101-73", "PL90-321", "PL102-242"}


def test_the_official_tables(corpus, repo_path):
    tables = corpus / "code/misc"
    lawgit.import_files(
        [corpus / f"code/plain/{AT}/usc35.txt", tables / "table3", tables / "classification"],
        repo_path,
    )
    with lawgit.Repository(repo_path) as repo:
        assert {"35 USC 271", "42 USC 300gg-25"} <= {
            row.section for row in code_sections(repo, "PL111-148")
        }
        assert "15 USC 77d" in {row.section for row in code_sections(repo, "PL112-106")}
