"""A share estimated from a few random labels and a score for every hit, with its interval.

The scores only reduce the noise. They enter with the coefficient that the labels give them, as in
the regression estimator of survey sampling (also called PPI++), so useless scores do no harm.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Floats = NDArray[np.float64]
Numbers = NDArray[np.intp]

FEWEST_LABELS = 10
# From fewer, nothing can be said of other texts.
FEWEST_CLUSTERS = 4
ALPHA = 0.05
# The scores may shrink the share of either class to this part of what the labels alone give.
_LEAST_PART = 1 / 3
_MOST_LEVERAGE = 0.75


class Labelled(NamedTuple):
    """The hits that have a label, with an entry for each."""

    weight: Floats
    """The hits that it stands for."""
    ones: Floats
    counted: Floats
    """1, or 0 if it is set aside. Where annotators differ, this and `ones` are their shares."""
    score: Floats
    cluster: Numbers
    stratum: Numbers
    random: NDArray[np.bool_]
    """False for a hit that is known from the user's own phrases."""
    batch: Numbers
    """The first sheet that could draw it, and its stratum there. Weights sum to its hits."""

    def only(self, which: np.ndarray) -> Self:
        return type(self)(*(column[which] for column in self))

    @property
    def labels(self) -> int:
        return int((self.random & (self.counted > 0)).sum())


class Cells(NamedTuple):
    """All hits, labelled or not, summed within each cluster and stratum."""

    hits: Floats
    score: Floats
    cluster: Numbers
    stratum: Numbers

    def only(self, which: np.ndarray) -> Self:
        return type(self)(*(column[which] for column in self))


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Spread(NamedTuple):
    variance: float
    freedom: float

    def squared_margin(self, alpha: float) -> float:
        return float(stdtrit(self.freedom, alpha / 2) ** 2 * self.variance)


class Share(NamedTuple):
    value: float
    size: float
    """The number of equally weighted labels that would be worth as much (Kish's)."""
    of_labels: Spread
    """With hits as the independent units."""
    of_clusters: Spread | None
    """None where there are too few: the share is then that of these texts only."""
    clusters: Numbers
    errors: Floats
    """What each of the clusters adds to the error, to first order."""
    doubt: float = 0.0
    """The part of the hits that the sample may not represent. The interval allows for any label."""
    ceiling: float = 1.0

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        """Wilson's interval for the simple random sample that would have the same margin."""
        spreads = filter(None, [self.of_labels, self.of_clusters])
        edge = self.ceiling * 1.5 / (self.size + 2)
        value, inside = self.value, min(max(self.value, edge), 1 - edge)
        ratio = max(each.squared_margin(alpha) for each in spreads) / (inside * (1 - inside))
        centre = (value + ratio / 2) / (1 + ratio)
        half = np.sqrt(ratio * value * (1 - value) + ratio**2 / 4) / (1 + ratio)
        low, high = np.clip(centre - half, 0, value), np.clip(centre + half, value, 1)
        high += self.doubt * max(self.ceiling - high, 0)
        return Estimate(value, float(low * (1 - self.doubt)), float(high))


class Fit(NamedTuple):
    value: float
    slope: float
    parts: Floats
    """Each labelled hit's part of the weight."""
    residuals: Floats


def estimate_share(rows: Labelled, cells: Cells) -> Share | None:
    """The share of ones among the hits that would be counted, or None from too few labels."""
    return share_of(fit(rows, cells), rows, cells) if rows.labels >= FEWEST_LABELS else None


def fit(rows: Labelled, cells: Cells) -> Fit:
    parts = rows.weight / rows.weight.sum()
    counted = parts @ rows.counted
    alone = parts @ rows.ones / counted
    deviations = (rows.ones - alone * rows.counted) / counted
    sample_score = parts @ rows.score
    scores = rows.score - sample_score
    slope, slopes = _slopes(*(_within(parts * each, rows) for each in (deviations, scores)))
    value = alone + slope * (cells.score.sum() / cells.hits.sum() - sample_score)
    value = np.clip(value, alone * _LEAST_PART, 1 - (1 - alone) * _LEAST_PART)
    return Fit(float(value), slope, parts, deviations - slopes * scores)


