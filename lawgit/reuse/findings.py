"""A fitted model as rows: ideas, their variants, campaigns and comments."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from lawgit.reuse.arrays import Flags, Floats, Ints, compiled, largest_in_rows, totals
from lawgit.reuse.assignment import Assignment, Wording
from lawgit.reuse.campaigns import NO_CAMPAIGN
from lawgit.reuse.corpus import ATTACHMENT, EMPTY, CommentCorpus
from lawgit.reuse.results import Campaign, CommentReuse, Idea, Piece, Variant
from lawgit.reuse.settings import SHORTEST_IDEA, ReuseSettings
from lawgit.reuse.timeline import Timeline, iso_day
from lawgit.reuse.words import is_empty, word_spans

VARIANTS_LISTED, IDEAS_LISTED = 10, 20
KINDS = {EMPTY: "empty", ATTACHMENT: "attachment"}


class Findings:
    """Ideas and campaigns are shown numbered from 1, by falling size; stock phrases come last."""

    def __init__(
        self,
        corpus: CommentCorpus,
        found: Assignment,
        settings: ReuseSettings,
        is_stock: Flags,
        campaign_of_text: Ints,
    ) -> None:
        self.corpus, self.texts, self.found = corpus, corpus.texts, found
        self.campaign_of_text = campaign_of_text
        self.campaign_count = int(self.campaign_of_text.max(initial=NO_CAMPAIGN)) + 1
        self._uses = csr_array(  # By idea and campaign; column 0 is for none.
            (found.weight, (found.idea, self.campaign_of_text[found.text] + 1)),
            (len(is_stock), self.campaign_count + 1),
        )
        column, most = largest_in_rows(self._uses)
        self._campaign_of_idea = np.where(2 * most > found.uses, column, 0)
        self.is_less_common = (column == 0) & (2 * most > found.uses)
        self.is_stock = is_stock & (self._campaign_of_idea == 0)
        self.copied = found.only(~self.is_stock)

        order = np.lexsort((-found.comments, self.is_stock, found.comments == 0))
        self.ranked = order[: np.count_nonzero(found.comments)]
        self._numbers = np.argsort(order) + 1
        self._passages = np.searchsorted(self.copied.text, np.arange(len(self.texts) + 1))
        lengths = self.texts.lengths
        is_copy = (self.texts.weights >= settings.min_comments) & (lengths >= settings.min_words)
        self.reused_words: Floats = np.where(is_copy, lengths, self.copied.reused_words)

    def ideas(self, wanted: Flags) -> Iterator[Idea]:
        found, variants = self.found, self.found.variants
        ideas = self.ranked[wanted[self.ranked]]
        exact, negated = found.exact_variant, _negated(found)
        quoted = ideas[exact[ideas] >= 0]
        passages = variants.passage[exact[quoted]]
        excerpts = self.corpus.excerpts(found.start[passages], found.end[passages])
        as_written = dict(zip(quoted.tolist(), excerpts, strict=True))
        in_longer_ideas = _in_longer_ideas(found)
        for idea in ideas.tolist():
            own = range(*variants.bounds[idea : idea + 2])
            yield Idea(
                idea=int(self._numbers[idea]),
                text=as_written.get(idea) or self.texts.spelled(found.wordings[idea]),
                comments=int(found.comments[idea]),
                exact=int(found.exact[idea]),
                negated=int(negated[idea]),
                wordings=len(own),
                variants={
                    self._spelled(v): int(variants.comments[v]) for v in own[:VARIANTS_LISTED]
                },
                in_longer_ideas=in_longer_ideas[idea],
                campaign=int(self._campaign_of_idea[idea]) or None,
                stock_phrase=bool(self.is_stock[idea]),
            )

    def variants(self, idea: int) -> Iterator[Variant]:
        variants = self.found.variants
        for variant in range(*variants.bounds[idea : idea + 2]):
            example = self.corpus.first_id(self.found.text[variants.passage[variant]])
            comments = int(variants.comments[variant])
            yield Variant(int(self._numbers[idea]), self._spelled(variant), comments, example)

    def campaigns(self) -> Iterator[Campaign]:
        texts, size = self.texts, self.campaign_count + 1
        column = self.campaign_of_text + 1
        comments, distinct, reused, words = (
            totals(column, values * texts.weights, size)
            for values in (1, 1 / texts.weights, self.reused_words, texts.lengths)
        )
        ideas = csr_array(self._uses.T * ~self.is_stock)
        ideas.eliminate_zeros()
        for number, example in enumerate(self.typical_texts.tolist(), 1):
            cells = slice(*ideas.indptr[number : number + 2])
            commonest = ideas.indices[cells][np.argsort(-ideas.data[cells], kind="stable")]
            days = self.timeline.days(number)
            peak = max(days, key=lambda day: day.comments, default=None)
            yield Campaign(
                campaign=number,
                comments=int(comments[number]),
                texts=round(distinct[number]),
                reused_share=round(float(reused[number] / words[number]), 3),
                ideas=tuple(self._numbers[commonest[:IDEAS_LISTED]].tolist()),
                example=self.corpus.first_id(example),
                text=self.corpus.original(example),
                first_date=days[0].date if days else None,
                last_date=days[-1].date if days else None,
                peak_date=peak.date if peak else None,
                peak_comments=peak.comments if peak else None,
                submitters=self.timeline.submitters(number),
            )

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.corpus.roll, self.campaign_of_text)

    @cached_property
    def typical_texts(self) -> Ints:
        """For each campaign, the text whose words its fellows share most."""
        found, texts = self.found, self.texts
        if not self.campaign_count:
            return np.empty(0, np.int64)
        column = self.campaign_of_text + 1
        uses = np.minimum(self._uses[found.idea, column[found.text]], found.comments[found.idea])
        shared = totals(found.text, uses * np.maximum(found.gain, 0), len(texts))
        table = csr_array((1 + shared / np.sqrt(texts.lengths), (column, np.arange(len(texts)))))
        return largest_in_rows(table)[0][1:]

    def comments(self) -> Iterator[CommentReuse]:
        roll, described = self.corpus.roll, {}
        for name, copies, number, day, submitter in zip(
            roll.ids, roll.copies, roll.numbers, roll.days, roll.submitters, strict=True
        ):
            sent = iso_day(day), roll.names[submitter] or None
            if number in KINDS:
                yield CommentReuse(name, None, None, KINDS[number], copies, 0, (), (), *sent)
                continue
            if number not in described:
                described[number] = self._ideas_in(number), self._original_passages(number)
            words = int(self.texts.lengths[number])
            share = round(float(self.reused_words[number]) / words, 3)
            campaign = int(self.campaign_of_text[number]) + 1 or None
            yield CommentReuse(
                name, campaign, share, "text", copies, words, *described[number], *sent
            )

    def pieces(self, number: int) -> list[Piece]:
        """A whole text, cut where its ideas start and end."""
        text, copied = self.corpus.original(number), self.copied
        passages = range(*self._passages[number : number + 2])
        spans, first = word_spans(text) if passages else [], self.texts.bounds[number]
        cuts: list[int] = [0]
        ideas: list[int | None] = [None]
        for passage in passages:
            start, end = copied.start[passage] - first, copied.end[passage] - first
            cuts += spans[start][0], spans[end - 1][1]
            ideas += int(self._numbers[copied.idea[passage]]), None
        stretches = (text[start:end] for start, end in pairwise([*cuts, len(text)]))
        return [Piece(*piece) for piece in zip(stretches, ideas, strict=True) if piece[0]]

    def _ideas_in(self, number: int) -> tuple[int, ...]:
        ideas = self.copied.idea[slice(*self._passages[number : number + 2])]
        return tuple(self._numbers[ideas].tolist())

    def _original_passages(self, number: int) -> tuple[str, ...]:
        if self.reused_words[number] == self.texts.lengths[number]:
            return ()
        fresh = (piece.text for piece in self.pieces(number) if piece.idea is None)
        return tuple(text.lstrip(".,;:!?)”").strip() for text in fresh if not is_empty(text))

    def _spelled(self, variant: int) -> str:
        words = self.found.words_of(self.found.variants.passage[variant])
        return self.texts.spelled(words.tolist())


def _negated(found: Assignment) -> Floats:
    """For each idea, the comments whose wording has more or fewer negations than its own."""
    variants, is_negation = found.variants, found.texts.is_negation
    own = np.add.reduceat(is_negation[found.model.words], found.model.bounds[:-1], dtype=int)
    starts, ends = found.start[variants.passage], found.end[variants.passage]
    theirs = _count_in(found.texts.words, starts, ends, is_negation)
    ideas = found.idea[variants.passage]
    return totals(ideas, variants.comments * (theirs != own[ideas]), len(own))


@compiled
def _count_in(words: Ints, starts: Ints, ends: Ints, is_counted: Flags) -> Ints:
    counts = np.zeros(len(starts), np.int64)
    for run in range(len(starts)):
        for word in words[starts[run] : ends[run]]:
            counts[run] += is_counted[word]
    return counts


def _in_longer_ideas(found: Assignment) -> Counter[int]:
    """For each idea, the comments of the longer ideas that hold it word for word."""
    ideas = {wording: idea for idea, wording in enumerate(found.wordings)}
    lengths: dict[Wording, set[int]] = defaultdict(set)  # Of the ideas that open so.
    for wording in ideas:
        lengths[wording[:SHORTEST_IDEA]].add(len(wording))
    counts: Counter[int] = Counter()
    for wording, longer in ideas.items():
        parts = {
            wording[start : start + length]
            for start in range(len(wording))
            for length in lengths.get(wording[start : start + SHORTEST_IDEA], ())
        }
        for part in (parts & ideas.keys()) - {wording}:
            counts[ideas[part]] += int(found.comments[longer])
    return counts
