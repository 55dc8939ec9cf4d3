"""The manual's examples run, its links lead somewhere, and its reference is current."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from every_command import write_opinions

from lawgit.cli.main import COMMANDS, build_app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(page, language):
    return [
        line[2:]
        for block in blocks(page, language)
        for line in block.splitlines()
        if line.startswith("$ ")
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_on_the_demo(page, cli, demo_path, repo_path, fixtures, tmp_path, monkeypatch):
    shutil.copytree(demo_path, repo_path)
    shutil.copytree(fixtures, tmp_path / "fixtures")
    monkeypatch.setenv("LAWGIT_REPO", str(repo_path))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    write_opinions()
    for line in commands(page, "console"):
        if line.startswith("lawgit") and not re.search(r" [|>]", line):
            result = cli(*shlex.split(line, comments=True)[1:])
            assert result.code == 0, f"{line}: {result.err}"
        elif " jq " not in line or shutil.which("jq"):
            subprocess.run(["bash", "-o", "pipefail", "-c", line], check=True, capture_output=True)
    for block in blocks(page, "python"):
        exec(block, {})
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.corpus
def test_the_readmes_real_output_is_current(cli, standard_path, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "120")
    block = "".join(blocks(PAGES[0], "shell-session"))
    for example in block.split("$ lawgit ")[1:]:
        line, *shown = example.strip().splitlines()
        printed = cli("-C", standard_path, *shlex.split(line), "--color", "never", "--no-pager")
        lines = [text.split() for text in (printed.out + printed.err).splitlines()]
        assert all(text.split() in lines for text in shown if text != "…"), line


def test_the_reference_is_current():
    made = runpy.run_path(str(ROOT / "docs/make_reference.py"))["reference"]()
    assert (ROOT / "docs/reference.md").read_text(encoding="utf-8") == made, "run `make reference`"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(name, cli):
    command = typer.main.get_command(build_app(name)).commands[name]
    for leaf in getattr(command, "commands", {name: command}).values():
        assert f"`lawgit {name}" in leaf.help.partition("Example")[2]
    assert cli(name, "--help").code == 0
