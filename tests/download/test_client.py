from mirror import zip_path

TITLE_99 = zip_path("99", "200-9")


def statuses(site, path):
    return [status for method, asked, status in site.log if (method, asked) == ("GET", path)]


def test_it_waits_as_told_and_resumes_a_zip_that_broke_off_without_a_length(site, cli, waits):
    site.faults[TITLE_99] = ["busy", "cut"]
    assert cli("fetch", "title99").code == 0
    assert statuses(site, TITLE_99) == [429, 200, 206]
    assert [wait for wait in waits if wait] == [7, 2]


def test_it_paces_itself_gives_up_in_the_end_and_goes_on_to_the_next(site, cli, waits):
    site.faults[TITLE_99] = ["busy"] * 10
    result = cli("fetch", "title99", "title98", "--per-minute", "30", "--json")
    assert (result.code, result.rows[0]["sections"]) == (3, 1)
    assert "the site is busy (status 429)" in result.err
    assert (waits[1], len(statuses(site, TITLE_99))) == (2, 6)


def test_a_site_that_is_down_is_left_alone(site, cli):
    paths = [f"/content/pkg/PLAW-200publ{n}/uslm/PLAW-200publ{n}.xml" for n in (1, 2, 3)]
    site.faults = {path: ["busy"] * 10 for path in paths}
    result = cli("fetch", "PL200-1", "PL200-2", "PL200-3", "title99", "--json")
    assert [len(statuses(site, path)) for path in paths] == [6, 6, 0]
    assert (result.code, result.rows[0]["name"], "is down" in result.err) == (3, "200-9", True)


def test_an_error_page_with_status_200_is_neither_imported_nor_cached(site, cli):
    site.faults[TITLE_99] = ["page"]
    assert "does not have title 99 at 200-9" in cli("fetch", "title99").err
    assert cli("fetch", "title99").code == 0


def test_a_damaged_download_is_fetched_again(site, cli):
    whole, site.files[TITLE_99] = site.files[TITLE_99], site.files[TITLE_99][:60]
    result = cli("fetch", "title99")
    assert (result.code, "cut short or damaged" in result.err) == (2, True)
    site.files[TITLE_99] = whole
    assert cli("fetch", "title99").code == 0
