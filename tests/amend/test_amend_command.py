"""`lawgit apply`: its output, drafts, checks and refusals."""

import pytest
from invented import bill_xml, git, refs

import lawgit
from lawgit.amend.check import check_apply
from lawgit.demo import FILES

BELLS = "Section 2 of title 99, United States Code, is amended by striking “{}” and inserting “{}”."


@pytest.fixture
def run(cli, load, titles, repo_path):
    load(titles).close()
    return lambda *arguments: cli("-C", repo_path, *arguments)


def test_the_redline_and_summary_change_nothing(cli, demo_path):
    before = refs(demo_path)
    result = cli("-C", demo_path, "apply", "PL200-3")
    assert result.code == 0
    assert "is [-$4-]{+$6+}, but" in result.out
    assert "4 instructions at edition 199-12: 4 applied, 0 failed" in result.out
    assert "title 99 as observed in 199-12" in result.out
    assert "last observed before the Congress of PL200-3" in result.err
    assert refs(demo_path) == before


def test_rows(cli, demo_path):
    rows = cli("-C", demo_path, "apply", "PL200-3/2", "--json").rows
    assert [(r["source"], r["target"], r["action"], r["status"]) for r in rows] == [
        ("PL200-3/2(a)(1)", "99 USC 2(b)(1)", "strike", "applied"),
        ("PL200-3/2(a)(2)", "99 USC 2(b)(2)", "replace", "applied"),
        ("PL200-3/2(a)(3)", "99 USC 2(b)", "add", "applied"),
        ("PL200-3/2(b)", "99 USC 3(b)", "replace", "applied"),
    ]


def test_check(cli, demo_path, demo):
    result = cli("-C", demo_path, "apply", "PL200-3", "--check", "200-3", "--json")
    assert result.code == 0
    assert [(r["section"], r["result"]) for r in result.rows] == [
        ("99 USC 2", "same"),
        ("99 USC 3", "same"),
    ]
    partly = check_apply(demo, "PL200-3/3", against="200-3")
    assert [row.result for row in partly] == ["missed", "missed"]


def test_check_finds_a_difference(demo, bill):
    wrong = bill(
        "Section 3 of title 99, United States Code, is amended by striking “$4” and inserting “$5”."
    )
    [row] = check_apply(demo, wrong, against="200-3", at="199-12")
    assert (row.result, row.other_laws, row.words_missing) == ("differs", ("PL200-3",), 1)


def test_a_law_applied_to_an_edition_that_has_it(cli, demo_path):
    result = cli("-C", demo_path, "apply", "PL200-3", "--at", "200-3")
    assert result.code == 3
    assert "200-3 may already include PL200-3" in result.err
    assert "Incomplete: " in result.out
    assert "text not found: “$4”; nearest:" in result.out


def test_later_bills_see_earlier_ones(run, bill):
    first, second = bill(BELLS.format("brass", "tin")), bill(BELLS.format("tin", "gold"), number=2)
    assert "[-brass-]{+gold+}" in run("apply", first, second).out
    assert run("apply", second, first).code == 3


def test_xml_bill(run, write):
    body = (
        "<legis-body><section><enum>1.</enum><text>Section 20 of title 99, United States Code, is "
        "amended by adding at the end the following:</text><quoted-block><subsection><enum>(d)"
        "</enum><header>Oil</header><text>It burns <quote>oil</quote>.</text></subsection>"
        "<after-quoted-block>.</after-quoted-block></quoted-block></section></legis-body>"
    )
    result = run("apply", write("BILLS-199hr5ih.xml", bill_xml(body)))
    assert "{+(d) Oil.—It burns “oil”.+}" in result.out


def test_a_bill_that_amends_nothing_says_so(run, bill):
    result = run("apply", bill("Ponds are nice."))
    assert (result.code, result.out) == (1, "")
    assert "199hr1@ih amends nothing" in result.err


def test_a_title_that_is_not_held_says_so(run, bill):
    result = run("apply", bill("Section 5 of title 12, United States Code, is repealed."))
    assert result.code == 3
    assert "`lawgit fetch title12 --edition 199-12`" in result.err


