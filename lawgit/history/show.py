"""`show`: the text of a section, a title, a bill or a law."""

from dataclasses import dataclass

from lawgit.history.editions import basis
from lawgit.history.lookup import BillTarget, TitleTarget, bill_sections, narrowed, resolve
from lawgit.model.names import section_name
from lawgit.rows import Rows
from lawgit.store.repository import Repository


@dataclass(frozen=True)
class ShownSection:
    """`observed` is set for the Code, `version` for a bill. `name` is what commands accept back."""

    section: str
    heading: str
    text: str
    credit: str
    status: str
    notes: str | None
    name: str
    observed: str | None = None
    version: str | None = None


def show(
    repo: Repository, name: str, *, at: str | None = None, notes: bool = False
) -> Rows[ShownSection]:
    """One row for each section that `name` covers."""
    target = resolve(repo, name, at)
    if isinstance(target, BillTarget):
        code = target.version.code
        rows = [
            ShownSection(
                s.number, s.heading, s.text, "", s.status, None, f"{target.name}/{path}", None, code
            )
            for path, _, s in bill_sections(repo, target)
        ]
        return Rows(ShownSection, rows, filter(None, [target.caveat]))
    observation = target.observation
    warnings = basis(target.edition, [observation])
    if isinstance(target, TitleTarget):
        entries, path = repo.entries(observation), ""
        warnings += (
            []
            if observation.tree
            else [f"title {observation.title} was ended by {observation.edition}"]
        )
    else:
        entries, path = target.entries, target.provision
        warnings += [f"{len(entries)} sections have this number; all are shown"] * (
            len(entries) > 1
        )
    rows = []
    for entry in entries:
        cite = section_name(entry.title, entry.number)
        s = narrowed(repo.section(entry, notes), path, cite)
        rows.append(
            ShownSection(
                cite,
                s.heading,
                s.text,
                s.credit,
                s.status,
                s.notes if notes else None,
                cite + path,
                observation.edition,
            )
        )
    return Rows(ShownSection, rows, warnings)
