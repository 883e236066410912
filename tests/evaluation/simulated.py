"""Studies whose truth is known. `SIMULATION_SCALE=5 pytest -s` gives the docs' figures.

Units differ in size and difficulty. Intervals cover least (93.3%) where an accuracy is
cross-validated on 120 random and 60 chosen rows.
"""

import os

import numpy as np
from scipy import stats

SCALE = int(os.environ.get("SIMULATION_SCALE", 1))


def share_of_runs(name, runs, trial):
    """The mean of what `trial` gives for each seeded generator."""
    found = np.mean([trial(np.random.default_rng(seed)) for seed in range(runs * SCALE)], axis=0)
    print(f"\n{name}: {np.round(found, 3)} in {runs * SCALE} runs")
    return found


def unequal(random, count, rows):
    """Each row's unit, where some units are several times as large as others."""
    sizes = random.lognormal(0, 0.6, count)
    return np.r_[np.arange(count), random.choice(count, rows - count, p=sizes / sizes.sum())]


def answers(random, rows, *units, share=0.4, skill=1.8, unevenness=0.5):
    """Labels and scores, where each unit is easier or harder; and the true accuracy and AUC."""
    labels = (random.random(rows) < share).astype(int)
    ease = sum(random.normal(0, unevenness, ids.max() + 1)[ids] for ids in units)
    scores = (2 * labels - 1) * (skill / 2 + ease) + random.normal(size=rows)
    spread = np.sqrt(1 + len(units) * unevenness**2)
    # A pair's two rows are from different units, all but a few of the time.
    return labels, scores, stats.norm.cdf(np.array([skill / 2, skill / 2**0.5]) / spread)


def topical_documents(random, count, rows=240, difference=0.0):
    """Vectors, labels, targets and documents. Documents differ in topic and in rate."""
    targets, documents = random.integers(0, 8, rows), unequal(random, count, rows)
    odds = np.exp(random.normal(0, 0.8, count)[documents] + random.normal(0, 0.8, 8)[targets])
    labels = (random.random(rows) < odds / (1 + odds)).astype(int)
    vectors = random.normal(size=(rows, 12)) + random.normal(size=(8, 12))[targets]
    vectors += random.normal(0, 0.5, (count, 12))[documents]
    return vectors + difference * labels[:, None], labels, targets, documents


def two_annotators(random, rows, share, slips):
    """Their labels, and the true κ."""
    truth = random.random(rows) < share
    first, second = truth ^ (random.random((2, rows)) < slips)
    given = share * (1 - slips) + (1 - share) * slips
    names = np.array(["literal", "metaphorical"])
    pairs = list(zip(names[first * 1], names[second * 1], strict=True))
    return pairs, 1 - slips * (1 - slips) / (given * (1 - given))
