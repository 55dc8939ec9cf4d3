"""The CFR's editions: what is known, what is unknown, and the rule behind a change."""

import itertools
import subprocess

import pytest
from invented_cfr import ecfr_part, ecfr_section, granule, note, part, section, volume

import lawgit
from lawgit.demo import FILES
from lawgit.views.axes import title_label

FIRST = "240 FR 100, May 5, 2175"
AMENDED = f"{FIRST}, as amended at 245 FR 50, Mar. 4, 2180"
OLD = volume(
    2180,
    part(
        1,
        section("1.1", "(a) The fee is $4.", "(b) Pay at the hut."),
        section("1.2", "Ducks swim."),
    ),
    part(2, section("2.1", "Kites need tails of ribbon.")),
)
NEW = volume(
    2181,
    part(
        1,
        section("1.1", "(a) The fee is $6.", "(b) Pay at the hut.", cita=AMENDED),
        section("1.2", "Ducks swim."),
    ),
    part(
        3, section("3.1", "Otters may slide.", heading="Otters."), source="245 FR 900, Aug. 8, 2180"
    ),
)
ONCE = volume(2180, part(100, section("100.1", "Ferries ring.")), cover="Part 100 to End")
JULY = volume(2180, part(5, section("5.1", "Locks open.")), title=40, day="July 1")
SOURCES = {"old.xml": OLD, "new.xml": NEW, "once.xml": ONCE, "july.xml": JULY}


@pytest.fixture
def repo(load):
    return load(SOURCES)


def refs_of(path):
    return subprocess.check_output(["git", "-C", path, "for-each-ref"], text=True).splitlines()


def test_any_order_of_imports_gives_the_same_hashes(write, tmp_path):
    alone = granule(2180, part(2, section("2.1", "Kites need tails of ribbon.")))
    files = [
        write(name, text) for name, text in {"a.xml": OLD, "b.xml": NEW, "c.xml": alone}.items()
    ]
    lawgit.import_files(files, tmp_path / "together")
    for number, order in enumerate(itertools.permutations(files)):
        for file in order:
            lawgit.import_files(file, tmp_path / str(number))
        assert refs_of(tmp_path / str(number)) == refs_of(tmp_path / "together")
        assert lawgit.log(tmp_path / str(number), "9 CFR") == lawgit.log(
            tmp_path / "together", "9 CFR"
        )


def test_the_us_code_does_not_move(load, repo_path):
    def answers():
        refs = [ref for ref in refs_of(repo_path) if "cfr" not in ref and "heads/lawgit" not in ref]
        asked = (lawgit.log, lawgit.size, lawgit.pagerank, lawgit.broken_refs)
        return refs, [ask(repo_path) for ask in asked], lawgit.grep(repo_path, "fee")

    lawgit.import_files([FILES / "code", FILES / "bills"], repo_path)
    before = answers()
    load(SOURCES)
    assert answers() == before
    subprocess.run(["git", "-C", repo_path, "fsck", "--strict"], check=True, capture_output=True)


def test_regulations_travel_in_a_bundle(repo, tmp_path):
    lawgit.bundle(repo, tmp_path / "law.bundle")
    rows = lawgit.pull(tmp_path / "law.bundle", tmp_path / "copy")
    assert [row.name for row in rows] == ["9 CFR@2180", "40 CFR@2180", "9 CFR@2181"]
    assert refs_of(tmp_path / "copy") == refs_of(repo.path)


def test_a_volume_held_for_one_year_is_unknown_and_a_part_that_it_lacks_is_gone(repo):
    rows = lawgit.diff(repo, 2180, 2181, "9 CFR")
    assert [(row.section, row.status, row.laws) for row in rows] == [
        ("9 CFR 1.1", "changed", ("245 FR 50",)),
        ("9 CFR 2.1", "removed", ()),
        ("9 CFR 3.1", "added", ("245 FR 900",)),
    ]
    assert rows.warnings == ["9 CFR part 100 was not held in 2181: any change there is unknown"]
    assert lawgit.show(repo, "9cfr100.1", at=2181)[0].observed == "2180"
    with pytest.raises(lawgit.UnknownName, match="2.1@2180"):
        lawgit.show(repo, "9cfr2.1")


