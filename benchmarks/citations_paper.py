"""lawgit's side of the tables of "Law Is Code": python benchmarks/citations_paper.py DIR

DIR gets a repository of the paper's release point and the laws of the 111th Congress, if it has
none yet.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import fmean

import networkx
from harness import corpus

import lawgit
from lawgit.analysis.code_graph import CodeGraph
from lawgit.analysis.graph import EDGE_KINDS, largest_cycle_group
from lawgit.analysis.network import core, pagerank, title_cores
from lawgit.analysis.refs import refs
from lawgit.analysis.scope import touched_by_law
from lawgit.analysis.similar import similar
from lawgit.model.bills import named_sections
from lawgit.model.codes import SectionId
from lawgit.model.counts import count
from lawgit.model.credits import enacting_laws
from lawgit.model.laws import LawId, law_id
from lawgit.model.tables import CLASSIFICATIONS, table_rows
from lawgit.readers.tables.classifications import read_table3_page
from lawgit.text.bill_citations import bill_citations
from lawgit.text.citations import ACT, ET_SEQ

EDITION = "113-290not235not287"
TITLES = ("26", "42", "12", "20", "49")
COUPLED = ("PL111-5", "PL111-148", "PL111-203", "PL111-312", "PL111-84")


def show(what: str, rows: list, *fields: str) -> None:
    cells = (" ".join(str(getattr(row, field)) for field in fields) for row in rows)
    print(f"{what}: {'; '.join(cells)}", flush=True)


def tables(repo: lawgit.Repository) -> None:
    for law in ("Dodd-Frank", "PL111-148"):
        show(f"3.3, 3.4 like {law}", similar(repo, law)[:10], "law", "jaccard")
    for table, measure in (("3.5", "words"), ("3.6", "coupling"), ("3.7", "conditionals")):
        laws = lawgit.congress_complexity(repo, 111, by=measure)
        show(f"{table} {measure}, of {len(laws)}", laws[:5], "law", measure)
    show("3.6 the paper's five", lawgit.complexity(repo, *COUPLED), "law", "coupling")
    for title in ("title12", "title26"):
        sections = lawgit.complexity(repo, title, sections=True)
        show("3.8, 3.10 conditionals", sections[:6], "section", "conditionals")
        show("3.9, 3.11 PageRank", pagerank(repo, title)[:6], "section")
    cores = title_cores(repo)
    show("3.12 cores", cores[:8], "title", "size")
    print(f"mean core: {fmean(row.size for row in cores):.1f}; the Code's: {len(core(repo))}")
    show("figure 3-1", refs(repo, "37usc329"), "source", "target")


def with_notes(repo: lawgit.Repository) -> None:
    for name in "12usc1715l 26usc168 26usc401 26usc141 26usc3121 26usc42".split():
        [section] = lawgit.show(repo, name, notes=True)
        alone = count(f"{section.heading}\n{section.text}").conditionals
        print(
            f"{name}: {alone} conditionals, {alone + count(section.notes).conditionals} with notes"
        )


def other_rules(graph: CodeGraph) -> None:
    """The cores under the two other ways to treat "et seq."."""
    for rule, kinds in (("every", {*EDGE_KINDS, ACT}), ("no", {*EDGE_KINDS} - {ET_SEQ})):
        sizes = []
        for title in TITLES:
            names = {each for each in graph.nodes if each.title == title and graph.is_live(each)}
            edges = [
                (source, link.target)
                for source, link in graph.links_from(names)
                if link.kind in kinds and link.target in names
            ]
            sizes.append(f"{title} {len(largest_cycle_group(networkx.DiGraph(edges)))}")
        print(f"cores if {rule} et seq. is an edge: {'; '.join(sizes)}")


def table_three(graph: CodeGraph) -> None:
    page = (corpus() / "code/misc/table3/111_148.htm").read_text(errors="replace")
    files = read_table3_page(page).files
    rows = [
        row for path in files if path.startswith(CLASSIFICATIONS) for row in table_rows(files[path])
    ]
    credited = touched_by_law(graph)[LawId(111, 148)]
    for parts in (("text",), ("text", "note", "heading")):
        names = credited | {SectionId(t, n) for _, t, n, p in rows if p in parts}
        coupling = len(names.intersection(graph.core))
        print(f"PL111-148 with Table III's {parts}: {len(names)} sections, coupling {coupling}")


def amended_sections(repo: lawgit.Repository, graph: CodeGraph) -> None:
    """What each law's text says that it amends, against the live sections that credit it."""
    by_law = touched_by_law(graph)
    entries = (entry for title in graph.titles.values() for entry in repo.entries(title))
    writers = {e.id: enacting_laws(e.credit) for e in entries}
    counts = {"odd": Counter(), "even": Counter()}
    for bill in repo.bills(111, enacted=True):
        sections = named_sections(repo.bill_outline(bill.enacted_text))
        links = [
            (c.amends, k.target) for c in bill_citations(sections) for k in graph.resolve(c.cited)
        ]
        cited = {target for _, target in links if graph.is_live(target)}
        found = {target for amends, target in links if amends} & cited
        law = law_id(bill.law)
        credited = set(filter(graph.is_live, by_law.get(law, ())))
        amended = {name for name in credited if law not in writers.get(name, ())}
        counts["odd" if int(bill.law[-1]) % 2 else "even"].update(
            found=len(found),
            right=len(found & credited),
            amended=len(amended),
            recalled=len(found & amended),
            cited=len(cited),
            cited_right=len(cited & credited),
        )
    for half, n in counts.items():
        print(
            f"{half} laws: precision {n['right'] / n['found']:.1%} of {n['found']}, "
            f"recall {n['recalled'] / n['amended']:.1%} of {n['amended']}; "
            f"precision if every citation counted {n['cited_right'] / n['cited']:.1%}"
        )


if __name__ == "__main__":
    if not Path(sys.argv[1]).exists():
        sources = f"code/plain/{EDITION}", "bills/derived/laws"
        lawgit.import_files([corpus() / source for source in sources], sys.argv[1])
    with lawgit.Repository(sys.argv[1]) as repository:
        tables(repository)
        with_notes(repository)
        code_graph = CodeGraph(repository, repository.editions[EDITION])
        other_rules(code_graph)
        table_three(code_graph)
        amended_sections(repository, code_graph)
