"""apply, diff, trajectory and complexity take the same files."""

import io
import shutil
import sys

import pytest
from invented import bill_body, bill_xml
from invented_drafts import CLEAN, docx, paragraph, pdf, typeset

import lawgit

REPEAL = "Section 3 of title 99, United States Code, is repealed."


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_apply_reads_stdin(cli, demo_path, pipe):
    pipe(pdf(typeset([REPEAL[:29], REPEAL[30:]], 1)))
    (row,) = cli("-C", demo_path, "apply", "-", "--json").rows
    assert (row["source"], row["target"], row["status"]) == ("stdin/text", "99 USC 3", "applied")


def test_a_file_with_no_instruction_exits_1(cli, demo_path, write):
    assert cli("-C", demo_path, "apply", write("memo.txt", "The ice is thin.")).code == 1


@pytest.mark.parametrize("command", ["apply", "trajectory", "complexity", "diff 200hr7"])
@pytest.mark.parametrize("name", ["draft.pdf", "draft.DOCX"])
def test_a_missing_file(cli, demo_path, command, name):
    result = cli("-C", demo_path, *command.split(), name)
    assert (result.code, "no such file" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("Ice bill (v2).txt", "Ice-bill-v2"),
        ("PL200-3.txt", "draft-PL200-3"),
        ("PLAN.txt", "draft-PLAN"),
        ("Pub. L. 200-3.txt", "draft-Pub-L-200-3"),
        ("200hr7.txt", "draft-200hr7"),
        ("200hr7-law.txt", "200hr7-law"),
        ("\x1b[2J;.txt", "2J"),
    ],
)
def test_a_draft_never_passes_for_a_law(demo_path, repo_path, write, file, name):
    shutil.copytree(demo_path, repo_path)
    text = 'Section 3 of title 99, United States Code, is amended by adding at the end "Mind it."'
    result = lawgit.apply(repo_path, write(file, text), branch="ice")
    assert [(row.source, row.status) for row in result] == [(f"{name}/text", "applied")]
    assert [row.laws for row in lawgit.diff(repo_path, result.edition, "ice")] == [()]
    assert lawgit.drafts(repo_path)[0].bills == (name,)


def test_unnumbered_xml_is_applied_but_not_imported(demo, repo_path, write):
    xml = bill_xml(bill_body(REPEAL)).replace("<form>", "<form><legis-num>S. __</legis-num>")
    file = write("ice.xml", xml)
    assert [(row.source, row.status) for row in lawgit.apply(demo, file)] == [("ice/1", "applied")]
    with pytest.raises(lawgit.InputError, match="does not say which bill"):
        lawgit.import_files(file, repo_path)


def test_diff_between_drafts_of_two_formats(cli, write):
    old = write("a.pdf", pdf(typeset(["SEC. 1. ICE.", "The fee is $4.", "SEC. 2. END.", "Go."], 1)))
    new = docx("".join(map(paragraph, ["SEC. 1. ICE.", "The fee is $5.", "SEC. 2. END.", "Go."])))
    (row,) = cli("diff", old, write("b.docx", new), "--json").rows
    assert (row["section"], row["new_text"]) == ("1", "The fee is $5.")


def test_texts_that_are_no_bills_are_compared_whole(write):
    old, new = f"1. {REPEAL}\n2. Go.\n", f"1. {REPEAL}\n2. Stay.\n"
    assert lawgit.diff_files(write("a.txt", old), write("b.txt", new)) == lawgit.diff_texts(
        old, new
    )


@pytest.fixture
def borrowed(demo, write):
    """A draft whose section 9 is section 2 of a bill that is held, and whose section 2 is new."""
    (section,) = lawgit.show(demo, "200hr7/2")
    return write("ice.txt", f"{CLEAN}SEC. 9. {section.heading.upper()}.\n{section.text}\n")


def test_diff_against_a_bill_that_is_held(cli, demo_path, borrowed):
    rows = cli("-C", demo_path, "diff", "200hr7", borrowed, "--json").rows
    assert ("ice/2", "added") in [(row["name"], row["status"]) for row in rows]
    assert "whole bill" in cli("-C", demo_path, "diff", "99usc3", borrowed).err


@pytest.mark.parametrize("method", ["default", "paper"])
def test_trajectory_of_a_draft(demo, borrowed, method):
    new, copied = rows = lawgit.trace_bill(demo, borrowed, method=method)
    (held,) = lawgit.trace_bill(demo, "200hr7/2", method=method)
    assert (new.name, new.match, new.date) == ("ice/2", "new", None)
    assert (copied.match, copied.source_name) == (held.match, held.source_name)
    assert [row.name for row in lawgit.match_redlines(demo, rows)] == ["ice/9"]
    assert held.source in [row.source for row in lawgit.source_bills(demo, borrowed)]
    assert lawgit.bill_fate(demo, borrowed)[0].fate == "pending"
    assert lawgit.gestation(demo, borrowed)[0].ag is None


def test_the_file_of_a_held_version_measures_as_that_version(load, fixtures):
    file = fixtures / "BILLS-200hr9ih.xml"
    with load({file.name: file.read_bytes()}) as repo:
        assert lawgit.complexity(repo, file) == lawgit.complexity(repo, "200hr9")
        assert lawgit.trace_bill(repo, file) == lawgit.trace_bill(repo, "200hr9")


def test_complexity_of_a_draft(cli, demo_path, write):
    file = write("ice.docx", docx(paragraph(f"{REPEAL} Skate if it freezes.")))
    (row,) = cli("-C", demo_path, "complexity", file, "--json").rows
    assert (row["name"], row["words"], row["conditionals"]) == ("ice", 14, 1)
    assert (row["version"], row["code_sections"]) == ("draft", 1)


def test_a_file_named_like_a_bill_does_not_hide_it(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "200hr7").write_text("Saved output.")
    assert lawgit.complexity(demo, "200hr7")[0].name == "200hr7"
