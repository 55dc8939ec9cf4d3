"""The questions that can be asked of a set of comments."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

import numpy as np

from lawgit.errors import InputError, UnknownName
from lawgit.reuse import baselines
from lawgit.reuse.baselines import ModelScore, Sentence, Topic
from lawgit.reuse.corpus import ATTACHMENT, EMPTY, Comment, build_corpus
from lawgit.reuse.findings import Findings
from lawgit.reuse.fitting import Iteration, fit
from lawgit.reuse.results import Campaign, CommentReuse, Idea, Variant
from lawgit.reuse.settings import ReuseSettings
from lawgit.reuse.sources import CommentFiles, CongressBills
from lawgit.rows import Rows
from lawgit.work import Progress, open_workers, silent

Row = TypeVar("Row")


class Docket:
    """Comments, read once. The model is fitted when a question first needs it.

    `comments` are `CommentFiles`, `CongressBills`, or any `Comment`s or strings. `scheduler` is
    the address of a Dask cluster. Only the methods that return `Rows` are public.
    """

    def __init__(
        self,
        comments: Iterable[Comment | str],
        settings: ReuseSettings | None = None,
        *,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> None:
        if isinstance(comments, str):
            raise InputError("give a list of comments, or CommentFiles(path) for a file.")
        self._settings, self._scheduler = settings or ReuseSettings(), scheduler
        self._progress = progress
        with open_workers(scheduler) as workers:
            progress("Reading comments", 0, 1)
            self.corpus = build_corpus(comments, workers)
            progress("Reading comments", 1, 1)
        self._warnings, self._partial = [self._census()], False
        if isinstance(comments, CommentFiles | CongressBills):
            self._warnings, self._partial = self._warnings + comments.warnings, comments.partial

    def ideas(self, *, less_common: bool = False, stock_phrases: bool = False) -> Rows[Idea]:
        """Commonest first. The less common ones are those used mostly outside any campaign."""
        findings = self.findings
        wanted = (~findings.is_stock | stock_phrases) & (
            findings.is_less_common | (not less_common)
        )
        return self._rows(Idea, findings.ideas(wanted))

    def variants(self, idea: int) -> Rows[Variant]:
        """Every wording of one idea, commonest first."""
        ranked = self.findings.ranked
        if not 1 <= idea <= len(ranked):
            raise UnknownName(f"there is no idea {idea}: {len(ranked):,} were found.")
        return self._rows(Variant, self.findings.variants(ranked[idea - 1]))

    def campaigns(self) -> Rows[Campaign]:
        """The form-letter campaigns, largest first."""
        return self._rows(Campaign, self.findings.campaigns())

    def comments(self) -> Rows[CommentReuse]:
        """Each comment's reuse, in the order read."""
        return self._rows(CommentReuse, self.findings.comments())

    def iterations(self) -> Rows[Iteration]:
        """How the fit went. Its counts and shares include stock phrases."""
        return self._rows(Iteration, self._fitted[1])

    def sentences(self) -> Rows[Sentence]:
        """A baseline: the sentences that comments share word for word, commonest first."""
        return self._rows(Sentence, baselines.top_sentences(self.corpus, self._settings))

    def topics(self) -> Rows[Topic]:
        """A baseline: the topics of latent Dirichlet allocation, largest first."""
        topics = baselines.lda_topics(self.corpus.texts, self._settings.seed)
        return self._rows(Topic, topics, *self._sampling("topics", baselines.TOPIC_SAMPLE_WORDS))

    def evaluate(self) -> Rows[ModelScore]:
        """Held-out log likelihood under a unigram model, LDA and Probabilistic Text Reuse."""
        with open_workers(self._scheduler) as workers:
            texts = self.corpus.texts
            scores = baselines.compare_models(texts, self._settings, workers, self._progress)
        method = (
            f"nats a word on a random {baselines.HELD_OUT:.0%} of the distinct comments, held out. "
            f"LDA ({baselines.TOPICS} topics) has its variational bound. PTR has its best "
            "partition, less the cost of its ideas for each word trained on"
        )
        sampling = self._sampling("scores", baselines.EVALUATION_WORDS)
        return self._rows(ModelScore, scores, method, *sampling)

    @property
    def findings(self) -> Findings:
        return self._fitted[0]

    @cached_property
    def _fitted(self) -> tuple[Findings, list[Iteration]]:
        settings = self._settings
        with open_workers(self._scheduler) as workers:
            found, history = fit(self.corpus.texts, settings, workers, self._progress)
        if max(history[0].ideas, history[-1].ideas) >= 0.9 * settings.max_ideas:
            self._warnings.append(
                f"the limit of {settings.max_ideas:,} ideas left rare ones out, so reused shares "
                "are too low; --max-ideas raises it"
            )
        return Findings(self.corpus, found, settings), history

    def _rows(self, row_type: type[Row], rows: Iterable[Row], *notes: str) -> Rows[Row]:
        return Rows(row_type, rows, [*self._warnings, *notes], self._partial)

    def _census(self) -> str:
        numbers, copies = np.array(self.corpus.roll.numbers), np.array(self.corpus.roll.copies)
        counts = {
            "distinct texts": len(self.corpus.texts),
            "empty": copies[numbers == EMPTY].sum(),
            'only "See attached"': copies[numbers == ATTACHMENT].sum(),
        }
        parts = [f"{what}: {count:,}" for what, count in counts.items() if count]
        return "; ".join([f"comments: {copies.sum():,}", *parts])

    def _sampling(self, what: str, limit: int) -> list[str]:
        note = f"the {what} are from a random sample of {limit:,} words"
        return [note] if len(self.corpus.texts.words) > limit else []
