"""Phrase vectors as Parquet: `row`, `id`, `words`, `coverage`, then a list column a block."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from metaphorlab.atomic import atomic


class PhraseVectors(NamedTuple):
    blocks: Mapping[str, Mapping[str, np.ndarray]]
    """Method, then block."""
    encoder: Mapping[str, str] | None
    """The `name` and `revision` of the encoder, if one made them."""


def _column(method: str, block: str) -> str:
    return method if method == block else f"{method}/{block}"


def write_phrase_vectors(
    path: str | Path, facts: Mapping[str, Any], vectors: PhraseVectors
) -> None:
    columns = dict(facts)
    for method, blocks in vectors.blocks.items():
        for name, block in blocks.items():
            columns[_column(method, name)] = pa.FixedSizeListArray.from_arrays(
                block.ravel(), block.shape[1]
            )
    layout = {method: list(blocks) for method, blocks in vectors.blocks.items()}
    metadata = {"layout": json.dumps(layout), "encoder": json.dumps(vectors.encoder)}
    with atomic(path) as partial:
        pq.write_table(
            pa.table(columns, metadata=metadata), partial, use_dictionary=False, compression=None
        )


def read_phrase_vectors(path: str | Path, only: str | None = None) -> PhraseVectors:
    file = pq.ParquetFile(path)
    metadata = file.schema_arrow.metadata

    def matrix(column: str) -> np.ndarray:
        lists = file.read([column]).column(0).combine_chunks()
        return lists.flatten().to_numpy().reshape(len(lists), -1)

    blocks = {
        method: {name: matrix(_column(method, name)) for name in names}
        for method, names in json.loads(metadata[b"layout"]).items()
        if only in (None, method)
    }
    return PhraseVectors(blocks, json.loads(metadata[b"encoder"]))
