"""The questions that can be asked of a set of comments."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np

from lawgit.errors import InputError, UnknownName
from lawgit.reuse import baselines
from lawgit.reuse.attachments import DOCKET_ID
from lawgit.reuse.baselines import ModelScore, Sentence, Topic
from lawgit.reuse.bills import CongressBills
from lawgit.reuse.building import build_corpus
from lawgit.reuse.campaigns import find_campaigns
from lawgit.reuse.clusters import SAMPLE_TEXTS, Cluster, find_clusters
from lawgit.reuse.corpus import ATTACHMENT, EMPTY, UNKNOWN, Comment
from lawgit.reuse.findings import Findings
from lawgit.reuse.fitting import Iteration, fit
from lawgit.reuse.phrases import stock_phrases
from lawgit.reuse.results import Boilerplate, Campaign, CampaignDay, CommentReuse, Idea, Variant
from lawgit.reuse.saving import SavedFit, check_fit_path, load_fit, save_fit
from lawgit.reuse.settings import ReuseSettings
from lawgit.reuse.sources import CommentFiles
from lawgit.rows import Rows, abridged, plural
from lawgit.work import Progress, open_workers, silent

Row = TypeVar("Row")


class Docket:
    """Comments, read once. The model is fitted when a question first needs it.

    `comments` are `CommentFiles`, `CongressBills`, or any `Comment`s or strings. `scheduler` is
    the address of a Dask cluster. Public are `save`, `load` and the methods that return `Rows`.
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
        if isinstance(comments, CongressBills):  # A bill has no letterhead.
            self._settings = replace(self._settings, keep_boilerplate=True)
        with open_workers(scheduler) as workers:
            progress("Reading comments", 0, 1)
            self.corpus, self._boilerplate, doubtful = build_corpus(
                comments, self._settings, workers
            )
            progress("Reading comments", 1, 1)
        self._warnings, self._partial, self.source = [self._census()], False, "comments"
        if isinstance(comments, CommentFiles | CongressBills):
            self._warnings += [*comments.warnings, *self._repeated_ids()]
            self._partial, self.source = comments.partial, str(comments)
        self.source = self._docket_id() or self.source
        self._warnings += [*self._undated(), *self._boilerplate_notes()]
        if doubtful:
            doubt = (
                f"many comments {doubtful.place} with “{abridged(doubtful.text, 80)}”, which was "
                "taken for a form letter. If it is a letterhead or a footer, give it to --ignore"
            )
            self._warnings.append(doubt)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the comments and their fit to one file, which `Docket.load` opens."""
        check_fit_path(path)
        findings, history = self._fitted
        saved = SavedFit(
            source=self.source,
            settings=self._settings,
            warnings=self._warnings,
            partial=self._partial,
            boilerplate=self._boilerplate,
            findings=findings,
            history=history,
        )
        save_fit(saved, path)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> "Docket":
        """A saved docket, which gives the same answers without its files or a new fit."""
        saved, docket = load_fit(path), cls.__new__(cls)
        docket._settings, docket._scheduler, docket._progress = saved.settings, scheduler, progress
        docket.corpus, docket._boilerplate = saved.findings.corpus, saved.boilerplate
        docket._warnings, docket._partial = saved.warnings, saved.partial
        docket.source, docket._fitted = saved.source, (saved.findings, saved.history)
        return docket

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

    def timeline(self, campaign: int | None = None) -> Rows[CampaignDay]:
        """One campaign's comments by day, or every campaign's and then the other comments'."""
        if not self.has_dates:
            causes = [warning for warning in self._warnings if warning.startswith("dates left out")]
            advice = next(iter(causes), "Name their column with --date-column")
            raise InputError(f"the comments have no dates. {advice[0].upper()}{advice[1:]}.")
        timeline, count = self.findings.timeline, self.findings.campaign_count
        if campaign is not None and not 1 <= campaign <= count:
            raise UnknownName(f"there is no campaign {campaign}: {count:,} were found.")
        return self._rows(CampaignDay, timeline.days(campaign) if campaign else timeline.all_days())

    def boilerplate(self) -> Rows[Boilerplate]:
        """The letterheads, footers and ignored passages that were cut, commonest first."""
        return self._rows(Boilerplate, self._boilerplate)

    def clusters(self) -> Rows[Cluster]:
        """The comments in clusters by their LDA topics, largest first."""
        notes = []
        if len(self.corpus.texts) > SAMPLE_TEXTS:
            notes.append(f"clusters are estimated from {SAMPLE_TEXTS:,} random comments")
        return self._rows(Cluster, self._clusters, *notes)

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

    @property
    def has_dates(self) -> bool:
        return any(self.corpus.roll.days)

    @cached_property
    def _clusters(self) -> list[Cluster]:
        campaigns = self.findings.campaign_of_text
        self._progress("Clustering by topic", 0, 1)
        clusters = find_clusters(self.corpus.texts, campaigns, self._settings.seed)
        self._progress("Clustering by topic", 1, 1)
        return clusters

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
        is_stock = stock_phrases(found)
        campaigns = find_campaigns(found, is_stock, settings.min_comments)
        return Findings(self.corpus, found, settings, is_stock, campaigns), history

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

    def _docket_id(self) -> str | None:
        """Such as "docket ICEB-2015-0002", if every comment has an id of that docket."""
        ids = self.corpus.roll.ids
        if not ids or not DOCKET_ID.fullmatch(str(ids[0])):
            return None
        docket = ids[0].rpartition("-")[0]
        return f"docket {docket}" if all(str(i).startswith(f"{docket}-") for i in ids) else None

    def _repeated_ids(self) -> list[str]:
        ids = sorted(self.corpus.roll.ids)
        if not (twins := Counter(a for a, b in pairwise(ids) if a == b)):
            return []
        return [
            f"ids that several comments share: {len(twins):,}, such as "
            f"{twins.most_common(1)[0][0][:40]}. Each is counted; --id-column chooses other ids"
        ]

    def _undated(self) -> list[str]:
        roll = self.corpus.roll
        undated = np.array(roll.copies)[np.array(roll.days) == UNKNOWN].sum()
        if not undated or not self.has_dates:
            return []
        return [f"comments with no date, left out of the counts by day: {undated:,}"]

    def _boilerplate_notes(self) -> list[str]:
        notes = [
            f"--ignore {abridged(row.text, 60)!r} is in no comment"
            for row in self._boilerplate
            if not row.comments
        ]
        if found := [row for row in self._boilerplate if not row.is_given]:
            largest = max(found, key=lambda row: row.comments * len(row.text))
            notes.append(
                f"letterheads and footers ignored: {len(found)}, such as "
                f"“{abridged(largest.text, 60)}” in {plural(largest.comments, 'comment')}. "
                "--boilerplate lists them, and --keep-boilerplate keeps them"
            )
        return notes

    def _sampling(self, what: str, limit: int) -> list[str]:
        note = f"the {what} are from a random sample of {limit:,} words"
        return [note] if len(self.corpus.texts.words) > limit else []
