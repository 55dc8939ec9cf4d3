import math
from collections import Counter

import duckdb
import invented_cfr as cfr
import networkx
import pandas
import pytest
from invented import section, uslm

import lawgit
from lawgit.export.columns import TABLES
from lawgit.text.measures import entropy, reading_ease, syllables, text_counts

STORED = """§ 1. Ducks
  (a) Rule.—Ducks shall swim, and may not wade.
  (b) If tired, ducks must—
    (1) rest; or
    (2) float (12 U.S.C. 5).
(Pub. L. 1-1, required.)
"""


def test_the_counts_of_a_section():
    (counts,) = text_counts(STORED)
    assert counts[:6] == (1, 3, 4, 1 + 1 + 2 + 2, 2, 14)
    # "Ducks" three times, and eight other words of four letters or more once each.
    assert counts.entropy == pytest.approx(math.log2(11) - 3 * math.log2(3) / 11)
    assert reading_ease([counts]) == pytest.approx(
        206.835 - 1.015 * 7 - 84.6 * counts.syllables / 14
    )


def test_a_text_without_words_has_no_entropy_or_readability():
    assert entropy(Counter()) is None
    assert reading_ease(text_counts("§ 1.\n  $5.\n")) is None


def test_syllables():
    words = "the rule table required provided agencies appropriation statement low-income"
    assert list(map(syllables, words.split())) == [1, 1, 2, 2, 3, 3, 5, 2, 3]


def test_units_add_up_and_agree_with_other_commands(demo):
    sections = lawgit.measures(demo, "title99", by="section")
    chapters = lawgit.measures(demo, "title99", by="chapter")
    (title,) = lawgit.measures(demo, "title99")
    for field in ("words", "conditionals", "restrictions", "defined_terms", "core", "sections"):
        sums = [sum(getattr(row, field) for row in rows) for rows in (sections, chapters)]
        assert sums == [getattr(title, field)] * 2
    (whole,) = lawgit.complexity(demo, "title99")
    assert (title.words, title.conditionals) == (whole.words, whole.conditionals)
    assert sum(row.edges_out for row in sections) == title.edges_out + title.edges_within
    assert {row.name for row in sections if row.core} == {r.section for r in lawgit.core(demo)}
    assert sum(row.pagerank for row in lawgit.measures(demo)) == pytest.approx(1, abs=1e-4)


def test_depth_counts_from_the_title(demo):
    (row,) = lawgit.measures(demo, "99usc2")  # In a chapter, with (a), (b), and (b)(1) to (3).
    assert row.depth == pytest.approx((2 + 3 + 3 + 4 + 4 + 4) / 6, abs=1e-3)


def test_all_editions_equal_each_edition_alone(demo, demo_path, tmp_path):
    panel = lawgit.measures(demo, all_editions=True, by="chapter")
    assert ("98 USC ch. 1", "199-12") not in {(row.name, row.edition) for row in panel}
    lawgit.pull(demo_path, fresh := tmp_path / "fresh.git")  # With no entropy cached.
    for edition in ("200-3", "198-40"):
        alone = lawgit.measures(fresh, by="chapter", at=edition)
        assert alone == [row for row in panel if row.edition == edition]


def test_a_section_is_followed_through_renumbering(demo):
    rows = lawgit.measures(demo, "99usc20", all_editions=True)
    assert [row.name for row in rows] == ["99 USC 10", "99 USC 20", "99 USC 20"]


def test_regulations_by_part_and_chapter(demo):
    (part,) = lawgit.measures(demo, by="part", code="cfr")
    (chapter,) = lawgit.measures(demo, "99 CFR", by="chapter")
    assert (part.name, chapter.name) == ("99 CFR part 10", "99 CFR chapter I")
    assert (part.words, part.defined_terms) == (chapter.words, 2)


def test_a_regulation_has_a_row_in_a_year_whose_other_volumes_are_later(load):
    part = cfr.part(1, cfr.section("1.1", "Swim."))
    repo = load(
        {
            "old.xml": cfr.volume(2186, part),
            "new.xml": cfr.volume(2187, part),
            "later.xml": cfr.volume(2187, part, title=48, day="October 1"),
        }
    )
    rows = lawgit.measures(repo, "9cfr1.1", all_editions=True)
    assert [row.date for row in rows] == ["2186-01-01", "2187-01-01"]


def test_an_unknown_unit_is_refused_and_a_provision_means_its_section(demo):
    with pytest.raises(lawgit.UnknownName, match="no unit"):
        lawgit.measures(demo, by="volume")
    assert "the answer is for the whole of 99 USC 2" in lawgit.measures(demo, "99usc2(a)").warnings


