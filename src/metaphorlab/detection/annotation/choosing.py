"""Choosing the sentences whose labels would teach a detector most."""

import numpy as np
from numpy.typing import NDArray


def choose(probabilities: NDArray[np.float64], threshold: float, count: int) -> NDArray[np.intp]:
    """The positions of the `count` uses that the detector is least sure of, whatever their target.

    Uses on which it abstains come last: it knows none of their words, so could learn nothing.
    """
    return np.argsort(np.abs(probabilities - threshold), kind="stable")[:count]
