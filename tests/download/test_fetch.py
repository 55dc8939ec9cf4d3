import json
import time
from types import SimpleNamespace

import pytest
from invented import bill_body, bill_xml, section, uslm
from mirror import RELEASES, Mirror, zipped

import lawgit
from lawgit.download import client
from lawgit.earmarks import reference_files

CURRENT = f"{RELEASES}/200/9/xml_usc99@200-9.zip"
LAW = b"<html><pre>Public Law 200-3\nAn Act To rest.\nBe it enacted by all assembled,\n\nSEC. 1. REST.\n\n    Rest if tired.\n    Approved May 2, 2187.\n</pre></html>"
STATUS = "/bulkdata/BILLSTATUS/200/hr/BILLSTATUS-200hr7.xml"


def status(*codes):
    items = "".join(
        f"<item><date>2187-0{n}-01</date><formats><item><url>/BILLS-200hr7{code}.xml</url></item></formats></item>"
        for n, code in enumerate(codes, 1)
    )
    law = "<laws><item><type>Public Law</type><number>200-3</number></item></laws>"
    return f"<billStatus><bill><congress>200</congress><type>HR</type><number>7</number><textVersions>{items}</textVersions>{law}</bill></billStatus>".encode()


@pytest.fixture
def waits(monkeypatch):
    """What the client would have slept."""
    slept = []
    monkeypatch.setattr(
        client, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: 0, time=time.time)
    )
    return slept


@pytest.fixture
def site(monkeypatch, repo_path, fixtures, waits):
    mirror = Mirror()
    lamps = uslm(section(1, "Lamps burn.", title=98), title=98)
    ponds = [uslm(section(1, text)) for text in ("Ponds freeze.", "A whistleblower may skate.")]
    mirror.add_release("199-1", "2185-02-01", {"98": lamps, "99": ponds[0]}, "98, 99")
    mirror.add_release(
        "199-5", "2185-08-01", {"98": lamps.replace("burn", "glow"), "99": ponds[0]}, "98"
    )
    mirror.add_release(
        "200-9", "2187-03-01", {"98": lamps.replace("burn", "glow"), "99": ponds[1]}, "99"
    )
    archives = "/download/annualhistoricalarchives"
    mirror.files[f"{archives}/downloadxhtml.shtml"] = b'<html><a href="XHTML/2168.zip">'
    mirror.files[f"{archives}/XHTML/2168.zip"] = zipped(
        {
            "2168/2168usc97.htm": (fixtures / "title97/xhtml.htm").read_text(),
            "2168/index.html": "<html>",
        }
    )
    mirror.files[STATUS] = status("ih")
    mirror.add_package("BILLS-200hr7ih", "xml", bill_xml(bill_body("Rest.")).encode())
    mirror.add_package("PLAW-200publ3", "html", LAW)
    monkeypatch.setenv("LAWGIT_MIRROR", mirror.url)
    monkeypatch.setenv("LAWGIT_REPO", str(repo_path))
    yield mirror
    mirror.close()


def test_a_title_comes_at_the_current_release_point_with_its_true_date(site, cli):
    result = cli("fetch", "title99", "--json")
    assert (result.code, [row["name"] for row in result.rows]) == (0, ["200-9"])
    assert "downloading about 0.0 MB in 1 file(s)" in result.err
    [row] = cli("log", "title99", "--json").rows
    assert (row["date"], row["date_estimated"]) == ("2187-03-01", False)


def test_a_second_run_brings_only_what_is_new(site, cli):
    cli("fetch", "code", "200hr7")
    site.log.clear()
    again = cli("fetch", "code", "200hr7", "--json")
    assert (again.code, again.rows, site.downloads()) == (0, [], [])
    site.files[STATUS] = status("ih", "eh")
    site.add_package("BILLS-200hr7eh", "xml", bill_xml(bill_body("Work.")).encode())
    cli("fetch", "200hr7")
    assert [path.rpartition("/")[2] for path in site.downloads()] == [
        "BILLSTATUS-200hr7.xml",
        "BILLS-200hr7eh.xml",
    ]
    assert [row["version"] for row in cli("log", "200hr7", "--json").rows] == ["law", "eh", "ih"]


