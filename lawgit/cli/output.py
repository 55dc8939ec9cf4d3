"""Where a command's rows go, in the format that its options and its stdout call for."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

import typer

from lawgit.rows import Rows
from lawgit.views import formats

NOTHING_FOUND, ERROR, PARTIAL, INTERRUPTED = 1, 2, 3, 130
RANKING_LENGTH = 20


def warn(messages: Iterable[str]) -> None:
    sys.stdout.flush()
    for message in messages:
        print(f"lawgit: {formats.printable(message)}", file=sys.stderr)


class Output:
    """`format` is "tsv", "csv", "json", "jsonl", or None where the user chose none."""

    def __init__(
        self, format: str | None, header: bool, limit: int | None, color: str, pager: bool
    ) -> None:
        self.format, self.header, self.limit = format, header, limit
        self.is_terminal = sys.stdout.isatty()
        self.is_for_a_person = self.is_terminal and not format
        self.colour = color == "always" or (
            color == "auto" and self.is_terminal and not os.environ.get("NO_COLOR")
        )
        self._pager = pager and self.is_terminal

    def show(
        self,
        rows: Rows[Any],
        columns: Sequence[str] | None = None,
        *,
        omit: Sequence[str] = (),
        ranking: bool = False,
        as_text: Callable[[list[Any]], str] | None = None,
        exit_code: int | None = None,
    ) -> NoReturn:
        """Print rows and their warnings, then exit with the code that they call for.

        `columns` are those of the terminal's table, and `omit` those that no format gets.
        `as_text` replaces the table and default TSV.
        """
        is_cut = self.limit is None and ranking and self.is_for_a_person
        limit = RANKING_LENGTH if is_cut else self.limit
        shown, warnings = rows[:limit], list(rows.warnings)
        if self.limit is None and len(shown) < len(rows):
            warnings.append(f"the top {limit} of {len(rows):,}; -n shows more")
        if as_text and not self.format:
            self.write(as_text(shown))
        elif self.is_for_a_person:
            from lawgit.views.terminal import table

            self.write(
                table(shown, list(columns or rows.columns), self.header, self.colour)
                if shown
                else ""
            )
        else:
            self._write_data(shown, [column for column in rows.columns if column not in omit])
        if exit_code is None:
            exit_code = PARTIAL if rows.partial else 0 if rows else NOTHING_FOUND
            if self.is_for_a_person and not rows:
                warnings.append("nothing found")
        warn(warnings)
        raise typer.Exit(exit_code)

    def write(self, text: str) -> None:
        if self._pager:
            from lawgit.views.terminal import page

            page(text)
        else:
            sys.stdout.write(text)

    def _write_data(self, rows: list[Any], columns: list[str]) -> None:
        if self.format == "json":
            sys.stdout.write(formats.json_text(rows, columns))
        elif self.format == "jsonl":
            sys.stdout.writelines(f"{line}\n" for line in formats.json_lines(rows, columns))
        elif self.format == "csv":
            sys.stdout.write(formats.csv_text(rows, columns, self.header))
        else:
            sys.stdout.writelines(formats.tsv_lines(rows, columns, self.header))
