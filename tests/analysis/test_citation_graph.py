import csv
import subprocess
import sys

import networkx
import pytest
from invented import bill_body, bill_xml, section, uslm

from lawgit.analysis.complexity import complexity
from lawgit.analysis.impact import impact
from lawgit.analysis.network import citation_graph, core, pagerank, title_cores
from lawgit.analysis.refs import broken_refs, refs

REPEALED = '<section status="repealed" identifier="/us/usc/t99/s20...22"><num value="20 to 22"/><heading>Repealed. Pub. L. 199–8, § 3</heading></section>'
PONDS = uslm(
    section(1, "Ponds are wet, as section 2 of this title says.", "Ponds", "Pub. L. 190–4, § 1"),
    section(2, "Ice is cold: see section 3(a) of this title.", "Ice", "Pub. L. 190–4, § 2"),
    section(
        3,
        "See section 1 of this title and section 3 of this title.",
        '="Oars" &lt;b&gt;',
        "Pub. L. 190–4, § 3; Pub. L. 199–8, § 1",
    ),
    section(
        4, "See 99 U.S.C. 1-3, section 40b-2 of this title, and chapter 2 of this title.", "Ranges"
    ),
    section(5, "See sections 4, 21, and 77 of this title, 50 U.S.C. 9, and section 1.", "Strays"),
    section(
        6, "See 99 U.S.C. 1 note and section 21 of this title (as in effect in 2170).", "Asides"
    ),
    REPEALED,
    section("40b–2", "Sleds are exempt.", "Sleds"),
)


@pytest.fixture
def ponds(load):
    silent = uslm(
        section(1, "Lamps shine.", title=98), section(2, "So do stars.", title=98), title=98
    )
    with load({"usc99.xml": PONDS, "usc98.xml": silent}, edition="200-1") as repo:
        yield repo


def numbers(rows, field="section"):
    return [getattr(row, field).split()[-1] for row in rows]


def test_refs_go_out_and_in(ponds):
    assert [(r.source, r.target, r.direction, r.text) for r in refs(ponds, "99usc2")] == [
        ("99 USC 2", "99 USC 3", "out", "section 3(a) of this title"),
        ("99 USC 1", "99 USC 2", "in", "section 2 of this title"),
        ("99 USC 4", "99 USC 2", "in", "99 U.S.C. 1-3"),
    ]


def test_refs_narrow_to_a_provision(ponds):
    assert numbers(refs(ponds, "99usc3(a)(1)"), "source") == ["2", "4"]
    assert numbers(refs(ponds, "99usc3(b)"), "source") == ["4"]


def test_a_dash_is_a_range_only_where_no_section_has_it(ponds):
    out = [row for row in refs(ponds, "99usc4", chapters=True) if row.direction == "out"]
    assert [row.target[7:] for row in out] == ["1", "2", "3", "40b-2", "ch. 2"]
    assert "chapter" not in {row.kind for row in refs(ponds, "99usc4")}


def test_a_lettered_number_that_is_gone_is_no_range(load):
    repo = load(
        {"usc99.xml": uslm(section(2, "Hello."), section(9, "See 99 U.S.C. 1a-7."))},
        edition="200-1",
    )
    assert [(row.target, row.status) for row in refs(repo, "99usc9")] == [
        ("99 USC 1a-7", "missing")
    ]


def test_broken_refs_leave_out_titles_not_held_and_former_texts(ponds):
    assert [(r.source, r.target, r.status) for r in broken_refs(ponds)] == [
        ("99 USC 5", "99 USC 21", "repealed"),
        ("99 USC 5", "99 USC 77", "missing"),
    ]
    assert numbers(broken_refs(ponds, "99usc21"), "target") == ["21"]
    assert not broken_refs(ponds, "title98")


@pytest.mark.parametrize(
    ("title", "edition", "cited"),
    [(26, "2000", 1), (12, "2000", 0), (41, "2000", 0), (41, "2012", 1)],
)
def test_a_bare_number_counts_only_in_positive_law(load, title, edition, cited):
    sections = section(1, "See section 2.", title=title), section(2, "Hello.", title=title)
    repo = load({"usc.xml": uslm(*sections, title=title)}, edition=edition)
    assert [row.inferred for row in refs(repo, f"{title}usc2")] == [True] * cited


