"""From the definitions in an edition's texts to its glossary."""

import json
from collections.abc import Iterator

from lawgit.analysis.definitions.citing import Citing
from lawgit.analysis.definitions.reach import Reaches
from lawgit.analysis.definitions.records import Gloss, Source
from lawgit.analysis.definitions.stored import stored_definitions
from lawgit.analysis.places import Places
from lawgit.analysis.scope import graph_at
from lawgit.model.codes import CFR, SectionId
from lawgit.model.sections import LIVE
from lawgit.store.records import Edition
from lawgit.store.repository import Repository
from lawgit.text.definitions.finder import Defined, named_term
from lawgit.text.definitions.paths import own_paths

_MOST_SOURCES = 20  # Of a range that a definition cites.


def compile_glossary(repo: Repository, edition: Edition) -> Iterator[Gloss]:
    titles, citing = repo.titles_at(edition), Citing(graph_at(repo, edition))
    places = Places(repo, titles.values())
    reaches = Reaches(citing, places, repo.code == CFR)
    found = stored_definitions(repo, (place.entry for place in places))
    for done, (title, own) in enumerate(places.titles.items(), 1):
        for place in own:
            for each in found[place.entry.blob]:
                reach = reaches.of(place, each.scope, each.scope_at)
                sources = _sources(citing, each, place.entry.id, edition) if each.pointer else []
                yield Gloss(
                    key=each.key,
                    term=each.term,
                    kind=each.kind,
                    title=title,
                    number=place.entry.number,
                    provision=each.provision,
                    scope=each.scope,
                    text=each.text,
                    observed=titles[place.entry.title].edition,
                    applies_to=json.dumps(reach.names),
                    runs=json.dumps(reach.runs),
                    size=reach.size,
                    inferred=reach.inferred,
                    levels_from=places.inferred.get(title) if reach.has_levels else None,
                    sources=json.dumps(sources[:_MOST_SOURCES]),
                    source_key=named_term(each.pointer) or each.key,
                )
        repo.progress("Placing definitions", done, len(places.titles))


def _sources(citing: Citing, defined: Defined, own: SectionId, edition: Edition) -> list[Source]:
    """What its words cite: other sections, or else provisions of its own."""
    editions = {own.code: edition.label}
    cited = [
        Source(*target, words.path, status, editions.get(target.code, citing.statutes.key))
        for target, status, _, words in citing.links(defined.pointer, own)
    ]
    paths = own_paths(defined.pointer, defined.provision, own.code == CFR.abbreviation)
    return cited or [Source(*own, path, LIVE, edition.label) for path in paths if path]
