import numpy as np
import pytest

from metaphorlab.embeddings import cooccurrence, glove
from metaphorlab.embeddings.cooccurrence import PAIR, Cooccurrences, count_cooccurrences
from metaphorlab.errors import UserError


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(cooccurrence, "TOKENS_PER_TILE", 300)


def count(text, name="counts", **given):
    paths = [text.path.with_name(name + suffix) for suffix in (".pairs", ".json")]
    settings = {"window": 10, "min_count": 1, "threads": 1, "memory_mb": 1000, **given}
    count_cooccurrences(text, *paths, **settings)
    return Cooccurrences.open(*paths)


def zipf_sentences(number):
    random = np.random.default_rng(1)
    return [[f"w{n % 1000}" for n in random.zipf(1.2, random.integers(25))] for _ in range(number)]


@pytest.mark.parametrize(("window", "min_count"), [(1, 1), (10, 3)])
def test_counts_are_those_of_a_plain_loop(make_text, window, min_count):
    sentences = zipf_sentences(400)
    text = make_text(sentences)
    rows = {word: row for row, word in enumerate(text.frequent(min_count))}
    expected = np.zeros((len(rows), len(rows)))
    for sentence in sentences:
        ids = [rows[word] for word in sentence if word in rows]
        for here, i in enumerate(ids):
            for there, j in enumerate(ids):
                if 0 < abs(here - there) <= window:
                    expected[i, j] += 1 / abs(here - there)

    counts = count(text, window=window, min_count=min_count)
    pairs = counts.pairs
    assert len(pairs) == np.count_nonzero(np.tril(expected))
    found, weights = np.zeros_like(expected), np.zeros_like(expected)
    found[pairs["row"], pairs["column"]] = np.exp(pairs["log_count"])
    weights[pairs["row"], pairs["column"]] = pairs["weight"]
    np.testing.assert_allclose(found, np.tril(expected), rtol=1e-5)
    assert expected.max() > 100
    np.testing.assert_allclose(weights + weights.T, np.minimum(1, (expected / 100) ** 0.75), 1e-5)
    assert counts.blocks > 1
    for a, b in np.ndindex(counts.blocks, counts.blocks):
        tile = counts.tile(a, b)
        assert set(tile["row"] % counts.blocks) == {a}
        assert set(tile["column"] % counts.blocks) == {b}


def test_a_long_sentence_is_not_cut(make_text):
    (pair,) = count(make_text([["α", "β"] * 15_000]), window=1).pairs
    assert np.exp(pair["log_count"]) == pytest.approx(29_999, abs=0.1)


def test_counts_do_not_depend_on_threads_or_memory(make_text):
    text = make_text(zipf_sentences(1000))
    roomy = count(text, "roomy", threads=3)
    for memory_mb in (1, 500.1):
        tight = count(text, f"tight-{memory_mb}", memory_mb=memory_mb)
        assert (tight.pairs.tobytes(), tight.starts) == (roomy.pairs.tobytes(), roomy.starts)


def test_a_list_of_words_is_refused(make_text):
    with pytest.raises(UserError, match="running text"):
        count(make_text([["α"], ["β"], ["γ"]]))


