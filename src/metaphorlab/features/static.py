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
    offset = embedded.words.offset
    distance = np.maximum(np.abs(np.nan_to_num(offset)), 1)
    around = rarity(embedded, CONTENT_WORDS) * distance**-0.7 * (offset != 0)
    # Articles and prepositions beside the target tell its subject from its object.
    beside = rarity(embedded, GRAMMAR_WORDS) * distance**-1.2
    weightings = (
        around,
        beside * (offset < 0),
        beside * (offset > 0),
        offset == 0,
        _content(embedded),
    )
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
    words = embedded.words
    beside = rarity(embedded, GRAMMAR_WORDS) * np.maximum(np.abs(words.offset), 1) ** -1.2
    sides = np.where(words.offset < 0, beside, 0), np.where(words.offset > 0, beside, 0)
    sums = embedded.sums(embedded.centred, words.offset == 0, *sides)
    form, before, after = unit(sums, out=sums)
    fits = [np.einsum("ij,ij->i", form, side) for side in (before, after)]
    return np.column_stack([form, before, after, *fits])


def _content(embedded: EmbeddedWords) -> np.ndarray:
    return rarity(embedded, CONTENT_WORDS) * embedded.words.in_sentence


def rarity(embedded: EmbeddedWords, half: float) -> np.ndarray:
    return half / (half + embedded.frequency)
