"""GloVe: minimise the sum of f(X_ij) (w_i . c_j + b_i + b'_j - log X_ij)^2 with AdaGrad."""

import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from metaphorlab.embeddings import lanes
from metaphorlab.embeddings.cooccurrence import Cooccurrences
from metaphorlab.embeddings.schedule import refuse_divergence, resolve
from metaphorlab.embeddings.training_text import TrainingText
from metaphorlab.embeddings.word2vec_format import Vectors, write_embedding
from metaphorlab.progress import progress

# A word's row: its vector, zeros up to a whole cache line, then a line that starts with these.
# The vector has one AdaGrad sum, of its gradient's squared length, which halves memory traffic.
BIAS, BIAS_SQUARES, VECTOR_SQUARES, SQUARED_NORM = range(-lanes.WIDTH, -lanes.WIDTH + 4)
FIRST_SQUARES = 0.1
# Not the mean over components: a step would grow with the dimension, and diverge at 400.
LENGTH_SHARE = 1 / 50
PAIRS_AHEAD = 3
# Most pairs met once, at a distance, and weigh next to nothing. An epoch takes a sample of those
# under this weight, each made as much heavier as it is rarer, which leaves the objective the same.
LEAST_WEIGHT = 0.05
GOLDEN = (5**0.5 - 1) / 2


def train_from_files(
    text: str,
    words: str,
    pairs: str,
    tiles: str,
    settings: Mapping[str, Any],
    threads: int,
    vectors: str,
) -> None:
    counts = Cooccurrences.open(pairs, tiles)
    train_glove(TrainingText.open(text, words), counts, settings, threads, vectors)


def train_glove(
    text: TrainingText,
    counts: Cooccurrences,
    settings: Mapping[str, Any],
    threads: int,
    path: str | Path,
) -> None:
    used = resolve(settings, text.tokens)
    vectors, used["losses"] = fit_glove(
        counts, used["dimensions"], used["epochs"], used["learning_rate"], used["seed"], threads
    )
    write_embedding(path, text.frequent(used["min_count"]), vectors, used)


def fit_glove(
    counts: Cooccurrences,
    dimension: int,
    epochs: int,
    learning_rate: float,
    seed: int,
    threads: int,
) -> tuple[Vectors, list[float]]:
    """The vectors w + c, and each epoch's mean loss. `threads` does not change a bit of them."""
    random = np.random.default_rng(seed)
    sides = [starting_rows(counts.words, dimension, random) for _ in range(2)]
    blocks = counts.blocks

    def train(epoch: int, turn: int, block: int) -> float:
        diagonal, side = divmod(turn, 2)
        tile = counts.tile(block, (block + diagonal) % blocks)
        pairs = sampled(tile, LEAST_WEIGHT, epoch + side / 2)
        return train_on_pairs(sides[side], sides[1 - side], pairs, learning_rate)

    losses = []
    # A pool's threads sleep while they wait, so they take no time from jobs on the same cores.
    with ThreadPoolExecutor(threads) as pool:
        for epoch in progress(range(epochs), "epochs", epochs):
            loss = 0.0
            for turn in random.permutation(2 * blocks).tolist():
                loss += sum(pool.map(partial(train, epoch, turn), range(blocks)))
            losses.append(loss / (2 * len(counts.pairs)))
            refuse_divergence(losses[-1], "glove", learning_rate)
    vectors = sides[0][:, :dimension] + sides[1][:, :dimension]
    refuse_divergence(vectors, "glove", learning_rate)
    return vectors, losses


def starting_rows(words: int, dimension: int, random: np.random.Generator) -> Vectors:
    """Small random vectors and zero biases, in rows that start on cache lines."""
    rows = lanes.aligned_rows(words, dimension + lanes.WIDTH)
    vectors = random.random((words, dimension), np.float32)
    vectors -= 0.5
    vectors /= dimension
    rows[:, :dimension] = vectors
    rows[:, [BIAS_SQUARES, VECTOR_SQUARES]] = FIRST_SQUARES
    rows[:, SQUARED_NORM] = np.einsum("ij,ij->i", vectors, vectors)
    return rows


