"""Dealing a corpus out to shards, in order. The plan depends on the files alone, not on cores."""

import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from metaphorlab.atomic import write_text
from metaphorlab.corpus.archives import zip_members
from metaphorlab.corpus.formats import DIVISIBLE, HEAD_BYTES, format_of
from metaphorlab.corpus.skipping import NotText, name_reason
from metaphorlab.corpus.streams import opened
from metaphorlab.downloads import promised_suffix
from metaphorlab.errors import UserError
from metaphorlab.fingerprint import file_digest
from metaphorlab.text.decoding import wide_encoding

SHARD_BYTES = 96 * 2**20
MAX_SHARDS = 256
BYTES_PER_FILE = 4096
"""Opening a file takes about as long as tokenizing this much."""
USUAL_COMPRESSION = 4
PDF_BYTES_PER_TEXT_BYTE = 4
"""A cautious guess: the rest is fonts and pictures."""
MAX_COMPRESSED_PIECES = 8
"""Each piece of a compressed file must decompress all that comes before it."""
MAX_PIECES = 2**20


class CorpusFile(NamedTuple):
    path: str
    format: str
    size: int
    """Bytes once decompressed; an estimate for a compressed file."""
    max_pieces: int
    digest: str
    column: str | None = None
    encoding: str | None = None


class Piece(NamedTuple):
    """A range of a file's decompressed bytes. Readers move its ends to the next boundary."""

    path: str
    column: str | None = None
    start: int = 0
    stop: int | None = None
    encoding: str | None = None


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
            piece = Piece(file.path, file.column, start, stop, file.encoding)
            yield piece, (file.size + BYTES_PER_FILE) / count


def examine(path: str) -> tuple[str, int, int, str] | str:
    """The fields of `CorpusFile` after its path, or the reason to skip it."""
    with opened(path) as unpacker:
        stream = unpacker.decompressed(unpacker.file)
        head = stream.peek(HEAD_BYTES)[:HEAD_BYTES]
        try:
            kind = format_of(path, head)
        except NotText as reason:
            return str(reason)
        size, pieces = os.path.getsize(path), MAX_PIECES
        if kind == "zip":
            size = sum(member.size for member in zip_members(stream, unpacker))
        elif kind == "pdf":
            size = size // PDF_BYTES_PER_TEXT_BYTE + 1
        elif stream is not unpacker.file:
            size *= USUAL_COMPRESSION
            # bzip2 takes longer to decompress than its text takes to tokenize.
            pieces = 1 if path.endswith("bz2") else MAX_COMPRESSED_PIECES
    if kind not in DIVISIBLE or wide_encoding(head):
        pieces = 1
    return kind, size, pieces, file_digest(path)[:32]


def read_inventory(path: str) -> list[CorpusFile]:
    return [CorpusFile(*row) for row in json.loads(Path(path).read_bytes())]


def write_plan(inventory: str, receipts: list[str], shards: list[str], plan: str) -> None:
    files = read_inventory(inventory)
    for receipt in receipts:
        files += map(_downloaded, json.loads(Path(receipt).read_bytes()))
    pieces = dict(zip(shards, plan_shards(files, len(shards)), strict=True))
    # Shards of an earlier, larger corpus would mislead whoever reads the whole folder.
    for old in Path(plan).parent.glob("tokens/*.parquet"):
        if old.stem not in pieces:
            old.unlink()
    write_text(plan, json.dumps(pieces))


def _downloaded(receipt: dict[str, str]) -> CorpusFile:
    path = receipt["path"]
    facts = name_reason(path) or examine(path)
    if facts[0] == "html" and promised_suffix(receipt["url"]):
        facts = "a web page, not the file that its address names"
    if isinstance(facts, str):
        raise UserError(f"{path}, from {receipt['url']}, is {facts}. Delete it and check the URL.")
    return CorpusFile(path, *facts, column=receipt["column"], encoding=receipt.get("encoding"))
