"""Definitions as a person reads them."""

from collections.abc import Sequence

from lawgit.analysis.definitions.define import Definition
from lawgit.rows import listed
from lawgit.views.formats import printable
from lawgit.views.terminal import styled


def definitions_text(rows: Sequence[Definition], colour: bool) -> str:
    return "\n".join(_block(row, colour) for row in rows)


def _block(row: Definition, colour: bool) -> str:
    places = listed(row.applies_to)
    reach = f"{row.scope or 'no scope stated'}: {'presumably ' if row.inferred else ''}{places}"
    head = (
        styled(printable(f"“{row.term}”"), "1", colour),
        styled(printable(row.section + row.provision), "36", colour),
    )
    note = f"taken up by {row.via}" if row.via else reach
    lines = ["  ".join((*head, styled(printable(note), "2", colour)))]
    lines += (f"  {printable(line)}" for line in row.text.split("\n"))
    if row.refers_to:
        lines.append(styled(printable(f"  → {row.refers_to}"), "2", colour))
    return "".join(f"{line}\n" for line in lines)
