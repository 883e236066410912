"""word2vec's binary format, in which every static embedding is saved."""

import json
import mmap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from metaphorlab.atomic import atomic, write_text
from metaphorlab.errors import UserError

Vectors = NDArray[np.float32]


def write_vectors(path: str | Path, words: Sequence[str], matrix: Vectors) -> None:
    with atomic(path) as partial, partial.open("wb", buffering=1 << 20) as file:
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
    text = json.dumps(facts, indent=2, sort_keys=True, ensure_ascii=False)
    write_text(Path(path).with_suffix(".json"), text + "\n")


def read_vectors(path: str | Path) -> tuple[list[str], Vectors]:
    """The words, most frequent first, and a row for each."""
    with open(path, "rb") as file:
        count, size = parse_header(file.readline(100), path)
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if count * 4 * size > len(data):
                raise _cut_short(path, count)
            words, matrix = [], np.empty((count, size), np.float32)
            start = file.tell()
            for row in matrix:
                space = data.find(b" ", start)
                end = space + 1 + 4 * size
                if space < 0 or end > len(data):
                    raise _cut_short(path, count)
                words.append(data[start:space].lstrip(b"\n").decode("utf-8", "replace"))
                row[:] = np.frombuffer(data[space + 1 : end], "<f4")
                start = end
    return words, matrix


def parse_header(line: bytes, path: str | Path) -> tuple[int, int]:
    fields = line.split()
    if len(fields) != 2 or not all(field.isdigit() for field in fields):
        raise UserError(
            f"{path} is not in word2vec's binary format, whose first line gives the numbers of "
            "words and dimensions. If it is text, name it .vec."
        )
    return int(fields[0]), int(fields[1])


def _cut_short(path: str | Path, count: int) -> UserError:
    return UserError(f"{path} ends before the {count:,} vectors that it announces. Get it again.")
