"""What scripts rely on: formats, exit codes, and one-line errors."""

import csv
import io
import re
import subprocess
import sys

import pytest
from invented import section, uslm

import lawgit


def test_a_pipe_gets_tsv_with_escapes(cli, demo_path):
    header, row = cli("-C", demo_path, "show", "99usc2", "--tsv").out.splitlines()
    assert dict(zip(header.split("\t"), row.split("\t"), strict=True))["text"].count("\\n") == 4
    assert cli("log", "title99", "-n", "1", "--no-header", "-C", demo_path).out.startswith(
        "200-3\t2187-09-20\t"
    )


def test_csv_keeps_a_formula_as_text(cli, load, repo_path):
    load({"2001/t.xml": uslm(section(1, "=SUM(A1) ponds"))})
    [row] = csv.DictReader(io.StringIO(cli("-C", repo_path, "grep", "ponds", "--csv").out))
    assert row["text"] == "'=SUM(A1) ponds"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("grep walrus", 1),
        ("blame walrus", 1),
        ("diff 198-40..200-3", 0),
        ("diff 198-40..200-3 --exit-code", 1),
        ("diff 200-3..200-3 --exit-code", 0),
        ("status", 0),
    ],
)
def test_exit_codes(cli, demo_path, line, code):
    result = cli("-C", demo_path, *line.split(), "--json")
    assert result.code == code
    assert isinstance(result.rows, list)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("show 99usc6", "Nearest: 99 USC 5, 99 USC 20"),
        ("show 99usc3(z)", "It has (a) (b)"),
        ("log title12", "lawgit fetch title12"),
        ("complexity PL111-148", "lawgit fetch PL111-148"),
        ("complexity --congress 111", "lawgit fetch --congress 111"),
        ("show 99usc1 --at 1994", "lawgit fetch code --edition 1994"),
        ("show 200hr7@rh", "only ih, eh, enr"),
        ("show nonsense", "title12"),
        ("log --json --csv", "exclude each other"),
        ("log --bogus", "lawgit log --help"),
        ("diff 200-3", "A..B"),
    ],
)
def test_an_error_is_one_line_with_the_next_step(cli, demo_path, line, advice):
    result = cli("-C", demo_path, *line.split())
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert advice in result.err


def test_without_a_repository_it_says_how_to_get_one(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "lawgit fetch" in cli("log").err


def test_head_ends_quietly(load, repo_path):
    load({"2001/t.xml": uslm(*(section(n, "Ponds are public. " * 50) for n in range(1, 300)))})
    command = [sys.executable, "-m", "lawgit", "-C", repo_path, "grep", "ponds"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_a_table(cli, demo_path, monkeypatch, no_color, is_coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", no_color)
    out = cli("-C", demo_path, "log", "title99").out
    assert ("\t" in out, "\x1b[" in out) == (False, is_coloured)


def test_quick_queries_load_no_heavy_package(demo_path):
    script = (
        "import sys; from lawgit.cli.main import run\n"
        "for line in ('log title99', 'blame pond', 'complexity PL200-3'): run(['-C', sys.argv[1], *line.split()])\n"
        "sys.exit(' '.join({'numpy', 'pandas', 'networkx', 'rich', 'lxml'} & set(sys.modules)) or 0)"
    )
    lawgit.complexity(lawgit.Repository(demo_path), "PL200-3")  # Fills the caches.
    result = subprocess.run(
        [sys.executable, "-c", script, demo_path], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_the_demo_runs_and_leaves_real_law_alone(cli, tmp_path, load, repo_path):
    result = cli("demo", tmp_path / "demo")
    assert result.code == 0
    assert "FICTION" in result.out
    assert f"lawgit -C {tmp_path / 'demo'} status" in result.out
    assert not (tmp_path / "xdg-data").exists()
    load({"2001/t.xml": uslm(section(1, "Banks.", title=12), title=12)})
    assert "holds real law" in cli("demo", repo_path).err


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("bl", "blame"),
        ("log ti", "title98 title99"),
        ("impact PL", "PL200-3"),
        ("show 99usc2 --at 19", "198-40 199-12"),
        ("log --color a", "auto always"),
    ],
)
def test_shell_completion_offers_what_fits(monkeypatch, demo_path, typed, offered):
    monkeypatch.setenv("_LAWGIT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"lawgit -C {demo_path} {typed}")
    monkeypatch.setenv("COMP_CWORD", str(2 + len(typed.split())))
    result = subprocess.run([sys.executable, "-m", "lawgit"], capture_output=True, text=True)
    assert result.stdout.split() == offered.split()


@pytest.mark.parametrize("command", ["", "show", "earmarks", "reuse", "author predict"])
def test_help_names_no_python_types(cli, command):
    text = cli(*command.split(), "--help").out
    assert "Usage" in text
    assert not re.search(r"<(bool|str|int|float|list|path)", text)


def test_every_public_name_resolves():
    assert all(getattr(lawgit, name).__name__ == name for name in lawgit.__all__)