def test_impact_gives_shortest_chains(ponds):
    rows = impact(ponds, "99usc1")
    assert [(r.section[7:], r.depth, r.via[7:]) for r in rows] == [
        ("3", 1, "1"),
        ("4", 1, "1"),
        ("2", 2, "3"),
        ("5", 2, "4"),
    ]
    assert rows[-1].chain == ("99 USC 4", "99 USC 1")
    assert numbers(impact(ponds, "99usc1", depth=1)) == ["3", "4"]
    assert numbers(impact(ponds, "PL190-4")) == ["4", "5"]


def test_core(ponds):
    assert (
        numbers(core(ponds))
        == numbers(core(ponds, "title99"))
        == numbers(core(ponds, "PL190-4"))
        == ["1", "2", "3"]
    )
    assert [(row.title, row.size) for row in title_cores(ponds)] == [("99", 3), ("98", 0)]


def test_pagerank_of_a_cycle_is_even(ponds):
    assert [row.score for row in pagerank(ponds, "PL190-4")] == pytest.approx([1 / 3] * 3, rel=1e-5)
    rows = pagerank(ponds, "title99")
    assert set(numbers(rows[:3])) == {"1", "2", "3"}
    assert sum(row.score for row in rows) == pytest.approx(1, rel=1e-5)


@pytest.mark.parametrize("command", ["core", "pagerank", "refs", "impact"])
def test_a_title_with_no_citations_gets_an_empty_answer(ponds, cli, command):
    result = cli("-C", ponds.path, command, "title98", "--json")
    assert (result.code, result.rows) == (1, [])


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["refs", "99usc7"], "Nearest: 99 USC 6"),
        (["core", "PL190-5"], "Nearest: PL190-4"),
        (["core", "99usc1"], "one section"),
        (["similar", "title99"], "no law or bill"),
        (["graph", "-o", "out.xlsx"], ".graphml"),
        (["refs"], "--broken"),
        (["complexity", "--congress", "abc"], "104..112"),
    ],
)
def test_errors_name_the_next_step(ponds, cli, arguments, hint):
    result = cli("-C", ponds.path, *arguments)
    assert result.code == 2
    assert hint in result.err


@pytest.mark.parametrize(
    ("suffix", "read"), [("graphml", networkx.read_graphml), ("GEXF", networkx.read_gexf)]
)
def test_graph_files_read_back(ponds, cli, tmp_path, suffix, read):
    assert cli("-C", ponds.path, "graph", "title99", "-o", tmp_path / f"g.{suffix}").code == 0
    network = read(tmp_path / f"g.{suffix}")
    assert set(network.edges) == set(citation_graph(ponds, "title99").edges)
    assert network.nodes["99 USC 3"]["heading"] == "=”Oars” <b>"
    assert network.edges["99 USC 2", "99 USC 3"]["text"] == "section 3(a) of this title"
    assert [name for name, is_in in network.nodes(data="core") if is_in] == [
        "99 USC 1",
        "99 USC 2",
        "99 USC 3",
    ]


def test_graph_as_csv_and_dot(ponds, cli, tmp_path):
    for suffix in ("csv", "dot"):
        cli("-C", ponds.path, "graph", "99usc5", "-o", tmp_path / f"g.{suffix}")
    [row] = csv.DictReader((tmp_path / "g.csv").read_text().splitlines())
    assert (row["source"], row["target"]) == ("99 USC 5", "99 USC 4")
    assert '"99 USC 5" -> "99 USC 4" [count="1"' in (tmp_path / "g.dot").read_text()


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        (["core", "title99"], "3 of 7 sections form the core"),
        (["core", "title98"], "0 of 2 sections form the core"),
        (["core", "--titles"], "The core of each title"),
        (["similar", "PL190-4"], "1 of 3 shared"),
    ],
)
def test_plots(ponds, cli, tmp_path, arguments, label):
    assert cli("-C", ponds.path, *arguments, "--plot", tmp_path / "plot.svg").code < 2
    assert label in (tmp_path / "plot.svg").read_text()


