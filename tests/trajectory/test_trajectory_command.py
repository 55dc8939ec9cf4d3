import pytest
from trajectory.travelling import prose, reworded, version

import lawgit
from lawgit.trajectory import tracing


@pytest.fixture
def run(cli, demo_path):
    return lambda *arguments: cli("-C", demo_path, "trajectory", *arguments)


def test_rows_have_the_promised_fields(run):
    expected = {
        "section": "3",
        "heading": "BEEKEEPING GRANTS",
        "match": "identical",
        "source": "200s4",
        "source_version": "is",
        "source_section": "2",
        "source_sponsor": "Mr. Otter",
        "date": "2187-01-12",
        "jaccard": 1.0,
        "added_in": "enr",
        "late": True,
    }
    assert run("200hr7", "--json").rows[2].items() >= expected.items()
    summary = {"bill": "200hr7", "sections": 3, "wt": 1.0, "ag": 33.14}
    assert run("PL200-3", "--summary", "--json").rows[0].items() >= summary.items()
    assert run("--congress", 200, "--json").rows[0].items() >= summary.items()
    fate = {"section": "2", "fate": "enacted", "law": "PL200-3", "law_section": "3"}
    assert run("200s4", "--fate", "--json").rows[1].items() >= fate.items()
    assert run("200hr7", "--sources", "--json").rows[0]["share"] == 1


def test_redline(run):
    assert "$9 -> $6" in run("200hr7/2", "--redline").out


def test_nothing_new_exits_1(run):
    assert run("200s4", "--since", "2187-09-01").code == 0
    assert run("200s4", "--since", "2188-01-01", "--json")[:2] == (1, "[]\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a bill or law"),
        (["200hr7", "--congress", "200"], "give a bill or law"),
        (["200hr7", "--fate", "--summary"], "exclude each other"),
        (["--congress", "200", "--html", "x.html"], "exclude each other"),
        (["--congress", "150"], "lawgit fetch --congress 150"),
        (["200hr99"], "lawgit fetch 200hr99"),
        (["200hr7/44"], "has no section 44"),
        (["99usc2"], "lawgit blame 99usc2"),
        (["200hr7", "--method", "magic"], "default or paper"),
        (["200hr7", "--since", "3/4/2187"], "not a date"),
        (["200hr7", "--plot", "x.gif"], "must end in"),
    ],
)
def test_bad_requests(run, arguments, message):
    result = run(*arguments)
    assert result.code == 2 and message in result.err


@pytest.mark.parametrize(
    ("arguments", "label"), [(["200hr7"], "final vote"), (["--congress", 200], "200hr7")]
)
def test_plots(run, tmp_path, arguments, label):
    assert run(*arguments, "--plot", tmp_path / "plot.svg").code == 0
    assert label in (tmp_path / "plot.svg").read_text()


def test_the_page_shows_the_bill_on_hover_and_the_redline_on_click(
    load, cli, repo_path, tmp_path, browse
):
    markup = "&lt;/script&gt;&lt;/template&gt;&lt;img src=x&gt;"
    load(
        version("200s1is", "2187-01-01", prose(1))
        | version(
            "200s2is", "2187-06-01", ("&lt;/script&gt;", f"{reworded(prose(1))} {markup}"), prose(2)
        )
    )
    path = tmp_path / "page.html"
    assert cli("-C", repo_path, "trajectory", "200s2", "--html", path).code == 0
    page = browse(path)
    assert page.locator("circle").count() == 2 and page.locator(".evidence").is_hidden()
    page.hover("circle.reworked")
    page.wait_for_selector(".tip")
    assert "S. 1 (200th) §\xa01, introduced in Senate (is), 2187-01-01" in page.inner_text(".tip")
    assert "</script>" in page.inner_text(".tip")
    page.click("circle.reworked")
    page.wait_for_selector(".evidence")
    assert "other3" in page.locator(".evidence ins").all_inner_texts()
    assert "<img src=x>" in page.inner_text(".evidence .law") and not page.locator("img").count()
    page.keyboard.press("Escape")
    page.click("circle.new")
    page.wait_for_selector(".evidence")
    assert "New in this bill" in page.inner_text(".evidence") and not page.locator("ins").count()
    page.click(".evidence button")
    assert page.locator(".evidence").is_hidden()


def test_the_page_makes_each_redline_when_it_is_opened(load, repo_path, tmp_path, browse):
    parts = [prose(seed) for seed in range(1, 8)]
    changed = [parts[0], f"{parts[1]} It costs $6,000.", parts[2], parts[4], "A wholly new line."]
    repo = load(
        version("200s1is", "2187-01-01", [parts[0], f"{parts[1]} It costs $9,000.", *parts[2:5]])
        | version("200s2is", "2187-02-01", parts[5], [prose(8, 200), parts[6], prose(9, 200)])
        | version("200s3is", "2187-06-01", changed, parts[5], parts[6])
    )
    (path := tmp_path / "page.html").write_text(lawgit.trajectory_page(repo, "200s3"))
    page = browse(path)
    assert not page.locator("ins, del").count()

    def opened(kind):
        page.keyboard.press("Escape")
        page.click(f"circle.{kind}")
        page.wait_for_selector(".evidence")
        return [
            page.locator(f".evidence .law {tag}").all_inner_texts() for tag in ("del", "ins", "p")
        ]

    struck, inserted, lines = opened("reworked")
    assert struck == ["$9,000", f"(d) {parts[3]}", "e"]
    assert inserted == ["$6,000", "d", "(e) A wholly new line."]
    assert lines[0] == lines[2] == "⋯" and lines[1].endswith("It costs $9,000$6,000.")
    assert opened("identical") == [[], [], ["The same, word for word."]]
    struck, inserted, lines = opened("partial")  # Only the line that they share.
    assert (struck, inserted, len(lines)) == (["(b)"], [], 1)


def test_a_page_a_plot_and_the_rows_come_from_one_search(run, tmp_path, monkeypatch):
    rows, searches, find = run("200hr7").out, [], tracing.find_hits
    monkeypatch.setattr(tracing, "find_hits", lambda *given: searches.append(1) or find(*given))
    assert run("200hr7", "--html", tmp_path / "a.html", "--plot", tmp_path / "a.svg").out == rows
    assert len(searches) == 1
