"""Fetching the CFR from govinfo."""

import pytest
from invented_cfr import bulk_ecfr, ecfr_part, ecfr_section, granule, part, section, volume

import lawgit


def text(number, year):
    return part(number, section(f"{number}.1", f"The fee is ${year}."))


@pytest.fixture
def govinfo(site):
    """2001 is listed, and has files of single parts. 2002 has bare volumes, as a mirror may."""
    for year in (2001, 2002):
        volumes = {
            f"CFR-{year}-title9-vol{index}.xml": volume(
                year, text(number, year), cover=cover
            ).encode()
            for index, number, cover in ((1, 1, "Parts 1 to 99"), (3, 200, "Part 200 to End"))
        }
        site.add_bulk(f"CFR/{year}/title-9", volumes)
    del site.files["/bulkdata/json/CFR/2002/title-9"]
    site.add_package(
        "CFR-2001-title9-vol3", "xml", granule(2001, text(200, 2001)).encode(), "-part200"
    )
    parts = (ecfr_part(number, ecfr_section(f"{number}.1", "Free.")) for number in (1, 200))
    site.files["/bulkdata/ECFR/title-9/ECFR-title9.xml"] = bulk_ecfr("May 6, 2003", *parts).encode()
    return site


def held():
    return [(row.edition, row.title) for row in lawgit.size(None, code="cfr")]


def test_all_editions_of_a_title_and_then_nothing_new(govinfo, cli):
    rows = lawgit.fetch("9 CFR", all_editions=True)
    assert [(row.name, row.sections) for row in rows] == [
        ("9 CFR@2001", 2),
        ("9 CFR@2002", 2),
        ("9 CFR@2003-05-06", 2),
    ]
    govinfo.log.clear()
    assert "nothing new" in cli("fetch", "9 CFR", "--all-editions").err
    assert not [name for name in govinfo.downloads() if name.endswith(".xml")]


def test_a_part_comes_alone_from_its_own_file_or_out_of_a_larger_one(govinfo):
    lawgit.fetch("9 CFR part 200", editions=[2001])
    assert [n for n in govinfo.downloads() if n.endswith(".xml")] == [
        "CFR-2001-title9-vol3-part200.xml"
    ]
    lawgit.fetch(["9cfr200.1@2002", "9 CFR part 200"])
    assert held() == [(edition, "9 CFR part 200") for edition in ("2001", "2002", "2003-05-06")]
    lawgit.fetch("9 CFR", editions=[2001, 2002])
    assert len(held()) == 5


def test_without_the_ecfr_the_newest_year_is_current(govinfo):
    del govinfo.files["/bulkdata/ECFR/title-9/ECFR-title9.xml"]
    assert [row.name for row in lawgit.fetch("9 CFR")] == ["9 CFR@2002"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("9 CFR", "--edition", "2005"), "does not have 9 CFR of 2005"),
        (("9 CFR", "--edition", "2002-05-01"), "from ecfr.gov yourself"),
        (("9 CFR part 7",), "9 CFR part 7 is not in"),
    ],
)
def test_what_the_site_lacks_is_named(govinfo, cli, arguments, message):
    result = cli("fetch", *arguments)
    assert result.code == 2 and message in result.err
    assert not [path for _, path, _ in govinfo.log if "/api/" in path]


def test_a_volume_that_came_cut_short_is_asked_for_again(govinfo, cli):
    path = "/bulkdata/CFR/2001/title-9/CFR-2001-title9-vol3.xml"
    whole, govinfo.files[path] = govinfo.files[path], govinfo.files[path][:-200]
    assert cli("fetch", "9 CFR", "--edition", "2001").code == 3
    govinfo.files[path] = whole
    assert cli("fetch", "9 CFR", "--edition", "2001").code == 0
    assert len(held()) == 2
