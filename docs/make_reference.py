"""Writes reference.md from the commands and the public names: `make reference`."""

import dataclasses
import functools
import inspect
import re
import sys
from pathlib import Path

import typer

import lawgit
from lawgit.cli.main import COMMANDS, build_app
from lawgit.export.columns import columns_markdown

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from surface import MADE_BY_LAWGIT, public_members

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
    parts += ["## Exported tables\n\nThe files of `lawgit export tables`.", columns_markdown("###")]
    public = {name: getattr(lawgit, name) for name in lawgit.__all__}
    parts.append("## Python\n\n### Functions")
    parts += [_function(name, value) for name, value in public.items() if inspect.isfunction(value)]
    parts.append("### Classes")
    for name, value in public.items():
        if inspect.isclass(value):
            parts += _class(name, value)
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
    call = f"`{name}{_call(signature)}` → `{_type(signature.return_annotation)}`"
    return f"{call}\n\n{_own_doc(function)}".strip()


def _class(name, kind):
    parts = [f"#### `{name}`", _own_doc(kind)]
    if issubclass(kind, Exception):
        return [*parts, f"Derives from `{kind.__base__.__name__}`."]
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    types = {field.name: field.type for field in fields} or inspect.get_annotations(kind)
    if not types and name not in MADE_BY_LAWGIT:
        parts.append(f"`{name}{_call(inspect.signature(kind))}`")
    members = public_members(kind)
    parts.append(
        ", ".join(f"`{field}: {_type(types[field])}`" for field in types if field in members)
    )
    for member in sorted(members - set(types) - {"__enter__"}):
        value = getattr(kind, member, None)
        if isinstance(value, property | functools.cached_property):
            parts.append(f"`.{member}`\n\n{_own_doc(value)}".strip())
        elif inspect.isroutine(value):
            parts.append(_function(f".{member}", value))
    return parts


def _call(signature):
    parameters = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return re.sub(r"=<function [^=]*?0x\w+>", "=…", str(inspect.Signature(parameters)))


def _type(annotation):
    return re.sub(r"\b(?:\w+\.)+", "", inspect.formatannotation(annotation)).strip("'")


def _own_doc(value):
    """Not an inherited docstring, nor the signature that a dataclass gets in place of one."""
    text = inspect.cleandoc(value.__doc__ or "")
    return "" if re.match(r"\w+\(", text) else text


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
