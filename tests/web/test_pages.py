import io
import shlex
from urllib.parse import quote

import docx
import pytest
from invented import bill_body, bill_xml, section, uslm

import lawgit


def test_no_link_is_broken_and_each_table_has_its_command_and_its_csv(get, cli, demo_path):
    """Only a section that was enacted after the day being read may be refused."""
    waiting, seen, sources = ["/"], {"/"}, {}
    while waiting:
        got = get(address := waiting.pop())
        if got.status != 200:
            assert "at=" in address and "was enacted by" in got.text, address
            continue
        ids = got.page.xpath("//@id")
        links = got.page.xpath("//a/@href")
        assert len(ids) == len(set(ids)), address
        assert {link[1:] for link in links if link[0] == "#" and "evidence" not in link} <= set(ids)
        assert all(link[0] in "/#" for link in links), address
        for line in got.page.xpath("//p[@class='source'][code]"):
            sources[line.find("code").text] = line.find("a").get("href")
        places = {link.partition("#")[0] for link in links} - seen - {""}
        seen |= places
        waiting += [p for p in places if not p.startswith(("/api/", "/print/", "/report/"))]
    assert len(seen) > 300 and len(sources) > 100
    for line, address in sources.items():
        printed = cli("-C", demo_path, *shlex.split(line)[1:], "--csv").out
        assert get(address).body.decode() == printed, line


def test_a_section_links_its_citations_and_terms(get):
    links = get("/show/99usc3").links("//div[@class='law text']")
    assert links["section 2(b) of this title"] == "/show/99usc2#p-b"
    assert links["pond"] == "/show/99usc1#p-1" and links["Warden"] == "/show/99usc1#p-2"
    assert links["(b)"] == "#p-b"
    links = get("/show/99cfr10.2").links("//div[@class='law text']")
    assert links["§ 10.1 of this part"] == "/show/99cfr10.1" and links["paragraph (b)"] == "#p-b"


def margins(got):
    return [
        (line.text_content(), run.xpath("div[@class='by']//a")[0].get("title"))
        for run in got.page.xpath("//div[starts-with(@class, 'run')]")
        for line in run.xpath(".//p")
    ]


def test_the_margin_is_blame_and_opens_the_redline(get, demo):
    got = get("/show/99usc2")
    assert margins(got) == [(row.text, row.law) for row in lawgit.blame(demo, "99usc2")]
    redline = get(got.links("//div[@class='by']")["Pub. L. 199-8"])
    assert redline.page.xpath("//del/text()") == ["5"] and redline.page.xpath("//ins/text()") == [
        "3"
    ]


def test_on_another_day_the_margin_and_the_links_are_of_that_day(get, demo):
    got = get("/show/99usc2?at=2186-01-01")
    lines = lawgit.show(demo, "99usc2", at="2186-01-01")[0].text.split("\n")
    laws = ["PL190-4", "PL190-4", "PL190-4", "PL199-8"]
    assert margins(got) == list(zip(map(str.strip, lines), laws, strict=True))
    assert got.links()["section 3 of this title"] == "/show/99usc3?at=2186-01-01"
    assert "Pub. L. 199-8" in got.page.xpath("//li[@aria-current]")[0].text_content()
    assert "beehives" not in got.text and get("/show/99usc2@2186-01-01").text == got.text


def test_rebuilt_and_doubtful_text_is_marked(get, load):
    text = "".join(
        f"<subsection><num>({label})</num><content>{words}</content></subsection>"
        for label, words in (("a", "Ponds are public."), ("b", "The fee is $6."))
    )
    credit = "Pub. L. 190–4, § 1, May 2, 2167, 281 Stat. 10; Pub. L. 199–8, § 2, June 9, 2185, 299 Stat. 70"
    notes = (
        '<notes><note topic="amendments"><heading>Amendments</heading><p>2185—Subsec. (b). '
        "Pub. L. 199–8 changed the fee.</p></note></notes></section>"
    )
    markup = section(1, text, "Ponds", credit).replace("</section>", notes)
    repo = load({"usc99.xml": uslm(markup)}, edition="199-12", date="2185-08-01")
    got = get("/show/99usc1?at=2170-01-01", repo)
    assert "rebuilt for 2170-01-01" in got.page.xpath("//p[@class='warning']")[0].text
    assert got.page.xpath("//p[contains(@class, 'doubtful')]/@data-path") == ["(b)"]
    assert "changed the fee" in got.page.get_element_by_id("doubts").text_content()
    assert not get("/show/99usc1", repo).page.xpath("//*[@class='warning' or @id='doubts']")


def test_a_provision_has_an_address_and_is_shown_in_its_section(get):
    page = get("/show/99usc2(b)").page
    assert page.xpath("//p[contains(@class, 'chosen')]/@id") == ["p-b", "p-b-1", "p-b-2", "p-b-3"]
    assert page.xpath("//p[@id='p-a']")


def test_a_section_that_is_gone_shows_its_last_text_and_says_so(get):
    assert "99 USC 10 is not in edition 200-3" in get("/show/99usc10").text


