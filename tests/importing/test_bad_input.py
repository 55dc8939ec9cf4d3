"""Bad input gets one clear message that names the file, and the repository stays as it was."""

import io
import zipfile

import pytest
from invented import USLM, bill_body, bill_xml, refs, section, uslm
from mirror import ERROR_PAGE, zipped

import lawgit

GOOD = uslm(section(1, "Ponds are public."))
CHAPTER = "<html><!-- documentid:99_-ch1 --><!-- expcite:TITLE 99-P!@!CHAPTER 1-PONDS --></html>"
LISTED = "<toc>" + "<tocItem/>" * 5 + "</toc>"
BAD = {
    "cut short": (GOOD[:-30], "cut short"),
    "cut-short xhtml": (CHAPTER[:-7], "cut short"),
    "cut-short ascii": ("-CITE-\n    99 USC TITLE 99 - PONDS\n-HEAD-\n  Ponds", "cut short"),
    "cut-short text": ("Title 99—PONDS\n\n§ 1. Ponds\n    Ponds are pub", "cut short"),
    "garbled ascii": ("-CITE- x\n-End-\n", "only part of a title"),
    "unclear date": (
        '{"bill_version_id": "hr7-200-ih", "issued_on": "01/02/2187"}',
        "one way only",
    ),
    "error page": (ERROR_PAGE, "error page"),
    "empty": ("", "empty"),
    "wrong format": ("name,age\nduck,3\n", "no title of the Code"),
    "binary": (bytes(range(256)) * 9, "no title of the Code"),
    "one chapter of xhtml": (CHAPTER, "only part of title 99"),
    "one chapter of uslm": (
        uslm(LISTED, f"<chapter>{section(1, 'A.')}</chapter>"),
        "only part of title 99",
    ),
    "one section": (
        f'<section xmlns="{USLM}" identifier="/us/usc/t99/s1"/>',
        "only part of a title",
    ),
    "deep nesting": (uslm(section(1, "<level>" * 5000 + "</level>" * 5000)), "nested too deep"),
    "deep json": ('{"a":' * 100_000, "nested too deep"),
    "other json": ('{"bill_id": 7}', "not a bill's data.json"),
    "entities": ('<!DOCTYPE uscDoc [<!ENTITY a "aaaa">]>' + uslm(section(1, "&a;")), "entities"),
    "late entities": (
        "<!DOCTYPE uscDoc [" + " " * 40_000 + '<!ENTITY a "aaaa">]>' + uslm(section(1, "&a;")),
        "lawgit",
    ),
    "zip bomb": (zipped({"a.xml": b"\0" * 50_000_000}), "zip bomb"),
    "zips in zips": (
        zipped({"a.zip": zipped({"b.zip": zipped({"c.xml": GOOD})})}),
        "nested more than",
    ),
    "cut-short zip": (zipped({"a.xml": GOOD})[:80], "cut-short zip"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_changes_nothing(case, cli, load, write, repo_path):
    load({"2001/good.xml": GOOD})
    before = refs(repo_path)
    content, cause = BAD[case]
    fine = write("2002/fine.xml", uslm(section(1, "Lamps burn.", title=98), title=98))
    result = cli("-C", repo_path, "import", fine, write("2002/bad.file", content))
    assert result.code == 2
    [message] = result.err.splitlines()
    assert "bad.file" in message
    assert cause in message
    assert refs(repo_path) == before


def test_one_bad_bill_does_not_stop_the_rest(cli, write, repo_path):
    good = write("BILLS-200hr1ih.xml", bill_xml(bill_body("Rest.")))
    write("BILLS-200hr2ih.xml", bill_xml(bill_body("Work."))[:-9])
    write("BILLS-200hr3ih.xml", ERROR_PAGE)
    write("hr4.json", '{"bill_id": "hr4-200"}')
    result = cli("-C", repo_path, "import", good.parent, "--json")
    assert result.code == 3
    assert [(row["name"], row["warnings"]) for row in result.rows] == [
        ("200hr1", []),
        ("200hr4", ["metadata, but no text"]),
    ]
    assert ["200hr2ih" in result.err, "200hr3ih" in result.err] == [True, True]


def test_zip_paths_cannot_escape(write, repo_path, tmp_path):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("../../escaped.xml", GOOD)
    assert (
        lawgit.import_files(write("a.zip", data.getvalue()), repo_path, edition="2001")[0].sections
        == 1
    )
    assert not list(tmp_path.rglob("escaped.xml"))


def test_a_sources_control_characters_never_reach_the_terminal(cli, load, repo_path):
    load(
        {
            "2001/t.txt": "Title 99—P\x1b[2JONDS\n\n§ 1. Be\x07ll\n    Red \x1b[31mtext\u202e here.\n(Pub. L. 1–1, 1 Stat. 1.)\n"
        }
    )
    for command in (["show", "99usc1"], ["status"], ["grep", "here"]):
        result = cli("-C", repo_path, *command)
        assert result.code == 0
        assert not set(result.out) & set("\x1b\x07\u202e")


@pytest.mark.parametrize("label", ["a..b", "x y", "-f", "1994\ncommit"])
def test_a_label_must_be_a_plain_word(load, label):
    with pytest.raises(lawgit.LawgitError, match="cannot be a label"):
        load({"t.xml": GOOD}, edition=label)


@pytest.mark.parametrize(
    "date",
    [
        "2013-07-18",
        "2013/7/18",
        "20130718",
        "July 18, 2013",
        "jul. 18, 2013",
        "18 July 2013",
        "07/18/2013",
    ],
)
def test_dates_as_users_type_them(load, date):
    assert lawgit.log(load({"t.xml": GOOD}, edition="113-21", date=date))[0].date == "2013-07-18"


def test_an_ambiguous_date_is_refused(load):
    with pytest.raises(lawgit.InputError, match="one way only"):
        load({"t.xml": GOOD}, edition="113-21", date="01/02/2013")