def test_a_volume_first_held_later_adds_nothing(load):
    repo = load(
        {"a.xml": OLD, "b.xml": ONCE.replace("2180", "2181"), "c.xml": OLD.replace("2180", "2181")}
    )
    rows = lawgit.diff(repo, 2180, 2181, code="cfr")
    assert not rows and "part 100 was not held in 2180" in rows.warnings[0]
    assert lawgit.log(repo, "9 CFR")[0].added == 0


def test_a_change_that_may_be_older_than_the_first_year_is_unknown(load):
    early, late = ONCE.replace("2180", "2176"), ONCE.replace("2180", "2181").replace("ring", "hoot")
    repo = load({"a.xml": OLD, "b.xml": early, "c.xml": late})
    rows = lawgit.diff(repo, 2180, 2181, "9 CFR part 100")
    assert not rows
    assert rows.warnings == ["9 CFR part 100 was not held in 2180: any change there is unknown"]
    assert len(lawgit.diff(repo, 2176, 2181, "9 CFR part 100")) == 1


def test_log_and_blame_name_the_rule_and_its_day(repo):
    newest, oldest = lawgit.log(repo, "9cfr1.1")
    assert (newest.edition, newest.date, newest.status) == ("2181", "2181-01-01", "changed")
    assert (newest.laws, newest.published, oldest.oldest) == (("245 FR 50",), ("2180-03-04",), True)
    whole = lawgit.log(repo, "9 CFR")[0]
    assert (whole.added, whole.removed, whole.changed) == (1, 1, 1)
    assert whole.published == ("2180-03-04", "2180-08-08")
    assert [(r.provision, r.law, r.enacted, r.added_by) for r in lawgit.blame(repo, "9cfr1.1")] == [
        ("(a)", "245 FR 50", "2180-03-04", "240 FR 100"),
        ("(b)", "240 FR 100", "2175-05-05", "240 FR 100"),
    ]
    assert [row.law for row in lawgit.log_by_law(repo, "9cfr1.1")] == ["245 FR 50", "240 FR 100"]
    (term,) = lawgit.blame(repo, "otters", code="cfr")
    assert (term.title, term.absent_in, term.law) == ("9 CFR part 3", "2180", "245 FR 900")


def test_of_several_rules_none_is_picked(load):
    (row, _) = lawgit.blame(load({"new.xml": NEW}), "9cfr1.1")
    assert (row.law, row.laws) == (None, ("240 FR 100", "245 FR 50"))


def test_an_abridged_source_note_names_no_rule_and_no_change_is_called_editorial(load):
    short = note(
        "EDNOTE", "Editorial Note", "For Federal Register citations affecting § 1.1, see the list."
    )
    repo = load(
        {
            f"{year}.xml": volume(
                year, part(1, section("1.1", f"(a) {rate}%.", "(b) Pay.", short, cita=FIRST))
            )
            for year, rate in ((2180, 3), (2181, 2))
        }
    )
    assert [(row.law, row.editorial) for row in lawgit.blame(repo, "9cfr1.1")] == [
        (None, False)
    ] * 2
    assert not lawgit.diff(repo, 2180, 2181, "9cfr1.1")[0].editorial
    assert lawgit.show(repo, "9cfr1.1")[0].through is None


def test_a_rule_that_was_noted_before_it_took_effect_is_behind_the_change(load):
    coming = note("EFFDNOTP", "Effective Date Note", "At 245 FR 50, Mar. 4, 2180, it was revised.")
    texts = {2181: ("Old.", coming), 2182: ("New.",)}
    files = {
        f"{y}.xml": volume(y, part(1, section("1.1", *t, cita=AMENDED))) for y, t in texts.items()
    }
    assert lawgit.log(load(files), "9cfr1.1")[0].laws == ("245 FR 50",)


def test_each_title_has_its_own_day_in_a_year(repo):
    assert [row.date for row in lawgit.size(repo, "40 CFR")] == ["2180-07-01"]
    assert lawgit.show(repo, "40 CFR 5.1 (2180)")[0].text == "Locks open."
    with pytest.raises(lawgit.UnknownName, match="not held as early as 2180-03-01"):
        lawgit.show(repo, "40cfr5.1", at="2180-03-01")