def test_what_cites_a_section_rests_on_it_and_would_change_it(get, own_copy, fixtures):
    lawgit.import_files(fixtures / "pending", own_copy)
    repo = lawgit.Repository(own_copy)
    tabs = get("/show/99usc3", repo).links("//nav")
    assert "99 USC 5" in get(tabs["Citations"], repo).links("//table")
    assert "99 CFR part 10" in get(tabs["Regulations"], repo).links("//table")
    bills = get(tabs["Bills"], repo).links("//table")
    assert any(text.startswith("S. 9 (200th)") for text in bills)
    assert get(next(to for to in bills.values() if "/apply/" in to), repo).page.xpath("//ins")


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("99 U.S.C. § 2(b)", "Warden of Ponds"),
        ("H.R. 7", "Pond Improvement Act"),
        ("99 CFR 10.2", "Permits"),
    ],
)
def test_a_citation_leads_straight_to_its_page(get, typed, place):
    found = get(f"/search?q={quote(typed)}")
    assert found.status == 303
    assert place in get(found.headers["Location"]).page.find(".//h1").text_content()


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("thin ice", "/show/99usc5"),
        ("BEEHIVE", "/show/99cfr10.2#p-c"),
        ("pond improvement", "/show/PL200-3"),
        ("otter", "/member/Mr.%20Otter"),
    ],
)
def test_other_words_find_text_acts_and_members(get, typed, address):
    assert address in get(f"/search?q={typed}").page.xpath("//main//a/@href")


@pytest.mark.parametrize(
    ("address", "suggested"),
    [
        ("/show/99usc77", "/show/99usc20"),
        ("/log/Pond Improvment Act", "/show/PL200-3"),
        ("/show/99usc2(z)", "/show/99usc2"),
        ("/show/200hr7/99", "/show/200hr7@enr"),
        ("/blame/99usc77", "/show/99usc20"),
        ("/diff/1..2/99usc2", "/"),
        ("/show/PL999-1", "/"),
        ("/member/Nobody", "/"),
        ("/nowhere", "/"),
        ("/define", "/"),
        ("/show/2185-13-45:ch1", "/"),
    ],
)
def test_an_unknown_name_is_a_404_with_suggestions(get, address, suggested):
    got = get(address)
    assert got.status == 404 and suggested in got.links().values()


def test_text_from_a_source_or_a_query_stays_text(get, load):
    raw = "\"><img src=x onerror=alert(1)></script>'"
    markup = raw.replace("<", "&lt;").replace(">", "&gt;")
    for label, text in (("2101", "Old."), ("2102", f"The term “{markup}” means {markup}.")):
        load({f"{label}.xml": uslm(section(1, text, markup))}, edition=label)
    repo = load({"BILLS-200hr1ih.xml": bill_xml(bill_body(markup), "2187-02-03")})
    for address in (
        "/show/99usc1", "/show/title99", "/blame/99usc1", "/diff/2101..2102/99usc1", "/show/200hr1",
        "/search?q=onerror", f"/search?q={quote(raw)}", f"/show/{quote(raw)}", f"/{quote(raw)}",
        f"/show/99usc1?at={quote(raw)}", f"/blame/{quote(raw)}", f"/define?q={quote(raw)}",
    ):  # fmt: skip
        got = get(address, repo)
        assert got.status in (200, 404) and b"&lt;img" in got.body, address
        assert not got.page.xpath("//img | //*[@onerror]") and len(got.page.xpath("//script")) == 1


def test_a_laws_print_is_a_word_file(get):
    got = get(get("/apply/PL200-3").links()["Download the print, for Word"])
    assert got.headers["Content-Disposition"].endswith('.docx"')
    assert "beehives" in docx.Document(io.BytesIO(got.body)).element.xml


@pytest.mark.parametrize(
    "files",
    [
        {"BILLS-200hr1ih.xml": bill_xml(bill_body("See section 2 of title 99."), "2187-02-03")},
        {"2101/usc99.xml": uslm(section(1, "See 99 CFR 10.2 and Public Law 200-3."))},
    ],
    ids=["only a bill", "only a title"],
)
def test_a_repository_that_holds_little_still_has_every_page(get, load, files):
    repo = load(files)
    waiting, seen = ["/", "/search?q=see"], set()
    while waiting:
        got = get(address := waiting.pop(), repo)
        assert got.status == 200 or "`lawgit fetch" in got.body.decode().replace("<code>", "`"), (
            address
        )
        if got.body.startswith(b"<!DOCTYPE"):
            places = {link.partition("#")[0] for link in got.page.xpath("//a/@href")} - seen - {""}
            seen |= places
            waiting += places
    assert len(seen) > 10


@pytest.mark.corpus
def test_real_pages(get, standard):
    got = get("/show/47usc230", standard)
    assert margins(got) == [(row.text, row.law) for row in lawgit.blame(standard, "47usc230")]
    assert got.links()["interactive computer service"] == "/show/47usc230#p-f-2"
    index = get("/diff/eh..enr/111hr4173", standard)
    volcker = index.page.get_element_by_id(index.links("//table")["§\xa0619"][1:])
    assert "proprietary trading" in volcker.text_content()
    assert len(index.page.xpath("//article")) == len(
        lawgit.diff(standard, "eh", "enr", "111hr4173")
    )


def test_the_timeline_reaches_an_act_that_has_no_number(get, load):
    credit = "May 2, 1935, ch. 7, § 1, 49 Stat. 9"
    repo = load({"usc99.xml": uslm(section(1, "Ponds.", "Ponds", credit))}, edition="2101")
    [address] = get("/show/99usc1", repo).page.xpath("//ol//a[time]/@href")
    assert "just after Act of May 2, 1935, ch. 7" in get(address, repo).text


def test_two_sections_with_one_number_are_both_shown_without_a_broken_link(get, load):
    text = "<subsection><num>({0})</num><content>See subsection ({0}).</content></subsection>"
    twins = (section(1, text.format(label), f"Twin {label}") for label in "ab")
    got = get("/show/99usc1", load({"usc99.xml": uslm(*twins)}, edition="2101"))
    assert "This is: Twin a" in got.text and "This is: Twin b" in got.text
    assert set(got.page.xpath("//div[@class='law text']//a[starts-with(@href, '#')]/@href")) == {
        "#p-a"
    }
