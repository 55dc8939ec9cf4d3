"""A section in the colours of the laws that wrote it."""

from collections.abc import Sequence
from itertools import groupby

from lawgit.history.blame_section import WordRun
from lawgit.views.formats import printable
from lawgit.views.terminal import styled

_COLOURS = ("32", "33", "36", "35", "34", "31", "4;32", "4;33", "4;36", "4;35", "4;34", "4;31")


def runs_text(runs: Sequence[WordRun], colour: bool) -> str:
    """Each run ends with its law's number in the key, so that colour is never the only sign."""
    firsts = {
        run.law: run for run in sorted(runs, key=lambda run: (run.enacted or "~", run.law or ""))
    }
    numbers = {law: str(number) if law else "?" for number, law in enumerate(firsts, 1)}
    styles = {law: _COLOURS[(n - 1) % len(_COLOURS)] if n else "0" for n, law in enumerate(firsts)}
    styles[None] = "2"

    def marked(run: WordRun) -> str:
        words = printable(run.text.rstrip())
        mark = styled(f"⟨{numbers[run.law]}⟩", "2", colour)
        return styled(words, styles[run.law], colour) + mark + run.text[len(run.text.rstrip()) :]

    lines = []
    for section, own in groupby(runs, lambda run: run.section):
        lines.append(styled(section, "1", colour))
        for (_, depth), line in groupby(own, lambda run: (run.line, run.depth)):
            lines.append("  " * (depth + 1) + "".join(map(marked, line)))
        lines.append("")
    for law, run in firsts.items():
        said = (
            "  ".join(filter(None, (law, run.enacted, run.law_name))) or "not narrowed to one law"
        )
        lines.append(styled(printable(f"⟨{numbers[law]}⟩ {said}"), styles[law], colour))
    return "".join(f"{line}\n" for line in lines)
