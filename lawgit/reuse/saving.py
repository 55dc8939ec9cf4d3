"""A fit in a file: a zip of one JSON document and plain arrays. docs/reuse.md has the format."""

import dataclasses
import json
import os
import zipfile
from array import array
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lawgit.errors import InputError, LawgitError
from lawgit.readers.files import UNREADABLE
from lawgit.reuse.assignment import Assignment
from lawgit.reuse.campaigns import NO_CAMPAIGN
from lawgit.reuse.corpus import ATTACHMENT, CommentCorpus, Roll, Texts
from lawgit.reuse.findings import Findings
from lawgit.reuse.fitting import Iteration
from lawgit.reuse.results import Boilerplate
from lawgit.reuse.settings import ReuseSettings
from lawgit.reuse.transducer import Edits, Model
from lawgit.saving import check_save_path, replacing

FORMAT = 1
ABOUT = "lawgit-reuse-fit.json"  # The first member, so that even a cut-short file is known by it.
ARRAYS = {
    "comments/copies": "<i8",
    "comments/text": "<i8",
    "comments/day": "<i4",
    "comments/submitter": "<i4",
    "texts/utf8": "u1",
    "texts/utf8_bounds": "<i8",
    "texts/words": "<i4",
    "texts/opens_sentence": "?",
    "texts/bounds": "<i8",
    "texts/campaign": "<i8",
    "ideas/words": "<i4",
    "ideas/bounds": "<i8",
    "ideas/prior": "<f8",
    "ideas/is_stock": "?",
    "passages/start": "<i8",
    "passages/end": "<i8",
    "passages/idea": "<i8",
    "passages/gain": "<f8",
}
LAST_DAY = 3_652_059  # The ordinal of 9999-12-31.

Arrays = dict[str, NDArray[Any]]


class SavedFit(NamedTuple):
    source: str
    settings: ReuseSettings
    warnings: list[str]
    partial: bool
    boilerplate: list[Boilerplate]
    findings: Findings
    history: list[Iteration]


