"""tables and earmarks."""

from collections.abc import Sequence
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


# Scripts cut these by position, so a new column goes last.
TOTAL_COLUMNS = {
    "state": "state stage chamber earmarks amount doubtful_amount fiscal_year",
    "sponsor": "sponsor sponsor_id stage chamber earmarks amount solo_amount shared_amount "
    "doubtful_amount fiscal_year sponsor_name party",
    "topic": "topic stage chamber earmarks amount doubtful_amount fiscal_year",
    "year": "fiscal_year stage chamber earmarks amount doubtful_amount",
    "recipient": "recipient state stage chamber earmarks amount doubtful_amount fiscal_year",
    "party": "party stage chamber earmarks amount doubtful_amount fiscal_year",
}


def _filter(flag: str, text: str) -> Any:
    return typer.Option(flag, metavar="NAME", help=text, rich_help_panel="Filters")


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
        Literal["state", "sponsor", "topic", "year", "recipient", "party"] | None,
        typer.Option(case_sensitive=False, help="Give totals."),
    ] = None,
    across_years: Annotated[
        bool, typer.Option("--across-years", help="Add the fiscal years together in totals.")
    ] = False,
    compare: Annotated[
        list[Path] | None,
        typer.Option(metavar="CSV", help="Set totals by year beside those of another list."),
    ] = None,
    state: Annotated[
        list[str] | None, _filter("--state", "Keep a state's, by name or code.")
    ] = None,
    sponsor: Annotated[
        list[str] | None, _filter("--sponsor", "Keep a member's, by surname, full name or id.")
    ] = None,
    recipient: Annotated[
        list[str] | None, _filter("--recipient", "Keep those whose recipient has these words.")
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
    roc: Annotated[
        bool, _own_labels("--roc", help="Give an ROC curve for each family of features.")
    ] = False,
    test_year: Annotated[
        list[int] | None,
        _own_labels(metavar="YEAR", help="With --roc: test on this fiscal year, train on others."),
    ] = None,
    model: Annotated[
        Path | None, _own_labels("--model", metavar="MODEL", help="Use a model that you trained.")
    ] = None,
) -> None:
    """List the earmarks of a report, bill or law: projects, dollars, places and sponsors.

    Example: `lawgit earmarks CRPT-118srpt207.htm --csv`
    """
    filters = {"--state": state, "--sponsor": sponsor, "--recipient": recipient}
    at_most_one({"--all": candidates, "--by": by, "--chairs": chairs, "--labels": labels})
    at_most_one({"--train": train, "--evaluate": evaluate, "--roc": roc})
    at_most_one({"--train": train, "--roc": roc, "--model": model})
    at_most_one({"--compare": compare, "--across-years": across_years})
    for flag, names in filters.items():
        at_most_one({flag: names, "--chairs": chairs, "--labels": labels, "--compare": compare})
    if (train or evaluate or roc) and not labels:
        raise LawgitError("--train, --evaluate and --roc need --labels, a list of known earmarks.")
    if test_year and not roc:
        raise LawgitError("--test-year needs --roc.")
    if compare and (candidates or by not in (None, "year")):
        raise LawgitError("--compare gives totals by year. Drop --all, or any other --by.")
    if across_years and not by:
        raise LawgitError("--across-years adds up totals. Add --by state, for one.")
    if plot and not (by or chairs or compare or roc):
        raise LawgitError("--plot draws totals. Add --by state, --chairs, --compare or --roc.")
    if labels and roc:
        _show_curves(out, files, labels, test_year or [], repo_path, plot)
    elif labels and train:
        out.show(lawgit.train_earmarks(*files, labels=labels, model=train, repo=repo_path))
    elif labels and evaluate:
        out.show(lawgit.evaluate_earmarks(*files, labels=labels, model=model, repo=repo_path))
    elif labels:
        out.show(lawgit.match_earmarks(*files, labels=labels, repo=repo_path))
    rows = lawgit.find_earmarks(
        *files,
        candidates=candidates,
        model=model,
        reference=reference or (),
        state=state,
        sponsor=sponsor,
        recipient=recipient,
        repo=repo_path,
    )
    if compare:
        _show_comparison(out, rows, compare, plot)
    elif by:
        totals = lawgit.total_earmarks(rows, by, across_years=across_years)
        if by == "sponsor" and sponsor:
            totals.warnings.append("a co-sponsor's row counts only what was shared with --sponsor")
        _show_totals(out, totals, by, across_years, plot)
    elif chairs:
        _show_chair_effect(out, rows, chairs, plot)
    else:
        _show_earmarks(out, rows)


def _show_earmarks(out: Output, rows: "Rows[lawgit.Earmark]") -> None:
    columns = ["line", "amount", "state", "sponsors", "score", "description"]
    if any(row.amount_doubtful for row in rows):
        columns.insert(2, "amount_doubtful")
    if any(row.recipient and row.recipient not in row.description for row in rows):
        columns.insert(-1, "recipient")
    if len({row.file for row in rows}) > 1:
        columns.insert(0, "file")
    out.show(rows, columns)


class _InColumns(Rows[Any]):
    """Rows that print the given columns, in that order."""

    def __init__(self, rows: Rows[Any], columns: Sequence[str]) -> None:
        super().__init__(rows.row_type, rows, rows.warnings, rows.partial)
        self._columns = list(columns)

    @property
    def columns(self) -> list[str]:
        return self._columns


def _show_totals(
    out: Output,
    totals: "Rows[lawgit.EarmarkTotal]",
    by: "Grouping",
    across_years: bool,
    plot: Path | None,
) -> None:
    if plot and totals:
        lawgit.plot_earmark_totals(totals, by).savefig(plot)
    columns = TOTAL_COLUMNS[by].split()
    if across_years:
        columns[columns.index("fiscal_year")] = "fiscal_years"
    out.show(_InColumns(totals, columns))


def _show_comparison(
    out: Output, rows: "Rows[lawgit.Earmark]", lists: list[Path], plot: Path | None
) -> None:
    from lawgit.earmarks.comparison import compare_earmarks

    years = compare_earmarks(rows, lists)
    if plot and years:
        from lawgit.views.earmark_plots import plot_earmark_comparison

        plot_earmark_comparison(years).savefig(plot)
    out.show(years)


def _show_curves(
    out: Output,
    files: list[str],
    labels: list[Path],
    test_years: list[int],
    repo_path: str | None,
    plot: Path | None,
) -> None:
    from lawgit.earmarks.roc import earmark_curves

    curves = earmark_curves(*files, labels=labels, test_years=test_years, repo=repo_path)
    if plot:
        from lawgit.views.earmark_plots import plot_earmark_curves

        plot_earmark_curves(curves).savefig(plot)
    out.show(curves, ("family", "auc", "rows", "earmarks"))


def _show_chair_effect(
    out: Output, rows: "Rows[lawgit.Earmark]", chairs: Path, plot: Path | None
) -> None:
    effects = lawgit.chair_effect(rows, chairs)
    if plot and effects:
        lawgit.plot_chair_effect(effects).savefig(plot)
    out.show(effects)
