"""A linear text classifier, small enough to be fitted when first needed.

It is ridge regression on TF-IDF vectors of words, word pairs and runs of letters. The runs let it see through
endings, compounds, attached articles and typing slips, with no knowledge of the language.
"""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

_RUN_LENGTHS = (3, 4, 5)
_LONGEST_WORD = 40
_RIDGE = 1.0
_FITTING_STEPS = 8
_TINY = 1e-12


class Classifier:
    def __init__(self, texts: Sequence[Sequence[str]], targets: Vector) -> None:
        """`texts` are lists of folded words. `targets` has a row for each, and a column for each class."""
        found = [_features(text) for text in texts]
        rows = np.repeat(np.arange(len(texts)), [len(features) for features in found])
        self._known, columns, counts = np.unique(np.concatenate(found), return_inverse=True, return_counts=True)
        self._rarity = np.log((len(texts) + 1) / counts)
        self._rarity_of_unknown = np.log(len(texts) + 1)
        values = self._rarity[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        weights = [_ridge(rows, columns, values, target - target.mean()) for target in targets.T]
        self._weights = np.column_stack(weights).astype(np.float32)

    def scores(self, words: Sequence[str]) -> Vector:
        """For each class: towards 1 for a text like its examples, near 0 for one that is like none."""
        features = _features(words)
        places = self._known.searchsorted(features)
        columns = places[self._known.take(places, mode="clip") == features]
        values = self._rarity[columns]
        length = np.sqrt(values @ values + (len(features) - len(columns)) * self._rarity_of_unknown**2)
        scores: Vector = values @ self._weights[columns] / (length + _TINY)
        return scores


def _features(words: Sequence[str]) -> NDArray[np.uint32]:
    """As checksums, which take far less memory than strings and, unlike `hash`, are the same in every process."""
    plain = ["#" if word.isdigit() else word[:_LONGEST_WORD] for word in words]
    padded = [f" {word} " for word in plain]
    runs = [word[at : at + n] for word in padded for n in _RUN_LENGTHS for at in range(len(word) - n + 1)]
    names = {*padded, *runs, *map("_".join, pairwise(["", *plain]))}
    return np.sort(np.fromiter(map(crc32, map(str.encode, names)), np.uint32))


def _ridge(rows: NDArray[np.intp], columns: NDArray[np.intp], values: Vector, target: Vector) -> Vector:
    """The weights X'a, where (XX' + ridge) a = target. Conjugate gradients need no dense matrix."""

    def weights_of(shares: Vector) -> Vector:
        return np.asarray(np.bincount(columns, values * shares[rows]), np.float64)

    shares, residual, direction = np.zeros_like(target), target, target
    for _ in range(_FITTING_STEPS):
        image = np.bincount(rows, values * weights_of(direction)[columns]) + _RIDGE * direction
        error = residual @ residual + _TINY
        step = error / (direction @ image + _TINY)
        shares = shares + step * direction
        residual = residual - step * image
        direction = residual + (residual @ residual) / error * direction
    return weights_of(shares)