def test_a_year_is_its_volumes_and_not_a_later_ecfr(repo, load):
    repo = load({"e.xml": ecfr_part(1, ecfr_section("1.1", "Free."))}, date="2180-05-01")
    texts = [lawgit.show(repo, "9cfr1.1", at=at)[0].text[:14] for at in (2180, "2180-06-01", 2181)]
    assert texts == ["(a) The fee is", "Free.", "(a) The fee is"]
    assert [row.edition for row in lawgit.log(repo, "9 CFR 1")] == ["2181", "2180-05-01", "2180"]


@pytest.mark.parametrize(
    ("name", "day", "basis"),
    [("9cfr1.1", "2180-02-01", "observed"), ("9cfr1.1", "2180-06-01", "partial"),
     ("9cfr1.2", "2180-06-01", "observed"), ("9cfr2.1", "2180-02-01", "partial")],
)  # fmt: skip
def test_between_editions_a_section_that_may_have_changed_is_in_doubt(repo, name, day, basis):
    assert lawgit.show(repo, name, at=day)[0].basis == basis


def test_a_part_is_followed_when_its_volumes_are_divided_anew(load):
    def slice_of(year, first, last, *sections):
        text = part(1, *sections, heading="TAXES (CONTINUED)")
        return volume(
            year, text, title=26, day="April 1", cover=f"Part 1 (§§ 1.{first} to 1.{last})"
        )

    low, high = section("1.501(c)(3)-1", "(a) Ponds are exempt."), section("1.600-1", "Mines pay.")
    repo = load(
        {
            "a.xml": slice_of(2180, 501, 640, low, high),
            "b.xml": slice_of(2181, 501, 550, low),
            "c.xml": slice_of(
                2181, 551, 700, high.replace("pay", "rest"), section("1.700-1", "Firms.")
            ),
        }
    )
    rows = lawgit.diff(repo, 2180, 2181, "26 CFR part 1")
    assert [(row.section, row.status) for row in rows] == [("26 CFR 1.600-1", "changed")]
    assert "unknown" in rows.warnings[0]
    assert len(lawgit.show(repo, "26 CFR part 1")) == 3
    assert [row.status for row in lawgit.log(repo, "26 CFR 1.600-1")] == ["changed", "oldest"]
    assert lawgit.show(repo, "26 CFR 1.501(c)(3)-1(a)")[0].text == "(a) Ponds are exempt."
    with pytest.raises(lawgit.UnknownName, match="a volume that is not held"):
        lawgit.show(repo, "26 CFR 1.61-1")


def test_commands_without_a_name_take_a_code(demo):
    def found(code):
        return {row.section.split()[1] for row in lawgit.grep(demo, "fee", code=code)}

    assert [found(code) for code in (None, "CFR", "both")] == [{"USC"}, {"CFR"}, {"USC", "CFR"}]
    titles = {row.title for row in lawgit.terms(demo, "permit", code="both", at="200-3")}
    assert titles == {"99", "99 CFR part 10"}
    with pytest.raises(lawgit.UnknownName, match="Leave out --code"):
        lawgit.grep(demo, "fee", "title99", code="cfr")


@pytest.mark.parametrize(
    "line",
    ["size --code cfr", "size 99cfr10", "size 99cfr10 --since 2185", "terms permit --code cfr",
     "terms permit --title 99cfr --grid", "core --titles --code cfr", "pagerank --code both"],
)  # fmt: skip
def test_plots_take_regulations(cli, demo_path, tmp_path, line):
    assert cli("-C", demo_path, *line.split(), "--plot", tmp_path / "plot.svg").code == 0
    assert "99cfr10" not in (tmp_path / "plot.svg").read_text()


def test_a_part_whose_number_ends_in_a_is_no_appendix():
    assert title_label("99cfr10a", "POND RECORDS") == "99 CFR part 10a Pond Records"
    assert title_label("99a", "PONDS").endswith(" Appendix")
