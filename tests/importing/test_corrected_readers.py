"""The first release dropped the power from "40 m²" in 96 USC 1(a). Its repository stays whole."""

import pytest
from invented import refs

import lawgit


@pytest.fixture
def folder(unpack_release, monkeypatch):
    monkeypatch.setenv("LAWGIT_REPO", "law.git")
    return unpack_release()


def test_status_says_what_an_older_reader_made_until_it_is_imported_again(folder, cli):
    result = cli("status", "--json")
    assert {row["name"]: row["older_reader"] for row in result.rows}["title96"] == 3
    assert "an older reader made texts of edition 198-40" in result.err
    assert cli("import", "sources").code == 0
    result = cli("status", "--json")
    assert (sum(row["older_reader"] for row in result.rows), result.err) == (0, "")
    assert "Slate Hill" in cli("show", "200hr8").out
    assert cli("drafts", "--delete", "ponds").code == 0
    lawgit.import_files("sources", "fresh.git")
    assert refs("law.git") == refs("fresh.git")


@pytest.mark.parametrize("edition", ["198-40", "199-12"])
def test_a_correction_alone_is_no_change(folder, cli, edition):
    cli("import", f"sources/code/{edition}/usc96.xml")
    result = cli("diff", "198-40..199-12", "title96", "--exit-code")
    assert (result.code, "an older reader made" in result.err) == (0, True)
    assert [row["changed"] for row in cli("log", "title96", "--json").rows] == [0, 0, 0]


def test_a_law_gets_the_credit_for_its_own_words_only(folder, cli, write):
    source = (folder / "sources/code/199-12/usc96.xml").read_text()
    amended = source.replace("a fence", "a wall").replace(
        "30.)", "30; Pub. L. 200–3, § 9, Sept. 20, 2187, 301 Stat. 42.)"
    )
    cli("import", write("200-3/usc96.xml", amended))
    rows = cli("blame", "96usc1", "--json").rows
    assert [(row["edition"], row["laws"]) for row in rows] == [
        ("198-40", ["PL190-6"]),
        ("200-3", ["PL200-3"]),
    ]
    [row] = cli("diff", "199-12..200-3", "96usc1", "--json").rows
    assert (row["words_added"], row["words_removed"]) == (1, 1)
