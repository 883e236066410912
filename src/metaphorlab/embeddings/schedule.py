"""The training settings that follow the corpus's size, and refusing a run that blew up."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metaphorlab.errors import UserError

# A model trains for its usual epochs on a corpus of about the paper's size.
USUAL_TOKENS = (20_000_000, 40_000_000)
MOST_EPOCHS_FACTOR = 4
# In less text than this, a share of 0.0001 would thin out every word that recurs.
TOKENS_FOR_STRONG_SAMPLING = 1_000_000
LAST_RATE_SHARE = 1 / 250
MIN_COUNT_BELOW = {100_000: 1, 1_000_000: 2, 10_000_000: 3, 100_000_000: 5, math.inf: 10}
# Sound vectors hold single digits. Far larger ones overflow in the stages that follow.
LARGEST_VALUE = 1e6


def epochs_for(tokens: int, usual: int) -> int:
    """Outside the usual range, a quarter of the text gets twice the epochs."""
    nearest_usual = min(max(tokens, USUAL_TOKENS[0]), USUAL_TOKENS[1])
    factor = min(math.sqrt(nearest_usual / tokens), MOST_EPOCHS_FACTOR)
    return max(1, round(usual * factor))


def min_count_for(tokens: int) -> int:
    return next(count for limit, count in MIN_COUNT_BELOW.items() if tokens < limit)


def resolve(settings: Mapping[str, Any], tokens: int) -> dict[str, Any]:
    """The settings with those left unset filled in, and the size that they follow."""
    if settings.get("sample", 0) is None:
        strong = settings["model"] != "word2vec" and tokens >= TOKENS_FOR_STRONG_SAMPLING
        settings = {**settings, "sample": 1e-4 if strong else 1e-3}
    return {
        **settings,
        "epochs": settings["epochs"] or epochs_for(tokens, settings["usual_epochs"]),
        "min_count": settings["min_count"] or min_count_for(tokens),
        "tokens": tokens,
    }


def refuse_divergence(values: ArrayLike, model: str, learning_rate: float) -> None:
    # NaN fails both comparisons.
    array = np.asarray(values)
    if not (array.min() > -LARGEST_VALUE and array.max() < LARGEST_VALUE):
        raise UserError(
            f"training {model} diverged with `learning_rate: {learning_rate:g}`. "
            "Lower that setting, or leave it out."
        )
