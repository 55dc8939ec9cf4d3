"""Linear models over hashed features, stored as arrays of numbers with no word of any text."""

import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lawgit.errors import InputError
from lawgit.readers.files import UNREADABLE
from lawgit.saving import replacing

FORMAT = 1  # Covers the file's layout, the hashing, and the features of each kind of model.
WIDTH = 1 << 18
MAX_MODEL_BYTES = 64 << 20
SHIPPED = Path(__file__).parent / "models"

Features = Mapping[str, float]
Numbers = NDArray[np.float64]


@lru_cache(maxsize=1 << 16)
def _slot(name: str) -> int:
    return crc32(name.encode(errors="replace")) % WIDTH


def matrix(examples: Iterable[Features]) -> Any:
    slots: list[int] = []
    values: list[float] = []
    ends = [0]
    for features in examples:
        slots += map(_slot, features)
        values += features.values()
        ends.append(len(slots))
    arrays = np.array(values, float), np.array(slots, np.int32), np.array(ends, np.int32)
    return csr_array(arrays, shape=(len(ends) - 1, WIDTH))


@dataclass(frozen=True)
class Linear:
    """`weights` has a row for each of `slots`, and a column for each of `classes`."""

    kind: str
    classes: tuple[str, ...]
    slots: NDArray[np.int32]
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]
    trained_on: tuple[str, ...] = ()

    def margins(self, examples: Any) -> Numbers:
        return np.asarray(examples[:, self.slots] @ self.weights + self.bias, float)

    def probabilities(self, examples: Any) -> Numbers:
        """For a model that says yes or no, the probability of yes."""
        return np.asarray(1 / (1 + np.exp(-self.margins(examples)[:, 0].clip(-30, 30))), float)

    def save(self, path: Path) -> None:
        about = {
            "format": FORMAT,
            "kind": self.kind,
            "classes": self.classes,
            "trained_on": self.trained_on,
        }
        with replacing(path) as draft, draft.open("wb") as stream:
            np.savez_compressed(
                stream,
                about=json.dumps(about),
                slots=self.slots,
                weights=self.weights,
                bias=self.bias,
            )


def fit(
    kind: str, estimator: Any, examples: Any, labels: Sequence[Any], weights: Any = None
) -> Linear:
    """Fit a scikit-learn linear model, on the features that more than one example has."""
    slots = np.flatnonzero(np.bincount(examples.indices, minlength=WIDTH) > 1).astype(np.int32)
    estimator.fit(examples[:, slots], labels, sample_weight=weights)
    classes = tuple(map(str, estimator.classes_))[-len(estimator.coef_) :]
    # Three places are as good as more, and pack much smaller.
    rounded = estimator.coef_.T.round(3).astype(np.float32)
    return Linear(kind, classes, slots, rounded, estimator.intercept_.astype(np.float32))


def load(kind: str, path: Path | None = None) -> Linear:
    """The model in a file, or else the one that comes with lawgit."""
    path = path or SHIPPED / f"{kind}.npz"
    if not path.is_file():
        raise InputError(f"{path}: no such model. Make one with `lawgit earmarks --train`.")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_BYTES:
                raise ValueError("too large")
        with np.load(path, allow_pickle=False) as arrays:
            about = json.loads(str(arrays["about"]))
            if about["format"] > FORMAT:
                raise InputError(f"{path}: a newer lawgit made this model. Upgrade lawgit.")
            model = Linear(
                about["kind"],
                tuple(about["classes"]),
                arrays["slots"],
                arrays["weights"],
                arrays["bias"],
                tuple(about["trained_on"]),
            )
        if model.kind != kind or not np.isfinite(model.margins(matrix([{}]))).all():
            raise ValueError("another kind")
    except (ValueError, LookupError, TypeError, MemoryError, *UNREADABLE) as error:
        raise InputError(
            f"{path}: not a model of earmarks. Make one with `lawgit earmarks --train`."
        ) from error
    return model
