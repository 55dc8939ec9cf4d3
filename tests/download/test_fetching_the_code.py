import pytest
from invented import section, uslm, xhtml
from mirror import CURRENT, LAYOUTS, OLD, zip_path, zipped

import lawgit
from lawgit.download import years

TITLE_99 = zip_path("99", "200-9")
ARCHIVES = "/download/annualhistoricalarchives"


def add_year(site, year, *titles):
    for title in titles:
        site.add_package(f"USCODE-{year}-title{title}", "html", xhtml(title, year).encode())


def zips(site):
    return [name for name in site.downloads() if name.endswith(".zip")]


@pytest.mark.parametrize("site", LAYOUTS, indirect=True)
def test_release_points_come_with_their_true_dates(site, cli):
    result = cli("fetch", "title99", "--json")
    assert (result.code, [row["name"] for row in result.rows]) == (0, ["200-9"])
    assert "an amount that the site does not state, in 1 file(s)" in result.err
    assert cli("fetch", "title99@199-5").code == 0
    assert [(row["date"], row["date_estimated"]) for row in cli("log", "--json").rows] == [
        ("2187-03-01", False),
        ("2185-08-01", False),
    ]


@pytest.mark.parametrize("site", [OLD], indirect=True)
def test_a_zip_of_2013_names_its_members_with_the_label(site, cli):
    site.add_zips("113-21", {"99": uslm(section(1, "Ponds thaw."))})
    assert cli("fetch", "code", "--edition", "113-21", "--json").rows[0]["sections"] == 1


@pytest.mark.parametrize("site", [OLD, CURRENT], indirect=True)
def test_all_editions_skips_the_titles_that_a_release_point_left_alone(site, cli, monkeypatch):
    monkeypatch.setattr(years, "FIRST_YEAR", 9999)
    assert cli("fetch", "--all-editions").code == 0
    assert zips(site) == ["xml_uscAll@199-1.zip", "xml_usc98@199-5.zip", "xml_uscAll@200-9.zip"]
    [row] = cli("blame", "whistleblower", "--json").rows
    assert (row["edition"], row["absent_in"]) == ("200-9", "199-5")


def test_all_editions_of_a_title_names_the_years_that_lack_it(site, cli):
    add_year(site, 1995, 99)
    result = cli("fetch", "title99", "--all-editions", "--json")
    assert (result.code, [row["name"] for row in result.rows]) == (0, ["1995", "199-1", "200-9"])
    assert "does not have title 99 of 1994, 1996, 1997" in result.err
    assert "release points before 199-1 are not offered" in result.err


def test_a_year_comes_title_by_title_and_its_gaps_are_named(site, cli):
    add_year(site, 1994, *(title for title in range(1, 51) if title != 28))
    result = cli("fetch", "code", "--edition", "1994", "--json")
    assert (result.code, result.rows[0]["sections"]) == (0, 49)
    assert result.err.splitlines()[-1] == "lawgit: the site does not have title 28 of 1994"
    named = cli("fetch", "title27", "title28", "--edition", "1994")
    assert (named.code, "does not have title 28 of 1994" in named.err) == (3, True)
    assert cli("fetch", "code", "--edition", "2001").code == 2


@pytest.mark.parametrize("site", [OLD], indirect=True)
def test_the_old_archives_fill_the_gaps(site, cli):
    add_year(site, 2001, 1)
    site.files[f"{ARCHIVES}/downloadxhtml.shtml"] = b'<html><a href="XHTML/2001.zip">'
    members = {
        "2001USC02.htm": xhtml(2, 2001),
        "2001usc05a.htm": xhtml("5a", 2001),
        "index.html": "x",
    }
    site.files[f"{ARCHIVES}/XHTML/2001.zip"] = zipped({f"2001/{k}": v for k, v in members.items()})
    assert cli("fetch", "--all-editions").code == 0
    assert [row["name"] for row in cli("status", "--json").rows[:3]] == [
        "title1",
        "title2",
        "title5a",
    ]
    assert zips(site).count("2001.zip") == 1


@pytest.mark.parametrize(
    ("label", "advice"),
    [
        ("113-21", "no longer offered. The nearest on offer is 199-1 (2185-02-01)"),
        ("199-3", "Nearest: 199-1 (2185-02-01) and 199-5 (2185-08-01)"),
    ],
)
def test_a_release_point_that_is_not_offered(site, cli, label, advice):
    alone = cli("fetch", "code", "--edition", label)
    assert (alone.code, advice in alone.err) == (2, True)
    beside = cli("fetch", "code", "--edition", label, "--edition", "199-5", "--json")
    assert (beside.code, advice in beside.err, beside.rows[0]["name"]) == (3, True, "199-5")


