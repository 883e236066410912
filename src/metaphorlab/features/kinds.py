"""What kind of thing a word names, such as a tool or an emotion, guessed from its vector.

A verb is often metaphorical because of the kind of noun that it is said of.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metaphorlab.features.lexicon import unit
from metaphorlab.features.static import around, beside
from metaphorlab.features.words import CentredLexicon, EmbeddedWords


class Kinds(NamedTuple):
    kind_weights: np.ndarray
    """Dimensions by kinds."""
    is_noun: np.ndarray

    @classmethod
    def fitted(
        cls, nouns: Sequence[list[str]], others: Sequence[list[str]], embedding: CentredLexicon
    ) -> "Kinds":
        """From a list of words for each kind. Those that have no vector teach nothing."""
        from sklearn.linear_model import LogisticRegression

        lists = [*nouns, *others]
        words, lexicon = [word for some in lists for word in some], embedding.lexicon
        vectors = embedding.centre(lexicon.vectors(words, lexicon.rows(words)))
        kinds = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        model = LogisticRegression(alpha=0.05, fit_intercept=False, max_iter=500)
        model.fit(vectors, kinds)
        return cls(model.coef_.T.astype(np.float32), np.arange(len(lists)) < len(nouns))

    def shares(self, centred: np.ndarray) -> np.ndarray:
        """Each word's probability of each kind; zeros for a word with no vector."""
        logits = centred @ self.kind_weights
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True) * centred.any(axis=1, keepdims=True)

    def features(self, embedded: EmbeddedWords) -> np.ndarray:
        """The word, the nouns around it, how they suit it, and the kinds of all these."""
        words, shares = embedded.words, embedded.from_centred(self.shares)
        nouns = (shares.take(words.ids, 0) @ self.is_noun) ** 2 * around(embedded)
        nouns /= np.maximum(words.totals(nouns), 1e-9)[words.phrase]
        form, context = unit(embedded.sums(embedded.centred, words.offset == 0, nouns))
        target = unit(form + embedded.lemmas())
        kinds = self.shares(target), *embedded.sums(shares, nouns, *beside(embedded))
        suit = target * context
        return np.column_stack([target, context, suit, suit.sum(axis=1), *kinds])
