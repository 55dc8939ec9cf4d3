import json
import zipfile

import numpy as np
import pytest

import lawgit
from lawgit.reuse import docket as docket_module
from lawgit.reuse.saving import ABOUT

VIEWS = "--stock-phrases --less-common --comments --campaigns --timeline --boilerplate --clusters --sentences --topics --trace --variants=2 --evaluate"


@pytest.fixture
def saved(lighthouses, tmp_path):
    lawgit.Docket(lawgit.CommentFiles(lighthouses)).save(tmp_path / "a.fit")
    return tmp_path / "a.fit"


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data)


def test_a_saved_fit_gives_the_same_answers(cli, write, lighthouses, tmp_path, monkeypatch):
    given = lighthouses, write("scan.pdf", b"%PDF"), "--ignore", "Dear Commissioner", "--seed", 3

    def answers(*source):
        results = [cli("reuse", *source, view, "--json") for view in VIEWS.split()]
        cli("reuse", *source, "--html", tmp_path / "a.html", "--plot", tmp_path / "a.png")
        files = [(tmp_path / name).read_bytes() for name in ("a.html", "a.png")]
        return [(result.code, result.out, result.err) for result in results], files

    expected = answers(*given)
    assert cli("reuse", *given, "--save", tmp_path / "a.fit").code == 3
    monkeypatch.setattr(docket_module, "fit", None)
    assert answers("--load", tmp_path / "a.fit") == expected


def test_the_first_format_still_opens(fixtures):
    docket = lawgit.Docket.load(fixtures / "comments/lighthouses-format-1.fit")
    assert [(row.comments, row.first_date) for row in docket.campaigns()] == [
        (9, "2099-02-02"),
        (8, "2099-02-01"),
    ]
    assert docket.comments()[0].original == ("My grandfather painted that tower every June.",)


@pytest.mark.parametrize("texts", [[], [""], ["Yes"]])
def test_a_fit_of_nearly_nothing(tmp_path, texts):
    docket = lawgit.Docket(texts)
    docket.save(tmp_path / "a.fit")
    assert lawgit.Docket.load(tmp_path / "a.fit").comments() == docket.comments()


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        (ABOUT, lambda data: json.dumps({"format": 2}), "a newer lawgit"),
        (ABOUT, lambda data: "[]", "damaged"),
        (ABOUT, lambda data: data.replace(b'"min_words": 5', b'"min_words": 0'), "damaged"),
        ("texts/words", lambda data: data[:-4], "damaged"),
        ("texts/utf8", lambda data: b"\xff" + data[1:], "damaged"),
        ("ideas/words", lambda data: (np.frombuffer(data, "<i4") + 10**6).tobytes(), "damaged"),
        ("passages/end", lambda data: (np.frombuffer(data, "<i8") + 500).tobytes(), "damaged"),
    ],
)
def test_a_fit_with_wrong_parts(cli, saved, name, change, message):
    rewritten(saved, name, change)
    result = cli("reuse", "--load", saved)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_damaged_and_foreign_files(cli, write, saved, lighthouses):
    data = saved.read_bytes()
    for content, message in (
        (data[: len(data) // 2], "damaged or cut short"),
        (data.replace(b"Gull Point", b"Tern Point"), "damaged or cut short"),
        (lighthouses.read_bytes(), "not a fit"),
        (b"", "not a fit"),
    ):
        assert message in cli("reuse", "--load", write("b.fit", content)).err
    assert "--load" in cli("reuse", saved).err
    assert "--min-comments cannot change" in cli("reuse", "--load", saved, "--min-comments", 9).err


def test_saving_loses_nothing(cli, write, saved, monkeypatch):
    table = write("a.csv", "text\nYes\n")
    assert "is not a saved fit" in cli("reuse", table, "--save", table).err
    assert table.read_text() == "text\nYes\n"

    def full(descriptor):
        raise OSError(28, "No space left on device")

    before, names = saved.read_bytes(), set(saved.parent.iterdir())
    monkeypatch.setattr("os.fsync", full)
    assert "No space left" in cli("reuse", table, "--save", saved).err
    assert (saved.read_bytes(), set(saved.parent.iterdir())) == (before, names)
