"""The models that a detector blends. A member is anything that can score, save and load."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from metaphorlab.detector.kernels import Kernel, Likeness, Scaling, blocks_of
from metaphorlab.detector.network import Networks
from metaphorlab.features.batch import Batch, Embedded
from metaphorlab.features.kinds import Kinds
from metaphorlab.features.methods import NETWORK, methods_of, word_features
from metaphorlab.features.uses import Use, every_word

Description = Mapping[str, Any]
"""A member's entry in detector.json. Every one has `kind`, `embedding`, `encoder` and `weight`."""
# Words further away count for almost nothing, and would make a long sentence cost its square.
REACH = 20


class Opinion(NamedTuple):
    scores: np.ndarray
    """Higher for a likelier metaphor."""
    likeness: Likeness | None = None
    """From 0 to 1, to each of the detector's examples, if the member compares with them."""


class Member(Protocol):
    def score(self, batch: Batch, rows: slice) -> Opinion: ...

    def save(self, path: Path) -> None: ...

    @classmethod
    def load(cls, description: Description, path: Path) -> Self: ...


def _arrays(path: Path) -> dict[str, np.ndarray]:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


class RidgeMember:
    """Kernel ridge regression on the user's labels, with one embedding and method."""

    def __init__(self, description: Description, arrays: dict[str, Any]) -> None:
        self._embedding, self._bias = description["embedding"], float(description["bias"])
        self._method = methods_of(bool(description["encoder"]))[description["method"]]
        self._arrays, names = arrays, blocks_of(description["kernel"])
        phrases = {name: arrays[name].astype(np.float32, copy=False) for name in names}
        self._kernel = Kernel(description["kernel"], phrases)
        self._scalings = {n: Scaling(arrays[f"{n}.centre"], arrays[f"{n}.factor"]) for n in names}
        self._coefficients = arrays["coefficients"].astype(np.float32)
        self.size = len(self._coefficients)

    def score(self, batch: Batch, rows: slice) -> Opinion:
        raw = self._method.blocks(batch.embedded(self._embedding)[rows])
        alike = self._kernel({name: it.apply(raw[name]) for name, it in self._scalings.items()})
        return Opinion(alike.times(self._coefficients) + self._bias, alike)

    def save(self, path: Path) -> None:
        np.savez(path, **self._arrays)

    @classmethod
    def load(cls, description: Description, path: Path) -> Self:
        return cls(description, _arrays(path))


class NetworkMember:
    """Fitted to the starter, or to many labels. It gives log odds, 0 at the starter's threshold."""

    def __init__(self, embedding: str, networks: Networks, kinds: Kinds | None = None) -> None:
        self._embedding, self.networks, self._kinds = embedding, networks, kinds

    def score(self, batch: Batch, rows: slice) -> Opinion:
        return Opinion(self.by_network(batch, rows).mean(axis=1))

    def by_network(self, batch: Batch, rows: slice) -> np.ndarray:
        """A use with no target word gets the scores of its sentence's likeliest metaphor."""
        uses = batch.uses[rows]
        if all(use.start is not None for use in uses):
            return self._logits(batch.embedded(self._embedding)[rows])
        groups = [_words_to_judge(use, batch.language) for use in uses]
        words = Batch([use for group in groups for use in group], batch.language, batch.sources)
        starts = np.cumsum([0, *map(len, groups[:-1])])
        return np.maximum.reduceat(self._logits(words.embedded(self._embedding)), starts)

    def _logits(self, embedded: Embedded) -> np.ndarray:
        return self.networks.logits(word_features(embedded, self._kinds))

    def save(self, path: Path) -> None:
        np.savez(path, **self.networks._asdict(), **self._kinds._asdict() if self._kinds else {})

    @classmethod
    def load(cls, description: Description, path: Path) -> Self:
        arrays = _arrays(path)
        networks = Networks(*map(arrays.pop, Networks._fields))
        return cls(description["embedding"], networks, Kinds(**arrays) if arrays else None)


def _words_to_judge(use: Use, language: str) -> Sequence[Use]:
    if use.start is not None or not (words := every_word(use.sentence, language)):
        return [use]
    tokens = words[0].tokens or ()
    return [
        word._replace(
            tokens=tokens[max(at - REACH, 0) : at + REACH + 1], token_index=min(at, REACH)
        )
        for at, word in enumerate(words)
    ]


RIDGE, STARTER = "ridge", "starter"
KINDS: dict[str, type[Member]] = {
    RIDGE: RidgeMember,
    STARTER: NetworkMember,
    NETWORK: NetworkMember,
}


def load_member(description: Description, path: Path) -> Member:
    return KINDS[description["kind"]].load(description, path)
