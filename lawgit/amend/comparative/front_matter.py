"""What the print says before the law: which bills, which text, and what it does not show."""

import re
from collections.abc import Iterator

from lawgit.amend.acts import PROVISIONAL
from lawgit.amend.apply import Application
from lawgit.amend.comparative.laws import ChangedLaws
from lawgit.amend.comparative.lines import Line, whole_line
from lawgit.amend.outcomes import APPLIED, FAILED, HELD, OUTSIDE, Outcome
from lawgit.amend.proofreading import Forecast
from lawgit.amend.sources import Source
from lawgit.model.dates import printed_date
from lawgit.model.laws import BILL_ID
from lawgit.model.spelling import BILL_TYPES, ordinal
from lawgit.rows import Notice, listed, plural
from lawgit.text.editing.instructions import Edit

MAX_QUOTED = 400  # Characters of an instruction.
_STATUS_WORDS = {
    FAILED: "Could not be carried out",
    OUTSIDE: "Outside the text at hand",
    HELD: "Held back",
}


def bill_names(result: Application) -> str:
    return listed(dict.fromkeys(_cited(source.name) for source in result.sources))


def not_shown(laws: ChangedLaws) -> dict[int, str]:
    """Why, for the mark of each instruction that the print does not show. Failures come first."""
    printed = {mark for section in laws.sections for mark in section.marks}
    reasons = {}
    for mark, (row, edit) in enumerate(zip(laws.result, laws.edits, strict=True)):
        if row.status != APPLIED:
            reasons[mark] = f"{_STATUS_WORDS[row.status]}: {row.reason}"
        elif edit.action == "indent":
            reasons[mark] = "The change of margins is not marked"
        elif edit.action == "transfer" and not edit.targets[0].steps:
            reasons[mark] = "The move of a whole section is not marked"
        elif mark not in printed:
            reasons[mark] = "Changes no words"
    return dict(sorted(reasons.items(), key=lambda item: laws.result[item[0]].status != FAILED))


def front_matter(
    laws: ChangedLaws, legend: str, reasons: dict[int, str], notices: list[str]
) -> Iterator[Line]:
    """`legend` explains the marks, and `reasons` are those of `not_shown`."""
    result = laws.result
    yield whole_line("title", f"Changes in Existing Law Made by {bill_names(result)}")
    yield from (whole_line("subtitle", _described(source)) for source in result.sources)
    opening = (
        "In the form that clause 3(e) of House rule XIII and paragraph 12 of Senate rule XXVI call "
        "for, the changes in existing law are shown below. "
    )
    yield whole_line("note", f"{opening}{legend} Asterisks stand for what is left out.")
    yield whole_line("note", _basis(result))
    for notice in _caveats(result, notices):
        yield whole_line("note", f"Note: {notice}.")
    if not laws.sections:
        yield whole_line("alert", "No change in existing law is shown")
    if reasons:
        share = f"{len(reasons):,} of {plural(len(result), 'instruction')}"
        yield whole_line("alert", f"Not shown in this print: {share}")
        yield from _items(laws, reasons)
    # What the codifiers will do is no concern of a print in the bill's own words.
    shown = (
        (mark, [text for text in row.warnings if not isinstance(text, Forecast)])
        for mark, row in enumerate(result)
        if mark not in reasons
    )
    if doubts := {mark: "; ".join(warnings) for mark, warnings in shown if warnings}:
        yield whole_line("alert", f"Shown, but to be checked: {plural(len(doubts), 'instruction')}")
        yield from _items(laws, doubts, len(reasons) + 1)


def _basis(result: Application) -> str:
    edition = result.code.edition
    date = f"{'about ' if edition.estimated else ''}{printed_date(edition.date)}"
    if moment := result.code.moment:
        date += f", rebuilt from its notes as it stood on {printed_date(moment.date)}"
    return (
        "This print is unofficial: it was made by the program lawgit, and is to be checked against "
        f"the bill. Existing law is from the United States Code, edition {edition.label}, of "
        f"{date}. An Act that is not itself a title of the Code is given under its own section "
        "numbers, but in the Code’s wording, whose headings, cross-references and dates may differ "
        "from the Act’s. New matter is in the words of the bill."
    )


def _caveats(result: Application, notices: list[str]) -> Iterator[str]:
    """The warnings on the texts that were used. Advice on the command line has no place here."""
    edition = result.code.edition
    yield from (warning for source in result.sources for warning in source.warnings)
    yield from (notice for notice in notices if isinstance(notice, Notice))
    enacted = [_cited(source.name) for source in result.sources if source.is_in(edition)]
    if enacted and not result.code.moment:
        yield f"edition {edition.label} may already include {listed(enacted)}"
    if result.sources[0].is_long_after(edition):
        yield f"edition {edition.label} is from an earlier Congress, and lacks later laws"


def _items(laws: ChangedLaws, reasons: dict[int, str], first: int = 1) -> Iterator[Line]:
    for number, (mark, reason) in enumerate(reasons.items(), first):
        row = laws.result[mark]
        bill, _, place = row.source.partition("/")
        source = f"Section {place}" if place[:1].isdigit() else place
        source += f" of {_cited(bill) if len(laws.result.sources) > 1 else 'the bill'}"
        target = _target(row, laws.edits[mark])
        words = " ".join(row.instruction.split())
        if len(words) > MAX_QUOTED:
            words = f"{words[:MAX_QUOTED].rpartition(' ')[0]} …"
        text = f"{number}. {source}{target and f' ({target})'}. {reason.removesuffix('.')}."
        text = re.sub(rf"\w+ USC \S+{PROVISIONAL}", "new section ", text)
        yield whole_line("item", text)
        yield whole_line("instruction", f"The bill reads: {words}")


def _target(row: Outcome, edit: Edit) -> str:
    """By the Act's own numbers, where the bill uses those."""
    if not all(target.act for target in edit.targets):
        return row.target
    act = edit.targets[0].act
    first, *others = map(str, edit.targets)
    return listed([first, *(other.removeprefix(f"{act}, ") for other in others)], separator="; ")


def _cited(name: str) -> str:
    if bill := re.fullmatch(BILL_ID, name):
        return f"{BILL_TYPES[bill[2]]} {bill[3]}"
    return re.sub(r"^PL(?=\d+-\d+$)", "Public Law ", name)


def _described(source: Source) -> str:
    """`H.R. 288, 118th Congress, version rh, June 1, 2023`."""
    bill = re.fullmatch(BILL_ID, source.name)
    words = [f"{ordinal(int(bill[1]))} Congress, version {source.version}"] if bill else []
    words += [printed_date(source.date)] if source.date else []
    words += [f"section {path} only" for path in sorted(source.paths)]
    return ", ".join([_cited(source.name), *words])
