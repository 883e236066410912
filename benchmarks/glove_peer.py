"""Time glove-python-binary on a text with a tokenised sentence a line. Run it with Python 3.8.

It prints its seconds as JSON, and saves `words` and `vectors` in a .npz file.
"""

from __future__ import annotations

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np
from glove import Corpus, Glove


def sentences(path: str) -> Iterator[list[str]]:
    with open(path, encoding="utf-8") as file:
        yield from (line.split() for line in file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text")
    parser.add_argument("output", help="a prefix; -DIMENSION.npz is added")
    parser.add_argument("--dimensions", type=int, nargs="+", default=[400])
    parser.add_argument("--epochs", type=int, default=25)
    parser.add_argument("--window", type=int, default=10)
    parser.add_argument("--min-count", type=int, default=5)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    started = time.perf_counter()
    counts = Counter(word for sentence in sentences(options.text) for word in sentence)
    words = [word for word, count in counts.most_common() if count >= options.min_count]
    rows = {word: row for row, word in enumerate(words)}
    vocabulary_seconds = time.perf_counter() - started

    started = time.perf_counter()
    corpus = Corpus(rows)
    kept = ([word for word in sentence if word in rows] for sentence in sentences(options.text))
    corpus.fit(kept, window=options.window)
    count_seconds = time.perf_counter() - started

    fit_seconds = {}
    for dimension in options.dimensions:
        model = Glove(no_components=dimension, learning_rate=0.05, random_state=options.seed)
        started = time.perf_counter()
        model.fit(corpus.matrix, epochs=options.epochs, no_threads=options.threads)
        fit_seconds[dimension] = time.perf_counter() - started
        vectors = model.word_vectors.astype(np.float32)
        np.savez(f"{options.output}-{dimension}.npz", words=np.array(words), vectors=vectors)

    seconds = {"vocabulary": vocabulary_seconds, "count": count_seconds, "fit": fit_seconds}
    print(json.dumps({**seconds, "words": len(words), "pairs": corpus.matrix.nnz}))


if __name__ == "__main__":
    main()
