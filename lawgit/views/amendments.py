"""What bills would do to the Code, as text."""

from collections import Counter
from collections.abc import Iterator

from lawgit.amend.apply import Application
from lawgit.amend.check import SAME, Checked
from lawgit.amend.outcomes import APPLIED, FAILED, HELD, OUTSIDE
from lawgit.model.numbering import natural_order
from lawgit.rows import plural
from lawgit.views.formats import printable
from lawgit.views.terminal import styled
from lawgit.views.texts import redline_text


def summary_lines(result: Application) -> Iterator[str]:
    if not result:
        return
    statuses = Counter(row.status for row in result)
    counts = [
        f"{statuses[APPLIED]:,} applied",
        f"{statuses[FAILED]:,} failed",
        f"{statuses[OUTSIDE]:,} outside the sections held",
    ]
    if statuses[HELD]:
        counts.append(f"{statuses[HELD]:,} not in force on {result.options.in_force}")
    if warned := sum(bool(row.warnings) for row in result):
        counts.append(f"{warned:,} with a warning")
    at = result.code.moment or f"edition {result.edition}"
    yield f"{plural(len(result), 'instruction')} at {at}: {', '.join(counts)}"
    yield from observation_lines(result)


def observation_lines(result: Application) -> Iterator[str]:
    if result.code.moment:
        return
    titles: dict[str, list[str]] = {}
    for title in sorted(result.code.titles, key=natural_order):
        titles.setdefault(result.code.observations[title].edition, []).append(title)
    for observed, names in titles.items():
        date = result.code.repo.editions[observed].date
        noun = "title" if len(names) == 1 else "titles"
        yield f"{noun} {', '.join(names)} as observed in {observed} ({date})"


def application_text(result: Application, limit: int | None, colour: bool, whole: bool) -> str:
    """The redline, then the warnings and what failed, then the summary."""
    failures = [row for row in result if row.status == FAILED]
    failed = Counter(name for row in failures for name in row.sections)
    blocks = []
    for difference in result.differences[:limit]:
        text = redline_text([difference], colour, whole)
        if count := failed[difference.section]:
            text += styled(f"  Incomplete: {plural(count, 'instruction')} failed.", "33", colour)
            text += "\n"
        blocks.append(text)
    outside = [
        row
        for row, edit in zip(result, result.edits, strict=True)
        if row.status == OUTSIDE
        and not (edit.targets[0].is_contents or edit.destination.is_contents)
    ]
    lists = {
        "Warnings": [(row, text) for row in result for text in row.warnings],
        "Outside": [(row, row.reason) for row in outside],
        "Held back": [(row, row.reason) for row in result if row.status == HELD],
        "Failed": [(row, row.reason) for row in failures],
    }
    for heading, remarks in lists.items():
        if lines := [printable(f"  {row.source}: {row.target}: {text}") for row, text in remarks]:
            blocks.append("\n".join([styled(heading, "1", colour), *lines, ""]))
    blocks.append("".join(f"{line}\n" for line in summary_lines(result)))
    return "\n".join(blocks)


def check_summary(rows: list[Checked]) -> str:
    fair = [row for row in rows if not row.other_laws]
    same = sum(row.result == SAME for row in fair)
    return (
        f"word for word: {same:,} of the {plural(len(fair), 'section')} "
        "that no other law amended in between"
    )