def _within(values: Floats, rows: Labelled) -> Floats:
    """Less their batch's mean: the sample has each batch's weight right without any scores."""
    batches = np.unique(rows.batch, return_inverse=True)[1]
    sizes = np.maximum(np.bincount(batches, rows.random), 1)
    return (values - (np.bincount(batches, values * rows.random) / sizes)[batches]) * rows.random


def _slopes(labels: Floats, scores: Floats) -> tuple[float, Floats]:
    """The scores' coefficient, and the same without each row, so that residuals are honest."""
    products, squares = labels * scores, scores**2
    if (total := squares.sum()) < 1e-18:
        return 0.0, np.zeros(len(labels))
    slope = products.sum() / total
    without = (products.sum() - products) / np.maximum(total - squares, total * 1e-6)
    if slope <= 0:
        return 0.0, np.zeros(len(labels))
    # A coefficient that is mostly noise would add error: shrink it by its jackknife variance.
    trust = max(0.0, 1 - ((without - slope) ** 2).sum() / slope**2)
    return float(trust * slope), trust * np.clip(without, 0, 2 * slope)


def share_of(fitted: Fit, rows: Labelled, cells: Cells, more: Floats | float = 0.0) -> Share:
    """`more` is a further error of each cell."""
    value, slope, parts, residuals = fitted
    counted = parts * rows.counted
    size = float(counted.sum() ** 2 / (counted @ counted))
    errors, hits = parts * residuals, cells.hits.sum()
    of_scores = slope**2 * (parts @ (rows.score - parts @ rows.score) ** 2) / hits
    freedom = max(size - 1, 1)
    # A small sample with no error in it shows no variance: allow for one error each way.
    variance = float(errors @ errors * (freedom + 1) / freedom + of_scores)
    of_labels = Spread(max(variance, 2 / (size + 2) ** 2), max(freedom, FEWEST_LABELS - 1))

    clusters, numbers = np.unique(np.r_[rows.cluster, cells.cluster], return_inverse=True)
    of_cells = slope * (cells.score - cells.hits * cells.score.sum() / hits) / hits
    summed = np.bincount(numbers, np.r_[errors, of_cells + more]).astype(float)
    if len(clusters) < FEWEST_CLUSTERS:
        return Share(value, size, of_labels, None, clusters, summed)
    # A large cluster pulls the estimate towards itself, and so hides part of its own error.
    leverage = np.bincount(numbers[: len(parts)], parts, len(clusters))
    summed /= 1 - np.minimum(leverage, _MOST_LEVERAGE)
    of_clusters = Spread(float(summed @ summed), max(1 / float(leverage @ leverage) - 1, 1))
    return Share(value, size, of_labels, of_clusters, clusters, summed)


def estimate_density(rows: Labelled, cells: Cells, words: Floats) -> Share | None:
    """Ones per word. `words` counts those of every cluster, also of the ones with no hit."""
    if rows.labels < FEWEST_LABELS or not words.sum():
        return None
    # The share that is set aside comes from the labels alone, so that this agrees with the rate.
    rate = fit(rows, cells)
    counted = float(rate.parts @ rows.counted)
    residuals = counted * rate.residuals + rate.value * (rows.counted - counted)
    of_hits = Fit(rate.value * counted, rate.slope * counted, rate.parts, residuals)
    # Texts also differ in how often they use the targets at all.
    hits, texts = cells.hits.sum(), np.flatnonzero(words)
    nothing = np.zeros(len(texts))
    of_words = nothing, nothing, texts, texts
    with_texts = Cells._make(map(np.concatenate, zip(cells, of_words, strict=True)))
    more = of_hits.value * np.r_[cells.hits / hits, -words[texts] / words.sum()]
    share, scale = share_of(of_hits, rows, with_texts, more), min(hits / words.sum(), 1)
    of_labels, of_clusters = (
        spread and spread._replace(variance=spread.variance * scale**2)
        for spread in (share.of_labels, share.of_clusters)
    )
    assert of_labels
    return share._replace(
        value=share.value * scale, of_labels=of_labels, of_clusters=of_clusters, ceiling=scale
    )
