"""The reader and the mailed pages in Chromium, at a laptop's width and a phone's."""

import re

import pypdfium2
import pytest
from invented import section, uslm
from playwright.sync_api import expect

import lawgit

WIDTHS = pytest.mark.parametrize("width", [1280, 390])
EVERY_KIND = (
    "/ /acts /status /congress/200 /show/title99 /show/99usc2 /show/99usc2?at=2170-01-01 "
    "/show/99cfr10.2 /show/PL200-3 /log/99usc2 /log/200hr7 /blame/99usc2 /blame/pond /refs/99usc2 "
    "/diff/ih..enr/200hr7 /changes/PL200-3/99usc2 /apply/PL200-3 /trajectory/PL200-3 /member/Otter "
    "/search?q=pond /show/99usc77"
).split()
MAILED = (
    "report 99usc2", "report title99", "report PL200-3", "report 99cfr10.2", "diff 198-40..200-3",
    "apply PL200-3", "trajectory PL200-3", "reuse {fixtures}/comments/lighthouses.csv",
)  # fmt: skip
expect.set_options(timeout=60_000)


@pytest.fixture
def mailed(cli, demo_path, fixtures, tmp_path):
    def write(line):
        path = tmp_path / f"{re.sub(r'[^a-z0-9]', '', line)}.html"
        assert (
            cli("-C", demo_path, *line.format(fixtures=fixtures).split(), "--html", path).code == 0
        )
        return path

    return write


def tab_to(page, words):
    """Presses Tab until something with these words has the focus, and shows that it has."""
    page.wait_for_selector("footer")
    for _ in range(150):
        page.keyboard.press("Tab")
        if words in page.evaluate(
            "(e => e === document.body ? '' : e.ariaLabel ?? e.textContent)(document.activeElement)"
        ):
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
            return
    pytest.fail(f"Tab does not reach {words}")


def printed(page):
    pages = pypdfium2.PdfDocument(page.pdf())
    return " ".join(" ".join(each.get_textpage().get_text_range().split()) for each in pages)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_every_kind_of_page_fits_and_has_no_serious_fault(
    server, browse, audit, mailed, width, scheme
):
    page = browse(server.address, width, color_scheme=scheme)
    for address in (
        *(server.address + path for path in EVERY_KIND),
        *(mailed(line).as_uri() for line in MAILED),
    ):
        if address.startswith("file"):
            page = browse(address.removeprefix("file://"), width, color_scheme=scheme)
        else:
            page.goto(address)
        assert audit(page) == [], address


@WIDTHS
def test_from_a_phrase_to_its_law_and_the_day_before(server, browse, width):
    page = browse(server.address, width)
    page.get_by_role("searchbox", name="Search").fill("beehives")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("link", name="99 USC 2(b)(3)").click()
    expect(page.locator(".chosen")).to_contain_text("count the beehives")
    page.locator(".run", has_text="beehives").locator(".by a").click()
    expect(page.locator("ins").last).to_contain_text("count the beehives")
    page.get_by_role("link", name="Text", exact=True).click()
    page.wait_for_selector("footer")
    if width < 500:
        page.get_by_text("Read it on another day").click()
    page.get_by_label("On", exact=True).fill("2170-01-01")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".text")).to_contain_text("for 5 days")
    page.get_by_role("link", name="section 3 of this title").click()
    expect(page.locator(".text")).to_contain_text("$4")


@WIDTHS
def test_from_the_front_page_to_a_bill_its_print_and_its_sponsor(server, browse, width):
    page = browse(server.address, width)
    for name in ("200th Congress", "Pub. L. 200-3", "Versions"):
        page.get_by_role("link", name=name).click()
    page.get_by_role("button", name="Show the redline").click()
    expect(page.locator(".facts")).to_contain_text("introduced in House (ih)")
    page.get_by_role("link", name="What it does to the Code").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the print").click()
    assert download.value.suggested_filename == "print-PL200-3.docx"
    page.get_by_role("link", name="Where it came from").click()
    page.get_by_role("link", name="Mr. Otter").first.click()
    expect(page.locator("table")).to_contain_text("S. 4 (200th)")


def test_by_keyboard_alone(server, browse):
    page = browse(server.address)
    page.wait_for_selector("footer")
    page.keyboard.press("/")
    page.keyboard.type("99 USC 3\n")
    expect(page.locator("h1")).to_contain_text("Skating permits")
    for words, heading in (
        ("section 2(b)", "Warden of Ponds"),
        ("Redline of Pub. L. 200-3", "Warden of Ponds"),
        ("The law", "Pond Improvement Act"),
        ("Where it came from", "Pond Improvement Act"),
    ):
        tab_to(page, words)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(page.locator("h1")).to_contain_text(heading)
    tab_to(page, "The sections against time")
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    tab_to(page, "§")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Pub. L. 200-3 §")


