import pytest
from invented import bill_body, bill_xml, refs, section, uslm

import lawgit
from lawgit.analysis.complexity import complexity, congress_complexity, distributions
from lawgit.analysis.similar import code_sections, similar
from lawgit.names.resolve import resolve


def with_note(markup, *paragraphs):
    note = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return markup.replace(
        "</section>", f"<notes><note><heading>Short Title</heading>{note}</note></notes></section>"
    )


CODE = uslm(
    section(
        1,
        "This chapter may be cited as the “Pond Act”.",
        "Short title",
        "Aug. 14, 1935, ch. 7, § 1; Pub. L. 190–4, § 1",
    ),
    with_note(
        section(
            2,
            "See section 3 of this title.",
            "Ice",
            "Aug. 14, 1935, ch. 7, § 2; Pub. L. 190–4, § 2; Pub. L. 199–8, § 2",
        ),
        "Pub. L. 190–4, § 1, May 2, 2167, 281 Stat. 10, provided that: “This Act [amending this section] may be cited as the ‘Otter-Heron Skaters’ Safety Act of 2167’ or the ‘OHSSA’.”",
        "Pub. L. 199–8, title II, § 201, June 9, 2185, 299 Stat. 70, provided that:",
        "“This title may be cited as the ‘Pond Act Amendments of 2185’.”",
        "The Ferry Safety Act, referred to in text, is Pub. L. 199–8, June 9, 2185, 299 Stat. 70.",
    ),
    section(3, "See section 2 of this title.", "Oars", "Pub. L. 190–4, § 3"),
    section(4, "Kites fly.", "Kites"),
    section(5, "Sleds slide.", "Sleds"),
)


def table3_page(act, date, *cells):
    rows = "".join(
        f"<tr class='table3row_odd'><td class='actsection'>1</td><td class='unitedstatescodetitle'>99</td><td class='unitedstatescodesection'><a href=x.htm?a=1&b=2>{cell}</a></td></tr>"
        for cell in cells
    )
    return f"<html><body><table class='table3act'><caption><span class='textdate'>{date}</span><span class='prioract'>1&ndash;1</span><span class='act'>{act}</span></caption>{rows}</table></body></html>"


def record(number):
    return f"<record><act-section>1</act-section><united-states-code-title>99</united-states-code-title><united-states-code-section>{number}</united-states-code-section></record>"


TABLES = {
    "199_8.htm": table3_page("199&ndash;8", "June 9, 2185", "4 to 5", "1 nt", "prec. 3"),
    "fulldump.xml": f"\n<act congress='74' date='1935-08-14'><num>7</num><public-law>12</public-law>{record('4')}<record><united-states-code-status>Rep.</united-states-code-status></record></act><act congress='199' date='2185-06-09'><num>199-8</num>{record('2, 3 nt')}</act>",
    "tbl200pl_1st.htm": "<HTML><PRE>\nTitle Section      Description      Pub. L.  Sec.\n-------------      -----------      -------------\n99    5            gen amd          200-1    2(a)     3\n99    4            nt new           200-1    3        4\n9A    102                           200-1    4        4\n</pre></html>",
    "usc_ct.xml": "<unitedstatescodeclassificationtable><unitedstatescodeclassificationtablerecord><usctitle>99</usctitle><uscsection>3</uscsection><uscdescription/><publiclaw>200-1</publiclaw></unitedstatescodeclassificationtablerecord></unitedstatescodeclassificationtable>",
    "popularnames.htm": "<html><body><div class='popular-name-table-entry'><p class='popular-name'>Duck Charter of 1935</p><p class='popular-name-information' content-type='cite' t3searchkey='1935:7' datekey='1935-08-14'>x</p></div><div class='popular-name-table-entry'><p class='popular-name'>QUACK</p><p class='popular-name-information' content-type='see'>See Duck Charter</p></div></body></html>",
}


@pytest.fixture
def code(load):
    with load({"usc99.xml": CODE}, edition="200-1") as repo:
        yield repo


def touched(repo, law):
    return [row.section for row in code_sections(repo, law)]


def test_similar_ranks_by_jaccard(code):
    assert [(row.law, row.name, row.jaccard, row.shared) for row in similar(code, "PL190-4")] == [
        ("1935-08-14:ch7", "Pond Act", 0.6667, 2),
        ("PL199-8", "Ferry Safety Act", 0.3333, 1),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "1935-08-14:ch7",
        "Aug. 14, 1935, ch. 7",
        "august 14, 1935, chapter 7",
        "Act of Aug. 14, 1935, ch. 7",
        "1935:7",
        "the pond act",
        "Pond",
    ],
)
def test_an_old_act_by_any_of_its_names(code, name):
    assert touched(code, name) == ["99 USC 1", "99 USC 2"]


@pytest.mark.parametrize("name", ["Otter–Heron", "ohssa", "Skaters' Safety Act"])
def test_short_titles_come_from_the_notes(code, name):
    assert resolve(code, name).name == "PL190-4"


def test_the_name_of_a_part_says_so(code):
    assert "is part of PL199-8" in similar(code, "Pond Act Amendments").warnings[0]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("Oter-Heron", "Did you mean PL190-4"),
        ("Safety", "could be PL190-4"),
        ("PL74-12", "date and chapter"),
        ("zzz", "Names look like"),
        ("", "Names look like"),
    ],
)
def test_an_unknown_name_gets_suggestions(code, cli, name, hint):
    result = cli("-C", code.path, "similar", name)
    assert result.code == 2
    assert hint in result.err