def test_all_editions_skips_the_titles_that_a_release_point_left_alone(site, cli):
    assert cli("fetch", "--all-editions").code == 0
    assert [path.rpartition("/")[2] for path in site.downloads() if path.endswith(".zip")] == [
        "2168.zip",
        "xml_uscAll@199-1.zip",
        "xml_usc98@199-5.zip",
        "xml_uscAll@200-9.zip",
    ]
    [row] = cli("blame", "whistleblower", "--json").rows
    assert (row["edition"], row["absent_in"]) == ("200-9", "199-5")


def test_a_title_of_one_year_is_picked_from_the_archive(site, cli):
    assert cli("fetch", "title97", "--edition", "2168", "--json").rows[0]["sections"] == 1
    missing = cli("fetch", "title12", "--edition", "2168")
    assert (missing.code, missing.err.splitlines()[-1]) == (
        2,
        "lawgit: the site does not have title 12 of 2168.",
    )


def test_it_waits_as_told_and_resumes_a_broken_download(site, cli, waits):
    site.faults[CURRENT] = ["busy", "cut"]
    assert cli("fetch", "title99").code == 0
    assert [code for method, path, code in site.log if (method, path) == ("GET", CURRENT)] == [
        429,
        200,
        206,
    ]
    assert [wait for wait in waits if wait] == [7, 2]


def test_it_paces_itself_and_gives_up_in_the_end(site, cli, waits):
    site.faults[CURRENT] = ["busy"] * 10
    result = cli("fetch", "title99", "--per-minute", "30")
    assert result.code == 2
    assert "the site is busy (status 429)" in result.err
    assert waits[1] == 2


def test_an_error_page_with_status_200_is_neither_imported_nor_cached(site, cli):
    site.faults[CURRENT] = ["page"]
    assert "does not have title 99 at 200-9" in cli("fetch", "title99").err
    assert cli("fetch", "title99").code == 0


def test_a_damaged_download_is_fetched_again(site, cli):
    whole, site.files[CURRENT] = site.files[CURRENT], site.files[CURRENT][:60]
    assert cli("fetch", "title99").code == 2
    site.files[CURRENT] = whole
    assert cli("fetch", "title99").code == 0


def test_what_is_missing_does_not_stop_the_rest(site, cli):
    result = cli("fetch", "PL200-4", "Pub. L. 200-3", "--json")
    assert (result.code, [row["name"] for row in result.rows]) == (3, ["PL200-3"])


def test_a_congress_comes_from_the_bulk_listings(site, repo_path):
    for folder, name, content in (
        (
            "BILLS/200/1/hr",
            "BILLS-200-1-hr.zip",
            zipped({"BILLS-200hr7ih.xml": bill_xml(bill_body("Rest."))}),
        ),
        ("BILLSTATUS/200/hr", "BILLSTATUS-200hr7.xml", status("ih")),
    ):
        site.files[f"/bulkdata/{folder}/{name}"] = content
        site.files[f"/bulkdata/json/{folder}"] = json.dumps(
            {"files": [{"link": f"/bulkdata/{folder}/{name}", "size": len(content)}]}
        ).encode()
    assert [row.name for row in lawgit.fetch(congress=200)] == ["200hr7"]
    assert lawgit.log(lawgit.Repository(repo_path), "200hr7")[0].date == "2187-01-01"


def test_an_old_congress_brings_its_laws(site):
    site.add_package("PLAW-105publ2", "html", LAW.replace(b"200-3", b"105-2"))
    assert [row.name for row in lawgit.fetch(congress=105)] == ["PL105-2"]


def test_reports_and_lists_are_saved_as_files(site, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    site.add_package("CRPT-200srpt5", "html", b"<html><pre>Ponds.</pre></html>")
    for url, _ in reference_files.DOWNLOADS["members"]:
        site.files["/" + url.split("/", 3)[3]] = b"[]"
    assert cli("fetch", "crpt-200srpt5", "members").code == 0
    assert b"Ponds" in (tmp_path / "CRPT-200srpt5.htm").read_bytes()
    assert all(
        (reference_files.folder() / name).exists()
        for _, name in reference_files.DOWNLOADS["members"]
    )


def test_a_dry_run_downloads_no_law(site, cli, repo_path):
    assert "in 1 file(s)" in cli("fetch", "code", "--dry-run").err
    assert not repo_path.exists()
    assert not [path for path in site.downloads() if path.endswith(".zip")]
