"""fastText's vector for a word that it never saw, with NumPy alone."""

import numpy as np
from numpy.typing import NDArray


def subword_vector(
    word: str, buckets: NDArray[np.float32], min_n: int, max_n: int
) -> NDArray[np.float32]:
    """The mean of the vectors of the word's character n-grams; zeros if it has none."""
    marked = f"<{word}>"
    pieces = (
        marked[i : i + n] for n in range(min_n, max_n + 1) for i in range(len(marked) - n + 1)
    )
    rows = [_fnv_hash(piece) % len(buckets) for piece in pieces if piece not in ("<", ">")]
    return buckets[rows].mean(axis=0) if rows else np.zeros(buckets.shape[1], np.float32)


def _fnv_hash(piece: str) -> int:
    value = 2166136261
    # fastText takes the bytes as signed, which matters for all but ASCII.
    for byte in memoryview(piece.encode()).cast("b"):
        value = ((value ^ byte) * 16777619) & 0xFFFFFFFF
    return value
