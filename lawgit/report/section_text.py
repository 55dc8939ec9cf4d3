"""A section as it stood: what the text rests on, its words, and the terms that it uses."""

from lawgit.analysis.mentions import Mentions
from lawgit.history.blame_section import blame_section
from lawgit.model.codes import CFR
from lawgit.model.sections import LIVE
from lawgit.names.editions import find_edition
from lawgit.names.targets import SectionTarget
from lawgit.past.bases import WHOLE, doubtful
from lawgit.past.scenes import Scene
from lawgit.past.standing import Standing
from lawgit.report import margins
from lawgit.report.linked_text import definition_address, linked_laws, linked_text
from lawgit.rows import abridged
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.views.html.addresses import Link
from lawgit.views.html.blocks import Blocks, Folded, Margin, Note, Sentence
from lawgit.views.html.tables import table


class SectionText:
    """With a point `at`, its links lead to the law of that day."""

    def __init__(self, repo: Repository, scene: Scene, at: str | None = None) -> None:
        assert isinstance(scene.target, SectionTarget)
        self._repo, self._scene, self._target, self._at = repo, scene, scene.target, at
        self._mentions = Mentions(repo, scene.target.edition, self._defining_edition())
        self.sections = [each.section(repo) for each in scene.sections]
        self._found = [self._mentions.in_section(each, self._target.id) for each in self.sections]

    def words(self) -> Blocks:
        all_margins = self._margins()
        for place, (standing, section) in enumerate(
            zip(self._scene.sections, self.sections, strict=True)
        ):
            if len(self.sections) > 1:
                text = f"{len(self.sections)} sections have this number. This is: {section.heading}"
                yield Note(text, "warning")
            yield from self._in_doubt(standing)
            if section.status != LIVE:
                yield Sentence(self._with_laws(section.heading), "missing")
            yield linked_text(
                section,
                self._found[place],
                name=self._target.name,
                at=self._at,
                margins=all_margins[place],
                doubtful=doubtful(standing.doubts),
                chosen=self._target.provision,
                has_anchors=not place,
            )
            yield Sentence(self._with_laws(section.credit), "aside credit")
        yield from self._doubts()

    def terms(self) -> Blocks:
        used = (each for section in self._found for line in section for each in line)
        mentions = {(each.name, each.provision, each.gloss): each for each in used if each.gloss}
        rows = sorted(mentions.values(), key=lambda each: each.gloss.key if each.gloss else "")
        return table(
            rows,
            "term defined_in text",
            None,
            "It uses no term that is defined in the texts held.",
            cells={
                "term": lambda each: Link(each.gloss.term),
                "defined_in": lambda each: each.name + each.provision,
                "text": lambda each: abridged(each.gloss.text, 600),
            },
            place=lambda place, each: (f"term-{place}", definition_address(each)),
        )

    def _defining_edition(self) -> Edition:
        """An edition's glossary is slow to compile, so the newest serves wherever it can."""
        repo, target = self._repo, self._target
        is_as_last_held = repo.code == CFR and target.is_as_last_held(repo)
        return find_edition(repo) if self._at or is_as_last_held else target.edition

    def _with_laws(self, text: str) -> list[Link]:
        return linked_laws(text, self._mentions.laws_in(text))

    def _in_doubt(self, standing: Standing) -> Blocks:
        reasons = [doubt.reason for doubt in standing.doubts if doubt.provision == WHOLE]
        yield from (Note(f"All of it is in doubt. {abridged(text)}", "warning") for text in reasons)
        if len(reasons) < len(standing.doubts):
            words = [Link("Some of it is "), Link("in doubt", "#doubts"), Link(", and marked so.")]
            yield Sentence(words, "warning")

    def _doubts(self) -> Blocks:
        places: dict[str, list[str]] = {}
        for doubt in (each for standing in self._scene.sections for each in standing.doubts):
            places.setdefault(doubt.reason, []).append(doubt.provision)
        notes = [
            Note(f"{', '.join(own)}: {abridged(why, 1500)}", "aside") for why, own in places.items()
        ]
        if notes:
            yield Folded("Why some words are in doubt", notes, True, "doubts")

    def _margins(self) -> list[list[Margin]]:
        repo, target, moment = self._repo, self._target, self._scene.moment
        if moment:
            return [margins.on_day(repo, target, moment, each) for each in self.sections]
        if target.edition.base or not any(each.provisions for each in self.sections):
            return [[] for _ in self.sections]
        origins = blame_section(repo, target.name, at=target.edition.label)
        found = iter(margins.of_origins(repo, target, origins))
        return [[next(found) for _ in each.provisions] for each in self.sections]
