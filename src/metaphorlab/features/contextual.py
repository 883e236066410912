"""Phrase vectors from a contextual encoder."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metaphorlab.features.uses import Use


class Encoded(NamedTuple):
    uses: Sequence[Use]
    vectors: np.ndarray
    """As `Encoder.encode` gives them."""


def spans_of(uses: Sequence[Use]) -> list[tuple[str, int | None, int | None]]:
    return [(use.sentence, use.start, use.end) for use in uses]


def mean(encoded: Encoded) -> dict[str, np.ndarray]:
    return {"mean": encoded.vectors[:, 1]}


def target_context(encoded: Encoded) -> dict[str, np.ndarray]:
    # A lemma's hash as a vector: any two lemmas are about equally far apart, new ones too.
    digests = b"".join(hashlib.sha256((use.target or "").encode()).digest() for use in encoded.uses)
    return {
        "target": encoded.vectors[:, 0],
        "context": encoded.vectors[:, 1],
        "lemma": np.unpackbits(np.frombuffer(digests, np.uint8))
        .reshape(-1, 256)
        .astype(np.float32),
    }
