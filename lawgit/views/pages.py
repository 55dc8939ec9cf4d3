"""Self-contained HTML pages. Templates escape everything, so a source's text stays text."""

import os
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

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


def write_page(path: str | os.PathLike[str], template: str, **values: object) -> None:
    Path(path).write_text(render(template, **values), encoding="utf-8")
