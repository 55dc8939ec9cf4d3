"""Who wrote an opinion, or each of its parts, and which phrases say so."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from lawgit.authorship.bench import find_name, sitting
from lawgit.authorship.leaks import fingerprint, without_leaks
from lawgit.authorship.methods import METHODS, own_words
from lawgit.authorship.model import AuthorModel
from lawgit.authorship.opinion import Opinion, term_of
from lawgit.authorship.phrases import PhraseCounter
from lawgit.authorship.reading import rows_from
from lawgit.authorship.splitting import parts
from lawgit.authorship.telltales import evidence
from lawgit.authorship.verdicts import (
    CAVEAT,
    MIN_PROBABILITY,
    UNFAMILIAR,
    UNKNOWN_SIGNER,
    Verdict,
    on_bench,
)
from lawgit.model.dates import typed_date
from lawgit.rows import Rows, listed


@dataclass(frozen=True)
class Attribution:
    """`author` is the likeliest candidate, which is no answer if `abstained`.

    `signed` is what the byline or the table said; it plays no part in the scores. `section` is
    None for the whole opinion. `evidence` has the phrases that most favour `author` over the
    runner-up. A `likeness` under 1 is too little like that author's style for an answer.
    """

    id: str
    author: str | None
    probability: float | None
    abstained: bool
    reason: str | None
    probabilities: dict[str, float]
    section: str | None
    words: int
    signed: tuple[str, ...]
    type: str | None
    case: str | None
    date: str | None
    trained_on: bool
    evidence: dict[str, float]
    likeness: float | None = None
    term: int | None = None


def predict_authors(
    model: AuthorModel,
    opinions: Sequence[Opinion],
    *,
    candidates: Iterable[str] = (),
    date: str | None = None,
    sections: bool = False,
    explain: bool = False,
    min_probability: float = MIN_PROBABILITY,
) -> Rows[Attribution]:
    """Among the justices who sat at each opinion's date (or at `date`), or among `candidates`."""
    chosen = list(dict.fromkeys(map(model.author, candidates)))
    by_bench = model.is_supreme_court and not chosen
    day = typed_date(date) if date else None
    dated = [replace(o, date=day, term=term_of(day)) if day else o for o in opinions]
    method, authors = METHODS[model.method], list(model.authors)
    counter = PhraseCounter(model.phrases)

    def attributed(opinion: Opinion) -> Iterator[Attribution]:
        names = on_bench(opinion, authors) if by_bench else chosen or authors
        pieces = [(None, opinion.text), *(parts(opinion.text) if sections else ())]
        texts = [without_leaks(text, authors) for _, text in pieces]
        counts = counter.count([method.tokens(text) for text in texts])
        scores, words = method.scores(model.fit, counts), own_words(texts).tolist()
        for row, (section, _) in enumerate(pieces):
            found = model.standards.verdict(
                scores[row], words[row], authors, names, min_probability
            )
            found = _minding_signers(found, opinion, authors)
            rivals = list(found.probabilities)[:2]
            is_contest = explain and found.author and len(rivals) == 2
            yield Attribution(
                id=opinion.id,
                **found._asdict(),
                section=section,
                words=words[row],
                signed=opinion.signed,
                type=opinion.type,
                case=opinion.case,
                date=opinion.date,
                trained_on=fingerprint(texts[0]) in model.fingerprints,
                evidence=evidence(model, counts[[row]], words[row], *rivals) if is_contest else {},
                term=opinion.term,
            )

    rows = [row for opinion in dated for row in attributed(opinion)]
    warnings = list(_stranger_warnings(model, rows))
    if by_bench:
        warnings += _bench_warnings(dated, authors)
    if not sections and (joint := [o.id for o in opinions if len(o.signed) > 1]):
        warnings.append(f"several judges signed {listed(joint, 3)}: --sections tells parts apart")
    if seen := dict.fromkeys(row.id for row in rows if row.trained_on):
        warnings.append(
            f"the model was trained on {listed(seen, 3)}, so its answer there shows nothing. "
            "Train with --exclude."
        )
    return rows_from(opinions, Attribution, rows, [*warnings, CAVEAT])


def _unknown(signers: Iterable[str], authors: Iterable[str]) -> list[str]:
    return [name for name in signers if not find_name(name, authors)]


def _minding_signers(found: Verdict, opinion: Opinion, authors: list[str]) -> Verdict:
    """No answer if a signer is unknown; and if all of them are, the likeliest is plainly wrong."""
    if not (unknown := _unknown(opinion.signed, authors)):
        return found
    found = found._replace(abstained=True, reason=UNKNOWN_SIGNER)
    if len(unknown) == len(opinion.signed):
        return found._replace(author=None, probability=None)
    return found


def _stranger_warnings(model: AuthorModel, rows: list[Attribution]) -> Iterator[str]:
    wholes = [row for row in rows if row.section is None]
    if signed := [row for row in wholes if row.reason == UNKNOWN_SIGNER]:
        names = _unknown(sorted({name for row in signed for name in row.signed}), model.authors)
        yield (
            f"the model does not know {listed(names)}, who signed "
            f"{listed((row.id for row in signed), 3)}: it gives no answer there"
        )
    if unfamiliar := [row.id for row in wholes if row.reason == UNFAMILIAR]:
        yield (
            f"no candidate's style is close enough to {listed(unfamiliar, 3)}: the author may be "
            "someone the model does not know, or several people"
        )
    if model.standards.own is None:
        yield (
            "this model is of format 1: it favours prolific authors and cannot tell an unfamiliar "
            "style. Train it again."
        )


def _bench_warnings(opinions: list[Opinion], authors: list[str]) -> Iterator[str]:
    periods = {opinion.period for opinion in opinions}
    benches = [set(sitting(*period)) for period in periods if period]
    if None in periods:
        yield "with no date, all the model's authors are candidates: give --date or --candidates"
    if any(bench.isdisjoint(authors) for bench in benches):
        yield "at some dates none of the model's authors sat; for another court, give --candidates"
    if unknown := sorted(set().union(*benches) - {*authors}):
        yield f"{listed(unknown, 9)} also sat, but cannot be named: the model does not know them"
