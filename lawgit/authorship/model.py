"""A trained model, and its file: JSON, so that opening one runs no code."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lawgit.authorship.bench import find_name
from lawgit.authorship.calibration import Calibration, Norms
from lawgit.authorship.likeness import OwnScores
from lawgit.authorship.methods import METHODS, Array, Fit
from lawgit.authorship.verdicts import Standards
from lawgit.errors import InputError
from lawgit.readers.files import MAX_FILE_BYTES
from lawgit.saving import check_save_path, replacing

KIND, FORMAT = "lawgit author model", 2  # Format 2 added "norms".


@dataclass(frozen=True, eq=False, repr=False)
class AuthorModel:
    """`authors` maps each author to the number of opinions learnt from. The rest is internal."""

    method: str
    authors: dict[str, int]
    is_supreme_court: bool
    phrases: list[str]
    fit: Fit
    standards: Standards
    usage: Array  # For each phrase and author, the number of opinions that use it.
    fingerprints: frozenset[str]

    def __repr__(self) -> str:
        return f"AuthorModel({self.method!r}, {self.authors})"

    @property
    def weights(self) -> Array:
        """For each phrase and author, on one scale for all the authors."""
        norms = self.standards.calibration.norms
        return self.fit.weights / norms.spread if norms else self.fit.weights

    def author(self, typed: str) -> str:
        """The model's spelling of a name that a user typed."""
        if found := find_name(typed, self.authors):
            return found
        raise InputError(f"the model does not know {typed!r}. It knows {', '.join(self.authors)}.")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces an older model whole, and no other file."""
        path = check_model_path(path)
        calibration, own = self.standards
        content = {
            "kind": KIND,
            "format": FORMAT if calibration.norms else 1,
            "method": self.method,
            "authors": self.authors,
            "supreme_court": self.is_supreme_court,
            "calibration": {"sharpness": calibration.sharpness, "growth": calibration.growth},
            "intercepts": self.fit.intercepts.tolist(),
            "phrases": self.phrases,
            "scales": _rounded(self.fit.scales),
            "weights": [_rounded(row) for row in self.fit.weights.T],
            "usage": self.usage.T.tolist(),
            "fingerprints": sorted(self.fingerprints),
        }
        if calibration.norms and own:
            arrays = calibration.norms._asdict() | own._asdict()
            content["norms"] = {name: np.asarray(array).tolist() for name, array in arrays.items()}
        with replacing(path) as draft:
            draft.write_text(json.dumps(content, separators=(",", ":")) + "\n", "ascii")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "AuthorModel":
        if not os.path.isfile(path):
            raise InputError(f"{path}: no such model. Make one with `lawgit author train`.")
        if not _is_model(Path(path)) or os.path.getsize(path) > MAX_FILE_BYTES:
            raise InputError(f"{path}: not a model that `lawgit author train` made.")
        try:
            content = json.loads(Path(path).read_bytes())
            if content["format"] > FORMAT:
                raise InputError(f"{path}: a newer lawgit made this model. Upgrade lawgit.")
            return _from_content(content)
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
            raise InputError(f"{path}: the model is damaged. Train it again.") from None


def check_model_path(path: str | os.PathLike[str]) -> Path:
    """Whether a model may be saved there: worth knowing before the training starts."""
    return check_save_path(path, "a model", _is_model)


def _is_model(path: Path) -> bool:
    with path.open("rb") as stream:
        return f'"{KIND}"'.encode() in stream.read(100)


def _rounded(values: Array) -> list[float]:
    return [float(f"{value:.5g}") for value in values.tolist()]


def _from_content(content: dict[str, Any]) -> AuthorModel:
    phrases = content["phrases"]
    authors = {name: int(count) for name, count in content["authors"].items()}
    if content["method"] not in METHODS or any(phrase.count(" ") > 2 for phrase in phrases):
        raise ValueError
    fit = Fit(
        np.arange(len(phrases)),
        _numbers(content["scales"], len(phrases)),
        _numbers(content["weights"], len(authors), len(phrases)).T,
        _numbers(content["intercepts"], len(authors)),
    )
    return AuthorModel(
        method=content["method"],
        authors=authors,
        is_supreme_court=bool(content["supreme_court"]),
        phrases=phrases,
        fit=fit,
        standards=_standards(content, len(authors)),
        usage=_numbers(content["usage"], len(authors), len(phrases)).T.astype(int),
        fingerprints=frozenset(content["fingerprints"]),
    )


def _standards(content: dict[str, Any], authors: int) -> Standards:
    calibration = content["calibration"]
    sharpness, growth = _numbers([calibration["sharpness"], calibration["growth"]], 2)
    if content["format"] == 1:
        return Standards(Calibration(sharpness, growth))
    stored = content["norms"]
    norms = Norms(
        word_range=_numbers(stored["word_range"], 2),
        others=_numbers(stored["others"], 2, authors),
        spread=_numbers(stored["spread"], authors),
        shifts=_numbers(stored["shifts"], 2, authors),
    )
    own = OwnScores(_numbers(stored["usual"], 2, authors), float(_numbers(stored["margin"])))
    if min(*norms.word_range, *norms.spread, own.margin) <= 0:
        raise ValueError
    return Standards(Calibration(sharpness, growth, norms), own)


def _numbers(values: Any, *shape: int) -> Array:
    array = np.array(values, dtype=float)
    if array.shape != shape or not array.size or not np.isfinite(array).all():
        raise ValueError
    return array