def test_a_draft_works_as_an_edition(run, bill, repo_path):
    main = git(repo_path, "rev-parse", "main")
    draft = bill(
        BELLS.format("brass", "brass, unless it is tin"),
        "Section 2 of such title is redesignated as section 3.",
        "Section 1 of such title is repealed.",
        "Title 99, United States Code, is amended by adding at the end the following:\n"
        "“CHAPTER 3—OARS\n“Sec.\n“30. Oars.\n“SEC. 30. OARS.\n“Oars are ash.”.",
    )
    assert run("apply", draft, "--branch", "plan").code == 0
    rows = run("diff", "199-12..plan", "--json").rows
    assert {(row["section"], row["status"]) for row in rows} == {
        ("99 USC 1", "repealed"),
        ("99 USC 3", "moved"),
        ("99 USC 30", "added"),
    }
    shown = run("show", "99usc3@plan", "--notes")
    assert "brass, unless it is tin." in shown.out
    assert "substituted “brass” for “tin”" in shown.out
    assert "unofficial" in shown.err
    assert run("complexity", "99usc3", "--at", "plan", "--json").rows[0]["conditionals"] == 1
    assert run("show", "98usc503@plan").code == 0
    assert git(repo_path, "show", "draft/plan:title99/outline.txt").endswith(
        "§ 1.\n§ 3.\n# CHAPTER 2—FERRIES\n§ 20.\n# CHAPTER 3—OARS\n§ 30.\n"
    )
    assert git(repo_path, "rev-parse", "main") == main
    git(repo_path, "fsck", "--strict")


def test_drafts_stack_and_are_replaced(run, bill):
    run("apply", bill(BELLS.format("brass", "tin")), "--branch", "one")
    run("apply", bill(BELLS.format("tin", "gold"), number=2), "--at", "one", "--branch", "two")
    run("apply", bill(BELLS.format("brass", "lead"), number=3), "--branch", "one")
    assert "be gold." in run("show", "99usc2@two").out
    assert "be lead." in run("show", "99usc2@one").out
    assert (
        "already an edition"
        in run("apply", bill(BELLS.format("brass", "x")), "--branch", "ONE").err
    )


def test_a_draft_outlives_an_import(run, bill, repo_path):
    run("apply", bill(BELLS.format("brass", "tin")), "--branch", "plan")
    lawgit.import_files(FILES / "code/198-40", repo_path)
    assert "be tin." in run("show", "99usc2@plan").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["PL200-3", "--branch", "199-12"], "would pass for an official edition"),
        (["PL200-3", "--branch", "2030"], "would pass for an official edition"),
        (["PL200-3", "--branch", "../x"], "cannot be a label"),
        (["PL200-3", "PL200-3"], "named twice"),
        (["PL200-3", "--check", "198-40"], "is not later than 199-12"),
        (["title99"], "is part of the Code"),
        (["PL200-9"], "lawgit fetch PL200-9"),
        (["absent.xml"], "absent.xml"),
    ],
)
def test_refusals(cli, demo_path, arguments, message):
    result = cli("-C", demo_path, "apply", *arguments)
    assert result.code == 2
    assert message in result.err


def test_each_change_links_to_its_instruction(run, bill, tmp_path, browse):
    draft = bill(
        BELLS.format("brass", "<script>alert(1)</script>"),
        "Section 1 of such title is amended—\n(1) by striking subsection (a); and\n"
        "(2) by striking “swans”.",
    )
    assert run("apply", draft, "--html", tmp_path / "print.html").code == 3
    page = browse(tmp_path / "print.html")
    assert page.locator(".line:has(del) .beside a").all_inner_texts() == ["§\xa02(1)", "§\xa01"]
    assert "§\xa02(2)" in page.locator(".redline .warning").first.inner_text()
    assert page.locator("h2").first.inner_text() == "Failed instructions"
    assert "swans" in page.locator("table").first.inner_text()
    page.locator(".line:has(ins) .beside a").click()
    assert "<script>alert(1)</script>" in page.locator("tr:target").inner_text()
    page.locator("tr:target a").click()  # The way back lands on the line itself.
    assert "<script>" in page.locator(".line:has(:target) ins").inner_text()


@pytest.mark.corpus
def test_the_laws_of_a_congress_reproduce_the_next_edition(standard):
    laws = [f"PL113-{number}" for number in range(22, 291) if number not in (235, 287)]
    rows = check_apply(standard, *laws, at="113-21", against="113-290not235not287")
    scored = [
        row.result
        for row in rows
        if row.section.split()[0] in ("10", "26", "38", "49")
        and row.change == "changed"
        and not row.other_laws
    ]
    assert len(scored) > 150
    assert scored.count("same") / len(scored) > 0.8