def test_a_bill_touches_what_it_amends_not_what_it_mentions(ponds, load):
    body = bill_body(
        "Section 4 of title 99, United States Code, is amended by striking “section 1 of this title”.",
        "Ice has the meaning given in section 2 of title 99. Section 1 of this title and section 88 of title 99 apply.",
    )
    repo = load({"BILLS-200hr9ih.xml": bill_xml(body, "2187-02-03")})
    assert [(r.source, r.target[7:]) for r in refs(repo, "200hr9")] == [
        ("200hr9/1", "4"),
        ("200hr9/1", "1"),
        ("200hr9/2", "2"),
        ("200hr9/2", "88"),
    ]
    assert numbers(broken_refs(repo, "200hr9"), "target") == ["88"]
    assert numbers(impact(repo, "200hr9")) == ["5"]
    assert complexity(repo, "200hr9")[0].code_sections == 1


def test_a_bill_can_say_once_which_title_it_amends(ponds, load):
    body = bill_body(
        "Whenever in this Act an amendment is made to a section, it shall be considered to be made to a section of title 99, United States Code.",
        "Section 4 is amended by striking “See”.",
        "Section 2 of the Pond Act is repealed. Section 1 takes effect in June.",
    )
    repo = load({"BILLS-200hr9ih.xml": bill_xml(body, "2187-02-03")})
    assert numbers(refs(repo, "200hr9"), "target") == ["4"]


def test_such_title_is_the_one_last_amended(ponds, load):
    body = bill_body(
        "Section 4 of title 99 is amended by adding “under title 98”.</text><text>Section 2 of such title is repealed."
    )
    repo = load({"BILLS-200hr9ih.xml": bill_xml(body, "2187-02-03")})
    assert [row.target for row in refs(repo, "200hr9")] == ["99 USC 4", "99 USC 2"]


def test_answers_follow_the_edition(ponds, load):
    assert len(core(ponds)) == 3
    repo = load(
        {"new/usc99.xml": PONDS.replace("section 3(a) of this title", "below")}, edition="200-2"
    )
    assert (len(core(repo)), len(core(repo, at="200-1")), len(core(repo, "PL190-4@200-1"))) == (
        0,
        3,
        3,
    )


def test_a_damaged_cache_is_rebuilt(ponds):
    before = core(ponds)
    with open(ponds.derived.path, "r+b") as cache:
        cache.seek(4096)
        cache.write(b"\xff" * 20000)
    assert core(ponds) == before


def test_a_draft_shows_what_it_breaks(ponds, load, cli):
    body = bill_body("Section 4 of title 99, United States Code, is repealed.")
    load({"BILLS-200hr9ih.xml": bill_xml(body, "2187-02-03")})
    assert cli("-C", ponds.path, "apply", "200hr9", "--branch", "trial").code == 0
    rows = cli("-C", ponds.path, "refs", "--broken", "--at", "trial", "--json").rows
    assert [(row["source"], row["target"]) for row in rows] == [("99 USC 5", "99 USC 4")]
    assert len(cli("-C", ponds.path, "core", "--at", "trial", "--json").rows) == 3


def test_a_draft_shows_the_subsections_that_it_takes_away(load, cli):
    parts = "".join(
        f'<subsection><num value="{n}">({n})</num><content>Oars float.</content></subsection>'
        for n in "ab"
    )
    title = uslm(section(1, parts), section(2, "See sections 1(a) and 1(b) of this title."))
    load({"usc99.xml": title}, edition="200-1")
    body = bill_body(
        "Section 1 of title 99, United States Code, is amended by striking subsection (b)."
    )
    repo = load({"BILLS-200hr9ih.xml": bill_xml(body, "2187-02-03")})
    assert cli("-C", repo.path, "apply", "200hr9", "--branch", "trial").code == 0
    [row] = cli("-C", repo.path, "refs", "--broken", "--at", "trial", "--json").rows
    assert (row["target_provision"], row["status"]) == ("(b)", "provision removed")


def test_warm_complexity_loads_no_graph_library(demo, demo_path):
    assert complexity(demo, "PL200-3")[0].code_sections == 2
    script = "import sys; from lawgit.cli.main import run; run(sys.argv[1:]); sys.exit('networkx' in sys.modules or 'numpy' in sys.modules)"
    subprocess.run(
        [sys.executable, "-c", script, "-C", demo_path, "complexity", "PL200-3"], check=True
    )
