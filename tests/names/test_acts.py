"""Acts by their own names and section numbers."""

import pytest
from mirror import Mirror

import lawgit

COMPILATION = """<statuteCompilation xmlns="http://schemas.gpo.gov/xml/uslm" xmlns:dc="http://purl.org/dc/elements/1.1/">
<meta><dc:title>REED SORTING ACT OF 2177</dc:title><citableAs>Public Law 195–6</citableAs>
<citableAsShortTitle>Cattail Act</citableAsShortTitle><approvedDate>2177-06-01</approvedDate></meta>
<main><section><num value="4">SEC. 4. </num><editorialNote role="uscRef">[95 U.S.C. 203]</editorialNote><content>Whistles.</content></section>
<section><num value="5">SEC. 5. </num><editorialNote role="uscRef">[95 U.S.C. 201 note]</editorialNote><content>A study.</content></section>
</main></statuteCompilation>"""
TABLE_3 = """<html><body><table class='table3act'><caption><span class='textdate'>June 1, 2177</span><span class='act'>195&ndash;6</span></caption>
<tr class='table3row_odd'><td class='actsection'>4</td><td class='unitedstatescodetitle'>95</td><td class='unitedstatescodesection'>203</td></tr>
<tr class='table3row_odd'><td class='actsection'>5</td><td class='unitedstatescodetitle'>95</td><td class='unitedstatescodesection'>201 nt</td></tr>
</table></body></html>"""


@pytest.mark.parametrize(
    ("name", "sections"),
    [
        ("River Safety Act § 2", ["95 USC 101"]),
        ("RSA 3", ["95 USC 102a"]),  # As added by a later law.
        ("RSA 205", ["95 USC 111"]),  # As renumbered.
        ("RSA 202", ["95 USC 112", "95 USC 113"]),  # The editors split it.
        ("RSA 202(b)", ["95 USC 113"]),
        ("205 of the River Safety Act", ["95 USC 111"]),
        ("RSA 4(a)", ["95 USC 102(a)"]),
        ("sections 2 to 4 of the River Safety Act", ["95 USC 101", "95 USC 102a", "95 USC 102"]),
        ("section 2 of the River Safety Act of 1935", ["95 USC 101"]),
        ("Reed Sorting Act § 3", ["95 USC 202"]),
        ("section 3 of Pub. L. 195-6", ["95 USC 202"]),
    ],
)
def test_credits_alone_place_an_acts_sections(waters_path, name, sections):
    assert [row.name for row in lawgit.show(waters_path, name)] == sections


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("RSA 99", "Nearest: section 4 (95 USC 102), section 202 (95 USC 112)"),
        ("RSA 201", "A former section 201 is now section 205 (95 USC 111)"),
        ("RSA 1", "set out as a note under 95 USC 101"),
        ("RSA 202(c)", "202(a) is 95 USC 112; 202(b) is 95 USC 113"),
        ("RSA 101", "no section of the Code"),  # The Code's number is not the Act's.
        ("Reed Sorting Act 4", "Nearest: section 3"),  # No credit gives § 203 its number.
        ("Rivr Safety Act 4", "Did you mean 1935-05-02:ch7 (River Safety Act)?"),
        ("Section 102", "Add its title or Act"),
        ("LIA 2", "could be PL196-1 (Lake Ice Act); PL196-2 (Lily Inspection Act)"),
    ],
)
def test_a_section_that_is_not_known_is_never_guessed(ask, name, hint):
    result = ask("show", name)
    assert (result.code, result.out) == (2, "")
    assert hint in result.err


def test_initials_go_to_the_act_that_is_cited_far_more_and_say_so(waters_path):
    notice = lawgit.show(waters_path, "RSA 2").notices[0]
    assert notice.kind == "name"
    assert "River Safety Act, which the Code cites far more often than the Reed Sorting" in notice


def test_an_act_as_amended_is_in_its_own_order_and_numbering(ask):
    rows = ask("show", "River Safety Act", "--as-amended", "--json").rows
    assert [row["act_section"] for row in rows] == ["2", "3", "4", "202(a)", "202(b)", "205"]
    text = ask("show", "River Safety Act", "--as-amended").out
    assert (
        text.index("TITLE I\n")
        < text.index("SEC. 3. [95 USC 102a] Herons")
        < text.index("TITLE II")
    )


def test_a_section_of_the_code_tells_its_place_in_its_act(waters_path):
    (row,) = lawgit.show(waters_path, "95usc111")
    assert (row.act, row.act_section) == ("1935-05-02:ch7", "205")


def test_a_slash_still_names_the_text_as_enacted(waters_path):
    assert lawgit.show(waters_path, "PL200-3/3")[0].heading == "BEEKEEPING GRANTS"


@pytest.mark.parametrize("table", [{"COMPS-9.xml": COMPILATION}, {"195_6.htm": TABLE_3}])
def test_tables_fill_in_what_credits_lack(load, waters_text, table):
    repo = load({"usc95.txt": waters_text, **table})
    assert lawgit.show(repo, "Reed Sorting Act § 4")[0].section == "95 USC 203"
    with pytest.raises(lawgit.UnknownName, match="note under 95 USC 201"):
        lawgit.show(repo, "Reed Sorting Act § 5")


def test_a_compilation_is_fetched_and_brings_its_acts_name(load, waters_text, repo_path):
    load({"usc95.txt": waters_text})
    mirror = Mirror()
    mirror.add_package("COMPS-9", "uslm", COMPILATION.encode())
    lawgit.fetch("COMPS-9", repo_path, mirror=mirror.url)
    mirror.close()
    assert lawgit.show(repo_path, "Cattail Act § 4")[0].section == "95 USC 203"
