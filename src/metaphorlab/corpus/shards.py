"""The token shards: their schema, that of their counts, and reading their words as numbers."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

SCHEMA = pa.schema(
    [
        ("document", pa.string()),
        ("position", pa.int64()),
        ("text", pa.string()),
        ("tokens", pa.list_(pa.string())),
        ("lemmas", pa.list_(pa.string())),
    ]
)
"""A sentence a row. `lemmas` is null unless the source gave them."""
VOCABULARY = pa.schema([("word", pa.string()), ("count", pa.int64())])
SUMMARY_KEY = "metaphorlab.summary"
TOKENS_COLUMN = "tokens.list.element"


def token_batches(shard: str | Path) -> Iterator[pa.ListArray]:
    """Each row group's tokens, still dictionary-encoded, so that no string is made per token."""
    file = pq.ParquetFile(shard, read_dictionary=[TOKENS_COLUMN])
    for group in range(file.num_row_groups):
        yield from file.read_row_group(group, ["tokens"], use_threads=False)["tokens"].chunks


def shard_summary(shard: str | Path) -> dict[str, Any]:
    """Its `files`, `skipped` and `documents`, and its first and last document as `ends`."""
    return json.loads(pq.read_metadata(shard).metadata[SUMMARY_KEY.encode()])
