import pytest
from invented import git

import lawgit
from lawgit.model.sections import provision_paths
from lawgit.text.structure import Paragraph, infer_provisions

FORMATS = ["uslm.xml", "xhtml.htm", "ascii.txt", "plain.txt", "printed.txt"]
# The text form is part of the repository format: a change here needs a migration.
STORED = """\
§ 1a-1. Picking of apples
  (a) In general.—A “picker” may take the owner’s apples from an orchard during the harvest \
season only if—
    (1) the owner agrees; and
    (2)
      (A) the ladder is sound; or
      (B) the tree is low,
    as the inspector of orchards determines under section 2 of this title.
  (b) Fee.—The fee is $2 for each basket.
(Pub. L. 190-5, § 1, May 3, 2167, 281 Stat. 20.)
"""


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_one_text_form(fixtures, repo_path, name):
    lawgit.import_files(fixtures / "title97" / name, repo_path, edition="2168")
    assert git(repo_path, "show", "main:title97/1a-1.txt") == STORED
    live, stub = lawgit.show(lawgit.Repository(repo_path), "title97", notes=True)
    assert live.notes.lower() == "amendments\n  2168—subsec. (b). pub. l. 190-9 raised the fee.\n"
    assert (stub.section, stub.status) == ("97 USC 2 to 4", "repealed")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(fixtures, load, repo_path, encoding):
    text = (fixtures / "title97/plain.txt").read_text(encoding="utf-8")
    load({"2168/t.txt": ("\r\n" + text.replace("\n", "\r\n")).encode(encoding)})
    assert git(repo_path, "show", "main:title97/1a-1.txt") == STORED


@pytest.mark.parametrize(
    ("name", "edition", "date", "estimated"),
    [
        ("xhtml.htm", "2168", "2169-01-03", False),
        ("ascii.txt", "2168", "2169-01-03", False),
        ("plain.txt", "190-5", "2167-05-03", True),
    ],
)
def test_edition_and_date_come_from_the_file_or_are_estimated(
    fixtures, repo_path, name, edition, date, estimated
):
    [imported] = lawgit.import_files(fixtures / "title97" / name, repo_path)
    [row] = lawgit.log(lawgit.Repository(repo_path), "title97")
    assert (row.edition, row.date, row.date_estimated) == (edition, date, estimated)
    assert any("edition is estimated" in warning for warning in imported.warnings) == estimated


@pytest.mark.parametrize(
    ("labels", "paths"),
    [
        ("h 1 A i ii i", "(h) (h)(1) (h)(1)(A) (h)(1)(A)(i) (h)(1)(A)(ii) (i)"),
        ("h 1 2 i 1 j", "(h) (h)(1) (h)(2) (i) (i)(1) (j)"),
        ("a 1 3 3A b", "(a) (a)(1) (a)(3) (a)(3A) (b)"),
        ("z aa 1 bb", "(z) (aa) (aa)(1) (bb)"),
        ("A i I aa bb II", "(A) (A)(i) (A)(i)(I) (A)(i)(I)(aa) (A)(i)(I)(bb) (A)(i)(II)"),
    ],
)
def test_outline_is_inferred_from_enumerators(labels, paths):
    provisions = infer_provisions(Paragraph(f"({label}) words;") for label in labels.split())
    assert provision_paths(provisions) == paths.split()
