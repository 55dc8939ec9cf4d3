"""Where the instructions in the texts of bills point. Each text is parsed and placed once."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from lawgit.amend.act_levels import sections_in
from lawgit.amend.acts import Acts
from lawgit.amend.working_code import WorkingCode
from lawgit.errors import InputError
from lawgit.model.bills import named_sections
from lawgit.model.sections import Section
from lawgit.model.textform import parse_outline
from lawgit.names.editions import find_edition
from lawgit.store.derived import Table
from lawgit.store.git.layout import BILL_FILE
from lawgit.store.repository import Repository
from lawgit.text.amendatory.reading import read_instructions
from lawgit.text.editing.instructions import Citation, Failed, Outside, Step, Target
from lawgit.text.editing.matter import quoted_outline


class _Parsed(NamedTuple):
    """One target of an instruction. `added` is the number of the first section that it adds."""

    source: str
    action: str
    target: str  # As JSON.
    added: str
    has_words: bool


class _Place(NamedTuple):
    title: str
    number: str
    is_beside: bool = False


class Aim(NamedTuple):
    """Where an instruction points. One aimed at a chapter or an Act `is_beside` a section of it."""

    source: str
    action: str
    target: str
    title: str
    number: str
    is_beside: bool
    provision: str


_PARSED = Table("instruction", _Parsed, __name__)
_AIMS = Table("aim", Aim, __name__)


def aims_of(repo: Repository, trees: list[str]) -> dict[str, list[Aim]]:
    """Those in each text of a bill, by the newest edition."""
    code = WorkingCode(repo, find_edition(repo))
    return _AIMS.of_parts(repo, code.edition.commit, trees, partial(_work_out, code))


def _work_out(code: WorkingCode, trees: list[str]) -> Iterator[list[Aim]]:
    files = [f"{tree}:{BILL_FILE}" for tree in trees]
    parsed = _PARSED.of_blobs(code.repo, files, _parse, "Reading instructions")
    acts = Acts(code)
    for done, file in enumerate(files, 1):
        yield list(_aims(code, acts, parsed[file]))
        code.repo.progress("Placing instructions", done, len(files))


def _aims(code: WorkingCode, acts: Acts, rows: list[_Parsed]) -> Iterator[Aim]:
    targets = [_target(row.target) for row in rows]
    acts.forget()
    acts.learn(targets)
    for row, target in zip(rows, targets, strict=True):
        with suppress(Failed, Outside):
            target = acts.resolve(target)
            path = "".join(step.value for step in target.steps if step.kind == "provision")
            for place in _places(code, acts, target, row):
                yield Aim(row.source, row.action, str(target), *place, path)


def _places(code: WorkingCode, acts: Acts, target: Target, row: _Parsed) -> Iterator[_Place]:
    """A new section stands at its own number, and beside the one that it follows."""
    title = code.title(target.title) if target.title else None
    is_addition = bool(row.added) and row.action in ("insert", "add")
    if title and is_addition:
        yield _Place(title.title, row.added)
    if title and target.section:
        group = title.numbers_in(target.section) if " " in target.section else [target.section]
        yield from (_Place(title.title, number, is_addition) for number in group)
        return
    if title:
        yield _Place(title.title, "", is_beside=True)
        items = (title.outline[index] for index in title.level_range(target.levels)[1:])
        inside = [(title.title, item.number) for item in items if isinstance(item, Section)]
    elif is_addition:
        inside = [acts.last_section(target, row.added).id[:2]]
    else:
        inside = [each.id[:2] for each in sections_in(code, acts, target)]
    is_whole = row.action in ("repeal", "strike", "restate", "replace") and not target.steps
    if is_whole and not row.has_words:
        yield from (_Place(*section) for section in inside)
    elif target.levels or not title:
        yield from (_Place(*section, is_beside=True) for section in inside[-1:])


def _parse(text: str) -> list[_Parsed]:
    try:
        instructions = read_instructions(named_sections(parse_outline(text)))
    except InputError:  # `apply` says why.
        return []
    rows: list[_Parsed] = []
    for section, provision, _, edit, _ in instructions:
        new = [item.number for item in quoted_outline(edit.matter) if isinstance(item, Section)]
        rows += (
            _Parsed(
                source=section + provision,
                action=edit.action,
                target=json.dumps(target),
                added=new[0] if new else "",
                has_words=bool(edit.anchor.words),
            )
            for target in edit.targets
        )
    return rows


def _target(stored: str) -> Target:
    target = Target(*json.loads(stored))
    citation = Citation(*target.citation)
    return target._replace(
        levels=tuple(target.levels),
        steps=tuple(Step(*step) for step in target.steps),
        citation=citation._replace(labels=tuple(citation.labels)),
    )
