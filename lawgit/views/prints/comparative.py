"""The print in one of its formats and styles."""

import re
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby

from lawgit.amend.apply import Application
from lawgit.amend.comparative.front_matter import bill_names, front_matter, not_shown
from lawgit.amend.comparative.laws import ChangedLaws
from lawgit.amend.comparative.lines import Line, Run
from lawgit.errors import LawgitError
from lawgit.views.formats import printable
from lawgit.views.prints.layout import Print

DEFAULT_STYLES = {"docx": "tracked", "pdf": "committee", "html": "committee"}
_LEGENDS = {
    "committee": (
        "Law that would be omitted is in heavy brackets, new matter is in italic, and law that "
        "would not change is in roman."
    ),
    "tracked": (
        "Law that would be omitted is struck through, new matter is underlined, and law that "
        "would not change is unmarked."
    ),
}
_OPENING, _CLOSING = Run("[", "bracket"), Run("]", "bracket")
_REMARKS = ("citation", "incomplete")  # Under the head of a section, and no part of the law.
_NO_CHARACTER = re.compile("[\ud800-\udfff\ufffe\uffff]")  # XML cannot hold these.


def comparative_print(
    result: Application, format: str, *, style: str | None = None, full: bool = False
) -> bytes:
    """What `apply` returns, as a committee's "changes in existing law": a docx, pdf or html file.

    `style` is `tracked` or `committee`; by default the first for docx, and else the second.
    With `full`, the sections that change are given whole.
    """
    if format not in DEFAULT_STYLES:
        raise LawgitError(f"a print's format is docx, pdf or html, not {format!r}.")
    style = DEFAULT_STYLES[format] if style is None else style
    if style not in _LEGENDS:
        raise LawgitError(f"a print's style is tracked or committee, not {style!r}.")
    laws = ChangedLaws(result.as_written)
    reasons = not_shown(laws)
    lines = [
        *front_matter(laws, _LEGENDS[style], reasons, result.warnings),
        *laws.lines(full, {mark: number for number, mark in enumerate(reasons, 1)}),
    ]
    if style == "committee":
        lines = list(_bracketed(lines))
    if style == "committee" or format != "docx":  # In Word, a space would be part of the text.
        lines = [line._replace(runs=tuple(_spaced(line.runs))) for line in lines]
    lines = [line._replace(runs=tuple(map(_cleaned, line.runs))) for line in lines]
    printed = Print(
        title=lines[0].text,
        bills=_cleaned(Run(bill_names(result))).text,
        date=result.code.edition.date,
        is_tracked=style == "tracked",
        lines=lines,
    )
    content: bytes = import_module(f"lawgit.views.prints.{format}_file").render(printed)
    return content


def _cleaned(run: Run) -> Run:
    return run._replace(text=_NO_CHARACTER.sub("", printable(run.text)))


def _bracketed(lines: list[Line]) -> Iterator[Line]:
    """Brackets around what is struck. Each paragraph opens one, and only the last closes it."""
    for index, line in enumerate(lines):
        runs: list[Run] = []
        for is_struck, group in groupby(line.runs, lambda run: run.state == "struck"):
            alike = list(group)
            runs += _enclosed(alike) if is_struck and line.kind not in _REMARKS else alike
        after = next((n for n in lines[index + 1 : index + 4] if n.kind not in _REMARKS), None)
        goes_on = line.end == "struck" and after and (line.is_cut or after.states == {"struck"})
        if goes_on and runs[-1:] == [_CLOSING]:
            runs.pop()
        yield line._replace(runs=tuple(runs))


def _enclosed(struck: list[Run]) -> list[Run]:
    """Spaces at either end stay outside the brackets."""
    if not "".join(run.text for run in struck).strip():
        return struck
    before, after = struck[0].text.startswith(" "), struck[-1].text.endswith(" ")
    struck[0] = struck[0]._replace(text=struck[0].text.lstrip())
    struck[-1] = struck[-1]._replace(text=struck[-1].text.rstrip())
    runs = [Run(" " if before else ""), _OPENING, *struck, _CLOSING, Run(" " if after else "")]
    return [run for run in runs if run.text]


def _spaced(runs: tuple[Run, ...]) -> Iterator[Run]:
    """A space between struck words and the new words that take their place."""
    previous = Run("")
    for run in runs:
        is_replacement = previous.state in ("struck", "bracket") and run.state == "new"
        if is_replacement and previous.text[-1:] != " " and re.match(r"[\w($“]", run.text):
            yield Run(" ")
        yield run
        previous = run
