"""The detector's classifier: kernel ridge regression on labels of -1 and 1.

It is as accurate as an SVM here, and what it would predict for rows that it had not been trained
on has a closed form. So one matrix inverse gives every fold, and every fold inside a fold.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import linalg

from metaphorlab.detector.kernels import Blocks, Terms, landmarks, similarity, slabs, take

# Added to every kernel value, in place of an intercept.
OFFSET = 0.3


class Setting(NamedTuple):
    penalty: float
    transfer: float
    """How alike labels from the extra training data and from the phrases are taken to be."""

    def __str__(self) -> str:
        return f"penalty={self.penalty:g}" + (f" transfer={self.transfer:g}" * (self.transfer < 1))


def settings_to_try(has_extra: bool) -> list[Setting]:
    transfers = (0.5, 0.9) if has_extra else (1.0,)
    return [Setting(penalty, transfer) for transfer in transfers for penalty in (0.7, 0.15)]


class Problem(NamedTuple):
    """A fold, with the folds inside it. Rows count within the set that the model was made on."""

    train: np.ndarray
    test: np.ndarray
    singles: np.ndarray
    """Training rows to predict with just themselves left out."""
    groups: Sequence[tuple[np.ndarray, int]]
    """Training rows to leave out together, and how many of them, from the first, to predict."""


class KernelRidge:
    """A set of phrases under one kernel, ready to be fitted at any setting."""

    def __init__(self, terms: Terms, blocks: Blocks, labels: np.ndarray, extra: np.ndarray) -> None:
        self._signs = (2 * labels - 1).astype(np.float32)
        self._extra = extra
        self._landmarks = landmarks(len(labels))
        self._kernel = similarity(terms, blocks, take(blocks, self._landmarks))
        self._kernel += OFFSET
        self._basis: tuple[float, _Basis] | None = None

    def at(self, setting: Setting) -> "_Exact | _Approximate":
        if len(self._landmarks) == len(self._signs):
            return _Exact(self._discounted(setting.transfer), self._signs, setting.penalty)
        if self._basis is None or self._basis[0] != setting.transfer:
            self._basis = (
                setting.transfer,
                _nystroem(self._discounted(setting.transfer), self._landmarks),
            )
        return _Approximate(self._basis[1], self._signs, setting.penalty)

    def coefficients(self, setting: Setting) -> np.ndarray:
        """Fit all rows. A new phrase scores (its similarity to the landmarks + OFFSET) @ these."""
        discounts = np.where(self._extra[self._landmarks], setting.transfer, 1)
        return self.at(setting).coefficients() * discounts

    def _discounted(self, transfer: float) -> np.ndarray:
        kernel = self._kernel.copy()
        if transfer < 1:
            kernel[self._extra[:, None] != self._extra[self._landmarks]] *= transfer
        return kernel


def _cholesky(matrix: np.ndarray, ridge: float) -> np.ndarray:
    """The lower factor of a symmetric matrix plus a ridge; the matrix is used up."""
    matrix[np.diag_indices(len(matrix))] += ridge
    return linalg.cholesky(matrix.T, lower=True, overwrite_a=True, check_finite=False)


def _solve_lower(factor: np.ndarray, right: np.ndarray) -> np.ndarray:
    return linalg.solve_triangular(factor, right, lower=True, check_finite=False)


class _Exact:
    def __init__(self, kernel: np.ndarray, signs: np.ndarray, penalty: float) -> None:
        self._factor, self._signs = _cholesky(kernel, penalty), signs

    def coefficients(self) -> np.ndarray:
        return linalg.cho_solve((self._factor, True), self._signs, check_finite=False)

    @cached_property
    def _inverse(self) -> np.ndarray:
        inverse = linalg.lapack.spotri(self._factor, lower=True)[0].T
        for rows in slabs(len(inverse)):
            inverse[rows.start :, rows] += np.triu(inverse[rows, rows.start :], 1).T
        return inverse

    def scores(self, problem: Problem) -> np.ndarray:
        """Out-of-fold scores of the test rows and inner ones of the training rows; else NaN."""
        signs = np.zeros_like(self._signs)  # only the training rows' labels enter
        signs[problem.train] = self._signs[problem.train]
        out = np.flatnonzero(signs == 0)
        scores = np.full(len(signs), np.nan, np.float32)
        # The training rows' own inverse is the whole one, less removed.T @ removed.
        factor = _cholesky(self._inverse[np.ix_(out, out)], 0)
        removed = _solve_lower(factor, self._inverse[out])
        projected = removed @ signs
        weights = self._inverse @ signs - projected @ removed
        predicted = -linalg.solve_triangular(factor, projected, lower=True, trans="T")
        scores[problem.test] = predicted[np.searchsorted(out, problem.test)]

        diagonal = self._inverse.diagonal() - np.einsum("ij,ij->j", removed, removed)
        singles = problem.singles
        scores[singles] = signs[singles] - weights[singles] / diagonal[singles]
        for rows, count in problem.groups:
            part = removed[:, rows]
            errors = np.linalg.solve(
                self._inverse[rows[:, None], rows] - part.T @ part, weights[rows]
            )
            scores[rows[:count]] = (signs[rows] - errors)[:count]
        return scores


class _Basis(NamedTuple):
    features: np.ndarray
    gram: np.ndarray
    factor: np.ndarray


def _nystroem(kernel: np.ndarray, chosen: np.ndarray) -> _Basis:
    factor = _cholesky(kernel[chosen].astype(float), 1e-3).astype(np.float32)
    features = _solve_lower(factor, kernel.T).T
    return _Basis(features, features.T @ features, factor)


class _Approximate:
    """The same model on Nyström features, whose cost grows in line with the number of rows."""

    def __init__(self, basis: _Basis, signs: np.ndarray, penalty: float) -> None:
        self._basis, self._signs, self._penalty = basis, signs, penalty

    def _fit(self, train: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        signs = np.zeros_like(self._signs)
        signs[train] = self._signs[train]
        out = self._basis.features[signs == 0]
        factor = _cholesky(self._basis.gram - out.T @ out, self._penalty)
        return factor, linalg.cho_solve(
            (factor, True), signs @ self._basis.features, check_finite=False
        )

    def coefficients(self) -> np.ndarray:
        weights = self._fit(np.arange(len(self._signs)))[1]
        return linalg.solve_triangular(self._basis.factor, weights, lower=True, trans="T")

    def scores(self, problem: Problem) -> np.ndarray:
        factor, weights = self._fit(problem.train)
        fitted = self._basis.features @ weights
        scores = np.full(len(fitted), np.nan, np.float32)
        scores[problem.test] = fitted[problem.test]

        needed = np.unique(np.concatenate([problem.singles, *(rows for rows, _ in problem.groups)]))
        whitened = _solve_lower(factor, self._basis.features[needed].T).T
        singles, part = problem.singles, whitened[np.searchsorted(needed, problem.singles)]
        leverage = np.einsum("ij,ij->i", part, part)
        scores[singles] = self._signs[singles] - (self._signs - fitted)[singles] / (1 - leverage)
        for rows, count in problem.groups:
            part, signs = whitened[np.searchsorted(needed, rows)], self._signs[rows]
            errors = np.linalg.solve(
                np.eye(len(rows), dtype=np.float32) - part @ part.T, signs - fitted[rows]
            )
            scores[rows[:count]] = (signs - errors)[:count]
        return scores
