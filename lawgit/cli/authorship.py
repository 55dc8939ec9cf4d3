"""author train, evaluate, predict and features."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import lawgit
from lawgit.cli.help import Command, Group
from lawgit.cli.options import Plot, at_most_one, command
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.rows import Rows, listed
from lawgit.work import Progress

author = typer.Typer(
    cls=Group,
    help="Tell from its style who wrote an unsigned opinion.\n\n"
    "Example: `lawgit author predict slip.pdf --model court.json`",
)


def _option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text)


Files = Annotated[
    list[str],
    typer.Argument(help="Slip opinions, JSON, tables, folders by author, zips, or - for stdin."),
]
Model = Annotated[Path, typer.Option("--model", "-m", metavar="MODEL", help="A trained model.")]
Method = Annotated[
    Literal["ridge", "paper", "paper-df"],
    typer.Option(
        help="The paper's MaxEnt picks phrases by information gain, or by frequency (df)."
    ),
]
Authors = Annotated[list[str] | None, _option("--authors", "A,B", "Only these authors.")]
Types = Annotated[
    list[str] | None, _option("--types", "A,B", "Only these types, like majority or per_curiam.")
]
Exclude = Annotated[
    list[str] | None, _option("--exclude", "CASE", "Leave out a case, by id, docket or name.")
]
TextColumn = Annotated[str | None, _option("--text-column", "NAME", "A table's column of texts.")]
AuthorColumn = Annotated[
    str | None, _option("--author-column", "NAME", "A table's column of authors.")
]
MinProbability = Annotated[
    float, typer.Option(min=0, max=1, metavar="P", help="Abstain below this probability.")
]


@author.command(cls=Command)
@command
def train(
    out: Output,
    progress: Progress,
    files: Files,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="MODEL", help="Save it here.")],
    method: Method = "ridge",
    authors: Authors = None,
    types: Types = None,
    exclude: Exclude = None,
    text_column: TextColumn = None,
    author_column: AuthorColumn = None,
) -> None:
    """Learn each author's style from signed opinions.

    Example: `lawgit author train opinions.jsonl -o court.json`
    """
    from lawgit.authorship.model import check_model_path

    check_model_path(output)
    opinions = lawgit.read_opinions(
        files,
        types=_split(types),
        exclude=exclude or (),
        text_column=text_column,
        author_column=author_column,
        labelled=True,
        progress=progress,
    )
    model, trials = lawgit.train_authors(
        opinions, method=method, authors=_split(authors), progress=progress
    )
    model.save(output)
    trials.warnings.append(f"saved a model of {len(model.authors)} authors as {output}")
    _show_trials(out, trials, None)


@author.command(cls=Command)
@command
def evaluate(
    out: Output,
    progress: Progress,
    files: Files,
    method: Method = "ridge",
    split: Annotated[
        Literal["case", "term"], typer.Option(help="Hold out folds of cases, or whole terms.")
    ] = "case",
    folds: Annotated[int, typer.Option(min=2, metavar="N", help="Folds of cases.")] = 10,
    by: Annotated[
        Literal["opinion", "author", "type", "term", "threshold"] | None,
        typer.Option(help="A row for each. Default: opinion, but author on a terminal."),
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Compare classifiers and feature sets instead.")
    ] = False,
    min_probability: MinProbability = 0.7,
    ignore_dates: Annotated[
        bool, typer.Option("--ignore-dates", help="Make every author a candidate at every date.")
    ] = False,
    authors: Authors = None,
    types: Types = None,
    exclude: Exclude = None,
    text_column: TextColumn = None,
    author_column: AuthorColumn = None,
    plot: Plot = None,
) -> None:
    """Measure accuracy on signed opinions, by cross-validation.

    Example: `lawgit author evaluate opinions.jsonl --by type --plot accuracy.png`
    """
    at_most_one({"--compare": compare, "--by": by})
    opinions = lawgit.read_opinions(
        files,
        types=_split(types),
        exclude=exclude or (),
        text_column=text_column,
        author_column=author_column,
        labelled=True,
        progress=progress,
    )
    if compare:
        rows = lawgit.compare_classifiers(
            opinions, authors=_split(authors), split=split, folds=folds, progress=progress
        )
        if plot:
            lawgit.plot_classifiers(rows, source=_source(files)).savefig(plot)
        out.show(rows)
    trials = lawgit.evaluate_authors(
        opinions,
        method=method,
        authors=_split(authors),
        split=split,
        folds=folds,
        min_probability=min_probability,
        ignore_dates=ignore_dates,
        progress=progress,
    )
    if plot:
        lawgit.plot_author_trials(trials, source=_source(files)).savefig(plot)
    _show_trials(out, trials, by)


@author.command(cls=Command)
@command
def predict(
    out: Output,
    progress: Progress,
    files: Files,
    model: Model,
    candidates: Annotated[
        list[str] | None, _option("--candidates", "A,B", "Instead of the justices who then sat.")
    ] = None,
    date: Annotated[str | None, _option("--date", "DATE", "When they were decided.")] = None,
    sections: Annotated[bool, typer.Option("--sections", help="Each numbered part too.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the phrases that weighed most.")
    ] = False,
    tally: Annotated[bool, typer.Option("--tally", help="Add up by author and group.")] = False,
    group: Annotated[
        list[str] | None, _option("--group", "NAME=A,B", "A group to tally. Give it once for each.")
    ] = None,
    by: Annotated[
        Literal["term", "year"] | None, typer.Option(help="Tally each term, or calendar year.")
    ] = None,
    min_probability: MinProbability = 0.7,
    types: Types = None,
    text_column: TextColumn = None,
    plot: Plot = None,
) -> None:
    """Attribute opinions, or their parts. The answer is evidence of style, not proof.

    Example: `lawgit author predict slip.pdf --model court.json --sections`
    """
    groups = dict(map(_group, group or []))
    trained = lawgit.AuthorModel.load(model)
    rows = lawgit.predict_authors(
        trained,
        lawgit.read_opinions(
            files, types=_split(types), text_column=text_column, progress=progress
        ),
        candidates=_split(candidates),
        date=date,
        sections=sections,
        explain=explain,
        min_probability=min_probability,
    )
    if plot and not by:
        lawgit.plot_attributions(rows, source=_source(files)).savefig(plot)
    if tally or groups or by:
        tallies = lawgit.tally_authors(trained, rows, groups, by=by)
        if plot and by:
            lawgit.plot_author_tally(tallies, source=_source(files)).savefig(plot)
        shown = ("name", "kind", "attributed", "likeliest", "expected", "opinions")
        out.show(tallies, (by, *shown) if by else shown)
    if out.is_for_a_person:  # Phrases hold commas, as a list of them does.
        rows[:] = [replace(r, evidence={f"“{k}”": v for k, v in r.evidence.items()}) for r in rows]
    columns = ("id", "section", "signed", "words", "author", "probability", "abstained", "reason")
    out.show(rows, (*columns, "evidence"))


@author.command(cls=Command)
@command
def features(
    out: Output,
    model: Model,
    authors: Annotated[list[str] | None, typer.Argument(help="Default: all.")] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Phrases for each author.")] = 10,
) -> None:
    """List each author's telltale phrases.

    Example: `lawgit author features Breyer --model court.json`
    """
    out.show(lawgit.author_features(lawgit.AuthorModel.load(model), _split(authors), top))


def _split(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or [] for name in value.split(",") if name.strip()]


def _source(files: list[str]) -> str:
    """For a caption: the files' names, without their folders."""
    return listed(("stdin" if file == "-" else Path(file).resolve().name for file in files), 3)


def _group(typed: str) -> tuple[str, list[str]]:
    name, _, members = typed.partition("=")
    if not name.strip() or not _split([members]):
        raise LawgitError(f"{typed!r} is not a group. Write it like swing=Kennedy,Roberts.")
    return name.strip(), _split([members])


def _show_trials(out: Output, trials: Rows[Any], by: str | None) -> None:
    from lawgit.authorship.accuracy import headline

    trials.warnings.append(headline(trials))
    by = by or ("author" if out.is_for_a_person else "opinion")
    if by == "opinion":
        out.show(trials, ("id", "actual", "author", "probability", "correct", "reason"))
    rows = lawgit.author_accuracy(trials, by)
    columns = ["group", "opinions", "accuracy", "baseline"]
    columns += ["mean_probability", "abstention", "answered_accuracy"]
    out.show(rows, [*columns, "attributed"] if by == "author" else columns)
