"""Phrases as runs of words, and those words' vectors in one embedding."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from metaphorlab.features.lexicon import Lexicon, unit
from metaphorlab.features.uses import Forms, Use
from metaphorlab.text.tokens import token_spans, tokenize


class Words:
    """The tokens of many phrases, end to end. Each array has an item for every token."""

    def __init__(self, uses: Sequence[Use], language: str) -> None:
        self.targets = [use.target for use in uses]
        numbers: dict[str, int] = {}
        ids, lengths, sentence_lengths, places = [], [], [], []
        for use in uses:
            tokens = token_spans(use.sentence, language)
            # The object follows the sentence, as it may be given in another form.
            words = [token.word for token in tokens] + tokenize(use.object or "", language)
            ids += [numbers.setdefault(word, len(numbers)) for word in words]
            lengths.append(len(words))
            sentence_lengths.append(len(tokens))
            ends = [token.end for token in tokens]
            place = len(ends) if use.start is None else bisect_right(ends, use.start)
            places.append(place if place < len(ends) else np.nan)
        self.distinct = list(numbers)
        self.ids = np.array(ids, int)
        self.bounds = np.cumsum([0, *lengths])
        self.phrase = np.repeat(np.arange(len(uses)), lengths)
        position = np.arange(len(ids)) - self.bounds[self.phrase]
        self.in_sentence = position < np.repeat(sentence_lengths, lengths)
        self.offset = np.where(self.in_sentence, position - np.repeat(places, lengths), np.nan)
        """Words from the target, negative before it; NaN for an object, or with no target."""

    def totals(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.phrase, values, len(self.targets))


class EmbeddedWords:
    """What the methods build their vectors from."""

    def __init__(self, words: Words, lexicon: Lexicon, forms: Forms) -> None:
        self.words, self._lexicon, self._forms = words, lexicon, forms
        rows = lexicon.rows(words.distinct)
        self.trained = lexicon.vectors(words.distinct, rows)
        self.centred = self._centre(self.trained)
        self.frequency = lexicon.frequencies(rows)[words.ids]
        self.has_vector = np.asarray(self.trained.any(axis=1))[words.ids] & words.in_sentence
        self.known = words.totals((rows >= 0)[words.ids] & words.in_sentence)
        """How many of each phrase's words are in the vocabulary."""

    def _centre(self, vectors: np.ndarray) -> np.ndarray:
        return unit(unit(vectors) - self._lexicon.centre) * vectors.any(axis=1, keepdims=True)

    def sums(self, vectors: np.ndarray, *weightings: np.ndarray) -> np.ndarray:
        """For each way to weight the tokens, every phrase's weighted sum of `vectors`."""
        weights, ids = np.array(weightings, np.float32), self.words.ids
        sums = np.empty((len(self.words.targets), len(weights), vectors.shape[1]), np.float32)
        for phrase, (start, end) in enumerate(pairwise(self.words.bounds.tolist())):
            sums[phrase] = weights[:, start:end] @ vectors[ids[start:end]]
        return sums.swapaxes(0, 1)

    def lemmas(self) -> np.ndarray:
        """Each phrase's target as the mean of its forms, since a citation form may be rare."""
        vectors = {target: self._lemma(target) for target in set(self.words.targets)}
        return np.array([vectors[target] for target in self.words.targets])

    def _lemma(self, target: str | None) -> np.ndarray:
        forms = sorted({target, *self._forms.get(target, ())}) if target else []
        rows = self._lexicon.rows(forms)
        weights = np.sqrt(self._lexicon.frequencies(rows)).astype(np.float32)
        return unit(weights @ self._centre(self._lexicon.vectors(forms, rows)))
