"""The picture of `size` and `terms` by year."""

from collections import Counter, defaultdict

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lawgit.analysis.years import YearCount, YearSize
from lawgit.errors import LawgitError
from lawgit.model.codes import USC
from lawgit.rows import Rows
from lawgit.views.axes import count_axis, footnote, headline
from lawgit.views.formats import printable
from lawgit.views.plotting import figure, require_rows

_SOURCE = f"{USC.name}, rebuilt from its amendment notes"


def plot_years(rows: Rows[YearSize] | Rows[YearCount], measure: str | None = None) -> Figure:
    """A column summed over the titles, with a line for each term. Default: words, or count."""
    require_rows(rows)
    measure = measure or ("count" if rows.row_type is YearCount else "words")
    if not isinstance(getattr(rows[0], measure, None), int):
        raise LawgitError(f"{measure} is no column of numbers in these rows.")
    lines: dict[str, Counter[int]] = defaultdict(Counter)
    for row in rows:
        lines[getattr(row, "term", measure)][row.year] += getattr(row, measure)
    titles = {row.title for row in rows}
    with figure(9, 5) as drawing:
        axes = drawing.subplots()
        for name, totals in lines.items():
            years = sorted(totals)
            axes.step(years, [totals[year] for year in years], where="post", label=printable(name))
        scope = f"title {min(titles)}" if len(titles) == 1 else f"{len(titles)} titles"
        headline(axes, f"{measure.capitalize()} in {scope} at the end of each year")
        count_axis(axes, measure)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_xlabel("year")
        axes.legend()
        footnote(drawing, ["Sections since repealed are missing."], _SOURCE)
    return drawing
