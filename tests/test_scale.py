"""Work follows what changed, however much a repository holds."""

import pytest
from invented import (
    BECAME_LAW,
    bill_body,
    bill_text,
    bill_xml,
    billstatus,
    git,
    refs,
    section,
    uslm,
)

import lawgit
from lawgit.analysis import code_graph
from lawgit.history import blame_lines, diff_editions
from lawgit.readers.bills import plain
from lawgit.store.git import transaction
from lawgit.store.git.catalog import Catalog
from lawgit.store.git.stream import Stream


@pytest.fixture
def calls(monkeypatch):
    """Gives a list that gathers the arguments of each call of a function."""

    def watch(owner, name):
        seen, function = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: seen.append(a) or function(*a, **k))
        return seen

    return watch


def edition(year, *more):
    ice = section(1, f"See sections 2 through 4 of this title, in {year}.", "Ice")
    return {f"{year}/t.xml": uslm(ice, section(2, "See section 1 of this title.", "Snow"), *more)}


def bill(name, text="Rest."):
    return {f"BILLS-{name}.xml": bill_xml(bill_body(text), "2187-01-05")}


def test_a_bill_reads_no_edition_and_no_other_bill(load, calls):
    load(edition(2001) | edition(2002) | bill("199hr1ih") | bill("200hr7ih") | bill("200hr8ih"))
    read, listed = calls(Catalog, "_parse"), calls(Catalog, "bill_files")
    repo = load(bill("200hr7eh", "Work."))
    assert {path for _, path, *_ in read} == {"bills/200/200hr7.json"}
    assert {congress for _, congress in listed} == {200}
    held = {row.name: (row.versions, row.bills) for row in lawgit.status(repo)}
    assert held == {"title99": (2, None), "congress199": (1, 1), "congress200": (3, 2)}


def test_only_the_commits_from_a_new_edition_on_are_made(load, calls, tmp_path, repo_path):
    load(edition(2001) | edition(2002) | edition(2004))
    written = calls(Stream, "write_history")
    load(edition(2003))
    subjects = [commit.message.split("\n")[0] for _, commits, *_ in written for commit in commits]
    assert [subject.split()[-1] for subject in subjects] == ["2003", "2004", "Catalog"]
    lawgit.import_files(tmp_path / "files", tmp_path / "at-once.git")
    assert refs(repo_path) == refs(tmp_path / "at-once.git")


def test_a_text_is_not_laid_out_beside_its_xml_and_still_gives_its_date(write, calls, tmp_path):
    text = bill_text("SEC. 1. REST.\n\n    Rest.").replace("\n\n", "\n\n  March 2, 2187\n\n", 1)
    files = [
        write("BILLS-200hr7ih.txt", text),
        write("BILLS-200hr7ih.xml", bill_xml(bill_body("Rest."))),
    ]
    for file in files:
        lawgit.import_files(file, tmp_path / "apart.git")
    laid_out = calls(plain, "add_body")
    lawgit.import_files(files, tmp_path / "together.git")
    assert not laid_out
    assert refs(tmp_path / "together.git") == refs(tmp_path / "apart.git")
    assert lawgit.log(tmp_path / "together.git", "200hr7")[0].date == "2187-03-02"


def test_a_text_is_read_if_its_xml_is_damaged(load):
    text = bill_text("SEC. 1. REST.\n\n    Rest.")
    repo = load({"BILLS-200hr7ih.txt": text, "BILLS-200hr7ih.xml": bill_xml("<legis-body/>")})
    assert lawgit.show(repo, "200hr7")[0].text == "Rest."


def test_a_graph_reads_only_the_texts_that_changed(load, calls):
    def cited(repo):
        return list(lawgit.citation_graph(repo, "title99").successors("99 USC 1"))

    assert cited(load(edition(2001))) == ["99 USC 2"]
    read = calls(code_graph, "stored_citations")
    grown = edition(2001, section(3, "Sleds may slide.", "Sleds"))["2001/t.xml"]
    assert cited(load({"2002/t.xml": grown})) == ["99 USC 2", "99 USC 3"]  # The same range.
    assert [text.split("\n")[0] for (text,) in read] == ["§ 3. Sleds"]


def test_blame_outlasts_a_bill_but_not_a_law(load, calls):
    lawgit.blame(load(edition(2001) | edition(2002)), "99usc1")
    worked_out = calls(blame_lines, "line_blames")
    lawgit.blame(load(bill("200hr7enr")), "99usc1")
    assert not worked_out
    lawgit.blame(load({"status.xml": billstatus(more=BECAME_LAW)}), "99usc1")
    assert worked_out


def test_large_packs_are_left_alone(load, repo_path, monkeypatch):
    monkeypatch.setattr(transaction, "MAX_PACKS", 3)
    monkeypatch.setattr(transaction, "SMALL_PACK_BYTES", 5000)
    for year in (2001, 2002):
        load(edition(year, *(section(n, f"Rule {n} of {year}.") for n in range(5, 200))))
    large = set(repo_path.glob("objects/pack/*.pack"))
    git(repo_path, "multi-pack-index", "write")
    for number in range(1, 9):
        load(bill(f"200hr{number}ih", f"Rest {number} days."))
    packs = set(repo_path.glob("objects/pack/*.pack"))
    assert large < packs and len(packs - large) <= 3
    git(repo_path, "fsck", "--strict")


def test_refs_that_git_packed_are_kept(load, repo_path):
    load(edition(2001))
    identity = "-c", "user.name=A", "-c", "user.email=a@invalid"
    git(repo_path, *identity, "tag", "-a", "-m", "Mine", "mine", "main")
    git(repo_path, "branch", "a-side", "main")
    before = set(refs(repo_path).splitlines())
    load(bill("200hr7ih"))
    assert {line.split()[-1] for line in before - set(refs(repo_path).splitlines())} == {
        "refs/heads/lawgit"
    }
    assert git(repo_path, "rev-parse", "mine^{commit}") == git(repo_path, "rev-parse", "a-side")


def test_a_diff_that_is_shared_among_cores_is_the_same(demo, monkeypatch):
    alone = lawgit.diff(demo, "198-40", "200-3", notes=True)
    monkeypatch.setattr(diff_editions, "_WORDS_PER_JOB", 1)
    monkeypatch.setattr(diff_editions, "_JOBS_TO_SHARE", 2)
    assert lawgit.diff(demo, "198-40", "200-3", notes=True) == alone and len(alone) > 4
