"""reuse."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import lawgit
from lawgit.cli.options import Html, Plot, at_most_one, command
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.reuse.settings import ReuseSettings, Start
from lawgit.rows import Rows
from lawgit.work import Progress

DEFAULT = ReuseSettings()
IF_KNOWN = {"date", "submitter", "submitters", "peak_date"}  # Or the terminal leaves them out.


def _panel(name: str) -> Callable[..., Any]:
    return lambda help, *names, **more: typer.Option(
        *names, help=help, rich_help_panel=name, **more
    )


_input, _instead, _model = _panel("Input"), _panel("Instead of ideas"), _panel("Model")


@command
def reuse(
    repo_path: str | None,
    out: Output,
    progress: Progress,
    files: Annotated[
        list[str] | None,
        typer.Argument(help="Tables, JSON, PDF, Word or text files, folders, zips, or - (stdin)."),
    ] = None,
    html: Html = None,
    plot: Plot = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FIT", help="Save the fit, for --load.")
    ] = None,
    less_common: Annotated[
        bool, typer.Option("--less-common", help="Only ideas used mostly outside campaigns.")
    ] = False,
    stock_phrases: Annotated[
        bool, typer.Option("--stock-phrases", help="List common turns of phrase too.")
    ] = False,
    load: Annotated[Path | None, _input("Ask a saved fit.", metavar="FIT")] = None,
    congress: Annotated[int | None, _input("Read a Congress's bills.", metavar="N")] = None,
    text_column: Annotated[str | None, _input("The comment.", metavar="NAME")] = None,
    id_column: Annotated[str | None, _input("Its id.", metavar="NAME")] = None,
    count_column: Annotated[str | None, _input("How many sent it.", metavar="NAME")] = None,
    date_column: Annotated[str | None, _input("When it was sent.", metavar="NAME")] = None,
    submitter_column: Annotated[str | None, _input("Who sent it.", metavar="NAME")] = None,
    date_order: Annotated[
        Literal["mdy", "dmy"] | None, _input("How to read 3/4/2020.", case_sensitive=False)
    ] = None,
    ignore: Annotated[
        list[str] | None, _input("Cut this from every comment. Repeatable.", metavar="TEXT")
    ] = None,
    keep_boilerplate: Annotated[
        bool, _input("Keep letterheads and footers.", "--keep-boilerplate")
    ] = False,
    comments: Annotated[bool, _instead("Each comment's reuse.", "--comments")] = False,
    campaigns: Annotated[bool, _instead("Form-letter campaigns.", "--campaigns")] = False,
    timeline: Annotated[bool, _instead("Each campaign by day.", "--timeline")] = False,
    boilerplate: Annotated[bool, _instead("The passages that were cut.", "--boilerplate")] = False,
    clusters: Annotated[bool, _instead("The clusters that --plot draws.", "--clusters")] = False,
    variants: Annotated[int | None, _instead("An idea's wordings.", metavar="IDEA")] = None,
    sentences: Annotated[bool, _instead("The top sentences.", "--sentences")] = False,
    topics: Annotated[bool, _instead("LDA topics.", "--topics")] = False,
    trace: Annotated[bool, _instead("The likelihood at each iteration.", "--trace")] = False,
    evaluate: Annotated[bool, _instead("Held-out likelihoods.", "--evaluate")] = False,
    min_words: Annotated[int, _model("The shortest idea.")] = DEFAULT.min_words,
    max_words: Annotated[int, _model("The longest idea.")] = DEFAULT.max_words,
    min_comments: Annotated[int, _model("The rarest idea or campaign.")] = DEFAULT.min_comments,
    max_ideas: Annotated[int, _model("The most ideas.")] = DEFAULT.max_ideas,
    match_probability: Annotated[
        float, _model("That a word of an idea is kept.")
    ] = DEFAULT.match_probability,
    iterations: Annotated[int, _model("The most passes.")] = DEFAULT.iterations,
    init: Annotated[Start, _model("What ideas start from.")] = DEFAULT.init,
    seed: Annotated[int, _model("For the random samples.")] = DEFAULT.seed,
    scheduler: Annotated[str | None, _model("Run on a Dask cluster.", metavar="ADDRESS")] = None,
) -> None:
    """Find the repeated ideas and form-letter campaigns in public comments.

    Example: `lawgit reuse comments.csv --campaigns --html comments.html`
    """
    views = {
        "--comments": comments,
        "--campaigns": campaigns,
        "--timeline": timeline,
        "--boilerplate": boilerplate,
        "--clusters": clusters,
        "--variants": variants is not None,
        "--sentences": sentences,
        "--topics": topics,
        "--trace": trace,
        "--evaluate": evaluate,
        "--less-common" if less_common else "--stock-phrases": less_common or stock_phrases,
    }
    chosen = at_most_one(views)
    if bool(files) + (congress is not None) + (load is not None) != 1:
        raise LawgitError(
            "give files of comments, like comments.csv, or else --congress N or --load FIT."
        )
    for path, what in (html, "page"), (plot, "plot"):
        if path and not path.parent.is_dir():
            raise LawgitError(f"{path.parent}: no such folder for the {what}.")
    if save:
        from lawgit.reuse.saving import check_fit_path

        check_fit_path(save)
    settings = ReuseSettings(
        min_words=min_words,
        max_words=max_words,
        min_comments=min_comments,
        max_ideas=max_ideas,
        match_probability=match_probability,
        iterations=iterations,
        init=init,
        seed=seed,
        ignore=ignore or (),
        keep_boilerplate=keep_boilerplate,
    )
    reading: dict[str, Any] = {
        "text_column": text_column,
        "id_column": id_column,
        "count_column": count_column,
        "date_column": date_column,
        "submitter_column": submitter_column,
        "date_order": date_order,
    }

    read = partial(lawgit.Docket, settings=settings, scheduler=scheduler, progress=progress)
    if load:
        _refuse_with_load(settings, reading)
        docket = lawgit.Docket.load(load, scheduler=scheduler, progress=progress)
    elif congress is not None:
        with lawgit.Repository(repo_path, progress) as repo:
            docket = read(lawgit.CongressBills(repo, congress))
    else:
        docket = read(lawgit.CommentFiles(*files or (), **reading))
    if save:
        docket.save(save)

    questions: dict[str, tuple[Callable[[], Rows[Any]], str]] = {
        "--comments": (docket.comments, "id date submitter campaign reused_share words kind ideas"),
        "--campaigns": (
            docket.campaigns,
            "campaign comments texts submitters reused_share peak_date example opening",
        ),
        "--timeline": (docket.timeline, "campaign date comments so_far submitters"),
        "--boilerplate": (docket.boilerplate, "comments place text"),
        "--clusters": (docket.clusters, "cluster comments in_campaigns campaign keywords"),
        "--variants": (lambda: docket.variants(variants or 0), "comments example text"),
        "--sentences": (docket.sentences, "comments text"),
        "--topics": (docket.topics, "topic share keywords"),
        "--trace": (docket.iterations, ""),
        "--evaluate": (docket.evaluate, ""),
    }
    ask, columns = questions.get(chosen or "") or (
        lambda: docket.ideas(less_common=less_common, stock_phrases=stock_phrases),
        "idea comments exact negated wordings campaign text",
    )
    rows = ask()
    if html:
        html.write_text(lawgit.reuse_page(docket), encoding="utf-8")
    if plot:
        lawgit.plot_docket(docket).savefig(plot)
    shown = [
        column
        for column in columns.split()
        if column not in IF_KNOWN or any(getattr(row, column) for row in rows)
    ]
    out.show(rows, shown, ranking=not (comments or timeline))


def _refuse_with_load(settings: ReuseSettings, reading: dict[str, Any]) -> None:
    changed = [name for name, value in vars(settings).items() if value != getattr(DEFAULT, name)]
    if given := changed + [name for name, value in reading.items() if value]:
        raise LawgitError(
            f"--{given[0].replace('_', '-')} cannot change a saved fit. "
            "Give the files of comments instead of --load."
        )