@pytest.mark.parametrize("dimension", [1, 16, 50])
def test_steps_are_adagrad_on_the_papers_objective(dimension):
    random = np.random.default_rng(2)
    words, rate = 5, 0.2
    pairs = np.zeros(60, PAIR)
    pairs["row"], pairs["column"] = random.integers(words, size=(2, 60))
    pairs["log_count"], pairs["weight"] = random.normal(1, 2, 60), random.random(60)
    pairs.flags.writeable = False
    sides = [glove.starting_rows(words, dimension, random) for _ in range(2)]

    # Each row is a vector and then its bias; the gradient comes from finite differences.
    expected = np.stack([side[:, [*range(dimension), glove.BIAS]] for side in sides]).astype(float)
    squares = np.full((2, words, 2), glove.FIRST_SQUARES)
    expected_loss = 0
    for i, j, log_count, weight in pairs.tolist():

        def cost(both, log_count=log_count, weight=weight):
            w, c = both
            return weight * (w[:-1] @ c[:-1] + w[-1] + c[-1] - log_count) ** 2

        both = expected[[0, 1], [i, j]]
        expected_loss += cost(both)
        nudges = 1e-5 * np.eye(both.size).reshape(-1, *both.shape)
        slopes = np.array([cost(both + nudge) - cost(both - nudge) for nudge in nudges]) / 2e-5
        for side, row, gradient in zip((0, 1), (i, j), slopes.reshape(2, -1) / 2, strict=True):
            squares[side, row] += np.sum(gradient[:-1] ** 2) / 50, gradient[-1] ** 2
            expected[side, row] -= (
                rate * gradient / np.sqrt(squares[side, row]).repeat([dimension, 1])
            )

    loss = glove.train_on_pairs(*sides, pairs, rate)
    assert loss == pytest.approx(expected_loss, rel=1e-4)
    for side, wanted in zip(sides, expected, strict=True):
        np.testing.assert_allclose(side[:, [*range(dimension), glove.BIAS]], wanted, atol=1e-4)


def test_the_epochs_meet_the_objective_of_the_whole_matrix(make_text):
    counts = count(make_text(zipf_sentences(400)))
    _, losses = glove.fit_glove(counts, 64, 40, 1e-12, seed=1, threads=2)
    # The vectors stay near zero, so each cell's error is its logarithm.
    assert np.mean(losses) == pytest.approx(
        np.mean(counts.pairs["weight"] * counts.pairs["log_count"] ** 2), 2e-3
    )


def test_a_light_pair_comes_seldom_and_keeps_its_weight_over_the_epochs():
    pairs, least, epochs = np.zeros(2000, PAIR), 0.05, 25
    pairs["row"], pairs["weight"] = range(2000), np.random.default_rng(3).random(2000) ** 6
    pairs.flags.writeable = False
    met = np.concatenate([glove.sampled(pairs, least, epoch) for epoch in range(epochs)])
    assert len(met) < len(pairs) * epochs * 0.6
    totals, heavy = np.bincount(met["row"], met["weight"], 2000), pairs["weight"] >= least
    np.testing.assert_allclose(totals, pairs["weight"] * epochs, atol=least)
    np.testing.assert_allclose(totals[heavy], pairs["weight"][heavy] * epochs, rtol=1e-5)


def test_learns_topics_with_the_same_bits_on_any_threads(make_text, topics, topic_purity):
    text = make_text(topics + [["α0", f"β{n}"] for n in range(30)])
    counts = count(text)
    vectors, losses = glove.fit_glove(counts, 20, 10, 0.2, seed=1, threads=1)
    assert losses[-1] < losses[0] / 4
    assert topic_purity(text.frequent(1), vectors) > 0.9
    again, same_losses = glove.fit_glove(counts, 20, 10, 0.2, seed=1, threads=3)
    assert (again.tobytes(), same_losses) == (vectors.tobytes(), losses)
    assert not np.array_equal(glove.fit_glove(counts, 20, 10, 0.2, seed=2, threads=1)[0], vectors)


def test_few_words_in_many_dimensions_stay_finite(make_text):
    counts = count(make_text(zipf_sentences(600)))
    vectors, losses = glove.fit_glove(counts, 500, 20, 0.2, seed=1, threads=2)
    assert np.abs(vectors).max() < 10
    assert losses[-1] < losses[0] / 2


@pytest.mark.parametrize("rate", [1e7, 1e40])
def test_a_huge_learning_rate_is_named(make_text, topics, rate):
    with pytest.raises(UserError, match="learning_rate"):
        glove.fit_glove(count(make_text(topics)), 20, 3, rate, seed=1, threads=1)
