"""Every character of a source reaches the stored text, in its place."""

import pytest
from invented import USLM, bill_body, bill_text, bill_xml, billstatus, section, uslm, xhtml

import lawgit
from lawgit.text.structure import Paragraph, infer_provisions

FOOTNOTE = (
    '<ref class="footnoteRef">2</ref><note type="footnote"><num>2</num> So in original.</note>'
)


def shown(repo, name):
    return "\n".join(row.text for row in lawgit.show(repo, name))


@pytest.mark.parametrize(
    ("markup", "stored"),
    [
        ("10<sup>6</sup> grains a m<sup>3</sup>.", "10⁶ grains a m³."),
        ("1×10<sup>−7</sup> cm, or 10−<sup>4</sup> Pa", "1×10⁻⁷ cm, or 10-⁴ Pa"),
        ("(1 + C)<sup>D</sup> or (1+r)<sup>.405</sup>", "(1 + C)^D or (1+r)^(.405)"),
        ("10<sup>6</sup>/4 of 2<sup>1</sup>/<sub>2</sub>", "10⁶/4 of 2 1/2"),
        ("the 30<sup>th</sup> day", "the 30th day"),
        ("the isotope <sup>235</sup>U", "the isotope ²³⁵U"),
        ("CO<sub>2</sub> and 101<sub>2</sub>", "CO2 and 101₂"),
        ("1<sup>3</sup>⁄<sub>32</sub>-inch reeds", "1 3/32-inch reeds"),
        ("1⅒ or ½ a mile", "1 1/10 or 1/2 a mile"),
        ("Elm<br/>Pond", "Elm Pond"),
        ('as follows:<img src="a.eps"/>', "as follows: [image]"),
    ],
)
def test_inline_markup_reads_alike_in_every_format(load, markup, stored):
    law = f'<pLaw xmlns="{USLM}"><meta><citableAs>Public Law 200-3</citableAs></meta><main>{section(1, f"A {markup}")}</main></pLaw>'
    gpo = markup.replace("sup>", "superscript>").replace("sub>", "subscript>")
    gpo = gpo.replace("<br/>", "<linebreak/>").replace("<img", "<graphic")
    repo = load(
        {
            "2001/t.xml": uslm(section(1, f"A {markup}")),
            "2001/t.htm": xhtml(98, 2001, f"A {markup}"),
            "law.xml": law,
            "BILLS-200hr7ih.xml": bill_xml(bill_body(f"A {gpo}")),
        }
    )
    assert {shown(repo, name) for name in ("99usc1", "98usc1", "PL200-3", "200hr7")} == {
        f"A {stored}"
    }


@pytest.mark.parametrize(
    ("markup", "stored"),
    [
        (f"Ice,{FOOTNOTE} snow,<sup>2</sup> and 4 ft<sup>2</sup>.", "Ice, snow, and 4 ft²."),
        (f"The Act{FOOTNOTE} and the Act<sup>2</sup> apply.", "The Act and the Act apply."),
        ("<content> <sup>2</sup> Fees are due.</content>", "Fees are due."),
        (
            "<content><table><tr><td>Eels <sup>1</sup></td><td>$4</td></tr></table><p><sup>1</sup> If alive.</p></content>",
            "Eels ¹ | $4\n¹ If alive.",
        ),
    ],
)
def test_the_editors_marks_go_and_a_tables_own_stay(load, markup, stored):
    assert shown(load({"2001/t.xml": uslm(section(1, markup))}), "99usc1") == stored


def test_a_changed_power_is_a_change_and_a_format_without_powers_is_none(load):
    texts = {f"200{n}/t.xml": uslm(section(1, f"10<sup>{n}</sup> ft<sup>2</sup>.")) for n in (3, 6)}
    repo = load({**texts, "2007/t.txt": "Title 99—PONDS\n\n§ 1.\n    10⁶ ft2.\n"})
    assert [row.changed for row in lawgit.log(repo, "title99")] == [0, 1, 0]


