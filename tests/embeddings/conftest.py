from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from metaphorlab.embeddings.training_text import TrainingText, write_training_text


@pytest.fixture
def make_text(tmp_path):
    """Turn lists of words into a training text, in two batches."""

    def make(sentences, lemma_of=None):
        counts = Counter(word for sentence in sentences for word in sentence)
        words = sorted(counts, key=lambda word: (-counts[word], word))
        rows = {word: row for row, word in enumerate(words)}
        vocabulary, lemmas = tmp_path / "vocabulary.parquet", None
        pq.write_table(pa.table({"word": words, "count": [counts[w] for w in words]}), vocabulary)
        if lemma_of:
            lemmas = tmp_path / "lemmas.parquet"
            pq.write_table(pa.table({"word": [*lemma_of], "lemma": [*lemma_of.values()]}), lemmas)
        batches = [
            (
                np.array([rows[word] for sentence in batch for word in sentence], np.int32),
                np.cumsum([0, *map(len, batch)]),
            )
            for batch in (sentences[:2], sentences[2:])
        ]
        paths = tmp_path / "text.txt", tmp_path / "words.parquet"
        write_training_text(batches, vocabulary, lemmas, *paths)
        return TrainingText.open(*paths)

    return make


@pytest.fixture
def topics():
    """Sentences on one of two topics, whose words start with α and with β."""
    random = np.random.default_rng(0)
    return [[f"{'αβ'[n % 2]}{word}" for word in random.integers(30, size=8)] for n in range(1000)]


@pytest.fixture
def topic_purity():
    """The share of words whose nearest neighbour is of their own topic; a half by chance."""

    def purity(words, vectors):
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        nearest = (unit @ unit.T - 2 * np.eye(len(words))).argmax(axis=1)
        return np.mean([word[0] == words[row][0] for word, row in zip(words, nearest, strict=True)])

    return purity
