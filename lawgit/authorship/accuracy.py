"""What a set of trials adds up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lawgit.authorship.training import AuthorTrial
from lawgit.authorship.verdicts import UNSURE
from lawgit.errors import InputError
from lawgit.rows import Rows

THRESHOLDS = (0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
_GROUPINGS = {"author": "actual", "type": "type", "term": "term"}


@dataclass(frozen=True)
class AuthorAccuracy:
    """`accuracy` counts the likeliest author of every opinion; `answered_accuracy` only answers.

    If probabilities are well calibrated, `mean_probability` is near `accuracy`. `attributed`
    counts the likeliest authors: by author, it is a row of the confusion matrix. `baseline` is
    the accuracy of always naming the commonest author of the whole corpus.
    """

    group: str
    opinions: int
    accuracy: float
    mean_probability: float
    abstention: float
    answered_accuracy: float | None
    attributed: dict[str, int]
    baseline: float | None = None


def author_accuracy(trials: Rows[AuthorTrial], by: str = "author") -> Rows[AuthorAccuracy]:
    """By "author", "type" or "term", then for "all"; or by each "threshold" of abstention."""
    groups: dict[str, list[AuthorTrial]] = defaultdict(list)
    if by == "threshold":
        groups = {f"{limit:g}": at_threshold(trials, limit) for limit in THRESHOLDS}
    elif by in _GROUPINGS:
        for trial in trials:
            groups[str(getattr(trial, _GROUPINGS[by]) or "unknown")].append(trial)
        groups = {**dict(sorted(groups.items())), "all": trials}
    else:
        raise InputError(f"{by!r} is no grouping. Give author, type, term or threshold.")
    rows = (summed(name, members) for name, members in groups.items())
    return Rows(AuthorAccuracy, rows, trials.warnings, trials.partial)


def at_threshold(trials: Sequence[AuthorTrial], limit: float) -> list[AuthorTrial]:
    """The trials as they would be with another `min_probability`."""

    def abstains(trial: AuthorTrial) -> bool:
        is_unfamiliar = trial.likeness is not None and trial.likeness < 1
        is_unsure = (trial.probability or 0) < limit
        return is_unsure or is_unfamiliar or trial.reason not in (None, UNSURE)

    return [replace(trial, abstained=abstains(trial)) for trial in trials]


def summed(group: str, trials: Sequence[AuthorTrial]) -> AuthorAccuracy:
    answers = [trial.correct for trial in trials if not trial.abstained]
    baseline = [trial.baseline_correct for trial in trials if trial.baseline_correct is not None]
    return AuthorAccuracy(
        group=group,
        opinions=len(trials),
        accuracy=round(sum(trial.correct for trial in trials) / len(trials), 4),
        mean_probability=round(sum(trial.probability or 0 for trial in trials) / len(trials), 4),
        abstention=round(1 - len(answers) / len(trials), 4),
        answered_accuracy=round(sum(answers) / len(answers), 4) if answers else None,
        attributed=dict(Counter(trial.author for trial in trials if trial.author).most_common()),
        baseline=round(sum(baseline) / len(baseline), 4) if baseline else None,
    )


def headline(trials: Sequence[AuthorTrial]) -> str:
    total = summed("all", trials)
    text = f"held out, {total.accuracy:.1%} of {total.opinions:,} opinions were attributed rightly"
    text += f" (baseline {total.baseline:.1%}: always naming the commonest author)"
    if total.answered_accuracy is None:
        return f"{text}; it abstained on all of them"
    return f"{text}; {total.answered_accuracy:.1%} when abstaining on {total.abstention:.1%}"
