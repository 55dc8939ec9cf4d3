import json

import pytest
from invented import bill_body, bill_xml, git

import lawgit

IH = bill_xml(bill_body("Bees may fly."), "2031-02-03")


def billstatus(versions, extra=""):
    items = "".join(
        f"<item><date>{date}</date><formats><item><url>https://example.invalid/BILLS-200hr7{code}.xml</url></item></formats></item>"
        for code, date in versions.items()
    )
    return f"<billStatus><bill><congress>200</congress><type>HR</type><number>7</number><textVersions>{items}</textVersions>{extra}</bill></billStatus>"


def test_undated_versions_fall_in_legislative_order(load):
    for code in ("enr", "eh"):
        load({f"BILLS-200hr7{code}.xml": bill_xml(bill_body(f"Version {code}."))})
    rows = lawgit.log(load({"BILLS-200hr7ih.xml": IH}), "200hr7")
    assert [(r.version, r.date, r.date_estimated) for r in rows] == [
        ("enr", "2031-02-03", True),
        ("eh", "2031-02-03", True),
        ("ih", "2031-02-03", False),
    ]
    rows = lawgit.log(
        load({"status.xml": billstatus({"enr": "", "eh": "2031-05-06T04:00:00Z"})}), "200hr7"
    )
    assert [(r.date, r.date_estimated) for r in rows[:2]] == [
        ("2031-05-06", True),
        ("2031-05-06", False),
    ]


def test_an_enrolled_bill_with_metadata_is_found_as_a_law(load, repo_path):
    law = "<laws><item><type>Public Law</type><number>200-3</number></item></laws>"
    repo = load(
        {
            "BILLS-200hr7enr.xml": bill_xml(bill_body("If it rains, rest.")),
            "s.xml": billstatus({}, law),
        }
    )
    assert lawgit.complexity(repo, "Pub. L. 200–3")[0].conditionals == 1
    assert git(repo_path, "rev-parse", "law/PL200-3") == git(repo_path, "rev-parse", "bill/200hr7")


def test_a_law_file_joins_its_bill_when_metadata_comes_later(load):
    load(
        {
            "law.txt": "Public Law 200-3\n\nAn Act To help.\nBe it enacted by Congress assembled,\n\nSEC. 1. HELP.\n\n    Help.\n    Approved May 2, 2187.\n"
        }
    )
    load({"BILLS-200hr7ih.xml": IH})
    data = {
        "bill_id": "hr7-200",
        "enacted_as": {"congress": "200", "law_type": "public", "number": "3"},
    }
    rows = lawgit.log(load({"data.json": json.dumps(data)}), "PL200-3")
    assert [(row.version, row.date) for row in rows] == [
        ("law", "2187-05-02"),
        ("ih", "2031-02-03"),
    ]


@pytest.mark.parametrize(
    ("struck", "live"),
    [
        (
            'changed="added" reported-display-style="strikethrough"',
            'changed="added" reported-display-style="italic"',
        ),
        (
            'changed="deleted" reported-display-style="strikethrough"',
            'changed="deleted" reported-display-style="italic"',
        ),
        ('changed="deleted"', 'changed="added"'),
    ],
)
def test_struck_text_is_not_read(load, struck, live):
    body = (
        "<legis-body><section {}><enum>2.</enum><text>The fee is {}.</text></section></legis-body>"
    )
    repo = load(
        {"BILLS-200hr7rh.xml": bill_xml(body.format(struck, "$4") + body.format(live, "$6"))}
    )
    assert [(row.section, row.text) for row in lawgit.show(repo, "200hr7")] == [
        ("2", "The fee is $6.")
    ]


def test_no_part_of_a_bill_is_dropped(load):
    body = (
        "<legis-body><division><enum>A</enum><section><enum>1.</enum><text>Section 3 of title 99 is amended by adding at the end the following:</text>"
        "<quoted-block><section><enum>3a.</enum><text>Skating is {}.</text></section></quoted-block></section></division>"
        "<title><enum>IV</enum><section><enum>1.</enum><text>For rinks, {}.</text></section></title></legis-body>"
    )
    repo = load(
        {
            "BILLS-200hr7ih.xml": bill_xml(body.format("allowed", "$900")),
            "BILLS-200hr7eh.xml": bill_xml(body.format("banned", "$50")),
        }
    )
    assert [row.name for row in lawgit.show(repo, "200hr7")] == ["200hr7/A/1", "200hr7/A/IV/1"]
    first, second = lawgit.diff(repo, "ih", "eh", "200hr7")
    assert "Skating is banned" in first.new_text
    assert second.amounts == ("$900 -> $50",)


def test_page_and_line_amendments_are_not_the_bills_text(load):
    amendment = (
        "<amendment-doc><engrossed-amendment-body><amendment><amendment-instruction><text>On page 7, strike line 8."
        "</text></amendment-instruction></amendment></engrossed-amendment-body></amendment-doc>"
    )
    repo = load(
        {"BILLS-200hr7ih.xml": IH, "BILLS-200hr7eas.xml": amendment, "BILLS-200hr7enr.xml": IH}
    )
    assert [row.kind for row in lawgit.log(repo, "200hr7")] == ["text", "amendments", "text"]
    with pytest.raises(lawgit.LawgitError, match="next full text is enr"):
        lawgit.diff(repo, "ih", "eas", "200hr7")


