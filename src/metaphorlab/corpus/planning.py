"""Dealing a corpus out to shards, in order. The plan depends on the files alone, not on cores."""

import math
from collections.abc import Iterator
from typing import NamedTuple

SHARD_BYTES = 96 * 2**20
MAX_SHARDS = 256
BYTES_PER_FILE = 4096
"""Opening a file takes about as long as tokenizing this much."""


class CorpusFile(NamedTuple):
    path: str
    format: str
    size: int
    """Bytes once decompressed; an estimate for a compressed file."""
    max_pieces: int
    digest: str
    column: str | None = None


class Piece(NamedTuple):
    """A range of a file's decompressed bytes. Readers move its ends to the next boundary."""

    path: str
    column: str | None = None
    start: int = 0
    stop: int | None = None


def count_shards(files: list[CorpusFile], bytes_to_come: int = 0) -> int:
    """One shard for a small corpus, and otherwise an even number, which keeps two cores busy."""
    total = _weight(files) + bytes_to_come
    if total < SHARD_BYTES / 6:
        return 1 if total else 0
    wanted = min(2 * max(round(total / SHARD_BYTES / 2), 1), MAX_SHARDS)
    return wanted if bytes_to_come else min(wanted, len(list(_pieces(files, total / wanted))))


def plan_shards(files: list[CorpusFile], count: int) -> list[list[Piece]]:
    share = _weight(files) / count
    pieces = list(_pieces(files, share))
    shards: list[list[Piece]] = [[] for _ in range(count)]
    shard, done = -1, 0.0
    for index, (piece, weight) in enumerate(pieces):
        by_size = int((done + weight / 2) / share)
        # Move on by one shard at most, and early enough that none is left empty.
        shard = min(max(by_size, shard, count - len(pieces) + index), shard + 1, count - 1)
        shards[shard].append(piece)
        done += weight
    return shards


def _weight(files: list[CorpusFile]) -> int:
    return sum(file.size + BYTES_PER_FILE for file in files)


def _pieces(files: list[CorpusFile], share: float) -> Iterator[tuple[Piece, float]]:
    for file in files:
        count = min(max(math.ceil(file.size / share), 1), file.max_pieces)
        starts = [file.size * index // count for index in range(count)]
        for start, stop in zip(starts, [*starts[1:], None], strict=True):
            yield Piece(file.path, file.column, start, stop), (file.size + BYTES_PER_FILE) / count
