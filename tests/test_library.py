"""The library does what the command line does, in the forms that Python programs expect."""

import datetime
from concurrent.futures import ThreadPoolExecutor

import networkx
import pandas
import pytest
from invented import xhtml
from matplotlib.figure import Figure

import lawgit
from lawgit.demo import FILES


def test_names_and_points_may_be_numbers_and_dates(demo):
    assert lawgit.size(demo, 99) == lawgit.size(demo, "title99")
    assert lawgit.show(demo, "99usc3", at=datetime.date(2186, 2, 1))[0].observed == "199-12"


def test_a_year_may_be_a_number(load):
    assert lawgit.show(load({"1994.htm": xhtml(99, 1994)}), "99usc1", at=1994)[0].observed == "1994"


def test_every_function_takes_a_repository_or_its_path(demo, demo_path):
    assert (
        lawgit.log(demo_path, "title99") == lawgit.log(str(demo_path), 99) == lawgit.log(demo, 99)
    )
    for keyword in ("repo", "repository"):
        for repo in (demo, demo_path):
            assert lawgit.find_tables("Pond Improvement Act", **{keyword: repo}) == []


def test_an_import_through_a_repository_shows_in_it(repo_path):
    lawgit.import_files(FILES / "code/198-40", repo_path)
    with lawgit.Repository(repo_path) as repo:
        assert len(lawgit.log(repo, "title99")) == 1
        lawgit.import_files(FILES, repo)
        assert len(lawgit.log(repo, "title99")) == 3


def test_threads_share_a_repository_from_its_first_question(demo, repo_path):
    questions = [
        lambda repo: lawgit.show(repo, "Pond Improvement Act"),
        lambda repo: lawgit.diff(repo, "198-40", "200-3"),
        lambda repo: lawgit.grep(repo, "substituted", notes=True),
        lambda repo: lawgit.pagerank(repo),
        lambda repo: lawgit.blame(repo, "99usc2"),
        lambda repo: lawgit.size(repo),
        lambda repo: lawgit.trace_bill(repo, "PL200-3"),
    ]
    lawgit.import_files(FILES, repo_path)
    with lawgit.Repository(repo_path) as repo, ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda ask: ask(repo), questions * 8))
    assert answers == [ask(demo) for ask in questions] * 8


def test_a_slice_is_rows(demo):
    rows = lawgit.blame(demo, "99usc2")
    assert (rows[:3].warnings, rows[:3].to_frame().shape) == (rows.warnings, (3, len(rows.columns)))


def test_rows_show_as_a_short_table():
    rows = lawgit.Rows(
        lawgit.CoreSection, [lawgit.CoreSection("<b>", "x" * 999, None)] * 9999, ["Mind."]
    )
    for shown in (repr(rows), rows._repr_html_()):
        assert len(shown) < 2000
        assert "9,999 rows of CoreSection" in shown
        assert "Mind." in shown
    assert "<b>" not in rows._repr_html_()


def test_a_frame_has_real_dates_and_goes_to_stata(demo, tmp_path):
    frame = lawgit.log(demo, "title99").to_frame()
    assert frame["date"].max() == pandas.Timestamp("2187-09-20")
    frame.to_stata(tmp_path / "log.dta")
    stored = pandas.read_stata(tmp_path / "log.dta")
    assert list(stored["date"]) == list(frame["date"])
    assert stored["laws"][0] == "PL200-3"


@pytest.mark.parametrize(
    ("draw", "label"),
    [
        (lambda repo: lawgit.plot_size(repo), "Words in"),
        (lambda repo: lawgit.plot_size(repo, 99, since="198-40"), "Title 99"),
        (lambda repo: lawgit.plot_size(repo, "title99/ch1"), "Words in 99 USC ch. 1"),
        (lambda repo: lawgit.plot_terms(repo, "pond", grid=True), "“pond” by title"),
        (lambda repo: lawgit.plot_similar(repo, "PL200-3"), "Sections touched by PL200-3"),
        (lambda repo: lawgit.plot_trajectory(repo, "PL200-3"), "Where the sections of PL200-3"),
        (lambda repo: lawgit.plot_network(lawgit.citation_graph(repo)), "The network of"),
        (lambda repo: lawgit.plot_title_cores(lawgit.title_cores(repo)), "The core of each"),
    ],
)
def test_plots_are_figures(demo, draw, label):
    figure = draw(demo)
    assert isinstance(figure, Figure)
    assert label in figure.axes[0].get_title() + figure.axes[0].get_title("left")
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "page"),
    [
        ("report title99", lambda repo: lawgit.report_page(repo, 99)),
        ("trajectory PL200-3", lambda repo: lawgit.trajectory_page(repo, "PL200-3")),
        ("apply PL200-3", lambda repo: lawgit.apply_page(lawgit.apply(repo, "PL200-3"))),
        (
            "diff 198-40..200-3",
            lambda repo: lawgit.diff_page(
                lawgit.diff(repo, "198-40", "200-3"), "Changes: 198-40..200-3"
            ),
        ),
    ],
)
def test_pages_are_the_strings_that_commands_write(demo, cli, tmp_path, line, page):
    cli("-C", demo.path, *line.split(), "--html", tmp_path / "page.html")
    assert page(demo) == (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_chapter_never_gets_its_titles_dot_plot(demo):
    with pytest.raises(lawgit.LawgitError, match="one title"):
        lawgit.plot_size(demo, "title99/ch1", since="198-40")


def test_a_graph_is_exported(demo, tmp_path):
    network = lawgit.citation_graph(demo, "title99")
    lawgit.write_graph(network, str(tmp_path / "ponds.graphml"))
    assert set(networkx.read_graphml(tmp_path / "ponds.graphml").edges) == set(network.edges)
