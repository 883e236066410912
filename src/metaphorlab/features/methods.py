"""The methods: how each turns a phrase into vectors, and how it compares two phrases."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from metaphorlab.features import contextual, static
from metaphorlab.features.kinds import Kinds
from metaphorlab.features.words import EmbeddedWords


class Method(NamedTuple):
    blocks: Callable[[Any], dict[str, np.ndarray]]
    kernel: Mapping[str, float]
    """Weighted terms; "a*b" multiplies the RBF kernels of blocks a and b, so "a*a" is narrower."""
    needs_target: bool = False


PAPER = "mean"

# From the plainest to the best: the detector is built from the last one that applies.
STATIC = {
    "mean": Method(static.mean, {"mean": 1}),
    "weighted": Method(static.weighted, {"weighted": 1}),
    # The products let a context mean one thing for one target, and another for the next. The
    # target has no term of its own, which would only learn each target's share of metaphors.
    "target-context": Method(
        static.target_context,
        {
            "context*context": 1,
            "sides*sides": 1,
            "target*context*context": 3,
            "target*sides*sides": 3,
            "target*topic*topic": 3,
            "fit": 0.6,
        },
        needs_target=True,
    ),
}
CONTEXTUAL = {
    "mean": Method(contextual.mean, {"mean": 1}),
    "target-context": Method(
        contextual.target_context, {"target": 1, "target*context": 2}, needs_target=True
    ),
}


def word_features(embedded: EmbeddedWords | np.ndarray, kinds: Kinds | None = None) -> np.ndarray:
    """What a network is shown of each use. An encoder's vector for the word holds its context."""
    if not isinstance(embedded, EmbeddedWords):
        return embedded[:, 0]
    return kinds.features(embedded) if kinds else static.for_networks(embedded)


NETWORK = "network"
"""Past `MOST_ROWS_FOR_KERNELS`, networks on `word_features` take the place of our kernels."""
MOST_ROWS_FOR_KERNELS = 30_000


def methods_of(is_encoder: bool) -> dict[str, Method]:
    return CONTEXTUAL if is_encoder else STATIC


def applicable(
    wanted: Iterable[str], is_encoder: bool, has_targets: bool, rows: int = 0
) -> dict[str, Method]:
    """The paper's method, and those of the wanted ones that the embedding and phrases allow."""
    methods = {
        name: method
        for name, method in methods_of(is_encoder).items()
        if name in (PAPER, *wanted) and (has_targets or not method.needs_target)
    }
    if rows > MOST_ROWS_FOR_KERNELS and any(it.needs_target for it in methods.values()):
        for_networks = Method(lambda embedded: {NETWORK: word_features(embedded)}, {})
        return {PAPER: methods[PAPER], NETWORK: for_networks}
    return methods
