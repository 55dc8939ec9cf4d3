"""The options that commands share, and the decorator that supplies them."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import lawgit
from lawgit.cli.help import complete_editions, complete_names
from lawgit.cli.output import Output
from lawgit.errors import LawgitError


def _plot_file(path: Path | None) -> Path | None:
    """Refused before the work that it would show."""
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise LawgitError(f"{path}: a plot's name must end in .png, .svg or .pdf.")
    return path


def name_argument(text: str) -> Any:
    return typer.Argument(help=text, autocompletion=complete_names)


def edition_option(flag: str, text: str) -> Any:
    return typer.Option(flag, metavar="EDITION", help=text, autocompletion=complete_editions)


At = Annotated[
    str | None, edition_option("--at", "An edition, a date or a law. Default: the newest.")
]
InCode = Annotated[
    Literal["usc", "cfr", "both"] | None,
    typer.Option("--code", case_sensitive=False, help="The US Code, the CFR, or both."),
]
ByLevel = Annotated[
    Literal["section", "part", "chapter", "title"] | None,
    typer.Option("--by", case_sensitive=False, help="The unit."),
]
Notes = Annotated[bool, typer.Option("--notes", help="Include the notes under each section.")]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Write a self-contained page.")
]
Plot = Annotated[
    Path | None,
    typer.Option("--plot", metavar="FILE", callback=_plot_file, help="Draw a .png, .svg or .pdf."),
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Swap a source that is held with other content.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster.")
]
Directory = Annotated[str | None, typer.Option("-C", metavar="DIR", help="The law repository.")]


def _output_option(kind: Any, *names: str, **details: Any) -> Any:
    return Annotated[kind, typer.Option(*names, rich_help_panel="Output", **details)]


_FORMATS = {
    "tsv": "Tab-separated, as in a pipe.",
    "csv": "Comma-separated.",
    "json": "One array of objects.",
    "jsonl": "An object a line.",
}
OUTPUT_OPTIONS = {
    **{
        f"as_{name}": (_output_option(bool, f"--{name}", help=text), False)
        for name, text in _FORMATS.items()
    },
    "no_header": (_output_option(bool, "--no-header", help="Leave out the header row."), False),
    "limit": (_output_option(int | None, "-n", min=0, metavar="N", help="At most N rows."), None),
    "color": (
        _output_option(Literal["auto", "always", "never"], "--color", help="When to use colour."),
        "auto",
    ),
    "no_pager": (_output_option(bool, "--no-pager", help="Do not page long output."), False),
}


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Fill in a command's parameters by their names, and add the options behind them.

    `repo` gets the open Repository, `repo_path` the -C folder or None, `out` the Output, and
    `progress` a Progress for the terminal.
    """
    own = dict(inspect.signature(function).parameters)
    supplied = {name for name in ("repo", "repo_path", "out", "progress") if own.pop(name, None)}
    added: dict[str, tuple[Any, Any]] = {"context": (typer.Context, None)}
    if supplied & {"repo", "repo_path"}:
        added["directory"] = Directory, None
    if "out" in supplied:
        added |= OUTPUT_OPTIONS

    @wraps(function)
    def run(**arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in added}
        values = {"repo_path": options.get("directory") or options["context"].obj}
        with ExitStack() as stack:
            if "out" in supplied:
                values["out"] = _output(options)
            if supplied & {"repo", "repo_path", "progress"}:
                from lawgit.views.progress import progress_bars

                values["progress"] = stack.enter_context(progress_bars())
            if "repo" in supplied:
                values["repo"] = stack.enter_context(
                    lawgit.Repository(values["repo_path"], values["progress"])
                )
            with suppress(BrokenPipeError):  # `| head` is no failure, as typer would have it.
                function(**arguments, **{name: values[name] for name in supplied})

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [parameter.replace(kind=keyword) for parameter in own.values()]
    parameters += [
        inspect.Parameter(name, keyword, default=d, annotation=a) for name, (a, d) in added.items()
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def at_most_one(flags: Mapping[str, object]) -> str | None:
    """Of flags that exclude each other, the one that was given."""
    given = [flag for flag, value in flags.items() if value]
    if len(given) > 1:
        raise LawgitError(f"{given[0]} and {given[1]} exclude each other. Give one.")
    return next(iter(given), None)


def _output(options: dict[str, Any]) -> Output:
    chosen = at_most_one({f"--{name}": options[f"as_{name}"] for name in _FORMATS})
    return Output(
        chosen and chosen.removeprefix("--"),
        not options["no_header"],
        options["limit"],
        options["color"],
        not options["no_pager"],
    )
