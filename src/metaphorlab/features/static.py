"""Phrase vectors from static word vectors."""

import numpy as np

from metaphorlab.features.lexicon import unit
from metaphorlab.features.words import EmbeddedWords

# A word this frequent counts half.
CONTENT_WORDS = 3e-4
GRAMMAR_WORDS = 3e-3


def mean(embedded: EmbeddedWords) -> dict[str, np.ndarray]:
    """The paper's method: the plain mean of the sentence's words."""
    words = embedded.words
    counts = np.maximum(words.totals(embedded.has_vector), 1)
    return {"mean": embedded.sums(embedded.trained, embedded.has_vector / counts[words.phrase])[0]}


def weighted(embedded: EmbeddedWords) -> dict[str, np.ndarray]:
    """A mean in which frequent words count little."""
    return {"weighted": unit(embedded.sums(embedded.centred, _content(embedded))[0])}


def target_context(embedded: EmbeddedWords) -> dict[str, np.ndarray]:
    """The target apart from the words around it, of which the nearest count most."""
    weightings = around(embedded), *beside(embedded), embedded.words.offset == 0, _content(embedded)
    sums = embedded.sums(embedded.centred, *weightings)
    context, before, after, form, topic = unit(sums, out=sums)
    target = unit(embedded.lemmas() + form)
    return {
        "context": context,
        "sides": np.hstack([before, after]),
        "topic": topic,
        "target": target,
        "fit": np.einsum("ij,ij->i", target, context)[:, None],
    }


def for_networks(embedded: EmbeddedWords) -> np.ndarray:
    """The word, what stands before and after it, and how well they suit it. It needs no lemma."""
    sums = embedded.sums(embedded.centred, embedded.words.offset == 0, *beside(embedded))
    form, before, after = unit(sums, out=sums)
    fits = [np.einsum("ij,ij->i", form, side) for side in (before, after)]
    return np.column_stack([form, before, after, *fits])


def around(embedded: EmbeddedWords) -> np.ndarray:
    """Each token's weight as the target's context: most for content words near it."""
    weights = _rarity(embedded, CONTENT_WORDS) * _distance(embedded) ** -0.7
    return np.asarray(weights * (embedded.words.offset != 0))


def beside(embedded: EmbeddedWords) -> tuple[np.ndarray, np.ndarray]:
    """Weights before the target and after, where small words tell its subject from its object."""
    weights = _rarity(embedded, GRAMMAR_WORDS) * _distance(embedded) ** -1.2
    return weights * (embedded.words.offset < 0), weights * (embedded.words.offset > 0)


def _distance(embedded: EmbeddedWords) -> np.ndarray:
    return np.maximum(np.abs(np.nan_to_num(embedded.words.offset)), 1)


def _content(embedded: EmbeddedWords) -> np.ndarray:
    return _rarity(embedded, CONTENT_WORDS) * embedded.words.in_sentence


def _rarity(embedded: EmbeddedWords, half: float) -> np.ndarray:
    return half / (half + embedded.frequency)