@pytest.mark.parametrize("page", [None, b"<!DOCTYPE html><html><app-root></app-root></html>"])
def test_without_the_current_page_no_older_release_passes_for_current(site, cli, page):
    site.files["/download.html"] = page
    result = cli("fetch", "title99", "PL200-3", "--json")
    assert (result.code, [row["name"] for row in result.rows]) == (3, ["PL200-3"])
    assert "the site may have changed" in result.err
    assert "Download xml_usc99@….zip by hand" in result.err
    assert cli("fetch", "title99").code == 2
    assert cli("fetch", "title99", "--edition", "199-5").code == 0


def test_two_lists_with_a_gap_between_them_leave_the_gap_unknown(site, cli, write):
    cli("fetch", "code", "--edition", "199-1")
    later = '<html><a href="download/200-9.html">Public Law 200-9 (March 1, 2187), affecting title 99.</a></html>'
    cli("import", write("later.html", later), write("200-9/t.xml", uslm(section(1, "Ice."))))
    assert cli("show", "98usc1", "--json").rows[0]["observed"] == "199-1"


def test_a_release_point_listed_twice_changed_the_titles_of_both(site, cli):
    page = site.files["/priorreleasepoints.html"]
    again = (
        b'<a href="download/199-5.html">Public Law 199-5 (August 1, 2185), affecting title 99.</a>'
    )
    site.files["/priorreleasepoints.html"] = page.replace(b"</body>", again + b"</body>")
    site.files[f"{ARCHIVES}/downloadxhtml.shtml"] = b'<html><a href="XHTML/2001.zip">'
    cli("fetch", "title98", "title99", "--all-editions")
    assert {"xml_usc98@199-5.zip", "xml_usc99@199-5.zip"} <= set(zips(site))


@pytest.mark.parametrize(
    "members",
    [{"readme.txt": "Soon."}, {"usc99.xml": ""}, {"usc98.xml": uslm(section(1, "A."), title=98)}],
)
def test_a_zip_without_its_title_is_reported_each_time_and_downloaded_once(site, cli, members):
    whole, site.files[TITLE_99] = site.files[TITLE_99], zipped(members)
    for _ in range(2):
        result = cli("fetch", "title99")
        assert (result.code, "nothing new" in result.err) == (2, False)
    assert len(zips(site)) == 1
    site.files[TITLE_99] = whole
    assert cli("fetch", "title99").code == 0


def test_one_damaged_title_does_not_cost_the_edition(site, cli):
    site.add_zips("200-9", {"98": uslm(section(1, "A."), title=98), "99": uslm("<p>")})
    result = cli("fetch", "code", "--json")
    assert (result.code, result.rows[0]["sections"], "usc99.xml" in result.err) == (3, 1, True)
    again = cli("fetch", "code", "--json")
    assert (again.code, again.rows, len(zips(site))) == (3, [], 1)


def test_fetching_again_corrects_what_an_older_reader_made(site, cli, unpack_release, monkeypatch):
    folder = unpack_release()
    monkeypatch.setenv("LAWGIT_REPO", "law.git")
    site.add_zips("199-12", {"96": (folder / "sources/code/199-12/usc96.xml").read_bytes()})
    assert cli("fetch", "title96@199-12").code == 0
    assert "40 m²" in cli("show", "96usc1").out


def test_a_dry_run_downloads_no_law(site, cli, repo_path):
    assert "in 1 file(s)" in cli("fetch", "code", "--dry-run").err
    assert not repo_path.exists()
    assert not zips(site)


def test_tables_come_in_either_layout(site, cli):
    entry = "<div class='popular-name-table-entry'><p class='popular-name'>Skate Act</p><p content-type='cite' t3searchkey='200-3'>x</p></div>"
    record = '{"usctitle": "99", "uscsection": "1", "uscdescription": "", "publiclaw": "200-3"}'
    site.files["/popularnames/popularnames.html"] = f"<html>{entry}</html>".encode()
    site.files["/classification/tbl200pl_1st.html"] = (
        f"<html><script><!---\nvar ctRecords = [{record}];</script></html>".encode()
    )
    assert cli("fetch", "code", "popular-names", "classification").code == 0
    assert [row.section for row in lawgit.code_sections(lawgit.Repository(), "Skate Act")] == [
        "99 USC 1"
    ]
    site.files["/popularnames/popularnames.htm"] = site.files.pop("/popularnames/popularnames.html")
    assert cli("fetch", "popular-names").code == 0
    assert "by hand" in cli("fetch", "table3").err