def test_tables_make_laws_fuller(code, load):
    assert touched(code, "PL199-8") == ["99 USC 2"]
    repo = load(TABLES)
    assert touched(repo, "PL199-8") == ["99 USC 2", "99 USC 4", "99 USC 5"]
    assert touched(repo, "PL200-1") == ["9 USC App. 102", "99 USC 3", "99 USC 5"]
    assert (
        touched(repo, "PL74-12") == touched(repo, "quack") == ["99 USC 1", "99 USC 2", "99 USC 4"]
    )


def test_tables_are_stored_alike_in_any_order(write, tmp_path):
    files = [write(*file) for file in TABLES.items()]
    for name, order in (("a", files), ("b", files[::-1] + files[:1])):
        for file in order:
            lawgit.import_files(file, tmp_path / name)
    assert refs(tmp_path / "a") == refs(tmp_path / "b")


def test_the_stored_form_of_tables(load):
    repo = load({"fulldump.xml": TABLES["fulldump.xml"]})
    assert {path: repo.read(blob) for path, blob in repo.references("").items()} == {
        "act-sections-1/0e9d670929b156327932d21b5f5d93a6548795e7.tsv": "1935-08-14:ch7\t\t1\t99\t4\ttext\ttable3\nPL199-8\t\t1\t99\t2\ttext\ttable3\nPL199-8\t\t1\t99\t3\tnote\ttable3\n",
        "classifications-1/27ab8bd6e25aca1977151258732346d5e485e2b3.tsv": "1935-08-14:ch7\t99\t4\ttext\nPL199-8\t99\t2\ttext\nPL199-8\t99\t3\tnote\n",
        "law-names-1/45a0d0674f7b23a0ab98fdb55f68c74df8bf1d18.tsv": "1935-08-14:ch7\tPL74-12\n",
    }


@pytest.mark.parametrize("name", TABLES)
def test_a_table_that_is_cut_short_is_refused(load, name):
    with pytest.raises(lawgit.InputError, match="cut short"):
        load({name: TABLES[name][:-30]})


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_saved_on_windows_reads_the_same(load, name, encoding):
    held = load({name: TABLES[name]}).references("")
    assert load({name: TABLES[name].replace("\n", "\r\n").encode(encoding)}).references("") == held


def law(number, *texts):
    lines = "".join(f"SEC. {n}. PONDS.\n\n    {text}\n\n" for n, text in enumerate(texts, 1))
    congress = number.partition("-")[0]
    return f"[{congress}th Congress Public Law {number.partition('-')[2]}]\n[From the U.S. Government Publishing Office]\n\nPublic Law {number}\n{congress}th Congress\n\nAn Act\n\n    Be it enacted by the Senate and House of Representatives,\n\n{lines}    Approved May 2, {1787 + 2 * int(congress)}.\n"


LAWS = {
    "PLAW-190publ4.txt": law("190-4", "Ponds are wet."),
    "PLAW-199publ8.txt": law("199-8", "Ice is cold, if and when it is ice."),
}


def test_coupling_is_null_without_the_code(load):
    rows = complexity(load(LAWS), "PL190-4")
    assert (rows[0].edition, rows[0].code_sections, rows[0].coupling, rows[0].core) == (None,) * 4
    assert "lawgit fetch code" in rows.warnings[0]


def test_coupling_follows_the_tables(code, load):
    rows = complexity(load(LAWS), "OHSSA", "PL199-8")
    assert [(r.edition, r.code_sections, r.coupling, r.core) for r in rows] == [
        ("200-1", 3, 2, 2),
        ("200-1", 1, 1, 0),
    ]
    assert complexity(load(TABLES), "PL199-8")[0].code_sections == 3


def test_a_law_later_than_the_edition_is_read_from_its_text(code, load):
    repo = load(
        {
            "PLAW-201publ1.txt": law(
                "201-1", "Section 3 of title 99, United States Code, is repealed."
            )
        }
    )
    assert touched(repo, "PL201-1") == ["99 USC 3"]


def test_congresses_are_ranked_and_summed_up(code, load, cli, tmp_path):
    repo = load(LAWS | {"BILLS-190hr9ih.xml": bill_xml(bill_body("If, if, if."), "2167-02-03")})
    laws = congress_complexity(repo, 190, 199)
    assert [row.law for row in laws] == ["PL199-8", "PL190-4"]
    coupling = next(row for row in distributions(laws) if row.measure == "coupling")
    assert (coupling.minimum, coupling.median, coupling.maximum, coupling.highest) == (
        1,
        1.5,
        2,
        "PL190-4",
    )
    plot = tmp_path / "laws.svg"
    result = cli(
        "-C",
        repo.path,
        "complexity",
        "--congress",
        "190th..199",
        "--by",
        "coupling",
        "--plot",
        plot,
        "--json",
    )
    assert [row["law"] for row in result.rows] == ["PL190-4", "PL199-8"]
    assert "coupling: median 1.5" in result.err
    assert "Laws of Congress 190 to 199" in plot.read_text()
