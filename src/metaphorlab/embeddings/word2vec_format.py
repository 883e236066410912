"""word2vec's binary format, in which every static embedding is saved."""

import re
from collections.abc import Iterator, Mapping, Sequence
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from metaphorlab.atomic import atomic, write_json
from metaphorlab.errors import UserError

Vectors = NDArray[np.float32]
CHUNK_BYTES = 1 << 20


def write_vectors(path: str | Path, words: Sequence[str], matrix: Vectors) -> None:
    with atomic(path) as partial, partial.open("wb", buffering=CHUNK_BYTES) as file:
        file.write(b"%d %d\n" % matrix.shape)
        for word, row in zip(words, matrix.astype("<f4", copy=False), strict=True):
            # A space ends the word, and a treebank's token may hold one.
            file.write(b"%b %b\n" % (word.replace(" ", "_").encode(), row.tobytes()))


def write_embedding(
    path: str | Path, words: Sequence[str], matrix: Vectors, facts: Mapping[str, Any]
) -> None:
    """Write the vectors, and beside them a .json that says how they were made."""
    write_vectors(path, words, matrix)
    facts = {**facts, "words": len(words), "dimensions": matrix.shape[1]}
    write_json(Path(path).with_suffix(".json"), dict(sorted(facts.items())))


def read_vectors(path: str | Path) -> tuple[list[str], Vectors]:
    """The words, most frequent first, and a row for each."""
    words, numbers = [], bytearray()
    with open(path, "rb") as file:
        for word, vector in binary_rows(file, path):
            words.append(word)
            numbers += vector
    return words, np.frombuffer(numbers, "<f4").reshape(len(words), -1)


def read_some_vectors(path: str | Path, rows: Sequence[int]) -> Vectors:
    """From a file that `write_vectors` made, passing over the other rows."""
    with open(path, "rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
        dimension, starts = int(data.readline().split()[1]), []
        end = data.tell()
        for _ in range(max(rows, default=-1) + 1):
            starts.append(data.find(b" ", end) + 1)
            end = starts[-1] + 4 * dimension
        wanted = b"".join(data[starts[row] : starts[row] + 4 * dimension] for row in rows)
    return np.frombuffer(wanted, "<f4").reshape(len(rows), dimension)


def binary_rows(file: IO[bytes], path: str | Path) -> Iterator[tuple[str, bytes]]:
    """Each word of an open file, with the bytes of its vector."""
    header = parse_header(file.readline(100))
    if header is None:
        raise UserError(
            f"{path} does not start as word2vec's binary format does, with the numbers of words "
            "and dimensions. If it is text, name it .vec."
        )
    count, dimension = header
    data, start = b"", 0
    for done in range(count):
        while (space := data.find(b" ", start)) < 0 or space + 4 * dimension >= len(data):
            more = file.read(CHUNK_BYTES)
            if not more or len(data) - start > CHUNK_BYTES:
                raise UserError(
                    f"{path} breaks off after {done:,} of its {count:,} vectors. Get it again."
                )
            data, start = data[start:] + more, 0
        word, start = data[start:space].lstrip(b"\n"), space + 1 + 4 * dimension
        yield word.decode("utf-8", "replace"), data[space + 1 : start]
    if (data[start:] + file.read(CHUNK_BYTES)).strip():
        raise UserError(
            f"{path} holds more than the {count:,} binary vectors that its first line announces. "
            "If it is text, name it .vec."
        )


def parse_header(line: bytes) -> tuple[int, int] | None:
    """The numbers of words and dimensions, if that is what the line holds."""
    match = re.fullmatch(rb"\s*(\d{1,12})\s+([1-9]\d{0,5})\s*", line)
    return (int(match[1]), int(match[2])) if match else None
