import json
import shlex

import pytest

from lawgit.web.questions import COMMANDS

SAME = {
    "/api/show/99usc2": "show 99usc2",
    "/api/show/99 U.S.C. § 2(b)?at=2170-01-01": "show '99 U.S.C. § 2(b)' --at 2170-01-01",
    "/api/show/99usc2@198-40?notes=1": "show 99usc2@198-40 --notes",
    "/api/show/200hr7/2@ih": "show 200hr7/2@ih",
    "/api/show/99cfr10.2?notes=false": "show 99cfr10.2",
    "/api/log": "log",
    "/api/log/title99/": "log title99",
    "/api/log/99usc2?by-law=1": "log 99usc2 --by-law",
    "/api/diff/198-40..200-3/99usc2": "diff 198-40..200-3 99usc2",
    "/api/diff/198-40..": "diff 198-40..",
    "/api/diff/ih..enr/200hr7/2": "diff ih..enr 200hr7/2",
    "/api/changes/PL200-3/99usc3": "changes PL200-3 99usc3",
    "/api/blame/99usc2": "blame 99usc2",
    "/api/blame/99usc2?words=1": "blame 99usc2 --words",
    "/api/blame/whistleblower": "blame whistleblower",
    "/api/search?q=thin+ice": "grep 'thin ice'",
    "/api/search?q=pond&in=title98": "grep pond title98",
    "/api/search?q=zeppelin": "grep zeppelin",
    "/api/define?q=pond&in=99usc3": "define pond 99usc3",
    "/api/refs/title99?broken=1": "refs title99 --broken",
    "/api/authority/99 CFR part 10": "authority '99 CFR part 10'",
    "/api/pending/99usc3": "pending 99usc3",
    "/api/complexity/title99?sections=1": "complexity title99 --sections",
    "/api/pagerank/title99": "pagerank title99",
    "/api/apply/200hr7@ih?at=199-12": "apply 200hr7@ih --at 199-12",
    "/api/trajectory/PL200-3": "trajectory PL200-3",
    "/api/trajectory/200s4?fate=1": "trajectory 200s4 --fate",
    "/api/member/Otter": "member Otter",
    "/api/member?congress=200": "member --congress 200",
    "/api/status": "status",
}


@pytest.mark.parametrize(("address", "line"), SAME.items())
def test_the_rows_are_those_of_the_command(get, cli, demo_path, address, line):
    got = get(address)
    assert got.status == 200
    assert got.body.decode() == cli("-C", demo_path, *shlex.split(line), "--json").out


def test_every_command_is_compared():
    assert {line.split()[0] for line in SAME.values()} == set(COMMANDS)


def test_the_warnings_come_in_a_header(get, cli, demo_path):
    printed = cli("-C", demo_path, "changes", "PL200-3", "--json").err
    warnings = json.loads(get("/api/changes/PL200-3").headers["Lawgit-Warnings"])
    assert warnings and printed == "".join(f"lawgit: {text}\n" for text in warnings)


@pytest.mark.parametrize(
    ("address", "status", "says"),
    [
        ("/api/show/99usc77", 404, "Nearest: 99 USC"),
        ("/api/import/x", 404, "Try show"),
        ("/api/show", 400, "needs a name"),
        ("/api/show/99usc2?date=2170-01-01", 400, "only at"),
        ("/api/apply/200hr7?branch=mine", 400, "takes no branch"),
        ("/api/show/99usc2?format=xml", 400, "json or csv"),
        ("/api/diff/ih/200hr7", 404, "A..B"),
        ("/api/member?congress=²", 404, "Give a number"),
        ("/api/show/99usc2%00", 400, "null"),
    ],
)
def test_what_cannot_be_answered(get, address, status, says):
    got = get(address)
    assert got.status == status and says in json.loads(got.body)["error"]


@pytest.mark.parametrize(
    "address",
    [
        "/apply/{}", "/print/{}", "/trajectory/{}", "/show/{}", "/report/{}", "/api/apply/{}",
        "/api/trajectory/{}", "/api/trajectory/{}?sources=1", "/api/trajectory/{}?fate=1",
        "/api/diff/{0}..{0}", "/api/diff/200hr7..{}", "/api/complexity/{}", "/api/refs/{}",
    ],
)  # fmt: skip
def test_a_name_is_never_a_file(get, fixtures, tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    for name in ("draft.txt", "draft"):
        (tmp_path / name).write_bytes((fixtures / "pending/BILLS-200s9is.txt").read_bytes())
    for name in ("draft.txt", "draft", tmp_path / "draft", f"../{tmp_path.name}/draft", "-"):
        got = get(address.format(name))
        assert got.status == 404 and b"200s9" not in got.body, name
