"""Do literal and metaphorical phrases have different mean vectors?"""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, stats

from metaphorlab.atomic import write_json
from metaphorlab.evaluation.folds import named_units, rows_to_test
from metaphorlab.evaluation.uncertainty import effective_count
from metaphorlab.features.methods import PAPER
from metaphorlab.features.storing import read_phrase_vectors
from metaphorlab.tables.tsv import write_tsv

PERMUTATIONS = 1999
ALPHA = 0.05
# With fewer documents than this, in effect, a test that takes each as one unit is too weak.
FEWEST_DOCUMENTS = 10
MOST_ROWS_PER_SENTENCE = 2


def write_ttests(
    phrases: str | Path,
    vectors: str | Path,
    by_dimension: str | Path,
    overall: str | Path,
    seed: int,
) -> None:
    table = pd.read_parquet(phrases)
    rows = rows_to_test(table)
    # The words of a sentence share its mean vector, so they are not independent evidence.
    one_each = table.iloc[rows].sample(frac=1, random_state=seed).drop_duplicates("sentence")
    if len(rows) > MOST_ROWS_PER_SENTENCE * len(one_each):
        rows = np.sort(one_each.index)
    means = read_phrase_vectors(vectors, PAPER).blocks[PAPER][PAPER][rows]
    targets, documents = (pd.factorize(it.iloc[rows])[0] for it in named_units(table).values())
    labels = table["label"].to_numpy()[rows]
    tests, summary = compare_classes(means, labels, targets, documents, seed)
    write_tsv(by_dimension, tests)
    write_json(overall, summary)