def test_xml_and_text_give_the_same_sections(fixtures):
    assert lawgit.diff_files(fixtures / "BILLS-200hr9ih.xml", fixtures / "BILLS-200hr9ih.txt") == []


def test_appropriations_paragraphs_are_named_by_their_headings(fixtures, repo_path):
    lawgit.import_files(fixtures / "BILLS-200hr9ih.txt", repo_path)
    repo = lawgit.Repository(repo_path)
    assert [row.name.partition("/")[2] for row in lawgit.show(repo, "200hr9")] == [
        "preamble",
        "1",
        "2",
        "pond-service-salaries-and-expenses",
        "dredging",
        "101",
    ]
    assert "$40,000" in lawgit.show(repo, "200hr9/Salaries and expenses")[0].text
    [counts] = lawgit.complexity(repo, "200hr9")
    assert (counts.by_term["provided"], counts.conditionals - counts.strict_conditionals) == (2, 1)


def test_a_cut_short_text_is_harmless_beside_whole_xml(fixtures, write, repo_path):
    cut = write("BILLS-200hr9ih.txt", (fixtures / "BILLS-200hr9ih.txt").read_text()[:700])
    with pytest.raises(lawgit.InputError, match="cut short"):
        lawgit.import_files(cut, repo_path)
    rows = lawgit.import_files([cut, fixtures / "BILLS-200hr9ih.xml"], repo_path)
    assert not rows.partial
    assert "cut short" in rows[0].warnings[0]


def test_a_cut_short_text_with_metadata_is_kept_as_incomplete(fixtures, load):
    whole = (fixtures / "BILLS-200hr9ih.txt").read_text()
    metadata = json.dumps({"bill_version_id": "hr9-200-ih", "issued_on": "2187-03-04"})
    repo = load({"BILLS-200hr9ih.txt": whole[:700], "data.json": metadata})
    assert lawgit.log(repo, "200hr9")[0].kind == "incomplete"
    assert "cut short" in lawgit.show(repo, "200hr9").warnings[0]
    assert lawgit.log(load({"BILLS-200hr9ih.txt": whole}), "200hr9")[0].kind == "text"


def test_a_wrong_congress_in_the_metadata_does_not_misfile_a_bill(load):
    body = bill_xml("<form><congress>200th CONGRESS</congress></form>" + bill_body("Rest."))
    repo = load({"a.xml": body.replace("<dc:date>", "<dc:title>90 HR 7 RH: X</dc:title><dc:date>")})
    assert lawgit.log(repo, "200hr7")[0].version == "rh"


def test_uslm_levels_hold_sections_and_quoted_run_ins_stay_quoted(load):
    quoted = "<subsection><num>“(a) </num><paragraph><num>(1) </num><content>Rest.”</content></paragraph></subsection>"
    law = (
        '<pLaw xmlns="http://schemas.gpo.gov/xml/uslm"><meta><citableAs>Public Law 200–8</citableAs></meta><main>'
        f"<section><num>Sec. 1. </num><content>Add<sidenote><p>Note.</p></sidenote> this:<quotedContent>{quoted}</quotedContent>.</content></section>"
        "<level><heading>(rescissions)</heading><section><num>Sec. 2. </num><content>Repay.</content></section></level></main></pLaw>"
    )
    rows = lawgit.show(load({"law.xml": law}), "PL200-8")
    assert [(row.section, row.text) for row in rows] == [
        ("1", "Add this:\n“(a)\n“(1) Rest.”."),
        ("2", "Repay."),
    ]


def test_an_amendment_that_starts_at_section_1_is_the_whole_text(load):
    text = (
        "[Congressional Bills 200th Congress]\n[H.R. 7 Engrossed Amendment Senate (EAS)]\n\nIn the Senate of the United States,\n\nMay 2, 2187.\n"
        "    Resolved, That the bill do pass with the following\n\n   AMENDMENT:\n\nSECTION 1. REST.\n\n    Ducks rest    at noon.\n\n    Attest:\n"
    )
    repo = load({"a.txt": text})
    assert (lawgit.log(repo, "200hr7")[0].kind, lawgit.show(repo, "200hr7")[0].text) == (
        "text",
        "Ducks rest at noon.",
    )


def test_a_quoted_head_is_a_line_of_its_own_and_doubled_quotes_are_one(load):
    text = (
        "[Congressional Bills 200th Congress]\n[H.R. 7 Enrolled Bill (ENR)]\nBe it enacted by all assembled,\n"
        "SEC. 1. REST.\n    Strike ‘‘work’’ and add the following:\n``Sec. 7a. Ducks at rest on\n     ponds\n"
        "    ``(a) Ducks rest.''.\n<all>\n"
    )
    assert lawgit.show(load({"a.txt": text}), "200hr7")[0].text.splitlines() == [
        "Strike “work” and add the following:",
        "“Sec. 7a. Ducks at rest on ponds",
        "“(a) Ducks rest.”.",
    ]
