"""A source that is damaged, or was altered, gets one line, and changes nothing."""

import json
import shutil

import pytest
from invented import commit_file, git, refs, section, uslm

import lawgit

EDITION, BILL = "editions/200-3.json", "bills/200/200hr7.json"


@pytest.fixture
def theirs(demo_path, tmp_path):
    return shutil.copytree(demo_path, tmp_path / "theirs")


@pytest.fixture
def refuses(cli, load, repo_path):
    load({"2001/t.xml": uslm(section(1, "Ponds are public."))}).close()

    def check(source, cause):
        before = refs(repo_path), sorted(repo_path.glob("objects/*/*"))
        result = cli("-C", repo_path, "pull", "--", source)
        assert (result.code, len(result.err.splitlines())) == (2, 1), result.err
        assert cause in result.err
        assert (refs(repo_path), sorted(repo_path.glob("objects/*/*"))) == before
        assert not (repo_path / "lawgit/incoming.git").exists()

    return check


def edit(repo, path, keys, value):
    record = holder = json.loads(git(repo, "show", f"lawgit:{path}"))
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = value
    commit_file(repo, "lawgit", path, json.dumps(record).encode())


@pytest.mark.parametrize(
    ("path", "keys", "value"),
    [
        (EDITION, ["label"], "../../heads/main"),
        (EDITION, ["label"], "199-12"),
        (EDITION, ["dates"], {}),
        (EDITION, ["dates", "file"], "2187-13-45"),
        (
            EDITION,
            ["titles", '9"\nreset refs/heads/x'],
            {"tree": "", "format": "text", "heading": ""},
        ),
        (EDITION, ["titles", "99", "tree"], "HEAD\ndone"),
        (EDITION, ["titles", "99", "format"], "best"),
        (EDITION, ["titles", "99", "heading"], "\ud800"),
        (EDITION, ["titles", "99", "reader"], True),
        (EDITION, ["more"], 1),
        (BILL, ["link"], "200s4"),
        (BILL, ["versions", "ih", "kind"], "text\nDate: 1066"),
        (BILL, ["status"], []),
        (BILL, ["dates", "../x"], {}),
        ("release-points.json", [0, 1], None),
    ],
)
def test_a_record_that_lawgit_would_not_write(theirs, refuses, path, keys, value):
    edit(theirs, path, keys, value)
    refuses(theirs, f"{path} is no record")


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("lawgit-format", b"99\n", "newer lawgit"),
        ("hooks/post-merge", b"", "its catalog holds 'hooks'"),
        (EDITION, b"[" * 100_000, "is not JSON"),
        (f"references/law-names-1/{'0' * 40}.tsv", b"PL1-1\tAct\n", "no table of lawgit's"),
    ],
)
def test_a_catalog_with_other_files(theirs, refuses, path, content, cause):
    commit_file(theirs, "lawgit", path, content)
    refuses(theirs, cause)


def test_a_claim_to_a_reader_that_does_not_exist_yet(theirs, refuses):
    edit(theirs, EDITION, ["titles", "99", "reader"], 999)
    refuses(theirs, "newer lawgit")


@pytest.mark.parametrize(
    ("name", "content", "mode", "cause"),
    [
        ("9.txt", b"/etc/passwd", "120000", "a title holds '9.txt'"),
        (".gitattributes", b"* filter=x", "100644", "a title holds '.gitattributes'"),
        ("deep/9.txt", b"", "100644", "a title holds 'deep'"),
        ("9.txt", b"\xff\xfe", "100644", "not UTF-8"),
        ("9.txt", b"\x1b[2J", "100644", "control characters"),
        ("9.txt", None, "100644", "past the limit"),
    ],
)
def test_a_title_with_other_files(theirs, refuses, name, content, mode, cause):
    commit_file(
        theirs, "main", f"title99/{name}", b" " * (200 << 20) if content is None else content, mode
    )
    edit(
        theirs, EDITION, ["titles", "99", "tree"], git(theirs, "rev-parse", "main:title99").strip()
    )
    refuses(theirs, cause)


def test_a_credit_that_names_no_real_law_does_not_break_the_index(theirs, repo_path):
    commit_file(
        theirs, "main", "title99/3.txt", f"§ 3. A\n  B.\n(Pub. L. {'9' * 5000}-1.)\n".encode()
    )
    edit(
        theirs, EDITION, ["titles", "99", "tree"], git(theirs, "rev-parse", "main:title99").strip()
    )
    lawgit.pull(theirs, repo_path)
    assert lawgit.log(lawgit.Repository(repo_path), "99usc3")[0].laws == ()


def test_a_text_that_is_not_there(theirs, refuses):
    edit(theirs, BILL, ["versions", "ih", "tree"], "1" * 40)
    refuses(theirs, "damaged or incomplete")


def test_their_commits_are_not_trusted(theirs, demo_path, repo_path):
    commit_file(theirs, "main", "title99/1.txt", b"Forged.")
    lawgit.pull(theirs, repo_path)
    assert refs(repo_path) == refs(demo_path)


@pytest.mark.parametrize("damage", ["cut", "flipped"])
def test_damaged_bytes(theirs, refuses, tmp_path, damage):
    lawgit.bundle(lawgit.Repository(theirs), tmp_path / "bundle")
    for source, file in (
        (tmp_path / "bundle",) * 2,
        (theirs, next(theirs.glob("objects/pack/*.pack"))),
    ):
        data = file.read_bytes()
        file.chmod(0o644)
        half = len(data) // 2
        file.write_bytes(
            data[:half] if damage == "cut" else data[:half] + bytes(900) + data[half + 900 :]
        )
        refuses(source, "damaged")


def test_what_is_no_law_repository(refuses, tmp_path, write, demo_path):
    git(tmp_path, "init", "other")
    git(tmp_path, "clone", "--depth=1", demo_path.as_uri(), "shallow")
    refuses(tmp_path / "other", "no law repository")
    refuses(tmp_path / "shallow", "shallow")
    refuses(write("notes.txt", "Mine."), "no repository or bundle")
    refuses(tmp_path / "nowhere", "no such folder")


@pytest.mark.parametrize("source", ["ext::touch {}", "--upload-pack=touch {}", "a@b::touch {}"])
def test_a_source_is_never_a_command(refuses, tmp_path, source):
    refuses(source.format(tmp_path / "touched"), "no such folder")
    assert not (tmp_path / "touched").exists()
