"""Phrases as runs of words, and those words' vectors in one embedding."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, partial
from itertools import count, pairwise
from typing import Self

import numpy as np

from metaphorlab.features.lexicon import Lexicon, unit, word_keys
from metaphorlab.features.uses import Use
from metaphorlab.text.tokens import token_spans, tokenize


def _tokens_and_place(use: Use, language: str) -> tuple[Sequence[str], float]:
    if use.tokens is not None and use.token_index is not None:
        return use.tokens, use.token_index
    tokens = token_spans(use.sentence, language)
    ends = [token.end for token in tokens]
    place = len(ends) if use.start is None else bisect_right(ends, use.start)
    return [token.word for token in tokens], place if place < len(ends) else np.nan


class Words:
    """The tokens of many phrases, end to end. Each array has an item for every token."""

    def __init__(self, uses: Sequence[Use], language: str) -> None:
        self.targets = [use.target for use in uses]
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids: list[np.ndarray] = []
        sentence_lengths, places, repeats = [], [], []
        previous = None
        for use in uses:
            tokens, place = _tokens_and_place(use, language)
            # The object follows the sentence, as it may be given in another form.
            words = [*tokens, *tokenize(use.object, language)] if use.object else tokens
            repeats.append(words is previous)
            ids.append(
                ids[-1] if repeats[-1] else np.fromiter(map(numbers.__getitem__, words), int)
            )
            previous = words
            sentence_lengths.append(len(tokens))
            places.append(place)
        lengths = np.fromiter(map(len, ids), int)
        self.repeats = np.array(repeats, bool)
        """Whether each phrase has the very words of the one before."""
        self.distinct = list(numbers)
        self.keys = word_keys(self.distinct)
        self.ids = np.concatenate([np.empty(0, int), *ids])
        self.bounds = np.r_[0, lengths.cumsum()]
        self.phrase = np.repeat(np.arange(len(uses)), lengths)
        position = np.arange(len(self.ids)) - self.bounds[self.phrase]
        self.in_sentence = position < np.repeat(sentence_lengths, lengths)
        self.offset = np.where(self.in_sentence, position - np.repeat(places, lengths), np.nan)
        """Words from the target, negative before it; NaN for an object, or with no target."""

    def __getitem__(self, rows: slice) -> Self:
        """Some of the phrases, with the same numbers for their words."""
        part, tokens = copy(self), self.tokens_of(rows)
        part.targets, part.repeats = self.targets[rows], self.repeats[rows]
        part.bounds = self.bounds[rows.start : rows.stop + 1] - tokens.start
        part.phrase = self.phrase[tokens] - rows.start
        part.ids, part.offset = self.ids[tokens], self.offset[tokens]
        part.in_sentence = self.in_sentence[tokens]
        return part

    def tokens_of(self, rows: slice) -> slice:
        return slice(self.bounds[rows.start], self.bounds[rows.stop])

    def totals(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.phrase, values, len(self.targets))


class CentredLexicon:
    """A lexicon's centred vectors, for words and for the lemmas whose forms are given."""

    def __init__(self, lexicon: Lexicon, forms_of: Callable[[str], Iterable[str]]) -> None:
        self.lexicon, self._forms_of = lexicon, forms_of
        self._lemmas: dict[str | None, np.ndarray] = {}

    def centre(self, vectors: np.ndarray) -> np.ndarray:
        centred = unit(vectors)
        np.subtract(
            centred, self.lexicon.centre, out=centred, where=vectors.any(axis=1, keepdims=True)
        )
        return unit(centred, out=centred)

    def lemma(self, target: str | None) -> np.ndarray:
        """The mean of its forms, since a citation form may be rare."""
        if target not in self._lemmas:
            forms = sorted({target, *self._forms_of(target)}) if target else []
            rows = self.lexicon.rows(forms)
            weights = np.sqrt(self.lexicon.frequencies(rows)).astype(np.float32)
            self._lemmas[target] = unit(weights @ self.centre(self.lexicon.vectors(forms, rows)))
        return self._lemmas[target]


def _call_with(vectors: np.ndarray, function: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    return function(vectors)


class EmbeddedWords:
    """What the methods build their vectors from."""

    def __init__(self, words: Words, embedding: CentredLexicon) -> None:
        self.words, self._embedding, lexicon = words, embedding, embedding.lexicon
        rows = lexicon.rows_of_keys(words.keys)
        self.trained = lexicon.vectors(words.distinct, rows)
        self.centred = embedding.centre(self.trained)
        self.frequency = lexicon.frequencies(rows)[words.ids]
        self.has_vector = np.asarray(self.trained.any(axis=1))[words.ids] & words.in_sentence
        self.known = words.totals((rows >= 0)[words.ids] & words.in_sentence)
        """How many of each phrase's words are in the vocabulary."""
        self.from_centred = cache(partial(_call_with, self.centred))
        """Applies a function to `centred`, once for all slices of these phrases."""

    def __getitem__(self, rows: slice) -> Self:
        part, tokens = copy(self), self.words.tokens_of(rows)
        part.words, part.known = self.words[rows], self.known[rows]
        part.frequency, part.has_vector = self.frequency[tokens], self.has_vector[tokens]
        return part

    def sums(self, vectors: np.ndarray, *weightings: np.ndarray) -> np.ndarray:
        """For each way to weight the tokens, every phrase's weighted sum of `vectors`."""
        weights, ids = np.array(weightings, np.float32), self.words.ids
        sums = np.empty((len(self.words.targets), len(weights), vectors.shape[1]), np.float32)
        bounds, kinds = self.words.bounds.tolist(), len(weights)
        flat = sums.reshape(-1, vectors.shape[1])
        firsts = (np.flatnonzero(~self.words.repeats[1:]) + 1).tolist()
        # The words of one sentence share one product.
        for first, last in pairwise([0, *firsts, len(sums)] if len(sums) else []):
            start, end = bounds[first], bounds[first + 1]
            part = weights[:, start : bounds[last]]
            if last - first > 1:
                part = part.reshape(kinds, last - first, end - start).swapaxes(0, 1)
                part = part.reshape(kinds * (last - first), end - start)
            part.dot(vectors.take(ids[start:end], 0), flat[first * kinds : last * kinds])
        return sums.swapaxes(0, 1)

    def lemmas(self) -> np.ndarray:
        """Each phrase's target."""
        return np.array([self._embedding.lemma(target) for target in self.words.targets])
