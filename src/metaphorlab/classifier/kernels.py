"""Kernels on named blocks of features, with NumPy alone."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

Blocks = Mapping[str, np.ndarray]
"""Features by name, each with a row for every phrase."""

Terms = Mapping[str, float]
"""A kernel as weighted terms. The term "a*b" is the product of RBF kernels on blocks a and b."""

# A full kernel matrix of this many phrases takes 400 MB, and fitting needs several.
MOST_ROWS_FOR_EXACT = 10_000
LANDMARKS = 4096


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
        return (block - self.centre) * self.factor


def scaled(block: np.ndarray) -> np.ndarray:
    return Scaling.of(block).apply(block)


def take(blocks: Blocks, rows: np.ndarray | slice) -> Blocks:
    return {name: block[rows] for name, block in blocks.items()}


def blocks_of(terms: Terms) -> list[str]:
    return sorted({name for term in terms for name in term.split("*")})


def rbf(left: np.ndarray, right: np.ndarray, gamma: float = 0.5) -> np.ndarray:
    exponent = (left * (2 * gamma)) @ right.T
    exponent -= gamma * np.einsum("ij,ij->i", left, left)[:, None]
    exponent -= gamma * np.einsum("ij,ij->i", right, right)
    return np.exp(exponent, out=exponent)


def similarity(terms: Terms, left: Blocks, right: Blocks) -> np.ndarray:
    """The kernel between two sets of scaled phrases; it is 1 between a phrase and itself."""
    names = blocks_of(terms)
    total = np.zeros((len(left[names[0]]), len(right[names[0]])), np.float32)
    # A slab at a time, so that the blocks' kernels are never all held in full.
    for start in range(0, len(total), 512):
        rows = slice(start, start + 512)
        parts = {name: rbf(left[name][rows], right[name]) for name in names}
        for term, weight in terms.items():
            first, *others = (parts[name] for name in term.split("*"))
            product = first * np.float32(weight / sum(terms.values()))
            for other in others:
                product *= other
            total[rows] += product
    return total


def landmarks(rows: int, count: int = LANDMARKS) -> np.ndarray:
    """The phrases that all others are compared with: all of them, or a sample of a large set."""
    if rows <= MOST_ROWS_FOR_EXACT:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).permutation(rows)[:count])
