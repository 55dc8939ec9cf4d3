"""/show/NAME: the page that suits what the name means."""

from lawgit.errors import UnknownName
from lawgit.names.codes import opened_for
from lawgit.names.grammar import split_point
from lawgit.names.in_words import edition_in_words
from lawgit.names.resolve import resolve
from lawgit.names.targets import BillTarget, CodeTarget, LawTarget, SectionTarget
from lawgit.past.scenes import find_scene, scene_of
from lawgit.rows import Notice
from lawgit.store.repository import Repository
from lawgit.web.pages import bills, contents, section
from lawgit.web.subjects import subject_of
from lawgit.web.view import View, Visit


def show(visit: Visit) -> View:
    repo, name = opened_for(visit.repo, visit.name), visit.name
    at, is_amended = split_point(name)[1] or visit.at, visit.has("as-amended")
    if not (scene := find_scene(repo, name, visit.at, is_amended)):
        target = resolve(repo, name, visit.at, gone=True, amended=is_amended)
        if isinstance(target, BillTarget):
            return bills.text(subject_of(repo, target))
        if isinstance(target, LawTarget):
            try:
                target = resolve(repo, name, visit.at, amended=True)
            except UnknownName:
                return contents.of_amending_law(subject_of(repo, target))
        assert isinstance(target, CodeTarget)
        if isinstance(target, SectionTarget) and not target.spans[0].is_in(target.observation):
            target, at = _last_seen(repo, target)
        scene = scene_of(repo, target)
    subject = subject_of(repo, scene.target)
    if isinstance(scene.target, SectionTarget):
        return section.text(visit, subject, scene, at)
    return contents.of_code(subject, scene, at)


def _last_seen(repo: Repository, gone: SectionTarget) -> tuple[CodeTarget, str]:
    """A section that left no stub, in the last edition that had it."""
    span = gone.spans[0]
    label = repo.edition_observed(span.entry.title, span.end - 1)
    target = resolve(repo, f"{gone.name}{gone.provision}", label)
    assert isinstance(target, CodeTarget)
    text = f"{gone.name} is not in {edition_in_words(gone.edition)}. This is the last text seen"
    target.notices.insert(0, Notice(f"{text}; its history says what became of it", "superseded"))
    return target, label
