"""Kernels on named blocks of features, with NumPy alone."""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from math import gcd
from typing import NamedTuple

import numpy as np

Blocks = Mapping[str, np.ndarray]
"""Features by name, each with a row for every phrase."""

Terms = Mapping[str, float]
"""A kernel as weighted terms. The term "a*b" is the product of RBF kernels on blocks a and b."""

# A full kernel matrix of this many phrases takes 400 MB, and fitting needs several.
MOST_ROWS_FOR_EXACT = 10_000
LANDMARKS = 4096
SLAB = 256


class Scaling(NamedTuple):
    """Standardises a block, and makes its rows one long on average. It uses no labels."""

    centre: np.ndarray
    factor: np.ndarray

    @classmethod
    def of(cls, block: np.ndarray) -> "Scaling":
        spread = block.std(axis=0, dtype=float)
        factor = 1 / (np.where(spread > 1e-9, spread, 1) * np.sqrt(block.shape[1]))
        return cls(block.mean(axis=0, dtype=float).astype(block.dtype), factor.astype(block.dtype))

    def apply(self, block: np.ndarray) -> np.ndarray:
        centred = block - self.centre
        centred *= self.factor
        return centred


def scaled(block: np.ndarray) -> np.ndarray:
    return Scaling.of(block).apply(block)


def take(blocks: Blocks, rows: np.ndarray | slice) -> Blocks:
    return {name: block[rows] for name, block in blocks.items()}


def blocks_of(terms: Terms) -> list[str]:
    return sorted({name for term in terms for name in term.split("*")})


def _halves_and_ones(rows: np.ndarray) -> list[np.ndarray]:
    return [np.einsum("ij,ij->i", rows, rows) / -2, np.ones(len(rows), rows.dtype)]


class Rbf:
    """The RBF kernel between any rows and some fixed ones."""

    def __init__(self, fixed: np.ndarray, gamma: float) -> None:
        # With two more columns on each side, one product gives x·y - x·x/2 - y·y/2.
        self._fixed = np.column_stack([fixed, *reversed(_halves_and_ones(fixed))])
        self._gamma = gamma

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        # A target's vector is the same in every use of one form.
        _, first, which = np.unique(rows[:, 0], return_index=True, return_inverse=True)
        if len(first) < len(rows) * 0.9 and np.array_equal(rows[first][which], rows):
            return self(rows[first])[which]
        extended = np.column_stack([rows, *_halves_and_ones(rows)])
        extended *= 2 * self._gamma
        exponent = extended @ self._fixed.T
        return np.exp(exponent, out=exponent)


class Kernel:
    """The likeness of any scaled phrases to some fixed ones; 1 between a phrase and itself."""

    def __init__(self, terms: Terms, fixed: Blocks) -> None:
        powers = [Counter(term.split("*")) for term in terms]
        # A block that is always squared takes one narrower kernel instead.
        units = {name: gcd(*(each[name] for each in powers)) for name in blocks_of(terms)}
        self._parts = {name: Rbf(fixed[name], unit / 2) for name, unit in units.items()}
        self._factors = [
            [name for name in each for _ in range(each[name] // units[name])] for each in powers
        ]
        self._shares = [weight / sum(terms.values()) for weight in terms.values()]

    def __call__(self, phrases: Blocks) -> "Likeness":
        parts = {name: rbf(phrases[name]) for name, rbf in self._parts.items()}
        return Likeness(self._shares, [[parts[name] for name in each] for each in self._factors])


class Likeness(NamedTuple):
    """Phrases by fixed phrases, as the sum of each term's share times its factors."""

    shares: list[float]
    factors: list[list[np.ndarray]]

    def whole(self) -> np.ndarray:
        total = np.zeros(self.factors[0][0].shape, np.float32)
        product = np.empty_like(total)
        for share, (first, *others) in zip(self.shares, self.factors, strict=True):
            np.multiply(first, share, out=product)
            for other in others:
                product *= other
            total += product
        return total

    def times(self, weights: np.ndarray) -> np.ndarray:
        """`whole() @ weights`, in a third of the passes."""
        return np.dot(
            self.shares,
            [
                np.vecdot(reduce(np.multiply, others, weights), last)
                for *others, last in self.factors
            ],
        )


def slabs(rows: int) -> list[slice]:
    """Few enough rows at a time for their kernels to stay in the CPU's cache."""
    return [slice(start, min(start + SLAB, rows)) for start in range(0, rows, SLAB)]


def similarity(terms: Terms, left: Blocks, right: Blocks) -> np.ndarray:
    kernel, name = Kernel(terms, right), blocks_of(terms)[0]
    whole = np.empty((len(left[name]), len(right[name])), np.float32)
    for rows in slabs(len(whole)):
        whole[rows] = kernel(take(left, rows)).whole()
    return whole


def landmarks(rows: int, count: int = LANDMARKS) -> np.ndarray:
    """The phrases that all others are compared with: all of them, or a sample of a large set."""
    if rows <= MOST_ROWS_FOR_EXACT:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).permutation(rows)[:count])
