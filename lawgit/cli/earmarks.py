"""tables and earmarks."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import lawgit
from lawgit.cli.options import Plot, at_most_one, command
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.rows import Rows

if TYPE_CHECKING:
    from lawgit.earmarks.totals import Grouping
Files = Annotated[
    list[str],
    typer.Argument(help="Reports, bills or laws as .htm, .txt or .pdf; or a held bill's name."),
]


def _own_labels(*names: str, **details: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Your own labels", **details)


@command
def tables(repo_path: str | None, out: Output, files: Files) -> None:
    """List the tables of a report, bill or law, cell by cell.

    Example: `lawgit tables CRPT-118srpt207.htm --json`
    """
    from lawgit.views.printed_tables import tables_text

    rows = lawgit.find_tables(*files, repo=repo_path)
    out.show(rows, as_text=tables_text if out.is_terminal else None)


@command
def earmarks(
    repo_path: str | None,
    out: Output,
    files: Files,
    candidates: Annotated[
        bool, typer.Option("--all", help="List every candidate, whatever its score.")
    ] = False,
    by: Annotated[
        Literal["state", "sponsor", "topic", "year"] | None,
        typer.Option(case_sensitive=False, help="Give totals."),
    ] = None,
    chairs: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Measure what states gained with a committee's chair."),
    ] = None,
    plot: Plot = None,
    reference: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Members and districts. Default: those fetched."),
    ] = None,
    labels: Annotated[
        list[Path] | None,
        _own_labels(metavar="FILE", help="Known earmarks. Alone, it matches them to rows."),
    ] = None,
    train: Annotated[
        Path | None, _own_labels(metavar="MODEL", help="Train on the labels, and save a model.")
    ] = None,
    evaluate: Annotated[
        bool, _own_labels("--evaluate", help="Measure a model against the labels.")
    ] = False,
    model: Annotated[
        Path | None, _own_labels("--model", metavar="MODEL", help="Use a model that you trained.")
    ] = None,
) -> None:
    """List the earmarks of a report, bill or law: projects, dollars, places and sponsors.

    Example: `lawgit earmarks CRPT-118srpt207.htm --csv`
    """
    at_most_one({"--all": candidates, "--by": by, "--chairs": chairs, "--labels": labels})
    at_most_one({"--train": train, "--evaluate": evaluate})
    at_most_one({"--train": train, "--model": model})
    if (train or evaluate) and not labels:
        raise LawgitError("--train and --evaluate need --labels, a list of known earmarks.")
    if plot and not (by or chairs):
        raise LawgitError("--plot draws totals. Add --by state, or --chairs.")
    if labels and not (train or evaluate):
        out.show(lawgit.match_earmarks(*files, labels=labels, repo=repo_path))
    elif labels:
        out.show(
            lawgit.train_earmarks(*files, labels=labels, model=train, repo=repo_path)
            if train
            else lawgit.evaluate_earmarks(*files, labels=labels, model=model, repo=repo_path)
        )
    else:
        rows = lawgit.find_earmarks(
            *files,
            candidates=candidates,
            model=model,
            reference=reference or (),
            repo=repo_path,
        )
        if by:
            _show_totals(out, rows, by, plot)
        elif chairs:
            _show_chair_effect(out, rows, chairs, plot)
        else:
            columns = ("line", "amount", "state", "sponsors", "score", "description")
            out.show(rows, ("file", *columns) if len({row.file for row in rows}) > 1 else columns)


def _show_totals(
    out: Output, rows: "Rows[lawgit.Earmark]", by: "Grouping", plot: Path | None
) -> None:
    from lawgit.earmarks.totals import OWN_FIELDS

    totals = lawgit.total_earmarks(rows, by)
    if plot and totals:
        lawgit.plot_earmark_totals(totals, by).savefig(plot)
    others = [name for grouping, names in OWN_FIELDS.items() if grouping != by for name in names]
    out.show(totals, [name for name in totals.columns if name not in others], omit=others)


def _show_chair_effect(
    out: Output, rows: "Rows[lawgit.Earmark]", chairs: Path, plot: Path | None
) -> None:
    effects = lawgit.chair_effect(rows, chairs)
    if plot and effects:
        lawgit.plot_chair_effect(effects).savefig(plot)
    out.show(effects)