@pytest.mark.parametrize(
    ("markup", "stored"),
    [
        (
            "<table><row><entry>Elm<pagebreak/>Pond</entry><entry>A: $4<linebreak/>B: $5</entry></row></table>",
            "Elm Pond | A: $4 B: $5",
        ),
        (
            "<table><row><entry><list><list-item>Eels</list-item><list-item>Carp</list-item></list></entry></row></table>",
            "Eels Carp",
        ),
        ("Pay 16<fraction>2/3 </fraction>percent.", "Pay 16 2/3 percent."),
        (
            "After&nbsp;dark under &sect; 5&mdash;now &amp; then.",
            "After dark under § 5—now & then.",
        ),
    ],
)
def test_bill_xml(load, markup, stored):
    text = '<!DOCTYPE bill SYSTEM "bill.dtd">' + bill_xml(bill_body(markup))
    assert shown(load({"BILLS-200hr7ih.xml": text}), "200hr7") == stored


def test_a_break_in_a_heading(load):
    body = "<legis-body><section><enum>1.</enum><header>Elm<linebreak/>Pond</header><text>A.</text></section></legis-body>"
    assert (
        lawgit.show(load({"BILLS-200hr7ih.xml": bill_xml(body)}), "200hr7")[0].heading == "Elm Pond"
    )


def test_superscripts_in_gpos_text(load):
    text = bill_text("SEC. 1. SILT.\n\n    On the 5\\th\\ day, 9 cm\\2\\ or 10<SUP>6</SUP> grains.")
    assert shown(load({"b.txt": text}), "200hr7") == "On the 5th day, 9 cm² or 10⁶ grains."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_format_in_any_encoding(load, encoding):
    files = {
        "2001/a.htm": xhtml(97, 2001, "The café’s pond."),
        "2001/b.xml": '<?xml version="1.0" encoding="UTF-8"?>'
        + uslm(section(1, "The café’s pond.")),
        "BILLS-200hr7ih.xml": bill_xml(bill_body("The café’s pond.")),
    }
    repo = load({name: text.encode(encoding) for name, text in files.items()})
    assert {shown(repo, name) for name in ("97usc1", "99usc1", "200hr7")} == {"The café’s pond."}


def test_typesetting_codes_in_the_old_xhtml(load):
    page = xhtml(97, 2001, "The mark \xffAF on 5 \x12g of abaca\xffAE1.\0").encode("latin-1")
    assert shown(load({"t.htm": page}), "97usc1") == "The mark © on 5 μg of abacá."


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n"])
def test_line_ends(load, line_end):
    text = bill_text("SEC. 1. ICE.\n\n    Ice is thick\nin winter.").replace("\n", line_end)
    assert shown(load({"b.txt": text}), "200hr7") == "Ice is thick in winter."


def level(kind, number, *inside):
    return f"<{kind}><enum>{number}</enum>{''.join(inside)}</{kind}>"


def test_levels_that_gpo_closed_early_stay_open(load):
    one, two = (level("section", f"{n}.", "<text>A.</text>") for n in (101, 201))
    divisions = (
        level("division", name, level("title", "I", one)) + level("title", "II", two)
        for name in "AB"
    )
    last = level("subtitle", "C", level("section", "299.", "<text>A.</text>"))
    repo = load(
        {"BILLS-200hr7ih.xml": bill_xml(f"<legis-body>{''.join(divisions)}{last}</legis-body>")}
    )
    names = [row.name.removeprefix("200hr7/") for row in lawgit.show(repo, "200hr7")]
    assert names == ["A/101", "A/201", "B/101", "B/201", "299"]
    assert lawgit.show(repo, "200hr7/B/II/C/299")


@pytest.mark.parametrize("span", ["(b), (c)", "(b) to (c)"])
@pytest.mark.parametrize("source", ["xml", "txt"])
def test_one_line_with_several_labels(load, write, source, span):
    stub = f"{span[3:]} Repealed. Pub. L. 199–5, § 2"
    parts = [("(a)", " Oil it."), ("[(b)", f"{stub}]"), ("(e)", " House it.")]
    files = {
        "xml": uslm(
            section(
                4,
                "".join(
                    f"<subsection><num>{n}</num><content>{t}</content></subsection>"
                    for n, t in parts
                ),
            )
        ),
        "txt": "Title 99—PUMPS\n\n§ 4. Pumps\n" + "".join(f"    {n}{t}\n" for n, t in parts),
    }
    repo = load({f"2001/t.{source}": files[source]})
    line = f"{span} Repealed. Pub. L. 199-5, § 2"
    assert shown(repo, "99usc4") == f"(a) Oil it.\n{line}\n(e) House it."
    assert shown(repo, "99usc4(c)") == line

    def amended(words):
        text = f"Section 4 of title 99, United States Code, is amended by inserting {words} Paint it.”."
        bill = write("BILLS-200hr7ih.xml", bill_xml(bill_body(text)))
        return lawgit.apply(repo, bill).differences[0].new_text.split("\n")[1:3]

    assert amended("after subsection (c) the following: “(d)") == [line, "(d) Paint it."]
    assert amended("after subsection (a) the following: “(b)") == [
        "(b) Paint it.",
        "(c) Repealed. Pub. L. 199-5, § 2",
    ]