def is_saved_fit(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as stream:
        head = stream.read(100)
    return head.startswith(b"PK") and ABOUT.encode() in head


def check_fit_path(path: str | os.PathLike[str]) -> Path:
    """The path, if a fit may be saved there: worth knowing before the fitting starts."""
    return check_save_path(path, "a saved fit", is_saved_fit)


def save_fit(fit: SavedFit, path: str | os.PathLike[str]) -> None:
    path, findings = check_fit_path(path).resolve(), fit.findings
    about = {
        "format": FORMAT,
        "source": fit.source,
        "settings": dataclasses.asdict(fit.settings),
        "warnings": fit.warnings,
        "partial": fit.partial,
        "boilerplate": [dataclasses.asdict(row) for row in fit.boilerplate],
        "iterations": [dataclasses.asdict(row) for row in fit.history],
        "background_prior": findings.found.model.background_prior,
        "vocabulary": findings.texts.vocabulary,
        "ids": findings.corpus.roll.ids,
        "submitters": findings.corpus.roll.names,
    }
    try:
        with replacing(path) as draft, draft.open("wb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr(zipfile.ZipInfo(ABOUT), json.dumps(about))
                for name, values in _arrays(findings).items():
                    data = np.ascontiguousarray(values, ARRAYS[name]).view(np.uint8).data
                    archive.writestr(zipfile.ZipInfo(name), data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise InputError(f"{path}: the fit cannot be saved there: {error.strerror}.") from None


def _arrays(findings: Findings) -> dict[str, Any]:
    corpus, texts, found = findings.corpus, findings.texts, findings.found
    return {
        "comments/copies": corpus.roll.copies,
        "comments/text": corpus.roll.numbers,
        "comments/day": corpus.roll.days,
        "comments/submitter": corpus.roll.submitters,
        "texts/utf8": corpus.utf8,
        "texts/utf8_bounds": corpus.utf8_bounds,
        "texts/words": texts.words,
        "texts/opens_sentence": texts.opens_sentence,
        "texts/bounds": texts.bounds,
        "texts/campaign": findings.campaign_of_text,
        "ideas/words": found.model.words,
        "ideas/bounds": found.model.bounds,
        "ideas/prior": found.model.priors,
        "ideas/is_stock": findings.is_stock,
        "passages/start": found.start,
        "passages/end": found.end,
        "passages/idea": found.idea,
        "passages/gain": found.gain,
    }


def load_fit(path: str | os.PathLike[str]) -> SavedFit:
    if not os.path.isfile(path):
        raise InputError(f"{path}: no such file. Make one with `lawgit reuse FILES --save FIT`.")
    if not is_saved_fit(path):
        raise InputError(f"{path}: not a fit that `lawgit reuse --save` wrote.")
    try:
        with zipfile.ZipFile(path) as archive:
            about = json.loads(_member(archive, ABOUT))
            if about["format"] <= FORMAT:
                arrays = {n: np.frombuffer(_member(archive, n), t) for n, t in ARRAYS.items()}
                if not all(_checks(about, arrays)):
                    raise ValueError("its parts do not agree")
                return _restored(about, arrays)
    except (ValueError, LookupError, TypeError, LawgitError, *UNREADABLE):
        raise InputError(f"{path}: the fit is damaged or cut short. Save it again.") from None
    raise InputError(f"{path}: a newer lawgit saved this fit. Upgrade lawgit.")


def _member(archive: zipfile.ZipFile, name: str) -> bytearray:
    """Members are not compressed, so none can be larger than the file."""
    if archive.getinfo(name).compress_type != zipfile.ZIP_STORED:
        raise ValueError(f"{name} is compressed")
    return bytearray(archive.read(name))


def _checks(about: dict[str, Any], arrays: Arrays) -> Iterator[Any]:
    """That every index points within its array, since compiled code does not look."""

    def lie_in(name: str, first: int, end: int) -> Any:
        return ((arrays[name] >= first) & (arrays[name] < end)).all()

    def have(length: int, *names: str) -> bool:
        return all(len(arrays[name]) == length for name in names)

    def cut_up(name: str, whole: str) -> Any:
        bounds = arrays[name]
        return bounds[0] == 0 and bounds[-1] == len(arrays[whole]) and (np.diff(bounds) > 0).all()

    texts, ideas = len(arrays["texts/campaign"]), len(arrays["ideas/prior"])
    words, vocabulary = len(arrays["texts/words"]), len(about["vocabulary"])
    start, end = arrays["passages/start"], arrays["passages/end"]
    for name in "vocabulary", "submitters", "warnings":
        yield all(isinstance(item, str) for item in about[name])
    yield have(len(about["ids"]), *(name for name in ARRAYS if name.startswith("comments/")))
    yield have(len(start), *(name for name in ARRAYS if name.startswith("passages/")))
    yield have(texts + 1, "texts/bounds", "texts/utf8_bounds") and have(ideas + 1, "ideas/bounds")
    yield have(words, "texts/opens_sentence") and have(ideas, "ideas/is_stock")
    yield cut_up("texts/bounds", "texts/words") and cut_up("texts/utf8_bounds", "texts/utf8")
    yield cut_up("ideas/bounds", "ideas/words")
    yield lie_in("texts/words", 0, vocabulary) and lie_in("ideas/words", 0, vocabulary)
    yield lie_in("comments/text", ATTACHMENT, texts) and lie_in("comments/day", 0, LAST_DAY + 1)
    yield np.count_nonzero(np.unique(arrays["comments/text"]) >= 0) == texts
    yield lie_in("comments/submitter", 0, len(about["submitters"]))
    yield lie_in("texts/campaign", NO_CAMPAIGN, texts) and lie_in("passages/idea", 0, ideas)
    yield lie_in("passages/start", 0, words) and (start < end).all()
    for first, last in pairwise(arrays["texts/utf8_bounds"].tolist()):
        yield arrays["texts/utf8"][first:last].tobytes().decode()
    bounds = arrays["texts/bounds"]
    yield (end[:-1] <= start[1:]).all()
    yield (end <= bounds[np.searchsorted(bounds, start, "right")]).all()


def _restored(about: dict[str, Any], arrays: Arrays) -> SavedFit:
    settings = ReuseSettings(**about["settings"])
    roll = Roll(
        ids=about["ids"],
        copies=array("q", arrays["comments/copies"].tolist()),
        numbers=array("q", arrays["comments/text"].tolist()),
        days=array("i", arrays["comments/day"].tolist()),
        submitters=array("i", arrays["comments/submitter"].tolist()),
        names=about["submitters"],
    )
    texts = Texts(
        words=arrays["texts/words"],
        opens_sentence=arrays["texts/opens_sentence"],
        bounds=arrays["texts/bounds"],
        weights=roll.weights(),
        vocabulary=about["vocabulary"],
    )
    model = Model(
        words=arrays["ideas/words"],
        bounds=arrays["ideas/bounds"],
        priors=arrays["ideas/prior"],
        background_prior=float(about["background_prior"]),
        unigram=texts.unigram,
        edits=Edits.of(settings.match_probability, len(texts.vocabulary)),
    )
    found = Assignment(
        texts,
        model,
        text=np.searchsorted(texts.bounds, arrays["passages/start"], "right") - 1,
        start=arrays["passages/start"],
        end=arrays["passages/end"],
        idea=arrays["passages/idea"],
        gain=arrays["passages/gain"],
    )
    corpus = CommentCorpus(texts, roll, arrays["texts/utf8"], arrays["texts/utf8_bounds"])
    return SavedFit(
        source=str(about["source"]),
        settings=settings,
        warnings=about["warnings"],
        partial=bool(about["partial"]),
        boilerplate=[Boilerplate(**row) for row in about["boilerplate"]],
        findings=Findings(
            corpus, found, settings, arrays["ideas/is_stock"], arrays["texts/campaign"]
        ),
        history=[Iteration(**row) for row in about["iterations"]],
    )
