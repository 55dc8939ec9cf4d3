"""Many bills traced into the laws alone, which is far quicker than into every bill."""

from collections import defaultdict
from collections.abc import Iterator

from lawgit.names.targets import BillTarget
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.occurrences import Occurrence, Occurrences, in_order
from lawgit.trajectory.search import find_hits
from lawgit.trajectory.timeline import existed_by
from lawgit.trajectory.tracing import Trace, Tracer, searchable
from lawgit.work import batches

_WORDS_PER_SEARCH = 1_000_000


def trace_into_laws(bill_texts: BillTexts, targets: list[BillTarget]) -> Iterator[Trace]:
    """A trace of each target, with its occurrences in the laws of its Congress and later ones."""
    index, tracer = bill_texts.index, Tracer(bill_texts)
    in_laws = _sections_of_laws(bill_texts, min((t.bill.congress for t in targets), default=0))
    wordings = {text: index.wording(text) for text in in_laws}
    done = 0
    for batch in batches(targets, lambda target: target.version.counts.words, _WORDS_PER_SEARCH):
        places = [index.places(target.version.tree) for target in batch]
        hits = find_hits(bill_texts, list(searchable(bill_texts, places)), False, wordings)
        for target, version in zip(batch, places, strict=True):
            occurrences: Occurrences = {
                text: in_order(
                    [
                        section._replace(verdict=hit.verdict, firm=hit.firm)
                        for hit in hits[text]
                        for section in in_laws[hit.text]
                    ],
                    target.bill,
                )
                for text in hits.keys() & {place.text for place in version}
            }
            yield tracer.trace(target, version, occurrences, copies={})
        bill_texts.repo.progress("Following bills", done := done + len(batch), len(targets))


def _sections_of_laws(bill_texts: BillTexts, first_congress: int) -> dict[int, list[Occurrence]]:
    """Where each text stands in a law."""
    sections = defaultdict(list)
    for law in bill_texts.repo.bills(enacted=True):
        if law.congress >= first_congress and (version := law.enacted_text):
            order, by = law.versions.index(version), existed_by(law, version)
            for place in bill_texts.places(version.tree):
                sections[place.text].append(Occurrence(law, version, order, by, place))
    return sections
