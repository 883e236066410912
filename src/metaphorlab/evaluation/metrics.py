"""Scores of predictions, with intervals that allow for rows that share a target."""

import numpy as np
from scipy import sparse

METRICS = ("accuracy", "precision", "recall", "f1", "macro_f1", "auc")
RESAMPLES = 1000
PERMUTATIONS = 9999
# Resampling fewer targets than this gives intervals that mean nothing.
FEWEST_CLUSTERS = 5


def resampling_units(targets: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """Number the rows by target, or by sentence where the targets are too few."""
    enough = len(np.unique(targets)) >= FEWEST_CLUSTERS
    return np.unique(targets if enough else sentences, return_inverse=True)[1]


def weighted_metrics(
    labels: np.ndarray, predicted: np.ndarray, scores: np.ndarray, weights: np.ndarray
) -> dict[str, np.ndarray]:
    """Every metric for each row of `weights`. Metaphorical is the positive class."""
    cells = np.eye(4)[2 * labels + predicted]
    true_literal, false_alarms, misses, hits = (weights @ cells).T
    errors = false_alarms + misses
    f1 = _ratio(2 * hits, 2 * hits + errors)
    return {
        "accuracy": 1 - errors / weights.sum(axis=1),
        "precision": _ratio(hits, hits + false_alarms),
        "recall": _ratio(hits, hits + misses),
        "f1": f1,
        "macro_f1": (f1 + _ratio(2 * true_literal, 2 * true_literal + errors)) / 2,
        "auc": _auc(labels, scores, weights),
    }


def _ratio(part: np.ndarray, whole: np.ndarray, undefined: float = 0.0) -> np.ndarray:
    return np.divide(part, whole, out=np.full(len(part), undefined), where=whole > 0)


def _auc(labels: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    at_rank = np.arange(len(scores)), np.unique(scores, return_inverse=True)[1]
    positive = weights @ sparse.csr_array((labels.astype(float), at_rank))
    negative = weights @ sparse.csr_array((1.0 - labels, at_rank))
    wins = (positive * (negative.cumsum(axis=1) - negative / 2)).sum(axis=1)
    return _ratio(wins, positive.sum(axis=1) * negative.sum(axis=1), undefined=np.nan)


def metrics(labels: np.ndarray, predicted: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    found = weighted_metrics(labels, predicted, scores, np.ones((1, len(labels))))
    return {name: float(values[0]) for name, values in found.items()}


def bootstrap_weights(units: np.ndarray, seed: int) -> np.ndarray:
    """How often each row is drawn in each resample of whole units."""
    count = units.max() + 1
    draws = np.random.default_rng(seed).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    return draws[:, units].astype(float)


def interval(resampled: np.ndarray) -> tuple[float, float]:
    defined = resampled[~np.isnan(resampled)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)


def paired_comparison(
    first_right: np.ndarray, second_right: np.ndarray, units: np.ndarray, seed: int
) -> dict[str, float]:
    """The first model's gain in accuracy, and a two-sided test that swaps whole units' answers."""
    gain = first_right.astype(float) - second_right
    weights = bootstrap_weights(units, seed)
    low, high = interval(weights @ gain / weights.sum(axis=1))
    by_unit = np.bincount(units, gain)
    by_unit = by_unit[by_unit != 0]
    signs = np.random.default_rng(seed).integers(0, 2, (PERMUTATIONS, len(by_unit)), np.int8)
    as_large = np.abs((2 * signs - 1) @ by_unit) >= abs(by_unit.sum())
    p = (1 + as_large.sum()) / (1 + PERMUTATIONS)
    return {"gain": float(gain.mean()), "low": low, "high": high, "p": float(p)}
