"""The `lawgit` command: finds the subcommand, and turns errors into messages and exit codes."""

import gc
import io
import os
import sqlite3
import sys
from importlib import import_module
from typing import Annotated

import typer

from lawgit.cli.help import Command, Group
from lawgit.cli.options import Directory
from lawgit.cli.output import ERROR, INTERRUPTED, warn
from lawgit.errors import LawgitError
from lawgit.work import GC_THRESHOLD

# Each job's commands, by their module in lawgit.cli. A command is the function or Typer of its
# name.
JOBS = {
    "Get the law": {
        "fetching": "fetch",
        "importing": "import demo status",
        "sharing": "pull bundle",
    },
    "Read its history": {
        "history": "show log diff changes blame grep",
        "definitions": "define",
        "exporting": "export",
        "serving": "serve",
    },
    "Measure its shape": {
        "complexity": "complexity",
        "measures": "measures",
        "growth": "size terms",
        "citations": "refs authority impact core pagerank graph similar",
        "report": "report",
    },
    "Follow bills": {
        "trajectory": "trajectory",
        "members": "member",
        "amend": "apply pending conflicts drafts",
        "earmarks": "tables earmarks",
    },
    "Study other texts": {"authorship": "author", "reuse": "reuse"},
}
COMMANDS = {
    name: (job, module)
    for job, modules in JOBS.items()
    for module, names in modules.items()
    for name in names.split()
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("lawgit", version("lawgit"))
        raise typer.Exit


def _root(
    context: typer.Context,
    directory: Directory = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Version control for the law: the US Code and bills in git, and answers about them.

    New here? Run `lawgit demo`.
    """
    context.obj = directory


def build_app(only: str | None = None) -> typer.Typer:
    """With all commands, or with only one, which starts sooner."""
    app = typer.Typer(
        cls=Group,
        callback=_root,
        no_args_is_help=True,
        add_completion=only is None,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [only] if only else COMMANDS:
        job, module_name = COMMANDS[name]
        module = import_module(f"lawgit.cli.{module_name}")
        target = getattr(module, f"{name}_", None) or getattr(module, name)
        if isinstance(target, typer.Typer):
            app.add_typer(target, name=name, rich_help_panel=job)
        else:
            app.command(name, cls=Command, rich_help_panel=job)(target)
    return app


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit code."""
    name = _command_in(arguments)
    try:
        app = build_app(name if name in COMMANDS else None)
        code = app(arguments or ["--help"], prog_name="lawgit", standalone_mode=False)
        sys.stdout.flush()
        return code or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except LawgitError as error:
        message = str(error)
    except OSError as error:
        message = (
            f"{error.filename}: {error.strerror}."
            if error.filename
            else f"{error.strerror or error}."
        )
    except MemoryError:
        message = "there is not enough memory. Close other programs, or give fewer files at once."
    except sqlite3.Error as error:
        message = f"the index cannot be used ({error}). Is the disk full?"
    except typer.TyperException as error:
        message = (
            f"{error.format_message()} See `lawgit {name + ' ' if name in COMMANDS else ''}--help`."
        )
    warn([message])
    return ERROR


def _command_in(arguments: list[str]) -> str:
    return "".join(arguments[2:3] if arguments[:1] == ["-C"] else arguments[:1])


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    if _command_in(sys.argv[1:]) == "trajectory":
        gc.disable()  # Or its millions of records are freed one by one, just before the exit.
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        print("lawgit: stdout is closed. To drop the output, use >/dev/null.", file=sys.stderr)
        sys.exit(ERROR)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = run(sys.argv[1:])
    gc.freeze()  # Or Python would search all that it holds for cycles, just to exit.
    sys.exit(code)
