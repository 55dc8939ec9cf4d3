"""Progress bars, which only a terminal gets."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lawgit.work import Progress, silent


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar on a terminal's stderr for the stage under way, and nothing elsewhere."""
    if not sys.stderr.isatty():
        yield silent
        return
    bars: Any = None
    stage = ""

    def report(label: str, done: int, total: int) -> None:
        nonlocal bars, stage
        if bars and (label != stage or done >= total):
            bars.stop()
            bars = None
        if done >= total:
            return
        if bars is None:
            from rich.console import Console
            from rich.markup import escape
            from rich.progress import Progress as Bars

            bars, stage = (
                Bars(console=Console(stderr=True), transient=True, redirect_stdout=False),
                label,
            )
            bars.add_task(escape(label))
            bars.start()
        bars.update(bars.task_ids[0], completed=done, total=total)

    try:
        yield report
    finally:
        if bars:
            bars.stop()
