"""Writes reference.md from the commands and the public functions: `make reference`."""

import inspect
import re
from pathlib import Path

import typer

import lawgit
from lawgit.cli.main import COMMANDS, build_app

PAGE = Path(__file__).with_name("reference.md")


def reference() -> str:
    root = typer.main.get_command(build_app())
    shared = [p for p in root.commands["log"].params if getattr(p, "rich_help_panel", "")]
    parts = [
        "# Reference\n\nMade by `make reference`.",
        "## Output options\n\nEvery command that lists takes these.",
        _table(shared),
    ]
    for job in dict.fromkeys(job for job, _ in COMMANDS.values()):
        parts.append(f"## {job}")
        for name, command in root.commands.items():
            if COMMANDS[name][0] == job:
                parts += _describe(name, command, {parameter.name for parameter in shared})
    parts.append("## Python")
    parts += [
        _function(name, value)
        for name in lawgit.__all__
        if inspect.isfunction(value := getattr(lawgit, name))
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _describe(name, command, shared):
    own = [p for p in command.params if p.name not in shared and not getattr(p, "hidden", False)]
    parts = [f"### `lawgit {name}`", inspect.cleandoc(command.help or ""), _table(own)]
    for subname, subcommand in getattr(command, "commands", {}).items():
        parts += _describe(f"{name} {subname}", subcommand, shared)
    return parts


def _table(parameters):
    rows = []
    for parameter in parameters:
        spelled = ", ".join(parameter.opts + parameter.secondary_opts)
        if parameter.param_type_name == "argument":
            spelled = parameter.name.upper() + "…" * (parameter.nargs == -1)
        elif not parameter.is_flag:
            spelled += f" {parameter.metavar or 'VALUE'}"
        rows.append(
            "| "
            + " | ".join(
                cell.replace("|", "\\|") for cell in (f"`{spelled}`", parameter.help or "")
            )
            + " |"
        )
    return "\n".join(["| | |", "|---|---|", *rows]) if rows else ""


def _function(name, function):
    signature = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    call = re.sub(r"=<function [^=]*?0x\w+>", "=…", str(inspect.Signature(parameters)))
    result = re.sub(
        r"\b(?:\w+\.)+", "", inspect.formatannotation(signature.return_annotation)
    ).strip("'")
    return f"`{name}{call}` → `{result}`\n\n{inspect.getdoc(function) or ''}".strip()


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
