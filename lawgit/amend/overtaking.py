"""The later law that changed what an instruction looks for, found in the section's past."""

from collections.abc import Iterator

from lawgit.amend.working_code import WorkingCode
from lawgit.model.enactments import Enactment, enactments
from lawgit.past.lives import Lives
from lawgit.past.revisions import transitions
from lawgit.text.editing.instructions import Edit, Failed
from lawgit.text.editing.provision_edits import edit_in_any_form
from lawgit.text.editing.working_section import WorkingSection
from lawgit.text.notes.tree import section_of


def overtakers(
    code: WorkingCode,
    section: WorkingSection,
    tried: dict[int, list[Edit]],
    failed: set[int],
    since: str,
) -> Iterator[tuple[int, Enactment]]:
    """Each failed mark that succeeds on an earlier text, with the law that ended that text.

    `tried` has the forms of all the section's instructions, since one may rest on another.
    """
    repo, entry = code.repo, code.title(section.title).entries.get(section)
    if not entry or code.moment or all(law.date < since for law in enactments(entry.credit)):
        return
    spans = [span for span in repo.spans_numbered(entry.title, entry.number) if span.entry == entry]
    edition, unexplained = repo.editions[code.edition.base or code.edition.label], set(failed)
    for life in Lives(repo).of_spans(spans[:1]):
        for step in transitions(repo, life.until(edition), is_thorough=False):
            if not unexplained or (step.enactment and step.enactment.date < since):
                return
            if step.before and step.enactment and step.enactment.law:
                earlier = WorkingSection(entry.title, section_of(step.before.lines, entry.number))
                explained = unexplained & set(_succeeding(earlier, tried))
                unexplained -= explained
                yield from ((mark, step.enactment) for mark in explained)


def _succeeding(section: WorkingSection, tried: dict[int, list[Edit]]) -> Iterator[int]:
    for mark, forms in tried.items():
        try:
            edit_in_any_form(section, forms, mark)
        except Failed:
            continue
        yield mark


def repealer(stubs: list[WorkingSection], since: str) -> Enactment | None:
    """The law that a stub names as the end of its section."""
    laws = [law for stub in stubs if stub.old for law in enactments(stub.old.heading)]
    return next((law for law in laws if law.law and law.date >= since), None)