@njit(cache=True, nogil=True, error_model="numpy")
def sampled(pairs: NDArray[np.void], least: float, epoch: float) -> NDArray[np.void]:
    """A pair with a third of the `least` weight comes in every third epoch, with all of it."""
    kept, size = np.empty_like(pairs), 0
    for k in range(len(pairs)):
        share = pairs[k]["weight"] / least
        # Each pair's turn starts at another point of the cycle.
        due = k * GOLDEN + epoch * share
        kept[size] = pairs[k]
        kept[size]["weight"] = max(pairs[k]["weight"], least)
        size += due - math.floor(due) < share
    return kept[:size]


@njit(cache=True, nogil=True, error_model="numpy")
def train_on_pairs(
    rows: Vectors, columns: Vectors, pairs: NDArray[np.void], learning_rate: float
) -> float:
    """Take one AdaGrad step for each pair in turn, and return the loss met on the way."""
    if len(pairs) == 0:
        return 0.0
    stride, last = rows.shape[1], len(pairs) - 1
    w, c = rows.reshape(-1), columns.reshape(-1)
    rate = np.float32(learning_rate)
    offsets = range(0, stride - lanes.WIDTH, lanes.WIDTH)

    i, j = pairs[0]["row"] * stride, pairs[0]["column"] * stride
    products = lanes.repeat(0)
    for at in offsets:
        products = lanes.multiply_add(lanes.load(w, i + at), lanes.load(c, j + at), products)

    loss = 0.0
    for k in range(len(pairs)):
        dot = lanes.total(products)
        error = dot + (w[i + stride + BIAS] + c[j + stride + BIAS] - pairs[k]["log_count"])
        gradient = pairs[k]["weight"] * error
        loss += gradient * error
        w_norm, c_norm = w[i + stride + SQUARED_NORM], c[j + stride + SQUARED_NORM]
        w_step = lanes.repeat(_step(w, i + stride, gradient, dot, c_norm, rate))
        c_step = lanes.repeat(_step(c, j + stride, gradient, dot, w_norm, rate))

        # One sweep updates this pair, multiplies the next and fetches a later one.
        following, later = pairs[min(k + 1, last)], pairs[min(k + PAIRS_AHEAD, last)]
        next_i, next_j = following["row"] * stride, following["column"] * stride
        later_i, later_j = later["row"] * stride, later["column"] * stride
        lanes.prefetch(w, later_i + stride + BIAS)
        lanes.prefetch(c, later_j + stride + BIAS)
        products = lanes.repeat(0)
        for at in offsets:
            lanes.prefetch(w, later_i + at)
            lanes.prefetch(c, later_j + at)
            old_w, old_c = lanes.load(w, i + at), lanes.load(c, j + at)
            lanes.store(w, i + at, lanes.multiply_add(w_step, old_c, old_w))
            lanes.store(c, j + at, lanes.multiply_add(c_step, old_w, old_c))
            next_w, next_c = lanes.load(w, next_i + at), lanes.load(c, next_j + at)
            products = lanes.multiply_add(next_w, next_c, products)
        i, j = next_i, next_j
    return loss


@njit(inline="always", error_model="numpy")
def _step(
    flat: Vectors,
    end: int,
    gradient: float,
    dot: float,
    other_norm: float,
    rate: np.float32,
) -> np.float32:
    """Update all but the vector of the row before `end`; return how much of the other to add."""
    squared = gradient * gradient
    flat[end + BIAS_SQUARES] += squared
    flat[end + BIAS] -= rate * gradient / math.sqrt(flat[end + BIAS_SQUARES])
    flat[end + VECTOR_SQUARES] += squared * (other_norm * np.float32(LENGTH_SHARE))
    step = -rate * gradient / math.sqrt(flat[end + VECTOR_SQUARES])
    # |v + step u|^2 follows from what is known, without another sweep.
    norm = flat[end + SQUARED_NORM] + step * (dot + dot + step * other_norm)
    flat[end + SQUARED_NORM] = abs(norm)  # rounding can take a tiny one below zero
    return step
