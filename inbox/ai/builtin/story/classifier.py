"""A linear text classifier, small enough to be fitted when first needed.

It is ridge regression on TF-IDF vectors of words, word pairs and runs of letters. The runs let it see through
endings, compounds, attached articles and typing slips, with no knowledge of the language.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

_RUN_LENGTHS = (3, 4, 5)
_RIDGE = 1.0
_FITTING_STEPS = 10
_TINY = 1e-12


class Classifier:
    def __init__(self, texts: Sequence[Sequence[str]], targets: Vector) -> None:
        """`texts` are lists of folded words. `targets` has a row for each, and a column for each class."""
        self._columns: dict[str, int] = {}
        found = [[self._columns.setdefault(name, len(self._columns)) for name in _features(text)] for text in texts]
        rows = np.repeat(np.arange(len(texts)), [len(columns) for columns in found])
        columns = np.concatenate(found)
        self._rarity = np.log((len(texts) + 1) / np.bincount(columns))
        self._rarity_of_unknown = np.log(len(texts) + 1)
        values = self._rarity[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        self._weights = np.column_stack([_ridge(rows, columns, values, target - target.mean()) for target in targets.T])

    def scores(self, words: Sequence[str]) -> Vector:
        """For each class: near 1 for a text like its examples, near 0 for one that is like none."""
        features = _features(words)
        known = [self._columns[name] for name in features if name in self._columns]
        values = self._rarity[known]
        length = np.sqrt(values @ values + (len(features) - len(known)) * self._rarity_of_unknown**2)
        scores: Vector = values @ self._weights[known] / (length + _TINY)
        return scores


def _features(words: Iterable[str]) -> dict[str, None]:
    """In a fixed order, which a set would not keep, so that sums come out the same in every process."""
    plain = ["#" if word.isdigit() else word for word in words]
    padded = [f" {word} " for word in plain]
    runs = [word[at : at + n] for word in padded for n in _RUN_LENGTHS for at in range(len(word) - n + 1)]
    return dict.fromkeys([*padded, *runs, *map("_".join, pairwise(["", *plain]))])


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
