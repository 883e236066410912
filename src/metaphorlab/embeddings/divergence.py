"""Refusing the result of a training run that blew up."""

import numpy as np
from numpy.typing import ArrayLike

from metaphorlab.errors import UserError

# Sound vectors hold single digits. Far larger ones overflow in the stages that follow.
LARGEST_VALUE = 1e6


def refuse_divergence(values: ArrayLike, model: str, learning_rate: float) -> None:
    # NaN fails both comparisons.
    if not (np.min(values) > -LARGEST_VALUE and np.max(values) < LARGEST_VALUE):
        raise UserError(
            f"training {model} diverged with `learning_rate: {learning_rate:g}`. "
            "Lower that setting, or leave it out."
        )
