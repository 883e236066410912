"""The stage that gives the labelled phrases their vectors from an encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from metaphorlab.embeddings.encoder_cache import cached_encodings
from metaphorlab.features.contextual import spans_of
from metaphorlab.features.methods import applicable
from metaphorlab.features.phrase_vectors import has_targets, read_uses
from metaphorlab.features.storing import PhraseVectors, write_phrase_vectors


def write_encoded_vectors(
    phrases: str | Path,
    output: str | Path,
    cache: str | Path,
    name: str,
    revision: str | None,
    methods: Sequence[str],
) -> None:
    table, uses = read_uses(phrases)
    vectors, revision = cached_encodings(name, revision, spans_of(uses), cache)
    chosen = applicable(methods, is_encoder=True, has_targets=has_targets(table))
    blocks = {key: method.blocks(vectors) for key, method in chosen.items()}
    # Word pieces spell any word.
    facts = {"row": table["row"], "id": table["id"], "coverage": np.ones(len(uses))}
    place = str(Path(name).resolve()) if Path(name).is_dir() else name
    write_phrase_vectors(
        output, facts, PhraseVectors(blocks, {"name": place, "revision": revision})
    )