def test_chapters_that_cite_each_other_form_communities(load, tmp_path, cli):
    cites = {1: (2, 3), 2: (1, 3), 3: (1, 4), 4: (5, 6), 5: (4, 6), 6: (4, 5), 7: ()}
    chapters = (
        f'<chapter><num value="{n}">CHAPTER {n}—</num><heading>H{n}</heading>'
        + section(n, "Swim " * n + " ".join(f"See section {t} of this title." for t in targets))
        + "</chapter>"
        for n, targets in cites.items()
    )
    repo = load({"usc99.xml": uslm(*chapters)}, edition="200-1", date="2187-01-01")
    network = lawgit.citation_graph(repo, by="chapter")
    assert [(row.name[-1], row.community, row.community_name) for row in lawgit.communities(network)] == [
        *((n, 1, "H6") for n in "654"), *((n, 2, "H3") for n in "321"), ("7", None, None),
    ]  # fmt: skip
    files = ("-o", tmp_path / "g.graphml", "--plot", tmp_path / "g.svg")
    assert cli("-C", repo.path, "graph", "--by", "chapter", *files).code == 0
    assert networkx.read_graphml(files[1]).edges["99 USC ch. 3", "99 USC ch. 4"]["count"] == 1
    assert "Source: United States Code, edition 200-1 (2187-01-01)" in files[3].read_text()


def test_a_congress_without_texts_gets_coupling_from_credits(demo):
    (law,) = lawgit.congress_complexity(demo, 199)
    touched = lawgit.code_sections(demo, "PL199-8")
    assert (law.name, law.words, law.code_sections) == ("PL199-8", None, len(touched))
    assert law.coupling == sum(row.core for row in touched)
    assert [row.name for row in lawgit.congress_complexity(demo, 199, 200)] == ["PL200-3"]
    both = lawgit.congress_complexity(demo, 199, 200, by="coupling")
    assert {row.measure: row.laws for row in lawgit.distributions(both)}.items() >= {
        ("words", 1),
        ("coupling", 2),
    }


def test_exported_tables_open_with_their_documented_columns(demo, tmp_path):
    written = lawgit.export_tables(demo, folder := tmp_path / "panel")
    readme = (folder / "README.md").read_text(encoding="utf-8")
    for table in written:
        frame = pandas.read_parquet(table.file)
        assert list(frame) == [column.name for column in TABLES[table.table].columns]
        assert len(frame) == table.rows > 0
        assert all(f"`{name}`" in readme for name in frame)

    def ask(sql):
        return duckdb.sql(sql.replace("@/", f"{folder}/")).fetchall()

    assert ask("SELECT section FROM '@/sections.parquet' WHERE id = '99 USC 10@198-40' ORDER BY date") == [
        ("99 USC 10",), ("99 USC 20",), ("99 USC 20",),
    ]  # fmt: skip
    assert ask("FROM '@/sections.parquet' ANTI JOIN '@/texts.parquet' USING (text_id)") == []
    assert ask("FROM '@/credits.parquet' ANTI JOIN '@/laws.parquet' USING (law)") == []
    assert ("99 CFR 10.1", "99 USC 3@198-40") in ask("SELECT source, target_id FROM '@/citations.parquet'")  # fmt: skip


def test_overlapping_names_export_a_section_once_and_nothing_is_overwritten(demo, tmp_path):
    one = lawgit.export_tables(demo, tmp_path / "one", "title99")
    several = lawgit.export_tables(demo, tmp_path / "two", "99usc3", "title99", "title99/ch1")
    assert [table.rows for table in one] == [table.rows for table in several]
    with pytest.raises(lawgit.LawgitError, match="not an empty folder"):
        lawgit.export_tables(demo, tmp_path / "one")
    with pytest.raises(lawgit.UnknownName):
        lawgit.export_tables(demo, tmp_path / "three", "title5")
    assert not (tmp_path / "three").exists()


def test_plots_have_years_panels_and_a_source(demo):
    bars = lawgit.plot_size(demo, 99)
    assert {tick.get_text() for tick in bars.axes[0].get_xticklabels()} == {"2184", "2186", "2187"}
    assert "editions 198-40 (2184-12-20) to 200-3 (2187-09-20)" in bars.get_supxlabel()
    assert len(lawgit.plot_size(demo, 99, since=["198-40", "199-12"]).axes) == 2
    terms = lawgit.plot_terms(demo, "pond", "duck", "ice", per_panel=2)
    assert [len(axes.get_legend().texts) for axes in terms.axes] == [2, 1]
