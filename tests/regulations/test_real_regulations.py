"""The corpus's volumes and parts."""

import pytest

import lawgit

pytestmark = pytest.mark.corpus


@pytest.fixture(scope="module")
def cfr(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("cfr") / "law.git"
    lawgit.import_files(
        [corpus / "cfr/cfr-annual-volumes", corpus / "cfr/cfr-parts-and-rules/parts"], path
    )
    lawgit.import_files(corpus / "cfr/ecfr-and-guides/api", path, date="2026-07-29")
    return path


def test_the_volume_with_a_note_that_closes_late_is_whole(cfr):
    sections = [row.section for row in lawgit.show(cfr, "21 CFR", at=2019)]
    assert sections.count("21 CFR 202.1") == sections.count("21 CFR 299.5") == 1


def test_a_years_changes(cfr):
    rows = lawgit.diff(cfr, 2019, 2020, "17 CFR")
    changed = [row for row in rows if "." in row.section]
    assert len(changed) == 15 and all(row.laws for row in changed)
    assert not lawgit.diff(cfr, 2019, 2020, "29 CFR")


def test_the_two_formats_differ_only_in_amended_sections(cfr):
    for part in ("21 CFR 11", "21 CFR 210", "21 CFR 211", "21 CFR 314"):
        assert all(row.laws for row in lawgit.diff(cfr, 2020, "2026-07-29", part))
