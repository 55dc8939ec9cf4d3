"""The public surface of the installed lawgit, as one fact a line.

`python tests/surface.py >> tests/released/surface.txt` appends the facts that the list lacks.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer
from every_command import FIXTURES, write_opinions

import lawgit
from lawgit.cli.main import build_app, run
from lawgit.demo import FILES

LIST = Path(__file__).parent / "released/surface.txt"
# Classes whose other members serve lawgit itself, as their docstrings say.
PUBLIC_MEMBERS = {
    "Application": {"differences"},
    "AuthorModel": {"authors", "author", "load", "save"},
    "Repository": {"close", "__enter__"},
}
PRIVATE = {"lawgit.Docket.findings"}
PRIVATE |= {"lawgit.Docket.has_dates"}
MADE_BY_LAWGIT = {"Application", "AuthorModel"}
# One line for each shape of output. They run in order, in a copy of the demo.
LISTINGS = """
import sources
status
show 99usc2
log title99
log 200hr7
diff 198-40..200-3
diff 198-40..200-3 --amounts
blame pond
blame 99usc2
blame 99usc2 --words
blame 99usc2 --origin
log 99usc2 --by-law
changes PL200-3
export git exported
size --by-year
terms pond --by-year
export tables tables
define pond
measures
graph --by chapter
grep pond
complexity PL200-3
complexity title99 --sections
complexity --congress 200
complexity --congress 200 --distribution
size
size --since 198-40
terms pond
terms --new 199-12
refs 99usc2
refs --broken
impact 99usc1
core
core --titles
pagerank
similar PL200-3
trajectory PL200-3
trajectory PL200-3 --redline
trajectory PL200-3 --sources
trajectory PL200-3 --summary
trajectory 200s4 --fate
trajectory --congress 200
member Otter
member --congress 200
apply PL200-3
apply PL200-3 --check 200-3
import fixtures/pending
pending 99usc3
conflicts 200hr7@ih 200hr7@eh --at 199-12
drafts
pull law.git
tables fixtures/earmarks/CRPT-118srpt900.htm
earmarks fixtures/earmarks/CRPT-118srpt900.htm
earmarks fixtures/earmarks/CRPT-118srpt900.htm --by state
earmarks fixtures/earmarks/CRPT-118srpt900.htm --by sponsor
earmarks fixtures/earmarks/CRPT-118srpt900.htm --by recipient --across-years
earmarks fixtures/earmarks/CRPT-118srpt900.htm --chairs chairs.csv
earmarks fixtures/earmarks/conference.txt --labels fixtures/earmarks/known.csv
earmarks fixtures/earmarks/conference.txt --labels fixtures/earmarks/known.csv --evaluate
author train opinions.jsonl -o court.json
author evaluate opinions.jsonl --folds 2
author evaluate opinions.jsonl --folds 2 --by author
author evaluate opinions.jsonl --folds 2 --compare
author predict opinions.jsonl -m court.json
author predict opinions.jsonl -m court.json --tally
author predict opinions.jsonl -m court.json --date 2012-06-28 --by term
author features -m court.json
reuse fixtures/comments/lighthouses.csv
reuse fixtures/comments/lighthouses.csv --comments
reuse fixtures/comments/lighthouses.csv --campaigns
reuse fixtures/comments/lighthouses.csv --variants 1
reuse fixtures/comments/lighthouses.csv --sentences
reuse fixtures/comments/lighthouses.csv --topics
reuse fixtures/comments/lighthouses.csv --trace
reuse fixtures/comments/lighthouses.csv --evaluate
reuse fixtures/comments/lighthouses.csv --timeline
reuse fixtures/comments/lighthouses.csv --boilerplate
reuse fixtures/comments/lighthouses.csv --clusters
""".strip().splitlines()


def listed_facts():
    return [line for line in LIST.read_text().splitlines() if line and not line.startswith("#")]


def python_facts():
    for name in lawgit.__all__:
        value = getattr(lawgit, name)
        yield f"lawgit.{name}"
        if inspect.isclass(value):
            yield from _class_facts(f"lawgit.{name}", value)
        else:
            yield from _call_facts(f"lawgit.{name}", value)


def public_members(kind):
    members = {member for member in vars(kind) if member == "__enter__" or member[0] != "_"}
    if dataclasses.is_dataclass(kind):
        members |= {field.name for field in dataclasses.fields(kind) if field.name[0] != "_"}
    members &= PUBLIC_MEMBERS.get(kind.__name__, members)
    return {member for member in members if f"lawgit.{kind.__name__}.{member}" not in PRIVATE}


def _class_facts(name, kind):
    if issubclass(kind, Exception):
        yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-2])
        return
    if kind.__name__ not in MADE_BY_LAWGIT:
        yield from _call_facts(name, kind)
    for member in sorted(public_members(kind)):
        yield f"{name}.{member}"
        if callable(method := getattr(kind, member, None)):
            yield from _call_facts(f"{name}.{member}", method)


def _call_facts(name, function):
    parameters = [
        p
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and p.name[0] != "_"
    ]
    for place, parameter in enumerate(parameters, 1):
        if parameter.kind is parameter.VAR_POSITIONAL:
            yield f"{name} takes any number from place {place}"
            continue
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name} takes {parameter.name} in place {place}"
        else:
            yield f"{name} takes {parameter.name} by name"
        if parameter.default is parameter.empty:
            yield f"{name} needs {parameter.name}"
        elif isinstance(parameter.default, str | int | float | tuple | None):
            yield f"{name} defaults {parameter.name} to {parameter.default!r}"


def command_facts(command=None, name="lawgit"):
    command = command or typer.main.get_command(build_app())
    yield name
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        yield f"{name} takes argument {place}"
        if argument.nargs == -1:
            yield f"{name} takes any number from argument {place}"
        if argument.required:
            yield f"{name} needs argument {place}"
    for option in command.params:
        for flag in [] if option in arguments else option.opts + option.secondary_opts:
            yield f"{name} takes {flag}" if option.is_flag else f"{name} takes {flag} VALUE"
            for choice in _choices(option.type_descriptor.annotation):
                yield f"{name} takes {flag} {choice}"
            if option.required:
                yield f"{name} needs {flag}"
    for subname, subcommand in getattr(command, "commands", {}).items():
        yield from command_facts(subcommand, f"{name} {subname}")


def _choices(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def output_facts():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(FILES, "sources")
        shutil.copytree(FIXTURES, "fixtures")
        Path("chairs.csv").write_text("congress,chamber,state\n118,senate,ME\n")
        write_opinions()
        for line in LISTINGS:
            header = printed(line, "--tsv", repo="law.git").partition("\n")[0]
            yield from (f"`{line}` prints {field}" for field in header.split())
        printed("graph -o graph.csv", repo="law.git")
        header = Path("graph.csv").read_text().partition("\n")[0]
        yield from (f"`graph -o graph.csv` writes {field}" for field in header.split(","))


def printed(line, *options, repo):
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        run(["-C", str(repo), *shlex.split(line), *options])
    return out.getvalue()


def json_rows(line, repo):
    return json.loads(printed(line, "--json", repo=repo))


def all_facts():
    return [*python_facts(), *command_facts(), *output_facts()]


if __name__ == "__main__":
    listed = set(listed_facts())
    sys.stdout.writelines(f"{fact}\n" for fact in all_facts() if fact not in listed)
