"""reuse."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

import lawgit
from lawgit.cli.options import Html, at_most_one, command
from lawgit.cli.output import Output
from lawgit.errors import LawgitError
from lawgit.reuse.settings import ReuseSettings, Start
from lawgit.rows import Rows
from lawgit.work import Progress

DEFAULT = ReuseSettings()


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
        typer.Argument(help="CSV, JSON, JSON Lines or text files, folders, zips, or - for stdin."),
    ] = None,
    html: Html = None,
    less_common: Annotated[
        bool, typer.Option("--less-common", help="Only ideas used mostly outside campaigns.")
    ] = False,
    stock_phrases: Annotated[
        bool, typer.Option("--stock-phrases", help="List common turns of phrase too.")
    ] = False,
    congress: Annotated[int | None, _input("Read a Congress's bills.", metavar="N")] = None,
    text_column: Annotated[str | None, _input("The comment.", metavar="NAME")] = None,
    id_column: Annotated[str | None, _input("Its id.", metavar="NAME")] = None,
    count_column: Annotated[str | None, _input("How many sent it.", metavar="NAME")] = None,
    comments: Annotated[bool, _instead("Each comment's reuse.", "--comments")] = False,
    campaigns: Annotated[bool, _instead("Form-letter campaigns.", "--campaigns")] = False,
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
        "--variants": variants is not None,
        "--sentences": sentences,
        "--topics": topics,
        "--trace": trace,
        "--evaluate": evaluate,
        "--less-common" if less_common else "--stock-phrases": less_common or stock_phrases,
    }
    chosen = at_most_one(views)
    if bool(files) == (congress is not None):
        raise LawgitError("give files of comments, like comments.csv, or else --congress N.")
    if html and not html.parent.is_dir():
        raise LawgitError(f"{html.parent}: no such folder for the page.")
    settings = ReuseSettings(
        min_words=min_words,
        max_words=max_words,
        min_comments=min_comments,
        max_ideas=max_ideas,
        match_probability=match_probability,
        iterations=iterations,
        init=init,
        seed=seed,
    )

    read = partial(lawgit.Docket, settings=settings, scheduler=scheduler, progress=progress)
    if congress is not None:
        with lawgit.Repository(repo_path, progress) as repo:
            docket = read(lawgit.CongressBills(repo, congress))
    else:
        named = {"text_column": text_column, "id_column": id_column, "count_column": count_column}
        docket = read(lawgit.CommentFiles(*files or (), **named))

    questions: dict[str, tuple[Callable[[], Rows[Any]], str]] = {
        "--comments": (docket.comments, "id campaign reused_share words kind ideas"),
        "--campaigns": (docket.campaigns, "campaign comments texts reused_share example opening"),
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
    out.show(rows, columns.split(), ranking=not comments)
