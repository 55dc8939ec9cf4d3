"""Self-contained HTML pages. Templates escape everything, so a source's text stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from lawgit.history.differences import Difference
from lawgit.rows import Rows
from lawgit.views.texts import lines_in_context, summary


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lawgit.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(lines_in_context=lines_in_context, summary=summary)
    return environment


def render(template: str, **values: object) -> str:
    """Every template extends base.html, which wants a `title` and `warnings`."""
    return _environment().get_template(template).render(values)


def diff_page(differences: Rows[Difference], title: str = "Changes", *, full: bool = False) -> str:
    """The rows of `diff` as a page. With `full`, it has the unchanged provisions too."""
    warnings = differences.warnings
    return render("diff.html", title=title, warnings=warnings, differences=differences, whole=full)
