"""Help in a user's words instead of Python's types, and what the shell can complete."""

from contextlib import suppress
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

import lawgit
from lawgit.errors import LawgitError

_VALUES = {"<bool>": "", "<int>": "N", "<int range>": "N", "<float>": "P", "<float range>": "P"}


class _PlainHelp:
    def format_help(self: Any, context: Any, formatter: Any) -> None:
        for parameter in self.get_params(context):
            typed = parameter.display_type(context)
            is_argument = parameter.param_type_name == "argument"
            plain = "" if is_argument else _VALUES.get(typed, typed.strip("<>"))
            parameter.display_type = lambda *_, plain=plain, **__: plain
        super().format_help(context, formatter)  # type: ignore[misc]


class Command(_PlainHelp, TyperCommand):
    pass


class Group(_PlainHelp, TyperGroup):
    pass


def complete_editions(context: typer.Context) -> list[str]:
    with suppress(LawgitError), _repository(context) as repo:
        return list(repo.editions)
    return []


def complete_names(context: typer.Context) -> list[str]:
    """The titles and the laws that are held."""
    from lawgit.names.editions import find_edition

    names: list[str] = []
    with suppress(LawgitError), _repository(context) as repo:
        names += (bill.law for bill in repo.bills(enacted=True) if bill.law)
        names += (f"title{title}" for title in repo.titles_at(find_edition(repo)))
    return names


def _repository(context: typer.Context) -> Any:
    directory = context.params.get("directory") or context.find_root().params.get("directory")
    return lawgit.Repository(directory)
