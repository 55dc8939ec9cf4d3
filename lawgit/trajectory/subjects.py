"""Telling a text that travelled from a form that was filled in again.

Two wilderness bills, or two coin bills, are alike but for their subjects. A heading names the
subject: a pair of words in a section's heading that its text repeats, such as "Pine Forest".
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from lawgit.store.bill_sections import Place
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.hashing import Codes, among, distinct
from lawgit.trajectory.judge import IDENTICAL, MOST, NEW, PARTIAL, Verdict, joint_share
from lawgit.trajectory.occurrences import Occurrences
from lawgit.trajectory.wording import FORMULA, content_words, encode_all, runs, word_codes

COPIED_SHARE = 0.95


class Subjects:
    def __init__(self, bill_texts: BillTexts) -> None:
        self._corpus = bill_texts
        self._subject = cache(self._find_subject)
        self._named: dict[str, Codes] = {}  # The content words of headings.
        self._pairs = cache(lambda text: distinct(runs(bill_texts.passage(text).content, 2)))
        self._version_pairs = lru_cache(maxsize=256)(self._find_version_pairs)

    def demote_forms(
        self, occurrences: Occurrences, places: dict[int, Place], own_bill: str
    ) -> None:
        """Make a near miss of a version that has most of a section's words, but not its subject.

        That goes both ways: for the traced sections, at `places`, and for the sections found.
        """
        seen_in = (seen.place for found in occurrences.values() for seen in found)
        headings = list({p.heading for p in chain(places.values(), seen_in)} - self._named.keys())
        self._named.update(zip(headings, map(content_words, encode_all(headings)), strict=True))
        forward, backward = defaultdict(list), defaultdict(list)
        for text, found in occurrences.items():
            for index, occurrence in enumerate(found):
                if occurrence.bill.name != own_bill and occurrence.verdict.match != NEW:
                    place, verdict = occurrence.place, occurrence.verdict
                    if len(self._subject(text, places[text].heading)):
                        forward[text, place.tree].append((text, index, place, verdict))
                    if len(self._subject(place.text, place.heading)):
                        backward[place].append((text, index, places[text], verdict.reversed()))
        groups = [(places[text], group) for (text, _), group in forward.items()]
        for place, group in [*groups, *backward.items()]:
            if self._is_form(place, group[0][2], [verdict for *_, verdict in group]):
                for text, index, _, verdict in group:
                    if not _is_copy(verdict):
                        seen = occurrences[text][index]
                        miss = seen.verdict._replace(match=NEW)
                        occurrences[text][index] = seen._replace(verdict=miss)

    def _is_form(self, place: Place, other: Place, verdicts: list[Verdict]) -> bool:
        if all(map(_is_copy, verdicts)):
            return False
        length = len(self._corpus.passage(place.text))
        has_most = any(v.holds_most for v in verdicts) or joint_share(verdicts, length) >= MOST
        return has_most and self._lacks(place, other)

    def _lacks(self, place: Place, other: Place) -> bool:
        """Whether a section's subject is nowhere in the whole version of another."""
        subject = self._subject(place.text, place.heading)
        return not (
            among(subject, self._pairs(other.text)).any()
            or among(subject, self._version_pairs(other.tree)).any()
        )

    def _find_subject(self, text: int, heading: str) -> Codes:
        pairs = runs(self._named[heading], 2)
        return pairs[among(pairs, self._pairs(text))]

    def _find_version_pairs(self, tree: str) -> Codes:
        """Of a version's content words, with those of its headings and its short title, sorted."""
        places = self._corpus.places(tree)
        headings = word_codes(" ".join(place.heading for place in places)).tobytes()
        codes = b"".join([headings, *self._corpus.index.wordings([p.text for p in places])])
        return np.sort(runs(content_words(np.frombuffer(codes, np.uint32) & ~FORMULA), 2))


def _is_copy(verdict: Verdict) -> bool:
    """Whether one passage is in the other too nearly whole to leave room for another subject."""
    is_nested = max(verdict.share, verdict.other_share) >= COPIED_SHARE
    return verdict.match == IDENTICAL or (verdict.match == PARTIAL and is_nested)