def test_a_long_table_filters_sorts_unfolds_and_prints_whole(load, tmp_path, browse):
    for label, count, word in (("2101", 50, "old"), ("2102", 60, "new")):
        sections = (
            section(n, f"Pond {n} is {f'{word} ' * n}water.", f"Heading{n}x")
            for n in range(1, count + 1)
        )
        repo = load({f"{label}.xml": uslm(*sections)}, edition=label)
    (path := tmp_path / "page.html").write_text(lawgit.diff_page(lawgit.diff(repo, 2101, 2102)))
    page = browse(path)
    shown = page.locator("tbody tr:visible td:first-child")
    assert shown.count() == 25 and printed(page).count("Heading60x") == 2
    page.get_by_role("button", name="words added").click()
    assert shown.first.inner_text() == "99 USC 60"
    page.get_by_label("Show only").select_option("added")
    page.get_by_label("Filter this list").fill("HEADING5")
    assert shown.count() == 9 and page.get_by_role("status").inner_text() == "9 of 60"
    page.get_by_label("Show only").select_option("")
    page.get_by_label("Filter this list").fill("")
    page.get_by_role("button", name="Show all 60").click()
    shown.last.locator("a").click()
    expect(page.locator("article:target")).to_be_in_viewport()


def test_a_section_prints_its_text_and_margin_without_the_frame(server, browse):
    page = browse(f"{server.address}/show/99usc2")
    page.wait_for_selector("footer")
    text = printed(page)
    assert "count the beehives" in text and "Pub. L. 199-8 2185-06-09" in text
    assert not any(words in text for words in ("What is held", "another day", "Citations"))


def test_a_mailed_page_links_only_within_itself_and_has_a_key(mailed, browse):
    for line in MAILED:
        page = browse(mailed(line))
        links = set(page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"))
        ids = page.eval_on_selector_all("[id]", "all => all.map(each => '#' + each.id)")
        assert {link for link in links if "#evidence" not in link} <= set(ids), line
        assert len(ids) == len(set(ids)) and page.locator(".key dt").count(), line


def test_a_mailed_section_leads_from_its_words_to_its_terms_citations_and_laws(mailed, browse):
    page = browse(mailed("report 99usc3"))
    page.locator(".text a.term", has_text="Warden").click()
    expect(page.locator("tr:target")).to_contain_text("means the Warden of Ponds")
    page.locator(".text").get_by_role("link", name="section 2(b)").click()
    expect(page.locator("tr:target")).to_contain_text("Warden of Ponds")
    page.locator(".by a", has_text="200-3").click()
    expect(page.locator("article:target ins")).to_be_visible()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "diff 198-40..200-3",
            ["edition 200-3 (2187-09-20)", "through Pub. L. 198-40", "Words that were taken out"],
        ),
        (
            "diff 2170-01-01..PL199-8 99usc2",
            ["as enacted through 2170-01-01", "just after Pub. L. 199-8 (2185-06-09)"],
        ),
        (
            "diff 200hr7@ih 200hr7@eh",
            ["H.R. 7 (200th), engrossed in House (eh), 2187-", "as one chamber passed it"],
        ),
        ("changes PL200-3", ["Pub. L. 200-3, Pond Improvement Act", "2187-09-20"]),
        ("report title99", ["dated 2187-09-20", "lean on a section", "reach each other"]),
        ("report PL200-3", ["either touches"]),
    ],
)
def test_a_mailed_page_explains_itself(mailed, line, said):
    text = mailed(line).read_text(encoding="utf-8")
    assert [words for words in said if words not in text] == []


def test_in_core_sorts(mailed, browse):
    table = browse(mailed("report title99")).locator("table", has_text="in core")
    table.get_by_role("button", name="in core").click()
    cells = table.locator("td:last-child").all_inner_texts()
    assert cells == sorted(cells) and set(cells) == {"no", "yes"}


def test_comments_are_whole_linked_from_campaigns_and_marked_in_print(mailed, browse):
    page = browse(mailed(MAILED[-1]))
    assert page.eval_on_selector_all(
        ".comment", "all => all.every(e => e.scrollHeight <= e.clientHeight + 1)"
    )
    page.locator("#campaign-1 .aside a").first.click()
    expect(page.locator(".comment-head:has(:target)")).to_contain_text("campaign 1")
    page.emulate_media(media="print")
    expect(page.locator(".comment mark").first).to_have_css("text-decoration-line", "underline")
    expect(page.locator(".comment mark").first).to_have_css("print-color-adjust", "exact")


@pytest.mark.corpus
def test_no_dot_of_a_real_trajectory_hides_another(standard, tmp_path, browse):
    (path := tmp_path / "page.html").write_text(lawgit.trajectory_page(standard, "113hr3979"))
    hidden = browse(path).evaluate(
        """() => {
            const dots = [...document.querySelectorAll("circle")].map(c => ["cx", "cy", "r"].map(n => c[n].baseVal.value));
            return dots.filter(([x, y, r], i) => dots.slice(i + 1).some(([u, v]) => Math.hypot(x - u, y - v) < 1.95 * r)).length;
        }"""
    )
    assert hidden == 0 and path.stat().st_size < 4_000_000
