"""Turning a file of word vectors into a lexicon."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from metaphorlab.atomic import atomic
from metaphorlab.embeddings.word2vec_format import read_vectors
from metaphorlab.features.lexicon import WORDS_FOR_CENTRE, centre_of, unit, word_keys
from metaphorlab.text.languages import rules_of
from metaphorlab.text.lemmas import dictionary, lemmatize

# A large vocabulary keeps fewer dimensions, but not so few that the detector loses accuracy.
COMPACT_BYTES, FEWEST_DIMENSIONS = 24_000_000, 128
ROWS_AT_ONCE = 50_000


def write_lexicon(
    vectors: str | Path,
    folder: str | Path,
    language: str,
    on_lemmas: bool,
    accents: str | Path | None = None,
    lemmas: str | Path | None = None,
    subwords: str | Path | None = None,
    compact: bool = False,
) -> None:
    """Index every spelling that has a vector, so that look-up needs no lemmatizer or accent map.

    A `compact` lexicon keeps only the vectors' directions, along their main axes, a byte a number.
    """
    words, matrix = read_vectors(vectors)
    pieces = {"subwords": np.load(subwords)} if subwords else {}
    if compact:
        axes = main_axes(matrix)
        parts = np.split(matrix, range(ROWS_AT_ONCE, len(matrix), ROWS_AT_ONCE))
        matrix = np.concatenate([_in_bytes(part @ axes) for part in parts])
        pieces = {name: buckets @ axes for name, buckets in pieces.items()}
    rows = {word: row for row, word in enumerate(words)}
    if on_lemmas:
        listed = (
            (form.lower(), lemmatize(form.lower(), language)) for form in dictionary(language)
        )
        rows = _resolved(listed, rows) | rows | _resolved(_pairs(lemmas), rows)
    rows |= _resolved(_pairs(accents), rows)
    # The corpus's map knows only those words in capitals that the corpus has.
    from_capitals = rules_of(language).from_capitals
    by_falling_rank = sorted(rows, key=rows.__getitem__, reverse=True)
    rows = {from_capitals(word): rows[word] for word in by_falling_rank} | rows
    keys = word_keys(rows)
    order = np.argsort(keys)
    arrays = {
        "keys": keys[order],
        "rows": np.fromiter(rows.values(), np.int32)[order],
        "vectors": matrix,
        "centre": centre_of(matrix),
        **pieces,
    }
    facts = json.loads(Path(vectors).with_suffix(".json").read_bytes())
    with atomic(folder) as partial:
        partial.mkdir()
        for name, array in arrays.items():
            np.save(partial / f"{name}.npy", array)
        lengths = [facts["min_n"], facts["max_n"]] if subwords else None
        (partial / "lexicon.json").write_text(json.dumps({"subwords": lengths}))


def main_axes(vectors: np.ndarray) -> np.ndarray:
    """As columns: a basis of the space in which the frequent words' directions differ most."""
    frequent = unit(vectors[:WORDS_FOR_CENTRE])
    count = max(COMPACT_BYTES // len(vectors), FEWEST_DIMENSIONS)
    axes = np.linalg.eigh(frequent.T @ frequent).eigenvectors[:, -count:]
    # A random turn evens out their spreads, or later scaling would make the least count as much.
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(axes.shape[1],) * 2)).Q
    return (axes @ turn).astype(np.float32)


def _in_bytes(vectors: np.ndarray) -> np.ndarray:
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return np.round(vectors * (127 / largest)).astype(np.int8)


def _pairs(table: str | Path | None) -> Iterable[tuple[str, str]]:
    columns = pq.ParquetFile(table).read().columns if table else []
    return zip(*(column.to_pylist() for column in columns), strict=True)


def _resolved(aliases: Iterable[tuple[str, str]], rows: dict[str, int]) -> dict[str, int]:
    return {alias: rows[word] for alias, word in aliases if word in rows}
