import pytest
from invented import BECAME_LAW, bill_body, bill_text, bill_xml, billstatus, law_page
from mirror import ERROR_PAGE, zipped

import lawgit
from lawgit.download import bills
from lawgit.readers import reference_files

REPORT = b"<html><body><pre>[Senate Report 200-5]\nPonds.\n</pre></body></html>"


def test_a_second_run_brings_only_what_is_new(site, cli):
    cli("fetch", "code", "200hr7")
    site.log.clear()
    again = cli("fetch", "code", "200hr7", "--json")
    assert (again.code, again.rows, site.downloads()) == (0, [], [])
    status = billstatus("ih", "eh", more=BECAME_LAW).encode()
    site.add_bulk("BILLSTATUS/200/hr", {"BILLSTATUS-200hr7.xml": status})
    site.add_package("BILLS-200hr7eh", "xml", bill_xml(bill_body("Work.")).encode())
    cli("fetch", "200hr7")
    assert site.downloads() == ["BILLSTATUS-200hr7.xml", "BILLS-200hr7eh.xml"]
    assert [row["version"] for row in cli("log", "200hr7", "--json").rows] == ["law", "eh", "ih"]


@pytest.mark.parametrize(
    "other", ["PL200-4", "200hr8", "nonsense", "title99@1066", "CRPT-200srpt9"]
)
def test_a_name_that_fails_does_not_stop_the_rest(site, cli, other):
    result = cli("fetch", other, "Pub. L. 200-3", "--json")
    assert (result.code, [row["name"] for row in result.rows]) == (3, ["PL200-3"])
    assert other.rpartition("@")[2] in result.err


def test_a_congress_comes_from_the_bulk_listings(site, repo_path):
    bulk = zipped({"BILLS-200hr7ih.xml": bill_xml(bill_body("Rest."))})
    site.add_bulk("BILLS/200/1/hr", {"BILLS-200-1-hr.zip": bulk})
    assert [row.name for row in lawgit.fetch(congress=200)] == ["200hr7"]
    assert lawgit.log(lawgit.Repository(repo_path), "200hr7")[0].date == "2187-01-01"


@pytest.mark.parametrize(("number", "code"), [(7, 0), (8, 3)])
def test_an_empty_file_in_a_bulk_zip_comes_from_its_package_if_it_can(site, cli, number, code):
    members = {"BILLS-200hr6ih.xml": bill_xml(bill_body("Nap.")), f"BILLS-200hr{number}ih.xml": ""}
    site.add_bulk("BILLS/200/1/hr", {"BILLS-200-1-hr.zip": zipped(members)})
    assert [cli("fetch", "--congress", "200").code for _ in range(2)] == [code, code]
    assert site.downloads().count("BILLS-200-1-hr.zip") == 1
    assert cli("show", f"200hr{number}").code == (2 if code else 0)


def test_an_old_congress_comes_text_by_text_and_resumes(site, cli, monkeypatch):
    monkeypatch.setattr(bills, "_TEXTS_PER_IMPORT", 2)
    packages = [f"BILLS-105hr{number}ih" for number in range(1, 6)]
    for number, package in enumerate(packages, 1):
        text = bill_text("SEC. 1. REST.\n\n    Rest.", f"H.R. {number}", 105)
        site.add_package(package, "html", f"<html><pre>{text}</pre></html>".encode())
    site.add_package("PLAW-105publ2", "html", law_page("105-2").encode())
    site.add_sitemap("BILLS", 1997, [*packages[:3], "BILLS-104hr9enr"])
    site.add_sitemap("BILLS", 1998, packages[3:4])
    site.add_sitemap("BILLS", 1999, [packages[4], "BILLS-106hr1ih"])
    site.add_sitemap("PLAW", 1997, ["PLAW-105publ2"])
    site.add_sitemap("PLAW", 1998, [])

    def interrupt(label, done, total):
        if "105hr4ih" in label:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lawgit.fetch(congress=105, progress=interrupt)
    assert cli("status", "--json").rows[0]["bills"] == 2
    result = cli("fetch", "--congress", "105", "--json")
    assert [row["name"] for row in result.rows] == ["105hr3", "105hr4", "105hr5", "PL105-2"]
    assert (result.code, site.downloads().count("BILLS-105hr3ih.htm")) == (0, 1)


def test_without_sitemaps_an_old_congress_brings_its_laws_and_says_what_it_lacks(site):
    site.add_package("PLAW-105publ2", "html", law_page("105-2").encode())
    rows = lawgit.fetch(congress=105)
    assert ([row.name for row in rows], rows.partial) == (["PL105-2"], True)
    assert "sitemap of the bills of 1997" in rows.warnings[0]


def test_reports_and_lists_are_saved_as_files(site, cli, tmp_path):
    site.add_package("CRPT-200srpt5", "html", REPORT)
    for url, _ in reference_files.DOWNLOADS["members"]:
        site.files["/" + url.split("/", 3)[3]] = b"[]"
    assert cli("fetch", "crpt-200srpt5", "members").code == 0
    assert (tmp_path / "CRPT-200srpt5.htm").read_bytes() == REPORT
    assert len(list(reference_files.folder().glob("legislators-*.json"))) == 2


@pytest.mark.parametrize(
    ("name", "parts"), [("CRPT-200hrpt4", ["1", "2", "3"]), ("CRPT-200hrpt4-pt2", ["2"])]
)
def test_a_report_in_parts(site, cli, tmp_path, name, parts):
    for part in "123":
        site.add_package("CRPT-200hrpt4", "html", REPORT, f"-pt{part}")
    assert cli("fetch", name).code == 0
    assert sorted(file.name for file in tmp_path.glob("CRPT*")) == [
        f"CRPT-200hrpt4-pt{part}.htm" for part in parts
    ]


@pytest.mark.parametrize("sent", [ERROR_PAGE, REPORT[:-25]])
def test_a_report_that_comes_wrong_is_refused_and_asked_for_again(site, cli, tmp_path, sent):
    site.add_package("CRPT-200srpt5", "html", sent)
    assert (cli("fetch", "CRPT-200srpt5").code, list(tmp_path.glob("CRPT*"))) == (2, [])
    site.add_package("CRPT-200srpt5", "html", REPORT)
    assert cli("fetch", "CRPT-200srpt5").code == 0
    assert (tmp_path / "CRPT-200srpt5.htm").read_bytes() == REPORT


def test_a_congresss_appropriations_reports(site, cli, tmp_path):
    def status(number, committee, activity):
        more = (
            f"<committees><item><systemCode>{committee}</systemCode><activities><item><name>{activity}</name></item></activities></item></committees>"
            f"<committeeReports><committeeReport><citation>H. Rept. 200-{number}</citation></committeeReport></committeeReports>"
        )
        site.add_package(f"CRPT-200hrpt{number}", "html", REPORT)
        return {f"BILLSTATUS-200hr{number}.xml": billstatus(number=number, more=more)}

    statuses = status(1, "hsap00", "Reported original measure") | status(2, "hsap00", "Referred to")
    statuses |= status(3, "hsag00", "Reported by")
    site.add_bulk("BILLSTATUS/200/hr", {"BILLSTATUS-200-hr.zip": zipped(statuses)})
    assert cli("fetch", "appropriations", "--congress", "200").code == 0
    assert [file.name for file in tmp_path.glob("CRPT*")] == ["CRPT-200hrpt1.htm"]
    assert "needs a Congress" in cli("fetch", "appropriations").err