def compare_classes(
    vectors: np.ndarray, labels: np.ndarray, targets: np.ndarray, documents: np.ndarray, seed: int
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Tests of each dimension, and the overall result. A missing target or document is -1."""
    vectors = vectors.astype(float)
    # A constant dimension or a class of one gives NaN, which the table keeps.
    with warnings.catch_warnings(action="ignore"):
        table = _welch(vectors[labels == 1], vectors[labels == 0])
        columns, adjusted = adjusted_tests(vectors, labels, targets, documents, seed)
    pooled_p = permutation_p(vectors, labels, np.zeros(len(labels), int), seed, PERMUTATIONS)
    normal = (table[["normal_p_literal", "normal_p_metaphorical"]] > ALPHA).all(axis=1)
    return table.assign(**columns), {
        "dimensions": len(table),
        "normal_dimensions": int(normal.sum()),
        "pooled": _overall(len(labels), 1, table["q"], table["d"], pooled_p),
        "adjusted": adjusted,
    }


def adjusted_tests(
    vectors: np.ndarray, labels: np.ndarray, targets: np.ndarray, documents: np.ndarray, seed: int
) -> tuple[dict[str, np.ndarray], dict[str, Any] | None]:
    """Many documents are the tests' units. Where they are few, classes are compared within each."""
    known = documents >= 0
    units = np.where(known, documents, documents.max() + 1 + np.arange(len(known)))
    rows = _rows_of_mixed_groups(labels, targets)
    if not len(rows):
        return {}, None
    as_units = bool(known.any()) and effective_count(units[rows]) >= FEWEST_DOCUMENTS
    cells = targets if as_units else targets * (documents.max() + 2) + documents + 1
    rows = _rows_of_mixed_groups(labels, np.where(targets < 0, -1, cells))
    groups = pd.factorize(cells[rows])[0]
    if len(rows) <= len(np.unique(groups)) + 1:
        return {}, None
    given = vectors[rows], labels[rows], groups
    clusters = pd.factorize(units[rows])[0] if as_units else None
    columns = adjusted_t(*given, clusters)
    p = (
        permutation_p(*given, seed, PERMUTATIONS)
        if clusters is None
        else sign_flip_p(*given, clusters, seed)
    )
    count = len(np.unique(targets[rows]))
    return columns, {
        **_overall(len(rows), count, columns["adjusted_q"], columns["adjusted_d"], p),
        "documents": "as units" if as_units else "within" if known.any() else None,
    }


def _overall(rows: int, targets: int, q: Any, effects: Any, p: float) -> dict[str, Any]:
    return {
        "n": rows,
        "targets": targets,
        "significant_dimensions": int((q < ALPHA).sum()),
        "largest_effect": float(np.abs(np.nan_to_num(effects)).max()),
        "permutation_p": p,
    }


def _welch(metaphorical: np.ndarray, literal: np.ndarray) -> pd.DataFrame:
    test = stats.ttest_ind(metaphorical, literal, equal_var=False)
    squares = len(metaphorical) * metaphorical.var(axis=0) + len(literal) * literal.var(axis=0)
    spread = np.sqrt(squares / (len(metaphorical) + len(literal) - 2))
    return pd.DataFrame(
        {
            "dimension": np.arange(literal.shape[1]),
            "mean_literal": literal.mean(axis=0),
            "mean_metaphorical": metaphorical.mean(axis=0),
            "t": test.statistic,
            "df": test.df,
            "p": test.pvalue,
            "q": _false_discovery(test.pvalue),
            "d": (metaphorical.mean(axis=0) - literal.mean(axis=0)) / spread,
            "normal_p_literal": stats.shapiro(literal, axis=0).pvalue,
            "normal_p_metaphorical": stats.shapiro(metaphorical, axis=0).pvalue,
        }
    )


def _false_discovery(p: np.ndarray) -> np.ndarray:
    return stats.false_discovery_control(np.nan_to_num(p, nan=1.0))


def _rows_of_mixed_groups(labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """A group seen in one class only says nothing about the difference within groups."""
    both = np.intersect1d(groups[labels == 0], groups[labels == 1])
    return np.flatnonzero(np.isin(groups, both) & (groups >= 0))


def _sums(values: np.ndarray, groups: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return sparse.csr_array((weights, (groups, np.arange(len(groups))))) @ values


def _within(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Subtract each group's mean."""
    return values - _sums(values, groups, 1 / np.bincount(groups)[groups])[groups]


def adjusted_t(
    vectors: np.ndarray, labels: np.ndarray, groups: np.ndarray, clusters: np.ndarray | None = None
) -> dict[str, np.ndarray]:
    """Regress each dimension on the label and the group.

    HC2 standard errors allow unequal variances; with one group they give Welch's t. With
    `clusters`, they come from leaving out each cluster in turn.
    """
    x, y = _within(vectors, groups), _within(labels.astype(float), groups)
    influence = y / (y @ y)
    difference = influence @ x
    residuals = x - np.outer(y, difference)
    freedom = len(y) - groups.max() - 2
    if clusters is None:
        leverage = 1 / np.bincount(groups)[groups] + y * influence
        t = difference / np.sqrt((influence**2 / (1 - leverage)) @ residuals**2)
        p = 2 * stats.t.sf(np.abs(t), freedom)
    else:
        shifts = _sums(residuals, clusters, influence)
        shifts /= 1 - np.bincount(clusters, y * influence)[:, None]
        t = difference / np.sqrt((shifts**2).sum(axis=0) / (1 - groups.max() / len(y)))
        p = 2 * stats.t.sf(np.abs(t), effective_count(clusters) - 1)
    return {
        "adjusted_t": t,
        "adjusted_p": p,
        "adjusted_q": _false_discovery(p),
        "adjusted_d": difference / np.sqrt((residuals**2).sum(axis=0) / freedom),
    }


def permutation_p(
    vectors: np.ndarray,
    labels: np.ndarray,
    groups: np.ndarray,
    seed: int,
    permutations: int,
) -> float:
    """Test the distance between the standardised class means, shuffling labels within groups."""
    shuffled = np.tile(labels.astype(float), (permutations + 1, 1))
    random = np.random.default_rng(seed)
    for group in range(groups.max() + 1):
        rows = np.flatnonzero(groups == group)
        shuffled[1:, rows] = random.permuted(shuffled[1:, rows], axis=1)
    return _share_as_far(shuffled @ _standardised(vectors, groups))


def sign_flip_p(
    vectors: np.ndarray, labels: np.ndarray, groups: np.ndarray, clusters: np.ndarray, seed: int
) -> float:
    """Test the same distance, reversing at random what each cluster adds to the difference."""
    parts = _sums(_standardised(vectors, groups), clusters, _within(labels.astype(float), groups))
    signs = np.random.default_rng(seed).choice([-1.0, 1.0], (PERMUTATIONS + 1, len(parts)))
    # Taking out the groups' means has shrunk each part, though not their sum.
    shrunk = (1 - np.bincount(clusters) / len(labels)) * (1 - groups.max() / len(labels))
    signs = signs / np.sqrt(shrunk)
    signs[0] = 1
    return _share_as_far(signs @ parts)


def _standardised(vectors: np.ndarray, groups: np.ndarray) -> np.ndarray:
    x = _within(vectors, groups)
    return x / np.maximum(x.std(axis=0), 1e-12)


def _share_as_far(differences: np.ndarray) -> float:
    """The first row is the observed difference."""
    distances = (differences**2).sum(axis=1)
    # The margin keeps exact ties from being split by rounding.
    return float((distances >= distances[0] * (1 - 1e-9)).mean())
