import shlex

import pytest
from invented import bill_body, bill_xml, section, uslm

from lawgit.report.pages import write_report
from lawgit.views.html import tables


@pytest.fixture
def report(cli, tmp_path):
    def write(repo_path, *arguments):
        path = tmp_path / "report.html"
        result = cli("-C", repo_path, "report", *arguments, "--html", path)
        assert (result.code, result.out) == (0, ""), result.err
        return path

    return write


def part(page, heading):
    return page.locator("section").filter(has=page.get_by_role("heading", name=heading, exact=True))


def column(table, label):
    index = table.locator("th").all_text_contents().index(label)
    return table.locator(f"td:nth-child({index + 1})").all_text_contents()


def facts(place):
    labels, values = (place.locator(tag).all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(labels, values, strict=True))


def test_a_title_has_pictures_redlines_and_tables_that_sort(demo_path, cli, report, browse):
    page = browse(report(demo_path, "title99"))
    sizes = cli("-C", demo_path, "size", "title99", "--json").rows
    assert facts(part(page, "Summary"))["words"] == str(sizes[-1]["words"])
    assert page.evaluate(
        "document.images.length >= 2 && [...document.images].every(i => i.naturalWidth)"
    )
    growth = part(page, "Growth")
    added = sorted(row["words_added"] for row in sizes[1:])
    for expected in (added[::-1], added):  # The oldest edition's empty cell stays last.
        growth.get_by_role("button", name="words added").click()
        assert column(growth, "words added") == [*map(str, expected), ""]
    growth.get_by_role("button", name="edition").click()
    assert column(growth, "edition") == ["198-40", "199-12", "200-3"]
    changes = part(page, "Latest changes")
    assert "beehives" in " ".join(changes.locator("ins").all_inner_texts())


def test_a_section_and_a_law(demo_path, cli, report, browse):
    page = browse(report(demo_path, "99 U.S.C. § 2"))
    log = cli("-C", demo_path, "log", "99usc2", "--json").rows
    assert column(part(page, "History"), "edition") == [row["edition"] for row in log]
    assert "beehives" in " ".join(part(page, "History").locator("ins").all_text_contents())
    assert "Pub. L. 200-3" in page.locator(".run", has_text="beehives").locator(".by").inner_text()

    page = browse(report(demo_path, "PL200-3"))
    law = cli("-C", demo_path, "complexity", "PL200-3", "--json").rows[0]
    assert facts(part(page, "Summary"))["conditionals"] == str(law["conditionals"])
    assert facts(part(page, "In the Code"))["sections touched"] == str(law["code_sections"])
    assert column(part(page, "Versions"), "version") == [
        "enrolled (enr)",
        "engrossed in House (eh)",
        "introduced in House (ih)",
    ]
    sources = part(page, "Where its text came from").locator("table").first
    assert column(sources, "source") == ["S. 4 (200th)"]
    for line in page.locator(
        "p.aside code, .source code"
    ).all_text_contents():  # Each table's command works.
        if "--html" not in line:
            assert cli("-C", demo_path, *shlex.split(line)[1:]).code == 0, line


def test_text_from_a_source_stays_text(load, report, browse):
    markup = (
        "&lt;img src=x onerror=alert(1)&gt; &lt;/table&gt;&lt;script&gt;nope()&lt;/script&gt; $x^$"
    )
    for label, text in (("2101", "Old."), ("2102", markup)):
        repo = load({f"{label}.xml": uslm(section(1, text, markup))}, edition=label)
    for name in ("99usc1", "title99"):
        page = browse(report(repo.path, name))
        assert "<script>nope()</script>" in page.locator("ins").first.text_content()
        assert page.locator("script").count() == 1 and not page.locator("img[src=x]").count()


def test_a_lone_edition_says_what_to_import(load, tmp_path):
    repo = load({"usc99.xml": uslm(section(1, "Ponds are public."))}, edition="2101")
    for name in ("title99", "99usc1"):
        lacking = " ".join(write_report(repo, name, tmp_path / "page.html"))
        assert "lawgit fetch title99 --all-editions" in lacking and "lawgit fetch code" in lacking
        assert "words added" not in (tmp_path / "page.html").read_text()


def test_a_lone_bill_says_what_to_import(load, tmp_path):
    repo = load({"BILLS-200hr1ih.xml": bill_xml(bill_body("Ponds are public."), "2187-02-03")})
    lacking = " ".join(write_report(repo, "200hr1", tmp_path / "page.html"))
    assert all(f"lawgit fetch {what}" in lacking for what in ("200hr1", "--congress 200", "code"))
    assert "coupling (" not in (tmp_path / "page.html").read_text()


def test_a_law_known_only_from_credits(load, tmp_path):
    credit = "Pub. L. 150-2, Jan. 5, 2088, 1 Stat. 1"
    repo = load({"usc99.xml": uslm(section(1, "Ponds.", "Ponds", credit))}, edition="2101")
    assert "lawgit fetch PL150-2" in write_report(repo, "PL150-2", tmp_path / "page.html")[0]
    assert "99 USC 1" in (tmp_path / "page.html").read_text()


def test_a_section_that_is_gone_keeps_its_history(code, report):
    page = report(code.path, "99usc7").read_text()
    assert "<dd>removed</dd>" in page and "<del>A kite may fly" in page


@pytest.mark.parametrize(
    "name, shows",
    [
        ("200hr7/2", "<h2>Text"),
        ("200s4", "What became of"),
        ("200hr7@eh", "From introduced in House (ih), 2187-"),
    ],
)
def test_other_names(demo_path, report, name, shows):
    assert shows in report(demo_path, name).read_text()


def test_a_table_that_is_cut_says_so_and_no_redline_is_cut(code, report, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 1)
    page = report(code.path, "title99").read_text()
    assert "Only 1 of</strong> 3 rows" in page
    assert page.count('<article class="redline"') == page.count('<a href="#change-') == 2


@pytest.mark.parametrize(
    "name, file, says",
    [
        ("99usc77", "page.html", "Nearest: 99 USC"),
        ("title12", "page.html", "lawgit fetch title12"),
        ("200hr99", "page.html", "lawgit fetch 200hr99"),
        ("200hr7@zz", "page.html", "no version zz"),
        ("Zeppelin Act", "page.html", "Zeppelin"),
        ("title99", "no/page.html", "no page can be written"),
    ],
)
def test_report_errors(demo_path, cli, tmp_path, name, file, says):
    result = cli("-C", demo_path, "report", name, "--html", tmp_path / file)
    assert result.code == 2 and says in result.err and not (tmp_path / file).exists()


@pytest.mark.corpus
def test_a_real_section(standard_path, report, browse):
    page = browse(report(standard_path, "37usc329", "--at", "113-290"))
    cites, cited_by = part(page, "Citations").locator("table").all()
    assert {name.partition("(")[0] for name in column(cites, "cites")} == {
        "37 USC 303a",
        "10 USC 101",
    }
    assert [name[:10] for name in column(cited_by, "cited in")] == ["10 USC 641"]
