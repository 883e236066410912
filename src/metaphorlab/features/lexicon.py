"""Static word vectors laid out for look-up, which open at once whatever their size."""

import hashlib
import json
from collections.abc import Callable, Iterable
from copy import copy
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

# Rare words' vectors are mostly noise, so the centre is taken from the frequent ones.
WORDS_FOR_CENTRE = 50_000


def word_keys(words: Iterable[str]) -> np.ndarray:
    digests = (hashlib.blake2b(word.encode(), digest_size=8).digest() for word in words)
    return np.frombuffer(b"".join(digests), "<u8")


def unit(vectors: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.divide(vectors, np.maximum(lengths, 1e-12)[..., None], out=out)


def centre_of(vectors: np.ndarray) -> np.ndarray:
    return unit(vectors[:WORDS_FOR_CENTRE].astype(np.float32, copy=False)).mean(axis=0)


def load_array(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


class Lexicon:
    """A folder that `write_lexicon` made."""

    def __init__(self, folder: str | Path) -> None:
        folder = Path(folder)
        self._keys, self._rows, self._vectors, self.centre = (
            load_array(folder / f"{name}.npy") for name in ("keys", "rows", "vectors", "centre")
        )
        self._piece_lengths = json.loads((folder / "lexicon.json").read_bytes())["subwords"]
        self._buckets = load_array(folder / "subwords.npy") if self._piece_lengths else None

    def check(self) -> None:
        """Raise ValueError if its files were not made together."""
        fits = self._keys.shape == self._rows.shape and self._rows.max() == len(self._vectors) - 1
        if not (fits and np.allclose(centre_of(self._vectors), self.centre, atol=1e-5)):
            raise ValueError("its word vectors do not belong to it")

    def as_trained(
        self, keys: np.ndarray, read: Callable[[list[int]], np.ndarray], buckets: np.ndarray | None
    ) -> Self:
        """Only these words, with the vectors that it was made compact from, and no centre."""
        other, keys = copy(self), np.sort(keys)
        rows = self.rows_of_keys(keys)
        other._keys, other._rows = keys, np.where(rows < 0, -1, np.arange(len(keys)))
        other._vectors, other._buckets = read(np.maximum(rows, 0).tolist()), buckets
        other.centre = np.zeros_like(other._vectors[0])
        return other

    def rows(self, words: Iterable[str]) -> np.ndarray:
        """Each word's rank by frequency, from 0; -1 if it is unknown."""
        return self.rows_of_keys(word_keys(words))

    def rows_of_keys(self, keys: np.ndarray) -> np.ndarray:
        places = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.where(self._keys[places] == keys, self._rows[places], -1)

    def vectors(self, words: list[str], rows: np.ndarray) -> np.ndarray:
        """An unknown word has zeros, or its subwords' vector."""
        vectors = self._vectors[rows].astype(np.float32, copy=False)
        vectors[rows < 0] = 0
        if self._buckets is not None:
            for at in np.flatnonzero(rows < 0):
                vectors[at] = subword_vector(words[at], self._buckets, *self._piece_lengths)
        return vectors

    def frequencies(self, rows: np.ndarray) -> np.ndarray:
        """Each word's share of running text by Zipf's law, as pretrained files give no counts."""
        size = len(self._vectors)
        return 1 / (np.where(rows < 0, size, rows + 1) * (np.log(size) + np.euler_gamma))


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