@pytest.mark.parametrize(
    ("lines", "last_path"),
    [
        (["(h) Rafts.--", "(1) Logs.--", "(A) Lashing.--", "(i) Rope.--Use rope."], "(h)(1)(A)(i)"),
        (
            ["(h) Rafts.--", "(1) Logs.--", "(A) Lash them.", "(i) Use rope.", "(B) Use pine."],
            "(h)(1)(B)",
        ),
        (["(h) Rafts.--", "(1) Logs.--", "(A) Lash them.", "(i) Oars.--Use two."], "(i)"),
        (["(z) Lash them.", "(aa) Use rope.", "(bb) Use pine."], "(bb)"),
    ],
)
def test_a_label_that_fits_two_series(load, lines, last_path):
    repo = load({"b.txt": bill_text("SEC. 1. RAFTS.\n\n" + "\n".join(f"    {x}" for x in lines))})
    last = shown(repo, "200hr7").split("\n")[-1]
    assert last.startswith("  " * (last_path.count("(") - 1) + last_path[last_path.rindex("(") :])


@pytest.mark.parametrize(
    "last_item",
    [
        "<content>reeds.<continuation>Ducks may.</continuation></content></paragraph>",
        "<chapeau>reeds.</chapeau><continuation>Ducks may.</continuation></paragraph>",
        "<content>reeds.</content></paragraph><continuation>Ducks may.</continuation>",
    ],
)
def test_the_words_after_a_list_have_one_layout(load, last_item):
    body = f"<chapeau>Nobody may cut—</chapeau><paragraph><num>(1)</num>{last_item}"
    plain = "Title 98—REEDS\n\n§ 1. Reeds\n    Nobody may cut—\n    (1) reeds.\n    Ducks may.\n"
    repo = load({"2001/a.xml": uslm(section(1, body)), "2001/b.txt": plain})
    assert (
        shown(repo, "99usc1") == shown(repo, "98usc1") == "Nobody may cut—\n(1) reeds.\nDucks may."
    )


@pytest.mark.parametrize(("item", "depth"), [("(1) reeds.", 0), ("(1) Reeds.—Not these.", 1)])
def test_indented_words_belong_to_a_last_item_only_if_it_has_a_heading(item, depth):
    lines = [Paragraph("Nobody may cut—", 0), Paragraph(item, 4), Paragraph("Ducks may.", 8)]
    assert infer_provisions(lines)[-1].depth == depth


def test_a_list_item_that_happens_to_be_centred_is_no_caption(load):
    item = "         Project 20-D-406, Hexagonal Lighthouse Lamp and Foghorn\n    Repair, $28,000."
    text = bill_text(
        f"SEC. 1. PROJECTS.\n\n    These are allowed:\n        Project 20-D-405, $4.\n{item}"
    )
    assert [row.name for row in lawgit.show(load({"b.txt": text}), "200hr7")] == ["200hr7/1"]


def test_a_head_without_its_full_stop(load, write, repo_path):
    title = (
        "Title 99—PONDS\n\n§ 1. Ice\n    A.\n\n§ 2 Skating permits\n    B.\n\n§ 3: fees\n    C.\n"
    )
    bill = bill_text("SEC. 1. ICE.\n\n    A.\n\nSEC. 2 SKATING.\n\n    B.")
    rows = lawgit.import_files([write("2001/t.txt", title), write("b.txt", bill)], repo_path)
    assert [row.sections for row in rows] == [2, 2]
    assert "'§ 3: fees' is not read as a section" in rows[0].warnings[0]


def test_an_undated_enrolled_bill_takes_the_date_of_its_law(load):
    became_law = "<actions><item><actionDate>2187-09-20</actionDate><text>Became Public Law No: 200-3.</text></item></actions>"
    repo = load(
        {"BILLS-200hr7enr.xml": bill_xml(bill_body("A.")), "s.xml": billstatus(more=became_law)}
    )
    assert lawgit.log(repo, "200hr7")[0].date == "2187-09-20"
